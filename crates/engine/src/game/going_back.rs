//! Going back to an earlier step.

use galloper_view::{Kind, Refusal, refuse, say};

use super::Game;
use crate::world::KeptOrders;
use crate::{Audience, Event, Outcome};

impl Game {
    /// Restores `earlier`, keeping what belongs to real time and the orders that are waiting.
    pub fn go_back(&mut self, earlier: Self, reason: &str) -> Result<Outcome, Refusal> {
        if reason.trim().is_empty() {
            refuse!("Going back is logged, and the players are told; say why you are doing it.");
        }
        let kept = self.orders_to_keep();
        let present = std::mem::replace(self, earlier).state.world;
        let between_turns = self.is_between_turns();

        let mut run = self.run(&[]);
        let play = &mut run.play;
        play.rules.mechanics.iter().for_each(|mechanic| mechanic.keep(&present, play.world));
        let asked = play.world.asked;
        play.world.kept = kept;
        play.world.kept.retain(|kept| Some(kept.asked) > asked || (between_turns && Some(kept.asked) == asked));
        play.world.kept.retain(|kept| kept.seat.index() < play.theatre.seats.len());
        play.give_kept_orders();
        let text = "The umpire has gone back to an earlier step of {}, and the results since then are withdrawn";
        let line = say!(text, play.date().label.clone());
        play.tell(Event::new("umpire", line, Audience::Public).of_kind(Kind::Notice).with_body(reason));
        Ok(run.finish(false))
    }

    /// Every seat's orders in the order of receipt, and any that an earlier going back kept.
    fn orders_to_keep(&self) -> Vec<KeptOrders> {
        let world = self.world();
        let mut seats: Vec<_> = self.theatre().seat_ids().filter(|&seat| world.desk(seat).received.is_some()).collect();
        seats.sort_by_key(|&seat| world.desk(seat).received);
        let waiting = seats.into_iter().filter_map(|seat| {
            let view = self.view(seat);
            let lines = view.orders.iter().map(|order| self.rules().read_back(&view, order)).collect();
            Some(KeptOrders { seat, asked: world.asked?, lines })
        });
        waiting.chain(world.kept.iter().cloned()).collect()
    }
}
