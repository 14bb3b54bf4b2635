//! Voyages, and the battles that boats sail into.

use galloper_view::Source;

use super::carrying::{embarking, has_troops_to_land};
use super::{Boats, River, SAIL};
use crate::mechanics::prelude::*;
use crate::world::Decision;

const RULE: &str = "river.voyage";
const BATTLE: &str = "river.battle";

impl Boats {
    pub(super) fn sail(&self, play: &mut Play, river: River) {
        let embarking: Vec<_> = embarking(play)
            .into_iter()
            .map(|(force, _)| (play.world.force(force).at, play.world.force(force).side))
            .collect();
        for (boats, order) in play.doing(&SAIL) {
            let (own, name) = (play.world.force(boats), play.name(boats));
            let is_engaged = play.world.battles.iter().any(|battle| battle.forces().any(|(_, force)| force == boats));
            let is_landing_troops = play.world.forces.iter().any(|force| force.tasks.landed_from == Some(boats))
                || own.at.is_some_and(|at| has_troops_to_land(play, boats, at));
            if is_engaged || is_landing_troops || embarking.contains(&(own.at, own.side)) {
                continue;
            }
            let Some(way) = play.way_ahead(boats, &order, |link| play.theatre.map.link(link).is_water()) else {
                play.abandon(boats, RULE, say!("{} has no way by water to {}", name, order.values[0].place()));
                continue;
            };
            if !way.is_empty() {
                let foul =
                    if river.is_low || play.date().night { self.no_headway_when_hard_on } else { self.no_headway_on };
                let test = play.roll(&[RULE, &name], self.die).needing(i64::from(foul) + 1);
                let makes_way = test.passed();
                play.report(
                    RULE,
                    say!("{} makes {}", name, if makes_way { "headway" } else { "no headway" }).on(test),
                    &[boats],
                );
                self.make_way(play, boats, if makes_way { &way } else { &[] });
            }
            if play.world.force(boats).at == Some(order.values[0].place())
                && play.world.battle(order.values[0].place()).is_none()
            {
                play.done(boats);
            }
        }
        play.then(Step::AwaitBattles);
    }

    fn make_way(&self, play: &mut Play, boats: ForceId, way: &[PlaceId]) {
        let (mut allowance, side, name) = (self.allowance(), play.world.force(boats).side, play.name(boats));
        for &to in way {
            let Some(from) = play.world.force(boats).at else { return };
            let cost = play
                .theatre
                .map
                .exits(from)
                .filter(|&(end, _)| end == to)
                .find_map(|(_, link)| self.cost(play.theatre, link, to));
            let Some(left) =
                cost.and_then(|cost| allowance.checked_sub(cost)).filter(|_| play.world.battle(to).is_none())
            else {
                return;
            };
            allowance = left;
            let has_guns =
                |force: &Force| force.is_ashore() && play.theatre.any_tagged(&force.units, &self.battery_tag);
            let foes = play.world.forces_where(|force| {
                force.at == Some(to)
                    && !play.world.are_friends(force.side, side)
                    && (force.kind == ForceKind::Boats || has_guns(force))
            });
            if let Some(&foe) = foes.first().filter(|_| play.date().night) {
                play.show_contact(play.witnesses(&[boats]), to, play.world.force(foe).side, None, Source::Pickets);
                play.alert(BATTLE, say!("Lookouts at {} hear enemy boats toward {}", to, from), &foes);
                return play.abandon(
                    boats,
                    BATTLE,
                    say!("{} finds the enemy at {} in the dark, and lies to at {}", name, to, from),
                );
            }
            play.travel(boats, &[to]);
            play.look_in_passing(boats);
            play.report(RULE, say!("{} sails from {} to {}", &name, from, to), &[boats]);
            if let Some(&foe) = foes.first() {
                let parties = [play.party(vec![boats], Some(from)), play.party(foes.clone(), None)];
                play.join_battle(
                    to,
                    BattleKind::Naval,
                    say!("{} meets {} on the river at {}", name, play.name(foe), to),
                    parties,
                );
                for foe in foes.into_iter().filter(|&foe| play.world.force(foe).is_ashore()).collect::<Vec<_>>() {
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
    let (map, came_from) = (&play.theatre.map, battle.party(Role::Attacker).from);
    for &boats in &battle.party(giving_way).forces {
        let (own, name) = (play.world.force(boats), play.name(boats));
        if own.kind != ForceKind::Boats || own.at != Some(place) {
            continue;
        }
        let is_clear = |to: &PlaceId| {
            !play
                .world
                .forces_at(*to)
                .any(|(_, force)| !play.world.are_friends(force.side, own.side) && force.kind == ForceKind::Boats)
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
                play.abandon(boats, BATTLE, say!("{} falls back to {}", name, to));
            }
            None => play.surrender(boats, BATTLE, say!("{} has nowhere to run, and strikes its colours", name)),
        }
    }
}
