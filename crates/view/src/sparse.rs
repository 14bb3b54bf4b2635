//! Tables by place or link that cost only as much as differs from the start, since a grid has thousands of each.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::PlaceId;

/// Reads as the default wherever nothing has been written.
#[derive(Debug, Default)]
pub struct Sparse<T> {
    /// Sorted by index.
    entries: Vec<(usize, T)>,
    usual: T,
}

impl<T> Sparse<T> {
    fn find(&self, index: usize) -> Result<usize, usize> {
        // On a map of points, every place soon has an entry.
        match self.entries.get(index) {
            Some(entry) if entry.0 == index => Ok(index),
            _ => self.search(index),
        }
    }

    /// Kept apart, so that the usual case above is small enough to be inlined.
    #[inline(never)]
    fn search(&self, index: usize) -> Result<usize, usize> {
        self.entries.binary_search_by_key(&index, |entry| entry.0)
    }
}

impl<T: Copy + PartialEq> Sparse<T> {
    /// Those that are not the default, in order.
    pub fn iter(&self) -> impl Iterator<Item = (usize, T)> + Clone + '_ {
        self.entries.iter().copied().filter(|(_, value)| *value != self.usual)
    }
}

impl<T: Copy + PartialEq> PartialEq for Sparse<T> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl<T: Copy> Clone for Sparse<T> {
    fn clone(&self) -> Self {
        Self { entries: self.entries.clone(), usual: self.usual }
    }

    /// Every seat is given a copy at each turn, so the room is used again.
    fn clone_from(&mut self, other: &Self) {
        self.entries.clone_from(&other.entries);
    }
}

impl<T> Index<usize> for Sparse<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        self.find(index).map_or(&self.usual, |found| &self.entries[found].1)
    }
}

impl<T: Copy> IndexMut<usize> for Sparse<T> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        let found = self.find(index).unwrap_or_else(|gap| {
            self.entries.insert(gap, (index, self.usual));
            gap
        });
        &mut self.entries[found].1
    }
}

impl<T: Copy + PartialEq + Serialize> Serialize for Sparse<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de, T: Default + Deserialize<'de>> Deserialize<'de> for Sparse<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self { entries: Vec::deserialize(deserializer)?, usual: T::default() })
    }
}

/// A set of places, at a bit each.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlaceSet(Vec<u32>);

impl PlaceSet {
    #[inline]
    pub fn contains(&self, place: PlaceId) -> bool {
        self.0.get(place.index() / 32).is_some_and(|word| word >> (place.0 % 32) & 1 == 1)
    }

    #[inline]
    pub fn set(&mut self, place: PlaceId, is_in: bool) {
        if is_in != self.contains(place) {
            if self.0.len() <= place.index() / 32 {
                self.0.resize(place.index() / 32 + 1, 0);
            }
            self.0[place.index() / 32] ^= 1 << (place.0 % 32);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }
}

impl FromIterator<PlaceId> for PlaceSet {
    fn from_iter<I: IntoIterator<Item = PlaceId>>(places: I) -> Self {
        let mut set = Self::default();
        places.into_iter().for_each(|place| set.set(place, true));
        set
    }
}
