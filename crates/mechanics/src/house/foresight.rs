//! Whether an order of the umpire's invention would come to nothing, as far as the seat can tell.

use super::tally::Readings;
use super::{Change, Expression, Fact, House, Operator, Rule, Scope, SeenBy, When};
use crate::prelude::*;

impl House {
    /// Why it is of no use to order this rule, for a force or for none.
    pub(super) fn futility(&self, rule: &Rule, view: &View, force: Option<&Sighting>) -> Option<String> {
        let condition = rule.condition.as_ref()?;
        let foresight = Foresight { house: self, rule, view, force };
        (foresight.value(&condition.expression)? == 0).then(|| format!("it needs {}", condition.written))
    }
}

struct Foresight<'a> {
    house: &'a House,
    rule: &'a Rule,
    view: &'a View<'a>,
    force: Option<&'a Sighting>,
}

impl Foresight<'_> {
    /// There is none for what is secret, or may yet change before the order is carried out.
    fn value(&self, expression: &Expression) -> Option<i64> {
        let date = self.view.date();
        let value = match expression {
            Expression::Number(number) => *number,
            Expression::Fact(Fact::Turn) => i64::from(self.view.clock.turn.0) + 1,
            Expression::Fact(Fact::Year) => date.year.into(),
            Expression::Fact(Fact::Night) => date.night.into(),
            Expression::Fact(_) | Expression::Words(_) => return None,
            Expression::Counter(index) => self.counter(*index)?,
            Expression::Not(inner) => (self.value(inner)? == 0).into(),
            Expression::Binary(operator, pair) => match (operator, pair.each_ref().map(|sum| self.value(sum))) {
                (Operator::And, [Some(0), _] | [_, Some(0)]) => 0,
                (_, [a, b]) => operator.apply([a?, b?]),
            },
        };
        Some(value.clamp(-Expression::LARGEST, Expression::LARGEST))
    }

    fn counter(&self, index: usize) -> Option<i64> {
        let counter = &self.house.counters[index];
        let earlier = self.house.rules.iter().take_while(|rule| rule.id != self.rule.id);
        let mut effects = earlier.filter(|rule| rule.when == When::Ordered).flat_map(|rule| &rule.effects);
        if effects.any(|it| matches!(it.change, Change::Add(own, _) | Change::Set(own, _) if own == index)) {
            return None;
        }
        let on = match (counter.on, counter.seen_by) {
            (_, SeenBy::Umpire) => return None,
            (Scope::Campaign, SeenBy::Everyone) => None,
            (Scope::Side, _) => Some(&self.view.theatre.side(self.view.side()?).name),
            (Scope::Force, _) => Some(&self.force?.name),
            _ => return None,
        };
        let readings = &self.view.knowledge.parts.get::<Readings>()?.0;
        // One at nothing is not listed, and nor is one that he has not been shown, so only a listed one is known.
        let reading = readings.iter().find(|it| it.name == counter.name && it.on.as_ref() == on)?;
        Some(reading.value.unwrap_or(1))
    }
}
