//! Counters, rules and their effects.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use super::action::{Action, Key};
use super::expression::{Allegiance, Expression, Formula, Group, Noun};
use super::moment::{Scope, When};
use super::worded::worded;
use crate::prelude::*;

worded! {
    SeenBy {
        Everyone = "everyone" => "everyone",
        OwnSide = "own side" => "its own side",
        Umpire = "umpire" => "the umpire alone",
    }
}

worded! {
    /// What a player can be asked to name.
    Sort {
        Place = "place" => "a place",
        Force = "force" => "a force",
        Unit = "unit" => "a unit",
        Commander = "commander" => "a commander",
        Side = "side" => "a side",
        Number = "number" => "a number",
        Choice = "choice" => "one of a list",
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct House {
    #[schemars(skip)]
    pub counters: Vec<Counter>,
    #[schemars(skip)]
    pub rules: Vec<Rule>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Counter {
    pub name: Name,
    pub on: Scope,
    pub seen_by: SeenBy,
    /// It is 0 or 1, and is spoken of as off or on.
    pub is_tag: bool,
    /// It is an amount that troops carry, and so is shared out when they part and added up when they join.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub is_stock: bool,
    pub range: RangeInclusive<i64>,
    pub start: i64,
    /// Those that start otherwise, by name.
    pub starts: Vec<(Name, i64)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    /// Its clause, and the key of its reports.
    pub id: String,
    pub name: Name,
    pub about: String,
    pub when: When,
    pub scope: Scope,
    /// Those that it is run for, if not all.
    pub among: Option<Formula>,
    /// They go from the lowest of this up.
    pub in_order: Option<Formula>,
    pub condition: Option<Formula>,
    /// What an order names. For any other rule, what its subject's side is asked.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub takes: Vec<Particular>,
    /// Play stops for the answer.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub waits: bool,
    pub price: Option<Formula>,
    /// The counter that pays it, if money does not.
    pub paid_in: Option<usize>,
    /// How many times it can be ordered in a turn.
    pub limit: Option<Formula>,
    /// How good it looks to a computer commander.
    pub computer: Option<Formula>,
    pub dice: Option<Dice>,
    pub plus: Option<Formula>,
    /// The faces of its die are cards, and none comes again until all have.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub is_deck: bool,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub is_off: bool,
    pub effects: Vec<Effect>,
}

/// One thing that a player names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Particular {
    pub name: Name,
    pub sort: Sort,
    /// The word that it is written after.
    pub joint: String,
    /// For a thing, the group that it is one of.
    pub among: Option<Formula>,
    pub least: Option<Formula>,
    pub most: Option<Formula>,
    pub options: Vec<Name>,
    pub condition: Option<Formula>,
    /// What one side has chosen, no other can in that turn.
    pub is_once: bool,
    pub default: Option<Formula>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    /// Its row of the dice table.
    pub on: Option<RangeInclusive<i64>>,
    pub condition: Option<Formula>,
    /// The thing or the group that it falls on, if not the rule's subject.
    pub falls_on: Option<Formula>,
    /// What kind of thing that is.
    pub scope: Option<Scope>,
    /// It falls on only so many of those, at random.
    pub pick: Option<Formula>,
    /// Its own, which are rolled for each.
    pub dice: Option<Dice>,
    /// It comes at the start of the turn that is so many later.
    pub after: Option<Formula>,
    pub action: Action,
    pub with: Vec<(Key, Formula)>,
}

impl House {
    pub fn rule(&self, name: &str) -> Option<&Rule> {
        let wanted = names::fold(name);
        self.rules.iter().find(|rule| names::fold(&rule.name) == wanted)
    }

    /// Those that are not switched off.
    pub fn at(&self, when: When) -> impl Iterator<Item = &Rule> {
        self.rules.iter().filter(move |rule| rule.when == when && !rule.is_off)
    }
}

impl Rule {
    pub const MOST_PARTICULARS: usize = 3;

    /// Whether it is put to a player, who does not order it himself.
    pub fn is_a_choice(&self) -> bool {
        self.when != When::Ordered && !self.takes.is_empty()
    }

    pub fn is_an_order_for_a_place(&self) -> bool {
        (self.when, self.scope) == (When::Ordered, Scope::Place)
    }

    /// All that is named when it is ordered. An order for a place begins with that.
    pub fn particulars(&self) -> Cow<'_, [Particular]> {
        if !self.is_an_order_for_a_place() {
            return Cow::Borrowed(&self.takes);
        }
        let held = Expression::Group(Group::of_all(Some(Allegiance::Own), Noun::Places).into());
        let among = Some(Formula { written: "own places".into(), expression: held });
        let place = Particular { among, ..Particular::new("place".into(), Sort::Place, "at") };
        [place].into_iter().chain(self.takes.iter().cloned()).collect()
    }
}

impl Particular {
    pub const JOINTS: [&str; 11] = ["with", "at", "in", "on", "to", "from", "for", "against", "by", "as", "and"];

    pub fn new(name: Name, sort: Sort, joint: &str) -> Self {
        let (among, least, most, options, condition, is_once, default) = Default::default();
        Self { name, sort, joint: joint.into(), among, least, most, options, condition, is_once, default }
    }

    /// Whether it can be troops of another side, with no condition on them.
    pub fn is_any_of_others_troops(&self) -> bool {
        let Some(Expression::Group(group)) = self.among.as_ref().map(|among| &among.expression) else { return false };
        let is_bare = self.condition.is_none() && **group == Group::of_all(group.allegiance, group.noun);
        is_bare && group.noun.scope().reaches(Scope::Force) && group.allegiance != Some(Allegiance::Own)
    }

    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        [&self.among, &self.least, &self.most, &self.condition].into_iter().flatten()
    }
}

impl Sort {
    /// For a thing, the group of all that there are.
    pub fn noun(self) -> Option<Noun> {
        match self {
            Self::Place => Some(Noun::Places),
            Self::Force => Some(Noun::Forces),
            Self::Unit => Some(Noun::Units),
            Self::Commander => Some(Noun::Commanders),
            Self::Side => Some(Noun::Sides),
            Self::Number | Self::Choice => None,
        }
    }
}

impl Effect {
    pub fn get(&self, key: Key) -> Option<&Expression> {
        self.with.iter().find(|(own, _)| *own == key).map(|(_, formula)| &formula.expression)
    }

    /// For a key that has a name, or one of a set of words.
    pub fn word(&self, key: Key) -> &str {
        if let Some(Expression::Words(words)) = self.get(key) { words } else { "" }
    }

    pub fn counter(&self) -> Option<usize> {
        if let Some(&Expression::Counter(index)) = self.get(Key::Counter) { Some(index) } else { None }
    }
}
