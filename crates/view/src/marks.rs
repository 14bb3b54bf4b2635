use serde::{Deserialize, Serialize};

use crate::{Shared, Text};

/// Named counters. A tag is a counter that is not zero, and the name is what people are shown.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marks(Shared<(Text, i64)>);

impl Marks {
    #[inline]
    pub fn get(&self, name: &str) -> i64 {
        self.find(name).map_or(0, |index| self.0[index].1)
    }

    #[inline]
    pub fn has(&self, name: &str) -> bool {
        self.get(name) != 0
    }

    pub fn set(&mut self, name: impl Into<Text>, count: i64) {
        self.change(name.into(), |_| count);
    }

    pub fn add(&mut self, name: impl Into<Text>, count: i64) {
        self.change(name.into(), |old| old + count);
    }

    #[inline]
    fn find(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|(key, _)| crate::is_same(key, name))
    }

    fn change(&mut self, name: Text, change: impl FnOnce(i64) -> i64) {
        let found = self.find(&name);
        match (found, change(found.map_or(0, |index| self.0[index].1))) {
            (Some(index), 0) => drop(self.0.remove(index)),
            (Some(index), count) => self.0[index].1 = count,
            (None, 0) => {}
            (None, count) => self.0.push((name, count)),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, i64)> + Clone {
        self.0.iter().map(|(name, count)| (name.as_ref(), *count))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Where one of the umpire's own counters stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    pub name: crate::Name,
    /// What it is on, unless that is the whole campaign.
    pub on: Option<crate::Name>,
    /// A tag has none.
    pub value: Option<i64>,
}
