//! Distances and routes over the map.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, VecDeque};
use std::sync::OnceLock;

use pathfinding::prelude::{dijkstra, dijkstra_all};

use crate::{LinkId, Map, PlaceId};

impl Map {
    /// Steps as the crow flies on a grid, and otherwise by land.
    pub fn distance(&self, a: PlaceId, b: PlaceId) -> u32 {
        match &self.grid {
            Some(grid) => grid.lattice.distance(a, b),
            None => self.steps_by_land(a, b),
        }
    }

    /// The places at no greater [`distance`](Self::distance) than `reach`, in the map's order.
    pub fn within(&self, centre: PlaceId, reach: u32) -> Vec<PlaceId> {
        if let Some(grid) = &self.grid {
            return grid.lattice.within(centre, reach);
        }
        let (mut places, mut ring) = (BTreeSet::from([centre]), vec![centre]);
        for _ in 0..reach.min(self.places.len() as u32) {
            ring = ring.iter().flat_map(|&place| self.neighbours(place)).filter(|&next| places.insert(next)).collect();
        }
        places.into_iter().collect()
    }

    /// It is `u32::MAX` where there is no way, and quick from a named place.
    pub fn steps_by_land(&self, start: PlaceId, end: PlaceId) -> u32 {
        let survey = || -> Box<[u16]> {
            self.distances(start, |_| true)
                .into_iter()
                .map(|steps| steps.map_or(u16::MAX, |steps| steps as u16))
                .collect()
        };
        let steps = self
            .fields_of(start)
            .map_or_else(|| survey()[end.index()], |[steps, _]| steps.get_or_init(survey)[end.index()]);
        if steps == u16::MAX { u32::MAX } else { steps.into() }
    }

    pub(crate) fn fields_of(&self, place: PlaceId) -> Option<&[OnceLock<Box<[u16]>>; 2]> {
        let index = if self.grid.is_none() { Ok(place.index()) } else { self.named.binary_search(&place) };
        self.fields.get(index.ok()?)
    }

    /// As [`way`](Self::way), and much quicker if no step costs less than `least`. `cost` is also told the place that is
    /// left.
    pub fn route(
        &self,
        start: PlaceId,
        end: PlaceId,
        least: u32,
        cost: impl Fn(PlaceId, LinkId, PlaceId) -> Option<u32>,
    ) -> Option<Vec<PlaceId>> {
        let to_go = |place: PlaceId| self.fewest_links(place, end) * least;
        // Places are small numbers, so a table of them is several times as quick as the library's hashed search.
        let mut reached = vec![(u32::MAX, start); self.places.len()];
        let mut frontier = BinaryHeap::from([(Reverse(0), 0, Reverse(start))]);
        reached[start.index()].0 = 0;
        while let Some((_, so_far, Reverse(place))) = frontier.pop() {
            if place == end {
                let back = std::iter::successors(Some(end), |place| Some(reached[place.index()].1));
                let mut way: Vec<PlaceId> = back.take_while(|&place| place != start).collect();
                way.reverse();
                return Some(way);
            }
            if so_far > reached[place.index()].0 {
                continue;
            }
            for (next, link) in self.exits(place) {
                let best = reached[next.index()].0;
                if let Some(total) = (best > so_far)
                    .then(|| cost(place, link, next))
                    .flatten()
                    .map(|step| so_far + step)
                    .filter(|&total| total < best)
                {
                    reached[next.index()] = (total, place);
                    frontier.push((Reverse(total + to_go(next)), total, Reverse(next)));
                }
            }
        }
        None
    }

    /// The cheapest way from `start` to every place in reach, in the map's order: the places entered, and the cost.
    /// `cost` is that of taking a link to a place, or `None` if it cannot be taken.
    pub fn ways(&self, start: PlaceId, cost: impl Fn(LinkId, PlaceId) -> Option<u32>) -> Vec<(Vec<PlaceId>, u32)> {
        let onward = |&place: &PlaceId| self.exits(place).filter_map(|(next, link)| Some((next, cost(link, next)?)));
        let mut reached = vec![None; self.places.len()];
        dijkstra_all(&start, onward).into_iter().for_each(|(place, step)| reached[place.index()] = Some(step));
        let way_to = |end: PlaceId| {
            let (_, cost) = reached[end.index()]?;
            let back = std::iter::successors(Some(end), |place| Some(reached[place.index()]?.0));
            let back = back.take_while(|&place| place != start);
            let mut way = vec![end; back.clone().count()];
            way.iter_mut().rev().zip(back).for_each(|(step, place)| *step = place);
            Some((way, cost))
        };
        self.ids().filter_map(way_to).collect()
    }

    /// As [`ways`](Self::ways), to one place.
    pub fn way(
        &self,
        start: PlaceId,
        end: PlaceId,
        cost: impl Fn(LinkId, PlaceId) -> Option<u32>,
    ) -> Option<Vec<PlaceId>> {
        self.way_to_any(start, |place| place == end, cost)
    }

    /// As [`ways`](Self::ways), to the nearest `goal`.
    pub fn way_to_any(
        &self,
        start: PlaceId,
        goal: impl Fn(PlaceId) -> bool,
        cost: impl Fn(LinkId, PlaceId) -> Option<u32>,
    ) -> Option<Vec<PlaceId>> {
        let onward = |&place: &PlaceId| self.exits(place).filter_map(|(next, link)| Some((next, cost(link, next)?)));
        dijkstra(&start, onward, |&place| goal(place)).map(|(mut places, _)| places.split_off(1))
    }

    pub fn adjacent(&self, a: PlaceId, b: PlaceId) -> bool {
        self.neighbours(a).any(|place| place == b)
    }

    /// Whether there is a way by land from `start` to `end` that enters only `open` places.
    pub fn connects(&self, start: PlaceId, end: PlaceId, open: impl Fn(PlaceId) -> bool) -> bool {
        // Most often there is one by always stepping nearer, which needs no search.
        let nearer = |&at: &PlaceId| {
            let to_go = self.distance(end, at);
            self.neighbours(at).find(|&next| self.distance(end, next) < to_go && open(next))
        };
        std::iter::successors(Some(start), nearer).any(|place| place == end)
            || self.distances(start, open)[end.index()].is_some()
    }

    /// Links from `start` to every place, entering only those that are `open`. Unreached places get `None`.
    pub fn distances(&self, start: PlaceId, open: impl Fn(PlaceId) -> bool) -> Vec<Option<u32>> {
        let mut distances = vec![None; self.places.len()];
        distances[start.index()] = Some(0);
        let mut frontier = VecDeque::from([(start, 0)]);
        while let Some((place, distance)) = frontier.pop_front() {
            for next in self.neighbours(place) {
                if distances[next.index()].is_none() && open(next) {
                    distances[next.index()] = Some(distance + 1);
                    frontier.push_back((next, distance + 1));
                }
            }
        }
        distances
    }
}
