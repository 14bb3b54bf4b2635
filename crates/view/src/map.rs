//! The map as the rules see it: one graph of places and links.

use std::collections::VecDeque;

use pathfinding::prelude::{build_path, dijkstra, dijkstra_all};
use serde::{Deserialize, Serialize};

use crate::{Feature, LinkId, LinkState, Name, PlaceId, Pontoons};

/// A position on the sheet, with y running down it.
pub type Point = [i32; 2];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Place {
    pub name: Name,
    pub aliases: Vec<Name>,
    pub at: Point,
    /// The ground, for whoever lays out the table.
    pub notes: String,
    /// How well troops can live off it, where the rules ask.
    pub forage: Option<u8>,
    /// Points for holding it at the end. A place with any is a town.
    pub worth: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LinkKind {
    #[default]
    Road,
    Track,
    /// A railway, which can be marched along as a road can.
    Rail,
    /// A stretch of the great river, from its first end downstream to its second. Only boats use it.
    Reach,
    /// From one bank of the great river to the other, for boats and couriers.
    Across,
}

/// How a link gets over a minor river.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Crossing {
    Bridge,
    Ferry,
    /// It does not, until pontoons are laid.
    Unbridged,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Link {
    pub ends: [PlaceId; 2],
    pub kind: LinkKind,
    pub crossing: Option<Crossing>,
}

impl Link {
    pub fn is_water(&self) -> bool {
        matches!(self.kind, LinkKind::Reach | LinkKind::Across)
    }

    pub fn carries_trains(&self, state: LinkState) -> bool {
        self.kind == LinkKind::Rail && !state.rails_up && !state.crossing_down
    }

    /// Whether troops can march along it.
    pub fn is_passable(&self, state: LinkState) -> bool {
        let is_crossed =
            |crossing| state.pontoons == Pontoons::Laid || (crossing != Crossing::Unbridged && !state.crossing_down);
        !self.is_water() && self.crossing.is_none_or(is_crossed)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Map {
    pub places: Vec<Place>,
    pub links: Vec<Link>,
    pub scenery: Vec<Feature>,
    exits: Vec<Vec<(PlaceId, LinkId)>>,
}

impl Map {
    pub fn new(places: Vec<Place>, links: Vec<Link>, scenery: Vec<Feature>) -> Self {
        let mut exits = vec![Vec::new(); places.len()];
        for (id, link) in LinkId::all(links.len()).zip(&links) {
            let [a, b] = link.ends;
            exits[a.index()].push((b, id));
            exits[b.index()].push((a, id));
        }
        exits.iter_mut().for_each(|exits| exits.sort_unstable());
        Self { places, links, scenery, exits }
    }

    pub fn place(&self, id: PlaceId) -> &Place {
        &self.places[id.index()]
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = PlaceId> + Clone + use<> {
        PlaceId::all(self.places.len())
    }

    pub fn link(&self, id: LinkId) -> &Link {
        &self.links[id.index()]
    }

    /// Every link at a place, by land or water, with its far end.
    pub fn exits(&self, of: PlaceId) -> impl Iterator<Item = (PlaceId, LinkId)> + Clone + '_ {
        self.exits[of.index()].iter().copied()
    }

    /// The places adjacent by land, in the order in which the scenario lists places.
    pub fn neighbours(&self, of: PlaceId) -> impl Iterator<Item = PlaceId> + Clone + '_ {
        self.exits(of).filter(|&(_, link)| !self.link(link).is_water()).map(|(place, _)| place)
    }

    /// The link by land between two places.
    pub fn road(&self, a: PlaceId, b: PlaceId) -> Option<LinkId> {
        self.exits(a).find(|&(place, link)| place == b && !self.link(link).is_water()).map(|(_, link)| link)
    }

    pub fn is_landing(&self, place: PlaceId) -> bool {
        self.exits(place).any(|(_, link)| self.link(link).is_water())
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
