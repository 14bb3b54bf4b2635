//! Going back to an earlier step.

use galloper_view::{Effect, Kind, Refusal, refuse, say, term};

use super::{Command, Game};
use crate::{Audience, Event, Outcome, Seed};

impl Game {
    /// Whether it is the umpire's writing or the passing of a real day, neither of which going back can undo.
    pub fn is_lasting(&self, command: &Command) -> bool {
        matches!(command, Command::Umpire { order, .. } if self.rules().effect(order) == Some(Effect::AtOnce))
    }

    /// Restores `earlier` whole, with the seed that is now in use.
    pub fn go_back(&mut self, earlier: Self, reason: &str) -> Result<Outcome, Refusal> {
        if reason.trim().is_empty() {
            refuse!("Going back is logged, and the players are told; say why you are doing it.");
        }
        let seed = std::mem::replace(self, earlier).seed();
        self.change_seed(seed);
        let mut run = self.run(&[]);
        let text = term!(
            umpire_gone = "The umpire has gone back to an earlier step of {}, and all since then is withdrawn. \
            Your orders and letters are given again as their turns come round"
        );
        let line = say!(text, run.play.date().label.clone());
        run.play.tell(Event::new("umpire", line, Audience::Public).of_kind(Kind::Notice).with_body(reason));
        Ok(run.finish(false))
    }

    pub fn change_seed(&mut self, seed: Seed) {
        self.state.world.roller.seed = seed;
    }
}
