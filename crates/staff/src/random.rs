//! A commander who picks among his offers by chance. He knows no rule, so he plays every rulebook.

use galloper_view::{Choices, Effect, Offer, Order, SlotKind, TypeId, Value, View};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use crate::Commander;

const PHRASES: [&str; 3] = ["All is quiet here.", "We march at dawn.", "Let us be friends until the spring."];

pub struct Random {
    dice: ChaCha8Rng,
    writes: bool,
}

impl Random {
    /// One who gives every kind of order.
    pub fn new(seed: [u8; 32]) -> Self {
        Self { dice: ChaCha8Rng::from_seed(seed), writes: true }
    }

    /// One who writes nothing that a person would have to read.
    pub fn silent(seed: [u8; 32]) -> Self {
        Self { writes: false, ..Self::new(seed) }
    }

    fn below(&mut self, bound: usize) -> usize {
        (self.dice.next_u64() % bound as u64) as usize
    }

    fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        (!items.is_empty()).then(|| &items[self.below(items.len())])
    }

    fn value(&mut self, kind: SlotKind, choices: &Choices) -> Option<Value> {
        Some(match choices {
            Choices::OneOf(candidates) => self.pick(candidates)?.value.clone(),
            Choices::SomeOf(candidates) => {
                let mut values = vec![self.pick(candidates)?.value.clone(), self.pick(candidates)?.value.clone()];
                values.dedup();
                Value::List(values)
            }
            Choices::Between(least, most) => Value::Number(least + self.below((most - least + 1) as usize) as i64),
            Choices::Free if kind == SlotKind::Roster => Value::Roster(vec![(TypeId(0), 1)]),
            Choices::Free => Value::Text((*self.pick(&PHRASES)?).into()),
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
        Some(Order::new(offer.verb, offer.subject, values))
    }

    /// One of `offers`, with every way of filling in its first slot as likely as any other.
    fn pick_by_breadth<'a>(&mut self, offers: &[&'a Offer]) -> Option<&'a Offer> {
        let breadth = |offer: &Offer| offer.choices.first().map_or(1, |choices| choices.candidates().len().max(1));
        let tickets: Vec<&Offer> =
            offers.iter().flat_map(|&offer| std::iter::repeat_n(offer, breadth(offer))).collect();
        self.pick(&tickets).copied()
    }
}

impl Commander for Random {
    fn next_order(&mut self, view: &View, offers: &[Offer]) -> Option<Order> {
        let open = offers.iter().filter(|offer| self.writes || !offer.verb.has_text());
        let (actions, others): (Vec<&Offer>, Vec<&Offer>) = open.partition(|offer| offer.verb.effect == Effect::Action);
        let has_acted =
            |force| actions.iter().any(|offer| view.ordered(offer.verb).any(|order| order.subject == force));
        let offer = match actions.iter().map(|offer| offer.subject).find(|&force| !has_acted(force)) {
            Some(idle) => {
                self.pick_by_breadth(&actions.iter().copied().filter(|offer| offer.subject == idle).collect::<Vec<_>>())
            }
            // With no force to move, spending is all that there is to do, so he keeps at it for longer.
            None if self.below(if actions.is_empty() { 5 } else { 2 }) == 0 => None,
            None => self.pick(&others).copied(),
        };
        self.take(offer?)
    }
}
