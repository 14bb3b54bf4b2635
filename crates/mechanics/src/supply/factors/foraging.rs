//! Living off the land, and carrying food from one town to another.

use super::larder::{Lot, larder, larder_mut};
use super::{CONVOY, FORAGES, FORAGING, Factors, NEVER_FORAGES, SPREADS, land};
use crate::prelude::*;

const RULE: &str = "supply.foraging";

/// Whether an army's standing orders have it forage, given whether its line is keeping it fed.
pub fn forages(marks: &Marks, is_supplied: bool) -> bool {
    marks.has(FORAGES) || marks.has(SPREADS) || (!is_supplied && !marks.has(NEVER_FORAGES))
}

impl Factors {
    /// Settles whether a force is foraging, which it must be ready to do before it marches.
    pub(super) fn mark(&self, play: &mut Play, force: ForceId) {
        let army = play.force(force);
        let has_full_train = larder(&army.parts).stock() >= self.full_train(play.theatre, &army.units);
        let is_stocked = |line: &&SupplyLine| has_full_train || !play.places[line.base().index()].store.is_zero();
        let is_supplied = army.lines.iter().filter(is_stocked).any(|line| self.serves(play, force, line));
        let is_foraging =
            forages(&army.marks, is_supplied) && army.is_ashore() && !play.theatre.is_remnant(&army.units);
        let is_convoy = larder(&army.parts).load.is_some();
        let marks = &mut play.condition(force).marks;
        marks.set(FORAGING, is_foraging.into());
        marks.set(CONVOY, is_convoy.into());
    }

    pub(super) fn forage_at(&self, play: &mut Play, force: ForceId, place: PlaceId) {
        let army = play.force(force);
        if !army.marks.has(FORAGING) || play.enemies_at(place, army.side).next().is_some() {
            return;
        }
        let stockpile = larder(&army.parts)
            .forages_for
            .as_ref()
            .and_then(|name| play.roster().find(|(_, other)| other.name == *name && other.side == army.side));
        let stockpile = stockpile.and_then(|(id, other)| Some((id, other.at?)));
        let (ration, since) = (play.theatre.ration(&army.units), play.clock.turn);
        let amount = self.strip(play, play.own_witnesses(force), place);
        let (keeper, kept) = match stockpile {
            None => (force, amount),
            Some((keeper, at)) if play.way_in_a_turn(force, [place, at], |_| true).is_some() => (keeper, amount),
            Some(_) => (force, amount.min(ration)),
        };
        if let Some((keeper, _)) = stockpile.filter(|_| kept < amount) {
            play.write_off(amount - kept, "spoiled");
            let line = say!(
                more_than = "{} is more than a day from {}, and wastes {} that it cannot eat at once",
                play.name(force),
                play.name(keeper),
                amount - kept
            );
            play.report("supply.stockpile", line, &[force]);
        }
        larder_mut(play, keeper).add(Lot { amount: kept, since, is_raw: true });
    }

    /// An army that has stayed where it is strips its own square. If it spreads out, each party that it can make up
    /// strips another within a day's travel, richest first, until it has all that will keep.
    pub(super) fn forage_for_the_day(&self, play: &mut Play, force: ForceId) {
        let (army, map) = (play.force(force), play.map);
        let Some(at) = army.at.filter(|_| !army.has_moved()) else { return };
        let (side, ration, before) = (army.side, play.theatre.ration(&army.units), larder(&army.parts).stock());
        let is_open = |&place: &PlaceId| {
            !land(&play.parts).barren.contains(place) && !self.yield_of(play.theatre, place).is_zero()
        };
        let mut squares = map.within(at, if army.marks.has(SPREADS) { 3 } else { 0 });
        squares.retain(|place| {
            is_open(place)
                && (*place == at
                    || (play.zones_over(play.theatre, *place, side).next().is_none()
                        && play.way_in_a_turn(force, [at, *place], |_| true).is_some()))
        });
        squares.sort_by_key(|&place| (place != at, std::cmp::Reverse(self.yield_of(play.theatre, place))));
        let enough = ration * self.spoils_after_days.into();
        for place in squares.into_iter().take(play.theatre.parties(&army.units)) {
            if place == at || larder(&play.force(force).parts).stock() < enough {
                self.forage_at(play, force, place);
            }
        }
        let gained = larder(&play.force(force).parts).stock() - before;
        if gained > Food::ZERO {
            play.report(
                RULE,
                say!(Routine: forages_about = "{} forages {} about {}", play.name(force), gained, at),
                &[force],
            );
        }
    }

    /// A convoy leaves its load at the first town or fort of its own that it comes to.
    pub(super) fn deliver(&self, play: &mut Play, force: ForceId, place: PlaceId) {
        if play.is_stronghold(play.map, place)
            && play.owns(force, place)
            && let Some(load) = larder_mut(play, force).load.take()
        {
            *play.store_mut(place) += load.amount;
            play.condition(force).marks.set(CONVOY, 0);
            let line = say!(brings_into = "{} brings {} into {}", play.name(force), load.amount, place);
            play.report("supply.convoy", line, &[force]);
        }
    }
}
