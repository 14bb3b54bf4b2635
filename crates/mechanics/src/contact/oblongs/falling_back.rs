//! The loser of a battle falls back one move, and after a draw both sides do.

use crate::prelude::*;

/// The mark of a formation that is falling back from a battle. It counts down to the end of the next move.
pub const LEFT_ALONE: Label = mark!(falling_back = "falling back");

/// The hostile troops in or next to a place.
pub fn enemies_about<'a>(play: &'a Play, place: PlaceId, side: SideId) -> impl Iterator<Item = (ForceId, &'a Force)> {
    let is_near = move |force: &Force| force.at.is_some_and(|at| play.map.distance(at, place) <= 1);
    play.roster().filter(move |(_, force)| force.is_ashore() && !play.are_friends(force.side, side) && is_near(force))
}

const RULE: &str = "contact.outcome";

/// As much of `path` as one move on foot covers, up to any square that the enemy is in.
fn one_move(play: &Play, army: &Force, at: PlaceId, mut path: Vec<PlaceId>) -> Vec<PlaceId> {
    path.truncate(path.iter().position(|&place| !play.is_clear(place, army.side)).unwrap_or(path.len()));
    path.truncate(
        (1..=path.len())
            .take_while(|&steps| play.rules.journey(play.theatre, &army.units, at, &path[..steps]) <= 1)
            .count(),
    );
    path
}

/// Along its line if that is open, and otherwise toward its depot by squares that are out of the enemy's reach.
fn way_back(play: &Play, army: &Force, at: PlaceId) -> Vec<PlaceId> {
    let (map, depot) = (play.map, play.theatre.side(army.side).base);
    let line = army.lines.first().filter(|line| line.places.last() == Some(&at));
    let by_line =
        one_move(play, army, at, line.into_iter().flat_map(|line| line.places.iter().rev().skip(1)).copied().collect());
    if !by_line.is_empty() {
        return by_line;
    }
    // No step gets out of the reach of an enemy who is in the same square.
    let is_clear = |place| enemies_about(play, place, army.side).all(|(_, enemy)| enemy.at == Some(at));
    let Some(first) =
        map.neighbours(at).filter(|&to| play.is_passable(map, at, to) && is_clear(to)).min_by_key(|&to| {
            (
                map.distance(to, depot),
                !map.exits(at).any(|(next, link)| next == to && map.is_road(at, to, map.link(link).kind)),
            )
        })
    else {
        return Vec::new();
    };
    let onward = map.route(first, depot, 1, |from, link, to| {
        let cost = if map.is_road(from, to, map.link(link).kind) { 1 } else { 2 };
        (map.link(link).is_passable(play.links[link.index()]) && is_clear(to)).then_some(cost)
    });
    one_move(play, army, at, [vec![first], onward.unwrap_or_default()].concat())
}

pub fn follow_up(play: &mut Play, place: PlaceId) {
    let Some((battle, result)) = play.ground_decided(place) else { return };
    let gives_way = |role: Role| match result.decision {
        Decision::Won(winner) => winner != role,
        Decision::Drawn | Decision::GoesOn => true,
        Decision::CalledOff => role == Role::Attacker,
    };
    for (role, force) in battle.forces() {
        play.condition(force).drop_plan();
        let army = play.force(force);
        let Some(at) = army.at.filter(|_| gives_way(role)) else { continue };
        let ruled = result.retreat_to.filter(|_| role == Role::Attacker || result.decision != Decision::Drawn);
        let way = ruled.map_or_else(|| way_back(play, army, at), |to| vec![to]);
        match way.last() {
            _ if ruled.is_none()
                && result.decision == Decision::Won(role.other())
                && play.rules.provides(provision::RETREATS) =>
            {
                play.then(Moment::Retreat { force, barred: play.force(battle.party(role.other()).forces[0]).at });
            }
            None if matches!(result.decision, Decision::Won(_)) => play.surrender(
                force,
                RULE,
                say!(Great: cannot_fall = "{} cannot fall back from {}, and surrenders", play.name(force), at),
            ),
            None => {}
            Some(&end) => {
                play.travel(force, &way);
                let line = say!(Notable: falls_back_from = "{} falls back from {} to {}", play.name(force), at, end);
                play.report(RULE, line, &[force]);
            }
        }
        let move_ends = matches!(play.tick, Tick::Moves | Tick::Actions);
        play.condition(force).marks.set(LEFT_ALONE, 1 + i64::from(move_ends));
    }
}
