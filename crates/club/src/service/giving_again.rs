//! After [going back](super::going_back), gives again what people had ordered and written, and lets the real days pass.

use galloper_engine::{Command, Game, RealTime, Wait};
use galloper_mechanics::players::joining;
use galloper_view::{Effect, Name, Order, Refusal, SeatId, Verb, View, parse, refuse};

use super::Campaign;
use super::orders::Giver;
use crate::error::Result;
use crate::store::Entry;
use crate::store::kept::{KeptAction, KeptOrder, KeptStop, WaitPoint};

impl Campaign<'_> {
    /// Gives all that was kept for the stop that the campaign has just come to, and for any that it has passed by.
    pub(super) fn give_again(&mut self) -> Result<()> {
        let (now, kept) = (WaitPoint::of(&self.game), &mut self.record.kept);
        kept.unfit.clear();
        let passed = || kept.stops.partition_point(|stop| stop.at.turn < now.turn || now.wait == Wait::Over);
        let due = kept.stops.iter().position(|stop| stop.at == now).map_or_else(passed, |index| index + 1);
        for stop in kept.stops.drain(..due).collect::<Vec<_>>() {
            for deed in stop.deeds {
                for (deed, fault) in self.give(deed, stop.at != now)? {
                    self.tell_of_unfit(&deed, &fault)?;
                    self.record.kept.unfit.extend((stop.at == now).then_some(deed));
                }
            }
        }
        if self.game.world().by_the_clock && self.arrangements.deadline.is_none() {
            self.tell_the_time(RealTime::Stopped, "Days pass as the umpire says.")?;
        }
        Ok(())
    }

    /// After an amendment, gives whatever it has made fit.
    pub(super) fn try_unfit_again(&mut self) -> Result<()> {
        let mut still_unfit = Vec::new();
        for deed in std::mem::take(&mut self.record.kept.unfit) {
            still_unfit.extend(self.give(deed, false)?.into_iter().map(|(deed, _)| deed));
        }
        self.record.kept.unfit = still_unfit;
        Ok(())
    }

    /// Journals what never came to fit, where another going back will find it.
    pub(super) fn give_up_unfit(&mut self) -> Result<()> {
        std::mem::take(&mut self.record.kept.unfit).into_iter().try_for_each(|deed| {
            self.write(&Entry::Unfit(deed), "An order from before going back is not given again.", &Default::default())
        })
    }

    /// Drops those of a seat's unfit orders that he has since had second thoughts about.
    pub(super) fn forget_unfit(&mut self, seat: SeatId, is_superseded: impl Fn(&KeptOrder) -> bool) {
        let name = &self.game.theatre().seat(seat).name;
        self.record.kept.unfit.retain(
            |deed| !matches!(deed, KeptAction::Orders { seat, orders, .. } if seat == name && orders.iter().all(&is_superseded)),
        );
    }

    pub fn has_later_turns_kept(&self) -> bool {
        self.record.kept.stops.iter().any(|stop| stop.at.turn > self.game.world().clock.turn && !stop.deeds.is_empty())
    }

    /// What is waiting to be given again for a seat: each order's turn and its words.
    pub fn kept_for(&self, seat: SeatId) -> Vec<(String, String)> {
        let (theatre, mut all) = (self.game.theatre(), Vec::new());
        for KeptStop { at, deeds } in &self.record.kept.stops {
            let mut waiting: Vec<&String> = Vec::new();
            for deed in deeds {
                match deed {
                    KeptAction::Orders { seat: own, orders, .. } if *own == theatre.seat(seat).name => waiting
                        .extend(orders.iter().filter(|said| !said.is_for_the_umpire(&self.game)).map(|it| &it.words)),
                    KeptAction::Withdrawal { seat: own, order: Some(order), .. } if *own == theatre.seat(seat).name => {
                        waiting.retain(|words| *words != order)
                    }
                    _ => {}
                }
            }
            all.extend(waiting.into_iter().map(|words| (theatre.date(at.turn).label.clone(), words.clone())));
        }
        all
    }

    /// Takes back the first of those that has these words.
    pub fn withdraw_kept(&mut self, seat: SeatId, words: &str) -> Result<()> {
        let name = &self.game.theatre().seat(seat).name;
        // A browser sends every line break in its own way.
        let is_meant = |said: &KeptOrder| said.words.lines().eq(words.lines());
        let take_out = |deed: &mut KeptAction| match deed {
            KeptAction::Orders { seat, orders, .. } if seat == name => {
                orders.iter().position(is_meant).map(|it| orders.remove(it))
            }
            _ => None,
        };
        let stops = &mut self.record.kept.stops;
        if stops.iter_mut().flat_map(|stop| &mut stop.deeds).find_map(take_out).is_none() {
            refuse!("That has been withdrawn or given again already.");
        }
        let is_empty = |deed: &KeptAction| matches!(deed, KeptAction::Orders { orders, .. } if orders.is_empty());
        stops.iter_mut().for_each(|stop| stop.deeds.retain(|deed| !is_empty(deed)));
        self.note(&format!("Withdrawn for {name}, before it was given again: {words}"))
    }

    /// Gives as much of a deed as fits, and returns the rest with the reasons.
    fn give(&mut self, deed: KeptAction, is_late: bool) -> Result<Vec<(KeptAction, Refusal)>> {
        let Err(fault) = self.attempt(|own| own.give_whole(&deed, is_late))? else { return Ok(Vec::new()) };
        let mut unfit = Vec::new();
        match deed {
            KeptAction::Orders { seat, orders, reason } if orders.len() > 1 => {
                for order in orders {
                    let alone = KeptAction::Orders { seat: seat.clone(), orders: vec![order], reason: reason.clone() };
                    unfit.extend(self.give(alone, is_late)?);
                }
            }
            deed => unfit.push((deed, fault)),
        }
        Ok(unfit)
    }

    fn give_whole(&mut self, deed: &KeptAction, is_late: bool) -> Result<()> {
        let (game, rules) = (&self.game, self.game.rules());
        match deed {
            KeptAction::Orders { seat, orders, reason } => {
                let (seat, verbs) = (seat_called(game, seat)?, rules.verbs());
                let orders = orders.iter().map(|said| understood(game, &game.view(seat), &verbs, said));
                let orders = orders.collect::<Result<Vec<_>, _>>()?;
                if is_late && orders.iter().any(|order| rules.effect(order) != Some(Effect::AtOnce)) {
                    refuse!("The moment for it has not come this time.");
                }
                self.heard_from(seat)?;
                self.take_orders(seat, orders, Giver::Earlier(reason.as_deref())).map(drop)
            }
            KeptAction::Withdrawal { seat, order, reason } => {
                let Ok(seat) = seat_called(game, seat) else { return Ok(()) };
                let is_meant = |words: &str| order.as_ref().is_none_or(|order| order == words);
                let view = game.view(seat);
                let index = view.orders.iter().position(|waiting| is_meant(&rules.read_back(&view, waiting)));
                self.forget_unfit(seat, |said| is_meant(&said.words));
                match index.filter(|_| !is_late) {
                    Some(index) => {
                        self.take_back(seat, order.as_ref().map(|_| index), Giver::Earlier(reason.as_deref())).map(drop)
                    }
                    None => Ok(()),
                }
            }
            KeptAction::Umpire { order, dice } => {
                let mut order = understood(game, &game.view_of(&game.truth()), &rules.umpire_verbs(), order)?;
                joining::find_a_base(game.world(), game.theatre(), &mut order);
                self.carry_out(Command::Umpire { order, reason: None, dice: dice.clone() }).map(drop)
            }
            KeptAction::Result { game, result } => {
                let command = Command::Settle { battle: *game, result: Some(result.clone()), dice: Vec::new() };
                // The challenge may have been the computer's.
                self.let_computers_play()?;
                self.checkpoint_before(&command)?;
                let (dispatches, results) = (self.unsent.dispatches.len(), self.unsent.results.len());
                self.carry_out(command)?;
                // It is no news to the players or to the channel, who had it and its photographs when it first stood.
                self.unsent.dispatches.truncate(dispatches);
                self.unsent.results.truncate(results);
                Ok(())
            }
            KeptAction::Clock(time) => self.tell_the_time(*time, "The clock catches up with what was undone."),
        }
    }

    fn tell_of_unfit(&mut self, deed: &KeptAction, Refusal(fault): &Refusal) -> Result<()> {
        let (seat, orders) = match deed {
            KeptAction::Orders { seat, orders, .. } => (seat_called(&self.game, seat).ok(), &orders[..]),
            KeptAction::Umpire { order, .. } => (None, std::slice::from_ref(order)),
            KeptAction::Result { game, .. } => {
                return self.note(&format!("The result of the game {game} no longer stands. {fault}"));
            }
            KeptAction::Withdrawal { .. } | KeptAction::Clock(_) => return Ok(()),
        };
        for KeptOrder { words, .. } in orders {
            self.note(&format!("\"{words}\" no longer stands. {fault}"))?;
            if seat.is_some() {
                self.tell_of_play(seat, format!("Your order \"{words}\" no longer stands. {fault}"), None)?;
            }
        }
        Ok(())
    }
}

impl KeptOrder {
    /// It may have been written by the seat's last player, and is not for a newcomer to read.
    fn is_for_the_umpire(&self, game: &Game) -> bool {
        let verb = self.order.as_ref().and_then(|order| game.rules().verb(&order.verb));
        verb.is_some_and(|verb| game.rules().topic(verb) == galloper_view::Topic::Umpire)
    }
}

fn seat_called(game: &Game, name: &Name) -> Result<SeatId, Refusal> {
    let seat = game.theatre().seat_ids().find(|&seat| game.theatre().seat(seat).name == *name);
    seat.ok_or_else(|| Refusal(format!("{name} has not joined the campaign.")))
}

/// The very order, if it still reads as it did, and otherwise whatever its words now mean.
fn understood(game: &Game, view: &View, verbs: &[&'static Verb], said: &KeptOrder) -> Result<Order, Refusal> {
    let is_unchanged = |order: &&Order| view.knows_all_in(order) && game.rules().read_back(view, order) == said.words;
    said.order.as_ref().filter(is_unchanged).map_or_else(|| parse::order(view, verbs, &said.words), |it| Ok(it.clone()))
}
