//! A seat's orders, and the receipts for them.

use galloper_engine::{Command, Game, Outcome, Rulebook};
use galloper_staff::{Commander, Staff, Temperament};
use galloper_view::{Dispatch, Effect, Handle, Kind, Order, Refusal, SeatId, Stage, View, parse};

use super::Campaign;
use crate::computer;
use crate::error::Result;
use crate::store::Entry;
use crate::store::outbox::{Reader, Topic};

/// What a seat is told when its orders are taken.
#[derive(Default)]
pub struct Understood {
    pub orders: Vec<String>,
    /// What it should know about them, such as that a move has been proclaimed.
    pub cautions: Vec<String>,
}

impl Campaign<'_> {
    /// Gives orders, and returns each as it was understood. With a `reason`, the umpire is giving them for the seat.
    pub fn give_orders(&mut self, seat: SeatId, orders: Vec<Order>, reason: Option<&str>) -> Result<Understood> {
        let subjects: Vec<_> = orders.iter().filter_map(|order| order.subject).collect();
        self.heard_from(seat)?;
        let mut understood = self.take_orders(seat, orders, reason)?;
        understood.cautions.extend(outlook(&self.game, &self.game.view(seat), subjects));
        self.let_computers_play()?;
        Ok(understood)
    }

    /// What would be understood by these orders, and what would come of them. Nothing is given.
    pub fn foresee(&self, seat: SeatId, text: &str) -> Result<Understood> {
        let (mut game, mut understood, mut subjects) = (self.game.clone(), Understood::default(), Vec::new());
        let mut lines = parse::lines(text);
        while let Some(orders) = next_batch(&game, seat, &mut lines, understood.orders.is_empty())? {
            understood.orders.extend(orders.iter().map(|order| game.rules().read_back(&game.view(seat), order)));
            subjects.extend(orders.iter().filter_map(|order| order.subject));
            if game.view(seat).stage() == Some(Stage::Table) {
                break;
            }
            game.apply(&Command::Order { seat, orders, reason: None })?;
        }
        Ok(Understood { cautions: outlook(&game, &game.view(seat), subjects), ..understood })
    }

    fn staff(&self, game: &Game, seat: SeatId) -> Staff {
        computer::staff(game, seat, Temperament::named(&self.player(seat).temperament).unwrap_or_default())
    }

    /// The computer's seats take their goes at whatever does not wait for the umpire.
    pub(super) fn let_computers_play(&mut self) -> Result<()> {
        let is_up = |campaign: &Self, seat: SeatId| {
            campaign.is_computers(seat) && campaign.game.view(seat).stage() == Some(Stage::Table)
        };
        while let Some(seat) = self.game.theatre().seat_ids().find(|&seat| is_up(self, seat)) {
            let Some(order) = self.staff(&self.game, seat).next_order(&self.game.view(seat), self.game.rules()) else {
                break;
            };
            self.take_orders(seat, vec![order], None)?;
        }
        Ok(())
    }

    pub(super) fn take_orders(&mut self, seat: SeatId, orders: Vec<Order>, reason: Option<&str>) -> Result<Understood> {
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
        // On a board, an order shows for itself what was understood by it.
        let receipts = if rules.is_board_game() { Vec::new() } else { receipts };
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
        let (mut lines, mut understood, mut subjects) = (parse::lines(text), Understood::default(), Vec::new());
        self.heard_from(seat)?;
        while let Some(orders) = next_batch(&self.game, seat, &mut lines, understood.orders.is_empty())? {
            subjects.extend(orders.iter().filter_map(|order| order.subject));
            let batch = self.take_orders(seat, orders, reason)?;
            understood.orders.extend(batch.orders);
            understood.cautions.extend(batch.cautions);
        }
        understood.cautions.extend(outlook(&self.game, &self.game.view(seat), subjects));
        self.let_computers_play()?;
        Ok(understood)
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
        let before = self.game.rules().is_board_game().then(|| self.game.clone());
        let outcome = self.game.apply(&command)?;
        // With no umpire to run the turns, there would otherwise be nothing to go back to.
        if let Some(before) = before.filter(|before| before.world().clock.turn != self.game.world().clock.turn) {
            self.checkpoint("before its last order", &before)?;
        }
        let told_before = self.unsent.dispatches.len();
        self.write(&Entry::Play(command), summary, &outcome)?;
        // He has what was said to him alone before his eyes, and needs no notice of it.
        self.unsent.dispatches.extract_if(told_before.., |(reader, _)| *reader == Some(seat)).for_each(drop);
        self.rows.cancel(Reader::Seat(seat), Some(Topic::Call))?;
        let view = self.game.view(seat);
        for words in receipts {
            let (turn, text) = (view.date().label.clone(), format!("{heading}: {words}."));
            let receipt = Dispatch { kind: Kind::Receipt, turn, text, details: Vec::new(), body: None, clause: None };
            self.rows.send(Some(seat), self.record.step, view.clock.turn, &receipt)?;
        }
        Ok(outcome)
    }

    /// The orders that would be given now for the computer's seats and for silent players. They come from the seed, so a
    /// preview shows the real ones.
    pub(super) fn orders_for_the_absent(&self, game: &Game) -> Vec<(SeatId, Order)> {
        let mut all = Vec::new();
        let owing = computer::owing(game);
        for seat in computer::unanswered(game) {
            let mut orders = Vec::new();
            if self.is_computers(seat) {
                // An order that is refused ends his answer, and must not hold up everybody's turn.
                let _ = computer::answer(&mut game.clone(), seat, &mut self.staff(game, seat), |_, order, _| {
                    orders.push(order)
                });
            } else if owing.contains(&seat) {
                orders = self.standing_orders(game, seat);
            }
            all.extend(orders.into_iter().map(|order| (seat, order)));
        }
        all
    }
}

/// Reads `lines` as far as the first order that changes the game, since those after it may need the change: an army
/// that has just been split off, say.
fn next_batch(
    game: &Game,
    seat: SeatId,
    lines: &mut Vec<String>,
    is_first: bool,
) -> Result<Option<Vec<Order>>, Refusal> {
    let (view, rules, verbs) = (game.view(seat), game.rules(), game.rules().verbs());
    let is_immediate = |line: &String| {
        parse::order(&view, &verbs, line).is_ok_and(|order| rules.effect(&order) == Some(Effect::Immediate))
    };
    let followed = lines.len().saturating_sub(1).min(Rulebook::MOST_ORDERS);
    let end = lines[..followed].iter().position(is_immediate).map_or(lines.len(), |index| index + 1);
    let batch = lines.drain(..end).collect::<Vec<_>>().join("\n");
    (is_first || end > 0).then(|| rules.read_orders(&view, &batch)).transpose()
}

/// How these forces stand, and where their orders will take them.
fn outlook(game: &Game, view: &View, mut forces: Vec<Handle>) -> Vec<String> {
    forces.sort_unstable();
    forces.dedup();
    let of_force = |handle| {
        let remarks: Vec<String> = game.rules().outlook(view, handle).into_iter().map(|remark| remark.text).collect();
        (!remarks.is_empty()).then(|| format!("{}: {}", view.force(handle).name, remarks.join(" ")))
    };
    forces.into_iter().filter_map(of_force).collect()
}
