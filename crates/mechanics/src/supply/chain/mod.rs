mod hooks;
mod raiders;

pub use hooks::LISTING;

use std::num::NonZeroU8;

use crate::prelude::*;

/// A chain of counters leads from each formation back to its stores depot. Cut, it withers from the cut toward the
/// front, and free again it grows back.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ChainOfCounters {
    /// What lies between one counter of a line and the next.
    #[schemars(title = "Gap between counters", transform = counts("squares"))]
    squares_between: u8,
    /// What a raiding force takes with it.
    #[schemars(title = "A raider's stores", transform = counts("counters"))]
    raider_counters: NonZeroU8,
    /// How long raiders live on each one.
    #[schemars(title = "A counter of stores lasts", transform = counts("turns"))]
    moves_a_counter: NonZeroU8,
}

/// The towns that have already filled a raider's wagons.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plundered(pub Vec<PlaceId>);

#[typetag::serde(name = "supply.chain")]
impl Part for Plundered {}

const CUT: &str = "supply.cut";
const WITHERING: &str = "supply.withering";

fn end_raid(army: &mut Condition) {
    army.bound_for = None;
    [RAIDING, STORES, Force::SPENT, Sighting::COMPELLED].into_iter().for_each(|mark| army.marks.set(mark, 0));
}

/// Raiders who have merged with a formation have its line, and are raiders no more.
fn end_raid_if_merged(army: &mut Condition) {
    if army.marks.has(RAIDING) && !army.lines.is_empty() {
        end_raid(army);
    }
}

const RAIDING: Label = mark!(raiding = "raiding");

const STORES: Label = mark!(Routine: moves_of_stores = "moves of stores");

fn line(army: &Force) -> Option<&SupplyLine> {
    army.lines.first()
}

/// Lays a line on to `place`. It is drawn tight, so that a formation which turns aside does not trail a loop.
fn lay(theatre: &Theatre, line: &mut SupplyLine, place: PlaceId) {
    let map = &theatre.map;
    let is_next = |&own: &PlaceId| {
        own == place || map.road(own, place).is_some_and(|link| map.link(link).is_passable(Default::default()))
    };
    if let Some(index) = line.places.iter().position(is_next).filter(|_| !line.places.contains(&place)) {
        *line = line.up_to(index);
    }
    line.lead_to(place);
}

impl ChainOfCounters {
    /// Gives a line to a formation that has just been put on the map, or put somewhere else on it by the umpire.
    fn trace_if_moved(&self, play: &mut Play, force: ForceId) {
        end_raid_if_merged(play.condition(force));
        let (army, map) = (play.force(force), play.map);
        if army.marks.has(RAIDING) {
            return;
        }
        let Some(at) = army.at.filter(|at| line(army).and_then(|line| line.places.last()) != Some(at)) else { return };
        let depot = play.theatre.side(army.side).base;
        let cost = |from, link, to| {
            let is_slant = map.is_aslant(from, to);
            map.link(link)
                .is_passable(Default::default())
                .then(|| 8 + 2 * u32::from(!map.link(link).is_route()) + u32::from(is_slant))
        };
        let line = map.route(depot, at, 8, cost).map(|way| SupplyLine {
            places: [vec![depot], way].concat(),
            ..SupplyLine::at(depot, self.squares_between.saturating_add(1))
        });
        let army = play.condition(force);
        (army.lines, army.bound_for) = (line.into_iter().collect(), None);
        army.marks.set(Sighting::COMPELLED, 0);
    }
}

/// A formation whose line is not whole goes no further from its depot.
fn hold_back(play: &mut Play, force: ForceId) {
    let (army, map) = (play.force(force), play.map);
    let Some((at, depot)) = army
        .at
        .zip(line(army).filter(|line| !line.is_whole()).map(SupplyLine::base))
        .filter(|_| !army.marks.has(Sighting::COMPELLED))
    else {
        return;
    };
    let steps = std::iter::once(&at).chain(&army.tasks.march).zip(&army.tasks.march);
    let allowed = steps.take_while(|&(&from, &to)| map.distance(to, depot) <= map.distance(from, depot)).count();
    if allowed < army.tasks.march.len() {
        play.condition(force).tasks.march.truncate(allowed);
        let line = say!(makes_no = "{} makes no forward move while its line is broken", play.name(force));
        play.report(CUT, line, &[force]);
    }
}

fn end_move(play: &mut Play, force: ForceId) {
    let (army, name) = (play.force(force), play.name(force));
    let (Some(mut line), side) = (line(army).cloned(), army.side) else { return };
    let is_held = |&place: &PlaceId| {
        play.is_contested(place)
            || play.enemies_at(place, side).any(|(_, enemy)| !play.theatre.is_remnant(&enemy.units))
    };
    let cuts: Vec<PlaceId> = line.places[..line.places.len() - 1]
        .iter()
        .copied()
        .filter(is_held)
        .filter(|_| army.tasks.fed != Some(true))
        .collect();
    let was_cut = !std::mem::replace(&mut line.cuts, cuts).is_empty();
    let mut refuge = army.bound_for.filter(|&refuge| army.marks.has(Sighting::COMPELLED) && army.at != Some(refuge));
    match line.cuts.first().and_then(|cut| Some((*cut, line.places.iter().position(|place| place == cut)?))) {
        Some((cut, index)) => {
            let beyond = |line: &SupplyLine| line.counters().find(|&(along, _)| along >= index).map(|(_, place)| place);
            if !was_cut {
                play.alert(CUT, say!(Great: line_cut = "The line of {} is cut at {}", &name, cut), &[force]);
                for raider in play.enemies_at(cut, side).map(|(raider, _)| raider).collect::<Vec<_>>() {
                    let line = say!(Great: cuts_a_line = "{} cuts a line of {} at {}", play.name(raider), side, cut);
                    play.hold(Event::new(CUT, line, play.own_witnesses(raider)));
                }
            } else if let Some(counter) = beyond(&line) {
                line.withered.push(counter);
                let line = say!(Notable: line_still = "The line of {} is still cut, and its counter at {} is used up", &name, counter);
                play.alert(WITHERING, line, &[force]);
            }
            if beyond(&line).is_none() && refuge.is_none() {
                let nearest = line.counters().next_back().map_or(line.base(), |(_, place)| place);
                refuge = Some(nearest);
                let line = say!(Great: no_counter = "{} has no counter left beyond the cut, and must retreat to {}", &name, nearest);
                play.abandon(force, WITHERING, line);
            }
        }
        None if was_cut || !line.withered.is_empty() => {
            let nearest =
                line.withered.iter().copied().min_by_key(|gap| line.places.iter().position(|place| place == gap));
            line.withered.retain(|&gap| Some(gap) != nearest);
            let text = if line.is_whole() {
                term!(Notable: line_whole = "The line of {} is whole again")
            } else {
                term!(line_free = "The line of {} is free, and a counter is put back")
            };
            play.alert("supply.regrowth", say!(text, &name), &[force]);
        }
        None => {}
    }
    // A line that is free grows back toward a retreating formation, which stops where the two meet.
    if refuge.is_some() && line.cuts.is_empty() {
        let sound = line.places.iter().position(|place| line.withered.contains(place));
        let nearest = |gap| line.counters().rfind(|&(along, _)| along < gap).map_or(line.base(), |(_, place)| place);
        refuge = sound.map(nearest);
        if refuge.is_none() {
            play.alert(
                WITHERING,
                say!(Notable: met_line = "{} has met its line, and its retreat is over", name),
                &[force],
            );
        }
    }
    let army = play.condition(force);
    (army.lines, army.bound_for) = ([line].into_iter().collect(), refuge);
    army.marks.set(Sighting::COMPELLED, refuge.is_some().into());
}
