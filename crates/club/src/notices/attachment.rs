//! A map or a photograph as it goes with a notice.

use std::sync::{Mutex, PoisonError};

use galloper_scenario::Picture;

/// Discord takes 10 MiB for a file, and few mail servers take less.
const LARGEST: usize = 8 << 20;

pub struct Attachment {
    pub name: &'static str,
    pub kind: &'static str,
    pub bytes: Vec<u8>,
}

impl Attachment {
    /// With none, the map cannot be drawn, and its notice goes without it.
    pub fn of_map(svg: &str) -> Option<Self> {
        // Notices go out side by side, and a large map takes a great deal of memory to draw.
        static DRAWING: Mutex<()> = Mutex::new(());
        let _alone = DRAWING.lock().unwrap_or_else(PoisonError::into_inner);
        Self::of_png(galloper_atlas::png(svg).ok()?)
    }

    pub fn of_photograph(picture: &Picture) -> Self {
        Self { name: "photograph.jpg", kind: "image/jpeg", bytes: picture.jpeg() }
    }

    /// A map that is drawn over a photograph makes a very large PNG, and a small JPEG.
    pub fn of_png(png: Vec<u8>) -> Option<Self> {
        if png.len() <= LARGEST {
            return Some(Self { name: "map.png", kind: "image/png", bytes: png });
        }
        let jpeg = Picture::read(&png).ok()?.0.jpeg();
        (jpeg.len() <= LARGEST).then_some(Self { name: "map.jpg", kind: "image/jpeg", bytes: jpeg })
    }
}
