//! A commander who picks among his offers by chance. He knows no rule, so he plays every rulebook.

use galloper_view::{
    Candidate, Choices, Effect, ForceKind, Handle, Offer, Order, SlotKind, Stage, TypeId, Value, View,
};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use crate::Commander;

const PHRASES: [&str; 3] = ["All is quiet here.", "We march at dawn.", "Let us be friends until the spring."];

const NAMES: [&str; 3] = ["Quillon", "Yarrow", "Zenith"];

/// An order with very many ways of filling it in must not crowd out all the others.
const WIDEST: usize = 8;

pub struct Random {
    dice: ChaCha8Rng,
    writes: bool,
}

impl Random {
    /// One who gives every kind of order.
    pub fn new(seed: [u8; 32]) -> Self {
        Self { dice: ChaCha8Rng::from_seed(seed), writes: true }
    }

    /// One who writes nothing that a person would have to read, and leaves his armies and their rations as they are.
    /// At the table he takes what looks best.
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
            Choices::OneOf(_) | Choices::Given(_) | Choices::Open(_) => self.pick(choices.candidates())?.value.clone(),
            Choices::SomeOf(candidates) => {
                let mut values = vec![self.pick(candidates)?.value.clone(), self.pick(candidates)?.value.clone()];
                values.dedup();
                Value::List(values)
            }
            Choices::Between(least, most) => Value::Number(least + self.below((most - least + 1) as usize) as i64),
            Choices::Free if kind == SlotKind::Roster => Value::Roster(vec![(TypeId(0), 1)]),
            Choices::Free if kind == SlotKind::Words => Value::Text((*self.pick(&NAMES)?).into()),
            Choices::Optional if !self.writes => Value::Text(String::new()),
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

    /// The order that the mechanics themselves rate best, with chance to break ties.
    fn likeliest(&mut self, offers: &[&Offer]) -> Option<Order> {
        let mut rated = |worth: i32| (worth, self.dice.next_u32());
        let mut fill = |offer: &&Offer| {
            let chosen: Vec<&Candidate> = offer
                .choices
                .iter()
                .map(|choices| choices.candidates().iter().max_by_key(|it| rated(it.worth)))
                .collect::<Option<_>>()?;
            let worth = offer.worth + chosen.iter().map(|it| it.worth).sum::<i32>();
            Some((rated(worth), offer.order(chosen.into_iter().map(|it| it.value.clone()).collect())))
        };
        offers.iter().filter_map(&mut fill).max_by_key(|&(worth, _)| worth).map(|(_, order)| order)
    }

    /// One of `offers`, the likelier for having more ways of filling in its first slot.
    fn pick_by_breadth<'a>(&mut self, offers: &[&'a Offer]) -> Option<&'a Offer> {
        let breadth =
            |offer: &Offer| offer.choices.first().map_or(1, |choices| choices.candidates().len().clamp(1, WIDEST));
        let tickets: Vec<&Offer> =
            offers.iter().flat_map(|&offer| std::iter::repeat_n(offer, breadth(offer))).collect();
        self.pick(&tickets).copied()
    }
}

impl Commander for Random {
    fn next_order(&mut self, view: &View, offers: &[Offer]) -> Option<Order> {
        let is_immediate = |offer: &&Offer| offer.verb.effect == Effect::Immediate;
        if view.stage() == Some(Stage::Table) {
            // Pins and letters would crowd out the game, so he turns to them only now and then.
            let is_idle = self.writes && self.below(8) == 0;
            let open: Vec<&Offer> = offers.iter().filter(|offer| is_idle || is_immediate(offer)).collect();
            if !self.writes {
                return self.likeliest(&open);
            }
            let offer = self.pick_by_breadth(&open)?;
            return self.take(offer);
        }
        let finds_its_own_way =
            |offer: &Offer| offer.subject.is_some_and(|force| matches!(view.force(force).kind, ForceKind::Rear(_)));
        let is_open = |offer: &&Offer| {
            self.writes || !(offer.choices.contains(&Choices::Free) || is_immediate(offer) || finds_its_own_way(offer))
        };
        let (actions, others): (Vec<&Offer>, Vec<&Offer>) = offers
            .iter()
            .filter(is_open)
            .partition(|offer| offer.verb.is_action() && !offer.then && !finds_its_own_way(offer));
        let has_acted = |force: Option<Handle>| {
            let has_plan = force.is_some_and(|force| view.plan(force).any(|order| !order.path.is_empty()));
            has_plan
                || view
                    .orders
                    .iter()
                    .any(|order| order.subject == force && actions.iter().any(|offer| order.is(offer.verb)))
        };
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
