//! Commanders' pages that have been drawn, kept for as long as their campaigns stand still.
//!
//! A thousand of them would take several times the memory of the whole server. So they lie in a file without a name,
//! of which the system holds in memory as much as it can spare, and which is gone when the server stops.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

/// The file is begun afresh when it has grown to this.
const MOST_BYTES: u64 = 256 << 20;

/// With no file, nothing is kept.
pub struct Pages(Option<Mutex<Shelf>>);

struct Shelf {
    file: File,
    /// By the secret part of each one's link.
    pages: HashMap<String, Page>,
    end: u64,
}

#[derive(Clone, Copy)]
struct Page {
    edition: i64,
    start: u64,
    length: u64,
    /// A seat's next page takes this one's place if it is no longer than this.
    room: u64,
}

impl Pages {
    pub fn within(folder: &Path) -> Self {
        Self(tempfile::tempfile_in(folder).ok().map(|file| Mutex::new(Shelf { file, pages: HashMap::new(), end: 0 })))
    }

    pub fn get(&self, token: &str, edition: i64) -> Option<Vec<u8>> {
        let mut shelf = self.0.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner);
        let page = *shelf.pages.get(token).filter(|page| page.edition == edition)?;
        let mut html = vec![0; page.length as usize];
        shelf.file.seek(SeekFrom::Start(page.start)).and_then(|_| shelf.file.read_exact(&mut html)).ok()?;
        Some(html)
    }

    /// A page that cannot be kept is only drawn again.
    pub fn keep(&self, token: &str, edition: i64, html: &str) {
        if let Some(shelf) = &self.0 {
            let _ = shelf.lock().unwrap_or_else(PoisonError::into_inner).put(token, edition, html);
        }
    }
}

impl Shelf {
    fn put(&mut self, token: &str, edition: i64, html: &str) -> io::Result<()> {
        if self.end > MOST_BYTES {
            (self.pages, self.end) = Default::default();
        }
        let length = html.len() as u64;
        let page = match self.pages.remove(token).filter(|old| length <= old.room) {
            Some(old) => Page { edition, length, ..old },
            None => Page { edition, start: self.end, length, room: length + length / 8 },
        };
        self.end = self.end.max(page.start + page.room);
        self.file.seek(SeekFrom::Start(page.start))?;
        self.file.write_all(html.as_bytes())?;
        self.pages.insert(token.into(), page);
        Ok(())
    }
}
