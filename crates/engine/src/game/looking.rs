//! The views that a game gives out.

use galloper_view::{Knowledge, SeatId, View};

use super::Game;
use crate::Setup;
use crate::world::{ForceId, Letter, World};

impl World {
    pub fn view<'a>(&'a self, Setup { theatre, rules }: &'a Setup, seat: SeatId) -> View<'a> {
        let desk = self.desk(seat);
        View {
            theatre,
            rules,
            seat: Some(seat),
            clock: self.clock,
            knowledge: &desk.picture.knowledge,
            orders: &desk.orders,
            focus: None,
        }
    }
}

impl Game {
    pub fn view(&self, seat: SeatId) -> View<'_> {
        self.world().view(self.setup(), seat)
    }

    pub fn public_view(&self) -> View<'_> {
        self.view_of(&self.world().public.knowledge)
    }

    /// The view of someone who has no seat and knows this much.
    pub fn view_of<'a>(&'a self, knowledge: &'a Knowledge) -> View<'a> {
        View {
            theatre: self.theatre(),
            rules: self.rules(),
            seat: None,
            clock: self.world().clock,
            knowledge,
            orders: &[],
            focus: None,
        }
    }

    /// The truth as it would look from above: with no orders, stores or hidden counters.
    pub fn as_a_spectator(&self) -> Knowledge {
        let world = self.world();
        let mut known = Knowledge {
            places: world.places.clone(),
            links: world.links.clone(),
            forces: ForceId::all(world.forces.len()).map(|force| world.outwardly(force).into()).collect(),
            out: world.out.clone(),
            coalitions: world.coalitions.clone(),
            verdict: world.verdict.clone(),
            league: world.public.knowledge.league.clone(),
            ..Knowledge::default()
        };
        world.places.iter().for_each(|(index, place)| known.places[index] = place.seen_by(None));
        known
    }

    /// What the umpire knows.
    pub fn truth(&self) -> Knowledge {
        let world = self.world();
        let mut truth = Knowledge {
            places: world.places.clone(),
            forces: ForceId::all(world.forces.len()).map(|force| world.sighting(force).into()).collect(),
            battles: world
                .battles
                .iter()
                .map(|battle| battle.confide(battle.brief(world, self.rules(), None), None))
                .collect(),
            ..self.as_a_spectator()
        };
        self.rules().in_force().iter().for_each(|mechanic| mechanic.disclose(world, self.theatre(), &mut truth));
        truth
    }

    /// How far a letter in transit has got, for the umpire.
    pub fn track(&self, letter: &Letter) -> Option<String> {
        self.rules().in_force().iter().find_map(|mechanic| mechanic.track(self.world(), self.theatre(), letter))
    }
}
