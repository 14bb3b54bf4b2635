//! What an army has to eat, and the lines that bring it more.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Name, PlaceId, Shared, Theatre, Turn, Unit};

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

/// Food that was come by on one day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lot {
    pub amount: Food,
    pub since: Turn,
    /// It has never been in a city, and so has yet to double.
    pub is_raw: bool,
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

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Larder {
    /// Oldest first.
    #[serde(skip_serializing_if = "Shared::is_empty")]
    pub lots: Shared<Lot>,
    /// What it is carrying as a convoy, and does not eat.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub load: Option<Lot>,
    /// At most one to each base, shortest first.
    #[serde(skip_serializing_if = "Shared::is_empty")]
    pub lines: Shared<SupplyLine>,
    /// The army to whose stockpile its forage goes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forages_for: Option<Name>,
}

impl Larder {
    pub fn stock(&self) -> Food {
        self.lots.iter().map(|lot| lot.amount).sum()
    }

    pub fn total(&self) -> Food {
        self.stock() + self.load.map_or(Food::ZERO, |load| load.amount)
    }

    pub fn add(&mut self, lot: Lot) {
        let lots = &mut *self.lots;
        match lots.iter_mut().find(|own| (own.since, own.is_raw) == (lot.since, lot.is_raw)) {
            Some(own) => own.amount += lot.amount,
            None if lot.amount.is_zero() => {}
            None => lots.insert(lots.partition_point(|own| own.since <= lot.since), lot),
        }
    }

    /// Takes up to `wanted`, oldest first, and returns how much there was.
    pub fn take(&mut self, wanted: Food) -> Food {
        let mut left = wanted;
        for lot in &mut self.lots {
            let taken = left.min(lot.amount);
            lot.amount -= taken;
            left -= taken;
        }
        self.lots.retain(|lot| !lot.amount.is_zero());
        wanted - left
    }

    /// Gives up `part` in every `whole` of the stock to a new army, which has the same lines.
    pub fn share_out(&mut self, part: Food, whole: Food) -> Self {
        let mut share = Self { lines: self.lines.clone(), ..Self::default() };
        for lot in &mut self.lots {
            let amount = lot.amount.scaled(part.0, whole.0);
            lot.amount -= amount;
            share.add(Lot { amount, ..*lot });
        }
        share
    }

    /// Whether it has a whole line to a base, of no more than so many places.
    pub fn has_line(&self, base: PlaceId, length: usize) -> bool {
        self.lines.iter().any(|own| own.base() == base && own.rank() <= (false, length))
    }

    /// Keeps a line unless it has a better one to that base: a whole one is better, and then a shorter.
    pub fn add_line(&mut self, line: SupplyLine) {
        /// More than an army has any use for, and few enough to draw.
        const MOST: usize = 3;
        let better = || self.lines.iter().filter(|own| own.rank() <= line.rank());
        if better().count() < MOST && better().all(|own| own.base() != line.base()) {
            self.change_lines(|lines| {
                lines.retain(|own| own.base() != line.base());
                lines.push(line);
            });
            self.lines.truncate(MOST);
        }
    }

    /// Keeps the best first.
    pub fn change_lines(&mut self, change: impl FnOnce(&mut Vec<SupplyLine>)) {
        let lines = &mut *self.lines;
        change(lines);
        lines.sort_by_key(SupplyLine::rank);
    }

    pub fn absorb(&mut self, other: Self) {
        other.lots.into_iter().for_each(|lot| self.add(lot));
        other.lines.into_iter().for_each(|line| self.add_line(line));
        self.load = [self.load, other.load].into_iter().flatten().reduce(|a, b| Lot {
            amount: a.amount + b.amount,
            since: a.since.min(b.since),
            ..a
        });
    }
}

impl Theatre {
    /// A day's full ration.
    pub fn ration(&self, units: &[Unit]) -> Food {
        let ration = |unit: &Unit| {
            Some(Food(unit.strength.0 * 1000 / i64::from(self.unit_type(unit.kind).fed_by_a_factor?.get())))
        };
        units.iter().filter_map(ration).sum()
    }

    /// Whole days of full rations in a stockpile, if these troops eat factors.
    pub fn days_of_food(&self, units: &[Unit], larder: &Larder) -> Option<i64> {
        larder.stock().0.checked_div(self.ration(units).0)
    }
}
