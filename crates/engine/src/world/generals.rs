//! The commanders on a battlefield: the officers of the forces in it, and any generals who are with those.

use galloper_view::{Fate, ForceKind, Label, Officer, Role, mark};

use super::{Battle, Force, ForceId, World};

impl Force {
    /// The mark of a general who has been hit.
    pub const WOUNDED: Label = mark!(hit_in_battle = "wounded in battle");
}

impl Battle {
    /// Those who ride about the map as counters of their own.
    pub fn generals<'w>(&'w self, world: &'w World, role: Role) -> impl Iterator<Item = (ForceId, &'w Force)> {
        let party = self.party(role);
        world.roster().filter(move |(_, general)| {
            general.kind == ForceKind::General
                && self.kind.is_for_the_ground()
                && world.are_friends(general.side, party.side)
                && party
                    .forces
                    .iter()
                    .any(|&force| general.at.is_some() && world.force(force).position() == general.position())
        })
    }

    /// Everyone whom a result can say was hit.
    pub fn commanders(&self, world: &World, role: Role) -> Vec<Officer> {
        let officers = self.party(role).forces.iter().flat_map(|&force| world.officers_with(force)).cloned();
        let generals = self.generals(world, role).map(|(_, general)| Officer {
            name: general.name.clone(),
            side: general.side,
            rating: general.rating,
            post: None,
            fate: if general.marks.has(Force::WOUNDED) { Fate::Wounded } else { Fate::Fit },
        });
        officers.chain(generals).collect()
    }
}
