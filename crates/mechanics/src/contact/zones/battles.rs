//! The battles that attacks bring about, and who has the ground afterwards.

use std::collections::BTreeSet;

use crate::common::adjourning::{Adjourned, adjourn, join, present};
use crate::prelude::*;

const RULE: &str = "contact.outcome";

const TAKING: &str = "contact.taking";

pub fn open(adjourned: &[Adjourned], play: &mut Play) {
    let mut places = BTreeSet::from_iter(adjourned.iter().map(|battle| battle.place));
    let is_attacking = |army: &Force| {
        army.is_ashore() && army.has_moved() && army.tasks.march.is_empty() && army.last_fought != Some(play.clock.turn)
    };
    let mut attackers = play.forces_where(is_attacking);
    // Of two that have both marched there today, the attacker is the one whose side moved later.
    attackers.sort_by_key(|&force| std::cmp::Reverse(play.force(force).side));
    for force in attackers {
        let army = play.force(force);
        let (Some(place), side, from) = (army.at, army.side, army.tasks.origin.map(|(from, _)| from)) else { continue };
        let Some(enemy) = play.enemies_at(place, side).next().map(|(_, enemy)| enemy.side) else { continue };
        if !places.insert(place) {
            continue;
        }
        let defenders = present(play, place, enemy);
        let units: Vec<_> = defenders.iter().flat_map(|&defender| play.force(defender).units.clone()).collect();
        if !play.theatre.is_remnant(&units) {
            join(play, place, [side, enemy].map(|side| present(play, place, side)), from, false);
            continue;
        }
        for remnant in defenders {
            let line = say!(
                Great: too_few_fight = "{} is too few to fight, and surrenders to {} at {}",
                play.name(remnant),
                play.name(force),
                place
            );
            play.surrender(remnant, "contact.remnant", line);
        }
        take_if_empty(play, force);
    }
    play.then(Step::AwaitBattles);
}

pub fn follow_up(adjourned: &mut Vec<Adjourned>, play: &mut Play, place: PlaceId) {
    let Some((battle, result)) = play.decided(place).filter(|(battle, _)| battle.kind.is_for_the_ground()) else {
        return;
    };
    let [attackers, defenders] = Role::BOTH.map(|role| present(play, place, battle.party(role).side));
    [&attackers[..], &defenders].concat().into_iter().for_each(|force| play.condition(force).drop_plan());
    let from = battle.party(Role::Attacker).from;
    let giving_way = match result.decision {
        Decision::GoesOn if !attackers.is_empty() && !defenders.is_empty() => return adjourn(adjourned, play, &battle),
        Decision::GoesOn => return,
        Decision::Won(Role::Attacker) => defenders,
        Decision::Won(Role::Defender) | Decision::Drawn | Decision::CalledOff => attackers,
    };
    for force in giving_way {
        let army = play.force(force);
        let is_attacker = play.are_friends(army.side, battle.party(Role::Attacker).side);
        let way_back = army
            .tasks
            .origin
            .map(|(origin, _)| origin)
            .or(from)
            .filter(|&back| is_attacker && play.is_clear(back, army.side));
        match result.retreat_to.or(way_back) {
            Some(to) => {
                play.travel(force, &[to]);
                play.report(RULE, say!(Notable: falls_back_to = "{} falls back to {}", play.name(force), to), &[force]);
            }
            None => play.then(Moment::Retreat { force, barred: from }),
        }
    }
}

/// A town or fort with no enemy in it is taken by entering it.
pub fn take_if_empty(play: &mut Play, force: ForceId) {
    let (army, map) = (play.force(force), play.map);
    let Some(at) = army.at.filter(|&at| {
        army.is_ashore()
            && (play.is_stronghold(map, at) || map.place(at).worth > 0)
            && !play.has_right(force, Right::Passage, at)
    }) else {
        return;
    };
    if !play.theatre.is_remnant(&army.units) && play.enemies_at(at, army.side).next().is_none() {
        let (side, loser) = (army.side, play.holder(at));
        let both: Audience =
            [Some(side), loser].into_iter().flatten().flat_map(|side| play.theatre.seats_of(side)).collect();
        let line = say!(Great: falls_to = "{} falls to {}", at, side);
        play.rouse(Event::new(TAKING, line, if map.is_town(at) { Audience::Public } else { both }));
        play.capture(at, side);
    }
}

/// For the winners of the day's assaults, and for whoever has come to be standing in one in some other way.
pub fn take_empty_places(play: &mut Play) {
    play.forces_where(Force::is_ashore).into_iter().for_each(|force| take_if_empty(play, force));
}
