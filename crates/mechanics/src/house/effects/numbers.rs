//! The effects that change a number: pace, modifiers, strength, money, marks and counters.

use super::running::{ACCOUNT, Running};
use crate::house::language::{Action, Effect, Key, Scope};
use crate::house::pending::Modifiers;
use crate::house::reckoning::Thing;
use crate::house::tally::Counters;
use crate::prelude::*;

impl Running<'_, '_> {
    pub(super) fn change_pace(&mut self, effect: &Effect) {
        let percent = self.amount(effect).clamp(0, Pace::FASTEST.into());
        for force in self.forces() {
            self.play.condition(force).tasks.pace.scale(percent as u32);
        }
        self.report_for_all(term!(marches_pace = "{} marches at {}% of the pace this turn"), &[percent.into()]);
    }

    pub(super) fn burden(&mut self, effect: &Effect) {
        let value = self.amount(effect).clamp(-99, 99);
        if value == 0 {
            return;
        }
        let (modifier, unit) =
            (Modifier { value, why: Label::own(self.rule.name.clone()) }, self.it().name_as(Scope::Unit).cloned());
        let is_for_a_battle = self.subject.battle.as_ref().is_some_and(|fight| fight.result.is_none())
            && effect.after.is_none()
            && !self.rule.is_a_choice();
        for force in self.forces() {
            let burden = (force, unit.clone(), modifier.clone());
            match self
                .battle_of(force)
                .filter(|_| is_for_a_battle || self.depth > 0)
                .and_then(|it| self.play.battle_mut(it))
            {
                Some(battle) => battle.burdens.push(burden),
                None if is_for_a_battle => {}
                None => self.play.part::<Modifiers>().0.push(burden),
            }
        }
        let text = match is_for_a_battle {
            true => term!(Routine: fights_at = "{} fights at {}"),
            false => term!(Routine: fights_this = "{} fights at {} this turn"),
        };
        self.report_for_all(text, &[format!("{value:+}").into()]);
    }

    /// No unit goes over its own full strength, and what is counted apart, as guns are, is left alone unless it is named.
    pub(super) fn change_strength(&mut self, effect: &Effect) {
        let (value, named) = (self.amount(effect), self.it().name_as(Scope::Unit).cloned());
        let asking = [&self.rule.among, &self.rule.condition, &effect.falls_on, &effect.condition];
        let asking = asking.into_iter().flatten().chain(self.rule.takes.iter().flat_map(|it| it.formulas()));
        let revives = asking.into_iter().any(|formula| formula.expression.asks_for_the_destroyed());
        for force in self.forces() {
            let mut total = Strength::ZERO;
            for (index, unit) in self.play.force(force).units.clone().into_iter().enumerate() {
                let is_counted = self.play.theatre.unit_type(unit.kind).apart.is_none();
                if !named.as_ref().map_or(is_counted, |name| *name == unit.name)
                    || (unit.strength.is_zero() && !revives)
                {
                    continue;
                }
                let share = |of: Strength| of.scaled(value.abs(), 100).rounded_up() * value.signum();
                let wanted = match effect.action {
                    Action::Strength => value,
                    _ if unit.strength.is_zero() => share(unit.own_full()),
                    _ => share(unit.strength),
                };
                let room = (unit.own_full() - unit.strength).max(Strength::ZERO);
                let amount = Strength::whole(wanted).clamp(unit.strength * -1, room);
                if amount < Strength::ZERO {
                    self.play.lose(force, index, amount * -1, ACCOUNT);
                } else {
                    self.play.gain(force, index, amount, ACCOUNT);
                }
                total += amount;
            }
            if !total.is_zero() {
                let who = if named.is_some() { self.name() } else { self.play.name(force).to_string() };
                let text = if total.0 < 0 { term!(who_loses = "{} loses {}") } else { term!(gains = "{} gains {}") };
                self.report(say!(text, who, Strength(total.0.abs())), self.play.witnesses(&[force]));
            }
            self.call_the_roll(force);
        }
    }

    /// One in a battle is dispersed with the rest, when that is over.
    pub(super) fn call_the_roll(&mut self, force: ForceId) {
        if self.battle_of(force).is_none() {
            self.play.disperse_if_spent(force);
        }
    }

    pub(super) fn award(&mut self, points: i64) {
        if let Some(side) = self.it().side.filter(|_| points != 0) {
            let line = crate::victory::table::award(self.play, side, points);
            self.report(line, if self.play.rules.is_open() { Audience::Public } else { self.play.seats_of(side) });
        }
    }

    pub(super) fn pay(&mut self, amount: i64) {
        let Some(side) = self.it().side else { return };
        let amount = amount.max(-self.play.books[side.index()].money);
        if amount != 0 {
            self.play.earn(side, amount, ACCOUNT);
            let text = if amount < 0 { term!(pays = "{} pays {}") } else { term!(gains = "{} gains {}") };
            self.report(say!(text, side, Arg::Money(amount.abs())), self.play.seats_of(side));
        }
    }

    pub(super) fn mark(&mut self, effect: &Effect) {
        let (name, count) = (effect.word(Key::Name), self.amount(effect).max(0));
        for force in self.forces() {
            self.play.condition(force).marks.set(Label::of_mark(name), count);
            let line =
                say!(mark_is_set = "the mark {} on {} is set to {}", name.to_owned(), self.play.name(force), count);
            self.report(line, self.play.witnesses(&[force]));
        }
    }

    pub(super) fn change_counter(&mut self, effect: &Effect) {
        let (amount, it) = (self.amount(effect), self.it().clone());
        if let Some(index) = effect.counter() {
            self.count(index, &it, |old| if effect.action == Action::Add { old + amount } else { amount });
        }
    }

    /// No more passes than the one has to spare and the other has room for.
    pub(super) fn pass(&mut self, effect: &Effect) -> Option<()> {
        let (index, ends) = (effect.counter()?, [self.it().clone(), self.thing(effect, Key::To)?]);
        let (counter, play) = (&self.house.counters[index], &*self.play);
        let value = |of: &Thing| Some(counter.value(play, play.theatre, &of.bearer(play, counter.on)?));
        let (spare, room) = (value(&ends[0])? - counter.range.start(), counter.range.end() - value(&ends[1])?);
        let amount = self.amount(effect).min(spare).min(room).max(0);
        self.count(index, &ends[0], |old| old - amount);
        self.count(index, &ends[1], |old| old + amount)
    }

    pub(super) fn count(&mut self, index: usize, of: &Thing, change: impl Fn(i64) -> i64) -> Option<()> {
        let (counter, play) = (&self.house.counters[index], &mut *self.play);
        let on = of.bearer(play, counter.on)?;
        let old = counter.value(play, play.theatre, &on);
        let new = Some(change(old).clamp(*counter.range.start(), *counter.range.end())).filter(|&new| new != old)?;
        play.part::<Counters>().set(&counter.name, &on, new);
        let (whose, audience) = (on.name(play, play.theatre), counter.audience(play, &on, of.force));
        self.report(say!(Routine: is_now = "{} is now {}", counter.called(whose), counter.words(new)), audience);
        Some(())
    }
}
