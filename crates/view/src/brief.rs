//! What goes from the map to the table.

use serde::{Deserialize, Serialize};

use crate::{Handle, Modifier, Name, PlaceId, SideId, Strength, Unit};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Attacker,
    Defender,
}

impl Role {
    pub const BOTH: [Self; 2] = [Self::Attacker, Self::Defender];

    pub fn index(self) -> usize {
        self as usize
    }

    pub fn other(self) -> Self {
        Self::BOTH[1 - self.index()]
    }

    pub fn word(self) -> &'static str {
        ["attacker", "defender"][self.index()]
    }
}

#[derive(Clone, Debug)]
pub struct Brief {
    pub place: PlaceId,
    /// How the battle came about.
    pub occasion: String,
    /// The tabletop rules that the campaign is played with.
    pub tabletop: String,
    /// The scenario from them that the umpire has named.
    pub scenario: Option<String>,
    /// The attacker, then the defender.
    pub parties: [BriefParty; 2],
}

#[derive(Clone, Debug)]
pub struct BriefParty {
    pub role: Role,
    pub side: SideId,
    pub from: Option<PlaceId>,
    pub units: Vec<BriefUnit>,
    pub modifiers: Vec<Modifier>,
    /// Such as a unit that will not fight.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct BriefUnit {
    pub force: Handle,
    pub force_name: Name,
    pub unit: Unit,
}

impl BriefParty {
    pub fn strength(&self) -> Strength {
        self.units.iter().map(|entry| entry.unit.strength).sum()
    }

    pub fn modifier(&self) -> i64 {
        self.modifiers.iter().map(|modifier| modifier.value).sum()
    }
}
