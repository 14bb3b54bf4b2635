//! Coming up to a battle, the hours that it takes, and falling back from it.

use super::clock::Span;
use super::gait::{Hourly, length, minutes};
use super::marching::can_stop_on_the_road;
use super::traffic::{Column, Traffic};
use super::ways::{Guide, MANNERS, MARCH};
use crate::prelude::*;

const STRUNG_OUT: Term = term!(still_on_the_road = "{} is still on the road in part: {}");

fn begins(play: &Play, battle: &Battle) -> u32 {
    Span::of(play.theatre, battle.turn).start + play.force(battle.party(Role::Attacker).forces[0]).tasks.minute
}

impl Hourly {
    /// Asks something of a guide who keeps a force clear of the enemy, and enters only `open` places.
    fn warily<T>(
        &self,
        play: &Play,
        force: ForceId,
        open: &dyn Fn(PlaceId) -> bool,
        ask: impl FnOnce(&Guide) -> Option<T>,
    ) -> Option<T> {
        let (army, map) = (play.force(force), play.map);
        let start = army.position()?;
        let is_open = |link: LinkId, to: PlaceId| {
            let [a, b] = map.link(link).ends;
            let is_clear = match start.along(a, b) {
                Some(_) => !play.is_cut_off(force, to),
                None => map.is_passable(link, &play.links) && play.enemies_along(a, b, army.side).next().is_none(),
            };
            is_clear && open(to)
        };
        ask(&Guide { map, gait: self.gait_of(play.theatre, army.kind, &army.units), start, is_open: &is_open })
    }

    /// It is a forced march, behind whoever has the roads already, and is given up at nightfall.
    pub fn dash(
        &self,
        play: &Play,
        force: ForceId,
        battle: &Battle,
        field: Position,
        open: &dyn Fn(PlaceId) -> bool,
    ) -> Option<Arrival> {
        let (army, map, begins) = (play.force(force), play.map, begins(play, battle));
        let friends = play.roster().filter(|&(id, it)| id != force && play.are_friends(it.side, army.side));
        let mut marchers =
            Vec::from_iter([army].into_iter().chain(friends.map(|it| it.1)).filter_map(|it| self.marcher(play, it)));
        if map.apart(army.position()?, field)? <= Metres::km(self.deploys_within_km.into()) {
            let has_a_crossing = |&([from, to], _): &([PlaceId; 2], u32)| {
                map.road(from, to).is_some_and(|link| map.link(link).crossing.is_some())
            };
            marchers[1..].iter_mut().for_each(|other| other.column.holds.retain(has_a_crossing));
        }
        let daylight = || Span::from(play.theatre, battle.turn).take_while(|span| !span.night);
        let by_way_of = |(end, beyond): (PlaceId, Metres)| {
            let (mut traffic, road) = (Traffic { now: begins, marchers: marchers.clone() }, field.seen_from(end));
            let own = road.and_then(|road| army.position()?.along(end, road.toward));
            let is_barred = |road: PartWay| {
                let mut foes = play.enemies_along(end, road.toward, army.side);
                foes.any(|(_, theirs)| theirs > own.unwrap_or_default() && theirs < beyond) || own > Some(beyond)
            };
            if road.is_some_and(is_barred) {
                return None;
            }
            let way =
                if own.is_some() { Vec::new() } else { self.warily(play, force, open, |guide| guide.quickest(end))? };
            // It can set out from when it halted, unless it is taken up for longer than this turn.
            let marcher = &mut traffic.marchers[0];
            if marcher.column.ready <= Span::of(play.theatre, battle.turn).end {
                marcher.column.ready = marcher.column.halted;
            }
            marcher.set_out(&way, true);
            for span in daylight() {
                traffic.run_for(0, self, map, span, &|_| true);
            }
            let mut marcher = Some(traffic.marchers.swap_remove(0)).filter(|it| it.way.is_empty())?;
            let column = &mut marcher.column;
            column.halted = column.halted.max(begins);
            if let Some(road) = road {
                let speed = marcher.pace.of(marcher.gait.speed(map, end, road.toward));
                column.halted += minutes(Metres(beyond.0 - own.unwrap_or_default().0), speed);
                column.closes_up = column.closes_up.max(column.halted + self.passing(marcher.gait, speed, None));
            }
            let last =
                way.iter().rev().nth(1).copied().or(army.position()?.ends().map(|it| it.0).find(|&place| place != end));
            let (mut parts, after) = (army.parts.clone(), column.halted - begins);
            parts.set(Some(Column { ready: column.halted, headway: None, ..marcher.column }));
            Some(Arrival { by: last.filter(|_| road.is_none()).unwrap_or(end), way, minutes: after, parts })
        };
        field.ends().filter_map(by_way_of).min_by_key(|arrival| arrival.minutes)
    }

    /// Notes on each brief the hour of the units that are far back in their columns, and leaves out those too far back.
    pub fn bring_up_the_rear(&self, play: &mut Play, battle: &Battle) {
        let (begins, mut notes, mut absent) = (begins(play, battle), Vec::new(), Vec::new());
        for (role, force) in battle.forces() {
            let (army, mut ahead, mut late) = (play.force(force), Strength::ZERO, Vec::new());
            let (column, whole) = (army.parts.read::<Column>(), self.gait(play.theatre, &army.units).bulk);
            for unit in army.units.iter().filter(|unit| !unit.strength.is_zero()) {
                let behind = i64::from(column.closes_up.saturating_sub(column.halted)) * ahead.0 / whole.0.max(1);
                let hour = (column.halted + behind as u32).saturating_sub(begins).div_ceil(60);
                if behind > 0 && hour > self.battle_hours.into() {
                    absent.push((force, unit.name.clone(), Conduct::Elsewhere));
                    late.push(say!(comes_too_late = "{} comes too late", &unit.name));
                } else if behind > 0 && hour > 1 {
                    late.push(say!(comes_on_in_hour = "{} comes on in hour {}", &unit.name, i64::from(hour)));
                }
                ahead += self.bulk(play.theatre, unit);
            }
            notes.extend(
                (!late.is_empty()).then(|| (role, Audience::Public, say!(STRUNG_OUT, &army.name, Arg::list(late)))),
            );
        }
        let Some(battle) = play.battle_mut(battle.place) else { return };
        battle.notes.retain(|(.., line)| line.term != STRUNG_OUT);
        battle.notes.extend(notes);
        absent.retain(|(force, unit, _)| battle.conduct.iter().all(|(own, name, _)| (own, name) != (force, unit)));
        battle.conduct.extend(absent);
    }

    /// Keeps all who have fought where they are until the battle's hours are up.
    pub fn take_the_hours(&self, play: &mut Play, battle: &Battle, result: &BattleResult) {
        let engaged = |role: Role| {
            let losses = result.losses.iter().filter(|loss| battle.party(role).forces.contains(&loss.force));
            let left = battle.lineup(play, role).into_iter().map(|(_, unit)| unit.strength);
            left.chain(losses.map(|loss| loss.lost + loss.captured)).sum::<Strength>()
        };
        let weaker = engaged(Role::Attacker).min(engaged(Role::Defender));
        let lasts = weaker.0 * 60 / Strength::whole(self.an_hour_of_battle.get().into()).0;
        let ends = begins(play, battle) + lasts.min(i64::from(self.battle_hours) * 60) as u32;
        for (_, force) in battle.forces() {
            let column = play.condition(force).parts.edit::<Column>();
            column.ready = column.ready.max(ends);
        }
    }

    /// Takes a force the first kilometres toward `to`, and orders it to march the rest.
    pub fn fall_back(&self, play: &mut Play, force: ForceId, to: PlaceId) -> Option<()> {
        let (army, map) = (play.force(force), play.map);
        let start = army.position().filter(|_| can_stop_on_the_road(play))?;
        let is_next = start.seen_from(to).is_some() || start.place().is_some_and(|at| play.is_passable(map, at, to));
        let clear = |place| play.is_clear(place, army.side);
        let way = if is_next { vec![to] } else { self.warily(play, force, &clear, |guide| guide.quickest(to))? };
        let next = *way.first()?;
        let (from, left) =
            start.seen_from(next).map_or((army.at?, length(map, army.at?, next)), |it| (it.toward, it.gone));
        let whole = start.along(from, next).unwrap_or_default().0 + left.0;
        // It stops well short of any enemy ahead of it.
        let foes = play.enemies_along(next, from, army.side).map(|(_, far)| far.0).filter(|&far| far < left.0);
        let room = foes.chain((!clear(next)).then_some(0)).max().map_or(left.0, |far| (left.0 - far) / 2);
        let far = Some(room.min(Metres::km(self.falls_back_km.into()).0))
            .filter(|&far| far > 0 || army.part_way.is_some())?;
        let (at, gait, minute) = (army.at?, self.gait(play.theatre, &army.units), army.tasks.minute);
        let position = Position::of(
            next,
            Some(PartWay { toward: from, gone: Metres(left.0 - far), left: Metres(whole - left.0 + far) }),
        );
        match position.seen_from(at).filter(|_| far < left.0) {
            Some(part_way) => play.put_part_way(force, part_way),
            None => play.travel(force, &[next]),
        }
        let now = Span::of(play.theatre, play.clock.turn).start + minute;
        let is_there = play.force(force).place() == Some(to);
        let army = play.condition(force);
        let column = army.parts.edit::<Column>();
        column.ready = column.ready.max(now) + minutes(Metres(far), gait.speed(map, from, next));
        if !is_there {
            let order = Order::new(&MARCH, None, vec![Value::Place(to), Value::Choice(MANNERS[0])]);
            army.plan = vec![Order { path: way, ..order }].into();
        }
        Some(())
    }
}
