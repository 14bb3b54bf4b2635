//! What one seat has learnt. The engine writes it, and only on release.

use serde::{Deserialize, Serialize};

use crate::{
    Brief, Contact, Food, Handle, Label, Line, LinkState, Marks, Parts, SeatId, Shared, SideId, Sighting, Sparse,
    Stamp, Strength, Term, Turn, is_usual,
};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Knowledge {
    pub places: Sparse<PlaceState>,
    pub links: Sparse<LinkState>,

    /// Indexed by [`Handle`](crate::Handle). Seats who have seen the same thing share it.
    pub forces: Shared<std::sync::Arc<Sighting>>,
    /// At most one for each place.
    pub contacts: Vec<Contact>,

    pub command: Command,

    /// Its own side's.
    pub books: Books,

    pub coalitions: crate::Coalitions,
    /// Sides that are out of the campaign.
    pub out: Vec<SideId>,
    /// The battles that it is briefed for.
    pub battles: Vec<Brief>,
    /// It is the same for everyone.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub league: crate::League,
    pub prompt: Option<Prompt>,
    pub verdict: Option<Verdict>,
    /// What it knows of the mechanics' own affairs.
    pub parts: Parts,
}

/// Game time and real days, which are no secret.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    pub turn: Turn,
    pub day: u32,
    /// The real day on which orders are due.
    pub deadline: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlaceState {
    pub holder: Option<SideId>,
    /// The level of its defences, with 0 for none.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub works: u8,
    /// Only its holder knows of any.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub store: Food,
    /// In knowledge, when it was last seen who was there.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub seen: Stamp,
}

impl PlaceState {
    /// As someone sees it who is of this side, or of none.
    pub fn seen_by(self, side: Option<SideId>) -> Self {
        Self { store: if side.is_some() && self.holder == side { self.store } else { Food::ZERO }, ..self }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Books {
    pub money: i64,
    /// At a rest, how much of the money is needed for something that the rules put before any purchase.
    pub earmarked: i64,
    /// Its own figures that are in enemy hands.
    #[serde(default, skip_serializing_if = "Shared::is_empty")]
    pub captives: Shared<(crate::TypeId, Strength)>,
    pub marks: Marks,
}

/// A seat's place in the chain of command.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Command {
    /// The force that the commander is with.
    pub headquarters: Option<Handle>,
    pub superior: Option<SeatId>,
    /// Subordinates without a player, who do as his orders say.
    pub obedient: Vec<SeatId>,
    /// Those who would too, but are in the charge of a player below him.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub delegated: Vec<SeatId>,
    /// He has no player himself.
    pub obeys: bool,
    /// He has been captured, or has nothing left to command.
    pub fallen: bool,
}

impl Command {
    pub fn can_order(&self, seat: SeatId) -> bool {
        self.obedient.contains(&seat) || self.delegated.contains(&seat)
    }
}

/// What is wanted of a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Prompt {
    pub stage: Stage,
    pub ask: Line,
    /// What happens if the seat says nothing.
    pub default: Line,
    /// When it is wanted by, where the rules count real days.
    pub due: Option<Line>,
    /// The seat has something to decide. If not, it may still give orders, but nobody need wait for it.
    pub pressing: bool,
    /// Only the forces with this mark take fresh orders.
    pub only: Option<Label>,
    /// At the table, which part of the game is being played.
    pub phase: Option<Term>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    Deployment,
    Orders,
    Rest,
    /// Play that goes on as soon as it is answered, such as placing terrain.
    Table,
}

impl Prompt {
    pub fn new(stage: Stage, ask: Line, default: Line) -> Self {
        Self { stage, ask, default, due: None, pressing: true, only: None, phase: None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    /// More than one is a shared victory, which counts as a draw.
    pub winners: Vec<SideId>,
    /// Best first.
    pub standings: Vec<Standing>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub side: SideId,
    pub score: i64,
    pub strength: Strength,
}
