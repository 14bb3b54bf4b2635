//! What a campaign that is played by the clock hears of real time.

use galloper_view::{Refusal, refuse};

use super::{Game, RealTime, Wait};
use crate::Outcome;
use crate::agenda::Moment;

impl Game {
    pub(super) fn keep_time(&mut self, event: RealTime) -> Result<Outcome, Refusal> {
        if matches!(event, RealTime::Deadline | RealTime::TurnDue) && !matches!(self.wait(), Wait::Orders(_)) {
            refuse!("No orders are awaited, so none can be closed.");
        }
        let mut run = self.run(&[]);
        let (today, world) = (run.play.world.clock.day, &mut *run.play.world);
        match event {
            RealTime::DueIn(days) => {
                (world.by_the_clock, world.clock.deadline) = (true, today + days);
                run.play.then(Moment::Rescheduled);
            }
            RealTime::Stopped => {
                (world.by_the_clock, world.clock.deadline) = (false, today);
                run.play.then(Moment::Rescheduled);
            }
            RealTime::EveningPost => run.play.then(Moment::Evening),
            RealTime::Midnight => run.play.then(Moment::Morning(today + 1)),
            RealTime::Deadline | RealTime::TurnDue => {
                world.is_withheld = event == RealTime::Deadline;
                run.close_orders(true);
            }
        }
        Ok(run.finish(false))
    }
}
