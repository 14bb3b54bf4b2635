//! Offers orders to a seat, vets them against what it knows, and puts them on its desk.

use galloper_view::{
    Effect, Kind, Offer, Order, OrderBook, Refusal, SeatId, Stage, Verb, View, parse, prose, refuse, say,
};

use super::{Game, Wait};
use crate::play::Play;
use crate::world::KeptOrders;
use crate::{Audience, Event, Outcome, Rulebook};

const MOST_ORDERS: usize = Rulebook::MOST_ORDERS;

impl Rulebook {
    /// More than any commander needs, so that a stuck script cannot fill the campaign.
    pub const MOST_ORDERS: usize = 200;

    /// What the seat whose view this is can order now.
    pub fn offers(&self, view: &View) -> Vec<Offer> {
        self.offers_of(view, &|_| true)
    }

    /// Reads a seat's orders, one a line, and vets them together. With several, every faulty line is named.
    pub fn read_orders(&self, view: &View, text: &str) -> Result<Vec<Order>, Refusal> {
        let (mut verbs, lines, offers) = (self.verbs(), parse::lines(text), self.offers(view));
        // Those on offer come first, and so are the ones suggested for a line that is not understood.
        verbs.sort_by_cached_key(|verb| !offers.iter().any(|offer| offer.verb.key == verb.key));
        match lines.len() {
            0 => refuse!("No order was given; write one on each line."),
            count if count > MOST_ORDERS => refuse!("That is {count} orders; send at most {MOST_ORDERS}."),
            _ => {}
        }
        let (mut sheet, mut orders, mut faults) = (view.orders.to_vec(), Vec::new(), Vec::new());
        for line in &lines {
            let entered = parse::orders(view, &verbs, line).and_then(|read| {
                read.into_iter().try_for_each(|mut order| {
                    // Sent together, a force's orders are a sequence, and the second does not undo the first.
                    let follows =
                        |earlier: &Order| earlier.subject == order.subject && (earlier.then || earlier.replaces_plan());
                    order.then |= order.takes.is_some() && orders.iter().any(follows);
                    self.enter(view, &mut sheet, &order)?;
                    orders.extend(sheet.last().cloned());
                    Ok(())
                })
            });
            match entered {
                Ok(()) => {}
                Err(fault) if lines.len() == 1 => return Err(fault),
                Err(fault) => faults.push(format!("\"{line}\": {fault}")),
            }
        }
        if !faults.is_empty() {
            refuse!("{}\nOrders are accepted together or not at all, so none was taken.", faults.join("\n"));
        }
        Ok(orders)
    }

    /// What the seat should know about an order that it is about to give, such as that it needs passage.
    pub fn caution(&self, view: &View, order: &Order) -> Option<String> {
        let offer = self
            .offers_of(&View { focus: order.subject, ..*view }, &|verb| order.is(verb))
            .into_iter()
            .find(|offer| offer.is_for(order))?;
        let chosen = offer.choices.first()?.candidates().iter().find(|candidate| candidate.value == order.values[0])?;
        Some(format!("{}: {}.", prose::value(view, &chosen.value), chosen.note.as_ref()?))
    }

    /// The orders that would be waiting if the seat gave these, each with its price and its way.
    pub fn sheet_with(&self, view: &View, orders: &[Order]) -> Result<Vec<Order>, Refusal> {
        let mut sheet = Vec::with_capacity(view.orders.len() + orders.len());
        sheet.extend_from_slice(view.orders);
        orders.iter().try_for_each(|order| self.enter(view, &mut sheet, order))?;
        Ok(sheet)
    }

    /// An order in words.
    pub fn read_back(&self, view: &View, order: &Order) -> String {
        self.verb(&order.verb).map_or_else(|| order.verb.to_string(), |verb| prose::order(view, verb, order))
    }

    pub fn effect(&self, order: &Order) -> Option<Effect> {
        self.verb(&order.verb).map(|verb| verb.effect)
    }

    /// Whether each of two orders would be all that its force does.
    pub fn are_rivals(&self, a: &Order, b: &Order) -> bool {
        [a, b].iter().all(|order| self.verb(&order.verb).is_some_and(Verb::is_action))
    }

    /// Vets an order and puts it on `sheet`, priced, in place of any that it overrides.
    fn enter(&self, view: &View, sheet: &mut Vec<Order>, order: &Order) -> Result<(), Refusal> {
        let Some((owner, verb)) = self.owner(&order.verb) else {
            refuse!("These rules have no order \"{}\".", order.verb)
        };
        let overrides = |old: &Order| match verb.effect {
            Effect::Action | Effect::Replaces(_) => {
                old.subject == order.subject && self.effect(old) == Some(verb.effect)
            }
            Effect::Queues(_) => {
                old.subject == order.subject && order.replaces_plan() && (old.replaces_plan() || old.then)
            }
            Effect::AddsOnce => {
                old.is(verb)
                    && old.subject == order.subject
                    && prose::order(view, verb, old).eq_ignore_ascii_case(&prose::order(view, verb, order))
            }
            Effect::Adds | Effect::AtOnce | Effect::Immediate | Effect::Amends => false,
        };
        let replaced = sheet
            .iter()
            .any(overrides)
            .then(|| sheet.iter().filter(|old| !overrides(old)).cloned().collect::<Vec<_>>());
        let rest = replaced.as_ref().unwrap_or(sheet);
        if rest.len() >= MOST_ORDERS {
            refuse!("You have {MOST_ORDERS} orders waiting already; withdraw some first.");
        }
        let view = View { orders: rest, focus: order.subject, ..*view };
        self.concerned(owner).try_for_each(|index| self.mechanics[index].vet(&view, order))?;
        // A refusal says what could have been chosen, and so needs the offers in full.
        let against = |vetted| accept(&view, verb, &self.offers_by(owner, &view, verb, vetted), order);
        let mut priced = against(Some(order)).or_else(|_| against(None))?;
        self.mechanics[owner].plot(&view, &mut priced);
        replaced.into_iter().for_each(|rest| *sheet = rest);
        sheet.push(priced);
        Ok(())
    }
}

/// `order` with its price and path, if it is among `offers`.
pub(super) fn accept(view: &View, verb: &Verb, offers: &[Offer], order: &Order) -> Result<Order, Refusal> {
    let offers = offers.iter().filter(|offer| offer.is_for(order) && offer.can_be_taken());
    // A refusal is that of the offer which the order comes nearest to.
    match offers.reduce(|best, next| if next.fit(order) > best.fit(order) { next } else { best }) {
        Some(offer) => offer.accept(view, order),
        None if view.is_over() => refuse!("The campaign is over, and takes no more orders."),
        None if view.seat.is_some()
            && view.stage().is_none()
            && !matches!(verb.effect, Effect::AtOnce | Effect::Immediate) =>
        {
            refuse!("No orders are wanted of you now; give this one when you are next asked.")
        }
        None => refuse!(
            "\"{}\" can be ordered only {}.",
            prose::order(view, verb, order).trim_start_matches("Then "),
            verb.when
        ),
    }
}

impl Game {
    pub(super) fn give(
        &mut self,
        seat: SeatId,
        orders: &[Order],
        reason: Option<&str>,
        dice: &[u8],
    ) -> Result<Outcome, Refusal> {
        let (view, rules) = (self.view(seat), self.rules());
        let mut sheet = rules.sheet_with(&view, orders)?;
        let mut changes_the_game = false;
        for (order, later) in orders.iter().zip((0..orders.len()).rev()) {
            match rules.effect(order) {
                Some(Effect::Immediate) if later > 0 => {
                    refuse!("\"{}\" takes effect at once, so give it by itself or last.", rules.read_back(&view, order))
                }
                Some(effect @ (Effect::Immediate | Effect::AtOnce)) => {
                    changes_the_game |= effect == Effect::Immediate;
                    sheet.retain(|waiting| waiting.verb != order.verb);
                }
                _ => {}
            }
        }
        let words =
            reason.map(|_| orders.iter().map(|order| rules.read_back(&view, order)).collect::<Vec<_>>().join("; "));

        let is_at_table = self.wait() == Wait::Orders(Stage::Table);
        let mut run = self.run(dice);
        run.play.file(seat, sheet, reason.is_none());
        run.play.note_amendment(seat, "gives an order for", words.zip(reason));
        for order in orders {
            let rules = run.play.rules;
            for index in rules.owner(&order.verb).into_iter().flat_map(|(owner, _)| rules.concerned(owner)) {
                rules.mechanics[index].received(&mut run.states[index], &mut run.play, seat, order);
            }
        }
        if changes_the_game && is_at_table {
            run.close_orders();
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
        run.play.file(seat, sheet, reason.is_none());
        run.play.note_amendment(seat, "withdraws an order of", reason.map(|reason| (words.join("; "), reason)));
        run.play.review_orders(seat);
        Ok(run.finish(false))
    }
}

impl Play<'_> {
    /// Puts a sheet on a seat's desk. Changes of the seat's own go to the back of the order of receipt.
    fn file(&mut self, seat: SeatId, sheet: Vec<Order>, by_the_seat: bool) {
        let desk = &mut self.world.desks[seat.index()];
        if desk.orders != sheet && (by_the_seat || desk.received.is_none()) {
            self.world.receipts += 1;
            desk.received = Some(self.world.receipts);
        }
        desk.orders = sheet;
    }

    fn note_amendment(&mut self, seat: SeatId, deed: &'static str, words_and_reason: Option<(String, &str)>) {
        if let Some((words, reason)) = words_and_reason {
            let line = say!("The umpire {} {}: {}", deed, seat, words);
            self.tell(Event::new("umpire", line.clone(), Audience::Umpire).of_kind(Kind::Amendment).with_body(reason));
            self.tell(Event::new("umpire", line, seat).of_kind(Kind::Amendment));
        }
    }

    /// Vets a seat's orders again after its situation has changed, and tells it of any that fall away.
    pub(super) fn review_orders(&mut self, seat: SeatId) {
        let view = self.world.view(self.theatre, seat);
        let orders: Vec<_> =
            view.orders.iter().map(|order| (self.rules.read_back(&view, order), Ok(order.clone()))).collect();
        self.refile(seat, orders);
    }

    /// Gives again the orders that outlived a going back, if their turn has come round.
    pub(super) fn give_kept_orders(&mut self) {
        let (asked, verbs) = (self.world.asked, self.rules.verbs());
        let desks = &self.world.desks;
        let is_due = |kept: &mut KeptOrders| {
            Some(kept.asked) == asked && desks[kept.seat.index()].picture.knowledge.prompt.is_some()
        };
        let due: Vec<_> = self.world.kept.extract_if(.., is_due).collect();
        for kept in due {
            let view = self.world.view(self.theatre, kept.seat);
            let orders =
                kept.lines.into_iter().map(|line| (line.clone(), parse::order(&view, &verbs, &line))).collect();
            self.refile(kept.seat, orders);
            self.world.receipts += 1;
            self.world.desks[kept.seat.index()].received = Some(self.world.receipts);
        }
    }

    fn refile(&mut self, seat: SeatId, orders: Vec<(String, Result<Order, Refusal>)>) {
        let mut sheet = Vec::new();
        for (words, order) in orders {
            let view = self.world.view(self.theatre, seat);
            if let Err(fault) = order.and_then(|order| self.rules.enter(&view, &mut sheet, &order)) {
                let line = say!("Your order \"{}\" no longer stands. {}", words, fault.0);
                self.tell(Event::new("umpire", line, seat).of_kind(Kind::Notice));
            }
        }
        self.world.desks[seat.index()].orders = sheet;
    }
}
