//! What a player may name. A seat is allowed whatever he cannot tell is wrong, and the truth is tried when the rule runs.

use std::ops::RangeInclusive;

use super::reckoner::Reckoner;
use super::subject::{Datum, Subject};
use crate::house::language::{Expression, Formula, Particular, Rule, Sort};

impl Reckoner<'_> {
    pub fn range(self, particular: &Particular) -> RangeInclusive<i64> {
        let bound = |formula: &Option<Formula>| self.number(&formula.as_ref()?.expression);
        bound(&particular.least).unwrap_or(1)..=bound(&particular.most).unwrap_or(Expression::LARGEST)
    }

    /// The things or the options, before any condition on them.
    pub fn candidates(self, particular: &Particular) -> Vec<Datum> {
        let things = particular.among.as_ref().and_then(|among| self.possible(&among.expression));
        let options = particular.options.iter().map(|option| Datum::Words(option.to_string()));
        things.into_iter().flat_map(|(things, _)| things).map(Datum::Thing).chain(options).collect()
    }

    /// The one that goes by just these words.
    pub fn find(self, particular: &Particular, words: &str) -> Option<Datum> {
        match particular.sort {
            Sort::Number => words.parse().ok().filter(|it| self.range(particular).contains(it)).map(Datum::Number),
            _ => self.candidates(particular).into_iter().find(|datum| self.label_of(datum) == words),
        }
    }

    /// The subject once the rule's particular at `index` has been named, unless its condition is against that.
    pub fn naming(self, rule: &Rule, (index, particular): (usize, &Particular), datum: &Datum) -> Option<Subject> {
        let mut subject = self.subject.clone();
        match datum {
            Datum::Thing(place) if index == 0 && rule.is_an_order_for_a_place() => subject.own.place = place.place,
            _ => subject.names.push((particular.name.clone(), datum.clone())),
        }
        let reckoner = Reckoner::new(self.board, &subject, self.fuel);
        let reckoner = if let Datum::Thing(thing) = datum { reckoner.at(thing) } else { reckoner };
        let holds = particular.condition.as_ref().and_then(|condition| reckoner.holds(&condition.expression));
        (holds != Some(false) && !self.fuel.is_spent()).then_some(subject)
    }
}
