//! Who gives way after a battle, and who has the place.

use super::{invest, take, turn_back, turn_back_if_crowded};
use crate::prelude::*;

pub fn follow_up(play: &mut Play, place: PlaceId) {
    let Some((battle, result)) = play.ground_decided(place) else { return };
    send_helpers_home(play, &battle, &result);
    if result.decision == Decision::Won(Role::Attacker) {
        attacker_wins(play, &battle, &result);
    } else {
        attacker_gives_way(play, &battle, &result);
    }
}

/// A place holds one army, so those who came up go back, but for beaten defenders, who retreat with the rest.
fn send_helpers_home(play: &mut Play, battle: &Battle, result: &BattleResult) {
    let defenders = &battle.party(Role::Defender).forces[1..];
    let defenders = defenders.iter().filter(|_| result.decision != Decision::Won(Role::Attacker));
    for &force in battle.party(Role::Attacker).forces[1..].iter().chain(defenders) {
        if play.force(force).at == Some(battle.place) && play.force(force).has_moved() {
            turn_back(play, force);
        }
    }
}

fn attacker_wins(play: &mut Play, battle: &Battle, result: &BattleResult) {
    let (place, attack) = (battle.place, battle.party(Role::Attacker));
    let mut beaten = battle.party(Role::Defender).forces.clone();

    beaten.retain(|&force| play.force(force).at == Some(place));
    for &force in &beaten {
        let army = play.condition(force);
        army.tasks.orders_lost = army.tasks.origin.is_none();
        army.tasks.busy = true;
        if !std::mem::take(&mut army.tasks.march).is_empty() {
            let line = say!(beaten_before = "{} is beaten before it can move, and loses its orders", play.name(force));
            play.hold(Event::new("sequence.beaten", line, play.force(force).seat));
        }
        match result.retreat_to {
            Some(to) => send(play, force, to),
            None => play.then(Moment::Retreat { force, barred: attack.from }),
        }
    }
    let winner = attack.forces[0];
    match attack.from {
        // A sally, after which the army goes on with its march.
        None => {}
        Some(_) if !battle.over_a_siege => take(play, winner, place),
        Some(_) if play.has_right(winner, Right::Passage, place) => {
            play.report(
                "contact.attack",
                say!(Great: relieves = "{} relieves {}", play.name(winner), place),
                &[winner],
            );
            turn_back_if_crowded(play, winner, &beaten);
        }
        Some(from) => invest(play, winner, from),
    }
}

fn attacker_gives_way(play: &mut Play, battle: &Battle, result: &BattleResult) {
    let (place, attack) = (battle.place, battle.party(Role::Attacker));
    let force = attack.forces[0];
    play.condition(force).tasks.march.clear();
    let army = play.force(force);
    if army.at != Some(place) {
        return;
    }
    let began_at = army.tasks.origin.map(|(origin, _)| origin);
    match (result.retreat_to, attack.from) {
        (Some(to), _) => send(play, force, to),
        (None, None) => {
            play.report("contact.attack", say!(goes_back = "{} goes back inside {}", play.name(force), place), &[force])
        }
        // While the battle waited, its way back may have been taken by friend or foe.
        (None, Some(from)) if battle.waiting.is_some() && !play.is_haven(force, from) => {
            play.then(Moment::Retreat { force, barred: None })
        }
        (None, Some(from)) => {
            let rule = if result.decision == Decision::Drawn { "battle.drawn" } else { "retreat.attacker" };
            play.report(rule, say!(Notable: falls_back_to = "{} falls back to {}", play.name(force), from), &[force]);
            if began_at == Some(from) {
                turn_back(play, force);
            } else {
                play.travel(force, &[from]);
                turn_back_if_crowded(play, force, &[]);
            }
        }
    }
}

fn send(play: &mut Play, force: ForceId, to: PlaceId) {
    play.travel(force, &[to]);
    let line = say!(retreats_umpire = "{} retreats to {}, as the umpire rules", play.name(force), to);
    play.report("umpire", line, &[force]);
}
