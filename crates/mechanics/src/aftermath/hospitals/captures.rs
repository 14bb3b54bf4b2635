//! Parties, hospitals and depots that fall into the enemy's hands.

use super::sorts::*;
use super::{Figures, MOVING, dispatch, empty, figures, is_gun};
use crate::prelude::*;

const RULE: &str = "aftermath.capture";

/// Whatever of the rear is in one square with an enemy formation, and has none of its own to guard it, is taken.
pub fn catch_at(play: &mut Play, place: PlaceId) {
    let can_capture =
        |force: &Force| force.is_ashore() && !play.theatre.is_remnant(&force.units) && !force.marks.has(Force::SPENT);
    let Some((captor, side)) =
        play.forces_at(place).find(|(_, force)| can_capture(force)).map(|(id, force)| (id, force.side))
    else {
        return;
    };
    if !play.is_clear(place, side) || play.is_held(captor) {
        return;
    }
    for prize in play.forces_where(|force| {
        force.place() == Some(place) && !play.are_friends(force.side, side) && force.kind.rear().is_some()
    }) {
        let own = play.force(prize);
        let (kind, owner, contents) =
            (own.kind, own.kind.captives().unwrap_or(own.side), play.theatre.tally(&own.units));
        let is_to_be_moved = kind == ForceKind::Rear(FIELD_HOSPITAL) && play.theatre.depth(own.side, place) > 0;
        if own.strength().is_zero() && !is_to_be_moved {
            continue;
        }
        let text = if play.are_friends(owner, side) {
            term!(Great: overruns_frees = "{} overruns {} at {}, and frees {}")
        } else {
            term!(Great: captures = "{} captures {} at {}, with {}")
        };
        play.alert(RULE, say!(text, play.name(captor), play.name(prize), place, contents), &[captor, prize]);
        let taken = empty(play, prize);
        if play.are_friends(owner, side) {
            let (guns, men): (Figures, Figures) = taken.into_iter().partition(|&(kind, _)| is_gun(play.theatre, kind));
            dispatch(play, owner, LOST_GUNS, place, guns);
            dispatch(play, owner, RETURNING, place, men);
        } else {
            dispatch(play, side, prisoners_from(owner), place, taken);
        }
        // A new field hospital is set up on the home edge.
        if kind == ForceKind::Rear(FIELD_HOSPITAL) {
            play.strike_off(prize);
        }
    }
}

/// Troops who have surrendered are the prisoners of the nearest enemy.
pub fn march_off(play: &mut Play, side: SideId, at: PlaceId, units: &[Unit]) {
    let enemies = play
        .roster()
        .filter(|(_, force)| !play.are_friends(force.side, side))
        .filter_map(|(_, force)| Some((!force.is_ashore(), play.map.distance(force.at?, at), force.side)));
    if let Some((.., captor)) = enemies.min() {
        play.rebook(units.iter().map(|unit| unit.strength).sum(), "dispersed", MOVING);
        dispatch(play, captor, prisoners_from(side), at, figures(units));
    }
}
