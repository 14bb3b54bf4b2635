//! Who is to go where. Every column bids for the objectives about it, and the best bids are taken first.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use galloper_view::{Order, PlaceId, Purpose, Value};

use super::Maxim;
use super::appreciation::{Appreciation, Column, TURN};
use super::objectives::{Aim, Objective, Objectives};

pub struct Task {
    /// Where a column is to go or to stay.
    pub goal: PlaceId,
    pub reason: Reason,
    /// Its power, with that of those who set out with it.
    pub party: i64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Reason {
    Objective(Aim),
    /// It has been told to, whatever he thinks of the odds.
    Directed,
    Pinned,
    Food,
    Retreat,
    Gathering,
}

pub struct Tasks {
    /// By column.
    pub all: Vec<Task>,
    /// The undefended objectives that nobody could be spared for.
    pub neglected: Vec<PlaceId>,
}

type Allotted = Vec<Option<(PlaceId, Reason)>>;

impl Appreciation<'_> {
    pub fn allot(&self) -> Tasks {
        let objectives = self.objectives();
        let settled = |column: &Column| match self.is_pinned(column) {
            true => Some((column.at, Reason::Pinned)),
            false => self.directed(column).map(|goal| (goal, Reason::Directed)),
        };
        let mut allotted: Allotted = self.columns.iter().map(settled).collect();
        // Even an objective that calls for no power wants somebody.
        let mut lacking: BTreeMap<PlaceId, i64> = objectives.values().map(|it| (it.place, it.needs.max(1))).collect();
        for (column, (goal, _)) in self.columns.iter().zip(&allotted).filter_map(|(column, it)| Some((column, (*it)?)))
        {
            lacking.entry(goal).and_modify(|lacks| *lacks -= column.power);
        }
        for (index, objective) in self.bids(&objectives, &allotted) {
            let lacks = lacking.entry(objective.place).or_default();
            if *lacks > 0 && allotted[index].is_none() {
                for member in self.party_for(objective, index, &allotted) {
                    allotted[member] = Some((objective.place, Reason::Objective(objective.aim)));
                    *lacks -= self.columns[member].power;
                }
            }
        }
        let to_take = objectives.values().filter(|it| it.aim == Aim::Take);
        let front: Vec<PlaceId> = to_take.clone().map(|it| it.place).collect();
        let neglected = to_take.filter(|it| it.needs == 0 && lacking[&it.place] > 0).map(|it| it.place).collect();
        let goal = |(column, own): (&Column, &Option<_>)| own.unwrap_or_else(|| self.spare(column, &allotted, &front));
        let goals: Vec<_> = self.columns.iter().zip(&allotted).map(goal).collect();
        let task = |(column, &(goal, reason)): (&Column, _)| {
            let party = self.columns_at(column.at).filter(|&(other, _)| goals[other].0 == goal);
            Task { goal, reason, party: party.map(|(_, other)| other.power).sum() }
        };
        Tasks { all: self.columns.iter().zip(&goals).map(task).collect(), neglected }
    }

    /// Where the army is to gather, if it is to move as one.
    fn main_body(&self) -> Option<PlaceId> {
        let columns = self.staff.holds_to(&Maxim::Concentrate).then_some(&self.columns)?;
        columns.iter().max_by_key(|column| (column.backing, column.power)).map(|column| column.at)
    }

    /// Each column's, the best first.
    fn bids<'o>(&self, objectives: &'o Objectives, allotted: &Allotted) -> Vec<(usize, &'o Objective)> {
        let (mut bids, main_body) = (Vec::new(), self.main_body());
        for (index, column) in self.columns.iter().enumerate().filter(|&(index, _)| allotted[index].is_none()) {
            let source = self.source_of_food(column).and_then(|town| self.time(column.at, town, column.pace));
            // A hungry army will still take a town that is nearer than its own, for the store in it or the chain through it.
            let is_open = |it: &&Objective| {
                let is_nearer = |time| self.time(column.at, it.place, column.pace) < Some(time);
                let is_fit = column.backing >= it.needs && main_body.is_none_or(|camp| camp == column.at);
                (is_fit || (it.aim == Aim::Guard && self.is_at_stake(it.place)))
                    && source.is_none_or(|time| it.aim == Aim::Take && is_nearer(time) && self.is_supplied(it.place))
            };
            for objective in self.objectives_about(objectives, column.at).into_iter().filter(is_open) {
                bids.extend(self.bid(column, column.at, objective).map(|bid| (Reverse(bid), index, objective.place)));
            }
        }
        bids.sort_unstable();
        bids.into_iter().map(|(_, index, place)| (index, &objectives[&place])).collect()
    }

    /// A column, and as many of those who stand with it as make it strong enough. If they cannot, nobody goes.
    fn party_for(&self, objective: &Objective, leader: usize, allotted: &Allotted) -> Vec<usize> {
        let column = &self.columns[leader];
        if objective.aim == Aim::Guard && self.is_at_stake(objective.place) {
            return vec![leader];
        }
        let needs = objective.needs.max(self.in_the_way(column, objective.place) * self.odds() / 100);
        let mut free: Vec<_> = self.columns_at(column.at).filter(|&(it, _)| allotted[it].is_none()).collect();
        free.sort_by_key(|&(index, other)| (index != leader, Reverse(other.power)));
        let fewest = if self.staff.holds_to(&Maxim::Concentrate) { free.len() } else { 1 };
        let (mut party, mut power) = (Vec::new(), 0);
        for (index, other) in free {
            party.push(index);
            power += other.power;
            if power >= needs && party.len() >= fewest && !self.is_hopeless(power, objective.place) {
                return party;
            }
        }
        Vec::new()
    }

    /// What becomes of a column that has no objective.
    fn spare(&self, column: &Column, allotted: &Allotted, front: &[PlaceId]) -> (PlaceId, Reason) {
        let stays = |&(other, _): &(usize, _)| allotted[other].is_none_or(|(goal, _)| goal == column.at);
        let power = self.columns_at(column.at).filter(stays).map(|(_, other)| other.power).sum();
        let retreat = || self.is_hopeless(power, column.at).then(|| self.refuge(column))?;
        retreat()
            .map(|place| (place, Reason::Retreat))
            .or_else(|| Some((self.source_of_food(column)?, Reason::Food)))
            .unwrap_or_else(|| (self.rendezvous(column, allotted, front), Reason::Gathering))
    }

    /// A column with nothing that it can do alone goes to a stronger one, or else toward the front.
    fn rendezvous(&self, column: &Column, allotted: &Allotted, front: &[PlaceId]) -> PlaceId {
        let (map, about) = (&self.view.theatre.map, self.distances.about(column.at));
        let in_reach = |place| {
            let time = self.time(column.at, place, column.pace).filter(|&time| time <= column.range);
            time.filter(|_| self.lasts(column, place) >= 14 * TURN && self.is_supplied(place))
        };
        let is_open = |&place: &PlaceId| self.in_the_way(column, place) * self.odds() <= column.backing * 100;
        let camps: Vec<PlaceId> = match map.grid {
            _ if self.staff.doctrine.one_army_to_a_place => Vec::new(),
            Some(_) => self.camps.keys().copied().collect(),
            None => about.iter().map(|&(place, _)| place).collect(),
        };
        let stronger = camps.into_iter().flat_map(|camp| self.columns_at(camp));
        let mut meetings: Vec<_> = stronger
            .filter(|(_, other)| (other.power, other.handle) > (column.power, column.handle))
            .map(|(index, other)| allotted[index].filter(|_| other.at == column.at).map_or(other.at, |(goal, _)| goal))
            .filter_map(|place| Some((in_reach(place)?, place)))
            .collect();
        meetings.sort_unstable();
        let post = || {
            let own = about.iter().map(|&(place, _)| place).filter(|&it| map.is_town(it) && self.view.is_friendly(it));
            let mut posts: Vec<_> = own.filter(|&it| self.foe_at(it).is_none() && in_reach(it).is_some()).collect();
            posts.sort_by_cached_key(|&place| (self.distances.to_the_front(front, place), place != column.at));
            posts.into_iter().find(|place| is_open(place) && !self.is_hopeless(column.backing, *place))
        };
        meetings.into_iter().map(|(_, place)| place).find(is_open).or_else(post).unwrap_or(column.at)
    }

    /// The places at which a column could start, by how near its best objectives would be, and the order for each.
    pub fn starts(&self, column: &Column, objectives: &Objectives) -> Vec<(PlaceId, Order)> {
        let Some(offer) = self.offers(Purpose::Deploy, column.handle).pop() else { return Vec::new() };
        let prospects = |place: PlaceId| {
            let about = self.objectives_about(objectives, place).into_iter();
            let to_take = about.filter(|it| it.aim == Aim::Take && it.needs <= column.backing);
            let mut bids: Vec<i64> = to_take.filter_map(|it| self.bid(column, place, it)).collect();
            bids.sort_unstable();
            bids.iter().rev().zip([8, 2, 1]).map(|(bid, weight)| bid * weight).sum::<i64>()
        };
        let places = offer.choices[0].candidates().iter().map(|it| it.value.place());
        let mut places: Vec<_> = places.filter(|&place| self.distances.toil(column.at, place).is_some()).collect();
        places.sort_by_cached_key(|&place| Reverse((self.is_supplied(place), prospects(place))));
        places.into_iter().map(|place| (place, offer.order(vec![Value::Place(place)]))).collect()
    }

    pub fn deployments(&self) -> Vec<Order> {
        let (objectives, mut taken) = (self.objectives(), Vec::new());
        let deploy = |column: &Column| {
            let mut starts = self.starts(column, &objectives);
            starts.sort_by_key(|&(place, _)| Some(place) != self.directed(column));
            let (place, order) = starts.into_iter().find(|(place, _)| !taken.contains(place))?;
            taken.push(place);
            Some(order)
        };
        self.columns.iter().filter_map(deploy).collect()
    }
}
