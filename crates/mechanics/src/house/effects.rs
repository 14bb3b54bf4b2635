//! One running of a rule: its condition, its dice and its effects, each reported to those who could see it.

use super::running::Modifiers;
use super::subject::Subject;
use super::tally::{Bearer, Counters};
use super::{Change, Expression, Formula, House, Readers, Rule, Scope, When};
use crate::prelude::*;

const ACCOUNT: &str = "house rules";

struct Running<'a, 'p> {
    house: &'a House,
    rule: &'a Rule,
    subject: Subject,
    play: &'a mut Play<'p>,
}

impl House {
    pub(super) fn run(&self, rule: &Rule, subject: Subject, modifiers: &mut Modifiers, play: &mut Play) {
        let mut running = Running { house: self, rule, subject, play };
        if let Some(condition) = rule.condition.as_ref().filter(|&condition| running.value(condition) == 0) {
            if rule.when == When::Ordered {
                running.report(
                    say!(
                        Notable: order_comes = "the order comes to nothing for {}, as it needs {}",
                        running.name(),
                        condition.written.clone()
                    ),
                    running.own_side(),
                );
            }
            return;
        }
        let name = running.name();
        running.subject.roll = rule.dice.map(|dice| running.play.roll(&["house", &rule.name, &name], dice));
        let (roll, logged) = (running.subject.roll.as_ref().map_or(0, |test| test.total()), running.play.logged());
        for effect in rule.effects.iter().filter(|effect| effect.on.as_ref().is_none_or(|rolls| rolls.contains(&roll)))
        {
            if effect.condition.as_ref().is_none_or(|condition| running.value(condition) != 0) {
                running.apply(&effect.change, modifiers);
            }
        }
        if running.play.logged() == logged && (rule.dice.is_some() || rule.when == When::Ordered) {
            let audience = if rule.when == When::Ordered { running.own_side() } else { Audience::Umpire };
            running.report(say!(Routine: nothing_comes = "nothing comes of it for {}", name), audience);
        }
    }
}

impl Running<'_, '_> {
    fn value(&self, formula: &Formula) -> i64 {
        formula.expression.number(self.house, self.play, &self.subject)
    }

    fn text(&self, pieces: &[Expression]) -> String {
        pieces.iter().map(|piece| piece.words(self.house, self.play, &self.subject)).collect()
    }

    fn name(&self) -> String {
        let subject = &self.subject;
        let name =
            subject.bearer(self.play, self.rule.scope).and_then(|bearer| bearer.name(self.play, self.play.theatre));
        match (name, subject.unit.and(subject.force)) {
            (Some(unit), Some(force)) => format!("{unit} of {}", self.play.force(force).name),
            (name, _) => name.map_or("anyone".into(), |name| name.to_string()),
        }
    }

    fn own_side(&self) -> Audience {
        match (self.subject.force, self.subject.side) {
            (Some(force), _) => self.play.own_witnesses(force),
            (_, side) => side.map_or(Audience::Umpire, |side| self.play.seats_of(side)),
        }
    }

    fn event(&self, line: Line, audience: Audience) -> Event {
        let line = say!(heading_and_text = "{}: {}", &self.rule.name, line);
        Event::new(self.rule.id.clone(), Line { test: self.subject.roll.clone().map(Box::new), ..line }, audience)
    }

    fn report(&mut self, line: Line, audience: Audience) {
        self.play.hold(self.event(line, audience));
    }

    /// Those that the effect falls on: the one force, or all of the campaign's, the side's or the place's.
    fn forces(&self) -> Vec<ForceId> {
        let Subject { side, place, force, .. } = self.subject;
        let is_among = |it: &Force| match self.rule.scope {
            Scope::Side => Some(it.side) == side,
            Scope::Place => it.at == place,
            _ => true,
        };
        force.map_or_else(|| self.play.forces_where(|it| it.is_ashore() && is_among(it)), |force| vec![force])
    }

    /// Reports something that holds for all of those for a time. Nobody learns from it who they are.
    fn report_for_all(&mut self, text: Term, amount: Arg) {
        let (who, audience) = match self.rule.scope {
            Scope::Campaign => (say!(every_force = "every force"), Audience::Public),
            Scope::Side => (say!(every_force_of = "every force of {}", self.name()), self.own_side()),
            Scope::Place => {
                let present =
                    self.forces().into_iter().flat_map(|force| self.play.seats_in(self.play.own_witnesses(force)));
                (say!(every_force_at = "every force at {}", self.name()), present.collect())
            }
            _ => (say!(own_words = "{}", self.name()), self.own_side()),
        };
        self.report(say!(text, who, amount), audience);
    }

    fn apply(&mut self, change: &Change, modifiers: &mut Modifiers) {
        match change {
            Change::Pace(percent) => {
                let percent = self.value(percent).clamp(0, Pace::FASTEST.into());
                for force in self.forces() {
                    self.play.condition(force).tasks.pace.scale(percent as u32);
                }
                self.report_for_all(term!(marches_pace = "{} marches at {}% of the pace this turn"), percent.into());
            }
            Change::Modifier(value) => self.burden(self.value(value).clamp(-99, 99), modifiers),
            Change::Strength(each) => {
                let each = Strength::whole(self.value(each));
                self.change_strength(|_| each);
            }
            Change::StrengthPercent(percent) => {
                let percent = self.value(percent);
                self.change_strength(|has| {
                    Strength::whole(has.scaled(percent.abs(), 100).rounded_up() * percent.signum())
                });
            }
            Change::Money(amount) => self.pay(self.value(amount)),
            Change::Add(counter, amount) => self.count(*counter, self.value(amount), true),
            Change::Set(counter, value) => self.count(*counter, self.value(value), false),
            Change::Tell(readers, text) => {
                self.play.rouse(self.event(say!(own_words = "{}", self.told(text)), self.audience(readers)))
            }
            Change::Ask(text) => {
                let (number, text) = (self.play.affairs().mail.next_number(), self.told(text));
                self.play.affairs().mail.petitions.push(Petition {
                    number,
                    from: None,
                    text: format!("{}: {text}", self.rule.name),
                });
                self.report(say!(umpire_asked = "the umpire is asked, \"{}\"", text), Audience::Umpire);
            }
        }
    }

    /// The dice follow it, so it has no full stop of its own.
    fn told(&self, text: &[Expression]) -> String {
        self.text(text).trim_end_matches('.').into()
    }

    fn audience(&self, readers: &Readers) -> Audience {
        let theatre = self.play.theatre;
        match readers {
            Readers::Everyone => Audience::Public,
            Readers::OwnSide => self.own_side(),
            Readers::Enemies => theatre
                .seat_ids()
                .filter(|&seat| {
                    self.subject.side.is_some_and(|side| !self.play.are_friends(side, theatre.seat(seat).side))
                })
                .collect(),
            Readers::Seat(name) => theatre.seat_ids().filter(|&seat| theatre.seat(seat).name == *name).collect(),
        }
    }

    fn burden(&mut self, value: i64, modifiers: &mut Modifiers) {
        if value == 0 {
            return;
        }
        let unit = |force| Some(self.play.force(force).units.get(self.subject.unit?)?.name.clone());
        let modifier = Modifier { value, why: Label::own(self.rule.name.clone()) };
        let burdens: Vec<_> = self.forces().into_iter().map(|force| (force, unit(force), modifier.clone())).collect();
        let (list, text) = match self.subject.battle.and_then(|(place, _)| self.play.battle_mut(place)) {
            Some(battle) => (&mut battle.burdens, term!(Routine: fights_at = "{} fights at {}")),
            None => (&mut modifiers.0, term!(Routine: fights_this = "{} fights at {} this turn")),
        };
        list.extend(burdens);
        self.report_for_all(text, format!("{value:+}").into());
    }

    /// No unit goes over its full strength, and what is counted apart, as guns are, is left alone unless it is named.
    fn change_strength(&mut self, change: impl Fn(Strength) -> Strength) {
        for force in self.forces() {
            let mut total = Strength::ZERO;
            for (index, unit) in self.play.force(force).units.clone().into_iter().enumerate() {
                if self.subject.unit.map_or(self.play.theatre.unit_type(unit.kind).apart.is_none(), |own| own == index)
                {
                    let amount = change(unit.strength).clamp(unit.strength * -1, unit.full - unit.strength);
                    if amount < Strength::ZERO {
                        self.play.lose(force, index, amount * -1, ACCOUNT);
                    } else {
                        self.play.gain(force, index, amount, ACCOUNT);
                    }
                    total += amount;
                }
            }
            if !total.is_zero() {
                let who = if self.subject.unit.is_some() { self.name() } else { self.play.name(force).to_string() };
                let line = say!(
                    if total.0 < 0 { term!(who_loses = "{} loses {}") } else { term!(gains = "{} gains {}") },
                    who,
                    Strength(total.0.abs())
                );
                self.report(line, self.play.witnesses(&[force]));
            }
            // One in a battle is dispersed with the rest, when that is over.
            if self.play.battles.iter().all(|battle| battle.forces().all(|(_, own)| own != force)) {
                self.play.disperse_if_spent(force);
            }
        }
    }

    fn pay(&mut self, amount: i64) {
        let Some(side) = self.subject.side else { return };
        let amount = amount.max(-self.play.books[side.index()].money);
        if amount != 0 {
            self.play.earn(side, amount, ACCOUNT);
            let line = say!(
                if amount < 0 { term!(pays = "{} pays {}") } else { term!(gains = "{} gains {}") },
                side,
                Arg::Money(amount.abs())
            );
            self.report(line, self.play.seats_of(side));
        }
    }

    fn count(&mut self, index: usize, amount: i64, is_added: bool) {
        let (counter, play) = (&self.house.counters[index], &mut *self.play);
        let Some(on) = self.subject.bearer(play, counter.on) else { return };
        let old = counter.value(play, play.theatre, &on);
        let new = (amount + old * i64::from(is_added)).clamp(*counter.range.start(), *counter.range.end());
        if new != old {
            play.part::<Counters>().set(&counter.name, &on, new);
            let side = if let Bearer::Place(place) = on { play.holder(place) } else { self.subject.side };
            let whose = on.name(play, play.theatre);
            let audience = counter.audience(play, side, self.subject.force);
            self.report(say!(Routine: is_now = "{} is now {}", counter.called(whose), counter.words(new)), audience);
        }
    }
}
