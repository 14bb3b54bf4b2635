//! Commanders' pages that have been drawn, kept for as long as their campaigns stand still.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const MOST_BYTES: usize = 20 << 20;
/// A page is cut before these, once a piece is this long. Most pieces of a map are then the same on many pages.
const JOINTS: [&str; 5] = ["<g", "<path", "<section", "<details", "<form"];
const SHORTEST_PIECE: usize = 600;

#[derive(Default)]
pub struct Pages(Mutex<Shelves>);

#[derive(Default)]
struct Shelves {
    pages: HashMap<String, (i64, Vec<Arc<str>>)>,
    pieces: HashSet<Arc<str>>,
    bytes: usize,
}

impl Pages {
    fn shelves(&self) -> MutexGuard<'_, Shelves> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, token: &str, edition: i64) -> Option<String> {
        self.shelves().pages.get(token).filter(|(own, _)| *own == edition).map(|(_, pieces)| pieces.concat())
    }

    pub fn keep(&self, token: &str, edition: i64, mut page: &str) {
        let (mut shelves, mut pieces) = (self.shelves(), Vec::new());
        if shelves.bytes > MOST_BYTES {
            *shelves = Shelves::default();
        }
        while !page.is_empty() {
            let is_a_joint =
                |&at: &usize| at >= SHORTEST_PIECE && JOINTS.iter().any(|joint| page[at..].starts_with(joint));
            let (piece, rest) =
                page.split_at(page.match_indices('<').map(|(at, _)| at).find(is_a_joint).unwrap_or(page.len()));
            let piece = shelves.pieces.get(piece).cloned().unwrap_or_else(|| piece.into());
            shelves.bytes += size_of_val(&piece) + if shelves.pieces.insert(piece.clone()) { piece.len() } else { 0 };
            pieces.push(piece);
            page = rest;
        }
        shelves.pages.insert(token.into(), (edition, pieces));
    }
}
