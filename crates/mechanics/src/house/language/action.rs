//! What an effect can do, and what it must be given to do it.

use super::moment::{Scope, When};
use super::worded::worded;

worded! {
    Action {
        Pace = "pace" => "Change the pace",
        Modifier = "modifier" => "Give a battle modifier",
        Strength = "strength" => "Change each unit's strength",
        StrengthPercent = "strength percent" => "Change strength by a share",
        Money = "money" => "Change the treasury",
        TablePoints = "table points" => "Give points in the table",
        Add = "add" => "Add to a counter",
        Set = "set" => "Set a counter",
        Pass = "pass" => "Pass a counter on",
        Raise = "raise" => "Raise a force",
        Reinforce = "reinforce" => "Add units",
        Move = "move" => "Move it",
        Scatter = "scatter" => "Scatter it",
        Halt = "halt" => "Halt it",
        Remove = "remove" => "Remove it",
        Join = "join" => "Have it join the battle",
        SitOut = "sit out" => "Have it miss the battle",
        Mark = "mark" => "Mark a force",
        Experience = "experience" => "Give experience",
        Honour = "honour" => "Give an honour",
        Scar = "scar" => "Give a scar",
        Give = "give" => "Change a place's holder",
        Works = "works" => "Set a place's works",
        Link = "link" => "Mend or destroy a link",
        Terrain = "terrain" => "Change the terrain",
        Tell = "tell" => "Tell someone",
        Reveal = "reveal" => "Reveal it",
        Ask = "ask" => "Ask the umpire",
        Remember = "remember" => "Remember something",
        Run = "run" => "Run another rule",
        End = "end" => "End the campaign",
    }
}

worded! {
    Key {
        Counter = "counter" => "counter",
        Value = "value" => "value",
        To = "to" => "to",
        Text = "text" => "words",
        Units = "units" => "units",
        At = "at" => "at",
        Side = "side" => "side",
        Name = "name" => "name",
        State = "state" => "state",
        Terrain = "terrain" => "terrain",
        Rule = "rule" => "rule",
        Winner = "winner" => "winner",
    }
}

/// Who can be told of something, besides a seat by its name.
pub const READERS: [&str; 3] = ["everyone", "own side", "enemies"];

/// What is written under a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    Sum,
    /// A sum that is worked out for each side.
    Measure,
    Counter,
    Readers,
    /// Words, with any sums in curly brackets.
    Text,
    /// Such as "2 infantry", or only a number.
    Units,
    /// A thing of this kind, or one that has it, as a force has a place.
    Thing(Scope),
    /// A thing that can carry the effect's counter.
    Bearer,
    /// A sum, words or a thing.
    Anything,
    Name,
    OneOf(&'static [&'static str]),
    Terrain,
    /// The name of a rule that is [`When::Called`].
    Rule,
}

#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub key: Key,
    pub holds: Holds,
    pub label: &'static str,
    pub is_needed: bool,
    pub example: &'static str,
}

const fn needed(key: Key, holds: Holds, label: &'static str, example: &'static str) -> Field {
    Field { key, holds, label, is_needed: true, example }
}

const fn optional(key: Key, holds: Holds, label: &'static str, example: &'static str) -> Field {
    Field { is_needed: false, ..needed(key, holds, label, example) }
}

const fn value(label: &'static str, example: &'static str) -> Field {
    needed(Key::Value, Holds::Sum, label, example)
}

const A_PLACE: Holds = Holds::Thing(Scope::Place);
const A_SIDE: Holds = Holds::Thing(Scope::Side);
const COUNTER: Field = needed(Key::Counter, Holds::Counter, "Counter", "fatigue");
const UNITS: Field = needed(Key::Units, Holds::Units, "Units", "2");
const TEXT: Field = needed(Key::Text, Holds::Text, "The words", "It rains.");

impl Action {
    pub const LINK_STATES: &[&str] = &["destroyed", "whole", "bridged"];

    pub fn fields(self) -> &'static [Field] {
        macro_rules! fields {
            ($($field:expr),*) => { const { &[$($field),*] } };
        }
        match self {
            Self::Pace => fields![value("Percent of the usual pace", "50")],
            Self::Modifier => fields![value("Modifier", "-1")],
            Self::Strength => fields![value("By", "-1")],
            Self::StrengthPercent => fields![value("By this percent", "-10")],
            Self::Money => fields![value("By", "10")],
            Self::TablePoints => fields![value("Points", "1")],
            Self::Add => fields![COUNTER, value("Add", "1")],
            Self::Set => fields![COUNTER, value("To", "1")],
            Self::Pass => fields![COUNTER, value("How much", "1"), needed(Key::To, Holds::Bearer, "To", "base")],
            Self::Raise => fields![
                UNITS,
                optional(Key::At, A_PLACE, "At", "base"),
                optional(Key::Side, A_SIDE, "For", "this side"),
                optional(Key::Name, Holds::Text, "Called", "Levy")
            ],
            Self::Reinforce => fields![UNITS],
            Self::Move => fields![needed(Key::To, A_PLACE, "To", "base")],
            Self::Scatter => fields![optional(Key::To, A_PLACE, "To", "base")],
            Self::Halt | Self::Remove | Self::Join | Self::SitOut => &[],
            Self::Mark => fields![needed(Key::Name, Holds::Name, "Mark", "shaken"), value("To", "1")],
            Self::Experience => fields![value("By", "1")],
            Self::Honour => fields![needed(Key::Name, Holds::Text, "The honour", "Steadfast")],
            Self::Scar => fields![needed(Key::Name, Holds::Text, "The scar", "Rattled")],
            Self::Give => fields![optional(Key::To, A_SIDE, "To", "this side")],
            Self::Works => fields![value("Level, from 0 to 3", "1")],
            Self::Link => fields![
                needed(Key::To, A_PLACE, "The link to", "origin"),
                needed(Key::State, Holds::OneOf(Self::LINK_STATES), "It is", "destroyed")
            ],
            Self::Terrain => fields![needed(Key::Terrain, Holds::Terrain, "It becomes", "marsh")],
            Self::Tell => fields![needed(Key::To, Holds::Readers, "Who is told", "everyone"), TEXT],
            Self::Reveal => fields![needed(Key::To, Holds::Readers, "Who is shown", "enemies")],
            Self::Ask => fields![TEXT],
            Self::Remember => fields![
                needed(Key::Name, Holds::Name, "Call it", "bonus"),
                needed(Key::Value, Holds::Anything, "It is", "1")
            ],
            Self::Run => fields![needed(Key::Rule, Holds::Rule, "Rule", "Weather")],
            Self::End => fields![
                optional(Key::Winner, A_SIDE, "The winner", "this side"),
                optional(Key::Value, Holds::Measure, "Each side's score", "places held"),
                optional(Key::Text, Holds::Text, "The words", "Peace is made.")
            ],
        }
    }

    /// What it can fall on.
    pub fn falls_on(self) -> &'static [Scope] {
        use Scope::*;
        match self {
            Self::Money | Self::TablePoints => &[Side, Place, Force, Commander, Unit],
            Self::Reinforce | Self::Join => &[Force],
            Self::Experience | Self::Honour | Self::Scar => &[Side, Force, Unit],
            Self::Move | Self::Scatter | Self::SitOut => &[Force, Unit],
            Self::Remove => &[Force, Commander, Unit],
            Self::Give | Self::Works | Self::Link | Self::Terrain => &[Place, Force, Commander, Unit],
            _ => Scope::ALL,
        }
    }

    /// The moments at which it is neither too soon nor too late for it, if it can be. A pace and a modifier last for the turn.
    pub fn moments(self) -> Option<&'static [When]> {
        use When::*;
        match self {
            Self::Pace => Some(&[TurnStart, Ordered, BeforeMarches, Called]),
            Self::Halt => Some(&[TurnStart, Ordered, BeforeMarches, Approaching, Entering, Called]),
            Self::Modifier => Some(&[TurnStart, Ordered, BeforeMarches, Approaching, Entering, BeforeBattle, Called]),
            Self::Join | Self::SitOut => Some(&[BeforeBattle]),
            _ => None,
        }
    }
}
