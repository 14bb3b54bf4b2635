//! Raiders, who have no line and live on the stores that they carry or take.

use super::{ChainOfCounters, Plundered, RAIDING, STORES, end_raid};
use crate::prelude::*;

const RULE: &str = "supply.raiders";

pub const RAID: Verb = Verb {
    key: "raid",
    label: "Make it a raiding force",
    phrases: &["@ goes raiding", "@ becomes a? raiding force", "@ raids"],
    slots: &[],
    effect: Effect::Immediate,
    when: "for a formation with an unbroken line",
    help: "It gives up its line and carries its stores. Taking a town, a village or an enemy's counter brings in more.",
};

pub const REJOIN: Verb = Verb {
    key: "end-raid",
    label: "End the raid",
    phrases: &["@ ends its|the? raid", "@ takes up a|its|the? line"],
    when: "for raiders who are on an unbroken line of your side's, or at its stores depot",
    help: "It has a line again.",
    ..RAID
};

/// The stretch of one of these lines that would serve a formation at `at`.
fn line_to<'a>(mut lines: impl Iterator<Item = &'a SupplyLine>, at: PlaceId) -> Option<SupplyLine> {
    lines.find_map(|line| {
        Some(line.up_to(line.places.iter().position(|&place| place == at)?)).filter(SupplyLine::is_whole)
    })
}

fn own_lines<'a>(play: &'a Play, side: SideId) -> impl Iterator<Item = &'a SupplyLine> {
    play.roster()
        .filter(move |(_, force)| force.side == side && force.at.is_some())
        .flat_map(|(_, force)| force.lines.iter())
}

pub fn offer(view: &View, offers: &mut Offers) {
    for (handle, force) in view.awaiting_orders().filter(|(_, force)| force.kind == ForceKind::Troops) {
        let lines = view.fielded().flat_map(|(_, own, _)| own.lines.iter());
        let is_home = |at| at == view.theatre.side(force.side).base || line_to(lines, at).is_some();
        if force.marks.has(RAIDING) && force.at.is_some_and(is_home) {
            offers.add(&REJOIN, Some(handle), []);
        } else if force.lines.iter().any(SupplyLine::is_whole) {
            offers.add(&RAID, Some(handle), []);
        }
    }
}

pub fn outlook(force: &Sighting) -> Option<Remark> {
    force.marks.has(RAIDING).then(|| match force.marks.get(STORES) {
        0 => Remark::warning(
            "Its stores are gone. It is making for its own lines, and can neither attack nor capture.".into(),
        ),
        moves => Remark {
            text: format!("It has stores for {}.", prose::count(moves, "move", "moves")),
            is_warning: moves <= 2,
        },
    })
}

/// Ends a raid if the raiders are on their own side's lines, and says whether they were.
pub fn rejoin(play: &mut Play, force: ForceId) -> bool {
    let army = play.force(force);
    let Some(at) = army.at else { return false };
    let line = line_to(own_lines(play, army.side), at);
    let is_home = line.is_some() || at == play.theatre.side(army.side).base;
    if is_home {
        let army = play.condition(force);
        army.lines = line.into_iter().collect();
        end_raid(army);
    }
    is_home
}

pub fn end_move(play: &mut Play, force: ForceId) {
    let marks = &mut play.condition(force).marks;
    if !marks.has(RAIDING) {
        return;
    }
    marks.set(STORES, (marks.get(STORES) - 1).max(0));
    if marks.has(STORES) {
        return;
    }
    if rejoin(play, force) {
        let line = say!(back_own = "{} is back on its own lines, and its raid is over", play.name(force));
        return play.alert(RULE, line, &[force]);
    }
    let (army, map) = (play.force(force), play.map);
    let whole = own_lines(play, army.side).filter(|line| line.is_whole()).flat_map(|line| line.places.iter().copied());
    let nearest =
        whole.chain([play.theatre.side(army.side).base]).min_by_key(|&place| army.at.map(|at| map.distance(at, place)));
    if !army.marks.has(Force::SPENT) {
        let line =
            say!(Notable: used_up = "{} has used up its stores, and must make for its own lines", play.name(force));
        play.abandon(force, RULE, line);
    }
    let army = play.condition(force);
    army.bound_for = nearest;
    [Force::SPENT, Sighting::COMPELLED].into_iter().for_each(|mark| army.marks.set(mark, 1));
}

impl ChainOfCounters {
    fn full_stores(&self) -> i64 {
        i64::from(self.raider_counters.get()) * i64::from(self.moves_a_counter.get())
    }

    pub(super) fn send_raiding(&self, play: &mut Play, force: ForceId) {
        let army = play.condition(force);
        army.lines.0.clear();
        army.marks.set(RAIDING, 1);
        army.marks.set(STORES, self.full_stores());
    }

    pub(super) fn plunder(&self, plundered: &mut Plundered, play: &mut Play, force: ForceId, place: PlaceId) {
        let (army, theatre) = (play.force(force), play.theatre);
        let side = army.side;
        if !army.marks.has(STORES) || theatre.is_remnant(&army.units) || play.enemies_at(place, side).next().is_some() {
            return;
        }
        let is_town = matches!(theatre.map.place(place).site, Site::Town | Site::Village)
            && !theatre.side(side).home.contains(&place);
        let is_depot =
            theatre.side_ids().any(|other| !play.are_friends(other, side) && theatre.side(other).base == place);
        let mut has_found = (is_town || is_depot) && !plundered.0.contains(&place);
        plundered.0.extend(has_found.then_some(place));
        for enemy in play.forces_where(|enemy| !play.are_friends(enemy.side, side) && enemy.at.is_some()) {
            for line in play.condition(enemy).lines.0.iter_mut() {
                if line.counters().any(|(_, counter)| counter == place) {
                    line.withered.push(place);
                    has_found = true;
                }
            }
        }
        if has_found {
            let marks = &mut play.condition(force).marks;
            marks.set(STORES, (marks.get(STORES) + i64::from(self.moves_a_counter.get())).min(self.full_stores()));
            play.report(RULE, say!(fills_wagons = "{} fills its wagons at {}", play.name(force), place), &[force]);
        }
    }
}
