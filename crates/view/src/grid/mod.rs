//! A map of squares or hexes. Each is a place, numbered along the rows from the north-west.

mod lattice;
mod links;
mod numbering;

pub use lattice::{Lattice, Shape};
pub use numbering::{Numbering, letters};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Crossing, Name, Place, PlaceId, Site, names};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Terrain {
    #[default]
    Plain,
    Arid,
    Rough,
    Hilly,
    /// Entered only along a road or railway.
    Mountain,
    Water,
    Woods,
    Marsh,
}

impl Terrain {
    /// A square is stored with its terrain's place in this list, so add only to the end.
    pub const ALL: [Self; 8] =
        [Self::Plain, Self::Arid, Self::Rough, Self::Hilly, Self::Mountain, Self::Water, Self::Woods, Self::Marsh];

    pub fn word(self) -> &'static str {
        ["plain", "arid", "rough", "hilly", "mountain", "water", "woods", "marsh"][self as usize]
    }

    pub fn is_closed(self) -> bool {
        matches!(self, Self::Mountain | Self::Water)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "[u8; 4]", into = "[u8; 4]")]
pub struct Square {
    pub terrain: Terrain,
    /// Which of the map's own kinds of ground it is, if it is one. `terrain` is then what that is most like.
    pub own: Option<u8>,
    pub province: Option<u8>,
    pub road: bool,
    pub rail: bool,
    /// It serves every river on the square's edges.
    pub crossing: Option<Crossing>,
}

const CROSSINGS: [Option<Crossing>; 4] = [None, Some(Crossing::Bridge), Some(Crossing::Ferry), Some(Crossing::Ford)];

impl From<Square> for [u8; 4] {
    fn from(square: Square) -> Self {
        let crossing = CROSSINGS.iter().position(|&kind| kind == square.crossing).unwrap_or(0) as u8;
        let routes = u8::from(square.road) | u8::from(square.rail) << 1 | crossing << 2;
        [
            square.terrain as u8,
            square.own.map_or(0, |index| index + 1),
            square.province.map_or(0, |index| index + 1),
            routes,
        ]
    }
}

impl From<[u8; 4]> for Square {
    fn from([terrain, own, province, routes]: [u8; 4]) -> Self {
        Self {
            terrain: Terrain::ALL.get(usize::from(terrain)).copied().unwrap_or_default(),
            own: own.checked_sub(1),
            province: province.checked_sub(1),
            road: routes & 1 != 0,
            rail: routes & 2 != 0,
            crossing: CROSSINGS[usize::from(routes >> 2 & 3)],
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Province {
    pub name: Name,
    /// As in "C-64".
    pub short: Name,
}

/// A kind of ground of the umpire's own.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OwnTerrain {
    pub name: String,
    /// How many squares it counts as, to enter it off the roads.
    pub cost: u8,
    pub colour: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct River {
    pub name: Option<Name>,
    /// The two banks of each edge that it runs along, from its source down.
    pub edges: Vec<[PlaceId; 2]>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Grid {
    pub lattice: Lattice,
    pub squares: Vec<Square>,
    pub provinces: Vec<Province>,
    pub rivers: Vec<River>,
    /// The size of the oblongs that it is divided into, each one table, in the units of a place's position.
    pub oblong: Option<crate::Point>,
    pub terrains: Vec<OwnTerrain>,
    /// That of a printed map, which is used even in the provinces.
    pub printed: Option<Numbering>,
}

impl Grid {
    pub fn square(&self, place: PlaceId) -> Square {
        self.squares[place.index()]
    }

    pub fn own_terrain(&self, place: PlaceId) -> Option<&OwnTerrain> {
        self.terrains.get(usize::from(self.square(place).own?))
    }

    /// The kinds of ground that troops can cross, each with its name and as a square has it.
    pub fn open_terrains(&self) -> impl Iterator<Item = (&str, Terrain, Option<u8>)> {
        let like = |own| self.squares.iter().find(|square| square.own == own).map(|square| square.terrain);
        let own =
            (0..).map(Some).zip(&self.terrains).map(move |(own, it)| (&*it.name, like(own).unwrap_or_default(), own));
        let usual = Terrain::ALL.into_iter().map(|terrain| (terrain.word(), terrain, None));
        own.chain(usual).filter(|(_, terrain, _)| !terrain.is_closed())
    }

    pub fn terrain_name(&self, place: PlaceId) -> &str {
        self.own_terrain(place).map_or(self.square(place).terrain.word(), |own| &own.name)
    }

    fn numbering(&self) -> Numbering {
        self.printed.unwrap_or(Numbering::usual(self.lattice))
    }

    fn squares_of(&self, province: usize) -> impl Iterator<Item = PlaceId> + '_ {
        PlaceId::all(self.squares.len())
            .filter(move |&place| self.square(place).province.map(usize::from) == Some(province))
    }

    /// Every square as a place with its number for a name: "C-64" in a province, and otherwise its column and row, "1207".
    pub(crate) fn places(&self) -> Vec<Place> {
        let mut counts = vec![0; self.provinces.len()];
        let place = |id| {
            let name = match self.square(id).province.filter(|_| self.printed.is_none()).map(usize::from) {
                Some(province) => {
                    counts[province] += 1;
                    format!("{}-{}", self.provinces[province].short, counts[province])
                }
                None => self.numbering().name(self.lattice.position(id)),
            };
            Place { name: name.into(), at: self.lattice.centre(id), site: Site::Square, ..Place::default() }
        };
        PlaceId::all(self.squares.len()).map(place).collect()
    }

    /// The square that `asked` numbers. It is `None` if that is not written as a number, and an error if there is no such square.
    pub fn numbered(&self, asked: &str) -> Option<Result<PlaceId, String>> {
        let folded = names::fold(asked);
        if let Some(position) = self.numbering().position(&folded) {
            let [first, last] =
                [[0, 0], [self.lattice.columns - 1, self.lattice.rows - 1]].map(|corner| self.numbering().name(corner));
            return Some(
                self.lattice
                    .at(position)
                    .ok_or_else(|| format!("{asked} is off the map, which runs from {first} to {last}.")),
            );
        }
        let (letters, digits) = folded.split_at(folded.trim_end_matches(|it: char| it.is_ascii_digit()).len());
        let number: usize = digits.parse().ok().filter(|_| self.printed.is_none())?;
        let index = self
            .provinces
            .iter()
            .position(|it| [&it.short, &it.name].iter().any(|name| names::fold(name) == letters))?;
        let Province { name, short } = &self.provinces[index];
        let place = self.squares_of(index).nth(number.wrapping_sub(1));
        Some(place.ok_or_else(|| {
            format!(
                "{name} has no square {number}; it runs from {short}-1 to {short}-{}.",
                self.squares_of(index).count()
            )
        }))
    }

    pub fn river_between(&self, a: PlaceId, b: PlaceId) -> Option<&River> {
        self.rivers.iter().find(|river| river.edges.iter().any(|&edge| edge == [a, b] || edge == [b, a]))
    }

    /// The squares that lie over a river from this one.
    pub fn far_banks(&self, place: PlaceId) -> impl Iterator<Item = PlaceId> + '_ {
        self.lattice.sides(place).filter(move |&other| self.river_between(place, other).is_some())
    }
}
