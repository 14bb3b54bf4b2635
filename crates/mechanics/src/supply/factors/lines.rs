//! Supply lines: how they are laid, shared, cut and mended.

use super::Factors;
use crate::prelude::*;

const RULE: &str = "supply.line";
pub const SPACING: u8 = 2;

impl Factors {
    /// The days that a train takes along a line, if it is whole and not too long.
    pub(super) fn days_along(&self, rules: &Rulebook, theatre: &Theatre, line: &SupplyLine) -> Option<u16> {
        let days = || rules.journey(theatre, &[], line.base(), &line.places[1..]);
        line.cuts.is_empty().then(days).filter(|&days| days <= self.longest_line_days.into())
    }

    /// Whether a force can draw on the base of one of its lines.
    pub(super) fn serves(&self, play: &Play, force: ForceId, line: &SupplyLine) -> bool {
        play.is_friendly(force, line.base())
            && !line.places.iter().any(|&place| play.is_contested(place))
            && self.days_along(play.rules, play.theatre, line).is_some()
    }

    /// Gives a line to a force that has just been put on the map, or put somewhere else on it by the umpire.
    pub(super) fn trace_if_moved(&self, play: &mut Play, force: ForceId) {
        let (army, map) = (play.force(force), play.map);
        let Some(at) = army.at.filter(|at| army.lines.first().and_then(|line| line.places.last()) != Some(at)) else {
            return;
        };
        // No line runs over water, so one begins afresh wherever troops come ashore.
        if !army.is_ashore() {
            return play.condition(force).lines = [SupplyLine::at(at, SPACING)].into_iter().collect();
        }
        let nearest = || {
            map.towns()
                .filter(|&town| play.owns(force, town) && map.share_land(town, at))
                .min_by_key(|&town| map.distance(town, at))
        };
        let line = army.depot.filter(|&depot| play.owns(force, depot)).or_else(nearest).and_then(|base| {
            let cost = |from, link: LinkId, to| {
                map.link(link).is_passable(Default::default()).then(|| {
                    4 * u32::from(play.rules.journey(play.theatre, &[], from, &[to]))
                        + 2 * u32::from(map.link(link).kind == LinkKind::Country)
                        + u32::from(map.distance(to, at) >= map.distance(from, at))
                })
            };
            Some(SupplyLine {
                places: [vec![base], map.route(base, at, 4, cost)?].concat(),
                ..SupplyLine::at(base, SPACING)
            })
        });
        let army = play.condition(force);
        (army.lines, army.depot) = (line.into_iter().collect(), None);
    }
}

/// Where a step goes across a line: at a square of it, or between two where both run aslant.
fn crossing(map: &Map, line: &SupplyLine, Stride { from, to, .. }: Stride) -> Option<usize> {
    let flanks = map.grid.as_ref().and_then(|grid| grid.lattice.flanks(from, to));
    let slips_through =
        || line.places.windows(2).position(|pair| flanks.is_some_and(|[a, b]| pair == [a, b] || pair == [b, a]));
    line.places.iter().position(|&place| place == to).or_else(slips_through)
}

pub fn cut(play: &mut Play, stride: Stride) {
    let raider = play.force(stride.force);
    let (side, is_remnant) = (raider.side, play.theatre.is_remnant(&raider.units));
    for force in play.forces_where(|force| !play.are_friends(force.side, side) && !is_remnant) {
        for index in 0..play.force(force).lines.len() {
            let line = &play.force(force).lines[index];
            // To attack an army, or the town that feeds it, is not to get between them.
            let is_between = |&at: &usize| line.places[at] != stride.to || (at > 0 && at + 1 < line.places.len());
            let Some(place) = crossing(play.map, line, stride).filter(is_between).map(|at| line.places[at.max(1)])
            else {
                continue;
            };
            let (was_whole, base) = (line.cuts.is_empty(), line.base());
            if !line.cuts.contains(&place) {
                play.condition(force).lines.0[index].cuts.push(place);
            }
            if was_whole {
                let line = say!(Great: supply_line = "The supply line from {} to {} is cut at {}", base, play.name(force), place);
                play.alert(RULE, line, &[force]);
            }
        }
    }
}

/// A force that is in a town or fort of its side draws on that.
pub fn settle_in(play: &mut Play, force: ForceId) {
    let is_base = |&at: &PlaceId| play.is_stronghold(play.map, at) && play.is_friendly(force, at);
    if let Some(at) = play.force(force).at.filter(is_base) {
        play.condition(force).lines.add(SupplyLine::at(at, SPACING));
    }
}

/// Lays a force's lines on behind it, and joins them to any friendly ones that it comes to.
pub fn lay(play: &mut Play, stride: Stride) {
    let Stride { force, to, .. } = stride;
    let is_clear = play.enemies_at(to, play.force(force).side).next().is_none();
    let (side, army) = (play.force(force).side, play.condition(force));
    let was_cut_off = army.lines.iter().all(|line| !line.cuts.is_empty());
    army.lines.change(|lines| {
        for line in lines {
            line.lead_to(to);
            line.cuts.retain(|&cut| cut != to || !is_clear);
        }
    });
    settle_in(play, force);
    for friend in play
        .forces_where(|other| play.are_friends(other.side, side) && other.is_ashore())
        .into_iter()
        .filter(|&friend| friend != force && is_clear)
    {
        join(play, stride, friend);
    }
    if let Some(line) = play.force(force).lines.first().filter(|line| was_cut_off && line.cuts.is_empty()) {
        play.report(RULE, say!(line_again = "{} has a line to {} again", play.name(force), line.base()), &[force]);
    }
}

/// Where two commissariats' paths cross, each has a line to the other's town, and a break there is mended.
fn join(play: &mut Play, stride: Stride, friend: ForceId) {
    let (own, to) = (play.force(stride.force).lines.clone(), stride.to);
    for theirs in play.force(friend).lines.clone().iter() {
        let Some(at) = crossing(play.map, theirs, stride) else { continue };
        let is_cut = |place: &PlaceId| *place != to && theirs.cuts.contains(place);
        if theirs.cuts == [to] {
            let line = say!(
                mends_supply = "{} mends the supply line from {} to {}",
                play.name(stride.force),
                theirs.base(),
                play.name(friend)
            );
            play.report(RULE, line, &[friend]);
        }
        let (behind, onward) = theirs.places.split_at(at + 1);
        let lines = &mut play.condition(stride.force).lines;
        if !behind.iter().any(is_cut) && !lines.has(theirs.base(), behind.len()) {
            let mut branch = SupplyLine { cuts: Vec::new(), ..theirs.up_to(at) };
            branch.lead_to(to);
            lines.add(branch);
        }
        let lines = &mut play.condition(friend).lines;
        for line in own.iter().filter(|line| line.cuts.is_empty() && !onward.iter().any(is_cut)) {
            let parts = line.spliced(onward);
            if !lines.has(line.base(), parts[0].len() + parts[1].len()) {
                lines.add(SupplyLine { places: parts.concat(), ..SupplyLine::at(line.base(), SPACING) });
            }
        }
        if lines.iter().any(|line| line.cuts.contains(&to)) {
            lines.change(|lines| lines.iter_mut().for_each(|line| line.cuts.retain(|&cut| cut != to)));
        }
    }
}
