//! Offers orders to a seat, and vets them against what it knows.

use galloper_view::{Effect, Offer, Order, OrderBook, Refusal, Verb, View, parse, prose, refuse};

use crate::{Offers, Rulebook};

const MOST_ORDERS: usize = Rulebook::MOST_ORDERS;
/// A very large command may have more than that waiting.
const ORDERS_FOR_A_FORCE: usize = 5;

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
            .offers_with(&View { focus: order.subject, ..*view }, self.verb(&order.verb)?)
            .into_iter()
            .find(|offer| offer.is_for(order))?;
        let chosen = offer.choices.first()?.candidates().iter().find(|candidate| candidate.value == order.values[0])?;
        Some(format!("{}: {}.", prose::value(view, &chosen.value), chosen.note.as_ref()?))
    }

    /// The orders that would be waiting if the seat gave these, each with its price and its way.
    pub fn sheet_with(&self, view: &View, orders: &[Order]) -> Result<Vec<Order>, Refusal> {
        let mut sheet = view.orders.to_vec();
        orders.iter().try_for_each(|order| self.enter(view, &mut sheet, order))?;
        Ok(sheet)
    }

    /// An order in words.
    pub fn read_back(&self, view: &View, order: &Order) -> String {
        self.verb(&order.verb).map_or_else(|| order.verb.to_string(), |verb| prose::order(view, verb, order))
    }

    /// Whether each of two orders would be all that its force does.
    pub fn are_rivals(&self, a: &Order, b: &Order) -> bool {
        [a, b].iter().all(|order| self.verb(&order.verb).is_some_and(Verb::is_action))
    }

    /// As [`sheet_with`](Self::sheet_with), without those that are carried out as they are given.
    pub(super) fn waiting_after(&self, view: &View, orders: &[Order]) -> Result<Vec<Order>, Refusal> {
        let mut sheet = self.sheet_with(view, orders)?;
        let is_immediate = |order: &&Order| self.effect(order).is_some_and(Effect::is_immediate);
        if let Some(order) = orders.split_last().and_then(|(_, earlier)| earlier.iter().find(is_immediate)) {
            refuse!("\"{}\" takes effect at once, so give it by itself or last.", self.read_back(view, order));
        }
        sheet.retain(|order| self.effect(order).is_some_and(Effect::waits));
        Ok(sheet)
    }

    pub(super) fn enter(&self, view: &View, sheet: &mut Vec<Order>, order: &Order) -> Result<(), Refusal> {
        self.admit(&View { orders: sheet, ..*view }, order)?.put_on(sheet);
        Ok(())
    }

    /// Vets an order against the view and the orders in it.
    pub(super) fn admit(&self, view: &View, order: &Order) -> Result<Admitted, Refusal> {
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
            Effect::Adds | Effect::AtOnce | Effect::Immediate | Effect::Move | Effect::Amends => false,
        };
        let sheet = view.orders.iter();
        let rest: Option<Vec<_>> =
            sheet.clone().any(overrides).then(|| sheet.filter(|old| !overrides(old)).cloned().collect());
        let view = View { orders: rest.as_deref().unwrap_or(view.orders), focus: order.subject, ..*view };
        let waiting = view.orders.len();
        if waiting >= MOST_ORDERS && waiting >= ORDERS_FOR_A_FORCE * view.commanded().count() {
            refuse!("You have {waiting} orders waiting already; withdraw some first.");
        }
        if let Some(force) = order.subject.map(|it| view.force(it)).filter(|force| view.is_held(force)) {
            refuse!(
                "{} is in a battle that waits for its table, and takes no orders until the result stands.",
                force.name
            );
        }
        self.concerned(owner).try_for_each(|mechanic| mechanic.vet(&view, order))?;
        let against = |vetted| {
            let wanted = |other: &Verb| other.key == verb.key;
            let mut offers = Offers::new(view.focus, &wanted);
            offers.vetted = vetted;
            self.in_force()[owner].offer(&view, &mut offers);
            accept(&view, verb, offers.nearest(order), order)
        };
        // A refusal says what could have been chosen, and so needs the offers in full.
        let mut priced = against(Some(order)).or_else(|_| against(None))?;
        self.in_force()[owner].plot(&view, &mut priced);
        Ok(Admitted { priced, effect: verb.effect, rest })
    }
}

/// An order that has been vetted.
pub(super) struct Admitted {
    priced: Order,
    pub effect: Effect,
    /// If it overrides any on the sheet, those that it leaves.
    rest: Option<Vec<Order>>,
}

impl Admitted {
    /// Says whether that has changed the sheet.
    pub(super) fn put_on(self, sheet: &mut Vec<Order>) -> bool {
        let old = self.rest.map(|rest| std::mem::replace(sheet, rest));
        sheet.push(self.priced);
        old.is_none_or(|old| old != *sheet)
    }
}

/// `order` with its price and path, if it keeps to the `nearest` offer.
pub(super) fn accept(view: &View, verb: &Verb, nearest: Option<&Offer>, order: &Order) -> Result<Order, Refusal> {
    match nearest {
        Some(offer) => offer.accept(view, order),
        None if view.is_over() => refuse!("The campaign is over, and takes no more orders."),
        None if view.seat.is_some() && view.stage().is_none() && verb.effect.waits() => {
            refuse!("No orders are wanted of you now; give this one when you are next asked.")
        }
        None => refuse!(
            "\"{}\" can be ordered only {}.",
            prose::order(view, verb, order).trim_start_matches("Then "),
            verb.when
        ),
    }
}
