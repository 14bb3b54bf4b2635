//! Setting a battle up.

use std::sync::Arc;

use crate::prelude::*;

#[ext(Battles)]
pub impl Play<'_> {
    fn party(&self, forces: Vec<ForceId>, from: Option<PlaceId>) -> Party {
        Party { side: self.force(forces[0]).side, forces, from, modifiers: Vec::new() }
    }

    /// Whether the battle at a place has ground to be laid out.
    fn is_fought_ashore(&self, place: PlaceId) -> bool {
        self.battle(place).is_some_and(|battle| battle.kind != BattleKind::Naval)
    }

    /// A battle that has just settled who has its ground.
    fn ground_decided(&self, place: PlaceId) -> Option<(Arc<Battle>, Arc<BattleResult>)> {
        self.decided(place)
            .filter(|(battle, result)| battle.kind.is_for_the_ground() && result.decision != Decision::GoesOn)
    }

    /// Opens a battle wherever enemies stand together in the open with none, and says whether it has.
    fn fight_for_shared_places(&mut self) -> bool {
        let opened = super::shared_places::open_battles(self);
        if opened {
            self.then(Step::AwaitBattles);
        }
        opened
    }

    /// Gives every force in a battle that has this mark a modifier for it.
    fn burden_marked(&mut self, place: PlaceId, mark: Label, value: i8) {
        let marked = self.forces_where(|force| force.marks.has(&mark));
        let Some(battle) = self.battle_mut(place) else { return };
        let bearers: Vec<ForceId> =
            battle.forces().map(|(_, force)| force).filter(|force| marked.contains(force)).collect();
        battle.burdens.extend(
            bearers.into_iter().map(|force| (force, None, Modifier { value: value.into(), why: mark.clone() })),
        );
    }

    /// Gives every unit in a battle that `is_hungry` a modifier for it.
    fn burden_hungry(&mut self, place: PlaceId, value: i8, is_hungry: impl Fn(&Force, &Unit) -> bool) {
        let forces = self.battle(place).into_iter().flat_map(|battle| battle.forces());
        let units = forces.flat_map(|(_, force)| self.force(force).units.iter().map(move |unit| (force, unit)));
        let modifier = Modifier { value: value.into(), why: term!(hungry = "hungry").into() };
        let burdens: Vec<_> = units
            .filter(|&(force, unit)| is_hungry(self.force(force), unit))
            .map(|(force, unit)| (force, Some(unit.name.clone()), modifier.clone()))
            .collect();
        self.battle_mut(place).into_iter().for_each(|battle| battle.burdens.extend(burdens.clone()));
    }

    /// Leaves out of a battle all of a force's units but those that `take_part`.
    fn field_only(&mut self, place: PlaceId, force: ForceId, take_part: impl Fn(&Unit) -> bool) {
        let absent = self.force(force).units.iter().filter(|unit| !take_part(unit));
        let absent: Vec<_> = absent.map(|unit| (force, unit.name.clone(), Conduct::Elsewhere)).collect();
        self.battle_mut(place).into_iter().for_each(|battle| battle.conduct.extend(absent.clone()));
    }
}
