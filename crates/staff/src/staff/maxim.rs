//! Ways of making war that a commander above the staff can hold him to. None is best everywhere.

use galloper_view::Name;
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
    Defend,
    LookFar,
    MakeFor(Name),
}

impl Maxim {
    /// Those that need no particulars.
    pub(super) const PLAIN: [Self; 6] =
        [Self::DetachNobody, Self::GuardNothing, Self::SeekBattle, Self::Concentrate, Self::Defend, Self::LookFar];

    pub(super) fn words(&self) -> String {
        match self {
            Self::Be(temperament) => format!("be {}", temperament.word()),
            Self::DetachNobody => "detach nobody".into(),
            Self::GuardNothing => "leave no guards".into(),
            Self::SeekBattle => "seek out the enemy's armies".into(),
            Self::Concentrate => "move as one body".into(),
            Self::Defend => "take no more ground".into(),
            Self::LookFar => "go for the richest places, however far".into(),
            Self::MakeFor(place) => format!("make for {place}"),
        }
    }
}
