//! Who sees what, and the verbs that tell them. What is learnt in a turn is held until the turn is published.

use std::sync::Arc;

use galloper_view::{Knowledge, Line, Position, SeatId, Sighting, Source};

use crate::Play;
use crate::provision;
use crate::world::{Force, ForceId, News};
use crate::{Audience, Event};

impl Play<'_> {
    /// Who sees what these forces do: the commanders of each one's side who are where it is, or who see all their own.
    pub fn witnesses(&self, forces: &[ForceId]) -> Audience {
        if self.rules.provides(provision::OPEN_SIGHT) {
            return Audience::Public;
        }
        let sees_all = self.rules.provides(provision::SIDE_SIGHT);
        let is_with = |seat, force: &ForceId| {
            let force = self.world.force(*force);
            let is_there = || self.stations(seat).any(|at| force.position() == Some(at));
            self.world.are_friends(self.side_of(seat), force.side) && (sees_all || is_there())
        };
        self.theatre.seat_ids().filter(|&seat| forces.iter().any(|force| is_with(seat, force))).collect()
    }

    /// Where a commander sees from.
    pub fn stations(&self, seat: SeatId) -> impl Iterator<Item = Position> + '_ {
        self.posts(seat).filter_map(Force::position)
    }

    /// The force that he is with, and if word takes no time, all that take their orders from him.
    pub fn posts(&self, seat: SeatId) -> impl Iterator<Item = &Force> {
        let (desk, hears_at_once) = (self.world.desk(seat), !self.rules.provides(provision::SLOW_WORD));
        let is_his = move |force: &Force| force.seat == seat || self.world.answers_to(force.seat, seat);
        let posts = self
            .world
            .roster()
            .filter(move |&(id, force)| desk.headquarters == Some(id) || (hears_at_once && is_his(force)));
        posts.map(|(_, force)| force)
    }

    /// Shows a seat at once what it has just done to its own forces and stores. Nobody else is told yet.
    pub(crate) fn look_over_own_forces(&mut self, seat: SeatId) {
        let side = self.side_of(seat);
        for force in ForceId::all(self.world.forces.len()) {
            let (own, known) = (self.world.force(force), self.world.desk(seat).picture.sighting(force));
            if own.side == side
                && (!own.gone || known.is_some_and(|known| !known.gone))
                && self.witnesses(&[force]).includes(seat)
            {
                let sighting = self.world.sighting(force);
                self.world.desks[seat.index()].picture.learn(force, sighting.into());
            }
        }
    }

    /// Shows everyone the whole map. Orders and stores stay their owners' secrets until the campaign is over.
    pub fn show_everything(&mut self) {
        let (world, theatre) = (&mut *self.world, self.theatre);
        let (is_over, mut secrets) = (world.verdict.is_some(), Vec::new());
        for force in ForceId::all(world.forces.len()) {
            let whole = Arc::new(world.sighting(force));
            if world.has_secrets(force) && !is_over {
                world.public.learn(force, world.outwardly(force).into());
                secrets.push((force, whole));
            } else {
                world.public.learn(force, whole);
            }
        }
        let stores: Vec<_> = world.places.written().filter(|(_, place)| !is_over && !place.store.is_zero()).collect();
        let show_the_ground = |known: &mut Knowledge, side| {
            known.places.clone_from(&world.places);
            known.links.clone_from(&world.links);
            known.contacts.clear();

            stores.iter().for_each(|&(index, place)| known.places[index] = place.seen_by(side));
        };
        show_the_ground(&mut world.public.knowledge, None);
        for (desk, seat) in world.desks.iter_mut().zip(&theatre.seats) {
            show_the_ground(&mut desk.picture.knowledge, Some(seat.side));
            desk.picture.learn_from(&world.public);
            for (force, whole) in
                secrets.iter().filter(|(_, whole)| world.coalitions.are_friends(seat.side, whole.side))
            {
                desk.picture.learn(*force, whole.clone());
            }
        }
    }

    pub fn seats_in(&self, audience: Audience) -> impl Iterator<Item = SeatId> + use<> {
        self.theatre.seat_ids().filter(move |&seat| audience.includes(seat))
    }

    /// Reports what `forces` did to those who saw it, once the turn is published.
    pub fn report(&mut self, rule: &'static str, line: Line, forces: &[ForceId]) {
        if !self.is_quiet {
            self.hold(Event::new(rule, line, self.witnesses(forces)));
        }
    }

    /// As [`report`](Self::report), for something that gives a commander cause to think again.
    pub fn alert(&mut self, rule: &'static str, line: Line, forces: &[ForceId]) {
        self.rouse(Event::new(rule, line, self.witnesses(forces)));
    }

    /// Holds an event that its readers will be asked to act on, or to pass to their superiors if they have no player.
    pub fn rouse(&mut self, event: Event) {
        for seat in self.seats_in(event.audience) {
            let desk = &mut self.world.desks[seat.index()];
            desk.roused = true;
            // What everyone hears need not be passed on.
            if desk.obeys && event.audience != Audience::Public {
                desk.unreported.push(Line { test: None, ..event.report.line.clone() });
            }
        }
        self.hold(event);
    }

    pub fn inform(&mut self, audience: Audience, news: &News) {
        let told = self.seats_in(audience).map(|seat| (seat, news.clone()));
        self.world.held_news.extend(told);
    }

    /// A force as a seat sees it now: whole if it is a friend, and in outline if not.
    pub fn sight_of(&self, force: ForceId, seat: SeatId, source: Source) -> News {
        let is_friend = self.are_friends(self.force(force).side, self.side_of(seat));
        let sighting =
            if is_friend { Sighting { source, ..self.sighting(force) } } else { self.outline(force, source) };
        News::Force(force, sighting.into())
    }

    pub fn show(&mut self, audience: Audience, force: ForceId, source: &Source) {
        for seat in self.seats_in(audience) {
            let is_enemy = !self.world.are_friends(self.world.force(force).side, self.side_of(seat));
            self.world.desks[seat.index()].alarmed |= is_enemy;
            self.inform(seat.into(), &self.sight_of(force, seat, source.clone()));
        }
    }
}
