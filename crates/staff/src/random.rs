//! A commander who picks among his offers by chance. He knows no rule, so he plays every rulebook.

use galloper_view::{Choices, Effect, Offer, Order, OrderBook, SlotKind, Stage, TypeId, Value, Verb, View};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use crate::Commander;

const PHRASES: [&str; 3] = ["All is quiet here.", "We march at dawn.", "Let us be friends until the spring."];

const NAMES: [&str; 3] = ["Quillon", "Yarrow", "Zenith"];

/// An order with very many ways of filling it in must not crowd out all the others.
const WIDEST: usize = 8;

pub struct Random {
    dice: ChaCha8Rng,
}

impl Random {
    pub fn new(seed: [u8; 32]) -> Self {
        Self { dice: ChaCha8Rng::from_seed(seed) }
    }

    fn below(&mut self, bound: usize) -> usize {
        (self.dice.next_u64() % bound as u64) as usize
    }

    fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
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
        let values = offer
            .verb
            .slots
            .iter()
            .zip(&offer.choices)
            .map(|(slot, choices)| self.value(slot.kind, choices))
            .collect::<Option<_>>()?;
        Some(offer.order(values))
    }

    /// One of `offers`, the likelier for having more ways of filling in its first slot.
    fn take_by_breadth(&mut self, offers: &[Offer]) -> Option<Order> {
        let breadth =
            |offer: &Offer| offer.choices.first().map_or(1, |choices| choices.candidates().len().clamp(1, WIDEST));
        let ticket = self.below(offers.iter().map(breadth).sum::<usize>().max(1));
        self.take(offers.iter().flat_map(|offer| std::iter::repeat_n(offer, breadth(offer))).nth(ticket)?)
    }

    /// What some force that has nothing to do is to spend the turn on.
    fn action(&mut self, view: &View, book: &dyn OrderBook) -> Option<Order> {
        let is_action = |order: &Order| book.seat_verbs().iter().any(|verb| order.is(verb) && verb.is_action());
        let has_acted = |force| {
            view.plan(force).any(|order| !order.path.is_empty())
                || view.orders.iter().any(|order| order.subject == Some(force) && is_action(order))
        };
        view.commanded().filter(|&(handle, force)| force.kind.rear().is_none() && !has_acted(handle)).find_map(
            |(handle, _)| {
                let mut offers = book.offers_of(&View { focus: Some(handle), ..*view }, &Verb::is_action);
                offers.retain(|offer| !offer.then && offer.subject.is_some());
                self.take_by_breadth(&offers)
            },
        )
    }

    /// An order with any verb that is on offer, so long as it does not undo a force's action.
    fn afterthought(&mut self, view: &View, book: &dyn OrderBook) -> Option<Order> {
        let mut verbs = book.seat_verbs().to_vec();
        while !verbs.is_empty() {
            let verb = verbs.swap_remove(self.below(verbs.len()));
            let mut offers = book.offers_of(view, &|own| own.key == verb.key);
            offers.retain(|offer| {
                !verb.is_action()
                    || offer.then
                    || offer.subject.is_none_or(|force| view.force(force).kind.rear().is_some())
            });
            if let Some(offer) = self.pick(&offers) {
                return self.take(offer);
            }
        }
        None
    }
}

impl Commander for Random {
    fn next_order(&mut self, view: &View, book: &dyn OrderBook) -> Option<Order> {
        if view.stage() == Some(Stage::Table) {
            // Pins and letters would crowd out the game, so he turns to them only now and then.
            let is_idle = self.below(8) == 0;
            return self.take_by_breadth(&book.offers_of(view, &|verb| is_idle || verb.effect == Effect::Immediate));
        }
        // With no force to move, spending is all that there is to do, so he keeps at it for longer.
        let patience = if view.stage() == Some(Stage::Rest) { 5 } else { 2 };
        self.action(view, book).or_else(|| (self.below(patience) > 0).then(|| self.afterthought(view, book))?)
    }
}
