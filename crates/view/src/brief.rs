//! What goes from the map to the table.

use serde::{Deserialize, Serialize};

use crate::tabletop::Plan;
use crate::{BattleId, Line, Modifier, Name, PlaceId, Role, SideId, Strength, Turn, Unit};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Brief {
    pub id: BattleId,
    /// When it was joined.
    pub turn: Turn,
    pub place: PlaceId,
    /// How the battle came about.
    pub occasion: Line,
    /// The tabletop rules that the campaign is played with.
    pub tabletop: String,
    /// The scenario from them that the umpire has named.
    pub scenario: Option<String>,
    /// The attacker, then the defender.
    pub parties: [BriefParty; 2],
    pub plan: Option<Plan>,
    /// What it is fought on, if that is not the ground of its place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ground: Option<Line>,
    /// How it stands, if the sides have arranged it for themselves.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub challenge: Option<crate::Challenge>,
}

impl Brief {
    /// Such as "the battle of Gura".
    pub fn title(&self, theatre: &crate::Theatre) -> String {
        crate::game_title(
            theatre,
            self.parties.each_ref().map(|party| party.side),
            self.stake(),
            self.challenge.is_some(),
        )
    }

    /// Its place, unless it is a friendly.
    pub fn stake(&self) -> Option<PlaceId> {
        self.challenge.map_or(Some(self.place), |game| game.stake)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BriefParty {
    pub role: Role,
    pub side: SideId,
    pub from: Option<PlaceId>,
    pub units: Vec<BriefUnit>,
    pub officers: Vec<crate::Officer>,
    pub modifiers: Vec<Modifier>,
    /// Such as a unit that will not fight.
    pub notes: Vec<Line>,
    /// It is the reader's enemy, so its units and modifiers are left out.
    pub hidden: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BriefUnit {
    pub force_name: Name,
    pub unit: Unit,
    /// Those that apply to it and not to the whole party.
    pub modifiers: Vec<Modifier>,
}

impl BriefParty {
    pub fn strength(&self) -> Strength {
        self.units.iter().map(|entry| entry.unit.strength).sum()
    }

    pub fn modifier(&self) -> i64 {
        self.modifiers.iter().map(|modifier| modifier.value).sum()
    }

    /// All the modifiers that bear on one of its units, as one figure.
    pub fn modifier_of(&self, entry: &BriefUnit) -> i64 {
        self.modifier() + entry.modifiers.iter().map(|modifier| modifier.value).sum::<i64>()
    }
}
