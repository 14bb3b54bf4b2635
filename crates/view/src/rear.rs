//! Hospitals, depots and the parties that pass between them and the front.

use serde::{Deserialize, Serialize};

use crate::{ForceKind, SideId, Sighting};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rear {
    StoresDepot,
    ReplacementDepot,
    BaseHospital,
    FieldHospital,
    /// For the prisoners taken from this side.
    PrisonCamp(SideId),
    WalkingWounded,
    SeverelyWounded,
    /// Taken from this side.
    Prisoners(SideId),
    /// Healed or freed men, on their way to the replacement depot.
    Returning,
    Replacements,
    LostGuns,
    IssuedGuns,
}

impl Rear {
    pub fn words(self) -> &'static str {
        match self {
            Self::StoresDepot => "stores depot",
            Self::ReplacementDepot => "replacement depot",
            Self::BaseHospital => "base hospital",
            Self::FieldHospital => "field hospital",
            Self::PrisonCamp(_) => "prison camp",
            Self::WalkingWounded => "walking wounded",
            Self::SeverelyWounded => "severely wounded",
            Self::Prisoners(_) => "prisoner escort",
            Self::Returning => "returning men",
            Self::Replacements => "replacements",
            Self::LostGuns => "lost guns",
            Self::IssuedGuns => "issued guns",
        }
    }

    /// Whether it is on its way somewhere, and is no more once it gets there.
    pub fn is_party(self) -> bool {
        !matches!(
            self,
            Self::StoresDepot | Self::ReplacementDepot | Self::BaseHospital | Self::FieldHospital | Self::PrisonCamp(_)
        )
    }

    pub fn can_move(self) -> bool {
        self.is_party() || self == Self::FieldHospital
    }
}

impl ForceKind {
    pub fn rear(self) -> Option<Rear> {
        if let Self::Rear(rear) = self { Some(rear) } else { None }
    }

    /// For a force that is made up of captives, the side that they were taken from.
    pub fn captives(self) -> Option<SideId> {
        if let Self::Rear(Rear::Prisoners(side) | Rear::PrisonCamp(side)) = self { Some(side) } else { None }
    }
}

impl Sighting {
    /// The side whose figures it is made up of.
    pub fn owner(&self) -> SideId {
        self.kind.captives().unwrap_or(self.side)
    }
}
