//! Ways of making war that a commander above the staff can hold him to. None is best everywhere.

use galloper_view::{Name, Turn};
use serde::{Deserialize, Serialize};

use super::temperament::Temperament;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Maxim {
    Be(Temperament),
    DetachNobody,
    GuardNothing,
    SeekBattle,
    Concentrate,
    LookFar,
    /// Until this turn he takes back what was his at the start, and nothing more.
    Bide(Turn),
    MakeFor(Name),
}

impl Maxim {
    /// Those that need no particulars.
    pub(super) const PLAIN: [Self; 5] =
        [Self::DetachNobody, Self::GuardNothing, Self::SeekBattle, Self::Concentrate, Self::LookFar];

    pub(super) fn has_lapsed(&self, now: Turn) -> bool {
        matches!(self, Self::Bide(until) if *until <= now)
    }

    pub(super) fn words(&self) -> String {
        match self {
            Self::Be(temperament) => format!("be {}", temperament.word()),
            Self::DetachNobody => "detach nobody".into(),
            Self::GuardNothing => "leave no guards".into(),
            Self::SeekBattle => "seek out the enemy's armies".into(),
            Self::Concentrate => "move as one body".into(),
            Self::Bide(_) => "let the enemy come".into(),
            Self::LookFar => "go for the richest places, however far".into(),
            Self::MakeFor(place) => format!("make for {place}"),
        }
    }
}
