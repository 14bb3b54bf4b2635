//! Showing a commander the ground about him.

use crate::prelude::*;

#[ext(Sight)]
pub impl Play<'_> {
    /// Those of them who are of the force's own side.
    fn own_witnesses(&self, force: ForceId) -> Audience {
        self.seats_in(self.witnesses(&[force])).filter(|&seat| self.side_of(seat) == self.force(force).side).collect()
    }

    /// Those of a side who see what goes on at a place of theirs, which in a blind game is whoever is there.
    fn onlookers(&self, side: SideId, place: PlaceId) -> Audience {
        let is_there = |&seat: &SeatId| !self.rules.is_blind() || self.stations(seat).any(|at| at == place.into());
        self.theatre.seats_of(side).filter(is_there).collect()
    }

    /// Tells each commander which of the forces on his map he is with.
    fn point_out_headquarters(&mut self) {
        for desk in self.affairs().desks {
            desk.picture.knowledge.command.headquarters =
                desk.headquarters.and_then(|force| desk.picture.handle(force));
        }
    }

    /// A place and the links at it, as they are now.
    fn sight_of_ground(&self, place: PlaceId, seat: SeatId) -> Vec<News> {
        let seen = self.now();
        let links =
            self.map.exits(place).map(|(_, link)| News::Link(link, LinkState { seen, ..self.links[link.index()] }));
        links
            .chain([News::Place(
                place,
                PlaceState { seen, ..self.places[place.index()].seen_by(Some(self.side_of(seat))) },
            )])
            .collect()
    }

    fn show_ground(&mut self, audience: Audience, place: PlaceId) {
        for seat in self.seats_in(audience) {
            self.sight_of_ground(place, seat).iter().for_each(|news| self.inform(seat.into(), news));
        }
    }

    /// Shows whoever is with a force the place that it is only passing through.
    fn look_in_passing(&mut self, force: ForceId) {
        let (Some(at), onlookers) = (self.force(force).place(), self.witnesses(&[force])) else { return };
        self.show_ground(onlookers, at);
        for other in self.everyone_where(|other| other.place() == Some(at)) {
            self.show(onlookers, other, &Source::OwnEyes);
        }
    }

    /// Tells of enemy troops that nobody can put a name to.
    fn show_contact(&mut self, audience: Audience, at: PlaceId, side: SideId, size: Option<Strength>, source: Source) {
        self.seats_in(audience).for_each(|seat| self.desk_mut(seat).alarmed = true);
        self.inform(audience, &News::Contact(Contact { at, side, size, seen: self.now(), source }));
    }
}

/// For the fog test: the forces of which a seat does not have all before its eyes.
pub fn unseen_by(world: &World, setup: &Setup, seat: SeatId) -> Vec<ForceId> {
    let is_friend = |force: &Force| world.are_friends(force.side, setup.theatre.seat(seat).side);
    let fresh = || world.desk(seat).picture.knowledge.forces.iter().filter(|seen| seen.seen.0 == world.clock.turn);
    let is_out_of_touch =
        |force: &Force| setup.rules.is_blind() && fresh().all(|seen| seen.name != force.name && seen.at != force.at);
    world.everyone_where(|force| !is_friend(force) || is_out_of_touch(force))
}
