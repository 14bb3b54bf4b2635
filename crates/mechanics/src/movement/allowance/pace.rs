//! How far a day takes a force. Points are counted in hundredths, for troops who are slowed.

use std::collections::BTreeMap;
use std::num::NonZeroU8;

use galloper_view::Pace as Percent;

use crate::common::paces::goes_as;
use crate::prelude::*;

/// Troops earn points each day and spend them on steps, along a way that is found for them.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Allowance {
    /// By a unit's tag or its force's mark. The least that applies is the force's, and a unit with no such tag is foot.
    #[schemars(title = "A day's movement", transform = counts("points"))]
    pub(super) points: BTreeMap<String, NonZeroU8>,
    /// What it costs to leave such ground, on top of the one point that any step costs.
    #[schemars(title = "Extra cost of leaving", transform = counts("points"))]
    pub(super) extra_out_of: BTreeMap<Terrain, u8>,
    /// Earned by a day that is spent on a road.
    #[schemars(title = "Extra on a road", transform = counts("points"))]
    pub(super) on_road: u8,
    /// Earned by a day that begins in a town.
    #[schemars(title = "Extra from a town", transform = counts("points"))]
    pub(super) from_town: u8,
    /// What it takes to cross a river where there is no crossing.
    #[schemars(title = "Building boats", transform = counts("days"))]
    pub(super) days_building_boats: u8,
    /// For each state that a force can be in, the tags of the units that it slows.
    #[schemars(title = "Slowed to half speed")]
    pub(super) halved_by: BTreeMap<String, Vec<String>>,
}

/// A day's points.
#[derive(Clone, Copy)]
pub struct Pace {
    pub open: u32,
    pub on_road: u32,
    from_town: u32,
}

impl Pace {
    pub fn at(self, today: Percent) -> Self {
        Self { open: today.of(self.open), on_road: today.of(self.on_road), from_town: today.of(self.from_town) }
    }
}

/// The map, and its bridges as somebody knows them.
pub type Ground<'a> = (&'a Map, &'a Sparse<LinkState>);

/// One step of a march.
pub struct Leg {
    to: PlaceId,
    hundredths: u32,
    is_from_town: bool,
    is_on_road: bool,
    needs_boats: bool,
}

pub struct Day {
    pub steps: usize,
    /// What is left over for the step after those.
    pub headway: Option<Headway>,
}

impl Allowance {
    /// That of the slowest unit, or with none that of the slowest troops there are.
    pub(super) fn pace(&self, theatre: &Theatre, units: &[Unit], marks: &Marks) -> Pace {
        let slowest = |applies: &dyn Fn(&str) -> bool| {
            self.points
                .iter()
                .filter(|(key, _)| applies(key))
                .map(|(_, points)| u32::from(points.get()))
                .min()
                .unwrap_or(1)
        };
        let of_unit = |unit: &Unit| {
            let kind = theatre.unit_type(unit.kind);
            let has = |tag: &str| goes_as(kind, tag, &self.points);
            let is_halved =
                self.halved_by.iter().any(|(mark, tags)| marks.has_named(mark) && tags.iter().any(|tag| has(tag)));
            (slowest(&|key| has(key) || marks.has_named(key)), if is_halved { 50 } else { 100 })
        };
        let with_bonuses =
            |(points, percent)| [0, self.on_road, self.from_town].map(|bonus| (points + u32::from(bonus)) * percent);
        let paces = units.iter().filter(|unit| !unit.strength.is_zero()).map(of_unit).map(with_bonuses);
        let [open, on_road, from_town] = paces
            .reduce(|a, b| [0, 1, 2].map(|which| a[which].min(b[which])))
            .unwrap_or_else(|| with_bonuses((slowest(&|_| true), 100)));
        Pace { open, on_road, from_town }
    }

    pub(super) fn hundredths(&self, map: &Map, from: PlaceId, to: PlaceId) -> u32 {
        100 * (map.cost(from, to) + self.extra_out_of.get(&map.terrain(from)).map_or(0, |&extra| u32::from(extra)))
    }

    pub(super) fn legs(&self, (map, links): Ground, start: PlaceId, path: &[PlaceId]) -> Vec<Leg> {
        let leg = |(index, &to): (usize, &PlaceId)| {
            let from = path[..index].last().copied().unwrap_or(start);
            let link = map.road(from, to);
            Leg {
                to,
                hundredths: self.hundredths(map, from, to),
                is_from_town: map.is_town(from),
                is_on_road: link.is_some_and(|link| map.link(link).is_route()),
                needs_boats: link.is_some_and(|link| !map.is_passable(link, links)),
            }
        };
        path.iter().enumerate().map(leg).collect()
    }

    pub(super) fn day(&self, pace: Pace, headway: Option<Headway>, legs: &[Leg]) -> Day {
        let Some(first) = legs.first() else { return Day { steps: 0, headway: None } };
        let (saved, built) =
            headway.filter(|it| it.toward == first.to).map_or((0, 0), |it| (it.hundredths, it.days_building));
        if first.needs_boats && built < self.days_building_boats {
            return Day {
                steps: 0,
                headway: Some(Headway { toward: first.to, hundredths: 0, days_building: built + 1 }),
            };
        }
        // The road's point is had only by an army that spends its whole day on the road, so it takes it no further than that goes.
        let on_road = legs.iter().take(pace.on_road as usize / 50 + 1).take_while(|leg| leg.is_on_road);
        let by_road = (saved + pace.on_road).min(on_road.map(|leg| leg.hundredths).sum());
        let mut points = by_road.max(saved + if first.is_from_town { pace.from_town } else { pace.open });
        for (steps, leg) in legs.iter().enumerate() {
            match points.checked_sub(leg.hundredths) {
                _ if steps > 0 && leg.needs_boats => return Day { steps, headway: None },
                Some(left) => points = left,
                None => {
                    let days_building = if steps == 0 { built } else { 0 };
                    return Day { steps, headway: Some(Headway { toward: leg.to, hundredths: points, days_building }) };
                }
            }
        }
        Day { steps: legs.len(), headway: None }
    }

    /// How many it takes to do all these legs.
    pub(super) fn days(&self, pace: Pace, mut legs: &[Leg]) -> u16 {
        let (mut days, mut headway) = (0_u16, None);
        while !legs.is_empty() {
            let day = self.day(pace, headway, legs);
            (days, headway, legs) = (days.saturating_add(1), day.headway, &legs[day.steps..]);
        }
        days
    }
}
