//! The map as the rules see it: one graph of places and links.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::{Feature, LinkId, Name, PlaceId};

/// A position on the sheet, with y running down it.
pub type Point = [i32; 2];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Place {
    pub name: Name,
    pub aliases: Vec<Name>,
    pub at: Point,
    /// The ground, for whoever lays out the table.
    pub notes: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LinkKind {
    #[default]
    Road,
    Track,
    Rail,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Link {
    pub ends: [PlaceId; 2],
    pub kind: LinkKind,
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

    /// The adjacent places, in the order in which the scenario lists places.
    pub fn neighbours(&self, of: PlaceId) -> impl Iterator<Item = PlaceId> + Clone + '_ {
        self.exits[of.index()].iter().map(|&(place, _)| place)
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
