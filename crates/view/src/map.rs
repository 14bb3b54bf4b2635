//! The map as the rules see it: one graph of places and links.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use crate::{Feature, Grid, Link, LinkId, LinkKind, LinkState, Place, PlaceId, Province, Scale, Site, Sparse, Terrain};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Survey", into = "Survey")]
pub struct Map {
    pub places: Vec<Place>,
    pub links: Vec<Link>,
    pub scenery: Vec<Feature>,
    pub grid: Option<Grid>,
    pub scale: Option<Scale>,
    exits: Vec<Vec<(PlaceId, LinkId)>>,
    pub(crate) named: Vec<PlaceId>,
    /// For each place, the first that is joined to it by land.
    land: Vec<PlaceId>,
    /// Whether any step costs more than another. Most maps are spared the looking up.
    has_costs: bool,
    /// For each named place, the steps and the toil to it from everywhere. Each is worked out when it is first wanted.
    pub(crate) fields: Vec<[OnceLock<Box<[u16]>>; 2]>,
    pub(crate) bearings: OnceLock<Box<[[u32; 4]]>>,
}

/// What a map is made from, and all that is stored of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Survey {
    Points {
        places: Vec<Place>,
        links: Vec<Link>,
        scenery: Vec<Feature>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        scale: Option<Scale>,
    },
    Grid {
        grid: Grid,
        named: Vec<(PlaceId, Place)>,
        scenery: Vec<Feature>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        scale: Option<Scale>,
    },
}

impl From<Survey> for Map {
    fn from(survey: Survey) -> Self {
        let (links, places, scenery, grid, scale) = match survey {
            Survey::Points { places, links, scenery, scale } => (links, places, scenery, None, scale),
            Survey::Grid { grid, named, scenery, scale } => {
                let mut places = grid.places();
                for (id, place) in named {
                    places[id.index()] = Place { at: grid.lattice.centre(id), ..place };
                }
                (grid.links(&places), places, scenery, Some(grid), scale)
            }
        };
        let mut exits = vec![Vec::new(); places.len()];
        for (id, link) in LinkId::all(links.len()).zip(&links) {
            let [a, b] = link.ends;
            exits[a.index()].push((b, id));
            exits[b.index()].push((a, id));
        }
        exits.iter_mut().for_each(|exits| exits.sort_unstable());
        let named: Vec<_> = PlaceId::all(places.len()).filter(|id| places[id.index()].site != Site::Square).collect();
        let has_costs = links.iter().any(|link| link.cost > 1)
            || grid.iter().flat_map(|grid| &grid.terrains).any(|own| own.cost > 1);
        let fields = vec![Default::default(); named.len()];
        let map = Self { places, links, scenery, grid, scale, exits, named, has_costs, fields, ..Self::default() };
        Self { land: map.land_masses(), ..map }
    }
}

impl From<Map> for Survey {
    fn from(Map { places, links, scenery, grid, scale, named, .. }: Map) -> Self {
        match grid {
            Some(grid) => Self::Grid {
                grid,
                named: named.into_iter().map(|id| (id, places[id.index()].clone())).collect(),
                scenery,
                scale,
            },
            None => Self::Points { places, links, scenery, scale },
        }
    }
}

impl Map {
    fn land_masses(&self) -> Vec<PlaceId> {
        let mut land = vec![None; self.places.len()];
        for first in self.ids() {
            let mut frontier = vec![first];
            while let Some(place) = frontier.pop() {
                if land[place.index()].is_none() {
                    land[place.index()] = Some(first);
                    frontier.extend(self.neighbours(place));
                }
            }
        }
        land.into_iter().flatten().collect()
    }

    /// Whether there is a way between two places by land, given the means to cross rivers.
    pub fn share_land(&self, a: PlaceId, b: PlaceId) -> bool {
        self.land[a.index()] == self.land[b.index()]
    }

    /// The places with names of their own. On a map of points that is all of them.
    pub fn named(&self) -> impl DoubleEndedIterator<Item = PlaceId> + Clone + '_ {
        self.named.iter().copied()
    }

    pub fn towns(&self) -> impl Iterator<Item = PlaceId> + Clone + '_ {
        self.named().filter(|&place| self.is_town(place))
    }
    pub fn is_town(&self, place: PlaceId) -> bool {
        self.place(place).site == Site::Town
    }
    pub fn terrain(&self, place: PlaceId) -> Terrain {
        self.grid.as_ref().map_or(Terrain::Plain, |grid| grid.square(place).terrain)
    }
    pub fn province(&self, place: PlaceId) -> Option<&Province> {
        let grid = self.grid.as_ref()?;
        grid.provinces.get(usize::from(grid.square(place).province?))
    }

    /// How many ordinary steps this one counts as, by the umpire's own costs for links and terrain.
    pub fn cost(&self, from: PlaceId, to: PlaceId) -> u32 {
        let Some(link) = self.has_costs.then(|| self.road(from, to)).flatten().map(|link| self.link(link)) else {
            return 1;
        };
        let own = self.grid.as_ref().filter(|_| !link.is_route()).and_then(|grid| grid.own_terrain(to));
        own.map_or(link.cost, |own| own.cost).into()
    }

    pub fn cost_of_way(&self, start: PlaceId, path: &[PlaceId]) -> u32 {
        std::iter::once(&start).chain(path).zip(path).map(|(&from, &to)| self.cost(from, to)).sum()
    }

    /// As [`cost`](Self::cost), for a link that leads to `to`.
    pub fn cost_by(&self, link: LinkId, to: PlaceId) -> u32 {
        let [a, b] = self.link(link).ends;
        self.cost(if a == to { b } else { a }, to)
    }

    /// Whether a link is a road, or a railway with a road beside it.
    pub fn is_road(&self, from: PlaceId, to: PlaceId, kind: LinkKind) -> bool {
        kind != LinkKind::Country
            && self.grid.as_ref().is_none_or(|grid| grid.square(from).road && grid.square(to).road)
    }

    /// The column and row of the table that a square is fought on: that of its centre, and the northern on a tie.
    pub fn oblong(&self, place: PlaceId) -> Option<[i32; 2]> {
        let ([width, height], [x, y]) = (self.grid.as_ref()?.oblong?, self.place(place).at);
        Some([(x - 1) / width, (y - 1) / height])
    }

    /// Whether a step is from one square to another that touches it at a corner.
    pub fn is_aslant(&self, from: PlaceId, to: PlaceId) -> bool {
        let [a, b] = [from, to].map(|place| self.place(place).at);
        self.grid.as_ref().is_some_and(|grid| grid.lattice.shape == crate::Shape::Squares)
            && a[0] != b[0]
            && a[1] != b[1]
    }

    pub fn share_province(&self, a: PlaceId, b: PlaceId) -> bool {
        self.province(a).zip(self.province(b)).is_some_and(|(a, b)| std::ptr::eq(a, b))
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

    /// Whether troops can march along a link, given the state of the bridges.
    pub fn is_passable(&self, id: LinkId, states: &Sparse<LinkState>) -> bool {
        let link = self.link(id);
        link.is_passable(if link.crossing.is_some() { states[id.index()] } else { LinkState::default() })
    }

    pub fn is_landing(&self, place: PlaceId) -> bool {
        self.exits(place).any(|(_, link)| self.link(link).is_river())
    }
}
