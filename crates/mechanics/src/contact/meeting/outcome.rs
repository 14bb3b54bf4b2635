//! Who gives way after a battle.

use crate::prelude::*;

const RULE: &str = "contact.outcome";

pub fn follow_up(play: &mut Play, place: PlaceId, met: &[Stride]) {
    let Some((battle, result)) = play.ground_decided(place) else { return };
    let was_met = |force| met.iter().find(|stride| stride.force == force);

    let is_on_the_field = |play: &Play, force| {
        let (army, at) = (play.force(force), play.force(force).place());
        // One that is on the road and has not fought has got away.
        let has_fought = army.last_fought >= Some(battle.turn) && play.rules.provides(provision::TIMED_MARCHES);
        army.is_ashore() && (at == Some(place) || has_fought || met.iter().any(|stride| Some(stride.from) == at))
    };
    let forces: Vec<_> = battle.forces().filter(|&(_, force)| is_on_the_field(play, force)).collect();
    let winner = if let Decision::Won(winner) = result.decision { Some(winner) } else { None };
    let began = play.force(battle.party(Role::Attacker).forces[0]).tasks.minute;
    for &(role, force) in &forces {
        cancel_orders(play, force, place);
        let gives_way = winner.map_or(role == Role::Attacker, |winner| winner != role);
        let is_on_the_road = play.force(force).part_way.is_some();
        match result.retreat_to.filter(|_| gives_way) {
            Some(to) => fall_back(play, force, to),
            None if winner == Some(role) => {}
            None if is_on_the_road && gives_way => give_way_on_the_road(play, force),
            None if is_on_the_road => {}
            None if winner.is_some() => beaten(play, &battle, role, force, was_met(force)),
            None if play.force(force).has_moved() && (gives_way || play.force(force).tasks.minute >= began) => {
                go_back(play, force)
            }
            None if gives_way
                && battle.kind == BattleKind::Field
                && !battle.over_a_siege
                && was_met(force).is_none()
                && play.force(force).at == Some(place) =>
            {
                go_back(play, force)
            }
            None => {}
        }
    }
    // The winner of a meeting on the road goes on to where he was bound, once the loser has left it.
    for &(_, force) in forces.iter().filter(|(role, _)| winner == Some(*role)) {
        if let Some(&stride) = was_met(force) {
            play.then(Moment::Pursue(stride));
        }
    }
}

/// The first order on a plan is the one in hand, which has had its turn unless it is a march that was to go further.
fn cancel_orders(play: &mut Play, force: ForceId, field: PlaceId) {
    let plan = &play.force(force).plan;
    if plan.len() > 1 || plan.iter().any(|order| order.path.last().is_some_and(|&end| end != field)) {
        let line = say!(Routine: battle_cancels = "The battle cancels the rest of the orders of {}", play.name(force));
        play.hold(Event::new(RULE, line, play.own_witnesses(force)));
    }
    play.condition(force).drop_plan();
}

pub fn pursue(play: &mut Play, Stride { force, from, to, .. }: Stride) {
    let army = play.force(force);
    if army.at == Some(from) && play.is_clear(to, army.side) {
        play.travel(force, &[to]);
        play.report(RULE, say!(pushes = "{} pushes on from {} to {}", play.name(force), from, to), &[force]);
    }
}

fn beaten(play: &mut Play, battle: &Battle, role: Role, force: ForceId, met: Option<&Stride>) {
    let (army, name) = (play.force(force), play.name(force));
    match (battle.kind, role, army.posture) {
        (BattleKind::Assault, Role::Defender, _) => {
            play.surrender(force, "siege.town", say!(Great: surrenders = "{} surrenders {}", name, battle.place))
        }
        _ if army.tasks.origin.is_some_and(|(origin, _)| Some(origin) != battle.party(role.other()).from) => {
            go_back(play, force)
        }
        (_, _, Posture::Besieged) => {
            play.report("siege.town", say!(goes_back_behind = "{} goes back behind the works", name), &[force])
        }
        (BattleKind::Assault, Role::Attacker, _) => {
            play.report("siege.town", say!(goes_back_siege = "{} goes back to its siege lines", name), &[force])
        }
        _ => play
            .then(Moment::Retreat { force, barred: met.map(|stride| stride.to).or(battle.party(role.other()).from) }),
    }
}

/// Sends a force back to where it started the turn, unless the enemy has come there since.
fn go_back(play: &mut Play, force: ForceId) {
    let army = play.force(force);
    let boats = army.tasks.landed_from.filter(|&boats| play.force(boats).at == army.at);
    let is_clear = |&origin: &PlaceId| {
        Some(origin) != army.at && play.is_clear(origin, army.side) && !play.is_cut_off(force, origin)
    };
    match (boats, army.tasks.origin.map(|(origin, _)| origin).filter(is_clear)) {
        (Some(boats), _) => {
            play.condition(force).with = Some(boats);
            play.report(RULE, say!(takes_boats = "{} takes to the boats again", play.name(force)), &[force]);
        }
        (_, Some(origin)) => fall_back(play, force, origin),
        _ => play.then(Moment::Retreat { force, barred: None }),
    }
}

fn fall_back(play: &mut Play, force: ForceId, to: PlaceId) {
    play.give_way(force, to);
    let to = play.force(force).position().unwrap_or(to.into());
    play.report(RULE, say!(Notable: falls_back_to = "{} falls back to {}", play.name(force), to), &[force]);
}

/// Has a force that was beaten on the road fall back along it, unless the enemy is behind it too.
fn give_way_on_the_road(play: &mut Play, force: ForceId) {
    let (name, Some(at)) = (play.name(force), play.force(force).position()) else { return };
    match at.ends().map(|(end, _)| end).find(|&end| !play.is_cut_off(force, end)) {
        Some(end) => fall_back(play, force, end),
        None => play.surrender(force, RULE, say!(Great: no_way = "{} has no way out of {}, and surrenders", name, at)),
    }
}
