//! A quick floor under the number of links between two places, which steers the search for a route on a map of points.

use pathfinding::prelude::dijkstra_all;

use crate::{Map, PlaceId};

impl Map {
    /// Two places are at least as far apart as one is further than the other from a third.
    pub(crate) fn fewest_links(&self, a: PlaceId, b: PlaceId) -> u32 {
        if let Some(grid) = &self.grid {
            return grid.lattice.distance(a, b);
        }
        let bearings = self.bearings.get_or_init(|| self.take_bearings());
        bearings[a.index()].iter().zip(bearings[b.index()]).map(|(a, b)| a.abs_diff(b)).max().unwrap_or(0)
    }

    /// For each place, the links to it from each of a few that are far apart.
    fn take_bearings(&self) -> Box<[[u32; 4]]> {
        let mut bearings: Box<[_]> = vec![[0; 4]; self.places.len()].into();
        for nth in 0..4 {
            let remotest =
                self.ids().min_by_key(|place| std::cmp::Reverse(bearings[place.index()][..nth].iter().min()));
            let onward = |&place: &PlaceId| self.exits(place).map(|(next, _)| (next, 1));
            for (place, (_, links)) in remotest.iter().flat_map(|landmark| dijkstra_all(landmark, onward)) {
                bearings[place.index()][nth] = links;
            }
        }
        bearings
    }
}
