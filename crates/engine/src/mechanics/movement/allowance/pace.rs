//! How far a day takes a force. Points are counted in hundredths, for troops who are slowed.

use galloper_view::{Headway, LinkKind, Map, Marks, Unit};

use super::Allowance;
use crate::mechanics::prelude::*;

/// A day's points.
#[derive(Clone, Copy)]
pub struct Pace {
    pub open: u32,
    pub on_road: u32,
    from_town: u32,
}

impl Pace {
    pub fn at(self, today: galloper_view::Pace) -> Self {
        Self { open: today.of(self.open), on_road: today.of(self.on_road), from_town: today.of(self.from_town) }
    }
}

/// The map, and its bridges as somebody knows them.
pub type Ground<'a> = (&'a Map, &'a galloper_view::Sparse<galloper_view::LinkState>);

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
        let with = |bonus: u8| {
            let of_unit = |unit: &Unit| {
                let kind = theatre.unit_type(unit.kind);
                let is_halved =
                    self.halved_by.iter().any(|(mark, tags)| marks.has(mark) && tags.iter().any(|tag| kind.has(tag)));
                (slowest(&|key| kind.has(key) || marks.has(key)) + u32::from(bonus)) * if is_halved { 50 } else { 100 }
            };
            units
                .iter()
                .filter(|unit| !unit.strength.is_zero())
                .map(of_unit)
                .min()
                .unwrap_or_else(|| (slowest(&|_| true) + u32::from(bonus)) * 100)
        };
        Pace { open: with(0), on_road: with(self.on_road), from_town: with(self.from_town) }
    }

    pub(super) fn hundredths(&self, map: &Map, from: PlaceId, to: PlaceId) -> u32 {
        100 * (map.cost(from, to) + self.extra_out_of.get(&map.terrain(from)).map_or(0, |&extra| u32::from(extra)))
    }

    pub(super) fn day(
        &self,
        (map, links): Ground,
        pace: Pace,
        start: PlaceId,
        headway: Option<Headway>,
        path: &[PlaceId],
    ) -> Day {
        let steps = || std::iter::once(start).chain(path.iter().copied()).zip(path.iter().copied());
        let link = |(from, to)| map.road(from, to).map(|link| map.link(link));
        let needs_boats =
            |(from, to)| map.road(from, to).is_some_and(|link| !map.link(link).is_passable(links[link.index()]));
        let (saved, built) = headway
            .filter(|it| path.first() == Some(&it.toward))
            .map_or((0, 0), |it| (it.hundredths, it.days_building));
        if let Some((_, toward)) = steps().next().filter(|&step| needs_boats(step) && built < self.days_building_boats)
        {
            return Day { steps: 0, headway: Some(Headway { toward, hundredths: 0, days_building: built + 1 }) };
        }
        // The road's point is had only by an army that spends its whole day on the road, so it takes it no further than that goes.
        let on_road = steps()
            .take(pace.on_road as usize / 50 + 1)
            .take_while(|&step| link(step).is_some_and(|link| link.kind != LinkKind::Country));
        let by_road = (saved + pace.on_road).min(on_road.map(|(from, to)| self.hundredths(map, from, to)).sum());
        let mut points = by_road.max(saved + if map.is_town(start) { pace.from_town } else { pace.open });
        for (made, (from, toward)) in steps().enumerate() {
            let cost = self.hundredths(map, from, toward);
            match points.checked_sub(cost) {
                _ if made > 0 && needs_boats((from, toward)) => return Day { steps: made, headway: None },
                Some(left) => points = left,
                None => {
                    return Day {
                        steps: made,
                        headway: Some(Headway {
                            toward,
                            hundredths: points,
                            days_building: if made == 0 { built } else { 0 },
                        }),
                    };
                }
            }
        }
        Day { steps: path.len(), headway: None }
    }

    /// The day on which each place of `path` is reached.
    pub(super) fn timetable(
        &self,
        ground: Ground,
        pace: Pace,
        start: PlaceId,
        mut headway: Option<Headway>,
        path: &[PlaceId],
    ) -> Vec<u16> {
        let (mut days, mut today) = (Vec::with_capacity(path.len()), 0_u16);
        while days.len() < path.len() {
            let at = path[..days.len()].last().copied().unwrap_or(start);
            let day = self.day(ground, pace, at, headway, &path[days.len()..]);
            today = today.saturating_add(1);
            days.extend(std::iter::repeat_n(today, day.steps));
            headway = day.headway;
        }
        days
    }
}
