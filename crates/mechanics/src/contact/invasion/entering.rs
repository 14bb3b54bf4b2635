//! One army's step into one place.

use super::{IF_ATTACKED, RETREAT, STAND_A_SIEGE, invest, report_crowding, turn_back, turn_back_if_crowded};
use crate::prelude::*;

pub fn enter(play: &mut Play, stride: Stride) {
    let Stride { force, from, to, .. } = stride;
    let army = play.force(force);
    if army.at != Some(from) || army.tasks.march.is_empty() {
        return;
    }
    if !army.is_ashore() {
        return play.stride(stride);
    }
    let is_friend = |other: &Force| play.are_friends(other.side, army.side);
    let foe = |place| play.besieger(place).filter(|&besieger| !is_friend(play.force(besieger)));
    let sally = foe(from).filter(|_| army.posture == Posture::Besieged);
    let own_force_there = play.troops_at(to).any(|(_, other)| is_friend(other) && !play.is_friendly(force, to));
    let open = play.may_use(play.map, force, Right::Passage, to);
    let relief = foe(to);
    let attacks = sally.is_some() || relief.is_some() || (!open && !own_force_there);

    if attacks && army.marks.has(Force::SHAKEN) {
        play.condition(force).tasks.march.clear();
        let line = say!(too_shaken = "{} is too shaken to attack, and halts at {}", play.name(force), from);
        play.report("siege.army-inside", line, &[force]);
        if play.force(force).tasks.origin.is_some() {
            turn_back_if_crowded(play, force, &[]);
        }
    } else if let Some(besieger) = sally {
        let occasion = say!(Notable: sallies_against = "{} sallies from {} against {}", play.name(force), from, play.name(besieger));
        fight(play, from, occasion, (force, None), vec![besieger]);
    } else if let Some(besieger) = relief {
        step(play, stride);
        let occasion = say!(Notable: falls_which = "{} falls on {}, which is besieging {}", play.name(force), play.name(besieger), to);
        fight(play, to, occasion, (force, Some(from)), vec![besieger]);
    } else if attacks {
        attack(play, stride);
    } else {
        pass(play, Stride { last: stride.last || !open, ..stride });
    }
}

fn step(play: &mut Play, Stride { force, from, to, .. }: Stride) {
    let (posture, army) = (play.force(force).posture, play.condition(force));
    let first = army.tasks.origin.is_none();
    army.tasks.origin.get_or_insert((from, posture));
    army.tasks.march.remove(0);
    army.tasks.busy = true;
    play.travel(force, &[to]);
    let (rule, text) = match posture {
        Posture::Besieging { .. } => {
            ("siege.given-up", term!(Notable: gives_up = "{} gives up the siege of {} and returns to {}"))
        }
        _ if play.rules.provides(provision::LONG_MARCHES) => return,
        _ if first => ("movement.move", term!(marches = "{} marches from {} to {}")),
        _ => ("movement.double", term!(marches_on = "{} marches on from {} to {}")),
    };
    play.report(rule, say!(text, play.name(force), from, to), &[force]);
}

/// A step onto ground that the force may enter in peace.
fn pass(play: &mut Play, stride: Stride) {
    let Stride { force, from, to, last } = stride;
    let side = play.force(force).side;
    let outstayed = |id, other: &Force| {
        play.is_friendly(force, to) && !play.are_friends(other.side, side) && !play.has_right(id, Right::Passage, to)
    };
    let (guests, allies): (Vec<_>, Vec<_>) = play.troops_at(to).partition(|&(id, other)| outstayed(id, other));
    let guests: Vec<ForceId> = guests.into_iter().map(|(id, _)| id).collect();
    if let Some(&(ally, _)) = allies.first().filter(|_| last) {
        report_crowding(play, force, ally, to);
        return turn_back(play, force);
    }
    step(play, stride);
    for guest in guests {
        let line = say!(
            outstayed_passage = "{} has outstayed its passage at {}, and gives way to {}",
            play.name(guest),
            to,
            play.name(force)
        );
        play.report("contact.outstayed", line, &[guest, force]);
        let tasks = &mut play.condition(guest).tasks;
        tasks.march.clear();
        tasks.busy = true;
        play.then(Moment::Retreat { force: guest, barred: Some(from) });
    }
}

fn attack(play: &mut Play, stride: Stride) {
    let Stride { force, from, to, .. } = stride;
    let present = play.forces_where(|other| other.at == Some(to) && other.is_ashore());
    // Looked for before the step, so that an army which the step frees from a siege does not meet it as well.
    let rider = defender_within_reach(play, to);
    step(play, stride);
    play.condition(force).tasks.march.clear();
    let mut defenders: Vec<ForceId> = present.into_iter().filter(|&defender| stands(play, defender, stride)).collect();
    if let Some(rider) = rider.filter(|_| play.troops_at(to).all(|(id, _)| id == force)) {
        play.condition(rider).tasks.busy = true;
        play.travel(rider, &[to]);
        let line = say!(marches_meet = "{} marches to meet the invader at {}", play.name(rider), to);
        play.report("contact.defend", line, &[rider, force]);
        defenders.push(rider);
    }
    match defenders.first() {
        Some(&first) => {
            let occasion = say!(Notable: attacks_at = "{} attacks {} at {}", play.name(force), play.name(first), to);
            fight(play, to, occasion, (force, Some(from)), defenders);
        }
        None => invest(play, force, from),
    }
}

fn defender_within_reach(play: &Play, invaded: PlaceId) -> Option<ForceId> {
    let is_free = |army: &Force| {
        army.is_ashore()
            && army.tasks.march.is_empty()
            && !army.tasks.busy
            && army.posture == Posture::InTheField
            && !army.marks.has(Force::ENGAGED)
    };
    let is_near = |army: &Force| army.at.is_some_and(|at| play.map.adjacent(at, invaded));
    play.roster()
        .find(|&(id, army)| play.is_friendly(id, invaded) && is_free(army) && is_near(army) && !play.is_held(id))
        .map(|(id, _)| id)
}

/// Carries out an army's orders for when it is attacked, and says whether it gives battle.
fn stands(play: &mut Play, defender: ForceId, Stride { force, from, to, .. }: Stride) -> bool {
    let stance = play.order(defender, &IF_ATTACKED).map(|order| order.choice());
    let refuge = || play.refuge(play.theatre, defender, |place| place != from && play.is_haven(defender, place));
    let line = match stance {
        Some(stance) if stance == STAND_A_SIEGE && play.owns(defender, to) && play.can_be_held_in_siege(to) => {
            say!(Notable: shuts_itself = "{} shuts itself in {}", play.name(defender), to)
        }
        Some(stance) if stance == RETREAT => {
            let Some(refuge) = refuge() else { return true };
            let tasks = &mut play.condition(defender).tasks;
            tasks.march.clear();
            tasks.busy = true;
            play.travel(defender, &[refuge]);
            say!(Notable: declines_battle = "{} declines battle at {}, and retreats to {}", play.name(defender), to, refuge)
        }
        _ => return true,
    };
    play.report("contact.if-attacked", line, &[defender, force]);
    false
}

fn fight(
    play: &mut Play,
    place: PlaceId,
    occasion: Line,
    (attacker, from): (ForceId, Option<PlaceId>),
    defenders: Vec<ForceId>,
) {
    if from.is_some() {
        play.condition(attacker).tasks.march.clear();
    }
    play.join_battle(
        place,
        BattleKind::Field,
        occasion,
        [play.party(vec![attacker], from), play.party(defenders, None)],
    );
    play.then(Step::AwaitBattles);
}
