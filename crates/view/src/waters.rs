//! The map as ships have it. On a grid the sea is its water, which needs no links.

use pathfinding::prelude::{bfs_reach, dijkstra};

use crate::{ForceKind, LinkId, Map, PlaceId, Site, Terrain};

impl Map {
    pub fn is_open_sea(&self, place: PlaceId) -> bool {
        self.terrain(place) == Terrain::Water || self.place(place).site == Site::Sea
    }

    /// Whether troops can stand there.
    pub fn is_ground(&self, place: PlaceId) -> bool {
        !self.is_open_sea(place) && self.exits(place).next().is_some()
    }

    /// Whether it is ground that ships can come to.
    pub fn is_coast(&self, place: PlaceId) -> bool {
        self.is_ground(place) && self.by_water(place).next().is_some()
    }

    pub fn is_port(&self, place: PlaceId) -> bool {
        self.is_town(place) && self.is_coast(place)
    }

    pub fn ports(&self) -> impl Iterator<Item = PlaceId> + '_ {
        self.towns().filter(|&town| self.is_port(town))
    }

    pub fn can_hold(&self, kind: ForceKind, place: PlaceId) -> bool {
        self.is_ground(place) || (kind == ForceKind::Boats && self.is_open_sea(place))
    }

    /// The places that are one step away by water. On a grid a step has water at one end, and cuts no neck of land.
    pub fn by_water(&self, of: PlaceId) -> impl Iterator<Item = PlaceId> + '_ {
        let linked = self.exits(of).filter(|&(_, link)| self.link(link).is_water()).map(|(place, _)| place);
        let squares = self.grid.iter().flat_map(move |grid| {
            grid.lattice.within(of, 1).into_iter().filter(move |&to| {
                let is_wet = |places: [PlaceId; 2]| places.iter().any(|&place| self.is_open_sea(place));
                to != of
                    && is_wet([of, to])
                    && self.can_hold(ForceKind::Boats, to)
                    && grid.lattice.flanks(of, to).is_none_or(is_wet)
            })
        });
        linked.chain(squares)
    }

    /// The link by water between two places.
    pub fn waterway(&self, a: PlaceId, b: PlaceId) -> Option<LinkId> {
        self.exits(a).find(|&(place, link)| place == b && self.link(link).is_water()).map(|(_, link)| link)
    }

    /// Where a voyage that began at `start` can go on to from `at`. On a grid it touches the coast only at its ends.
    fn onward(&self, start: PlaceId, at: PlaceId) -> impl Iterator<Item = PlaceId> + '_ {
        let goes_on = at == start || self.grid.is_none() || self.is_open_sea(at);
        goes_on.then(|| self.by_water(at)).into_iter().flatten()
    }

    /// Everywhere else that can be sailed to, in the order of the steps that it takes.
    pub fn in_sailing_reach(&self, start: PlaceId) -> Vec<PlaceId> {
        bfs_reach(start, |&at| self.onward(start, at)).skip(1).collect()
    }

    /// The places entered on the cheapest voyage to any `goal`. `cost` is that of a step from one place to another, or
    /// `None` if it cannot be made.
    pub fn voyage(
        &self,
        start: PlaceId,
        goal: impl Fn(PlaceId) -> bool,
        cost: impl Fn(PlaceId, PlaceId) -> Option<u64>,
    ) -> Option<Vec<PlaceId>> {
        let cost = &cost;
        let steps = |&at: &PlaceId| self.onward(start, at).filter_map(move |to| Some((to, cost(at, to)?)));
        dijkstra(&start, steps, |&place| goal(place)).map(|(mut places, _)| places.split_off(1))
    }
}
