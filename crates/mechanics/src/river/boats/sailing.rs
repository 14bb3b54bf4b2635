//! Voyages, and the battles that boats sail into.

use super::carrying::{embarking, has_troops_to_land};
use super::{Boats, River, SAIL};
use crate::prelude::*;

const RULE: &str = "river.voyage";
const BATTLE: &str = "river.battle";

impl Boats {
    pub(super) fn sail(&self, play: &mut Play) {
        let embarking: Vec<_> =
            embarking(play).into_iter().map(|(force, _)| (play.force(force).at, play.force(force).side)).collect();
        for (boats, order) in play.doing(&SAIL) {
            let (own, name) = (play.force(boats), play.name(boats));
            let is_engaged = play.battles.iter().any(|battle| battle.forces().any(|(_, force)| force == boats));
            let is_landing_troops = play.forces.iter().any(|force| force.tasks.landed_from == Some(boats))
                || own.at.is_some_and(|at| has_troops_to_land(play, boats, at));
            if is_engaged || is_landing_troops || embarking.contains(&(own.at, own.side)) {
                continue;
            }
            let Some(way) = play.way_ahead(boats, &order, |link| play.map.link(link).is_water()) else {
                play.abandon(boats, RULE, say!(no_way_water = "{} has no way by water to {}", name, order.place()));
                continue;
            };
            if !way.is_empty() {
                let foul = if play.parts.read::<River>().is_low || play.date().night {
                    self.no_headway_when_hard_on
                } else {
                    self.no_headway_on
                };
                let test = play.roll(&[RULE, &name], self.die).needing(i64::from(foul) + 1);
                let makes_way = test.passed();
                let line = say!(
                    Routine: makes = "{} makes {}",
                    name,
                    if makes_way { term!(headway = "headway") } else { term!(no_headway = "no headway") }
                )
                .on(test);
                play.report(RULE, line, &[boats]);
                self.make_way(play, boats, if makes_way { &way } else { &[] });
            }
            if play.force(boats).at == Some(order.place()) && play.battle(order.place()).is_none() {
                play.done(boats);
            }
        }
        play.then(Step::AwaitBattles);
    }

    fn make_way(&self, play: &mut Play, boats: ForceId, way: &[PlaceId]) {
        let (mut allowance, side, name) = (self.allowance(), play.force(boats).side, play.name(boats));
        for &to in way {
            let Some(from) = play.force(boats).at else { return };
            let cost = play
                .map
                .exits(from)
                .filter(|&(end, _)| end == to)
                .find_map(|(_, link)| self.cost(play.theatre, link, to));
            let Some(left) = cost
                .and_then(|cost| allowance.checked_sub(cost))
                .filter(|_| play.battle(to).is_none() && !play.is_barred(to, side))
            else {
                return;
            };
            allowance = left;
            let has_guns =
                |force: &Force| force.is_ashore() && play.theatre.any_tagged(&force.units, &self.battery_tag);
            let foes = play.forces_where(|force| {
                force.at == Some(to)
                    && !play.are_friends(force.side, side)
                    && (force.kind == ForceKind::Boats || has_guns(force))
            });
            if let Some(&foe) = foes.first().filter(|_| play.date().night) {
                play.show_contact(play.witnesses(&[boats]), to, play.force(foe).side, None, Source::Pickets);
                play.alert(
                    BATTLE,
                    say!(Hearsay: lookouts_hear = "Lookouts at {} hear enemy boats toward {}", to, from),
                    &foes,
                );
                let line =
                    say!(finds_enemy_dark = "{} finds the enemy at {} in the dark, and lies to at {}", name, to, from);
                return play.abandon(boats, BATTLE, line);
            }
            play.travel(boats, &[to]);
            play.look_in_passing(boats);
            play.report(RULE, say!(sails = "{} sails from {} to {}", &name, from, to), &[boats]);
            if let Some(&foe) = foes.first() {
                let parties = [play.party(vec![boats], Some(from)), play.party(foes.clone(), None)];
                play.join_battle(
                    to,
                    BattleKind::Naval,
                    say!(Notable: meets_river = "{} meets {} on the river at {}", name, play.name(foe), to),
                    parties,
                );
                for foe in foes.into_iter().filter(|&foe| play.force(foe).is_ashore()).collect::<Vec<_>>() {
                    let theatre = play.theatre;
                    play.field_only(to, foe, |unit| theatre.unit_type(unit.kind).has(&self.battery_tag));
                }
                return;
            }
            if has_troops_to_land(play, boats, to) {
                return;
            }
        }
    }
}

/// Beaten boats fall back a landing. Batteries stay where they are, and boats that beat them may sail on.
pub fn follow_up(play: &mut Play, place: PlaceId) {
    let Some((battle, result)) = play.decided(place).filter(|(battle, _)| battle.kind == BattleKind::Naval) else {
        return;
    };
    let giving_way = if result.decision == Decision::Won(Role::Attacker) { Role::Defender } else { Role::Attacker };
    let (map, came_from) = (play.map, battle.party(Role::Attacker).from);
    for &boats in &battle.party(giving_way).forces {
        let (own, name) = (play.force(boats), play.name(boats));
        if own.kind != ForceKind::Boats || own.at != Some(place) {
            continue;
        }
        let is_clear = |to: &PlaceId| {
            !play
                .forces_at(*to)
                .any(|(_, force)| !play.are_friends(force.side, own.side) && force.kind == ForceKind::Boats)
        };
        let onward = map
            .exits(place)
            .filter(|&(to, link)| map.link(link).is_water() && Some(to) != came_from)
            .map(|(to, _)| to)
            .filter(is_clear);
        let from_home = |&to: &PlaceId| {
            map.way(to, play.theatre.side(own.side).base, |_, _| Some(1)).map_or(usize::MAX, |way| way.len())
        };
        let refuge = if giving_way == Role::Attacker { came_from } else { onward.min_by_key(from_home) };
        match result.retreat_to.filter(|&to| map.is_landing(to)).or(refuge) {
            Some(to) => {
                play.travel(boats, &[to]);
                play.abandon(boats, BATTLE, say!(Notable: falls_back_to = "{} falls back to {}", name, to));
            }
            None => play.surrender(
                boats,
                BATTLE,
                say!(Great: nowhere_run = "{} has nowhere to run, and strikes its colours", name),
            ),
        }
    }
}
