//! The views that a game gives out.

use galloper_view::{Knowledge, PendingBattle, SeatId, Theatre, View};

use super::Game;
use crate::world::World;

impl World {
    pub(crate) fn view<'a>(&'a self, theatre: &'a Theatre, seat: SeatId) -> View<'a> {
        let desk = self.desk(seat);
        View { theatre, seat: Some(seat), clock: self.clock, knowledge: &desk.picture.knowledge, orders: &desk.orders }
    }
}

impl Game {
    pub fn view(&self, seat: SeatId) -> View<'_> {
        self.world().view(self.theatre(), seat)
    }

    pub fn public_view(&self) -> View<'_> {
        self.view_of(&self.world().public.knowledge)
    }

    /// The view of someone who has no seat and knows this much.
    pub fn view_of<'a>(&'a self, knowledge: &'a Knowledge) -> View<'a> {
        View { theatre: self.theatre(), seat: None, clock: self.world().clock, knowledge, orders: &[] }
    }

    /// What the umpire knows.
    pub fn truth(&self) -> Knowledge {
        let world = self.world();
        let battles = world.battles.iter();
        Knowledge {
            places: world.places.clone(),
            forces: world.forces.iter().map(|force| force.sighting(world.clock.turn)).collect(),
            out: world.out.clone(),
            battles: battles
                .map(|it| PendingBattle { place: it.place, sides: it.parties.each_ref().map(|party| party.side) })
                .collect(),
            verdict: world.verdict.clone(),
            ..Knowledge::default()
        }
    }
}
