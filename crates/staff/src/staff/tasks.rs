//! Who is to go where. Every column bids for every objective, and the best bids are taken first.

use std::cmp::Reverse;

use galloper_view::{Order, PlaceId, Purpose, Value};

use super::appreciation::{Appreciation, Column, Foe, POINT, TURN, power};
use crate::rating;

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
    needs: i64,
    /// For a guard, how soon he must be there.
    time: i64,
}

pub struct Tasks {
    /// By column, where it is to go or to stay.
    pub goals: Vec<PlaceId>,
    /// The undefended objectives that nobody could be spared for.
    neglected: Vec<PlaceId>,
}

impl Appreciation<'_> {
    fn to_take(&self, place: PlaceId, value: i64) -> Option<Objective> {
        let (view, doctrine) = (self.view, &self.staff.doctrine);
        let is_unseen_base =
            doctrine.is_blind && self.is_at_stake(place) && view.place(place).seen.0.0 + 6 <= view.clock.turn.0.max(6);
        let garrison = self.foe_at(place).map(|foe| foe.power).or(is_unseen_base.then_some(self.usual_power));
        // Where every town is besieged, an army next door is the usual thing.
        let near = self.foes.iter().filter(|foe| {
            doctrine.garrisons_fall.is_none()
                && foe.at != place
                && !foe.is_besieging
                && self.time(foe.at, place, self.usual_pace).is_some_and(|time| time <= TURN)
        });
        let opposition = garrison
            .map_or(0, |power| self.sheltered(power, place))
            .max(near.map(|foe| foe.power * 2 / 3).max().unwrap_or(0));
        // Where every town must be besieged, none beyond the next can be got at.
        let is_in_reach =
            !self.is_a_war_of_sieges() || view.theatre.map.neighbours(place).any(|next| view.is_friendly(next));
        let is_supplied = self.hinterland.as_ref().is_none_or(|chain| {
            view.theatre.map.neighbours(place).chain([place]).any(|next| chain[next.index()].is_some())
        });
        // Elsewhere he takes the places on his way as he comes to them, and so makes his own chain.
        let value = if is_supplied || !self.is_a_war_of_sieges() { value } else { value / 5 };
        let needs = opposition * self.odds() / 100;
        is_in_reach.then_some(Objective { place, aim: Aim::Take, value, needs, time: 0 })
    }

    fn to_keep(&self, place: PlaceId, value: i64) -> Option<Objective> {
        const WATCH: i64 = 5 * TURN;
        let (temperament, is_at_stake) = (self.staff.temperament, self.is_at_stake(place));
        if let Some(foe) = self.foe_at(place) {
            return Some(Objective { place, aim: Aim::Strike, value, needs: foe.power * self.odds() / 100, time: 0 });
        }
        let free = self.foes.iter().filter(|foe| !foe.is_besieging);
        let threats = free.filter_map(|foe| Some((self.time(foe.at, place, self.usual_pace)?, foe.power)));
        let (time, power) = match threats.min().filter(|&(time, _)| time <= WATCH * (1 + i64::from(is_at_stake))) {
            // With only one column, to guard against an enemy who may never come would be to give up the campaign.
            _ if is_at_stake && self.staff.doctrine.is_blind && self.columns.len() > 1 => (WATCH, 0),
            threat => threat?,
        };
        // With a garrison of its own a place can wait to be relieved.
        let care = if is_at_stake {
            110
        } else {
            temperament.care() / if self.staff.doctrine.garrisons_fall.is_some() { 10 } else { 1 }
        };
        let needs = if is_at_stake { 0 } else { power * 80 / self.sheltered(100, place) };
        Some(Objective { place, aim: Aim::Guard, value: value * care / 100, needs, time })
    }

    fn objectives(&self) -> Vec<Objective> {
        let places =
            self.view.theatre.map.named().map(|place| (place, self.value(place))).filter(|&(_, value)| value > 0);
        let mut all: Vec<_> = places
            .filter_map(|(place, value)| {
                if self.view.is_friendly(place) { self.to_keep(place, value) } else { self.to_take(place, value) }
            })
            .collect();
        let in_the_open =
            self.foes.iter().filter(|foe| self.staff.doctrine.losses_score && all.iter().all(|it| it.place != foe.at));
        let strike = |foe: &Foe| Objective {
            place: foe.at,
            aim: Aim::Strike,
            value: 6 * POINT,
            needs: self.sheltered(foe.power, foe.at) * (self.staff.temperament.odds() + 25) / 100,
            time: 0,
        };
        all.extend(in_the_open.map(strike).collect::<Vec<_>>());
        all
    }

    fn bid(&self, column: &Column, from: PlaceId, objective: &Objective) -> Option<i64> {
        let (view, place) = (self.view, objective.place);
        let march = self.time(from, place, column.pace)?;
        let time = match objective.aim {
            Aim::Guard if march > objective.time + TURN && !self.is_at_stake(place) => return None,
            Aim::Guard => march.max(objective.time),
            _ if view.theatre.is_remnant(&column.force.units) => return None,
            _ => march,
        };
        if column.backing < objective.needs || march > self.time_left() || march > column.range {
            return None;
        }
        let keenness =
            85 + self.staff.whim(column.number, place.0) * 3 / 10 + 30 * i64::from(column.goal == Some(place));
        // Of two guards who would both be in time, the nearer goes.
        let bid = objective.value * keenness * TURN / (time + TURN) - march / TURN;
        if !self.is_a_war_of_sieges() {
            return Some(bid);
        }
        // What can be seen of the season counts for far more than that, which still draws him toward whatever lies beyond it.
        Some(bid + self.prospect(column, from, objective)? * (2000 + 10 * self.staff.whim(view.clock.turn.0, place.0)))
    }

    pub fn allot(&self) -> Tasks {
        let objectives = self.objectives();
        let mut goals: Vec<Option<PlaceId>> =
            self.columns.iter().map(|column| self.is_pinned(column).then_some(column.at)).collect();
        let pinned_at = |place| self.columns.iter().filter(move |own| own.at == place && self.is_pinned(own));
        // Even an objective that calls for no power wants somebody.
        let lacks = |it: &Objective| it.needs.max(1) - pinned_at(it.place).map(|own| own.power).sum::<i64>();
        let mut lacking: Vec<i64> = objectives.iter().map(lacks).collect();
        let mut bids = Vec::new();
        for (index, column) in self.columns.iter().enumerate().filter(|(_, column)| !self.is_pinned(column)) {
            let source =
                self.source_of_food(column).and_then(|town| Some((town, self.time(column.at, town, column.pace)?)));
            // A hungry army will still take a town that is nearer than its own, for the store in it.
            let is_open = |it: &Objective| {
                source.is_none_or(|(_, time)| {
                    it.aim == Aim::Take && self.time(column.at, it.place, column.pace) < Some(time)
                })
            };
            for (which, objective) in objectives.iter().enumerate().filter(|(_, it)| is_open(it)) {
                bids.extend(self.bid(column, column.at, objective).map(|bid| (Reverse(bid), index, which)));
            }
        }
        bids.sort_unstable();
        for (_, index, which) in bids {
            if goals[index].is_none() && lacking[which] > 0 {
                goals[index] = Some(objectives[which].place);
                lacking[which] -= self.columns[index].power;
            }
        }
        let open =
            objectives.iter().zip(lacking).filter(|(it, lacks)| *lacks > 0 && it.needs == 0 && it.aim == Aim::Take);
        let neglected = open.map(|(it, _)| it.place).collect();
        let goal = |(column, own): (&Column, &Option<PlaceId>)| {
            own.or_else(|| self.source_of_food(column)).unwrap_or_else(|| self.rendezvous(column, &goals, &objectives))
        };
        Tasks { goals: self.columns.iter().zip(&goals).map(goal).collect(), neglected }
    }

    /// A column with nothing that it can do alone goes to a stronger one, or else toward the front.
    fn rendezvous(&self, column: &Column, goals: &[Option<PlaceId>], objectives: &[Objective]) -> PlaceId {
        let (map, endurance) = (&self.view.theatre.map, column.range);
        let in_reach = |place| {
            self.time(column.at, place, column.pace)
                .filter(|&time| time <= endurance && self.lasts(column, place) >= 14 * TURN)
        };
        let stronger = self.columns.iter().zip(goals).filter(|(other, _)| {
            (other.power, other.handle) > (column.power, column.handle) && !self.staff.doctrine.one_army_to_a_place
        });
        let meeting = stronger
            .map(|(other, goal)| goal.filter(|_| other.at == column.at).unwrap_or(other.at))
            .filter_map(|place| Some((in_reach(place)?, place)))
            .min();
        let to_the_front = |&place: &PlaceId| {
            objectives.iter().filter(|it| it.aim == Aim::Take).filter_map(|it| map.toil_to(it.place, place)).min()
        };
        let posts = map
            .towns()
            .filter(|&place| self.view.is_friendly(place) && self.foe_at(place).is_none() && in_reach(place).is_some());
        meeting
            .map(|(_, place)| place)
            .or_else(|| posts.min_by_key(|place| (to_the_front(place), *place != column.at)))
            .unwrap_or(column.at)
    }

    /// Each army starts wherever its best objective is nearest.
    pub fn deployments(&self) -> Vec<Order> {
        let (objectives, mut taken) = (self.objectives(), Vec::new());
        let deploy = |column: &Column| {
            let offer = self.offers(Purpose::Deploy, column.handle).pop()?;
            let prospects = |&place: &PlaceId| {
                let to_take = objectives.iter().filter(|it| it.aim == Aim::Take);
                let mut bids: Vec<i64> = to_take.filter_map(|it| self.bid(column, place, it)).collect();
                bids.sort_unstable();
                bids.iter().rev().zip([8, 2, 1]).map(|(bid, weight)| bid * weight).sum::<i64>()
            };
            let places = offer.choices[0].candidates().iter().map(|it| it.value.place());
            let place = places.filter(|place| !taken.contains(place)).max_by_key(prospects)?;
            taken.push(place);
            Some(offer.order(vec![Value::Place(place)]))
        };
        self.columns.iter().filter_map(deploy).collect()
    }

    /// Splits a quick unit off a large column for an objective that lies open.
    pub fn split(&self, tasks: &Tasks) -> Option<Order> {
        const FURTHEST: i64 = 12 * TURN;
        let view = self.view;
        let party = |column: &Column| {
            let able = column.force.units.iter().filter(|unit| !view.theatre.is_remnant(std::slice::from_ref(unit)));
            let unit = able
                .max_by_key(|&unit| (self.staff.pace([unit]), Reverse(power(view, [unit]))))
                .filter(|&unit| power(view, [unit]) * 5 <= column.power)?;
            let pace = self.staff.pace([unit]);
            let time = tasks.neglected.iter().filter_map(|&place| self.time(column.at, place, pace)).min()?;
            let offer = (time <= FURTHEST.min(self.time_left()))
                .then(|| self.offers(Purpose::Split, column.handle).pop())??;
            rating::fill(&offer, Some(Value::List(vec![Value::Unit(unit.name.clone())])))
        };
        let is_busy = self.columns.iter().zip(&tasks.goals).any(|(column, &goal)| {
            column.force.units.len() == 1
                && column.goal.is_none()
                && self.columns.iter().any(|other| other.at == column.at && other.handle != column.handle)
                && (goal == column.at || view.is_friendly(goal))
        });
        self.columns.iter().filter(|_| !is_busy).find_map(party)
    }
}
