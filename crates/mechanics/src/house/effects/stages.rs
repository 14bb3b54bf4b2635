//! The stages of a running: the condition, what a player names, the price, the dice, and then each effect in turn.

use super::running::Running;
use crate::house::language::{Action, Effect, Expression, Fact, Formula, Key, Scope, Sort, When};
use crate::house::pending::{Choice, Given, Later, Pending};
use crate::house::reckoning::{Datum, Subject, Thing};
use crate::prelude::*;

/// How many rules can call one another in a row.
const DEEPEST: usize = 8;

impl Running<'_, '_> {
    /// What one effect costs in fuel, which so bounds the reports too.
    pub(super) const DEED: usize = 50;

    fn allows(&self, condition: &Option<Formula>) -> bool {
        condition.as_ref().is_none_or(|condition| self.number(&condition.expression) != 0)
    }

    /// Runs a rule whose moment has come.
    pub fn set_off(&mut self) {
        match self.allows(&self.rule.condition) {
            true if self.rule.is_a_choice() => self.put_the_choice(),
            true => self.roll_and_act(),
            false => {}
        }
    }

    fn comes_to_nothing(&mut self, why: String) {
        let text = term!(Notable: order_comes = "the order comes to nothing for {}, as it needs {}");
        self.report(say!(text, self.name(), why), self.own_side());
    }

    /// Carries out an order, once however many commanders have given it.
    pub fn obey(&mut self, particulars: Vec<String>) {
        let (rule, Thing { side, force, .. }) = (self.rule, self.subject.own.clone());
        let given = Given { rule: rule.name.clone(), side, force, particulars };
        let pending = self.play.parts.read::<Pending>();
        let earlier = pending.given.iter().filter(|it| (&it.rule, it.side, it.force) == (&rule.name, side, force));
        let (count, is_repeated) = (earlier.clone().count() as i64, earlier.clone().any(|it| *it == given));
        if is_repeated {
            return;
        }
        if rule.limit.as_ref().is_some_and(|limit| count >= self.number(&limit.expression)) {
            return self.comes_to_nothing("to have been given less often this turn".into());
        }
        if let Err(name) = self.name_all(&given.particulars) {
            return self.comes_to_nothing(format!("another {name}"));
        }
        if let Some(condition) = rule.condition.as_ref().filter(|_| !self.allows(&rule.condition)) {
            let plain = self.house.plain(&condition.expression, rule.scope, self.play.theatre);
            return self.comes_to_nothing(format!("that {plain}"));
        }
        self.play.part::<Pending>().given.push(given);
        self.pay_and_act();
    }

    /// Fails with the name of the first particular that is not allowed.
    fn name_all(&mut self, words: &[String]) -> Result<(), Name> {
        for (index, particular) in self.rule.particulars().iter().enumerate() {
            let (reckoner, words) = (self.reckoner(), words.get(index).map_or("", String::as_str));
            // To be refused would tell him that troops whom he cannot see are no more.
            let found =
                reckoner.find(particular, words).or(particular.is_any_of_others_troops().then_some(Datum::Nothing));
            let named = found.and_then(|it| reckoner.naming(self.rule, (index, particular), &it));
            self.subject = named.ok_or_else(|| particular.name.clone())?;
        }
        Ok(())
    }

    fn put_the_choice(&mut self) {
        let (rule, own) = (self.rule, &self.subject.own);
        let whose = own.place.filter(|_| own.scope == Scope::Side).map(|at| self.play.theatre.place_name(at).into());
        let whose = whose.or_else(|| (own.scope != Scope::Side).then(|| self.name()));
        let title = whose.map_or(rule.name.to_string(), |whose| format!("{} ({whose})", rule.name));
        let (pending, seats): (_, Seats) =
            (self.play.parts.read::<Pending>(), self.play.seats_in(self.own_side()).collect());
        let is_free =
            |title: &String| pending.choices.iter().all(|it| it.title != *title || it.subject.own.side != own.side);
        let title = [title.clone()].into_iter().chain((2..).map(|count| format!("{title} {count}"))).find(is_free);
        if pending.choices.len() >= Pending::MOST {
            return self.stop();
        }
        let (title, subject) = (title.unwrap_or_default().into(), self.subject.clone());
        let choice = Choice { rule: rule.name.clone(), title, subject, seats, is_asked: false, answer: None };
        // One that follows from another's answer is put before those who are still to choose.
        let choices = &mut self.play.part::<Pending>().choices;
        choices.insert(if self.depth > 0 && rule.waits { 0 } else { choices.len() }, choice);
        if !rule.waits {
            let what = prose::and(rule.takes.iter().map(|it| &it.name));
            let text = term!(Notable: is_to_choose = "the {} for {} is to be chosen with the next orders");
            self.alert(say!(text, what, self.name()), Audience::Seats(seats));
        }
    }

    /// Goes on from a choice, by the answer if that is still allowed and otherwise by default.
    pub fn settle(&mut self, answer: Option<Vec<String>>) {
        let (unnamed, rule) = (self.subject.clone(), self.rule);
        let answer = answer.filter(|answer| self.name_all(answer).is_ok());
        let mut particulars = answer.clone().unwrap_or_default();
        if answer.is_none() {
            self.subject = unnamed;
            let Some(defaults) = self.name_by_default() else {
                let line = say!(Routine: nothing_to_choose = "there is nothing to choose for {}", self.name());
                return self.report(line, self.own_side());
            };
            particulars = defaults;
        }
        // A default may be something that its side has not seen.
        let (is_public, chosen) = (rule.takes.iter().any(|it| it.is_once), prose::and(&particulars));
        let line = match answer {
            Some(_) => say!(choice_is = "the choice for {} is {}", self.name(), chosen),
            None if is_public => say!(default_is = "the choice for {} is {}, by default", self.name(), chosen),
            None => say!(default_stands = "the choice for {} is made by default", self.name()),
        };
        self.report(line, if is_public { Audience::Public } else { self.own_side() });
        let Thing { side, force, .. } = self.subject.own;
        self.play.part::<Pending>().given.push(Given { rule: rule.name.clone(), side, force, particulars });
        self.pay_and_act();
    }

    /// Each is its own default if that is allowed, and otherwise the first that is.
    pub fn name_by_default(&mut self) -> Option<Vec<String>> {
        let mut words = Vec::new();
        for (index, particular) in self.rule.takes.iter().enumerate() {
            let (reckoner, pending) = (self.reckoner(), self.play.parts.read::<Pending>());
            let is_taken = |label: &String| {
                let is_it = |it: &Given| it.rule == self.rule.name && it.particulars.get(index) == Some(label);
                particular.is_once && pending.given.iter().any(is_it)
            };
            let wanted = particular.default.as_ref().and_then(|default| reckoner.value(&default.expression));
            let wanted = wanted.and_then(|datum| reckoner.find(particular, &reckoner.label_of(&datum)));
            let numbers = reckoner.range(particular).take_while(|_| particular.sort == Sort::Number).take(1_000);
            let mut all = wanted.into_iter().chain(reckoner.candidates(particular)).chain(numbers.map(Datum::Number));
            let (label, subject) = all.find_map(|datum| {
                let label = Some(reckoner.label_of(&datum)).filter(|label| !is_taken(label))?;
                Some((label, reckoner.naming(self.rule, (index, particular), &datum)?))
            })?;
            words.push(label);
            self.subject = subject;
        }
        Some(words)
    }

    fn pay_and_act(&mut self) {
        let price = self.rule.price.as_ref().map_or(0, |price| self.number(&price.expression).max(0));
        let (purse, floor) = match self.rule.paid_in {
            Some(index) => (Expression::Counter(index), *self.house.counters[index].range.start()),
            None => (Expression::Fact(Fact::Money), 0),
        };
        if price > 0 && self.number(&purse) - price < floor {
            return self.comes_to_nothing(self.house.price(self.rule, price, self.play.theatre));
        }
        match self.rule.paid_in {
            Some(index) => drop(self.count(index, &self.subject.own.clone(), |old| old - price)),
            None => self.pay(-price),
        }
        self.roll_and_act();
    }

    fn roll_and_act(&mut self) {
        let (rule, logged) = (self.rule, self.play.logged());
        self.has_told = false;
        self.roll_for_the_rule();
        rule.effects.iter().for_each(|effect| self.bring_about(effect));
        // He is told the same whether nothing happened, or something that he cannot see.
        let line = say!(Routine: nothing_comes = "nothing is seen to come of it for {}", self.name());
        if rule.when == When::Ordered && !self.has_told {
            self.report(line, self.own_side());
        } else if self.test.is_some() && self.play.logged() == logged {
            self.report(line, Audience::Umpire);
        }
    }

    fn bring_about(&mut self, effect: &Effect) {
        let is_on =
            |roll: Option<i64>| effect.on.as_ref().is_none_or(|rolls| roll.is_some_and(|it| rolls.contains(&it)));
        if effect.dice.is_none() && !is_on(self.subject.roll) {
            return;
        }
        let needs_its_roll = |it: &Formula| it.expression.has(&|part| *part == Expression::Fact(Fact::Roll));
        let is_tried_late = effect.dice.is_some() && effect.condition.as_ref().is_some_and(needs_its_roll);
        let (roll, test) = (self.subject.roll, self.test.clone());
        for other in self.targets(effect, is_tried_late) {
            if self.fuel.burn(Self::DEED).is_none() {
                break;
            }
            self.other = other;
            let logged = self.play.logged();
            effect.dice.into_iter().for_each(|dice| self.roll(dice));
            if is_on(self.subject.roll) && (!is_tried_late || self.allows(&effect.condition)) {
                self.apply_or_put_off(effect);
            }
            if effect.dice.is_some() && self.play.logged() == logged {
                let line = say!(Routine: nothing_comes = "nothing is seen to come of it for {}", self.name());
                self.report(line, Audience::Umpire);
            }
        }
        (self.other, self.subject.roll, self.test) = (None, roll, test);
    }

    /// `None` is the subject. All are found before any is changed.
    fn targets(&mut self, effect: &Effect, is_tried_late: bool) -> Vec<Option<Thing>> {
        let Some(group) = &effect.falls_on else {
            return Vec::from_iter((is_tried_late || self.allows(&effect.condition)).then_some(None));
        };
        let (reckoner, condition) = (self.reckoner(), effect.condition.as_ref().filter(|_| !is_tried_late));
        let mut things = reckoner.all(&group.expression).unwrap_or_default();
        things
            .retain(|it| condition.is_none_or(|condition| reckoner.at(it).holds(&condition.expression) == Some(true)));
        if let Some(count) = &effect.pick {
            things = self.pick(things, self.number(&count.expression).max(0) as usize);
        }
        things.into_iter().map(Some).collect()
    }

    fn apply_or_put_off(&mut self, effect: &Effect) {
        let turns = effect.after.as_ref().map_or(0, |turns| self.number(&turns.expression));
        if turns <= 0 {
            return self.apply(effect);
        }
        if self.play.parts.read::<Pending>().later.len() >= Pending::MOST {
            return self.stop();
        }
        self.put_off(effect, turns as u32);
        // What a player has asked for in plain terms is no secret from him.
        let is_plain = effect.condition.is_none() && effect.falls_on.is_none() && effect.dice.is_none();
        let is_his = is_plain && (self.rule.when == When::Ordered || self.rule.is_a_choice());
        let line =
            say!(takes_effect = "it takes effect for {} in {}", self.name(), count!(turns, house_turns = "turn|turns"));
        self.report(line, if is_his { self.own_side() } else { Audience::Umpire });
    }

    fn put_off(&mut self, effect: &Effect, turns: u32) {
        let (due, rule) = (Turn(self.play.clock.turn.0 + turns), self.rule.name.clone());
        let later = Later { due, rule, effect: effect.clone(), subject: self.subject.clone(), it: self.other.clone() };
        self.play.part::<Pending>().later.push(later);
    }

    /// Until a battle that has been fought is closed, its casualties may have to be found on the rosters.
    fn would_take_casualties_away(&self, action: Action) -> bool {
        let is_closing = |battle: &Battle| {
            battle.result.is_some() && battle.forces().any(|(_, force)| Some(force) == self.it().force)
        };
        let changes_a_roster = match self.it().scope {
            Scope::Unit => matches!(action, Action::Remove | Action::Move | Action::Scatter),
            scope => scope == Scope::Force && action == Action::Remove,
        };
        changes_a_roster && self.play.battles.iter().any(|battle| is_closing(battle))
    }

    /// Brings about what was put off.
    pub fn take_up(&mut self, Later { effect, it, .. }: Later) {
        self.other = it;
        self.other.iter_mut().for_each(|other| other.bring_up_to_date(self.play));
        // It is kept for troops that a battle holds, until they are let go.
        if self.it().force.is_some_and(|force| self.play.is_held(force)) {
            return self.put_off(&effect, 0);
        }
        self.apply(&effect);
    }

    fn stop(&mut self) {
        self.fuel.burn(usize::MAX);
    }

    fn apply(&mut self, effect: &Effect) {
        match effect.action {
            action if self.would_take_casualties_away(action) => self.put_off(effect, 0),
            Action::Pace => self.change_pace(effect),
            Action::Modifier => self.burden(effect),
            Action::Strength | Action::StrengthPercent => self.change_strength(effect),
            Action::Money => self.pay(self.amount(effect)),
            Action::TablePoints => self.award(self.amount(effect)),
            Action::Add | Action::Set => self.change_counter(effect),
            Action::Pass => drop(self.pass(effect)),
            Action::Raise => drop(self.raise(effect)),
            Action::Reinforce => drop(self.reinforce(effect)),
            Action::Move | Action::Scatter => drop(self.send(effect)),
            Action::Halt => self.halt(),
            Action::Remove => drop(self.remove()),
            Action::Join => drop(self.join()),
            Action::SitOut => drop(self.sit_out()),
            Action::Mark => self.mark(effect),
            Action::Experience | Action::Honour | Action::Scar => self.change_careers(effect),
            Action::Give | Action::Works | Action::Link | Action::Terrain => drop(self.change_ground(effect)),
            Action::Tell => self.tell(effect),
            Action::Reveal => self.reveal(effect),
            Action::Ask => self.ask(effect),
            Action::Remember => {
                let datum = effect.get(Key::Value).and_then(|value| self.reckoner().value(value));
                self.subject.names.retain(|(name, _)| name != effect.word(Key::Name));
                self.subject.names.push((effect.word(Key::Name).into(), datum.unwrap_or(Datum::Nothing)));
            }
            Action::Run => self.call(effect),
            Action::End => self.end(effect),
        }
    }

    fn call(&mut self, effect: &Effect) {
        let Some(rule) = self.house.rule(effect.word(Key::Rule)).filter(|it| it.when == When::Called && !it.is_off)
        else {
            return;
        };
        if self.depth >= DEEPEST {
            return self.stop();
        }
        let own = match rule.scope {
            Scope::Campaign => Some(Thing::CAMPAIGN),
            scope => self.reckoner().within(self.it(), scope),
        };
        if let Some(own) = own {
            let mut called = Running::new(self.house, rule, Subject::from(own), self.play, self.fuel);
            called.depth = self.depth + 1;
            called.set_off();
            self.has_told |= called.has_told && called.subject.own.side == self.subject.own.side;
        }
    }
}
