//! What the battle board's widget draws: a melee, which both sides see the whole of.

use serde::{Deserialize, Serialize};

use crate::{Name, Part, PlaceId, Role, SideId, TypeId};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Melee {
    pub place: PlaceId,
    /// The attacker, then the defender.
    pub lines: [BattleLine; 2],
    /// How many boxes each type of stand has.
    pub boxes: u8,
    /// Percent for each point of difference in value.
    pub percent_a_point: u8,
    pub general_adds: u8,
    pub rounds: Vec<[Blow; 2]>,
    pub winner: Option<Role>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BattleLine {
    pub side: SideId,
    pub stands: Vec<Stand>,
    /// For defending a fortress.
    pub bonus: u8,
    /// Those who have yet to help.
    pub generals: u8,
    /// For this round: which stand, and whether a general helps it.
    pub named: Option<(usize, bool)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stand {
    pub name: Name,
    pub kind: TypeId,
    pub full_value: u8,
    /// How many boxes down it is.
    pub dropped: u8,
    pub is_sent_to_rally: bool,
}

/// One side's part in a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blow {
    pub stand: usize,
    pub value: u8,
    pub chance: u8,
    pub roll: u8,
    pub markers: u8,
    /// It was not yet in its last box.
    pub dropped: bool,
}

#[typetag::serde(name = "battle-board")]
impl Part for Melee {}

impl Melee {
    pub fn line(&self, role: Role) -> &BattleLine {
        &self.lines[role.index()]
    }

    pub fn role_of(&self, side: SideId) -> Option<Role> {
        Role::BOTH.into_iter().find(|&role| self.line(role).side == side)
    }

    pub fn value(&self, role: Role, (stand, is_helped): (usize, bool)) -> u8 {
        let (line, stand) = (self.line(role), &self.line(role).stands[stand]);
        stand
            .full_value
            .saturating_sub(stand.dropped)
            .saturating_add(line.bonus)
            .saturating_add(u8::from(is_helped) * self.general_adds)
    }

    /// The percentage that a stand of one value has against a stand of another.
    pub fn chance(&self, own: u8, other: u8) -> u8 {
        (50 + (i32::from(own) - i32::from(other)) * i32::from(self.percent_a_point)).clamp(0, 100) as u8
    }

    /// Its percentage against the stand that the other side has named, if it has.
    pub fn chance_for(&self, role: Role, choice: (usize, bool)) -> Option<u8> {
        Some(self.chance(self.value(role, choice), self.value(role.other(), self.line(role.other()).named?)))
    }

    pub fn markers(&self, role: Role) -> u32 {
        self.rounds.iter().map(|round| u32::from(round[role.index()].markers)).sum()
    }

    /// Markers and stands together, which decide it.
    pub fn score(&self, role: Role) -> u32 {
        self.markers(role) + self.line(role).stands.len() as u32
    }

    /// Who names a stand next. The attacker is first in odd rounds, and the defender in even ones.
    pub fn to_name(&self) -> Option<Role> {
        let first = Role::BOTH[self.rounds.len() % 2];
        [first, first.other()].into_iter().find(|&role| self.winner.is_none() && self.line(role).named.is_none())
    }
}
