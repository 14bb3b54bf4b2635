//! How a battle ended.

use galloper_view::{Fate, Name, PlaceId, Post, Role, Strength, Term, term};
use serde::{Deserialize, Serialize};

use super::ForceId;

/// The same from the table as from the quick battle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BattleResult {
    pub decision: Decision,
    /// A unit that is left out lost nothing.
    pub losses: Vec<Loss>,
    /// Where the force that gives way goes, if not where the rules would send it.
    pub retreat_to: Option<PlaceId>,
    /// An officer who is left out is unhurt, and keeps his command.
    pub officers: Vec<(Name, OfficerChange)>,
    /// The attacker's score on the table, then the defender's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<[u32; 2]>,
    /// Only a battle that was won can have one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub margin: Option<Margin>,
    /// A unit that is left out took part, and has no kills.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub deeds: Vec<Deeds>,
}

impl BattleResult {
    pub const HIGHEST_SCORE: u32 = 1_000_000;
    pub const MOST_KILLS: u32 = 100_000;

    pub fn new(decision: Decision, losses: Vec<Loss>) -> Self {
        Self { decision, losses, retreat_to: None, officers: Vec::new(), score: None, margin: None, deeds: Vec::new() }
    }

    pub fn winner(&self) -> Option<Role> {
        if let Decision::Won(winner) = self.decision { Some(winner) } else { None }
    }

    pub fn score_of(&self, role: Role) -> Option<u32> {
        self.score.map(|score| score[role.index()])
    }

    /// Whether a unit of the battle's lineup was put on the table.
    pub fn took_part(&self, force: ForceId, unit: &str) -> bool {
        self.deeds_of(force, unit).is_none_or(|deeds| deeds.took_part)
    }

    /// Whether a unit has a loss. In a game that sides have arranged that is all of it, and takes nothing from its roster.
    pub fn has_a_loss(&self, force: ForceId, unit: &str) -> bool {
        self.losses.iter().any(|loss| loss.force == force && *loss.unit == *unit && !loss.lost.is_zero())
    }

    pub fn kills(&self, force: ForceId, unit: &str) -> u32 {
        self.deeds_of(force, unit).map_or(0, |deeds| deeds.kills)
    }

    fn deeds_of(&self, force: ForceId, unit: &str) -> Option<&Deeds> {
        self.deeds.iter().find(|deeds| deeds.force == force && *deeds.unit == *unit)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Decision {
    Won(Role),
    Drawn,
    /// Night falls on it undecided, and it is taken up again tomorrow.
    GoesOn,
    CalledOff,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Loss {
    pub force: ForceId,
    pub unit: Name,
    pub lost: Strength,
    /// Prisoners, on top of those.
    pub captured: Strength,
}

/// What happens to an officer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum OfficerChange {
    Fate(Fate),
    Transfer(Post),
}

/// How well a battle was won, least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Margin {
    Narrow,
    Clear,
    Crushing,
}

impl Margin {
    pub const ALL: [Self; 3] = [Self::Narrow, Self::Clear, Self::Crushing];
    pub const TERMS: &[Term] =
        &[term!(margin_narrow = "narrow"), term!(margin_clear = "clear"), term!(margin_crushing = "crushing")];

    pub fn term(self) -> Term {
        Self::TERMS[self as usize]
    }

    pub fn word(self) -> &'static str {
        self.term().words()
    }
}

/// What one unit did on the table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deeds {
    pub force: ForceId,
    pub unit: Name,
    pub took_part: bool,
    pub kills: u32,
}
