//! Troops going aboard, being carried, and coming ashore.

use super::voyages::{LAND_ALL, SAIL, destinations};
use super::{Fleets, LANDING, fleets};
use crate::prelude::*;
use crate::water::{carrying, passengers};

pub const EMBARK: Verb = Verb {
    when: "for an army on a coast",
    help: "A fleet of yours must lie at the same place, or be on its way there. What does not fit is left ashore.",
    ..carrying::EMBARK
};

pub const EMBARK_SOME: Verb = Verb {
    when: EMBARK.when,
    help: "They go aboard in that order, while there is room. The rest become another army.",
    ..carrying::EMBARK_SOME
};

pub const LAND: Verb = Verb {
    label: "Land",
    when: "for an army that is aboard, or will have embarked",
    help: "On any coast. Its fleet takes it there, unless that has orders of its own. It attacks any enemy that it finds.",
    ..carrying::LAND
};

pub fn offer_to_fleet(view: &View, offers: &mut Offers, opening: &Opening) {
    let is_cargo = |(handle, it): (Handle, &Sighting)| {
        it.with.as_ref() == Some(&opening.force.name)
            || (it.at == Some(opening.at) && view.plan(handle).any(carrying::is_embarking))
    };
    if offers.wants(&LAND_ALL) && view.forces().filter(|(_, it)| it.side == opening.force.side).any(is_cargo) {
        let coasts = destinations(view, offers, opening.at, |place| view.theatre.map.is_coast(place));
        offers.push(opening.offer(&LAND_ALL, [coasts]));
    }
}

impl Fleets {
    pub(super) fn offer_to_troops(&self, view: &View, offers: &mut Offers) {
        let (map, berths) = (&view.theatre.map, self.berths());
        for opening in view.openings(ForceKind::Troops, Takes::AnyTurn).filter(|opening| map.is_coast(opening.at)) {
            let wanted = berths.wanted(view.theatre, &*opening.force.units);
            let own = view.commanded().map(|(_, it)| it).filter(|it| it.kind == ForceKind::Boats);
            let has_room = own.filter(|it| it.at == Some(opening.at)).any(|it| berths.room_known(view, it) >= wanted);
            offers.push(opening.offer(&EMBARK, []).rated(has_room.into()));
            offers.push(opening.offer(&EMBARK_SOME, [carrying::units_to_choose(opening.force)]));
        }
        for opening in carrying::afloat(view).into_iter().filter(|_| offers.wants(&LAND)).collect::<Vec<_>>() {
            let coasts = destinations(view, offers, opening.at, |place| map.is_coast(place));
            offers.push(opening.offer(&LAND, [coasts]));
        }
    }

    /// Troops wait on the shore for a fleet that is coming for them.
    pub(super) fn embark(&self, play: &mut Play) {
        for (force, order) in carrying::embarking(play) {
            let (at, side) = (play.force(force).at, play.force(force).side);
            let own = || fleets(play).into_iter().map(|it| (it, play.force(it))).filter(|(_, it)| it.side == side);
            let is_coming = own().any(|(_, it)| it.at != at && it.plan.iter().any(|it| it.path.last().copied() == at));
            if !is_coming || own().any(|(fleet, it)| it.at == at && self.berths().room(play, fleet) > 0) {
                self.berths().embark(play, force, &order);
            }
            if let Some(fleet) = play.force(force).with {
                play.condition(force).lines = SupplyLines::default();
                play.condition(fleet).tasks.busy = true;
            }
        }
    }

    pub(super) fn land(&self, play: &mut Play) {
        self.berths().land(play);
        for (fleet, order) in play.doing(&LAND_ALL) {
            if play.force(fleet).at == Some(order.place()) {
                for troops in passengers(play, fleet) {
                    play.condition(troops).tasks.action = None;
                    self.berths().put_ashore(play, troops, order.place());
                }
                play.done(fleet);
            }
        }
    }

    /// A fleet with no orders takes its troops to where the first of them is to land.
    pub(super) fn take_passengers_on(&self, play: &mut Play) {
        for (troops, order) in play.doing(&LAND) {
            let Some(fleet) = play.force(troops).with else { continue };
            let own = play.force(fleet);
            if own.plan.is_empty() && own.tasks.action.is_none() && own.at != Some(order.place()) {
                let voyage = Order { path: vec![order.place()], ..Order::new(&SAIL, None, order.values.clone()) };
                play.give_plan(fleet, std::slice::from_ref(&voyage));
                play.condition(fleet).tasks.action = Some(voyage);
            }
        }
    }

    pub(super) fn burden_landers(&self, play: &mut Play, place: PlaceId) {
        let landers = play.forces_where(|force| force.at == Some(place) && force.tasks.landed_from.is_some());
        let Some(battle) = play.battle_mut(place).filter(|battle| battle.kind.is_for_the_ground()) else { return };
        // They came from no other place, and cannot be sent back to one.
        battle.parties.iter_mut().for_each(|party| party.from = party.from.filter(|&from| from != place));
        let modifier = Modifier { value: self.if_landing.into(), why: term!(landing = "landing").into() };
        let own = battle.forces().map(|(_, force)| force).filter(|force| landers.contains(force));
        let burdens = Vec::from_iter(own.map(|force| (force, None, modifier.clone())));
        battle.burdens.extend(burdens.into_iter().filter(|_| self.if_landing != 0));
    }

    /// Troops who landed and have not won go aboard again, as do beaten attackers who did not march there that turn.
    pub(super) fn take_off(&self, play: &mut Play, place: PlaceId) {
        let Some((battle, result)) = play.ground_decided(place).filter(|(_, it)| it.retreat_to.is_none()) else {
            return;
        };
        let role = result.winner().map_or(Role::Attacker, Role::other);
        for &force in &battle.party(role).forces {
            let (army, berths) = (play.force(force), self.berths());
            let is_from_the_sea = army.tasks.landed_from.is_some()
                || (role == Role::Attacker && battle.party(role).from.is_none() && army.posture == Posture::InTheField);
            let has_room = |&fleet: &ForceId| {
                (play.force(fleet).at, play.force(fleet).side) == (army.place(), army.side)
                    && berths.room(play, fleet) >= berths.wanted(play.theatre, &*army.units)
            };
            if let Some(fleet) = fleets(play).into_iter().find(has_room).filter(|_| is_from_the_sea && army.is_ashore())
            {
                play.condition(force).with = Some(fleet);
                play.abandon(force, LANDING, say!(takes_boats = "{} takes to the boats again", play.name(force)));
            }
        }
    }
}
