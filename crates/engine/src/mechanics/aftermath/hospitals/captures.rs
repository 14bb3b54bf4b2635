//! Parties, hospitals and depots that fall into the enemy's hands.

use galloper_view::{Rear, Unit};

use super::{Figures, dispatch, empty, figures, is_gun};
use crate::mechanics::prelude::*;

const RULE: &str = "aftermath.capture";

/// Whatever of the rear is in one square with an enemy formation, and has none of its own to guard it, is taken.
pub fn catch_at(play: &mut Play, place: PlaceId) {
    let can_capture =
        |force: &Force| force.is_ashore() && !play.theatre.is_remnant(&force.units) && !force.marks.has(Force::SPENT);
    let Some((captor, side)) =
        play.world.forces_at(place).find(|(_, force)| can_capture(force)).map(|(id, force)| (id, force.side))
    else {
        return;
    };
    if play.world.enemies_at(place, side).next().is_some() {
        return;
    }
    for prize in play.world.forces_where(|force| {
        force.at == Some(place) && !play.world.are_friends(force.side, side) && force.kind.rear().is_some()
    }) {
        let own = play.world.force(prize);
        let (kind, owner, contents) =
            (own.kind, own.kind.captives().unwrap_or(own.side), play.theatre.tally(&own.units));
        let is_to_be_moved = kind == ForceKind::Rear(Rear::FieldHospital) && play.theatre.depth(own.side, place) > 0;
        if own.strength().is_zero() && !is_to_be_moved {
            continue;
        }
        let text = if play.world.are_friends(owner, side) {
            "{} overruns {} at {}, and frees {}"
        } else {
            "{} captures {} at {}, with {}"
        };
        play.alert(RULE, say!(text, play.name(captor), play.name(prize), place, contents), &[captor, prize]);
        let taken = empty(play, prize);
        if play.world.are_friends(owner, side) {
            let (guns, men): (Figures, Figures) = taken.into_iter().partition(|&(kind, _)| is_gun(play.theatre, kind));
            dispatch(play, owner, Rear::LostGuns, place, guns);
            dispatch(play, owner, Rear::Returning, place, men);
        } else {
            dispatch(play, side, Rear::Prisoners(owner), place, taken);
        }
        // A new field hospital is set up on the home edge.
        if kind == ForceKind::Rear(Rear::FieldHospital) {
            let hospital = play.world.force_mut(prize);
            (hospital.at, hospital.gone) = (None, true);
        }
    }
}

/// Troops who have surrendered are the prisoners of the nearest enemy.
pub fn march_off(play: &mut Play, side: SideId, at: PlaceId, units: &[Unit]) {
    let enemies = play
        .world
        .roster()
        .filter(|(_, force)| !play.world.are_friends(force.side, side))
        .filter_map(|(_, force)| Some((!force.is_ashore(), play.theatre.map.distance(force.at?, at), force.side)));
    if let Some((.., captor)) = enemies.min() {
        play.world.ledger.strength.add("dispersed", -units.iter().map(|unit| unit.strength.0).sum::<i64>());
        dispatch(play, captor, Rear::Prisoners(side), at, figures(units));
    }
}
