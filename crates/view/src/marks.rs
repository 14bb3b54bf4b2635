use std::borrow::Borrow;

use serde::{Deserialize, Serialize};

use crate::{Label, Shared};

/// Named counters. A tag is a counter that is not zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marks(Shared<(Label, i64)>);

impl Marks {
    pub fn get(&self, mark: impl Borrow<Label>) -> i64 {
        self.iter().find(|(own, _)| *own == mark.borrow()).map_or(0, |(_, count)| count)
    }

    pub fn has(&self, mark: impl Borrow<Label>) -> bool {
        self.get(mark) != 0
    }

    /// For a mark that a rulebook's settings name.
    pub fn has_named(&self, name: &str) -> bool {
        self.iter().any(|(own, _)| own.is_called(name))
    }

    pub fn set(&mut self, mark: Label, count: i64) {
        match (self.0.iter().position(|(own, _)| *own == mark), count) {
            (Some(index), 0) => drop(self.0.remove(index)),
            (Some(index), count) => self.0[index].1 = count,
            (None, 0) => {}
            (None, count) => self.0.push((mark, count)),
        }
    }

    pub fn add(&mut self, mark: Label, count: i64) {
        let old = self.get(&mark);
        self.set(mark, old + count);
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Label, i64)> + Clone {
        self.0.iter().map(|(mark, count)| (mark, *count))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
