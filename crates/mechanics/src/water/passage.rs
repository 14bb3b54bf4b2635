//! How far boats get in a turn.

use crate::prelude::*;

/// How much of its next step a force has behind it, in the units of [`Speed::cost`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Underway {
    toward: PlaceId,
    made: u64,
}

#[typetag::serde(name = "water.underway")]
impl Part for Underway {}

pub struct Speed<'a> {
    pub map: &'a Map,
    /// With the current, and otherwise: steps in a turn, or kilometres in an hour.
    pub rates: [u8; 2],
    pub measure: Measure,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    /// Every link is one step, and what is left of a turn is lost.
    Links,
    /// A link is as many steps as it counts as.
    Steps,
    /// By the map's real lengths, for this many hours in a turn whose date does not say.
    Hours(u8),
}

impl Speed<'_> {
    /// A step in thousandths of itself or in metres, scaled so that either rate divides a turn exactly.
    pub fn cost(&self, from: PlaceId, to: PlaceId) -> u64 {
        let (map, id) = (self.map, self.map.waterway(from, to));
        let link = id.map(|id| map.link(id));
        let length = match self.measure {
            Measure::Links => 1_000,
            Measure::Steps => 1_000 * link.map_or(1, |link| link.cost.into()),
            Measure::Hours(_) => {
                id.map_or_else(|| map.as_the_crow_flies(from, to), |id| map.length(id)).map_or(1, |length| length.0)
            }
        };
        let is_downstream = link.is_some_and(|link| link.kind == LinkKind::Reach && link.ends[1] == to);
        u64::from(length) * u64::from(self.rates[usize::from(is_downstream)])
    }

    /// A turn's sailing, in the units of [`cost`](Self::cost).
    pub fn allowance(&self, date: &Date, pace: Pace) -> u64 {
        let hours = if let Measure::Hours(usual) = self.measure { date.hours.unwrap_or(usual) } else { 1 };
        self.rates.iter().chain([&hours]).map(|&it| u64::from(it)).product::<u64>() * 10 * u64::from(pace.0)
    }

    /// How many steps of a way are made in a turn, and how much of the one after.
    pub fn turn(
        &self,
        allowance: u64,
        underway: Option<Underway>,
        at: PlaceId,
        way: &[PlaceId],
    ) -> (usize, Option<Underway>) {
        let behind = underway.filter(|it| Some(&it.toward) == way.first()).map_or(0, |it| it.made);
        let mut left = allowance + behind;
        for (steps, (&from, &to)) in [at].iter().chain(way).zip(way).enumerate() {
            let Some(rest) = left.checked_sub(self.cost(from, to)) else {
                let is_kept = left > 0 && self.measure != Measure::Links;
                return (steps, is_kept.then_some(Underway { toward: to, made: left }));
            };
            left = rest;
        }
        (way.len(), None)
    }

    /// Spends a force's turn on a way. It is to enter the places returned, and has made no more of it if it stops short.
    pub fn make_way<'w>(&self, play: &mut Play, boats: ForceId, pace: Pace, way: &'w [PlaceId]) -> Leg<'w> {
        let (allowance, at) = (self.allowance(play.date(), pace), play.force(boats).at.unwrap_or_default());
        let (steps, beyond) = self.turn(allowance, play.condition(boats).parts.take(), at, way);
        Leg { places: &way[..steps], beyond }
    }

    /// Takes a force along a way in a forecast. It is the best that it can do, as it may make no headway.
    pub fn foretell(&self, theatre: &Theatre, force: &Sighting, mut way: Vec<PlaceId>, progress: &mut Progress) {
        let mut underway = force.parts.get().copied().filter(|_| force.at == Some(progress.at));
        while let Some(date) = progress.date(theatre).filter(|_| !way.is_empty()) {
            let (steps, beyond) = self.turn(self.allowance(date, progress.pace()), underway, progress.at, &way);
            underway = beyond;
            progress.advance(&mut way, steps);
        }
        // Whatever is left is sailed after the campaign's end.
        if let rest @ 1.. = way.len() {
            progress.advance(&mut way, rest);
        }
    }
}

/// One turn's part of a voyage.
pub struct Leg<'w> {
    pub places: &'w [PlaceId],
    beyond: Option<Underway>,
}

impl Leg<'_> {
    /// For a force that nothing has stopped.
    pub fn finish(self, play: &mut Play, boats: ForceId) {
        play.condition(boats).parts.set(self.beyond);
    }
}
