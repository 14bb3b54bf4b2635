//! Enemies who are left standing in one place, as a third side is when two others have fought there.

use crate::prelude::*;

/// Behind walls, a force can share a place with its enemy.
fn is_in_the_open(play: &Play, id: ForceId, force: &Force) -> bool {
    let shelters = force.marks.has(Force::SHELTERS) && force.at.is_some_and(|at| play.is_friendly(id, at));
    let is_taken_up = play.is_held(id) || force.marks.has(Force::ENGAGED);
    force.posture != Posture::Besieged && !shelters && !is_taken_up && !play.theatre.is_remnant(&force.units)
}

/// Opens one battle at each such place, and says whether there was any.
pub fn open_battles(play: &mut Play) -> bool {
    let is_shared = |&place: &PlaceId| {
        let mut sides = play.troops_at(place).map(|(_, force)| force.side);
        sides.next().is_some_and(|first| sides.any(|other| other != first))
    };
    let before = play.battles.len();
    for place in Vec::from_iter(play.forces.crowded().filter(is_shared)) {
        open_battle(play, place);
    }
    play.battles.len() > before
}

/// Whoever has the field defends it against each of the others in turn, in the order of the scenario's sides. No two
/// fight twice in a turn.
fn open_battle(play: &mut Play, place: PlaceId) -> Option<()> {
    let mut present: Vec<_> = play.troops_at(place).filter(|&(id, force)| is_in_the_open(play, id, force)).collect();
    present.retain(|(_, force)| !force.strength().is_zero());
    present.sort_by_key(|&(id, force)| {
        let has_the_field = play.theatre.side_ids().any(|other| play.have_fought(place, [force.side, other]));
        (!has_the_field, !play.is_friendly(id, place), !force.posture.is_besieging(), force.has_moved(), force.side)
    });
    let foe_of = |side| {
        let is_foe = |&other: &SideId| !play.are_friends(side, other) && !play.have_fought(place, [side, other]);
        Some([present.iter().map(|(_, force)| force.side).filter(is_foe).min()?, side])
    };
    let sides = present.iter().find_map(|(_, force)| foe_of(force.side))?;
    let [attackers, defenders] = sides.map(|side| {
        let mut own: Vec<_> = present.iter().filter(|(_, force)| play.are_friends(force.side, side)).collect();
        own.sort_by_key(|(_, force)| force.side != side);
        Vec::from_iter(own.into_iter().map(|&(id, _)| id))
    });
    // One who did not march there is taken to have come from where he would rather fall back to.
    let (intruder, map) = (attackers[0], play.map);
    let rank = |&from: &PlaceId| (play.troops_at(from).next().is_some(), !play.is_friendly(intruder, from));
    let origin = play.force(intruder).tasks.origin.map(|(origin, _)| origin).filter(|&origin| origin != place);
    let from = origin.or_else(|| map.neighbours(place).filter(|&to| play.is_passable(map, place, to)).min_by_key(rank));
    let text = term!(Notable: finds_itself = "{} finds itself at {} with {}, and attacks");
    let occasion = say!(text, play.name(intruder), place, play.name(defenders[0]));
    let tasks = &mut play.condition(intruder).tasks;
    (tasks.march, tasks.busy, tasks.orders_lost) = (Vec::new(), true, true);
    let parties = [play.party(attackers, from), play.party(defenders, None)];
    play.join_battle(place, BattleKind::Field, occasion, parties);
    Some(())
}
