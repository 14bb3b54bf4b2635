//! Voyages, and the battles that boats sail into.

use super::{Boats, River};
use crate::prelude::*;
use crate::water::SAIL;
use crate::water::carrying::{embarking, has_troops_to_land, is_detained};

const RULE: &str = "river.voyage";
pub const BATTLE: &str = "river.battle";

impl Boats {
    pub(super) fn sail(&self, play: &mut Play) {
        for (boats, order) in play.doing(&SAIL) {
            let name = play.name(boats);
            let post = |force| (play.force(force).at, play.force(force).side);
            if is_detained(play, boats) || embarking(play).iter().any(|&(force, _)| post(force) == post(boats)) {
                continue;
            }
            let Some(way) = play.way_ahead(boats, &order, |link| play.map.link(link).is_river()) else {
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
                if makes_way {
                    self.make_way(play, boats, &way);
                }
            }
            if play.force(boats).at == Some(order.place()) && play.battle(order.place()).is_none() {
                play.done(boats);
            }
        }
        play.then(Step::AwaitBattles);
    }

    fn make_way(&self, play: &mut Play, boats: ForceId, way: &[PlaceId]) {
        let (side, name) = (play.force(boats).side, play.name(boats));
        let leg = self.speed(play.theatre).make_way(play, boats, Pace::default(), way);
        for &to in leg.places {
            let Some(from) = play.force(boats).at.filter(|_| play.battle(to).is_none() && !play.is_barred(to, side))
            else {
                return;
            };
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
        leg.finish(play, boats);
    }
}

/// Beaten boats fall back a landing. Batteries stay where they are, and boats that beat them may sail on.
pub fn refuge(play: &Play, battle: &Battle, role: Role, boats: ForceId) -> Option<Vec<PlaceId>> {
    let (map, side, came_from) = (play.map, play.force(boats).side, battle.party(Role::Attacker).from);
    let is_clear = |to: &PlaceId| {
        !play.forces_at(*to).any(|(_, force)| !play.are_friends(force.side, side) && force.kind == ForceKind::Boats)
    };
    let onward = map
        .exits(battle.place)
        .filter(|&(to, link)| map.link(link).is_river() && Some(to) != came_from)
        .map(|(to, _)| to)
        .filter(is_clear);
    let from_home =
        |&to: &PlaceId| map.way(to, play.theatre.side(side).base, |_, _| Some(1)).map_or(usize::MAX, |way| way.len());
    if role == Role::Attacker { came_from } else { onward.min_by_key(from_home) }.map(|to| vec![to])
}
