//! House rules as clauses. The words come from the rule itself, so they cannot fall out of step with it.

use super::sums::{Speaker, TIGHTEST};
use crate::house::language::{
    Action, Counter, Effect, Expression, Formula, House, Key, Operator, Particular, READERS, Rule, Scope, Sort, When,
};
use crate::prelude::*;

fn sentence(words: &str) -> String {
    format!("{}.", prose::capitalised(words.trim_end_matches('.')))
}

impl House {
    pub(in crate::house) fn as_clauses(&self, theatre: &Theatre) -> Vec<Clause> {
        let clause = |id: &str, text| Clause {
            id: id.into(),
            section: "House rules".into(),
            text,
            is_house_rule: true,
            ..Clause::default()
        };
        let counters: Vec<String> = self.counters.iter().map(Counter::described).collect();
        let counters = (!counters.is_empty()).then(|| clause("HOUSE-0", counters.join(" ")));
        counters
            .into_iter()
            .chain(self.rules.iter().map(|rule| clause(&rule.id, self.described(rule, theatre))))
            .collect()
    }

    /// The whole rule in plain words.
    pub fn described(&self, rule: &Rule, theatre: &Theatre) -> String {
        let speaker = Speaker { house: self, theatre, scope: rule.scope };
        let subject = match (rule.when, rule.scope, &rule.among) {
            (.., Some(among)) => format!(", for {}", speaker.each(&among.expression)),
            (When::Taken | When::Joining | When::Leaving, ..) | (_, Scope::Campaign, _) => String::new(),
            (When::Ordered, scope, _) => format!(" for a {}", scope.word()),
            (When::Called, scope, _) => format!(", for a {}", scope.word()),
            (_, scope, _) => format!(", for {}", scope.plain()),
        };
        let mut opening = vec![rule.when.plain().to_owned() + &subject];
        opening
            .extend(rule.in_order.as_ref().map(|it| format!("from the lowest up by {}", speaker.say(&it.expression))));
        opening.extend(rule.condition.as_ref().map(|it| format!("if {}", speaker.claim(&it.expression, true))));
        if rule.is_a_choice() {
            opening.push(format!(
                "its side chooses {}{}",
                speaker.particulars(rule),
                if rule.waits { " while play waits" } else { "" }
            ));
        }
        opening.extend(rule.dice.map(|dice| match &rule.plus {
            _ if rule.is_deck => format!("draw from a deck of {} cards", dice.sides),
            Some(plus) => format!("roll {} and add {}", String::from(dice), speaker.say(&plus.expression)),
            None => format!("roll {}", String::from(dice)),
        }));
        let is_one_row = |a: &Effect, b: &Effect| a.on == b.on && a.dice.or(b.dice).is_none();
        let rows = rule.effects.chunk_by(is_one_row).map(|row| {
            let effects: Vec<String> = row.iter().map(|effect| speaker.effect(effect)).collect();
            let is_short = effects.iter().all(|words| !words.contains(',') && !words.contains(" if "));
            let on = if row[0].dice.is_none() { row_of(&row[0]) } else { String::new() };
            on + &if is_short { prose::and(effects) } else { effects.join("; ") }
        });
        let body = format!("{}: {}", opening.join(", "), rows.collect::<Vec<_>>().join("; "));
        let named = (!rule.is_a_choice() && !rule.takes.is_empty())
            .then(|| format!("the order names {}", speaker.particulars(rule)));
        let limit = rule.limit.as_ref().map(|limit| match limit.expression {
            Expression::Number(1) => "it can be given once a turn".into(),
            Expression::Number(times) => format!("it can be given {times} times a turn"),
            ref other => format!("it can be given as many times in a turn as {}", speaker.say(other)),
        });
        let (about, off) = (Some(rule.about.clone()), rule.is_off.then(|| "it is switched off".into()));
        let parts = [off, about, Some(body), named, speaker.price(rule), limit];
        parts
            .iter()
            .flatten()
            .filter(|it| !it.is_empty())
            .fold(format!("{}.", rule.name), |all, it| format!("{all} {}", sentence(it)))
    }

    /// What is said beside its form.
    pub(in crate::house) fn help(&self, rule: &Rule, theatre: &Theatre) -> String {
        let speaker = Speaker { house: self, theatre, scope: rule.scope };
        let defaults = rule.takes.iter().filter_map(|it| Some(speaker.say(&it.default.as_ref()?.expression)));
        let default =
            Some(prose::and(defaults)).filter(|it| !it.is_empty()).map(|it| format!("with no answer, it is {it}"));
        // Any other price is shown beside each thing that can be chosen.
        let is_fixed = rule.takes.is_empty()
            || rule.price.as_ref().is_some_and(|it| matches!(it.expression, Expression::Number(_)));
        let parts = [Some(rule.about.clone()), speaker.price(rule).filter(|_| is_fixed), default];
        parts.iter().flatten().filter(|it| !it.is_empty()).map(|it| sentence(it)).collect::<Vec<_>>().join(" ")
    }

    /// Such as "5 RP" or "2 points".
    pub(in crate::house) fn price(&self, rule: &Rule, amount: i64, theatre: &Theatre) -> String {
        let Some(name) = rule.paid_in.map(|index| &self.counters[index].name) else { return theatre.money(amount) };
        prose::count(amount, name.strip_suffix('s').unwrap_or(name), name)
    }
}

fn row_of(effect: &Effect) -> String {
    match effect.on.as_ref().map(|rolls| (*rolls.start(), *rolls.end())) {
        None => String::new(),
        Some((least, Expression::LARGEST..)) => format!("on {least} or more, "),
        Some((least, most)) if least <= -Expression::LARGEST => format!("on {most} or less, "),
        Some((least, most)) if least == most => format!("on {least}, "),
        Some((least, most)) => format!("on {least} to {most}, "),
    }
}

impl Speaker<'_> {
    fn each(self, things: &Expression) -> String {
        if let Expression::Group(group) = things {
            format!("each {}", self.group(group, true))
        } else {
            self.say(things)
        }
    }

    fn price(self, rule: &Rule) -> Option<String> {
        let unit = rule
            .paid_in
            .map_or(self.theatre.currency.as_deref().unwrap_or_default(), |it| &self.house.counters[it].name);
        Some(match rule.price.as_ref()?.expression {
            Expression::Number(amount) => format!("it costs {}", self.house.price(rule, amount, self.theatre)),
            ref other => format!("its price in {unit} is {}", self.say(other)),
        })
    }

    fn particulars(self, rule: &Rule) -> String {
        let one = |it: &Particular| {
            let say = |formula: &Formula| self.say(&formula.expression);
            let mut words = match (it.sort, &it.among) {
                (_, Some(among)) => format!("one of {}", say(among)),
                (Sort::Choice, _) => prose::some(&it.options),
                _ => {
                    let most = it.most.as_ref().map_or("up".into(), |most| format!("to {}", say(most)));
                    format!("from {} {most}", it.least.as_ref().map_or("1".into(), say))
                }
            };
            let of_it = Self { scope: it.sort.noun().map_or(self.scope, |noun| noun.scope()), ..self };
            words.extend(it.condition.as_ref().map(|it| format!(", if {}", of_it.claim(&it.expression, true))));
            words.extend(it.is_once.then_some(", which no other side has chosen"));
            words.extend(it.default.as_ref().map(|default| format!(", by default {}", say(default))));
            format!("the {} ({words})", it.name)
        };
        prose::and(rule.takes.iter().map(one))
    }

    fn effect(self, effect: &Effect) -> String {
        let things = effect.falls_on.as_ref().map(|things| &things.expression);
        let inner = Self { scope: effect.scope.unwrap_or(self.scope), ..self };
        let mut whom = things.map(|things| match effect.pick.as_ref().map(|count| self.say(&count.expression)) {
            Some(count) => format!("{count} at random of {}", self.say(things)),
            None => self.each(things),
        });
        let mut deed = inner.deed(effect);
        // Where it is all that the deed is about, and is soon said, it takes the place of "it".
        let is_short =
            |whom: &mut String| deed.starts_with("it ") && effect.dice.is_none() && whom.split(' ').count() <= 6;
        if let Some(whom) = whom.take_if(is_short) {
            deed.replace_range(.."it".len(), &whom);
        }
        let whom = whom.map(|whom| format!("for {whom}, "));
        let roll = effect.dice.map(|dice| format!("roll {}, and {}", String::from(dice), row_of(effect)));
        let after = effect.after.as_ref().map(|turns| match turns.expression {
            Expression::Number(turns) => format!(" {} later", prose::count(turns, "turn", "turns")),
            ref other => format!(" after as many turns as {}", inner.say(other)),
        });
        let condition = effect.condition.as_ref().map(|it| format!(" if {}", inner.claim(&it.expression, true)));
        [whom, roll, Some(deed), after, condition].into_iter().flatten().collect()
    }

    fn change(self, amount: Option<&Expression>) -> String {
        match amount {
            Some(Expression::Binary(Operator::Minus, pair)) if pair[0] == Expression::Number(0) => {
                format!("falls by {}", self.say(&pair[1]))
            }
            Some(Expression::Number(number)) => format!("rises by {number}"),
            other => format!("changes by {}", other.map(|amount| self.say(amount)).unwrap_or_default()),
        }
    }

    /// What a rule tells is left out, as it may be for one reader only.
    fn deed(self, effect: &Effect) -> String {
        let or = |key, usual: &str| effect.get(key).map_or(usual.into(), |it| self.say(it));
        let (get, amount) = (|key| or(key, ""), effect.get(Key::Value));
        let figure = || amount.map(|it| self.operand(it, TIGHTEST)).unwrap_or_default();
        let counter = effect.get(Key::Counter).map(|it| self.belonging(it, None)).unwrap_or_default();
        let is_plural = effect.get(Key::Counter).is_some_and(|it| self.is_plural(it));
        let tag = effect.counter().filter(|&index| self.house.counters[index].is_tag).map(Expression::Counter);
        let strength = if self.scope == Scope::Unit { "its strength" } else { "each unit's strength" };
        let place = if self.scope == Scope::Place { "it" } else { "the place" };
        let units = || {
            get(Key::Units)
                .parse::<i64>()
                .map_or(get(Key::Units), |count| prose::count(count, "unit of foot", "units of foot"))
        };
        let readers = |verb: &str| match READERS.iter().position(|&word| word == effect.word(Key::To)) {
            Some(which) => format!("{} {verb}", ["everyone is", "its own side is", "its enemies are"][which]),
            None => format!("{} is {verb}", get(Key::To)),
        };
        match effect.action {
            Action::Pace => format!("marches go at {}% of the pace for the turn", figure()),
            Action::Modifier if matches!(amount, Some(Expression::Number(1..))) => {
                format!("the modifier in battle is +{}", get(Key::Value))
            }
            Action::Modifier => format!("the modifier in battle is {}", get(Key::Value)),
            Action::Strength
                if amount
                    .is_some_and(|it| it.has(&|it| !matches!(it, Expression::Number(_) | Expression::Binary(..)))) =>
            {
                format!("{strength} {}", self.change(amount))
            }
            Action::Strength => format!("{strength} {} {}", self.change(amount), self.theatre.measure),
            Action::StrengthPercent => format!("{strength} {}%", self.change(amount)),
            Action::TablePoints => format!("its total in the table {}", self.change(amount)),
            Action::Money => format!("the treasury {}", self.change(amount)),
            Action::Add if is_plural => format!("{counter} {}", self.change(amount).replacen("s by ", " by ", 1)),
            Action::Add => format!("{counter} {}", self.change(amount)),
            Action::Set => match (tag, amount) {
                (Some(tag), Some(&Expression::Number(value))) => self.claim(&tag, value != 0),
                _ => format!("{counter} {} set to {}", if is_plural { "are" } else { "is" }, get(Key::Value)),
            },
            Action::Pass => format!("up to {} of {counter} is passed to {}", figure(), get(Key::To)),
            Action::Raise => {
                let at = or(Key::At, if self.scope.reaches(Scope::Place) { "that place" } else { "its base" });
                format!("a force of {} is raised at {at} for {}", units(), or(Key::Side, "this side"))
            }
            Action::Reinforce => format!("it gains {}", units()),
            Action::Move => format!("it is moved to {}", get(Key::To)),
            Action::Scatter => format!("it scatters to {}", or(Key::To, "its base")),
            Action::Halt => "it goes no further this turn".into(),
            Action::Remove if self.scope == Scope::Commander => "he is killed".into(),
            Action::Remove => "it is removed".into(),
            Action::Join => "it joins the battle".into(),
            Action::SitOut => "it stays out of the battle".into(),
            Action::Experience if self.scope == Scope::Unit => format!("its experience {}", self.change(amount)),
            Action::Experience => format!("each unit's experience {}", self.change(amount)),
            Action::Honour | Action::Scar => {
                let who = if self.scope == Scope::Unit { "it" } else { "each unit" };
                format!("{who} gets the {} {}", effect.action.word(), get(Key::Name))
            }
            Action::Mark => format!("the mark {} is set to {}", get(Key::Name), get(Key::Value)),
            Action::Give => format!("{place} passes to {}", or(Key::To, "this side")),
            Action::Works => format!("the works there are set to {}", get(Key::Value)),
            Action::Link => format!("the link from there to {} is made {}", get(Key::To), get(Key::State)),
            Action::Terrain => format!("{place} becomes {}", get(Key::Terrain)),
            Action::Tell => readers("told of it"),
            Action::Reveal => {
                readers(if self.scope == Scope::Place { "shown what is there" } else { "shown where it is" })
                    .replace("its own", "this")
            }
            Action::Ask => "the umpire decides".into(),
            Action::Remember => format!("the {} is {}", get(Key::Name), get(Key::Value)),
            Action::Run => format!("the rule {} is run", get(Key::Rule)),
            Action::End if effect.get(Key::Winner).is_some() => format!("the campaign is won by {}", get(Key::Winner)),
            Action::End => "the campaign ends in a draw".into(),
        }
    }
}

impl Counter {
    pub fn described(&self) -> String {
        let (name, on, seen_by) = (prose::capitalised(&self.name), self.on.plain(), self.seen_by.plain());
        let kind = if self.is_tag {
            "tag"
        } else if self.is_stock {
            "stock"
        } else {
            "counter"
        };
        format!("{name} is a {kind} on {on}, seen by {seen_by}.")
    }
}
