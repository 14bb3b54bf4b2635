//! A battle as a rule speaks of it. It outlasts the battle, for a choice or an effect that comes later.

use std::sync::Arc;

use crate::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fight {
    /// The attacker, then the defender.
    pub parties: [(SideId, Vec<ForceId>); 2],
    /// The units of those that are not on the table.
    pub absent: Vec<(ForceId, Name)>,
    pub result: Option<Arc<BattleResult>>,
}

impl Fight {
    pub fn of(world: &World, battle: &Battle) -> Self {
        let lineup: Vec<_> = Role::BOTH.into_iter().flat_map(|role| battle.lineup(world, role)).collect();
        let is_there = |force: ForceId, name: &Name| {
            let result = battle.result.as_deref();
            let has_lost = result.iter().flat_map(|it| &it.losses).any(|it| it.force == force && it.unit == *name);
            let is_lined_up = lineup.iter().any(|(own, unit)| *own == force && unit.name == *name);
            has_lost || (is_lined_up && result.is_none_or(|result| result.took_part(force, name)))
        };
        let units = |(_, force)| world.force(force).units.iter().map(move |unit| (force, unit.name.clone()));
        Self {
            parties: Role::BOTH.map(|role| (battle.party(role).side, battle.party(role).forces.clone())),
            absent: battle.forces().flat_map(units).filter(|(force, name)| !is_there(*force, name)).collect(),
            result: battle.result.clone(),
        }
    }

    pub fn forces(&self, role: Role) -> &[ForceId] {
        &self.parties[role.index()].1
    }

    pub fn role_of(&self, force: ForceId) -> Option<Role> {
        Role::BOTH.into_iter().find(|&role| self.forces(role).contains(&force))
    }

    /// What a seat that was in it knows: the sides, and how it ended. `known` gives his handle for a force of his own.
    pub fn as_known(&self, known: impl Fn(ForceId) -> Option<ForceId>) -> Self {
        let party =
            |(side, forces): &(SideId, Vec<ForceId>)| (*side, forces.iter().copied().filter_map(&known).collect());
        let bare = |it: &BattleResult| BattleResult { margin: it.margin, ..BattleResult::new(it.decision, Vec::new()) };
        let result = self.result.as_deref().map(|result| bare(result).into());
        Self { parties: self.parties.each_ref().map(party), absent: Vec::new(), result }
    }
}
