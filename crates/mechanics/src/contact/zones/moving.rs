//! What the enemy's zones do to an army's move.

use super::battles;
use crate::prelude::*;

const RULE: &str = "contact.zone";

/// The mark of an army that would rather attack than step out of a zone.
pub const BOLD: Label = mark!(attacks_if_pressed = "attacks if pressed");

/// An enemy whose zone a force would have to heed at `place`. Behind walls it heeds none.
fn pressed_by(play: &Play, force: ForceId, place: PlaceId) -> Option<ForceId> {
    let is_sheltered = play.is_stronghold(play.map, place);
    play.zones_over(play.theatre, place, play.force(force).side).next().filter(|_| !is_sheltered)
}

fn has_enemy(play: &Play, force: ForceId, place: PlaceId) -> bool {
    play.enemies_at(place, play.force(force).side).next().is_some()
}

/// Whether a force would go into the enemy's square: because it was sent there, or has been told to stand no nonsense.
fn would_attack(play: &Play, force: ForceId, place: PlaceId) -> bool {
    let army = play.force(force);
    let was_sent = army.tasks.action.as_ref().is_some_and(|order| order.path.last() == Some(&place));
    (was_sent || army.marks.has(BOLD))
        && army.is_ashore()
        && has_enemy(play, force, place)
        && !play.theatre.is_remnant(&army.units)
}

/// A force that begins its move in a zone steps out or attacks, whatever that costs.
pub fn set_out(play: &mut Play, force: ForceId) {
    let (army, map) = (play.force(force), play.map);
    let Some(at) = army.at.filter(|_| army.is_ashore() && army.kind != ForceKind::Detachment) else { return };
    let has_fought = army.last_fought == Some(play.clock.turn) || army.marks.has(Force::ENGAGED);
    let Some(enemy) = pressed_by(play, force, at).filter(|_| !has_fought && !has_enemy(play, force, at)) else {
        return;
    };
    let is_free =
        |to| play.is_passable(map, at, to) && !has_enemy(play, force, to) && pressed_by(play, force, to).is_none();
    let path = army.tasks.action.as_ref().map_or(&army.tasks.march, |order| &order.path);
    let foe = play.force(enemy).at.filter(|_| !play.theatre.is_remnant(&army.units));
    let (to, text) = match path.first() {
        Some(&next) if is_free(next) && !army.tasks.march.is_empty() => return,
        Some(&next) if is_free(next) || (would_attack(play, force, next) && play.is_passable(map, at, next)) => {
            (Some(next), None)
        }
        _ if army.marks.has(BOLD) && foe.is_some() => {
            (foe, Some(term!(finds_next = "{} finds {} next to it, and attacks at {}")))
        }
        _ => {
            let goal = path.last().copied().unwrap_or(play.theatre.side(army.side).base);
            match map
                .neighbours(at)
                .filter(|&to| is_free(to))
                .min_by_key(|&to| (!play.owns(force, to), map.distance(to, goal)))
            {
                Some(to) => (Some(to), Some(term!(finds_next_steps = "{} finds {} next to it, and steps back to {}"))),
                None => (foe, Some(term!(no_way_out = "{} has no way out of the zone of {}, and must attack at {}"))),
            }
        }
    };
    if let Some((to, text)) = to.zip(text) {
        play.alert(RULE, say!(text, play.name(force), play.name(enemy), to), &[force]);
    }
    let army = play.condition(force);
    (army.tasks.march, army.tasks.reach, army.headway) = (Vec::from_iter(to), None, None);
    // Having no choice, it goes in whatever its orders were.
    army.tasks.busy = true;
}

pub fn enter(play: &mut Play, stride @ Stride { force, from, to, .. }: Stride) {
    // Of two who attack each other, the first to move has caught the other at home.
    let is_met = |(_, enemy): (ForceId, &Force)| enemy.tasks.origin.is_some_and(|(origin, _)| origin == to);
    if play.force(force).is_ashore() && play.enemies_at(from, play.force(force).side).any(is_met) {
        return play.condition(force).drop_plan();
    }
    let is_attack = has_enemy(play, force, to);
    let is_reinforcing = play.forces_at(to).any(|(_, other)| other.marks.has(Force::ENGAGED));
    if is_attack && !is_reinforcing && !would_attack(play, force, to) && !play.force(force).tasks.busy {
        let line = say!(Notable: finds_enemy = "{} finds the enemy in its way at {}, and halts at {}", play.name(force), to, from);
        return play.abandon(force, RULE, line);
    }
    play.stride(stride);
    play.report_stride(stride);
    if is_attack {
        return play.condition(force).drop_plan();
    }
    battles::take_if_empty(play, force);
    let Some(enemy) = pressed_by(play, force, to).filter(|_| play.force(force).is_ashore()) else { return };
    let tasks = &play.force(force).tasks;
    let onward = tasks.march.first().copied().or(tasks.reach).filter(|&next| would_attack(play, force, next));
    if onward.is_none() {
        let line =
            say!(Notable: comes_up = "{} comes up to {}, and stops at {}", play.name(force), play.name(enemy), to);
        play.alert(RULE, line, &[force]);
    }
    let army = play.condition(force);
    (army.tasks.march, army.tasks.reach, army.headway) = (Vec::from_iter(onward), None, None);
}
