//! What one seat has learnt. The engine writes it, and only on release.

use serde::{Deserialize, Serialize};

use crate::{Marks, Name, PlaceId, SeatId, SideId, Strength, Text, Turn, TypeId, Unit};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Knowledge {
    pub places: Vec<PlaceState>,
    /// Indexed by [`Handle`](crate::Handle).
    pub forces: Vec<Sighting>,
    /// Its own side's.
    pub books: Books,
    /// The seat's own counters, such as the letters it has sent today.
    pub tallies: Marks,
    /// Sides that are out of the campaign.
    pub out: Vec<SideId>,
    pub battles: Vec<PendingBattle>,
    pub prompt: Option<Prompt>,
    pub verdict: Option<Verdict>,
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
    pub works: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Books {
    pub money: i64,
    /// How much of the money is needed for something that the rules put before any purchase.
    pub earmarked: i64,
    pub marks: Marks,
}

/// A force as it was when last seen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sighting {
    pub name: Name,
    pub side: SideId,
    pub seat: SeatId,
    /// `None` before it deploys and after it disperses.
    pub at: Option<PlaceId>,
    pub posture: Posture,
    pub units: Vec<Unit>,
    pub marks: Marks,
    /// The places it passed through on its latest march, first to last.
    pub trail: Vec<PlaceId>,
    pub seen: Turn,
    /// It no longer exists.
    pub gone: bool,
}

impl Sighting {
    pub fn count(&self, kind: TypeId) -> u32 {
        self.units.iter().filter(|unit| unit.kind == kind).count() as u32
    }

    pub fn strength(&self) -> Strength {
        self.units.iter().map(|unit| unit.strength).sum()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Posture {
    #[default]
    InTheField,
    /// Shut inside a place under siege.
    Besieged,
    Besieging {
        since: Turn,
        from: PlaceId,
        /// Whether `from` was its own when it marched.
        from_home: bool,
    },
}

impl Posture {
    pub fn is_besieging(self) -> bool {
        matches!(self, Self::Besieging { .. })
    }
}

/// A battle that waits for its result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PendingBattle {
    pub place: PlaceId,
    /// The attacker, then the defender.
    pub sides: [SideId; 2],
}

/// What is wanted of a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Prompt {
    pub stage: Stage,
    pub ask: Text,
    /// What happens if the seat says nothing.
    pub default: Text,
    /// When it is wanted by, where the rules count real days.
    pub due: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    Deployment,
    Orders,
    Rest,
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
