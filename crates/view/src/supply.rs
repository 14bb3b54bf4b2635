//! Food, and the lines that bring it to an army.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{PlaceId, Shared};

/// Millionths of a supply factor, so that the ration of any strength is exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Food(pub i64);

crate::strength::amount!(Food, 1_000_000);

impl fmt::Display for Food {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} {}",
            crate::Strength(self.0 / 10_000 * 10),
            if *self == Self::whole(1) { "factor" } else { "factors" }
        )
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SupplyLine {
    /// From its base to the army, both included.
    pub places: Vec<PlaceId>,
    /// Where the enemy has broken it.
    pub cuts: Vec<PlaceId>,
    /// Steps from one of its counters to the next.
    pub spacing: u8,
    /// Where a counter has been taken off.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub withered: Vec<PlaceId>,
}

impl SupplyLine {
    pub fn at(base: PlaceId, spacing: u8) -> Self {
        Self { places: vec![base], cuts: Vec::new(), spacing, withered: Vec::new() }
    }

    pub fn is_whole(&self) -> bool {
        self.cuts.is_empty() && self.withered.is_empty()
    }

    /// The counters that are on the map, from the base out, each with how far along it is.
    pub fn counters(&self) -> impl DoubleEndedIterator<Item = (usize, PlaceId)> + '_ {
        self.places
            .iter()
            .copied()
            .enumerate()
            .step_by(self.spacing.max(1).into())
            .skip(1)
            .filter(|(_, place)| !self.withered.contains(place))
    }

    pub fn base(&self) -> PlaceId {
        self.places[0]
    }

    /// The stretch from the base as far as the place at `index`.
    pub fn up_to(&self, index: usize) -> Self {
        let mut stretch = self.clone();
        stretch.take_up_to(index);
        stretch
    }

    fn take_up_to(&mut self, index: usize) {
        self.places.truncate(index + 1);
        self.cuts.retain(|place| self.places.contains(place));
        self.withered.retain(|place| self.places.contains(place));
    }

    /// Lays it on to `place`, or takes it up if the army has come back to it there.
    pub fn lead_to(&mut self, place: PlaceId) {
        match self.places.iter().position(|&own| own == place) {
            Some(index) => self.take_up_to(index),
            None => self.places.push(place),
        }
    }

    /// What would be left of it, and of `way`, if it were led along that with no loop.
    pub fn spliced<'a>(&'a self, way: &'a [PlaceId]) -> [&'a [PlaceId]; 2] {
        let meets = |(own, place)| Some((own, way.iter().position(|other| other == place)?));
        match self.places.iter().enumerate().find_map(meets) {
            Some((own, other)) => [&self.places[..own], &way[other..]],
            None => [&self.places, way],
        }
    }

    /// The lower, the better the line.
    fn rank(&self) -> (bool, usize) {
        (!self.cuts.is_empty(), self.places.len())
    }
}

/// A force's lines: at most one to each base, the best first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SupplyLines(pub Shared<SupplyLine>);

impl std::ops::Deref for SupplyLines {
    type Target = [SupplyLine];

    fn deref(&self) -> &[SupplyLine] {
        &self.0
    }
}

impl FromIterator<SupplyLine> for SupplyLines {
    fn from_iter<I: IntoIterator<Item = SupplyLine>>(lines: I) -> Self {
        Self(lines.into_iter().collect())
    }
}

impl SupplyLines {
    /// Whether it has a whole line to a base, of no more than so many places.
    pub fn has(&self, base: PlaceId, length: usize) -> bool {
        self.0.iter().any(|own| own.base() == base && own.rank() <= (false, length))
    }

    /// Keeps a line unless it has a better one to that base: a whole one is better, and then a shorter.
    pub fn add(&mut self, line: SupplyLine) {
        /// More than an army has any use for, and few enough to draw.
        const MOST: usize = 3;
        let better = || self.0.iter().filter(|own| own.rank() <= line.rank());
        if better().count() < MOST && better().all(|own| own.base() != line.base()) {
            self.change(|lines| {
                lines.retain(|own| own.base() != line.base());
                lines.push(line);
            });
            self.0.truncate(MOST);
        }
    }

    /// Keeps the best first.
    pub fn change(&mut self, change: impl FnOnce(&mut Vec<SupplyLine>)) {
        let lines = &mut *self.0;
        change(lines);
        lines.sort_by_key(SupplyLine::rank);
    }
}
