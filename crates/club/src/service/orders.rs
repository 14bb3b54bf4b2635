//! A seat's orders, and the receipts for them.

use galloper_engine::{Command, Game, Outcome, Rulebook};
use galloper_view::{Dispatch, Effect, Handle, Kind, Order, Refusal, SeatId, Stage, View, parse, refuse};

use super::Campaign;
use crate::error::Result;
use crate::store::Entry;
use crate::store::kept::WaitPoint;
use crate::store::outbox::{Recipient, Topic};

/// What a seat is told when its orders are taken.
#[derive(Default)]
pub struct Understood {
    pub orders: Vec<String>,
    /// What it should know about them, such as that a move has been proclaimed.
    pub cautions: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Giver<'a> {
    Player,
    /// With his reason.
    Umpire(&'a str),
    /// The computer, or the player's standing orders.
    StandIn,
    /// The player or, with his reason, the umpire, some time ago: by post, or before the game went back.
    Earlier(Option<&'a str>),
}

impl<'a> Giver<'a> {
    pub fn of(reason: Option<&'a str>) -> Self {
        reason.map_or(Self::Player, Self::Umpire)
    }

    fn reason(self) -> Option<String> {
        match self {
            Self::Umpire(reason) | Self::Earlier(Some(reason)) => Some(reason.into()),
            _ => None,
        }
    }

    fn is_present(self) -> bool {
        matches!(self, Self::Player | Self::Umpire(_))
    }
}

impl Campaign<'_> {
    /// Gives orders, and returns each as it was understood. With a `reason`, the umpire is giving them for the seat.
    pub fn give_orders(&mut self, seat: SeatId, orders: Vec<Order>, reason: Option<&str>) -> Result<Understood> {
        let subjects: Vec<_> = orders.iter().filter_map(|order| order.subject).collect();
        self.heard_from(seat)?;
        let mut understood = self.take_orders(seat, orders, Giver::of(reason))?;
        understood.cautions.extend(outlook(&self.game, &self.game.view(seat), subjects));
        self.let_computers_play()?;
        Ok(understood)
    }

    /// What would be understood by these orders, and what would come of them. Nothing is given.
    pub fn foresee(&self, seat: SeatId, text: &str) -> Result<Understood> {
        let (mut game, mut understood, mut subjects) = (self.game.clone(), Understood::default(), Vec::new());
        let mut lines = order_lines(text)?;
        while let Some(orders) = next_batch(&game, seat, &mut lines, understood.orders.is_empty())? {
            understood.orders.extend(orders.iter().map(|order| game.rules().read_back(&game.view(seat), order)));
            subjects.extend(orders.iter().filter_map(|order| order.subject));
            let mut next = game.clone();
            next.apply(&Command::Order { seat, orders, reason: None })?;
            // Whatever came after a roll would tell of it.
            if game.view(seat).stage() == Some(Stage::Table) || next.dice_mark() != game.dice_mark() {
                break;
            }
            game = next;
        }
        Ok(Understood { cautions: outlook(&game, &game.view(seat), subjects), ..understood })
    }

    pub(super) fn take_orders(&mut self, seat: SeatId, orders: Vec<Order>, giver: Giver) -> Result<Understood> {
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
        // A move shows for itself what was understood by it.
        let receipts = if rules.has_a_move(&orders) { Vec::new() } else { receipts };
        let forces: Vec<_> = orders
            .iter()
            .filter(|order| waits(order))
            .map(|it| it.subject.map(|it| view.force(it).name.clone()))
            .collect();
        let command = Command::Order { seat, orders, reason: giver.reason() };
        let entry = if giver == Giver::StandIn { Entry::StandIn(command) } else { Entry::Play(command) };
        let outcome = self.play_for(seat, giver, &entry, &summary, "Understood", &receipts)?;
        self.forget_unfit(seat, |said| said.force.is_some() && forces.contains(&said.force));
        let notices =
            outcome.released.iter().filter(|event| event.report.kind == Kind::Notice && event.audience.includes(seat));
        cautions.extend(notices.map(|event| event.report.line.sentence(self.game.theatre())));
        Ok(Understood { orders: understood, cautions })
    }

    /// They are taken together or not at all, but a die is never taken back: its roll could be told from the refusal.
    pub fn give_written_orders(&mut self, seat: SeatId, text: &str, reason: Option<&str>) -> Result<Understood> {
        self.give_lines(seat, text, Giver::of(reason))
    }

    pub(super) fn give_lines(&mut self, seat: SeatId, text: &str, giver: Giver) -> Result<Understood> {
        let (mut lines, mut understood, mut subjects) = (order_lines(text)?, Understood::default(), Vec::new());
        let unrolled = self.game.dice_mark();
        check_wording(&self.game, seat, &lines)?;
        self.heard_from(seat)?;
        loop {
            let (has_rolled, rest) = (self.game.dice_mark() != unrolled, lines.join("; "));
            let batch = self.attempt(|own| {
                let Some(orders) = next_batch(&own.game, seat, &mut lines, understood.orders.is_empty())? else {
                    return Ok(None);
                };
                Ok(Some((
                    Vec::from_iter(orders.iter().filter_map(|it| it.subject)),
                    own.take_orders(seat, orders, giver)?,
                )))
            })?;
            match batch {
                Ok(None) => break,
                Ok(Some((forces, batch))) => {
                    subjects.extend(forces);
                    understood.orders.extend(batch.orders);
                    understood.cautions.extend(batch.cautions);
                }
                Err(refusal) if !has_rolled => return Err(refusal.into()),
                Err(refusal) => {
                    let stands = "Dice have been rolled, so the earlier orders stand";
                    understood.cautions.push(format!("{stands}, but this was not taken: \"{rest}\". {refusal}"));
                    break;
                }
            }
        }
        understood.cautions.extend(outlook(&self.game, &self.game.view(seat), subjects));
        self.let_computers_play()?;
        Ok(understood)
    }

    /// Takes back one order or all, and returns what was taken back.
    pub fn withdraw(&mut self, seat: SeatId, index: Option<usize>, reason: Option<&str>) -> Result<Vec<String>> {
        self.take_back(seat, index, Giver::of(reason))
    }

    pub(super) fn take_back(&mut self, seat: SeatId, index: Option<usize>, giver: Giver) -> Result<Vec<String>> {
        let view = self.game.view(seat);
        let chosen = view.orders.iter().enumerate().filter(|(own, _)| index.is_none_or(|index| index == *own));
        let words: Vec<String> = chosen.map(|(_, order)| self.game.rules().read_back(&view, order)).collect();
        let summary = format!("Withdrawn for {}: {}.", self.seat_name(seat), words.join("; "));
        let command = Command::Withdraw { seat, index, reason: giver.reason() };
        let entry = Entry::Withdrawal { command, order: index.and(words.first().cloned()) };
        self.play_for(seat, giver, &entry, &summary, "Withdrawn", &words)?;
        self.forget_unfit(seat, |_| index.is_none());
        Ok(words)
    }

    fn play_for(
        &mut self,
        seat: SeatId,
        giver: Giver,
        entry: &Entry,
        summary: &str,
        heading: &str,
        receipts: &[String],
    ) -> Result<Outcome> {
        let is_a_move = entry.command().is_some_and(|command| self.game.rules().has_a_move(command.orders()));
        let before = is_a_move.then(|| self.game.clone());
        let outcome = self.game.apply(entry.command().expect("a seat's entry has a command"))?;
        // With no umpire to run the turns, there would otherwise be nothing to go back to.
        let moved_from = before.filter(|before| WaitPoint::of(before) != WaitPoint::of(&self.game));
        moved_from.iter().try_for_each(|before| self.checkpoint("before its last order", before))?;
        let told_before = self.unsent.dispatches.len();
        self.write(entry, summary, &outcome)?;
        // He has what was said to him alone before his eyes, and needs no notice of it.
        self.unsent.dispatches.extract_if(told_before.., |(reader, _)| *reader == Some(seat)).for_each(drop);
        self.rows.cancel(Recipient::Seat(seat), Some(Topic::Call))?;
        let view = self.game.view(seat);
        if giver.is_present() && !receipts.is_empty() {
            self.rows.note_orders(seat, view.clock.turn)?;
        }
        for words in receipts {
            let (turn, text) = (view.date().label.clone(), format!("{heading}: {words}."));
            let receipt = Dispatch::plain(Kind::Receipt, turn, text, None);
            self.rows.send(Some(seat), self.record.step, view.clock.turn, &receipt)?;
        }
        if moved_from.is_some() {
            self.give_again()?;
        }
        Ok(outcome)
    }
}

/// The lines of some orders, unless there are too many.
pub(super) fn order_lines(text: &str) -> Result<Vec<String>, Refusal> {
    let lines = parse::lines(text);
    if lines.len() > Rulebook::MOST_ORDERS {
        refuse!("That is {} orders; send at most {}.", lines.len(), Rulebook::MOST_ORDERS);
    }
    Ok(lines)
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
        parse::order(&view, &verbs, line).is_ok_and(|order| rules.effect(&order).is_some_and(Effect::is_immediate))
    };
    let followed = lines.len().saturating_sub(1);
    let end = lines[..followed].iter().position(is_immediate).map_or(lines.len(), |index| index + 1);
    let batch = lines.drain(..end).collect::<Vec<_>>().join("\n");
    (is_first || end > 0).then(|| rules.read_orders(&view, &batch)).transpose()
}

/// At a board most lines follow a roll, after which nothing can be taken back. So any that is no order is refused first.
fn check_wording(game: &Game, seat: SeatId, lines: &[String]) -> Result<(), Refusal> {
    let (view, verbs) = (game.view(seat), game.rules().verbs());
    for line in lines.iter().skip(1).filter(|_| view.stage() == Some(Stage::Table)) {
        if let Err(fault) = parse::check_wording(&view, &verbs, line) {
            refuse!("\"{line}\": {fault}\nOrders are accepted together or not at all, so none was taken.");
        }
    }
    Ok(())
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
