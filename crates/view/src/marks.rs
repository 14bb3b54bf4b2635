use serde::{Deserialize, Serialize};

use crate::Text;

/// Named counters. A tag is a counter that is not zero, and the name is what people are shown.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marks(Vec<(Text, i64)>);

impl Marks {
    pub fn get(&self, name: &str) -> i64 {
        self.iter().find(|(key, _)| *key == name).map_or(0, |(_, count)| count)
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name) != 0
    }

    pub fn set(&mut self, name: impl Into<Text>, count: i64) {
        let name = name.into();
        match (self.0.iter().position(|(key, _)| *key == name), count) {
            (Some(index), 0) => drop(self.0.remove(index)),
            (Some(index), _) => self.0[index].1 = count,
            (None, 0) => {}
            (None, _) => self.0.push((name, count)),
        }
    }

    pub fn add(&mut self, name: impl Into<Text>, count: i64) {
        let name = name.into();
        let sum = self.get(&name) + count;
        self.set(name, sum);
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, i64)> {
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
