//! How fleets come to battle, what their briefs say, and where the loser goes.

use super::{BATTLE, BLOCKADE, Fleets, blockade, fleets, is_harbour};
use crate::prelude::*;
use crate::water::{is_in_battle, passengers};

const WINDS: [Term; 8] = [
    term!(wind_north = "north"),
    term!(wind_north_east = "north-east"),
    term!(wind_east = "east"),
    term!(wind_south_east = "south-east"),
    term!(wind_south = "south"),
    term!(wind_south_west = "south-west"),
    term!(wind_west = "west"),
    term!(wind_north_west = "north-west"),
];

/// The enemies of a fleet that are out of harbour and free to fight, each with where it is.
fn foes(play: &Play, fleet: ForceId) -> Vec<(ForceId, PlaceId)> {
    let hostile = fleets(play).into_iter().filter(|&it| !play.are_friends(play.force(it).side, play.force(fleet).side));
    let is_free = |&(foe, at): &(ForceId, PlaceId)| !is_harbour(play, foe, at) && play.battle(at).is_none();
    hostile.filter_map(|foe| Some((foe, play.force(foe).at?))).filter(is_free).collect()
}

impl Fleets {
    /// The enemy that a step brings a fleet up with. It has one chance in a turn to slip past each blockade.
    pub(super) fn encounter(&self, play: &mut Play, stride: Stride, slipped: &mut Vec<PlaceId>) -> Option<ForceId> {
        let (Stride { force: fleet, from, to, last }, map) = (stride, play.map);
        for (foe, at) in foes(play, fleet) {
            let port = blockade::port_shut_by(play, foe).filter(|&port| play.is_friendly(fleet, port));
            let is_sought = last && at == to && !is_harbour(play, fleet, to);
            let Some(port) = port.filter(|_| !is_sought) else {
                let is_next = |place| map.grid.is_some() && map.by_water(place).any(|next| next == at);
                if (at == to || (is_next(to) && !is_next(from) && at != from)) && !is_harbour(play, fleet, to) {
                    return Some(foe);
                }
                continue;
            };
            if slipped.contains(&port) || !(at == to || [from, to].contains(&port)) {
                continue;
            }
            let name = play.name(fleet);
            let test = play.roll(&[BLOCKADE, &name], Dice::one(6)).needing(self.runs_blockade_on.into());
            if !test.passed() {
                let line = say!(Notable: fails_to_run = "{} fails to slip past the blockade of {}", name, port);
                play.report(BLOCKADE, line.on(test), &[fleet]);
                return Some(foe);
            }
            let line = say!(Notable: runs_blockade = "{} slips past the blockade of {}", name, port);
            play.report(BLOCKADE, line.on(test), &[fleet]);
            slipped.push(port);
        }
        None
    }

    pub(super) fn brief(&self, play: &mut Play, place: PlaceId) {
        let Some(battle) = play.battle(place).filter(|battle| battle.kind == BattleKind::Naval).cloned() else {
            return;
        };
        let test = play.roll(&[BATTLE, play.theatre.place_name(place)], Dice::one(8));
        let wind = say!(wind_from = "The wind is from the {}", WINDS[(test.natural() as usize).clamp(1, 8) - 1]);
        let present: Vec<ForceId> = battle.forces().map(|(_, fleet)| fleet).collect();
        play.report(BATTLE, wind.clone().on(test), &present);
        let water = match play.map.is_open_sea(place) {
            true => say!(on_open_water = "It is fought on open water, with no terrain"),
            false => say!(off_the_coast = "It is fought off {}, with the coast along one edge of the table", place),
        };
        let sinking =
            say!(ship_sinks_at = "A ship sinks when it has lost {}% of its full crew in all", self.sinks_at_percent);
        let common = Role::BOTH.into_iter().flat_map(|role| [&water, &wind, &sinking].map(|line| (role, line.clone())));
        let aboard =
            battle.forces().flat_map(|(role, fleet)| passengers(play, fleet).into_iter().map(move |it| (role, it)));
        let aboard = aboard.filter(|&(_, troops)| !play.force(troops).units.is_empty()).map(|(role, troops)| {
            let text =
                term!(is_aboard = "{} is aboard the transports, with {}. It does not fight, and sinks with them");
            (role, say!(text, play.name(troops), play.contents(troops)))
        });
        let notes: Vec<_> = common.chain(aboard).map(|(role, line)| (role, Audience::Public, line)).collect();
        play.battle_mut(place).into_iter().for_each(|battle| battle.notes.extend(notes.clone()));
    }

    /// A beaten fleet runs for a turn toward the nearest harbour that it can get into, or else anywhere clear.
    pub(super) fn refuge(&self, play: &Play, battle: &Battle, role: Role, fleet: ForceId) -> Option<Vec<PlaceId>> {
        let (map, speed, from) = (play.map, self.speed(play.map), battle.party(role).from);
        let (side, foes) = (play.force(fleet).side, foes(play, fleet));
        let is_clear =
            |to| foes.iter().all(|&(_, at)| at != to) && play.battle(to).is_none() && !play.is_barred(to, side);
        let is_open = |port| port == from.unwrap_or(battle.place) || !blockade::is_shut(play, port);
        let is_goal = |port| is_harbour(play, fleet, port) && is_open(port);
        let Some(mut way) = map.voyage(battle.place, is_goal, |from, to| is_clear(to).then(|| speed.cost(from, to)))
        else {
            return from.into_iter().chain(map.by_water(battle.place)).find(|&to| is_clear(to)).map(|to| vec![to]);
        };
        let (steps, _) = speed.turn(speed.allowance(play.date(), Pace::default()), None, battle.place, &way);
        way.truncate(steps.max(1));
        Some(way)
    }
}

/// Brings a fleet that was making this step to battle, where its enemy lies. By night it lies to instead.
pub fn engage(play: &mut Play, Stride { force: fleet, from, to, .. }: Stride, foe: ForceId) {
    let Some(place) = play.force(foe).at else { return };
    if play.date().night {
        play.show_contact(play.witnesses(&[fleet]), place, play.force(foe).side, None, Source::Pickets);
        let text = term!(finds_enemy_dark = "{} finds the enemy at {} in the dark, and lies to at {}");
        return play.alert(BATTLE, say!(text, play.name(fleet), place, from), &[fleet]);
    }
    let is_beyond = place != from && place != to && !play.map.by_water(from).any(|next| next == place);
    let way = [is_beyond.then_some(to), (place != from).then_some(place)];
    play.travel(fleet, &Vec::from_iter(way.into_iter().flatten()));
    play.look_in_passing(fleet);
    open(play, place, [fleet, foe], Some(if is_beyond { to } else { from }).filter(|&from| from != place));
}

/// Opens a battle wherever enemies are left together out of harbour.
pub fn clear_the_sea(play: &mut Play) {
    for fleet in fleets(play).into_iter().filter(|_| !play.date().night).collect::<Vec<_>>() {
        let Some(place) = play.force(fleet).at.filter(|&at| !is_harbour(play, fleet, at)) else { continue };
        let is_due = |&(foe, at): &(ForceId, PlaceId)| {
            at == place && !play.have_fought(place, [fleet, foe].map(|it| play.force(it).side))
        };
        if let Some((foe, _)) = foes(play, fleet).into_iter().find(is_due) {
            open(play, place, [fleet, foe], None);
        }
    }
}

fn open(play: &mut Play, place: PlaceId, leaders: [ForceId; 2], from: Option<PlaceId>) {
    let [attackers, defenders] = leaders.map(|leader| {
        let is_consort = |&other: &ForceId| {
            let [own, theirs] = [leader, other].map(|it| play.force(it));
            other != leader
                && theirs.at == Some(place)
                && play.are_friends(own.side, theirs.side)
                && !is_in_battle(play, other)
                && !is_harbour(play, other, place)
        };
        Vec::from_iter([leader].into_iter().chain(fleets(play).into_iter().filter(is_consort)))
    });
    let [own, enemy] = leaders.map(|it| play.name(it));
    let parties = [play.party(attackers, from), play.party(defenders, None)];
    let occasion = say!(Notable: meets_at_sea = "{} meets {} at sea, at {}", own, enemy, place);
    play.join_battle(place, BattleKind::Naval, occasion, parties);
}
