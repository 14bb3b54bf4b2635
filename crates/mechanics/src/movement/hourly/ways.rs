//! The order to march, and the quickest way for it.

use super::gait::{Gait, Hourly, length, minutes};
use crate::movement::{suggestions, vet_destination};
use crate::prelude::*;

pub const FORCED: Term = term!(by_forced_march = "by forced march");
pub const MANNERS: &[Term] = &[term!(by_day = "by day"), FORCED];

pub const MARCH: Verb = Verb {
    key: "march",
    label: "March",
    phrases: &["@at marches|moves|goes to|on #, #?", "move|march @ to # #?", "@ attacks # #?"],
    slots: &[Slot::new("To", SlotKind::Place), Slot::new("How", SlotKind::Choice(MANNERS))],
    effect: Effect::Queues(Takes::Patience),
    when: "for troops",
    help: "By the quickest way, until it arrives or meets the enemy. A forced march goes on into the night, and wearies it.",
};

/// One force's choice of ways from where it is.
pub struct Guide<'a> {
    pub map: &'a Map,
    pub gait: Gait,
    pub start: Position,
    /// It is asked of each step, by its link and the place that it enters.
    pub is_open: &'a dyn Fn(LinkId, PlaceId) -> bool,
}

impl Guide<'_> {
    /// How it can begin: by making for either end of its road, or from its place. Each has the minutes that it takes.
    fn beginnings(&self) -> impl Iterator<Item = (PlaceId, Vec<PlaceId>, u32)> {
        self.start.ends().filter_map(|(end, far)| {
            let Some(PartWay { toward, .. }) = self.start.seen_from(end) else { return Some((end, Vec::new(), 0)) };
            let is_open = self
                .map
                .road(toward, end)
                .is_none_or(|link| (self.is_open)(link, end) || self.map.link(link).crossing.is_some());
            is_open.then(|| (end, vec![end], minutes(far, self.gait.speed(self.map, toward, end))))
        })
    }

    fn step(&self, link: LinkId, to: PlaceId) -> Option<u32> {
        let from = self.map.link(link).ends.into_iter().find(|&end| end != to)?;
        let is_behind = self.start.along(from, to).is_some();
        (!is_behind && !self.map.link(link).is_water() && (self.is_open)(link, to))
            .then(|| self.gait.minutes(self.map, from, to))
    }

    /// Its length, and the minutes that it takes.
    pub fn measure(&self, way: &[PlaceId]) -> Option<(Metres, u32)> {
        let (end, first, begun) = self.beginnings().find(|(_, first, _)| way.starts_with(first))?;
        let steps = || [&end].into_iter().chain(&way[first.len()..]).zip(&way[first.len()..]);
        let time: Option<u32> = steps().map(|(&from, &to)| self.step(self.map.road(from, to)?, to)).sum();
        let to_the_end = self.start.ends().filter(|&(own, _)| own == end).map(|(_, far)| far);
        Some((steps().map(|(&from, &to)| length(self.map, from, to)).chain(to_the_end).sum(), begun + time?))
    }

    pub fn quickest(&self, to: PlaceId) -> Option<Vec<PlaceId>> {
        let square = self.map.scale.filter(|_| self.map.grid.is_some()).map_or(0, |scale| scale.ground.0);
        let least = square.saturating_mul(60) / self.gait.quickest();
        let way = |(end, first, _): (PlaceId, Vec<PlaceId>, u32)| {
            Some([first, self.map.route(end, to, least, |_, link, next| self.step(link, next))?].concat())
        };
        self.beginnings().filter_map(way).min_by_key(|way| self.measure(way).map(|(_, time)| time))
    }

    /// What is left of the way that was ordered, if the force is on it.
    pub fn as_ordered(&self, order: &Order) -> Option<Vec<PlaceId>> {
        let last_reached =
            self.start.ends().filter_map(|(end, _)| order.path.iter().position(|&place| place == end)).max();
        let rest = &order.path[last_reached.map_or(0, |index| index + usize::from(self.start.place().is_some()))..];
        (!order.path.is_empty() && self.measure(rest).is_some()).then(|| rest.into())
    }

    /// That, unless there is now a quicker one, as there may be by the time that a courier has brought the order.
    pub fn way(&self, order: &Order) -> Option<Vec<PlaceId>> {
        let ways = self.as_ordered(order).into_iter().chain(self.quickest(order.place()));
        ways.min_by_key(|way| self.measure(way).map(|(_, time)| time))
    }

    fn everywhere(&self) -> Vec<Vec<PlaceId>> {
        let mut ways = Vec::new();
        for (end, first, begun) in self.beginnings() {
            let onward = self.map.ways(end, |link, to| self.step(link, to)).into_iter().chain([(Vec::new(), 0)]);
            ways.extend(
                onward
                    .map(|(way, time)| (way.last().copied().unwrap_or(end), begun + time, [&first[..], &way].concat())),
            );
        }
        ways.sort_unstable();
        ways.dedup_by_key(|&mut (end, ..)| end);
        ways.into_iter().map(|(.., way)| way).collect()
    }
}

/// Where a force will be when it takes up an order.
fn start(view: &View, opening: &Opening) -> Position {
    let has_marched = opening.then && view.plan(opening.handle).any(|order| !order.path.is_empty());
    opening.force.position().filter(|_| !has_marched).unwrap_or(opening.at.into())
}

/// One that is out of sight or under orders may have left its place by the time that it is called back there.
fn can_be_recalled(view: &View, opening: &Opening) -> bool {
    !opening.then && (!view.is_in_sight(opening.force) || opening.force.plan.iter().any(|order| !order.path.is_empty()))
}

impl Hourly {
    /// Parties go at a train's pace, whoever is in them.
    pub fn gait_of(&self, theatre: &Theatre, kind: ForceKind, units: &[Unit]) -> Gait {
        self.gait(theatre, if kind.rear().is_some() { &[] } else { units })
    }

    /// Asks something of a guide who knows what the seat does.
    pub fn guided<T>(&self, view: &View, gait: Gait, start: Position, ask: impl FnOnce(&Guide) -> T) -> T {
        ask(&Guide { map: &view.theatre.map, gait, start, is_open: &|link, _| view.is_passable(link) })
    }

    fn for_opening<T>(&self, view: &View, opening: &Opening, ask: impl FnOnce(&Guide) -> T) -> T {
        self.guided(
            view,
            self.gait_of(view.theatre, opening.force.kind, &opening.force.units),
            start(view, opening),
            ask,
        )
    }

    pub fn destinations(&self, view: &View, opening: &Opening, offers: &Offers) -> Choices {
        let map = &view.theatre.map;
        if map.grid.is_some() {
            return suggestions(view, opening, offers);
        }
        let enemies = view.enemy_places();
        self.for_opening(view, opening, |guide| {
            let candidate = |way: Vec<PlaceId>| {
                if way.is_empty() {
                    return can_be_recalled(view, opening).then(|| Candidate::reached_by(vec![opening.at]));
                }
                let (far, time) = guide.measure(&way)?;
                let risk =
                    if way.iter().any(|place| enemies.contains(place)) { "; enemy reported on the way" } else { "" };
                let hours = prose::count(((time + 30) / 60).max(1), "hour", "hours");
                Some(Candidate::reached_by(way).noting(format!("{}, about {hours}{risk}", map.in_words(far))))
            };
            let ways =
                offers.vetted.map_or_else(|| guide.everywhere(), |order| Vec::from_iter(guide.quickest(order.place())));
            Choices::one_of(ways.into_iter().filter_map(candidate))
        })
    }

    pub fn vet_march(&self, view: &View, order: &Order) -> Result<(), Refusal> {
        let Some(opening) = view.opening_of(order, &MARCH).filter(|_| view.stage().is_some()) else { return Ok(()) };
        let (name, start, there) = (&opening.force.name, start(view, &opening), view.theatre.place_name(order.place()));
        if opening.force.kind == ForceKind::General {
            refuse!("A general does not march; order \"{name} rides to {there}\".");
        }
        if order.place() != opening.at || (start.place().is_some() && !can_be_recalled(view, &opening)) {
            vet_destination(view, order, &MARCH)?;
        }
        if self.for_opening(view, &opening, |guide| guide.quickest(order.place())).is_none() {
            refuse!("You know of no way from {} to {there} that has its bridges standing.", start.words(view.theatre));
        }
        Ok(())
    }

    pub fn plot_march(&self, view: &View, order: &mut Order) {
        let Some(opening) = view.opening_of(order, &MARCH) else { return };
        let way = self.for_opening(view, &opening, |guide| guide.quickest(order.place()));
        order.path = way.filter(|way| !way.is_empty()).unwrap_or(vec![order.place()]);
    }
}
