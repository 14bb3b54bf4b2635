//! Who sees what, and the verbs that tell them. What is learnt in a turn is held until the turn is published.

use galloper_view::{Contact, Line, LinkState, PlaceId, PlaceState, SeatId, SideId, Source, Strength};

use super::Play;
use crate::library::Provision;
use crate::world::{Force, ForceId, News};
use crate::{Audience, Event};

impl Play<'_> {
    /// Who sees what these forces do: the commanders of each one's side who are where it is, or who see all their own.
    pub fn witnesses(&self, forces: &[ForceId]) -> Audience {
        if self.rules.provides(Provision::OpenSight) {
            return Audience::Public;
        }
        let sees_all = self.rules.provides(Provision::SideSight);
        let is_with = |seat, force: &ForceId| {
            let force = self.world.force(*force);
            let is_there = || self.stations(seat).any(|at| force.at == Some(at));
            self.world.are_friends(self.side_of(seat), force.side) && (sees_all || is_there())
        };
        self.theatre.seat_ids().filter(|&seat| forces.iter().any(|force| is_with(seat, force))).collect()
    }

    /// Those of them who are of the force's own side.
    pub fn own_witnesses(&self, force: ForceId) -> Audience {
        self.seats_in(self.witnesses(&[force]))
            .filter(|&seat| self.side_of(seat) == self.world.force(force).side)
            .collect()
    }

    /// Those of a side who see what goes on at a place of theirs, which in a blind game is whoever is there.
    pub fn onlookers(&self, side: SideId, place: PlaceId) -> Audience {
        let is_there = |&seat: &SeatId| !self.rules.is_blind() || self.stations(seat).any(|at| at == place);
        self.theatre.seats_of(side).filter(is_there).collect()
    }

    /// Tells each commander which of the forces on his map he is with.
    pub fn point_out_headquarters(&mut self) {
        for desk in &mut self.world.desks {
            desk.picture.knowledge.command.headquarters =
                desk.headquarters.and_then(|force| desk.picture.handle(force));
        }
    }

    /// Where a commander sees from: where he is, and if word needs no courier, wherever he has troops.
    pub fn stations(&self, seat: SeatId) -> impl Iterator<Item = PlaceId> + '_ {
        let (desk, hears_at_once) = (self.world.desk(seat), !self.rules.provides(Provision::Couriers));
        let is_his = move |force: &Force| {
            force.seat == seat
                || (self.world.desk(force.seat).obeys && self.world.desk(force.seat).superior == Some(seat))
        };
        self.world
            .roster()
            .filter(move |&(id, force)| desk.headquarters == Some(id) || (hears_at_once && is_his(force)))
            .filter_map(|(_, force)| force.at)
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

    pub fn seats_in(&self, audience: Audience) -> impl Iterator<Item = SeatId> + use<> {
        self.theatre.seat_ids().filter(move |&seat| audience.includes(seat))
    }

    /// Reports what `forces` did to those who saw it, once the turn is published.
    pub fn report(&mut self, rule: &'static str, line: Line, forces: &[ForceId]) {
        self.hold(Event::new(rule, line, self.witnesses(forces)));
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
            // What everyone hears needs no courier.
            if desk.obeys && event.audience != Audience::Public {
                desk.tidings.push(Line { test: None, ..event.report.line.clone() });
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
        let whole = self.world.sighting(force);
        let sighting = if self.world.are_friends(whole.side, self.side_of(seat)) { whole } else { whole.outline() };
        News::Force(force, galloper_view::Sighting { source, ..sighting }.into())
    }

    /// A place and the links at it, as they are now.
    pub fn sight_of_ground(&self, place: PlaceId, seat: SeatId) -> Vec<News> {
        let (world, seen) = (&*self.world, self.world.now());
        let links = self
            .theatre
            .map
            .exits(place)
            .map(|(_, link)| News::Link(link, LinkState { seen, ..world.links[link.index()] }));
        links
            .chain([News::Place(
                place,
                PlaceState { seen, ..world.places[place.index()].seen_by(Some(self.side_of(seat))) },
            )])
            .collect()
    }

    pub fn show_ground(&mut self, audience: Audience, place: PlaceId) {
        for seat in self.seats_in(audience) {
            self.sight_of_ground(place, seat).iter().for_each(|news| self.inform(seat.into(), news));
        }
    }

    pub fn show(&mut self, audience: Audience, force: ForceId, source: &Source) {
        for seat in self.seats_in(audience) {
            let is_enemy = !self.world.are_friends(self.world.force(force).side, self.side_of(seat));
            self.world.desks[seat.index()].alarmed |= is_enemy;
            self.inform(seat.into(), &self.sight_of(force, seat, source.clone()));
        }
    }

    /// Shows whoever is with a force the place that it is only passing through.
    pub fn look_in_passing(&mut self, force: ForceId) {
        let (Some(at), onlookers) = (self.world.force(force).at, self.witnesses(&[force])) else { return };
        self.show_ground(onlookers, at);
        for other in self.world.forces_where(|other| other.at == Some(at)) {
            self.show(onlookers, other, &Source::OwnEyes);
        }
    }

    /// Tells of enemy troops that nobody can put a name to.
    pub fn show_contact(
        &mut self,
        audience: Audience,
        at: PlaceId,
        side: SideId,
        size: Option<Strength>,
        source: Source,
    ) {
        self.seats_in(audience).for_each(|seat| self.world.desks[seat.index()].alarmed = true);
        self.inform(audience, &News::Contact(Contact { at, side, size, seen: self.world.now(), source }));
    }
}
