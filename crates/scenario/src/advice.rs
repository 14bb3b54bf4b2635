//! What an experienced umpire would point out in a scenario that has no faults.

use std::collections::BTreeSet;

use galloper_engine::world::Force;
use galloper_engine::{Game, Scenario, Seed, StartingForce};
use galloper_mechanics::challenges::CHALLENGE;
use galloper_mechanics::provision;
use galloper_view::{ForceKind, OrderBook, PlaceId, SideId, Site, Strength, Unit, prose};

#[derive(Clone, Debug, Default)]
pub struct Advice {
    pub warnings: Vec<String>,
    /// None of those is of anything that would spoil a campaign.
    pub plays_sensibly: bool,
    /// When the sides can first meet.
    pub meeting: Option<String>,
}

impl Advice {
    /// A unit that is this many times the usual for its type has probably been counted in another measure.
    pub const OUTSIZE: i64 = 8;

    pub fn on(scenario: &Scenario) -> Self {
        let opening = Opening(Game::begin(scenario, Seed::predictable(0)).0);
        let (setup, meeting) = (&scenario.setup, opening.meeting());
        let of_rules = setup.rules.in_force().iter().flat_map(|mechanic| mechanic.advice(setup, opening.0.world()));
        let mut warnings =
            [opening.helpless(scenario), of_rules.collect(), opening.unsupplied(), opening.impregnable()].concat();
        let others = [opening.endless(), opening.restless(), opening.outsize(), meeting.clone().err()];
        warnings.extend(others.into_iter().flatten());
        let plays_sensibly = warnings.is_empty();
        warnings.extend(opening.unreachable().into_iter().chain(opening.off_the_picture()));
        Self { warnings, plays_sensibly, meeting: meeting.ok() }
    }
}

/// Less land than this, with nothing on it, is taken for an islet.
const LEAST_REGION: usize = 6;

/// The scenario as it begins. An army that has yet to deploy is taken to be at its base.
struct Opening(Game);

impl Opening {
    fn troops(&self) -> impl Iterator<Item = (&Force, PlaceId)> + Clone {
        let is_to_deploy = |force: &Force| force.at.is_none() && force.kind == Default::default();
        let troops = self.0.world().forces.iter().filter(move |force| force.is_ashore() || is_to_deploy(force));
        troops.map(|force| (force, force.at.unwrap_or(self.0.theatre().side(force.side).base)))
    }

    fn has_boats(&self) -> bool {
        self.0.world().forces.iter().any(|force| force.kind == ForceKind::Boats)
    }

    /// Forces that have nothing to fight with, and sides that could take nothing.
    fn helpless(&self, scenario: &Scenario) -> Vec<String> {
        let theatre = self.0.theatre();
        let musters = self.0.rules().mechanic_names().any(|name| name == "setup.muster");
        let armies = || self.troops().map(|(force, _)| force).filter(|force| force.kind.rear().is_none());
        let of_force = |StartingForce { name, units, kind, .. }: &StartingForce| match units.is_empty() {
            true if musters || *kind == ForceKind::General => None,
            true => Some(format!("{name} has no units; give it some, or remove it.")),
            false => units
                .iter()
                .all(|unit| unit.strength.is_some_and(Strength::is_zero))
                .then(|| format!("Every unit of {name} has a strength of 0; give them some.")),
        };
        let of_side = |side: SideId| {
            let own = || armies().filter(|force| force.side == side && !force.strength().is_zero());
            let (name, mut units) = (&theatre.side(side).name, own().flat_map(|force| &force.units).peekable());
            units.peek()?;
            if units.all(|unit| theatre.unit_type(unit.kind).power == 0) {
                Some(format!("{name} has no troops that can fight; give it some."))
            } else {
                let advice = "add units, or lower the fewest that hold ground for their types";
                own()
                    .all(|force| theatre.is_remnant(&force.units))
                    .then(|| format!("Every force of {name} is too small to hold ground; {advice}."))
            }
        };
        scenario.forces.iter().filter_map(of_force).chain(theatre.rivals().filter_map(of_side)).collect()
    }

    fn endless(&self) -> Option<String> {
        let decides = |name: &str| name.starts_with("victory.") || name == galloper_mechanics::house::LISTING.name;
        let advice =
            "Nobody can win, as there is no rule of victory; choose one, unless you mean to judge it yourself.";
        (!self.0.rules().mechanic_names().any(decides)).then(|| advice.into())
    }

    fn restless(&self) -> Option<String> {
        let has_rests = self.0.theatre().dates.iter().any(|date| date.rest);
        let idle = self.0.rules().mix().filter(|it| !has_rests && it.needs.contains(&provision::REST_TURNS));
        let idle = prose::and(idle.map(|it| it.kind().replace('-', " ")));
        (!idle.is_empty()).then(|| {
            format!("The campaign ends before any turn of rest, so nothing comes of {idle}; lengthen it, or do without them.")
        })
    }

    fn unreachable(&self) -> Vec<String> {
        let (theatre, map) = (self.0.theatre(), &self.0.theatre().map);
        let (mut reached, has_boats) = (vec![false; map.places.len()], self.has_boats());
        let mut flood = |start: PlaceId| {
            let (mut region, mut frontier) = (Vec::new(), vec![start]);
            while let Some(place) = frontier.pop() {
                if !std::mem::replace(&mut reached[place.index()], true) {
                    region.push(place);
                    frontier.extend(map.exits(place).map(|(next, _)| next));
                    frontier.extend(has_boats.then(|| map.by_water(place)).into_iter().flatten());
                }
            }
            region.sort_by_key(|&place| (map.place(place).site == Site::Square, place));
            region
        };
        self.troops().for_each(|(_, at)| drop(flood(at)));
        let matters = |region: &Vec<PlaceId>| {
            region.iter().filter(|&&place| map.is_ground(place)).count() >= LEAST_REGION
                || region.first().is_some_and(|&first| map.place(first).site != Site::Square)
        };
        let warning = |region: Vec<PlaceId>| {
            let others = match region.len() - 1 {
                0 => String::new(),
                count => format!(" or the {} joined to it", prose::count(count as i64, "place", "places")),
            };
            let first = theatre.place_name(region[0]);
            format!("No army can reach {first}{others}; link it to the rest, if it is meant to be in play.")
        };
        map.ids().map(flood).filter(matters).map(warning).collect()
    }

    /// Bases on whose fall the campaign turns, and that no enemy could get to.
    fn impregnable(&self) -> Vec<String> {
        let (theatre, world) = (self.0.theatre(), self.0.world());
        let of_side = |side: SideId| {
            let (name, base) = (&theatre.side(side).name, theatre.side(side).base);
            let mut enemies = self.troops().filter(|(force, _)| !world.are_friends(force.side, side));
            let place = theatre.place_name(base);
            enemies
                .all(|(_, at)| theatre.map.steps_by_land(base, at) == u32::MAX)
                .then(|| format!("No enemy can march to {place}, so {name} cannot lose its base; link it to the rest."))
        };
        let at_stake = self.0.rules().doctrine(theatre).bases_at_stake;
        at_stake.into_iter().filter(|_| !self.has_boats()).filter_map(of_side).collect()
    }

    fn unsupplied(&self) -> Vec<String> {
        let (theatre, world) = (self.0.theatre(), self.0.world());
        if !self.0.rules().mechanic_names().any(|name| name.starts_with("supply.")) {
            return Vec::new();
        }
        let of_side = |side: SideId| {
            let (own, name) = (theatre.side(side), &theatre.side(side).name);
            let sources: Vec<PlaceId> = own.home.iter().copied().filter(|&place| theatre.map.is_town(place)).collect();
            if sources.is_empty() {
                return Some(format!("{name} holds no town to be supplied from; give it one."));
            }
            let is_open = |link, place| {
                !theatre.map.link(link).is_water()
                    && world.holder(place).is_none_or(|holder| holder == side)
                    && world.enemies_at(place, side).next().is_none()
            };
            let cost = |link, place| is_open(link, place).then_some(1);
            let is_cut_off = |at| theatre.map.way_to_any(at, |place| sources.contains(&place), cost).is_none();
            let cut_off = self.troops().filter(|&(force, at)| force.side == side && is_cut_off(at));
            let cut_off = prose::and(cut_off.map(|(force, _)| &force.name));
            let why = "no town of its own can be reached but through the enemy";
            (!cut_off.is_empty()).then(|| format!("{name} has no way to supply {cut_off}, as {why}."))
        };
        theatre.side_ids().filter_map(of_side).collect()
    }

    fn outsize(&self) -> Option<String> {
        let theatre = self.0.theatre();
        let usual = |unit: &Unit| theatre.unit_type(unit.kind).full();
        let mut units = self.troops().flat_map(|(force, _)| &force.units);
        let unit = units.find(|unit| unit.strength.0 >= usual(unit).0 * Advice::OUTSIZE && !usual(unit).is_zero())?;
        let (Unit { name, strength, .. }, measure, usual) = (unit, &theatre.measure, usual(unit));
        Some(format!(
            "{name} has {strength} {measure}, where the usual for its type is {usual}; see that strengths are in the rules' own measure."
        ))
    }

    fn off_the_picture(&self) -> Option<String> {
        let (map, [from, to]) = (&self.0.theatre().map, self.0.theatre().backdrop.as_ref()?.corners);
        let mut places = map.named().map(|place| map.place(place));
        let place = places.find(|place| (0..2).any(|axis| !(from[axis]..=to[axis]).contains(&place.at[axis])))?;
        Some(format!("{} is outside the picture; move it, or the picture's corners.", place.name))
    }

    /// The turns of marching before two forces that make straight for each other are next to each other.
    fn turns_apart(&self, ends: [(&[Unit], PlaceId); 2]) -> Option<u16> {
        let (theatre, map) = (self.0.theatre(), &self.0.theatre().map);
        let cost = |from, link, to| {
            (!map.link(link).is_water()).then(|| map.cost(from, to) * if map.link(link).is_route() { 2 } else { 3 })
        };
        let out = map.route(ends[0].1, ends[1].1, 2, cost)?;
        let back: Vec<PlaceId> = out.iter().rev().skip(1).copied().chain([ends[0].1]).collect();
        let turns =
            |(units, at): (&[Unit], PlaceId), path: &[PlaceId]| self.0.rules().journey(theatre, units, at, path);
        (0..=out.len()).map(|steps| turns(ends[0], &out[..steps]).max(turns(ends[1], &back[..out.len() - steps]))).min()
    }

    fn meeting(&self) -> Result<String, String> {
        let (theatre, map) = (self.0.theatre(), &self.0.theatre().map);
        if self.0.rules().has_rounds() {
            let can_challenge = |seat| !self.0.rules().offers_with(&self.0.view(seat), &CHALLENGE).is_empty();
            return match theatre.seat_ids().find(|&seat| !can_challenge(seat)) {
                Some(seat) if theatre.sides.len() > 1 => Err(format!(
                    "{} has nothing to challenge for; let it adjoin a place that is not a base, and that another side holds or adjoins.",
                    theatre.seat(seat).name
                )),
                _ => Ok("The sides can challenge each other from the first round.".into()),
            };
        }
        let starts: BTreeSet<(PlaceId, SideId)> = self.troops().map(|(force, at)| (at, force.side)).collect();
        let nearest_enemy = |&(at, side): &(PlaceId, SideId)| {
            let distances = map.distances(at, |_| true);
            let enemies = starts.iter().filter(|(_, other)| *other != side);
            enemies.filter_map(|&(there, _)| Some((distances[there.index()]?, at, there))).min()
        };
        let Some((_, a, b)) = starts.iter().filter_map(nearest_enemy).min() else {
            let by_water = self.has_boats().then(|| "The sides can meet only by water.".into());
            return by_water.ok_or("The sides cannot reach each other by land.".into());
        };
        let ends = [a, b].map(|place| {
            (self.troops().find(|&(_, at)| at == place).map_or(&[][..], |(force, _)| &force.units), place)
        });
        let turns = self.turns_apart(ends).unwrap_or(1).max(1);
        let marching_turns = theatre.dates.iter().enumerate().filter(|(_, date)| !date.rest && !date.night);
        let (index, date) = marching_turns.clone().nth(usize::from(turns) - 1).ok_or(format!(
            "The sides need about {turns} turns of marching to meet, and the campaign has {}; lengthen it.",
            marching_turns.count()
        ))?;
        let [a, b] = [a, b].map(|place| theatre.place_name(place));
        let wait = prose::count(index as i64 + 1, "turn", "turns");
        Ok(format!("Marching from {a} and {b}, the sides can first meet in about {wait} ({}).", date.label))
    }
}
