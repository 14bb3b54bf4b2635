//! The umpire's own picture of his map.

use std::io::Cursor;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use galloper_engine::Seed;
use galloper_view::{Backdrop, Map, Point, Refusal, refuse};
use image::codecs::jpeg::JpegEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, Limits, Rgba, RgbaImage, imageops};

use crate::node::Node;

/// The right way up, and as a JPEG that is small enough to send to a phone. Nothing is kept of where or when it was taken.
#[derive(Clone, Debug)]
pub struct Picture {
    pub base64: Arc<str>,
}

const LARGEST_FILE: usize = 40 << 20;
const MOST_PIXELS: u64 = 120_000_000;
const LONGEST_SIDE: u32 = 3_000;
const QUALITY: u8 = 80;

fn unreadable(error: ImageError) -> Refusal {
    Refusal(match error {
        ImageError::Unsupported(_) => "This is not a JPEG, PNG or WebP picture; save it as one of those.".into(),
        error => format!("This picture is damaged or cut short ({error}); save it again."),
    })
}

fn decoder(bytes: &[u8]) -> Result<impl ImageDecoder, Refusal> {
    let mut reader =
        ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(|error| unreadable(error.into()))?;
    reader.limits(Limits::no_limits());
    let decoder = reader.into_decoder().map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_PIXELS {
        let most = MOST_PIXELS / 1_000_000;
        refuse!("This picture is {width} by {height}, and the most is {most} million pixels; make it smaller.");
    }
    Ok(decoder)
}

/// The `image` crate reads this tag only as a short number, and some cameras write a long one.
fn orientation(tags: Vec<u8>) -> Option<Orientation> {
    let tags = tags.strip_prefix(b"Exif\0\0").unwrap_or(&tags).to_vec();
    let read = exif::Reader::new().continue_on_error(true).read_raw(tags);
    let tags = read.or_else(|error| error.distill_partial_result(drop)).ok()?;
    let tag = tags.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?;
    Orientation::from_exif(tag.value.get_uint(0)?.try_into().ok()?)
}

impl Picture {
    /// Reads a scan or a photograph, and returns it with its width and height.
    pub fn read(bytes: &[u8]) -> Result<(Self, Point), Refusal> {
        Self::read_within(bytes, LONGEST_SIDE)
    }

    /// The same, made small enough that neither side has more pixels than this.
    pub fn read_within(bytes: &[u8], longest_side: u32) -> Result<(Self, Point), Refusal> {
        if bytes.len() > LARGEST_FILE {
            refuse!("This picture is larger than {} MB; make it smaller.", LARGEST_FILE >> 20);
        }
        let mut decoder = decoder(bytes)?;
        let orientation = decoder.exif_metadata().ok().flatten().and_then(orientation);
        let mut image = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
        if image.width().max(image.height()) > longest_side {
            image = image.thumbnail(longest_side, longest_side);
        }
        image.apply_orientation(orientation.unwrap_or(Orientation::NoTransforms));
        Self::of(image)
    }

    /// A phone that is held flat over a map cannot tell which way up that is.
    pub fn turned_clockwise(&self) -> Result<(Self, Point), Refusal> {
        Self::of(DynamicImage::from_decoder(decoder(&self.jpeg())?).map_err(unreadable)?.rotate90())
    }

    fn of(image: DynamicImage) -> Result<(Self, Point), Refusal> {
        let mut paper = RgbaImage::from_pixel(image.width(), image.height(), Rgba([255; 4]));
        imageops::overlay(&mut paper, &image.into_rgba8(), 0, 0);
        let mut jpeg = Vec::new();
        JpegEncoder::new_with_quality(&mut jpeg, QUALITY).encode_image(&paper).map_err(unreadable)?;
        Ok((Self { base64: BASE64_STANDARD.encode(jpeg).into() }, [paper.width() as i32, paper.height() as i32]))
    }

    /// Takes up one that a scenario holds within it. It is read afresh only if it is not as Galloper writes them.
    pub(crate) fn embedded(written: &str) -> Result<Self, Refusal> {
        let base64: String = written.split_whitespace().collect();
        let bytes = BASE64_STANDARD
            .decode(&base64)
            .map_err(|_| Refusal("The picture's `data` is damaged; put the picture in again.".into()))?;
        let mut decoder = decoder(&bytes)?;
        let ((width, height), has_no_tags) =
            (decoder.dimensions(), decoder.exif_metadata().is_ok_and(|tags| tags.is_none()));
        if bytes.starts_with(&[0xff, 0xd8]) && has_no_tags && width.max(height) <= LONGEST_SIDE {
            Ok(Self { base64: base64.into() })
        } else {
            Ok(Self::read(&bytes)?.0)
        }
    }

    pub fn jpeg(&self) -> Vec<u8> {
        BASE64_STANDARD.decode(&*self.base64).unwrap_or_default()
    }

    pub fn digest(&self) -> String {
        Seed([0; 32]).derive(&self.base64).hex()
    }

    fn size(&self) -> Result<Point, Refusal> {
        let (width, height) = decoder(&self.jpeg())?.dimensions();
        Ok([width as i32, height as i32])
    }
}

/// Gives the picture that a scenario names by its `file`.
pub type Album<'a> = &'a dyn Fn(&str) -> Result<Picture, Refusal>;

pub(crate) fn read(node: Node, map: &Map, album: Album) -> Option<(Backdrop, Picture)> {
    let table = node.table(&["file", "data", "corners"])?;
    let picture = match table.get("data") {
        Some(data) => data.check(Picture::embedded(data.text()?))?,
        None => table.need("file", "file = \"map.jpg\"").and_then(|file| file.check(album(file.text()?)))?,
    };
    let corners = match (table.get("corners"), map.grid.as_ref().map(|grid| grid.lattice)) {
        (Some(listed), _) => match listed.list().into_iter().map(Node::point).collect::<Option<Vec<_>>>()?[..] {
            [from, to] if from[0] < to[0] && from[1] < to[1] => [from, to],
            _ => listed
                .refuse("Give the picture's north-west corner and then its south-east, like [[0, 0], [1200, 900]].")?,
        },
        (None, Some(lattice)) => [[0, 0], lattice.centre_of([lattice.columns - 1, lattice.rows - 1]).map(|it| it + 50)],
        (None, None) => [[0, 0], node.check(picture.size())?],
    };
    Some((Backdrop { digest: picture.digest(), corners }, picture))
}
