//! The orders that can be given now, and the check of an order against them.

use crate::{Handle, Map, Order, PlaceId, Refusal, Slot, SlotKind, Term, Text, Value, Verb, View, prose, refuse};

/// The longest free text in an order, in characters.
const LONGEST_TEXT: usize = 10_000;
const LONGEST_WORDS: usize = 80;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    pub verb: &'static Verb,
    pub subject: Option<Handle>,
    /// It is for an order to follow the force's others.
    pub then: bool,
    /// One for each slot of the verb.
    pub choices: Vec<Choices>,
    pub title: Option<Box<Title>>,
    /// Its price, before that of any candidate.
    pub cost: i64,
    /// How good it looks to a computer commander, before the worth of any candidate.
    pub worth: i32,
    /// It can be taken up while a question stands at the table, and leaves that standing.
    pub is_aside: bool,
}

/// What an order of the umpire's own invention has in place of its verb's label, help and slots' labels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Title {
    pub name: crate::Name,
    pub help: String,
    /// For each slot after the one that has its name.
    pub labels: Vec<String>,
    /// It answers a choice that has been put to the seat.
    pub is_asked: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choices {
    OneOf(Vec<Candidate>),
    /// Settled already, so that a form need not ask.
    Given(Box<Candidate>),
    /// At least one, for a [`SlotKind::List`].
    SomeOf(Vec<Candidate>),
    /// Whatever the slot's kind allows, where there is too much to list. These are suggestions.
    Open(Vec<Candidate>),
    Between(i64, i64),
    /// Whatever the slot's kind allows.
    Free,
    /// Any text, or none.
    Optional,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    pub value: Value,
    pub cost: i64,
    /// What the commander should know before he picks it.
    pub note: Option<Text>,
    /// The places that the force would go through.
    pub path: Vec<PlaceId>,
    /// How good a choice it looks to a computer commander, with 0 for as good as doing nothing.
    pub worth: i32,
}

/// What a commander should know of how a force stands, or of where its orders will take it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    pub text: String,
    pub is_warning: bool,
}

impl Remark {
    pub fn plain(text: String) -> Self {
        Self { text, is_warning: false }
    }

    pub fn warning(text: String) -> Self {
        Self { text, is_warning: true }
    }
}

impl From<Value> for Candidate {
    fn from(value: Value) -> Self {
        Self { value, cost: 0, note: None, path: Vec::new(), worth: 0 }
    }
}

impl Candidate {
    pub fn rated(value: Value, worth: impl Into<i32>) -> Self {
        Self { worth: worth.into(), ..value.into() }
    }

    /// The end of a way.
    pub fn reached_by(path: Vec<PlaceId>) -> Self {
        let end = Value::Place(path[path.len() - 1]);
        Self { path, ..end.into() }
    }

    pub fn noting(self, note: impl Into<Text>) -> Self {
        Self { note: Some(note.into()), ..self }
    }

    /// Words are the same however they are spelt.
    fn is(&self, value: &Value) -> bool {
        self.value == *value
            || matches!((&self.value, value), (Value::Text(own), Value::Text(asked)) if crate::names::fold(own) == crate::names::fold(asked))
    }
}

impl Choices {
    pub fn one_of<C: Into<Candidate>>(candidates: impl IntoIterator<Item = C>) -> Self {
        Self::OneOf(candidates.into_iter().map(Into::into).collect())
    }

    pub fn given(only: impl Into<Candidate>) -> Self {
        Self::Given(Box::new(only.into()))
    }

    pub fn open(suggestions: impl IntoIterator<Item = Value>) -> Self {
        Self::Open(suggestions.into_iter().map(Into::into).collect())
    }

    pub fn anywhere(map: &Map) -> Self {
        let named = map.named().map(Value::Place);
        if map.grid.is_some() { Self::open(named) } else { Self::one_of(named) }
    }

    pub fn some_of(values: impl IntoIterator<Item = Value>) -> Self {
        Self::SomeOf(values.into_iter().map(Into::into).collect())
    }

    /// Every word of a [`SlotKind::Choice`].
    pub fn words(words: &[Term]) -> Self {
        Self::one_of(words.iter().copied().map(Value::Choice))
    }

    pub fn candidates(&self) -> &[Candidate] {
        match self {
            Self::OneOf(candidates) | Self::SomeOf(candidates) | Self::Open(candidates) => candidates,
            Self::Given(candidate) => std::slice::from_ref(candidate),
            Self::Between(..) | Self::Free | Self::Optional => &[],
        }
    }

    fn is_empty(&self) -> bool {
        match self {
            Self::OneOf(candidates) | Self::SomeOf(candidates) => candidates.is_empty(),
            Self::Between(least, most) => least > most,
            Self::Given(_) | Self::Open(_) | Self::Free | Self::Optional => false,
        }
    }

    fn allow(&self, value: &Value) -> bool {
        match (self, value) {
            (Self::SomeOf(_), Value::List(values)) => values.iter().all(|one| self.allow(one)),
            (Self::OneOf(_) | Self::SomeOf(_) | Self::Given(_), _) => self.candidates().iter().any(|it| it.is(value)),
            (&Self::Between(least, most), _) => (least..=most).contains(&value.number()),
            (Self::Open(_) | Self::Free | Self::Optional, _) => true,
        }
    }

    /// The price of `value`, if it is one of these.
    fn price(&self, view: &View, slot: &Slot, value: &Value) -> Result<i64, Refusal> {
        match (self, value) {
            (Self::SomeOf(_), Value::List(values)) if values.is_empty() => {
                refuse!("{}: name at least one.", slot.label)
            }
            (Self::SomeOf(_), Value::List(values)) => values.iter().map(|one| self.price(view, slot, one)).sum(),
            (Self::OneOf(_) | Self::SomeOf(_) | Self::Given(_), _) => {
                let candidates = self.candidates();
                if let Some(found) = candidates.iter().find(|candidate| candidate.is(value)) {
                    return Ok(found.cost);
                }
                let open = prose::some(candidates.iter().map(|candidate| prose::value(view, &candidate.value)));
                refuse!("{} cannot be chosen here; you can choose {open}.", prose::value(view, value))
            }
            (&Self::Between(least, most), _) if !(least..=most).contains(&value.number()) => {
                refuse!("{}: {} is out of range; give {least} to {most}.", slot.label, value.number())
            }
            (Self::Open(_) | Self::Free | Self::Optional, Value::Text(text)) => {
                let longest = if slot.kind == SlotKind::Words { LONGEST_WORDS } else { LONGEST_TEXT };
                match text.trim().chars().count() {
                    0 if *self != Self::Optional => refuse!("{} is empty. Put your words after a colon.", slot.label),
                    length if length > longest => {
                        refuse!("{} has {length} characters; cut it to {longest}.", slot.label)
                    }
                    _ => Ok(0),
                }
            }
            (Self::Between(..) | Self::Open(_) | Self::Free | Self::Optional, _) => Ok(0),
        }
    }
}

impl Offer {
    /// The worth of one that no computer commander takes up, even by chance.
    pub const FOLLY: i32 = -1_000;

    pub fn new(verb: &'static Verb, subject: Option<Handle>, choices: impl Into<Vec<Choices>>) -> Self {
        Self { verb, subject, then: false, title: None, choices: choices.into(), cost: 0, worth: 0, is_aside: false }
    }

    pub fn label(&self) -> &str {
        self.title.as_deref().map_or(self.verb.label, |title| &title.name)
    }

    pub fn help(&self) -> &str {
        self.title.as_deref().map_or(self.verb.help, |title| &title.help)
    }

    /// Each slot's label and kind, and what can go in it.
    pub fn slots(&self) -> impl Iterator<Item = (&str, SlotKind, &Choices)> {
        let own = |index: usize| self.title.as_ref()?.labels.get(index.checked_sub(1)?).map(String::as_str);
        let slots = self.verb.slots.iter().zip(&self.choices).enumerate();
        slots.map(move |(index, (slot, choices))| (own(index).unwrap_or(slot.label), slot.kind, choices))
    }

    pub fn costing(self, cost: i64) -> Self {
        Self { cost, ..self }
    }

    pub fn rated(self, worth: i32) -> Self {
        Self { worth, ..self }
    }

    pub fn aside(self) -> Self {
        Self { is_aside: true, ..self }
    }

    /// Whether `order` has its verb, force and timing, whatever is in the slots.
    pub fn is_for(&self, order: &Order) -> bool {
        order.is(self.verb) && (self.subject, self.then) == (order.subject, order.then)
    }

    /// Whether every slot has something to choose.
    pub fn can_be_taken(&self) -> bool {
        !self.choices.iter().any(Choices::is_empty)
    }

    /// `order` with its price and path, if it keeps to this offer.
    pub fn accept(&self, view: &View, order: &Order) -> Result<Order, Refusal> {
        let mut accepted = Order { cost: self.cost, ..self.order(Vec::with_capacity(self.choices.len())) };
        for ((slot, choices), value) in self.verb.slots.iter().zip(&self.choices).zip(&order.values) {
            match (choices, choices.candidates().iter().find(|it| it.value == *value)) {
                (Choices::OneOf(_) | Choices::Given(_), Some(chosen)) => {
                    accepted.cost += chosen.cost;
                    accepted.path.extend_from_slice(&chosen.path);
                }
                _ => accepted.cost += choices.price(view, slot, value)?,
            }
            accepted.values.push(if let Choices::Given(only) = choices { &only.value } else { value }.clone());
        }
        Ok(accepted)
    }

    /// How many of an order's values this offer allows, before the first that it does not.
    pub fn fit(&self, order: &Order) -> usize {
        self.choices.iter().zip(&order.values).take_while(|(choices, value)| choices.allow(value)).count()
    }

    /// An order that takes this offer up.
    pub fn order(&self, values: Vec<Value>) -> Order {
        Order { then: self.then, ..Order::new(self.verb, self.subject, values) }
    }
}
