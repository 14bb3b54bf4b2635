//! What is worth going for, and what each column would give to be sent there.

use std::collections::BTreeMap;

use galloper_view::PlaceId;

use super::Maxim;
use super::appreciation::{Appreciation, Column, Foe, POINT, TURN};

#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    Take,
    /// To beat the enemy who is there.
    Strike,
    Guard,
}

pub struct Objective {
    pub place: PlaceId,
    pub aim: Aim,
    pub value: i64,
    /// The power that it calls for.
    pub needs: i64,
    /// For a guard, how soon he must be there.
    time: i64,
}

pub type Objectives = BTreeMap<PlaceId, Objective>;

impl Appreciation<'_> {
    fn to_take(&self, place: PlaceId, value: i64) -> Option<Objective> {
        let (view, doctrine) = (self.view, &self.staff.doctrine);
        // Where every town must be besieged, none beyond the next can be got at.
        let is_in_reach =
            !self.is_a_war_of_sieges() || view.theatre.map.neighbours(place).any(|next| view.is_friendly(next));
        let is_abroad = || view.side().is_none_or(|side| !view.theatre.side(side).home.contains(&place));
        if !is_in_reach || self.is_spared(place) || (self.staff.is_biding(view.clock.turn) && is_abroad()) {
            return None;
        }
        let is_unseen_base =
            doctrine.is_blind && self.is_at_stake(place) && view.place(place).seen.0.0 + 6 <= view.clock.turn.0.max(6);
        let garrison = self.foe_at(place).map(|foe| foe.power).or(is_unseen_base.then_some(self.usual_power));
        // Where every town is besieged, an army next door is the usual thing.
        let about = if doctrine.garrisons_fall.is_none() { self.foes_about(place) } else { Vec::new() };
        let near = about.iter().filter(|(time, foe)| foe.at != place && !foe.is_besieging && *time <= TURN);
        let opposition = garrison
            .map_or(0, |power| self.sheltered(power, place))
            .max(near.map(|(_, foe)| foe.power * 2 / 3).max().unwrap_or(0));
        // Elsewhere he takes the places on his way as he comes to them, and so makes his own chain.
        let value = if self.is_supplied(place) || !self.is_a_war_of_sieges() { value } else { value / 5 };
        Some(Objective { place, aim: Aim::Take, value, needs: opposition * self.odds() / 100, time: 0 })
    }

    fn to_keep(&self, place: PlaceId, value: i64) -> Option<Objective> {
        const WATCH: i64 = 5 * TURN;
        let (temperament, is_at_stake) = (self.staff.temperament, self.is_at_stake(place));
        if let Some(foe) = self.foe_at(place) {
            return Some(Objective { place, aim: Aim::Strike, value, needs: foe.power * self.odds() / 100, time: 0 });
        }
        if self.staff.holds_to(&Maxim::GuardNothing) {
            return None;
        }
        let about = self.foes_about(place);
        let threats = about.iter().filter(|(_, foe)| !foe.is_besieging).map(|(time, foe)| (*time, foe.power));
        let (time, power) = match threats.min().filter(|&(time, _)| time <= WATCH * (1 + i64::from(is_at_stake))) {
            // With only one column, to guard against an enemy who may never come would be to give up the campaign.
            _ if is_at_stake && self.staff.doctrine.is_blind && self.columns.len() > 1 => (WATCH, 0),
            threat => threat?,
        };
        // With a garrison of its own a place can wait to be relieved.
        let can_wait = self.staff.doctrine.garrisons_fall.is_some();
        let (care, needs) = match is_at_stake {
            true => (110, 0),
            false => (temperament.care() / if can_wait { 10 } else { 1 }, power * 80 / self.sheltered(100, place)),
        };
        Some(Objective { place, aim: Aim::Guard, value: value * care / 100, needs, time })
    }

    pub fn objectives(&self) -> Objectives {
        let places =
            self.view.theatre.map.named().map(|place| (place, self.value(place))).filter(|&(_, value)| value > 0);
        let mut all: Objectives = places
            .filter_map(|(place, value)| {
                if self.view.is_friendly(place) { self.to_keep(place, value) } else { self.to_take(place, value) }
            })
            .map(|objective| (objective.place, objective))
            .collect();
        let seeks_battle = self.staff.holds_to(&Maxim::SeekBattle);
        let strike = |foe: &Foe| Objective {
            place: foe.at,
            aim: Aim::Strike,
            value: if seeks_battle { 12 } else { 6 } * POINT,
            needs: self.sheltered(foe.power, foe.at) * (self.staff.temperament.odds() + 25) / 100,
            time: 0,
        };
        let is_worth_it = seeks_battle || self.staff.doctrine.losses_score;
        for foe in self.foes.values().filter(|foe| is_worth_it && !self.is_spared(foe.at)) {
            all.entry(foe.at).or_insert_with(|| strike(foe));
        }
        all
    }

    /// Those that are in mind from a place.
    pub fn objectives_about<'o>(&self, objectives: &'o Objectives, from: PlaceId) -> Vec<&'o Objective> {
        if self.view.theatre.map.grid.is_some() {
            return objectives.values().collect();
        }
        self.distances.about(from).iter().filter_map(|(place, _)| objectives.get(place)).collect()
    }

    /// What it is worth to send a column, if it has the time and the food. Whether it is strong enough is left aside.
    pub fn bid(&self, column: &Column, from: PlaceId, objective: &Objective) -> Option<i64> {
        let (view, place) = (self.view, objective.place);
        let march = self.time(from, place, column.pace)?;
        let time = match objective.aim {
            Aim::Guard if march > objective.time + TURN && !self.is_at_stake(place) => return None,
            Aim::Guard => march.max(objective.time),
            _ if view.theatre.is_remnant(&column.force.units) => return None,
            _ => march,
        };
        if march > self.time_left() || march > column.range {
            return None;
        }
        let keenness =
            85 + self.staff.whim(column.number, place.0) * 3 / 10 + 30 * i64::from(column.goal == Some(place));
        let patience = if self.staff.holds_to(&Maxim::LookFar) { 6 * TURN } else { TURN };
        // Of two guards who would both be in time, the nearer goes.
        let bid = objective.value * keenness * TURN / (time + patience) - march / TURN;
        if !self.is_a_war_of_sieges() {
            return Some(bid);
        }
        // What can be seen of the season counts for far more than that, which still draws him toward whatever lies beyond it.
        Some(bid + self.prospect(column, from, objective)? * (2000 + 3 * self.staff.whim(view.clock.turn.0, place.0)))
    }
}
