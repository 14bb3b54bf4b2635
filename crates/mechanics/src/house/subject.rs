//! What one running of a rule is about.

use super::Scope;
use super::tally::Bearer;
use crate::prelude::*;

#[derive(Clone, Default, PartialEq)]
pub(super) struct Subject {
    pub side: Option<SideId>,
    pub place: Option<PlaceId>,
    pub force: Option<ForceId>,
    pub commander: Option<usize>,
    pub unit: Option<usize>,
    pub battle: Option<(PlaceId, Role)>,
    pub roll: Option<Test>,
}

impl Subject {
    pub fn of_force(world: &World, force: ForceId) -> Self {
        Self {
            side: Some(world.force(force).side),
            place: world.force(force).at,
            force: Some(force),
            ..Self::default()
        }
    }

    pub fn of_place(world: &World, place: PlaceId) -> Self {
        Self { side: world.holder(place), place: Some(place), ..Self::default() }
    }

    pub fn bearer(&self, world: &World, scope: Scope) -> Option<Bearer> {
        Some(match scope {
            Scope::Campaign => Bearer::Campaign,
            Scope::Side => Bearer::Side(self.side?),
            Scope::Place => Bearer::Place(self.place?),
            Scope::Force => Bearer::Force(self.force?),
            Scope::Commander => Bearer::Commander(self.commander?),
            Scope::Unit => Bearer::Unit(self.side?, world.force(self.force?).units.get(self.unit?)?.name.clone()),
        })
    }

    /// A force's commanders or units, if the rule is for those.
    pub fn parts(self, world: &World, scope: Scope) -> Vec<Self> {
        match (scope, self.force) {
            (Scope::Commander, Some(force)) => {
                let is_with_it = |&index: &usize| {
                    world.officers[index].is_active() && world.force_of(&world.officers[index]) == Some(force)
                };
                (0..world.officers.len())
                    .filter(is_with_it)
                    .map(|index| Self { commander: Some(index), ..self.clone() })
                    .collect()
            }
            (Scope::Unit, Some(force)) => {
                let able = world.force(force).units.iter().enumerate().filter(|(_, unit)| !unit.strength.is_zero());
                able.map(|(index, _)| Self { unit: Some(index), ..self.clone() }).collect()
            }
            _ => vec![self],
        }
    }
}
