//! What risks the staff will run.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Temperament {
    Cautious,
    #[default]
    Steady,
    Bold,
}

impl Temperament {
    pub const ALL: [Self; 3] = [Self::Cautious, Self::Steady, Self::Bold];

    pub fn word(self) -> &'static str {
        ["cautious", "steady", "bold"][self as usize]
    }

    pub fn named(asked: &str) -> Result<Self, galloper_view::Refusal> {
        galloper_view::names::find("temperament", asked, Self::ALL.map(|it| (it, it.word())))
    }

    /// The power that he wants for an attack, in percent of the enemy's.
    pub(super) fn odds(self) -> i64 {
        [140, 95, 70][self as usize]
    }

    /// The enemy's power, in percent of his own, before which he falls back.
    pub(super) fn hopeless_odds(self) -> i64 {
        [160, 200, 300][self as usize]
    }

    /// What a defeat costs him besides the time, in hundredths of a town.
    pub(super) fn dread(self) -> i64 {
        [70, 10, -20][self as usize]
    }

    /// What keeping a place is worth to him, in percent of what taking it would be.
    pub(super) fn care(self) -> i64 {
        [100, 70, 40][self as usize]
    }
}
