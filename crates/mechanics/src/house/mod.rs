//! The umpire's own counters and rules, which are data and not code.
//!
//! A rule runs once for each of its subjects at its moment, and no effect is a moment, so rules cannot set each other off.

mod counters;
mod effects;
mod expression;
mod foresight;
mod orders;
mod reckoning;
mod running;
mod subject;
mod tally;
mod worded;
mod wording;

use std::ops::RangeInclusive;

pub use expression::{Expression, Fact, Formula, Operator};
pub use running::LISTING;
pub use tally::{Reading, Readings};
use worded::worded;

use crate::prelude::*;

worded! {
    /// What a counter is on, or what a rule is run for.
    Scope {
        Campaign = "campaign",
        Side = "side",
        Place = "place",
        Force = "force",
        Commander = "commander",
        Unit = "unit",
    }
}

worded! {
    SeenBy {
        Everyone = "everyone",
        OwnSide = "own side",
        Umpire = "umpire",
    }
}

worded! {
    When {
        TurnStart = "turn start",
        Ordered = "ordered",
        BeforeMarches = "before the marches",
        Entering = "entering a place",
        BeforeBattle = "before a battle",
        AfterBattle = "after a battle",
        Taken = "a place is taken",
        AfterMarches = "after the marches",
        DayEnd = "day end",
        YearEnd = "year end",
        TurnEnd = "turn end",
    }
}

worded! {
    /// What an effect does.
    Action {
        Pace = "pace",
        Modifier = "modifier",
        Strength = "strength",
        StrengthPercent = "strength percent",
        Money = "money",
        Add = "add",
        Set = "set",
        Tell = "tell",
        Ask = "ask",
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct House {
    #[schemars(skip)]
    pub counters: Vec<Counter>,
    #[schemars(skip)]
    pub rules: Vec<Rule>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Counter {
    pub name: Name,
    pub on: Scope,
    pub seen_by: SeenBy,
    /// It is 0 or 1, and is spoken of as off or on.
    pub is_tag: bool,
    pub range: RangeInclusive<i64>,
    pub start: i64,
    /// Those that start otherwise, by name.
    pub starts: Vec<(Name, i64)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rule {
    /// Its clause, and the key of its reports.
    pub id: String,
    pub name: Name,
    pub about: String,
    pub when: When,
    pub scope: Scope,
    pub condition: Option<Formula>,
    pub dice: Option<Dice>,
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Effect {
    /// Its row of the dice table.
    pub on: Option<RangeInclusive<i64>>,
    pub condition: Option<Formula>,
    pub change: Change,
}

/// A counter goes by its place in the list.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Change {
    Pace(Formula),
    Modifier(Formula),
    Strength(Formula),
    StrengthPercent(Formula),
    Money(Formula),
    Add(usize, Formula),
    Set(usize, Formula),
    Tell(Readers, Vec<Expression>),
    Ask(Vec<Expression>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Readers {
    Everyone,
    OwnSide,
    Enemies,
    Seat(Name),
}

impl Readers {
    pub const WORDS: [(&str, Self); 3] =
        [("everyone", Self::Everyone), ("own side", Self::OwnSide), ("enemies", Self::Enemies)];
}

impl Scope {
    /// Whether a rule that is run for one of these can speak of its `other`, as a force can of its side.
    pub fn reaches(self, other: Self) -> bool {
        match other {
            Self::Campaign => true,
            Self::Side => self != Self::Campaign,
            Self::Place => !matches!(self, Self::Campaign | Self::Side),
            Self::Force => matches!(self, Self::Force | Self::Commander | Self::Unit),
            Self::Commander | Self::Unit => self == other,
        }
    }
}

impl When {
    /// What a rule at this moment can be run for, with the usual first.
    pub fn scopes(self) -> &'static [Scope] {
        match self {
            Self::Ordered => &[Scope::Force, Scope::Side, Scope::Place],
            Self::Entering | Self::BeforeBattle | Self::AfterBattle => &[Scope::Force, Scope::Commander, Scope::Unit],
            Self::Taken => &[Scope::Place],
            _ => &[Scope::Campaign, Scope::Side, Scope::Place, Scope::Force, Scope::Commander, Scope::Unit],
        }
    }
}

impl Action {
    /// The moments at which it is not too late for it, if it can be too late. A pace and a modifier last for the turn.
    pub fn moments(self) -> Option<&'static [When]> {
        match self {
            Self::Pace => Some(&[When::TurnStart, When::Ordered, When::BeforeMarches]),
            Self::Modifier => {
                Some(&[When::TurnStart, When::Ordered, When::BeforeMarches, When::Entering, When::BeforeBattle])
            }
            _ => None,
        }
    }
}
