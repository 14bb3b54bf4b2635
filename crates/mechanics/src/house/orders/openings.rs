//! Which rules a seat can order or answer now, and whether he can tell that one would come to nothing.

use super::verbs::{BY_COURIER, is_ours, verb_of, words_of};
use crate::house::language::{Expression, Formula, House, Particular, Rule, Scope, Sort, When};
use crate::house::pending::Questions;
use crate::house::reckoning::{Datum, Foresight, Fuel, Reckoner, Subject, Thing};
use crate::prelude::*;

/// One rule, for one force or for none, before anything is named.
pub(super) struct Opening<'a> {
    pub board: Foresight<'a>,
    pub verb: &'static Verb,
    pub title: Name,
    pub force: Option<Handle>,
    pub then: bool,
    pub subject: Subject,
    /// What others have chosen.
    pub taken: Vec<Vec<String>>,
    /// What he has ordered of it already.
    pub given: Vec<Vec<String>>,
    pub fuel: Fuel,
}

/// What an order that can be given comes to.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Terms {
    pub price: Option<i64>,
    pub worth: i32,
}

pub(super) fn openings<'a>(house: &'a House, view: &'a View<'a>) -> Vec<Opening<'a>> {
    let (mut all, Some(side)) = (Vec::new(), view.side()) else { return Vec::new() };
    let open = |rule: &'a Rule, title: &Name, force: Option<Handle>, subject| {
        let given = view.orders.iter().filter(|order| is_ours(order) && order.subject == force);
        let given =
            given.map(|order| words_of(view, order)).filter(|(own, _)| *own == **title).map(|it| it.1).collect();
        let (board, title) = (Foresight { house, rule, view }, title.clone());
        Opening {
            board,
            verb: verb_of(rule),
            title,
            force,
            then: false,
            subject,
            taken: Vec::new(),
            given,
            fuel: Fuel::full(),
        }
    };
    for question in view.knowledge.parts.get::<Questions>().into_iter().flat_map(|questions| &questions.0) {
        let is_its_time = |rule: &&Rule| view.stage() == Some(if rule.waits { Stage::Table } else { Stage::Orders });
        let rule = house.rule(&question.rule).filter(|rule| rule.is_a_choice() && !rule.is_off).filter(is_its_time);
        let opening = rule.map(|rule| open(rule, &question.title, None, question.subject.clone()));
        all.extend(opening.map(|opening| Opening { taken: question.taken.clone(), ..opening }));
    }
    let here = view.knowledge.command.headquarters.and_then(|own| view.force(own).at);
    for rule in house.at(When::Ordered).filter(|_| view.stage() == Some(Stage::Orders)) {
        if rule.scope != Scope::Force {
            all.push(open(rule, &rule.name, None, Thing { scope: rule.scope, ..Thing::of_side(side) }.into()));
            continue;
        }
        let troops = view.awaiting_orders().filter(|(_, force)| {
            force.kind == ForceKind::Troops && (force.at.is_some() || force.marks.has(Sighting::ROSTER))
        });
        for (handle, force) in troops.filter(|&(handle, _)| view.is_in_focus(handle)) {
            let at =
                |place| open(rule, &rule.name, Some(handle), Thing::of_force(handle.into(), force.side, place).into());
            if view.is_in_sight(force) && (Some(force.seat) == view.seat || force.at == here) {
                all.push(at(force.at));
            } else {
                let later = [false, true].into_iter().filter_map(|then| view.opening(handle, then));
                all.extend(later.map(|it| Opening { verb: &BY_COURIER, then: it.then, ..at(Some(it.at)) }));
            }
        }
    }
    all
}

/// The rule that an order's title stands for.
pub(super) fn titled<'a>(house: &'a House, view: &View, title: &str) -> Option<&'a Rule> {
    let (questions, wanted) = (view.knowledge.parts.read::<Questions>(), names::fold(title));
    let asked = questions.0.iter().find(|question| names::fold(&question.title) == wanted);
    house.rule(asked.map_or(title, |question| &question.rule))
}

pub fn particulars(house: &House, view: &View, title: &str) -> Option<Vec<Slot>> {
    let slot = |particular: &Particular| {
        let joint = Particular::JOINTS.into_iter().find(|&joint| joint == particular.joint);
        let kind = match particular.sort {
            Sort::Place => SlotKind::Place,
            Sort::Force => SlotKind::Force,
            Sort::Side => SlotKind::Side,
            Sort::Number => SlotKind::Number,
            Sort::Unit | Sort::Commander | Sort::Choice => SlotKind::Words,
        };
        Slot::new(joint.unwrap_or(Particular::JOINTS[0]), kind)
    };
    let rule = titled(house, view, title)?;
    // An order for a place that takes nothing more has a verb of its own.
    Some(if rule.takes.is_empty() { Vec::new() } else { rule.particulars().iter().map(slot).collect() })
}

impl Opening<'_> {
    pub fn reckoner<'s>(&'s self, subject: &'s Subject) -> Reckoner<'s> {
        Reckoner::new(&self.board, subject, &self.fuel)
    }

    pub fn is_for(&self, order: &Order) -> bool {
        let is_its_title =
            |value: &Value| matches!(value, Value::Text(text) if names::fold(text) == names::fold(&self.title));
        order.is(self.verb)
            && (self.force, self.then) == (order.subject, order.then)
            && order.values.first().is_some_and(is_its_title)
    }

    /// As it is in an order.
    pub fn value(&self, datum: &Datum) -> Value {
        match datum {
            &Datum::Number(number) => Value::Number(number),
            &Datum::Thing(Thing { scope: Scope::Place, place: Some(place), .. }) => Value::Place(place),
            &Datum::Thing(Thing { scope: Scope::Side, side, .. }) => Value::Side(side),
            &Datum::Thing(Thing { scope: Scope::Force, force: Some(force), .. }) => Value::Force(force.into()),
            other => Value::Text(self.reckoner(&self.subject).label_of(other)),
        }
    }

    /// The subject with one more particular named, unless he can tell that it is not allowed.
    pub fn naming(&self, subject: &Subject, which: (usize, &Particular), datum: &Datum) -> Option<Subject> {
        let reckoner = self.reckoner(subject);
        let is_taken = |others: &Vec<String>| others.get(which.0) == Some(&reckoner.label_of(datum));
        reckoner.naming(self.board.rule, which, datum).filter(|_| !(which.1.is_once && self.taken.iter().any(is_taken)))
    }

    /// Why it would be of no use to order it, with as much as is named in `subject`.
    pub fn terms(&self, subject: &Subject) -> Result<Terms, String> {
        let (Foresight { house, rule, view }, reckoner) = (&self.board, self.reckoner(subject));
        let number = |formula: &Option<Formula>| reckoner.number(&formula.as_ref()?.expression);
        let limit = if rule.is_a_choice() { Some(1) } else { number(&rule.limit) };
        match limit.filter(|&limit| self.given.len() as i64 >= limit) {
            Some(..=0) => return Err("you have none to give this turn".into()),
            Some(_) => return Err("you have given it as often as you can this turn; withdraw one first".into()),
            None => {}
        }
        // One that is sent may find things otherwise when it gets there.
        if let Some(condition) = rule.condition.as_ref().filter(|_| !rule.is_a_choice() && !self.then)
            && reckoner.holds(&condition.expression) == Some(false)
        {
            return Err(format!("it needs that {}", house.plain(&condition.expression, rule.scope, view.theatre)));
        }
        let price = number(&rule.price).map(|price| price.max(0));
        match price.zip(self.to_spare(subject)) {
            Some((price, spare)) if price > spare.max(0) => Err(format!(
                "it needs {}, and you have {} to spare",
                house.price(rule, price, view.theatre),
                spare.max(0)
            )),
            _ => Ok(Terms { price, worth: number(&rule.computer).unwrap_or(0) as i32 }),
        }
    }

    /// What it is paid from, less what his other orders will take of that.
    fn to_spare(&self, subject: &Subject) -> Option<i64> {
        let Foresight { house, rule, view } = self.board;
        let Some(index) = rule.paid_in else { return Some(view.spare_money()) };
        let on = house.counters[index].on;
        let cost = |order: &Order| {
            let (title, words) = words_of(view, order);
            let other = titled(house, view, &title).filter(|other| other.paid_in == Some(index))?;
            let own = match order.subject {
                Some(force) => Thing::of_force(force.into(), view.force(force).side, view.force(force).at),
                None => Thing { scope: other.scope, ..Thing::of_side(view.side()?) },
            };
            let mut theirs = Subject::from(own);
            for (which, words) in other.particulars().iter().enumerate().zip(&words) {
                let reckoner = self.reckoner(&theirs);
                theirs = reckoner.naming(other, which, &reckoner.find(which.1, words)?)?;
            }
            let reckoner = self.reckoner(&theirs);
            let is_one_purse = reckoner.within(&theirs.own, on) == reckoner.within(&subject.own, on);
            reckoner.number(&other.price.as_ref().filter(|_| is_one_purse)?.expression)
        };
        let committed: i64 = view.orders.iter().filter(|order| is_ours(order)).filter_map(cost).sum();
        Some(
            self.reckoner(subject).number(&Expression::Counter(index))?
                - house.counters[index].range.start()
                - committed,
        )
    }

    /// What goes on the order, which counts only money.
    pub fn cost(&self, terms: Terms) -> i64 {
        terms.price.filter(|_| self.board.rule.paid_in.is_none()).unwrap_or(0)
    }
}
