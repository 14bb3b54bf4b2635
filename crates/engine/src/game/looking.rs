//! The views that a game gives out.

use galloper_view::{Knowledge, SeatId, Theatre, View};

use super::Game;
use crate::world::{ForceId, World};

impl World {
    pub(crate) fn view<'a>(&'a self, theatre: &'a Theatre, seat: SeatId) -> View<'a> {
        let desk = self.desk(seat);
        View {
            theatre,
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
        self.world().view(self.theatre(), seat)
    }

    pub fn public_view(&self) -> View<'_> {
        self.view_of(&self.world().public.knowledge)
    }

    /// The view of someone who has no seat and knows this much.
    pub fn view_of<'a>(&'a self, knowledge: &'a Knowledge) -> View<'a> {
        View { theatre: self.theatre(), seat: None, clock: self.world().clock, knowledge, orders: &[], focus: None }
    }

    /// The truth as it would look from above: with no orders, stores, couriers or hidden counters.
    pub fn as_a_spectator(&self) -> Knowledge {
        let Knowledge { mut places, links, forces, out, coalitions, verdict, .. } = self.truth();
        self.world().places.iter().for_each(|(index, place)| places[index] = place.seen_by(None));
        Knowledge {
            places,
            links,
            forces: forces.into_iter().map(|force| galloper_view::Sighting::clone(&force).outwardly().into()).collect(),
            out,
            coalitions,
            verdict,
            ..Knowledge::default()
        }
    }

    /// What the umpire knows.
    pub fn truth(&self) -> Knowledge {
        let world = self.world();
        let riders = world
            .mail
            .letters
            .iter()
            .filter_map(|letter| Some((letter.rider.as_ref()?.at, self.theatre().seat(letter.from).side)));
        Knowledge {
            places: world.places.clone(),
            links: world.links.clone(),
            barren: world.barren.clone(),
            forces: ForceId::all(world.forces.len()).map(|force| world.sighting(force).into()).collect(),
            couriers: riders.collect(),
            out: world.out.clone(),
            coalitions: world.coalitions.clone(),
            counters: self
                .rules()
                .house()
                .map(|house| house.readings(world, self.theatre(), |_, _| true))
                .unwrap_or_default(),
            melee: world.melee.clone(),
            battles: world
                .battles
                .iter()
                .map(|battle| battle.brief(world, self.theatre(), self.rules(), None))
                .collect(),
            verdict: world.verdict.clone(),
            ..Knowledge::default()
        }
    }
}
