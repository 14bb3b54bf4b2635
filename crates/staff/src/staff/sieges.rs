//! Where every town has a garrison, he looks a season ahead: one siege leads on to the next, and any may drag on.

use std::collections::BTreeMap;

use galloper_view::{PlaceId, SideId};

use super::appreciation::{Appreciation, Column, POINT, Prize, TURN};
use super::objectives::{Aim, Objective};

/// The most turns that he looks ahead.
const HORIZON: usize = 4;
/// In percent: how far he trusts to what lies beyond the next town, how likely an enemy is to be found where he was,
/// and how likely a siege of his own town is to succeed if it is left alone.
const TRUST: i64 = 75;
const STILL_THERE: i64 = 55;
const AT_RISK: i64 = 20;
/// What it is worth to have mauled a neighbour's army.
const VICTORY: i64 = 2 * POINT;

fn weighed(percent: i64, if_so: i64, if_not: i64) -> i64 {
    (percent * if_so + (100 - percent) * if_not) / 100
}

impl Appreciation<'_> {
    /// There are none unless towns must be besieged one after another.
    pub fn find_prizes(&self) -> BTreeMap<PlaceId, Prize> {
        let (view, map) = (self.view, &self.view.theatre.map);
        let Some([plain, fortified, conquered]) = self.staff.doctrine.garrisons_fall.filter(|_| map.grid.is_none())
        else {
            return BTreeMap::new();
        };
        // A town counts for more if it is taken from a side that is ahead of his.
        let (own, towns) = (view.held_places().count() as i64, |side| view.places_of(side).count() as i64);
        let leads = Vec::from_iter(view.theatre.side_ids().map(|side| (towns(side) - own).clamp(-3, 3)));
        let rivalry = |holder: Option<SideId>| holder.map_or(0, |side| 8 * leads[side.index()]);
        let prize = |place| {
            let state = view.place(place);
            let is_conquest = state.holder.is_some_and(|holder| !view.theatre.side(holder).home.contains(&place));
            let chance = if state.works > 0 { fortified } else { plain }
                + u32::from(is_conquest) * conquered.saturating_sub(plain);
            Prize {
                place,
                value: self.value(place) * (self.tenure(place) + rivalry(state.holder)).max(5) / 100,
                chance: chance.into(),
            }
        };
        map.towns()
            .filter(|&place| !view.is_friendly(place) && !self.is_spared(place))
            .map(|place| (place, prize(place)))
            .collect()
    }

    pub fn is_a_war_of_sieges(&self) -> bool {
        !self.prizes.is_empty()
    }

    /// The percent of its value that a town is worth for being easy to keep, which matters less as the end comes near.
    fn tenure(&self, place: PlaceId) -> i64 {
        let (view, map) = (self.view, &self.view.theatre.map);
        let borders: i64 = map.neighbours(place).map(|next| if view.is_friendly(next) { 22 } else { -17 }).sum();
        let remoteness = view.side().map_or(0, |side| map.distance(view.theatre.side(side).base, place).min(10));
        let safety = borders - 2 * i64::from(remoteness) - self.risk_to_supply(place);
        100 + safety * (40 + self.percent_left()) / 100
    }

    /// An army is soon cut off at the end of a long chain, unless more than one road leads back to it.
    fn risk_to_supply(&self, place: PlaceId) -> i64 {
        let Some(chain) = &self.hinterland else { return 0 };
        let gates = Vec::from_iter(self.view.theatre.map.neighbours(place).filter_map(|next| chain[next.index()]));
        let length = gates.iter().min().map_or(0, |&steps| i64::from(steps));
        5 * length - 20 * i64::from(gates.len() > 1)
    }

    /// What the rest of the season should bring a column that makes for an objective first.
    pub fn prospect(&self, column: &Column, from: PlaceId, objective: &Objective) -> Option<i64> {
        let (place, foe) = (objective.place, self.foe_at(objective.place));
        let dates = &self.view.theatre.dates[self.view.clock.turn.index()..];
        let season = dates.iter().take(HORIZON).take_while(|date| !date.rest).count() as i64;
        let battle = |won: i64| {
            let (own, enemy) = (column.backing, foe.map_or(0, |foe| foe.power));
            let beaten = self.onward(column, from, season - 1, &[]) * TRUST / 100 - self.staff.temperament.dread();
            weighed((58 + 480 * (own - enemy) / (own + enemy)).clamp(0, 100), won + VICTORY, beaten)
        };
        if objective.aim != Aim::Take {
            let turns = self.turns(column, from, place)?.max(1);
            let onward = self.onward(column, place, season - turns, &[]);
            let saved = i64::from(turns == 1) * objective.value * AT_RISK / 100;
            return Some(if objective.aim == Aim::Strike {
                battle(saved + onward)
            } else {
                (saved + onward) * TRUST / 100
            });
        }
        let prize = self.prizes.get(&place)?;

        let turns = season - self.approach(column, from, place, &[])?;
        let siege = self.siege(column, prize, turns, &[]);
        Some(match foe.filter(|_| turns == season) {
            Some(foe) if foe.is_besieging => weighed(STILL_THERE, battle(siege), siege),
            // An army that is beaten gives its town up at once, which a garrison seldom does.
            Some(_) => {
                weighed(STILL_THERE, battle(prize.value + self.onward(column, place, season - 1, &[place])), siege)
            }
            None => siege,
        })
    }

    fn turns(&self, column: &Column, from: PlaceId, to: PlaceId) -> Option<i64> {
        self.time(from, to, column.pace).map(|time| (time + TURN - 1) / TURN)
    }

    /// The turns that it takes to get to the gates of a town, which must be from ground of his own.
    fn approach(&self, column: &Column, from: PlaceId, town: PlaceId, taken: &[PlaceId]) -> Option<i64> {
        let gates =
            self.view.theatre.map.neighbours(town).filter(|next| self.view.is_friendly(*next) || taken.contains(next));
        gates.filter_map(|gate| self.turns(column, from, gate)).min()
    }

    /// The most that is to be had in so many turns.
    fn onward(&self, column: &Column, from: PlaceId, turns: i64, taken: &[PlaceId]) -> i64 {
        let about = self.distances.about(from);
        let near = about.iter().filter(|&(place, toil)| i64::from(*toil) < 4 * turns && !taken.contains(place));
        let open = near.filter_map(|(place, _)| self.prizes.get(place));
        let worth = |prize: &Prize| {
            Some(self.siege(column, prize, turns - self.approach(column, from, prize.place, taken)?, taken))
        };
        open.filter_map(worth).max().unwrap_or(0) * TRUST / 100
    }

    fn siege(&self, column: &Column, prize: &Prize, turns: i64, taken: &[PlaceId]) -> i64 {
        let taken = [taken, &[prize.place]].concat();
        (0..turns).rev().fold(0, |if_it_holds, turn| {
            let chance = (prize.chance + turn * i64::from(self.staff.doctrine.sieges_quicken)).min(85);
            weighed(chance, prize.value + self.onward(column, prize.place, turns - turn - 1, &taken), if_it_holds)
        })
    }
}
