//! Works an expression out.

use std::cell::Cell;

use super::board::Board;
use super::subject::{Datum, Subject, Thing};
use crate::house::language::{Expression, Fact, Function, Kind, Operator, Scope};
use crate::prelude::*;

/// How much more working out a rule is allowed, so that groups within groups come to an end on any map.
pub struct Fuel(Cell<usize>);

impl Fuel {
    /// For one rule at one moment, or for one order as it is offered.
    pub const STEPS: usize = 1_000_000;

    pub fn full() -> Self {
        Self(Self::STEPS.into())
    }

    pub fn burn(&self, steps: usize) -> Option<()> {
        self.0.set(self.0.get().saturating_sub(steps));
        (!self.is_spent()).then_some(())
    }

    pub fn is_spent(&self) -> bool {
        self.0.get() == 0
    }
}

/// Its answers are `None` for what cannot be known, and once its fuel is spent.
#[derive(Clone, Copy)]
pub struct Reckoner<'a> {
    pub(super) board: &'a dyn Board,
    pub(super) subject: &'a Subject,
    pub(super) fuel: &'a Fuel,
    /// What bare words speak of.
    pub it: &'a Thing,
    /// The side whose own forces and places are meant.
    pub us: Option<SideId>,
    /// Who is looking at `it`, and from where.
    pub(super) onlooker: (Option<SideId>, Option<PlaceId>),
}

impl<'a> Reckoner<'a> {
    pub fn new(board: &'a dyn Board, subject: &'a Subject, fuel: &'a Fuel) -> Self {
        let it = &subject.own;
        Self { board, subject, fuel, it, us: it.side, onlooker: (it.side, it.place) }
    }

    /// The same, with bare words speaking of something else.
    pub fn at(self, it: &'a Thing) -> Self {
        let us = if it.scope == Scope::Side { it.side } else { self.us.or(it.side) };
        Self { it, us, onlooker: (self.us.or(it.side), self.it.place.or(self.onlooker.1)), ..self }
    }

    /// What is missing from the truth is nothing, but what is missing from a view may be anything.
    pub(super) fn or_nothing(self, found: Option<Datum>) -> Option<Datum> {
        found.or(self.board.is_whole().then_some(Datum::Nothing))
    }

    pub fn number(self, expression: &Expression) -> Option<i64> {
        Some(if let Datum::Number(number) = self.value(expression)? { number } else { 0 })
    }

    pub fn holds(self, condition: &Expression) -> Option<bool> {
        self.number(condition).map(|number| number != 0)
    }

    pub fn words(self, expression: &Expression) -> Option<String> {
        self.value(expression).map(|datum| self.name_of(&datum))
    }

    pub fn name_of(self, datum: &Datum) -> String {
        let theatre = self.board.theatre();
        let name = |thing: &Thing| match thing.scope {
            Scope::Campaign => None,
            Scope::Side => Some(theatre.side(thing.side?).name.to_string()),
            Scope::Place => Some(theatre.place_name(thing.place?).into()),
            Scope::Force => Some(self.board.troops(thing.force?).name.to_string()),
            Scope::Commander | Scope::Unit => thing.name.as_ref().map(Name::to_string),
        };
        match datum {
            Datum::Number(number) => number.to_string(),
            Datum::Words(words) => words.clone(),
            Datum::Thing(thing) => name(thing).unwrap_or_default(),
            Datum::Nothing => String::new(),
        }
    }

    /// As [`name_of`](Self::name_of), with a unit's force.
    pub fn label_of(self, datum: &Datum) -> String {
        match datum {
            Datum::Thing(Thing { scope: Scope::Unit, force: Some(force), .. }) => {
                format!("{} of {}", self.name_of(datum), self.board.troops(*force).name)
            }
            _ => self.name_of(datum),
        }
    }

    pub(super) fn place(self, place: PlaceId) -> Thing {
        Thing::of_place(place, self.board.ground(place).holder)
    }

    /// The side, place or force that a thing belongs to, or the thing itself.
    pub fn within(self, thing: &Thing, scope: Scope) -> Option<Thing> {
        match scope {
            Scope::Side => thing.side.map(Thing::of_side),
            Scope::Place => thing.place.map(|place| self.place(place)),
            Scope::Force => Some(Thing::of_force(thing.force?, thing.side?, thing.place)),
            _ => (thing.scope == scope).then(|| thing.clone()),
        }
    }

    pub fn value(self, expression: &Expression) -> Option<Datum> {
        self.fuel.burn(1)?;
        let datum = match expression {
            Expression::Number(number) => Datum::Number(*number),
            Expression::Words(words) => Datum::Words(words.clone()),
            Expression::Text(parts) => Datum::Words(parts.iter().map(|part| self.words(part)).collect::<Option<_>>()?),
            Expression::Side(side) => Datum::Thing(Thing::of_side(*side)),
            Expression::Place(place) => Datum::Thing(self.place(*place)),
            Expression::Fact(fact) => match self.or_nothing(self.fact(*fact))? {
                Datum::Nothing if fact.kind() == Kind::Number => Datum::Number(0),
                datum => datum,
            },
            Expression::Counter(index) => {
                Datum::Number(self.board.counter(*index, self.it).or(self.board.is_whole().then_some(0))?)
            }
            Expression::Name(name) => {
                self.or_nothing(self.subject.names.iter().rfind(|(own, _)| own == name).map(|it| it.1.clone()))?
            }
            Expression::This(scope) => self.or_nothing(self.within(&self.subject.own, *scope).map(Datum::Thing))?,
            Expression::Of(pair) => match self.value(&pair[1])? {
                Datum::Thing(thing) => self.at(&thing).value(&pair[0])?,
                _ => self.at(&Thing::CAMPAIGN).value(&pair[0])?,
            },
            Expression::Not(inner) => (!self.holds(inner)?).into(),
            Expression::Binary(operator, pair) => Datum::Number(self.binary(*operator, pair)?),
            Expression::Call(function, arguments) => self.call(*function, arguments)?,
            // Where one thing is wanted, it is the first.
            Expression::Group(_) => self.all(expression)?.into_iter().next().into(),
        };
        Some(match datum {
            Datum::Number(number) => Datum::Number(number.clamp(-Expression::LARGEST, Expression::LARGEST)),
            other => other,
        })
    }

    fn binary(self, operator: Operator, [a, b]: &[Expression; 2]) -> Option<i64> {
        if let Operator::And | Operator::Or = operator {
            // Either half can settle it, whether or not the other is known.
            let (settling, first) = (Some(operator == Operator::Or), self.holds(a));
            let second = if first == settling { first } else { self.holds(b) };
            return if second == settling { second } else { first.and(second) }.map(i64::from);
        }
        let is_alike = match (self.value(a)?, self.value(b)?) {
            (Datum::Number(a), Datum::Number(b)) => return Some(operator.apply([a, b])),
            (Datum::Number(a), Datum::Nothing) => return Some(operator.apply([a, 0])),
            (Datum::Nothing, Datum::Number(b)) => return Some(operator.apply([0, b])),
            (Datum::Nothing, Datum::Nothing) => return Some(operator.apply([0, 0])),
            (Datum::Thing(a), Datum::Thing(b)) if a.scope == b.scope && operator != Operator::Has => a.is(&b),
            (a, b) => {
                let [a, b] = [a, b].map(|datum| names::fold(&self.name_of(&datum)));
                if operator == Operator::Has { a.contains(&b) } else { a == b }
            }
        };
        Some((is_alike != (operator == Operator::Unequal)).into())
    }

    pub(super) fn steps(self, a: Option<PlaceId>, b: Option<PlaceId>) -> Option<i64> {
        let steps = a.zip(b).map(|(a, b)| self.board.theatre().map.distance(a, b).into());
        steps.or(self.board.is_whole().then_some(Expression::LARGEST))
    }

    fn measured(self, measure: &Expression, things: Vec<Thing>) -> Option<Vec<(i64, Thing)>> {
        things.into_iter().map(|thing| Some((self.at(&thing).number(measure)?, thing))).collect()
    }

    /// Of equals, the first in the scenario's order is taken.
    fn call(self, function: Function, arguments: &[Expression]) -> Option<Datum> {
        let (first, last) = (arguments.first()?, arguments.last()?);
        let measured = || self.measured(first, self.all(last)?);
        let numbers = || Some(measured()?.into_iter().map(|(number, _)| number));
        let lowest = |all: Vec<(i64, Thing)>, sign: i64| all.into_iter().min_by_key(|it| it.0 * sign).map(|it| it.1);
        let place = |thing| Some(self.value(thing)?.thing().and_then(|thing| thing.place));
        Some(Datum::Number(match function {
            Function::Count => self.all(last)?.len() as i64,
            Function::Any => (!self.all(last)?.is_empty()).into(),
            Function::Sum => numbers()?.sum(),
            Function::Most => numbers()?.max().unwrap_or(0),
            Function::Least => numbers()?.min().unwrap_or(0),
            Function::Best => return Some(lowest(measured()?, -1).into()),
            Function::Worst => return Some(lowest(measured()?, 1).into()),
            Function::Nearest => {
                let distance = Expression::Fact(Fact::Distance);
                return Some(lowest(self.measured(&distance, self.all(last)?)?, 1).into());
            }
            Function::Rank => {
                let Some(own) = self.it.side.map(Thing::of_side) else { return Some(Datum::Number(0)) };
                let (own, all) = (self.at(&own).number(first)?, self.measured(first, self.sides(false))?);
                1 + all.iter().filter(|(other, _)| *other > own).count() as i64
            }
            Function::Steps => self.steps(place(first)?, place(last)?)?,
            Function::Max => self.number(first)?.max(self.number(last)?),
            Function::Min => self.number(first)?.min(self.number(last)?),
        }))
    }
}
