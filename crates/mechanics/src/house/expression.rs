//! The sums and conditions in a house rule, as they are once they have been checked. They are in whole numbers.

use super::worded::worded;
use crate::prelude::*;

/// An expression, with the words that players read it in.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Formula {
    pub written: String,
    pub expression: Expression,
}

/// Yes is 1, and no is 0.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Expression {
    Number(i64),
    Words(String),
    Fact(Fact),
    Counter(usize),
    Not(Box<Self>),
    Binary(Operator, Box<[Self; 2]>),
}

worded! {
    Operator {
        Or = "or",
        And = "and",
        Has = "has",
        Unequal = "!=",
        AtMost = "<=",
        AtLeast = ">=",
        Equal = "=",
        Less = "<",
        More = ">",
        Plus = "+",
        Minus = "-",
        Times = "*",
        Over = "/",
        Remainder = "%",
    }
}

worded! {
    /// Something that Galloper itself keeps track of.
    Fact {
        Turn = "turn",
        Date = "date",
        Year = "year",
        Night = "night",
        Resting = "resting",
        Roll = "roll",
        Side = "side",
        Money = "money",
        PlacesHeld = "places held",
        Place = "place",
        Terrain = "terrain",
        Town = "town",
        Worth = "worth",
        Works = "works",
        Friendly = "friendly",
        Occupied = "occupied",
        Force = "force",
        Strength = "strength",
        Rating = "rating",
        Moved = "moved",
        Fought = "fought",
        Hungry = "hungry",
        Besieged = "besieged",
        Besieging = "besieging",
        Attacking = "attacking",
        Won = "won",
        Lost = "lost",
        Commander = "commander",
        Unit = "unit",
        Type = "type",
    }
}
