//! A commander who picks among his offers by chance. He knows no rule, so he plays every rulebook.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use galloper_view::{Choices, Effect, Offer, Order, OrderBook, SlotKind, Stage, TypeId, Value, Verb, View};

use crate::Commander;

const PHRASES: [&str; 3] = ["All is quiet here.", "We march at dawn.", "Let us be friends until the spring."];

const NAMES: [&str; 3] = ["Quillon", "Yarrow", "Zenith"];

/// An order with very many ways of filling it in must not crowd out all the others.
const WIDEST: usize = 8;

pub struct Random {
    dice: ChaCha8Rng,
    is_talkative: bool,
}

impl Random {
    pub fn new(seed: [u8; 32]) -> Self {
        Self { dice: ChaCha8Rng::from_seed(seed), is_talkative: false }
    }

    /// He also writes letters, pins notes and commits follies. They are of no use between computers, but tests need them.
    pub fn talkative(seed: [u8; 32]) -> Self {
        Self { is_talkative: true, ..Self::new(seed) }
    }

    fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.dice.next_u32()) * bound as u128) >> 32) as usize
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        (!items.is_empty()).then(|| &items[self.below(items.len())])
    }

    fn value(&mut self, kind: SlotKind, choices: &Choices) -> Option<Value> {
        Some(match choices {
            Choices::OneOf(_) | Choices::Given(_) | Choices::Open(_) => self.pick(choices.candidates())?.value.clone(),
            Choices::SomeOf(candidates) => {
                let mut values = vec![self.pick(candidates)?.value.clone(), self.pick(candidates)?.value.clone()];
                values.dedup();
                Value::List(values)
            }
            Choices::Between(least, most) => Value::Number(least + self.below((most - least + 1) as usize) as i64),
            Choices::Free if kind == SlotKind::Roster => Value::Roster(vec![(TypeId(0), 1)]),
            Choices::Free if kind == SlotKind::Words => Value::Text((*self.pick(&NAMES)?).into()),
            Choices::Free | Choices::Optional => Value::Text((*self.pick(&PHRASES)?).into()),
        })
    }

    /// Fills in an offer's slots by chance.
    pub fn take(&mut self, offer: &Offer) -> Option<Order> {
        let values = offer.verb.slots.iter().zip(&offer.choices).map(|(slot, choices)| self.value(slot.kind, choices));
        Some(offer.order(values.collect::<Option<Vec<_>>>()?))
    }

    /// One of `offers`, the likelier for having more ways of filling in its first slot.
    fn take_by_breadth(&mut self, offers: &[Offer]) -> Option<Order> {
        let breadth =
            |offer: &Offer| offer.choices.first().map_or(1, |choices| choices.candidates().len().clamp(1, WIDEST));
        let ticket = self.below(offers.iter().map(breadth).sum::<usize>().max(1));
        let mut passed = 0;
        self.take(offers.iter().find(|offer| {
            passed += breadth(offer);
            ticket < passed
        })?)
    }

    /// What some force that has nothing to do is to spend the turn on.
    fn action(&mut self, view: &View, book: &dyn OrderBook) -> Option<Order> {
        let is_action = |order: &Order| book.verb(&order.verb).is_some_and(Verb::is_action);
        let has_acted = |force| {
            view.orders.iter().any(|order| order.subject == Some(force) && is_action(order))
                || view.plan(force).any(|order| !order.path.is_empty())
        };
        view.commanded().filter(|&(handle, force)| force.kind.rear().is_none() && !has_acted(handle)).find_map(
            |(handle, _)| {
                let mut offers = book.offers_of(&View { focus: Some(handle), ..*view }, &Verb::is_action);
                offers.retain(|offer| !offer.then && offer.subject.is_some());
                self.take_by_breadth(&offers)
            },
        )
    }

    /// Any order on offer that is mere talk, or any that is not, so long as it does not undo a force's action.
    fn afterthought(&mut self, view: &View, book: &dyn OrderBook, is_talk: bool) -> Option<Order> {
        let is_in_the_rear = |force| view.force(force).kind.rear().is_some();
        let mut untried = book.seat_verbs().to_vec();
        while !untried.is_empty() {
            let verb = untried.swap_remove(self.below(untried.len()));
            let is_settled = || {
                verb.effect == Effect::Action
                    && verb.has_subject()
                    && !view.commanded().any(|(force, _)| is_in_the_rear(force))
            };
            if is_talk != (verb.effect == Effect::AtOnce) || is_settled() {
                continue;
            }
            let mut offers = book.offers_with(view, verb);
            offers.retain(|offer| !verb.is_action() || offer.then || offer.subject.is_none_or(is_in_the_rear));
            offers.retain(|offer| self.is_talkative || offer.worth != Offer::FOLLY);
            if let Some(offer) = self.pick(&offers) {
                return self.take(offer);
            }
        }
        None
    }
}

impl Commander for Random {
    fn next_order(&mut self, view: &View, book: &dyn OrderBook) -> Option<Order> {
        let is_at_table = view.stage() == Some(Stage::Table);
        if self.is_talkative && self.below(if is_at_table { 8 } else { 4 }) == 0 {
            return self.afterthought(view, book, true);
        }
        let (action, percent_who_go_on) = match view.stage() {
            Some(Stage::Table) => {
                return self.take_by_breadth(&book.offers_of(view, &|verb| verb.effect.is_immediate()));
            }
            // With no force to move, spending is all that there is to do, so he keeps at it for longer.
            Some(Stage::Rest) => (None, 72),
            _ => (self.action(view, book), 35),
        };
        action.or_else(|| (self.below(100) < percent_who_go_on).then(|| self.afterthought(view, book, false))?)
    }
}
