//! Where the agenda stops for battles, and where it goes on around them.

use std::collections::VecDeque;

use super::run::Run;
use crate::Play;
use crate::agenda::{Moment, Step};
use crate::world::ForceId;

impl Run<'_> {
    /// At [`Step::AwaitBattles`]: says whether the agenda can go on.
    pub(super) fn pass_battles(&mut self, quick_battles: bool) -> bool {
        let first = self.play.holding_up().next();
        if let Some(place) = first.filter(|_| quick_battles) {
            self.play.then(Moment::QuickBattle(place));
            return true;
        }
        // One that comes of a late result cannot stop a turn that has not begun.
        if first.is_some() && (self.play.patience.turns > 0 || self.play.takes_orders()) {
            self.play.set_battles_aside();
        }
        self.play.holding_up().next().is_none() && self.agenda.pop_front().is_some()
    }

    /// A rest and the end of the campaign wait for every battle. Says whether the next step has been put off for them.
    pub(super) fn waits_for_all_battles(&mut self) -> bool {
        let play = &self.play;
        let closes_the_season = || play.theatre.dates.get(play.clock.turn.index() + 1).is_none_or(|next| next.rest);
        let must_wait = match self.agenda.front().filter(|_| !play.battles.is_empty()) {
            Some(Step::Moment { moment: Moment::YearEnd, from: None }) => closes_the_season(),
            Some(Step::Moment { moment: Moment::TurnEnd, from: None }) => closes_the_season() || self.would_be_over(),
            Some(Step::EndTurn) => play.verdict.is_some(),
            _ => false,
        };
        if must_wait {
            self.play.waits().for_each(|waiting| waiting.is_overdue = true);
            self.agenda.push_front(Step::AwaitBattles);
        }
        must_wait
    }

    /// Any mechanic may end the campaign as a turn ends, so that is tried on a copy.
    fn would_be_over(&self) -> bool {
        let (mut world, mut agenda) = (self.play.world.clone(), VecDeque::new());
        let mut trial = Run { play: Play::new(self.play.setup, &mut world, &[]), agenda: &mut agenda };
        trial.offer_moment(Moment::TurnEnd, None);
        trial.run_on(false);
        world.verdict.is_some()
    }

    /// Gives back to their commanders the forces that a battle has held. While orders are open, they are told at once.
    pub(super) fn release(&mut self, held: Vec<ForceId>) {
        self.play.end_tasks(held);
        if self.play.takes_orders() {
            self.publish();
            for seat in self.play.theatre.seat_ids() {
                self.play.review_orders(seat);
                let desk = self.play.desk_mut(seat);
                desk.picture.knowledge.prompt.iter_mut().for_each(|prompt| prompt.pressing |= desk.roused);
            }
        }
    }
}
