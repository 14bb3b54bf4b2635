//! The plan of a wargame table. Everything is in inches from its north-west corner.

mod written;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use written::Placing;

use crate::{PlaceId, Role, Term, Terrain, term};

/// East, then south.
pub type Inches = [i16; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Form {
    // In the order in which they lie on each other.
    Hill,
    Swamp,
    Woods,
    Ridge,
    Gully,
    Wadi,
    River,
    Road,
    Railway,
    Ford,
    Bridge,
    Town,
    House,
    StoneFence,
    SmallFort,
    EarthWall,
    StoneWall,
    Tower,
}

impl Form {
    pub const WORDS: [(Self, &str); 18] = [
        (Self::Hill, "hill"),
        (Self::Swamp, "swamp"),
        (Self::Woods, "woods"),
        (Self::Ridge, "ridge"),
        (Self::Gully, "gully"),
        (Self::Wadi, "wadi"),
        (Self::River, "river"),
        (Self::Road, "road"),
        (Self::Railway, "railway"),
        (Self::Ford, "ford"),
        (Self::Bridge, "bridge"),
        (Self::Town, "town"),
        (Self::House, "house"),
        (Self::StoneFence, "stone fence"),
        (Self::SmallFort, "small fort"),
        (Self::EarthWall, "earth wall"),
        (Self::StoneWall, "stone wall"),
        (Self::Tower, "tower"),
    ];

    pub fn word(self) -> &'static str {
        Self::WORDS[self as usize].1
    }

    /// Whether whoever lays it down chooses its length.
    pub fn is_cut_to_length(self) -> bool {
        matches!(self, Self::Gully | Self::Wadi | Self::River | Self::Road | Self::EarthWall | Self::StoneWall)
    }

    /// Whether it is bought from a fortification pool.
    pub fn is_works(self) -> bool {
        self >= Self::EarthWall
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Edge {
    North,
    East,
    South,
    West,
}

impl Edge {
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];
    pub const TERMS: &[Term] =
        &[term!(north = "north"), term!(east = "east"), term!(south = "south"), term!(west = "west")];

    pub fn word(self) -> &'static str {
        Self::TERMS[self as usize].words()
    }

    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|edge| edge.word() == word)
    }

    /// A step from the middle toward it.
    pub fn outward(self) -> Inches {
        [[0, -1], [1, 0], [0, 1], [-1, 0]][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Piece {
    pub form: Form,
    /// Its centre.
    pub at: Inches,
    /// Its length and breadth. Unturned, its length runs east and west.
    pub size: Inches,
    /// Degrees clockwise.
    pub turn: i16,
    pub contours: u8,
    /// The side toward which a hill's upper contours lie.
    pub summit: Option<Edge>,
}

impl Piece {
    pub fn new(form: Form, at: Inches, size: Inches, turn: i16) -> Self {
        Self { form, at, size, turn, contours: 0, summit: None }
    }
}

/// A feature that has been diced for and is not yet on the table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rolled {
    pub number: u8,
    /// Whoever places it picks one.
    pub forms: Vec<Form>,
    pub size: Inches,
    pub contours: u8,
}

/// A part of the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Area {
    pub corner: Inches,
    pub size: Inches,
}

impl Area {
    /// The band that lies from `near` to `far` inches in from one edge.
    pub fn band(self, edge: Edge, near: i16, far: i16) -> Self {
        let axis = usize::from(edge.outward()[0] == 0);
        let [near, far] = [near, far].map(|depth| depth.min(self.size[axis]));
        let mut band = self;
        band.size[axis] = far - near;
        band.corner[axis] += if edge.outward()[axis] < 0 { near } else { self.size[axis] - far };
        band
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    pub size: Inches,
    pub terrain: Terrain,
    pub pieces: Vec<Piece>,
    pub unplaced: Vec<Rolled>,
    /// Who is placing features, and how many more before the other side's go.
    pub placer: Option<(Role, u8)>,
    /// The edges that the attacker may come on by. The first stands unless he picks another.
    pub entries: Vec<Edge>,
    /// The attacker sets up within the first depth of his edge, and the defender beyond the second.
    pub depths: [i16; 2],
    /// Where each formation stands, if the map settles that.
    pub posts: Vec<(crate::Name, Role, Inches)>,
    /// What fits on the players' own table.
    pub crop: Option<Area>,
}

impl Plan {
    /// The part that is set up.
    pub fn in_use(&self) -> Area {
        self.crop.unwrap_or(Area { corner: [0, 0], size: self.size })
    }

    /// The pieces that reach the part which is set up, measured from that part's own corner.
    pub fn cropped(&self) -> Vec<Piece> {
        let Area { corner, size } = self.in_use();
        let moved =
            self.pieces.iter().map(|piece| Piece { at: [0, 1].map(|axis| piece.at[axis] - corner[axis]), ..*piece });
        let reach = |piece: &Piece, axis: usize| if piece.turn % 90 == 0 { piece.size[(axis + (piece.turn / 90) as usize) % 2] } else { piece.size[0].max(piece.size[1]) } / 2;
        moved
            .filter(|piece| {
                (0..2).all(|axis| (-reach(piece, axis)..=size[axis] + reach(piece, axis)).contains(&piece.at[axis]))
            })
            .collect()
    }

    /// Crops it to a table of this size: at `corner`, or else in the middle of the attacker's edge.
    pub fn crop_to(&mut self, table: Inches, corner: Option<Inches>) {
        let size = [0, 1].map(|axis| table[axis].min(self.size[axis]));
        let toward = self.entries.first().map_or([0, 0], |edge| edge.outward());
        let corner = [0, 1].map(|axis| {
            let room = self.size[axis] - size[axis];
            corner.map_or(room * (1 + toward[axis]) / 2, |corner| corner[axis].clamp(0, room))
        });
        self.crop = (size != self.size).then_some(Area { corner, size });
    }

    pub fn deployment_zone(&self, role: Role) -> Option<Area> {
        let [near, far] = if role == Role::Attacker { [0, self.depths[0]] } else { [self.depths[1], i16::MAX] };
        Some(self.in_use().band(*self.entries.first()?, near, far))
    }
}

/// Such as `8'`, `4' 6"` or `9"`.
pub fn feet(inches: i16) -> String {
    match (inches / 12, inches % 12) {
        (0, inches) => format!("{inches}\""),
        (feet, 0) => format!("{feet}'"),
        (feet, inches) => format!("{feet}' {inches}\""),
    }
}

/// A side's fortifications, while they are being laid out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pool {
    /// Of its towns and forts.
    pub plans: Vec<(PlaceId, Plan)>,
    /// In thousandths of a point, as are the prices.
    pub spare: i64,
    /// A sample of each thing that can be bought, with its price.
    pub wares: Vec<(Piece, i64)>,
}

#[typetag::serde(name = "pool")]
impl crate::Part for Pool {}
