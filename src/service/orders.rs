//! A seat's orders, and the receipts for them.

use galloper_engine::{Command, Game, Outcome};
use galloper_staff::Random;
use galloper_view::{Dispatch, Effect, Kind, Order, Refusal, SeatId};

use super::Campaign;
use crate::computer;
use crate::error::Result;
use crate::store::Entry;

/// What a seat is told when its orders are taken.
pub struct Understood {
    pub orders: Vec<String>,
    /// What it should know about them, such as that a move has been proclaimed.
    pub cautions: Vec<String>,
}

impl Campaign<'_> {
    /// Gives orders, and returns each as it was understood. With a `reason`, the umpire is giving them for the seat.
    pub fn give_orders(&mut self, seat: SeatId, orders: Vec<Order>, reason: Option<&str>) -> Result<Understood> {
        let (view, rules) = (self.game.view(seat), self.game.rules());
        let understood: Vec<String> = orders.iter().map(|order| rules.read_back(&view, order)).collect();
        let mut cautions: Vec<String> =
            orders.iter().filter(|order| !order.then).filter_map(|order| rules.caution(&view, order)).collect();
        // A letter is its own receipt.
        let waits = |order: &Order| rules.verb(&order.verb).is_some_and(|verb| verb.effect != Effect::AtOnce);
        let receipts: Vec<String> =
            orders.iter().zip(&understood).filter(|(order, _)| waits(order)).map(|(_, words)| words.clone()).collect();
        let summary = match &receipts[..] {
            [] => format!("{} writes.", self.seat_name(seat)),
            _ => format!("Orders for {}: {}.", self.seat_name(seat), receipts.join("; ")),
        };
        let outcome = self.play_for(
            seat,
            Command::Order { seat, orders, reason: reason.map(Into::into) },
            &summary,
            "Understood",
            &receipts,
        )?;
        let notices =
            outcome.released.iter().filter(|event| event.report.kind == Kind::Notice && event.audience.includes(seat));
        cautions.extend(notices.map(|event| event.report.line.sentence(self.game.theatre())));
        Ok(Understood { orders: understood, cautions })
    }

    pub fn give_written_orders(&mut self, seat: SeatId, text: &str, reason: Option<&str>) -> Result<Understood> {
        let orders = self.game.rules().read_orders(&self.game.view(seat), text)?;
        self.give_orders(seat, orders, reason)
    }

    /// Takes back one order or all, and returns what was taken back.
    pub fn withdraw(&mut self, seat: SeatId, index: Option<usize>, reason: Option<&str>) -> Result<Vec<String>> {
        let view = self.game.view(seat);
        let chosen = view.orders.iter().enumerate().filter(|(own, _)| index.is_none_or(|index| index == *own));
        let words: Vec<String> = chosen.map(|(_, order)| self.game.rules().read_back(&view, order)).collect();
        let summary = format!("Withdrawn for {}: {}.", self.seat_name(seat), words.join("; "));
        self.play_for(
            seat,
            Command::Withdraw { seat, index, reason: reason.map(Into::into) },
            &summary,
            "Withdrawn",
            &words,
        )?;
        Ok(words)
    }

    fn play_for(
        &mut self,
        seat: SeatId,
        command: Command,
        summary: &str,
        heading: &str,
        receipts: &[String],
    ) -> Result<Outcome> {
        let outcome = self.game.apply(&command)?;
        self.write(&Entry::Play(command), summary, &outcome)?;
        let view = self.game.view(seat);
        for words in receipts {
            let (turn, text) = (view.date().label.clone(), format!("{heading}: {words}."));
            let receipt = Dispatch { kind: Kind::Receipt, turn, text, details: Vec::new(), body: None, clause: None };
            self.rows.send(Some(seat), self.record.step, view.clock.turn, &receipt)?;
        }
        Ok(outcome)
    }

    /// The orders that the computer's seats would give now. They come from the seed, so a preview shows the real ones.
    pub(super) fn computer_orders(&self, game: &Game) -> Result<Vec<(SeatId, Vec<Order>)>, Refusal> {
        let seats = computer::owing(game).into_iter().filter(|seat| self.record.seats[seat.index()].computer);
        let answer = |seat: SeatId| {
            let seed = game.seed().derive(&format!("commander {} {:?}", seat.0, game.world().asked));
            Ok((seat, computer::answer(&mut game.clone(), seat, &mut Random::silent(seed.0))?))
        };
        seats.map(answer).filter(|answer| !matches!(answer, Ok((_, orders)) if orders.is_empty())).collect()
    }
}
