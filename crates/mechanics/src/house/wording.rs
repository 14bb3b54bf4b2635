//! House rules as clauses. The words come from the rule itself, so they cannot fall out of step with it.

use super::{Change, Counter, Effect, Formula, House, Readers, Rule, Scope, SeenBy, When};
use crate::prelude::*;

/// A sum is put in brackets, to keep it apart from the words round it.
fn term(formula: &Formula) -> String {
    if formula.written.contains(' ') { format!("({})", formula.written) } else { formula.written.clone() }
}

fn changes_by(amount: &Formula) -> String {
    match amount.written.parse::<i64>() {
        Ok(number) => format!("{} by {}", if number < 0 { "falls" } else { "rises" }, number.unsigned_abs()),
        Err(_) => format!("changes by {}", term(amount)),
    }
}

impl House {
    pub(super) fn as_clauses(&self, theatre: &Theatre) -> Vec<Clause> {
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

    pub fn described(&self, rule: &Rule, theatre: &Theatre) -> String {
        let when = match rule.when {
            When::TurnStart => "At the start of each turn",
            When::Ordered => "When it is ordered",
            When::BeforeMarches => "Before the marches",
            When::Entering => "On entering a place",
            When::BeforeBattle => "Before a battle",
            When::AfterBattle => "After a battle",
            When::Taken => "When a place is taken",
            When::AfterMarches => "After the marches and battles",
            When::DayEnd => "At the end of each day",
            When::YearEnd => "When the season closes",
            When::TurnEnd => "At the end of each turn",
        };
        let scope = match (rule.when, rule.scope) {
            (When::Taken, _) | (_, Scope::Campaign) => String::new(),
            (When::Ordered, scope) => format!(" for a {}", scope.word()),
            (_, scope) => format!(", for each {}", scope.word()),
        };
        let condition = rule.condition.as_ref().map(|it| format!(", if {}", it.written)).unwrap_or_default();
        let dice = rule.dice.map(|dice| format!(", roll {}", String::from(dice))).unwrap_or_default();
        let rows = rule.effects.chunk_by(|a, b| a.on == b.on).map(|row| {
            let on = row[0].on.as_ref().map(|rolls| match (*rolls.start(), *rolls.end()) {
                (least, most) if least == most => format!("on {least}, "),
                (least, most) => format!("on {least} to {most}, "),
            });
            on.unwrap_or_default() + &prose::and(row.iter().map(|effect| self.effect(effect, theatre)))
        });
        let about =
            if rule.about.is_empty() { String::new() } else { format!(" {}.", rule.about.trim_end_matches('.')) };
        format!("{}.{about} {when}{scope}{condition}{dice}: {}.", rule.name, rows.collect::<Vec<_>>().join("; "))
    }

    /// What a rule tells is left out, as it may be for one reader only.
    fn effect(&self, effect: &Effect, theatre: &Theatre) -> String {
        let words = match &effect.change {
            Change::Pace(percent) => format!("marches go at {}% of the pace for the turn", term(percent)),
            Change::Modifier(value) => format!("the modifier in battle is {}", term(value)),
            Change::Strength(each) => format!("each unit's strength {} {}", changes_by(each), theatre.measure),
            Change::StrengthPercent(percent) => format!("each unit's strength {}%", changes_by(percent)),
            Change::Money(amount) => format!("the treasury {}", changes_by(amount)),
            Change::Add(counter, amount) => format!("{} {}", self.counters[*counter].name, changes_by(amount)),
            Change::Set(counter, value) => {
                let counter = &self.counters[*counter];
                format!(
                    "{} is set to {}",
                    counter.name,
                    value.written.parse().map_or(value.written.clone(), |value| say!(
                        own_words = "{}",
                        counter.words(value)
                    )
                    .words(theatre))
                )
            }
            Change::Tell(Readers::Everyone, _) => "everyone is told of it".into(),
            Change::Tell(Readers::OwnSide, _) => "its own side is told of it".into(),
            Change::Tell(Readers::Enemies, _) => "its enemies are told of it".into(),
            Change::Tell(Readers::Seat(name), _) => format!("{name} is told of it"),
            Change::Ask(_) => "the umpire decides".into(),
        };
        effect.condition.iter().fold(words, |words, condition| format!("{words} if {}", condition.written))
    }
}

impl Counter {
    fn described(&self) -> String {
        let on = if self.on == Scope::Campaign { "the campaign".into() } else { format!("each {}", self.on.word()) };
        let seen_by = match self.seen_by {
            SeenBy::Everyone => "everyone",
            SeenBy::OwnSide => "its own side",
            SeenBy::Umpire => "the umpire alone",
        };
        format!(
            "{} is a {} on {on}, seen by {seen_by}.",
            prose::capitalised(&self.name),
            if self.is_tag { "tag" } else { "counter" }
        )
    }
}
