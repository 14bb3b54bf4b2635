//! What the mechanics of rosters and of veterans do alike.

use crate::prelude::*;

pub const UNIT: Slot = Slot::new("Unit", SlotKind::Unit);

/// The forces whose rosters a seat can change now.
pub fn kept_by<'a>(view: &View<'a>) -> Vec<(Handle, &'a Sighting)> {
    let is_open = view.is_playing() && matches!(view.stage(), Some(Stage::Orders | Stage::Rest));
    // One that has been dispersed keeps its units, with nobody in them.
    let is_in_being = |force: &Sighting| force.at.is_some() || force.units.iter().all(|it| !it.strength.is_zero());
    let is_kept = |force: &Sighting| force.kind == ForceKind::Troops && view.is_in_sight(force) && is_in_being(force);
    view.own_forces().filter(|&(handle, force)| is_open && view.is_in_focus(handle) && is_kept(force)).collect()
}

/// The places on a force's roster of the units that were on the table, each with what it lost there.
pub fn fielded(play: &Play, battle: &Battle, result: &BattleResult, force: ForceId) -> Vec<(usize, Strength)> {
    let of_unit = |(index, unit): (usize, &Unit)| {
        let is_it = |of: ForceId, name: &Name| of == force && *name == unit.name;
        let losses = result.losses.iter().filter(|loss| is_it(loss.force, &loss.unit));
        let lost: Strength = losses.map(|loss| loss.lost + loss.captured).sum();
        let was_away = battle.conduct.iter().any(|(of, name, _)| is_it(*of, name));
        (!was_away && result.took_part(force, &unit.name) && !(unit.strength + lost).is_zero()).then_some((index, lost))
    };
    play.force(force).units.iter().enumerate().filter_map(of_unit).collect()
}

/// Gives each unit in a battle a modifier for every one that it has of something.
pub fn burden(play: &mut Play, place: PlaceId, each: i8, why: Term, count: fn(&Career) -> usize) {
    let Some(battle) = play.battle(place).filter(|_| each != 0) else { return };
    let units = battle.forces().flat_map(|(_, id)| play.force(id).units.iter().map(move |unit| (id, unit)));
    let burden = |(force, unit): (ForceId, &Unit)| {
        let value = i64::from(each) * count(unit.career()) as i64;
        (value != 0).then(|| (force, Some(unit.name.clone()), Modifier { value, why: why.into() }))
    };
    let burdens: Vec<_> = units.filter_map(burden).collect();
    play.battle_mut(place).into_iter().for_each(|battle| battle.burdens.extend(burdens.iter().cloned()));
}
