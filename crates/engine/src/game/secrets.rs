//! The engine's part in the fog test: copies of a game that differ only in what one seat has not learnt.

use galloper_view::{SeatId, SideId};

use super::Game;
use crate::Seed;

impl Game {
    /// This game with the secrets from `seat` changed, of each keeper that is `chosen`: "engine", or a mechanic's name.
    pub fn with_secrets_changed(&self, seat: SeatId, chosen: impl Fn(&str) -> bool) -> Self {
        let mut game = if chosen("engine") { self.with_own_secrets_changed(seat) } else { self.clone() };
        for mechanic in self.rules().in_force().iter().filter(|it| chosen(it.listing.name)) {
            mechanic.change_secrets(&mut game.state.world, self.setup(), seat);
        }
        // Forces have been shifted without being put anywhere.
        game.state.world.forces = game.state.world.forces.to_vec().into();
        game
    }

    fn with_own_secrets_changed(&self, seat: SeatId) -> Self {
        let mut game = self.clone();
        let world = &mut game.state.world;
        world.roller.seed = Seed::predictable(0).derive(&world.roller.seed.hex());
        world.receipts += 7;
        world.mail.numbered += 7;
        for other in self.theatre().seat_ids().filter(|&other| other != seat) {
            let desk = &mut world.desks[other.index()];
            desk.orders.clear();
            desk.received = None;
        }
        // While a turn is under way, nothing that has happened in it is known.
        if !self.is_between_turns() {
            for place in self.theatre().map.named() {
                let state = &mut world.places[place.index()];
                state.holder = state.holder.xor(Some(SideId(0)));
            }
            for force in world.forces.iter_mut() {
                force.at = force.at.and_then(|place| self.theatre().map.neighbours(place).next());
                force.units.pop();
            }
        }
        game
    }
}
