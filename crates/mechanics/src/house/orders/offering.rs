//! Lists all that could be named in an order. Where what can follow depends on what came before, it makes several offers.

use super::openings::{Opening, Terms, openings};
use crate::house::language::{Expression, House, Particular, Sort};
use crate::house::reckoning::{Datum, Subject};
use crate::prelude::*;

/// More numbers than this are typed, and so are more places on a grid.
const LONGEST_LIST: usize = 40;
/// Any others can still be typed.
const MOST_CANDIDATES: usize = 300;

/// The choices for the rest of an order's slots, any of which go together.
#[derive(Clone, Default, PartialEq)]
struct Branch {
    choices: Vec<Choices>,
    terms: Terms,
}

impl Opening<'_> {
    fn branches(&self, all: &[Particular], subject: &Subject, named: &mut Vec<String>) -> Vec<Branch> {
        let (index, reckoner) = (named.len(), self.reckoner(subject));
        let Some(particular) = all.get(index) else {
            let terms = self.terms(subject).ok().filter(|_| !self.given.contains(named) && !self.fuel.is_spent());
            return terms.map(|terms| Branch { choices: Vec::new(), terms }).into_iter().collect();
        };
        let (matters, mut shared) = (self.matters(all, index), None);
        let mut follow = |datum: &Datum| {
            let Some(subject) = self.naming(subject, (index, particular), datum) else { return Vec::new() };
            let mut rest = || {
                named.push(reckoner.label_of(datum));
                let rest = self.branches(all, &subject, named);
                named.pop();
                rest
            };
            if matters { rest() } else { shared.get_or_insert_with(rest).clone() }
        };
        let mut data = reckoner.candidates(particular);
        if particular.sort == Sort::Number {
            let range = reckoner.range(particular);
            data.extend(range.clone().take(LONGEST_LIST + 1).map(Datum::Number));
            if data.len() > LONGEST_LIST {
                return span(*range.start(), *range.end(), |number| follow(&Datum::Number(number)));
            }
        }
        let (mut groups, mut count) = (Vec::<(Branch, Vec<Candidate>)>::new(), 0);
        for datum in &data {
            let rests = follow(datum);
            count += usize::from(!rests.is_empty());
            for mut rest in rests {
                let mut candidate = Candidate::from(self.value(datum));
                if matters && rest.choices.is_empty() {
                    candidate = self.priced(candidate, std::mem::take(&mut rest.terms));
                }
                match groups.iter_mut().find(|(own, _)| *own == rest) {
                    Some((_, candidates)) => candidates.push(candidate),
                    None => groups.push((rest, vec![candidate])),
                }
            }
            if count >= MOST_CANDIDATES || self.fuel.is_spent() {
                break;
            }
        }
        let is_on_a_grid = particular.sort == Sort::Place && self.board.view.theatre.map.grid.is_some();
        let branch = |(mut rest, candidates): (Branch, Vec<Candidate>)| {
            let is_typed = is_on_a_grid && candidates.len() > LONGEST_LIST;
            rest.choices.insert(0, if is_typed { Choices::Open(candidates) } else { Choices::OneOf(candidates) });
            rest
        };
        groups.into_iter().map(branch).collect()
    }

    /// Whether anything that is settled after a particular depends on it.
    fn matters(&self, all: &[Particular], index: usize) -> bool {
        let rule = self.board.rule;
        let own = [&rule.condition, &rule.price, &rule.limit, &rule.computer].into_iter().flatten();
        let mut later = all[index + 1..].iter().flat_map(Particular::formulas).chain(own);
        let is_it = |part: &Expression| matches!(part, Expression::Name(name) if *name == all[index].name);
        !self.given.is_empty()
            || (index == 0 && rule.is_an_order_for_a_place())
            || later.any(|it| it.expression.has(&is_it))
    }

    fn priced(&self, candidate: Candidate, terms: Terms) -> Candidate {
        let (house, rule, view) = (self.board.house, self.board.rule, self.board.view);
        let is_fixed = rule.price.as_ref().is_none_or(|price| matches!(price.expression, Expression::Number(_)));
        let note = terms.price.filter(|_| rule.paid_in.is_some() && !is_fixed);
        let note = note.map(|price| house.price(rule, price, view.theatre).into());
        Candidate { cost: self.cost(terms), worth: terms.worth, note, ..candidate }
    }

    fn offer(&self, Branch { choices, terms }: Branch) -> Offer {
        let (house, rule, view) = (self.board.house, self.board.rule, self.board.view);
        let labels = rule.particulars().iter().map(|it| prose::capitalised(&it.name)).collect();
        let title = Title {
            name: self.title.clone(),
            help: house.help(rule, view.theatre),
            labels,
            is_asked: rule.is_a_choice(),
        };
        let choices: Vec<_> =
            [Choices::given(Value::Text(self.title.to_string()))].into_iter().chain(choices).collect();
        let offer = Offer::new(self.verb, self.force, choices).costing(self.cost(terms)).rated(terms.worth);
        Offer { then: self.then, title: Some(title.into()), ..offer }
    }
}

/// For a number with too many values to try: from the first that will do, up to where halving finds that they stop.
fn span(least: i64, most: i64, mut follow: impl FnMut(i64) -> Vec<Branch>) -> Vec<Branch> {
    let first = (least..=most).take(LONGEST_LIST).find_map(|number| Some((number, follow(number).into_iter().next()?)));
    let Some((least, mut rest)) = first else { return Vec::new() };
    let (mut good, mut bad) = (least, most + 1);
    while bad - good > 1 {
        let middle = good.midpoint(bad);
        if follow(middle).iter().any(|other| other.choices == rest.choices) { good = middle } else { bad = middle }
    }
    rest.choices.insert(0, Choices::Between(least, good));
    vec![rest]
}

pub fn offer(house: &House, view: &View, offers: &mut Offers) {
    for opening in openings(house, view) {
        let branches = match offers.vetted {
            // It has been vetted in full already.
            Some(order) if opening.is_for(order) => {
                let choices = order.values[1..].iter().cloned().map(Choices::given).collect();
                vec![Branch { choices, terms: Terms::default() }]
            }
            None if offers.wants(opening.verb) => {
                opening.branches(&opening.board.rule.particulars(), &opening.subject, &mut Vec::new())
            }
            _ => Vec::new(),
        };
        offers.extend(branches.into_iter().map(|branch| opening.offer(branch)));
    }
}

pub fn withheld(house: &House, view: &View, force: Handle) -> Vec<(String, String)> {
    let why = |opening: &Opening| {
        let is_empty = || opening.branches(&opening.board.rule.takes, &opening.subject, &mut Vec::new()).is_empty();
        let why = opening.terms(&opening.subject).err();
        let why = why.or_else(|| is_empty().then(|| "there is nothing that it could be ordered with".into()));
        Some((opening.title.to_string(), why?))
    };
    let all = openings(house, view);
    all.iter().filter(|it| it.force == Some(force) && !it.then && it.given.is_empty()).filter_map(why).collect()
}
