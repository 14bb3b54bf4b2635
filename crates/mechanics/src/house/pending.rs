//! What house rules have in hand from one moment to another.

use super::language::Effect;
use super::reckoning::{Subject, Thing};
use crate::prelude::*;

/// This turn's modifiers, for any battle that a force or one of its units may come to fight.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Modifiers(pub Vec<(ForceId, Option<Name>, Modifier)>);

#[typetag::serde(name = "house.rules")]
impl Part for Modifiers {}

/// A rule goes by its name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pending {
    pub later: Vec<Later>,
    /// Those that play stops for are put in this order.
    pub choices: Vec<Choice>,
    /// The orders and answers that have been carried out this turn.
    pub given: Vec<Given>,
    /// For each deck, the cards that are out.
    pub drawn: Vec<(Name, Vec<u8>)>,
    /// The campaign ends with this turn.
    pub ending: Option<Ending>,
}

#[typetag::serde(name = "house.pending")]
impl Part for Pending {}

impl Pending {
    /// Of effects that are still to come, and of choices.
    pub const MOST: usize = 1_000;
}

/// It is kept whole, so that what has been paid for comes whatever becomes of its rule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Later {
    pub due: Turn,
    pub rule: Name,
    pub effect: Effect,
    pub subject: Subject,
    pub it: Option<Thing>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub rule: Name,
    /// It tells it from the side's others.
    pub title: Name,
    pub subject: Subject,
    /// Any of them can answer.
    pub seats: Seats,
    /// They have had their chance.
    pub is_asked: bool,
    pub answer: Option<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Given {
    pub rule: Name,
    pub side: Option<SideId>,
    pub force: Option<ForceId>,
    pub particulars: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ending {
    pub clause: String,
    pub why: Line,
    pub winners: Vec<SideId>,
    pub scores: Vec<(SideId, i64)>,
}

/// The choices that have been put to a seat, each with only what he knows of its subject.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Questions(pub Vec<Question>);

#[typetag::serde(name = "house.questions")]
impl Part for Questions {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub rule: Name,
    pub title: Name,
    pub subject: Subject,
    /// What others have chosen before him.
    pub taken: Vec<Vec<String>>,
}
