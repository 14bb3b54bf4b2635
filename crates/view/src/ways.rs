//! Distances and routes over the map.

use std::collections::VecDeque;

use pathfinding::prelude::{astar, build_path, dijkstra, dijkstra_all};

use crate::{LinkId, Map, PlaceId};

impl Map {
    /// Steps as the crow flies on a grid, and otherwise by land.
    pub fn distance(&self, a: PlaceId, b: PlaceId) -> u32 {
        match &self.grid {
            Some(grid) => grid.lattice.distance(a, b),
            None => self.distances(a, |_| true)[b.index()].unwrap_or(u32::MAX),
        }
    }

    /// The places at no greater [`distance`](Self::distance) than `reach`, in the map's order.
    pub fn within(&self, centre: PlaceId, reach: u32) -> Vec<PlaceId> {
        if let Some(grid) = &self.grid {
            return grid.lattice.within(centre, reach).collect();
        }
        let distances = self.distances(centre, |_| true);
        self.ids().filter(|place| distances[place.index()].is_some_and(|distance| distance <= reach)).collect()
    }

    /// As [`way`](Self::way), and much quicker on a grid, where no step costs less than `least`. `cost` is also told
    /// the place that is left.
    pub fn route(
        &self,
        start: PlaceId,
        end: PlaceId,
        least: u32,
        cost: impl Fn(PlaceId, LinkId, PlaceId) -> Option<u32>,
    ) -> Option<Vec<PlaceId>> {
        let cost = &cost;
        let onward =
            |&place: &PlaceId| self.exits(place).filter_map(move |(next, link)| Some((next, cost(place, link, next)?)));
        let to_go = |&place: &PlaceId| self.grid.as_ref().map_or(0, |grid| grid.lattice.distance(place, end) * least);
        astar(&start, onward, to_go, |&place| place == end).map(|(mut places, _)| places.split_off(1))
    }

    /// The cheapest way from `start` to every place in reach, in the map's order: the places entered, and the cost.
    /// `cost` is that of taking a link to a place, or `None` if it cannot be taken.
    pub fn ways(&self, start: PlaceId, cost: impl Fn(LinkId, PlaceId) -> Option<u32>) -> Vec<(Vec<PlaceId>, u32)> {
        let onward = |&place: &PlaceId| self.exits(place).filter_map(|(next, link)| Some((next, cost(link, next)?)));
        let reached = dijkstra_all(&start, onward);
        self.ids()
            .filter_map(|end| Some((reached.get(&end)?.1, end)))
            .map(|(cost, end)| (build_path(&end, &reached).split_off(1), cost))
            .collect()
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
