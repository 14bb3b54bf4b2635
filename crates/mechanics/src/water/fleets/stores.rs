//! Food that goes by sea.

use super::{Fleets, SUPPLY, blockade, fleets, is_harbour};
use crate::prelude::*;

pub const LOAD: Verb = Verb {
    key: "take-on-food",
    label: "Take on food",
    phrases: &["@at takes on food"],
    slots: &[],
    effect: Effect::Queues(Takes::AnyTurn),
    when: "for a fleet with transports, in a port of yours, where food is counted",
    help: "It fills its transports from the port's store, and then feeds the armies aboard and near its coast.",
};

pub const UNLOAD: Verb = Verb {
    key: "land-food",
    label: "Land its food",
    phrases: &["@at lands its? food"],
    help: "All of it goes into the port's store.",
    ..LOAD
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cargo(pub Food);

#[typetag::serde(name = "sea.fleets.cargo")]
impl Part for Cargo {
    fn food(&self) -> Food {
        self.0
    }
}

pub fn cargo(parts: &Parts) -> Food {
    parts.read::<Cargo>().0
}

pub fn stow(play: &mut Play, fleet: ForceId, change: Food) {
    let food = cargo(&play.force(fleet).parts) + change;
    play.condition(fleet).parts.set((!food.is_zero()).then_some(Cargo(food)));
}

/// Whatever there is no longer `room` for is lost.
pub fn jettison(play: &mut Play, fleet: ForceId, room: Food) {
    let lost = cargo(&play.force(fleet).parts) - room;
    if lost > Food::ZERO {
        stow(play, fleet, lost * -1);
        play.write_off(lost, "spoiled");
        play.report(SUPPLY, say!(cargo_lost = "{} loses {} with its transports", play.name(fleet), lost), &[fleet]);
    }
}

/// Only a rule of supply that counts food gives a force any, or a town a store.
fn counts_food(view: &View) -> bool {
    view.forces().any(|(_, force)| !force.parts.food().is_zero())
        || view.held_places().any(|place| !view.place(place).store.is_zero())
}

impl Fleets {
    pub(super) fn room_for_food(&self, theatre: &Theatre, ships: &[Unit]) -> Food {
        Food::whole(self.berths().transports(theatre, ships) as i64 * i64::from(self.cargo))
    }

    pub(super) fn offer_stores(&self, view: &View, offers: &mut Offers, opening: &Opening) {
        let (room, food) = (self.room_for_food(view.theatre, &opening.force.units), cargo(&opening.force.parts));
        if !view.is_friendly(opening.at)
            || !view.theatre.map.is_port(opening.at)
            || room.is_zero()
            || !counts_food(view)
        {
            return;
        }
        // On the first day no town has gathered yet.
        let can_spare = view.clock.turn == Turn(0) || view.place(opening.at).store >= room * 2;
        offers.push(opening.offer(&LOAD, []).rated((can_spare && food * 2 < room).into()));
        offers.extend((opening.then || !food.is_zero()).then(|| opening.offer(&UNLOAD, [])));
    }

    pub(super) fn shift_stores(&self, play: &mut Play) {
        for (fleet, order) in [play.doing(&LOAD), play.doing(&UNLOAD)].concat() {
            let (own, name) = (play.force(fleet), play.name(fleet));
            let Some(port) = own.at.filter(|&at| is_harbour(play, fleet, at)) else {
                play.abandon(fleet, SUPPLY, say!(in_no_port = "{} is in no friendly port, and shifts no food", name));
                continue;
            };
            let (food, room) = (cargo(&own.parts), self.room_for_food(play.theatre, &own.units));
            let (change, line) = if order.is(&LOAD) {
                let taken = (room - food).clamp(Food::ZERO, play.places[port.index()].store);
                (taken, say!(takes_on_food = "{} takes on {} at {}", name, taken, port))
            } else {
                (food * -1, say!(brings_into = "{} brings {} into {}", name, food, port))
            };
            *play.store_mut(port) -= change;
            stow(play, fleet, change);
            play.report(SUPPLY, line, &[fleet]);
            play.done(fleet);
        }
    }

    /// The troops aboard a fleet, and then its friends ashore to whom there is a short way past no enemy.
    fn dependants(&self, play: &Play, fleet: ForceId) -> Vec<ForceId> {
        let (map, own) = (play.map, play.force(fleet));
        let mut reach = Vec::from_iter(own.at);
        for _ in 0..self.feeds_within {
            let open = reach.iter().filter(|&&place| play.is_clear(place, own.side));
            let onward = open.flat_map(|&from| map.neighbours(from).filter(move |&to| play.is_passable(map, from, to)));
            reach =
                reach.iter().copied().chain(onward).collect::<std::collections::BTreeSet<_>>().into_iter().collect();
        }
        let is_near = |force: &Force| {
            let is_reached = |at| reach.contains(&at) && (force.posture != Posture::Besieged || own.at == Some(at));
            force.is_ashore() && play.are_friends(force.side, own.side) && force.at.is_some_and(is_reached)
        };
        [crate::water::passengers(play, fleet), play.forces_where(is_near)].concat()
    }

    pub(super) fn feed(&self, play: &mut Play) {
        let mut fed = Vec::new();
        for fleet in fleets(play) {
            let is_open = |port| play.is_friendly(fleet, port) && !blockade::is_shut(play, port);
            if play.rules.provides(provision::FOOD) {
                jettison(play, fleet, self.room_for_food(play.theatre, &play.force(fleet).units));
                self.victual(play, fleet, &mut fed);
            } else if self.berths().transports(play.theatre, &play.force(fleet).units) > 0
                && play.map.ports().any(is_open)
            {
                self.dependants(play, fleet).into_iter().for_each(|army| play.condition(army).tasks.fed = Some(true));
            }
        }
    }

    /// `fed` are those to whom another fleet has sent food that has yet to reach their trains.
    fn victual(&self, play: &mut Play, fleet: ForceId, fed: &mut Vec<ForceId>) {
        if !play.date().ends_day || cargo(&play.force(fleet).parts).is_zero() {
            return;
        }
        for force in self.dependants(play, fleet) {
            let army = play.force(force);
            let has_a_store =
                army.at.is_some_and(|at| play.is_friendly(force, at) && !play.places[at.index()].store.is_zero());
            let wanted = play.theatre.ration(&army.units) * self.days_in_train.into() - army.parts.food();
            let food = wanted.min(cargo(&play.force(fleet).parts));
            if food > Food::ZERO && !has_a_store && !fed.contains(&force) {
                fed.push(force);
                stow(play, fleet, food * -1);
                play.then(Moment::Victualled { force, food });
                let line = say!(Routine: sends_food = "{} sends {} to {}", play.name(fleet), food, play.name(force));
                play.report(SUPPLY, line, &[fleet, force]);
            }
        }
        if cargo(&play.force(fleet).parts).is_zero() {
            play.alert(SUPPLY, say!(Notable: holds_empty = "{} has no more food aboard", play.name(fleet)), &[fleet]);
        }
    }
}
