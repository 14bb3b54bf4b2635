//! What towns gather from the land about them.

use std::collections::BTreeMap;

use super::{Factors, Land, Untold, land};
use crate::prelude::*;

const RULE: &str = "supply.gathering";

type Harvests = BTreeMap<(SideId, PlaceId), Food>;

/// Whether an enemy army stands next to a town, or on a map of places, where a link is a long way, at it.
fn is_beset(play: &Play, town: PlaceId, side: SideId) -> bool {
    play.forces_by(play.map.within(town, play.map.grid.is_some().into())).iter().any(|(_, force)| {
        !play.are_friends(force.side, side) && force.is_ashore() && !play.theatre.is_remnant(&force.units)
    })
}

/// The number of the week that this turn begins, if it begins one. A calendar that has no weeks has one every seven days.
fn week_that_begins(play: &Play) -> Option<u16> {
    let (turn, date) = (play.clock.turn, play.date());
    if date.week.is_some() {
        return date.week.filter(|_| play.theatre.starts_week(turn));
    }
    let mut before = play.theatre.dates[..turn.index()].iter().filter(|date| !date.rest);
    let days = before.clone().filter(|date| date.ends_day).count() as u16;
    (days.is_multiple_of(7) && before.next_back().is_none_or(|last| last.ends_day)).then_some(days / 7 + 1)
}

impl Factors {
    /// A map of places leaves out the country between them, so there a town has this from it in a week: a ring of plain hexes.
    pub(super) fn own_country(&self, theatre: &Theatre, week: u16) -> Food {
        let is_left_out = theatre.map.grid.is_none() && week <= self.widest_ring.into();
        let plain = self.yields.get(&Terrain::Plain).filter(|_| is_left_out);
        Food::whole(plain.map_or(0, |&factors| 6 * i64::from(week) * i64::from(factors)))
    }

    pub(super) fn towns_gather(&self, play: &mut Play) {
        let Some(week) = week_that_begins(play) else { return };
        let (map, ring) = (play.map, u32::from(week.min(self.widest_ring.into())));
        self.suppose_gathered(play, week);
        let mut harvests = Harvests::new();
        // For each square, the towns nearest to it of those that can have it.
        let mut claims = BTreeMap::<PlaceId, (u32, Vec<PlaceId>)>::new();
        for (town, side) in map.towns().filter_map(|town| Some((town, play.holder(town)?))).collect::<Vec<_>>() {
            let mut squares = map.within(town, ring);
            squares.retain(|&square| !self.yield_of(play.theatre, square).is_zero());
            squares.retain(|&square| !land(&play.parts).barren.contains(square));
            let own_country = self.own_country(play.theatre, week);
            if land(&play.parts).idle.contains(&town) || (squares.is_empty() && own_country.is_zero()) {
                continue;
            }
            if is_beset(play, town, side) {
                let line = say!(gathers_nothing = "{} gathers nothing, with the enemy at its gates", town);
                play.hold(Event::new(RULE, line, play.onlookers(side, town)));
                continue;
            }
            if !own_country.is_zero() {
                play.write_off(own_country * -1, "gathered");
                harvests.insert((side, town), self.store(play, town, own_country));
            }
            let is_held = |square| {
                play.holder(square).is_some_and(|holder| !play.are_friends(holder, side))
                    || play.enemies_at(square, side).next().is_some()
            };
            for square in squares
                .into_iter()
                .filter(|&square| !is_held(square) && play.zones_over(play.theatre, square, side).next().is_none())
            {
                let distance = map.distance(town, square);
                let (nearest, towns) = claims.entry(square).or_insert((distance, Vec::new()));
                if distance < *nearest {
                    (*nearest, *towns) = (distance, Vec::new());
                }
                towns.extend((distance == *nearest).then_some(town));
            }
        }
        self.bring_in(play, harvests, claims.into_iter().map(|(square, (_, towns))| (square, towns)));
    }

    /// That a town has had its first chance at a ring is no secret, so whoever does not see it gather takes it that it did.
    fn suppose_gathered(&self, play: &mut Play, week: u16) {
        let map = play.map;
        for town in map.towns().filter(|_| week <= self.widest_ring.into()) {
            let holder = play.holder(town);
            let onlookers = holder.map(|side| play.onlookers(side, town));
            let supposes = |&seat: &SeatId| {
                let believed = play.desk(seat).picture.knowledge.places[town.index()].holder;
                if play.rules.is_blind() { believed } else { holder }.is_some()
                    && !onlookers.is_some_and(|onlookers| onlookers.includes(seat))
            };
            let others: Audience = play.theatre.seat_ids().filter(supposes).collect();
            for square in map.within(town, week.into()) {
                if !self.yield_of(play.theatre, square).is_zero() && map.distance(town, square) == u32::from(week) {
                    play.part::<Untold>().0.push((others, square, true));
                }
            }
        }
    }

    fn bring_in(&self, play: &mut Play, mut harvests: Harvests, claims: impl Iterator<Item = (PlaceId, Vec<PlaceId>)>) {
        let mut lots = Vec::new();
        for (square, towns) in claims {
            let mut town = towns[0];
            if towns.len() > 1 {
                let lot = play.roll(&[RULE, play.theatre.place_name(square)], Dice::one(towns.len() as u8));
                town = towns[(lot.natural() as usize).clamp(1, towns.len()) - 1];
                lots.push(say!(goes_to = "{} goes to {}", square, town).on(lot));
            }
            let Some(side) = play.holder(town) else { continue };
            let food = self.strip(play, play.onlookers(side, town), square);
            *harvests.entry((side, town)).or_default() += self.store(play, town, food);
        }
        if !lots.is_empty() {
            let line = say!(squares_near = "Squares that are as near to one town as another are shared by lot");
            play.hold(Event::new(RULE, line, Audience::Umpire).with_details(lots));
        }
        // In a blind game each town is reported by itself, to whoever is there.
        let is_blind = play.rules.is_blind();
        for own in Vec::from_iter(harvests).chunk_by(|a, b| a.0.0 == b.0.0 && !is_blind) {
            let details = own
                .iter()
                .map(|&((_, town), food)| {
                    say!(gains_and = "{} gains {}, and has {}", town, food, play.places[town.index()].store)
                })
                .collect();
            let ((side, town), total) = (own[0].0, own.iter().map(|&(_, food)| food).sum::<Food>());
            let line = say!(Routine: cities_gather = "The cities of {} gather in {}", side, total);
            play.hold(Event::new(RULE, line, play.onlookers(side, town)).with_details(details));
        }
    }

    /// Brings food from the land into a town, and returns what it comes to there.
    pub(super) fn store(&self, play: &mut Play, town: PlaceId, raw: Food) -> Food {
        let stored = raw * self.multiplied_in_town.into();
        play.write_off(raw - stored, "doubled");
        *play.store_mut(town) += stored;
        stored
    }
}

pub fn change_hands(play: &mut Play, place: PlaceId) {
    play.part::<Land>().idle.retain(|&town| town != place);
    let state = play.places[place.index()];
    if let Some(side) = state.holder.filter(|_| !state.store.is_zero()) {
        let line = say!(are_taken = "{} are taken with {}", state.store, place);
        play.hold(Event::new("supply.store", line, play.seats_of(side)));
    }
}

/// A stronghold whose garrison has starved goes to an enemy who is next to it.
pub fn give_up(play: &mut Play, place: PlaceId, side: SideId) {
    let map = play.map;
    let is_besieger = |force: &&Force| {
        !play.are_friends(force.side, side)
            && force.is_ashore()
            && force.at.is_some_and(|at| map.distance(at, place) == 1)
            && !play.theatre.is_remnant(&force.units)
    };
    let is_empty =
        play.is_stronghold(map, place) && play.holder(place) == Some(side) && play.troops_at(place).next().is_none();
    let captor = play.roster().map(|(_, force)| force).find(is_besieger).map(|force| force.side);
    if let Some(captor) = captor.filter(|_| is_empty) {
        let line = say!(Great: starved_out = "{} is starved out, and falls to {}", place, captor);
        play.rouse(Event::new("supply.store", line, Audience::Public));
        play.capture(place, captor);
    }
}
