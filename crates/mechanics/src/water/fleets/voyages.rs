//! Where a fleet can be sent, the way that it takes, and the weather that it meets.

use super::{FITTING_OUT, Fleets, VOYAGE, WEATHER, blockade, fleets, stores};
use crate::common::sky::Sky;
use crate::prelude::*;
use crate::water::carrying::{has_troops_to_land, is_detained};

pub const SAIL: Verb = Verb {
    when: "for a fleet",
    help: "To open sea or any coast. It keeps clear of enemy fleets that you know of, unless you send it at one.",
    ..crate::water::SAIL
};

pub const LAND_ALL: Verb = Verb {
    key: "land-troops",
    label: "Land its troops",
    phrases: &["@at lands its? troops at #"],
    slots: &[Slot::new("At", SlotKind::Place)],
    effect: Effect::Queues(Takes::AnyTurn),
    when: "for a fleet with troops aboard, or about to embark",
    help: "It sails to that coast, and all aboard land in the next turn. They attack any enemy that they find.",
};

pub fn is_a_voyage(order: &Order) -> bool {
    [&SAIL, &LAND_ALL, &blockade::ORDER].into_iter().any(|verb| order.is(verb))
}

/// The places in reach of `start` that are `wanted`. On a grid there are too many to list, so it suggests those with names.
pub fn destinations(view: &View, offers: &Offers, start: PlaceId, wanted: impl Fn(PlaceId) -> bool) -> Choices {
    let map = &view.theatre.map;
    if map.grid.is_some() && offers.vetted.is_some() {
        return Choices::Open(Vec::new());
    }
    let places = std::iter::once(start).chain(map.in_sailing_reach(start)).filter(|&place| wanted(place));
    if map.grid.is_none() {
        return Choices::one_of(places.map(Value::Place));
    }
    let foes = enemy_fleets(view);
    let is_of_note = |&(index, place): &(usize, PlaceId)| {
        map.place(place).site != Site::Square || foes.contains(&place) || index == 0
    };
    Choices::open(places.enumerate().filter(is_of_note).map(|(_, place)| Value::Place(place)))
}

pub fn enemy_fleets(view: &View) -> Vec<PlaceId> {
    let is_foe = |it: &&Sighting| it.kind == ForceKind::Boats && !view.is_friend(it.side) && !view.has_left(it);
    view.forces().map(|(_, it)| it).filter(is_foe).filter_map(|it| it.at).collect()
}

pub fn has_arrived(map: &Map, order: &Order, at: PlaceId) -> bool {
    if order.is(&blockade::ORDER) { blockade::is_station(map, order.place(), at) } else { at == order.place() }
}

impl Fleets {
    /// The quickest way on what a seat knows, giving the enemy a wide berth unless it must not.
    pub(super) fn way(&self, view: &View, start: PlaceId, order: &Order) -> Option<Vec<PlaceId>> {
        let (map, speed) = (&view.theatre.map, self.speed(&view.theatre.map));
        let foes = enemy_fleets(view).into_iter().filter(|&foe| foe != order.place() && !map.is_port(foe));
        let shunned: PlaceSet = foes.flat_map(|foe| map.within(foe, map.grid.is_some().into())).collect();
        // Of two ways that are as quick, the straighter looks the more natural.
        let cost = |from, to| {
            Some(speed.cost(from, to) * if shunned.contains(to) { 8 } else { 1 } + u64::from(map.is_aslant(from, to)))
        };
        map.voyage(start, |place| has_arrived(map, order, place), cost)
    }

    pub(super) fn vet_voyage(&self, view: &View, order: &Order) -> Result<(), Refusal> {
        let Some(opening) = order.subject.and_then(|force| view.opening(force, order.then)) else { return Ok(()) };
        let (map, to, name) = (&view.theatre.map, order.place(), &opening.force.name);
        let [here, there] = [opening.at, to].map(|place| view.theatre.place_name(place));
        match () {
            _ if is_a_voyage(order) != (opening.force.kind == ForceKind::Boats) => Ok(()),
            _ if order.is(&SAIL) && to == opening.at => {
                refuse!("{name} {} at {here} already.", if opening.then { "will be" } else { "is" })
            }
            _ if map.by_water(to).next().is_none() => refuse!("{there} is not on the coast; choose a place that is."),
            _ if map.is_open_sea(to) && !order.is(&SAIL) => {
                refuse!("{there} is open sea; choose a place on the coast.")
            }
            _ if self.way(view, opening.at, order).is_none() => {
                refuse!("There is no way by sea from {here} to {there}.")
            }
            _ => Ok(()),
        }
    }

    pub(super) fn sail(&self, play: &mut Play) {
        for fleet in fleets(play) {
            let own = play.force(fleet);
            let Some((at, order)) = own.at.zip(own.tasks.action.clone().filter(is_a_voyage)) else { continue };
            if is_detained(play, fleet) || own.tasks.busy || own.marks.has(FITTING_OUT) {
                continue;
            }
            let Some(way) = self.way(&play.view(own.seat), at, &order) else {
                let line = say!(no_way_water = "{} has no way by water to {}", play.name(fleet), order.place());
                play.abandon(fleet, VOYAGE, line);
                continue;
            };
            if !way.is_empty() && self.has_a_fair_wind(play, fleet) {
                self.make_way(play, fleet, at, &order, &way);
            }
            if order.is(&SAIL) && play.force(fleet).at == Some(order.place()) && play.battle(order.place()).is_none() {
                play.done(fleet);
            }
        }
    }

    fn has_a_fair_wind(&self, play: &mut Play, fleet: ForceId) -> bool {
        let (name, worst) = (play.name(fleet), self.foul_wind_on.max(self.storm_on));
        if worst < 2 {
            return true;
        }
        let test = play.roll(&[WEATHER, &name], Dice::one(6).times(2)).needing(i64::from(worst) + 1);
        let (is_fair, is_a_storm) = (test.passed(), test.total() <= self.storm_on.into());
        if is_a_storm {
            let mut lost = Strength::ZERO;
            for (index, ship) in play.force(fleet).units.clone().into_iter().enumerate() {
                lost += play.lose(fleet, index, ship.full.scaled(self.storm_percent.into(), 100), WEATHER);
            }
            let line = say!(Great: caught_in_storm = "{} is caught in a storm, and loses {}", name, lost);
            play.alert(WEATHER, line.on(test), &[fleet]);
            self.berths().founder(play, fleet, &[fleet]);
            stores::jettison(play, fleet, self.room_for_food(play.theatre, &play.force(fleet).units));
            play.disperse_if_spent(fleet);
        } else if is_fair {
            play.report(WEATHER, say!(Routine: has_fair_wind = "{} has a fair wind", name).on(test), &[fleet]);
        } else {
            play.report(WEATHER, say!(held_by_wind = "{} is held up by a foul wind", name).on(test), &[fleet]);
        }
        is_fair
    }

    fn make_way(&self, play: &mut Play, fleet: ForceId, start: PlaceId, order: &Order, way: &[PlaceId]) {
        let (side, mut pace) = (play.force(fleet).side, play.force(fleet).tasks.pace);
        pace.scale(Sky::of(&play.parts).pace.into());
        let leg = self.speed(play.map).make_way(play, fleet, pace, way);
        let (mut at, mut slipped, mut met) = (start, Vec::new(), None);
        for &to in leg.places {
            if play.battle(to).is_some() || play.is_barred(to, side) {
                break;
            }
            let stride = Stride { force: fleet, from: at, to, last: to == order.place() };
            met = self.encounter(play, stride, &mut slipped).map(|foe| (foe, stride));
            if met.is_some() {
                break;
            }
            play.travel(fleet, &[to]);
            play.look_in_passing(fleet);
            at = to;
            if has_troops_to_land(play, fleet, to) {
                break;
            }
        }
        if at != start {
            play.report(VOYAGE, say!(sails = "{} sails from {} to {}", play.name(fleet), start, at), &[fleet]);
        }
        match met {
            Some((foe, stride)) => super::fighting::engage(play, stride, foe),
            None if at == leg.places.last().copied().unwrap_or(start) => leg.finish(play, fleet),
            None => {}
        }
    }
}
