//! Says what is wrong with an order, as far as its writer could tell.

use super::openings::{Opening, Terms, openings, titled};
use super::verbs::{BY_COURIER, VERBS, is_ours, verb_of};
use crate::house::language::{House, Particular, Rule, Sort, When};
use crate::house::reckoning::{Datum, Subject};
use crate::prelude::*;

impl Opening<'_> {
    /// Words are the only values that the parser cannot look up, so a part of one will do here.
    fn read(&self, subject: &Subject, which: (usize, &Particular), value: &Value) -> Result<(Datum, Subject), Refusal> {
        let (reckoner, particular) = (self.reckoner(subject), which.1);
        let asked = prose::value(self.board.view, value);
        let all = || reckoner.candidates(particular).into_iter().map(|datum| (reckoner.label_of(&datum), datum));
        let loosely = || {
            let all: Vec<_> = all().filter(|_| matches!(value, Value::Text(_))).collect();
            names::find("choice", &asked, all.iter().map(|(label, datum)| (datum.clone(), label.as_str()))).ok()
        };
        let datum = reckoner.find(particular, &asked).or_else(loosely);
        if let Some(named) = datum.and_then(|datum| Some((datum.clone(), self.naming(subject, which, &datum)?))) {
            return Ok(named);
        }
        let (name, range) = (&particular.name, reckoner.range(particular));
        let open: Vec<_> =
            all().filter(|(_, datum)| self.naming(subject, which, datum).is_some()).map(|it| it.0).collect();
        match particular.sort {
            Sort::Number if !range.is_empty() && !asked.parse().is_ok_and(|number| range.contains(&number)) => {
                refuse!("{asked} is out of range for the {name}; give {} to {}.", range.start(), range.end())
            }
            _ if open.is_empty() => refuse!("{asked} cannot be chosen as the {name}."),
            _ => refuse!("{asked} cannot be chosen as the {name}; you can choose {}.", prose::some(open)),
        }
    }

    fn vet(&self, order: &Order) -> Result<(Vec<Datum>, Terms), Refusal> {
        let (all, title) = (self.board.rule.particulars(), &self.title);
        let futile = |why: String| Refusal(format!("{title} would come to nothing, as {why}."));
        if order.values.len() != all.len() + 1 {
            refuse!("Write that order like this: {}", prose::usage_as(self.board.view, self.verb, title));
        }
        self.terms(&self.subject).map_err(futile)?;
        let (mut subject, mut data) = (self.subject.clone(), Vec::new());
        for (which, value) in all.iter().enumerate().zip(&order.values[1..]) {
            let datum;
            (datum, subject) = self.read(&subject, which, value)?;
            data.push(datum);
        }
        if self.given.contains(&data.iter().map(|datum| self.reckoner(&subject).label_of(datum)).collect()) {
            refuse!("You have given that order already.");
        }
        Ok((data, self.terms(&subject).map_err(futile)?))
    }
}

pub fn vet(house: &House, view: &View, order: &Order) -> Result<(), Refusal> {
    let Some(Value::Text(asked)) = order.values.first().filter(|_| is_ours(order)) else { return Ok(()) };
    let all = openings(house, view);
    if let Some(opening) = all.iter().find(|opening| opening.is_for(order)) {
        return opening.vet(order).map(drop);
    }
    let begins_so =
        |rule: &&Rule| rule.when == When::Ordered && names::fold(asked).starts_with(&names::fold(&rule.name));
    let Some(rule) =
        titled(house, view, asked).or_else(|| house.rules.iter().filter(begins_so).max_by_key(|it| it.name.len()))
    else {
        return Ok(());
    };
    if rule.is_off {
        refuse!("The umpire has switched {} off.", rule.name);
    }
    if rule.when != When::Ordered && !rule.is_a_choice() {
        refuse!("{} is a rule that runs by itself, and cannot be ordered.", rule.name);
    }
    let is_its = |it: &&Opening| it.board.rule.id == rule.id && (order.subject.is_none() || it.force == order.subject);
    let opening = all.iter().find(is_its);
    let (verb, title) = opening.map_or((verb_of(rule), &rule.name), |opening| (opening.verb, &opening.title));
    if names::fold(asked) == names::fold(title) && (order.is(verb) || (opening.is_none() && order.is(&BY_COURIER))) {
        return Ok(());
    }
    let line = VERBS.iter().find(|own| order.is(own)).map(|own| prose::order(view, own, order)).unwrap_or_default();
    // A line whose particulars could not be read has been taken for one long name.
    let fault = parse::order(view, &[verb], &line).err().filter(|it| it.0.starts_with("There is no"));
    let fault = match fault {
        Some(fault) => fault.0 + " ",
        None if verb.key == BY_COURIER.key && order.subject.is_some() => {
            "That force is not with you, so the order must be sent. ".into()
        }
        None if !rule.is_a_choice() && verb.has_subject() != order.subject.is_some() => {
            format!("{title} is an order for a {}. ", rule.scope.word())
        }
        None => String::new(),
    };
    refuse!("{fault}Write that order like this: {}", prose::usage_as(view, verb, title))
}

/// Gives an order its price, and its particulars their full names. A handle would mean nothing to a courier.
pub fn plot(house: &House, view: &View, order: &mut Order) {
    let all = openings(house, view);
    let Some(opening) = all.iter().find(|opening| opening.is_for(order)) else { return };
    let Ok((data, terms)) = opening.vet(order) else { return };
    let value = |datum| match opening.value(datum) {
        force @ Value::Force(_) if opening.verb.takes().is_some() => Value::Text(prose::value(view, &force)),
        value => value,
    };
    order.values.splice(1.., data.iter().map(value));
    order.cost = opening.cost(terms);
}
