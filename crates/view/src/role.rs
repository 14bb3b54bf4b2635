//! The two parts that can be played in a battle.

use serde::{Deserialize, Serialize};

use crate::{Term, term};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Attacker,
    Defender,
}

impl Role {
    pub const BOTH: [Self; 2] = [Self::Attacker, Self::Defender];
    pub const TERMS: &[Term] = &[term!(attacker = "attacker"), term!(defender = "defender")];

    pub fn index(self) -> usize {
        self as usize
    }

    pub fn other(self) -> Self {
        Self::BOTH[1 - self.index()]
    }

    pub fn word(self) -> &'static str {
        Self::TERMS[self.index()].words()
    }
}
