//! Tables by place or link that cost only as much as differs from the start, since a grid has thousands of each.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{PlaceId, Shared};

/// Enough for most maps of points, which are then never searched.
const UNSEARCHED: usize = 64;

/// With one in so many written, the gaps are filled, since that costs less than searching.
const CROWDED: usize = 4;

/// Reads as the default wherever nothing has been written.
#[derive(Debug, Default)]
pub struct Sparse<T> {
    /// The first few, with no gaps.
    first: Shared<T>,
    /// Sorted by index.
    rest: Shared<(usize, T)>,
    usual: T,
}

impl<T> Sparse<T> {
    fn search(&self, index: usize) -> Result<usize, usize> {
        self.rest.binary_search_by_key(&index, |entry| entry.0)
    }
}

impl<T: Copy + PartialEq> Sparse<T> {
    /// Those that are not the default, in order.
    pub fn iter(&self) -> impl Iterator<Item = (usize, T)> + Clone + '_ {
        self.written().filter(|(_, value)| **value != self.usual).map(|(index, &value)| (index, value))
    }

    /// As [`iter`](Self::iter), but some may be the default, which is quicker for a caller who picks among them anyway.
    pub fn written(&self) -> impl Iterator<Item = (usize, &T)> + Clone {
        self.first.iter().enumerate().chain(self.rest.iter().map(|(index, value)| (*index, value)))
    }
}

impl<T: Copy + PartialEq> PartialEq for Sparse<T> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl<T: Copy> Clone for Sparse<T> {
    fn clone(&self) -> Self {
        Self { first: self.first.clone(), rest: self.rest.clone(), usual: self.usual }
    }

    fn clone_from(&mut self, other: &Self) {
        self.first.clone_from(&other.first);
        self.rest.clone_from(&other.rest);
    }
}

impl<T> Index<usize> for Sparse<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        self.first.get(index).unwrap_or_else(|| self.search(index).map_or(&self.usual, |found| &self.rest[found].1))
    }
}

impl<T: Copy> IndexMut<usize> for Sparse<T> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        if self.rest.len() > UNSEARCHED && self.rest.last().is_some_and(|&(last, _)| last < CROWDED * self.rest.len()) {
            for &(index, value) in std::mem::take(&mut self.rest).iter() {
                self.first.resize(index, self.usual);
                self.first.push(value);
            }
        }
        if index < self.first.len().max(UNSEARCHED) {
            let length = self.first.len().max(index + 1);
            self.first.resize(length, self.usual);
            return &mut self.first[index];
        }
        let found = self.search(index).unwrap_or_else(|gap| {
            self.rest.insert(gap, (index, self.usual));
            gap
        });
        &mut self.rest[found].1
    }
}

impl<T: Copy + PartialEq + Serialize> Serialize for Sparse<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de, T: Copy + Default + Deserialize<'de>> Deserialize<'de> for Sparse<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut table = Self::default();
        Vec::deserialize(deserializer)?.into_iter().for_each(|(index, value)| table[index] = value);
        Ok(table)
    }
}

/// A set of places, at a bit each.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlaceSet(Vec<u32>);

impl PlaceSet {
    pub fn contains(&self, place: PlaceId) -> bool {
        self.0.get(place.index() / 32).is_some_and(|word| word >> (place.0 % 32) & 1 == 1)
    }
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
