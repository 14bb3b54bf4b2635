//! A rule's dice, its deck, and its picks at random.

use super::running::Running;
use crate::house::language::{Expression, Fact, SeenBy};
use crate::house::pending::Pending;
use crate::house::reckoning::Thing;
use crate::prelude::*;

impl Running<'_, '_> {
    fn throw(&mut self, dice: Dice) -> Test {
        let (own, mut about) = (self.name_of(&self.subject.own), vec!["house", &self.rule.name]);
        let other = self.other.as_ref().map(|other| self.name_of(other));
        about.extend([own.as_str()].into_iter().chain(other.as_deref()));
        self.play.roll(&about, dice)
    }

    pub(super) fn roll(&mut self, dice: Dice) {
        let test = self.throw(dice);
        (self.subject.roll, self.test) = (Some(test.total()), Some(test));
    }

    /// The rule's own dice. Those that would show a player something that he cannot see are the umpire's alone.
    pub(super) fn roll_for_the_rule(&mut self) {
        let Some(dice) = self.rule.dice else { return };
        if self.rule.is_deck {
            return self.draw(dice.sides);
        }
        let plus = self.rule.plus.as_ref().map(|plus| &plus.expression);
        let test = self.throw(dice).plus(plus.map_or(0, |plus| self.number(plus)), Label::own(""));
        (self.subject.roll, self.test) = (Some(test.total()), Some(test));
        if plus.is_some_and(|plus| self.may_be_secret(plus)) {
            self.report(say!(Routine: rolled_for = "the dice are rolled for {}", self.name()), Audience::Umpire);
            self.test = None;
        }
    }

    fn may_be_secret(&self, sum: &Expression) -> bool {
        let is_open = self.play.rules.is_open();
        sum.has(&|it| match *it {
            Expression::Counter(index) => self.house.counters[index].seen_by != SeenBy::Everyone || !is_open,
            Expression::Fact(Fact::Money | Fact::Destination) => true,
            Expression::Fact(_) | Expression::Group(_) => !is_open,
            _ => false,
        })
    }

    /// The size of the die would tell how many cards others have drawn.
    fn draw(&mut self, cards: u8) {
        let mut out = self.play.with_part(|pending: &mut Pending, _| {
            pending.drawn.extract_if(.., |(rule, _)| *rule == self.rule.name).next().unwrap_or_default().1
        });
        if (1..=cards).all(|card| out.contains(&card)) {
            out.clear();
        }
        let left: Vec<u8> = (1..=cards).filter(|card| !out.contains(card)).collect();
        let test = self.throw(Dice::one(left.len() as u8));
        let card = left[(test.natural() as usize).clamp(1, left.len()) - 1];
        out.push(card);
        self.play.part::<Pending>().drawn.push((self.rule.name.clone(), out));
        (self.subject.roll, self.test) = (Some(card.into()), Some(test));
        let line = say!(Routine: card_drawn = "card {} is drawn, of the {} that were left", card, left.len() as i64);
        self.report(line, Audience::Umpire);
        self.test = None;
    }

    /// Only the umpire sees these dice, which tell how many there were to pick from.
    pub(super) fn pick(&mut self, mut things: Vec<Thing>, count: usize) -> Vec<Thing> {
        let (mut picked, shown) = (Vec::new(), self.test.take());
        if things.len() <= count {
            picked.append(&mut things);
        }
        while picked.len() < count && !things.is_empty() && self.fuel.burn(Self::DEED).is_some() {
            let (index, tests) = self.one_in(things.len());
            let line = say!(Routine: picked_from = "{} is picked at random from {}", self.name_of(&things[index]), things.len() as i64);
            let details = tests.into_iter().map(|test| say!(die_is_thrown = "A die is thrown").on(test)).collect();
            let event = self.event(line, Audience::Umpire).with_details(details);
            self.play.hold(event);
            picked.push(things.remove(index));
        }
        self.test = shown;
        picked
    }

    /// A die has at most 255 faces, so for more it reads several as the figures of one number, and goes again if that is too high.
    fn one_in(&mut self, count: usize) -> (usize, Vec<Test>) {
        const FACES: usize = u8::MAX as usize;
        let mut tests = Vec::new();
        loop {
            let (mut index, mut left, mut worth) = (0, count, 1);
            while left > 1 {
                let faces = left.min(FACES);
                let test = tests.push_mut(self.throw(Dice::one(faces as u8)));
                index += (test.natural() as usize).saturating_sub(1) * worth;
                (left, worth) = (left.div_ceil(FACES), worth * FACES);
            }
            if index < count || self.fuel.burn(Self::DEED).is_none() {
                return (index % count, tests);
            }
        }
    }
}
