//! Puts a seat's orders on its desk, and takes them off again.

use galloper_view::{Kind, Order, Refusal, SeatId, Stage, Term, refuse, say, term};

use super::{Game, Wait};
use crate::Play;
use crate::{Audience, Event, Outcome};

impl Game {
    pub(super) fn give(
        &mut self,
        seat: SeatId,
        orders: &[Order],
        reason: Option<&str>,
        dice: &[u8],
    ) -> Result<Outcome, Refusal> {
        let (view, rules) = (self.view(seat), self.rules());
        let read_back = || orders.iter().map(|order| rules.read_back(&view, order)).collect::<Vec<_>>().join("; ");
        let (is_changed, words) = match orders {
            // Most come alone, and need no copy of the sheet to be tried on.
            [order] => {
                let (admitted, words) = (rules.admit(&view, order)?, reason.map(|_| read_back()));
                (admitted.effect.waits() && admitted.put_on(&mut self.state.world.desks[seat.index()].orders), words)
            }
            _ => {
                let (sheet, words) = (rules.waiting_after(&view, orders)?, reason.map(|_| read_back()));
                let waiting = &mut self.state.world.desks[seat.index()].orders;
                (std::mem::replace(waiting, sheet.into()) != *waiting, words)
            }
        };

        let (is_at_table, mut changes_the_game) = (self.wait() == Wait::Orders(Stage::Table), false);
        let mut run = self.run(dice);
        if is_changed {
            run.play.note_receipt(seat, reason.is_none());
        }
        run.play.note_amendment(seat, term!(umpire_gives = "The umpire gives an order for {}: {}"), words.zip(reason));
        let rules = run.play.rules;
        for (order, (owner, verb)) in orders.iter().filter_map(|order| Some((order, rules.owner(&order.verb)?))) {
            changes_the_game |= verb.effect.is_immediate();
            rules.concerned(owner).for_each(|mechanic| mechanic.received(&mut run.play, seat, order));
        }
        if changes_the_game && is_at_table {
            run.close_orders(false);
        } else if changes_the_game && rules.has_rounds() {
            run.publish_at_once();
        } else if changes_the_game && run.play.world.is_between_turns() {
            run.play.look_over_own_forces(seat);
            run.play.review_orders(seat);
        }
        Ok(run.finish(false))
    }

    pub(super) fn withdraw(
        &mut self,
        seat: SeatId,
        index: Option<usize>,
        reason: Option<&str>,
    ) -> Result<Outcome, Refusal> {
        let view = self.view(seat);
        match (view.orders.len(), index) {
            (0, _) => refuse!("There are no orders to withdraw."),
            _ if !view.is_writing_orders() => refuse!("Those orders are being carried out, and cannot be withdrawn."),
            (count, Some(index)) if index >= count => {
                refuse!("There is no order {}; choose from 1 to {count}.", index + 1)
            }
            _ => {}
        }
        let mut sheet = view.orders.to_vec();
        let withdrawn = sheet.drain(index.map_or(0..view.orders.len(), |index| index..index + 1));
        let words: Vec<_> = withdrawn.map(|order| self.rules().read_back(&view, &order)).collect();

        let mut run = self.run(&[]);
        run.play.world.desks[seat.index()].orders = sheet.into();
        run.play.note_receipt(seat, reason.is_none());
        run.play.note_amendment(
            seat,
            term!(umpire_withdraws = "The umpire withdraws an order of {}: {}"),
            reason.map(|reason| (words.join("; "), reason)),
        );
        run.play.review_orders(seat);
        Ok(run.finish(false))
    }
}

impl Play<'_> {
    /// Changes of the seat's own go to the back of the order of receipt.
    fn note_receipt(&mut self, seat: SeatId, by_the_seat: bool) {
        let desk = &mut self.world.desks[seat.index()];
        if by_the_seat || desk.received.is_none() {
            self.world.receipts += 1;
            desk.received = Some(self.world.receipts);
        }
    }

    fn note_amendment(&mut self, seat: SeatId, deed: Term, words_and_reason: Option<(String, &str)>) {
        if let Some((words, reason)) = words_and_reason {
            let line = say!(deed, seat, words);
            self.tell(Event::new("umpire", line.clone(), Audience::Umpire).of_kind(Kind::Amendment).with_body(reason));
            self.tell(Event::new("umpire", line, seat).of_kind(Kind::Amendment));
        }
    }

    /// Vets a seat's orders again after its situation has changed, and tells it of any that fall away.
    pub(super) fn review_orders(&mut self, seat: SeatId) {
        let mut sheet = Vec::new();
        for order in self.world.desk(seat).orders.clone().iter() {
            let view = self.view(seat);
            if let Err(fault) = self.rules.enter(&view, &mut sheet, order) {
                let line = say!(
                    Notable: your_order = "Your order \"{}\" no longer stands. {}",
                    self.rules.read_back(&view, order),
                    fault.0
                );
                self.tell(Event::new("umpire", line, seat).of_kind(Kind::Notice));
            }
        }
        self.world.desks[seat.index()].orders = sheet.into();
    }
}
