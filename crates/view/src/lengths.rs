//! Real distance, on a map that has a scale.

use serde::{Deserialize, Serialize};

use crate::{Lattice, LinkId, Map, PlaceId, Point, Shape};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Metres(pub u32);

/// What a map's distances are told in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LengthUnit {
    #[default]
    Km,
    Miles,
}

/// So much ground to so many of the units that positions are in.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Scale {
    pub ground: Metres,
    pub per: std::num::NonZeroU32,
    pub unit: LengthUnit,
}

impl LengthUnit {
    pub const ALL: [Self; 2] = [Self::Km, Self::Miles];

    pub fn word(self) -> &'static str {
        ["km", "miles"][self as usize]
    }

    pub fn millimetres(self) -> u32 {
        [1_000_000, 1_609_344][self as usize]
    }
}

impl Metres {
    pub const fn km(km: u32) -> Self {
        Self(km.saturating_mul(1_000))
    }

    /// "16 km", "3.5 km" or "1 mile": to a tenth, and from 100 on to the nearest whole one.
    pub fn words(self, unit: LengthUnit) -> String {
        let in_parts = |parts: u64| (u64::from(self.0) * 2_000 * parts / u64::from(unit.millimetres())).div_ceil(2);
        match in_parts(10).max((self.0 > 0).into()) {
            10 if unit == LengthUnit::Miles => "1 mile".into(),
            tenths @ ..1_000 if tenths % 10 != 0 => format!("{}.{} {}", tenths / 10, tenths % 10, unit.word()),
            _ => format!("{} {}", in_parts(1), unit.word()),
        }
    }
}

impl std::iter::Sum for Metres {
    fn sum<I: Iterator<Item = Self>>(lengths: I) -> Self {
        Self(lengths.fold(0, |sum, length| sum.saturating_add(length.0)))
    }
}

/// The length of a line, given in millimetres along each axis.
fn hypotenuse(sides: impl IntoIterator<Item = u128>) -> Metres {
    let squares = sides.into_iter().map(|side| side.min(u64::MAX as u128 / 2).pow(2));
    Metres(u32::try_from((squares.sum::<u128>().isqrt() + 500) / 1_000).unwrap_or(u32::MAX))
}

impl Map {
    /// Its own, or else that of the straight line between its ends. It is never 0, and `None` on a map with no scale.
    pub fn length(&self, link: LinkId) -> Option<Metres> {
        let link = self.link(link);
        Some(link.length.or_else(|| self.as_the_crow_flies(link.ends[0], link.ends[1]))?.max(Metres(1)))
    }

    /// Over the globe between places that have a latitude and longitude, and otherwise by the scale.
    pub fn as_the_crow_flies(&self, a: PlaceId, b: PlaceId) -> Option<Metres> {
        let [a, b] = [a, b].map(|place| self.place(place));
        a.over_the_globe(b).or_else(|| self.across_the_sheet(a.at, b.at))
    }

    /// Between any two positions, by the scale.
    pub fn across_the_sheet(&self, a: Point, b: Point) -> Option<Metres> {
        let Scale { ground, per, .. } = self.scale?;
        let side = |axis: usize| {
            let side = u128::from(a[axis].abs_diff(b[axis])) * u128::from(ground.0) * 1_000 / u128::from(per.get());
            match self.grid.as_ref().map(|grid| grid.lattice) {
                // Lines of hexes are drawn 87 apart, and truly lie a little closer.
                Some(Lattice { shape: Shape::Hexes, in_columns, .. }) if in_columns == (axis == 0) => {
                    side * 866_025 / 870_000
                }
                _ => side,
            }
        };
        Some(hypotenuse([0, 1].map(side)))
    }

    /// A length in this map's kilometres or miles.
    pub fn in_words(&self, length: Metres) -> String {
        length.words(self.scale.map(|scale| scale.unit).unwrap_or_default())
    }
}

impl crate::Place {
    /// `None` unless both have a latitude and longitude.
    pub fn over_the_globe(&self, other: &Self) -> Option<Metres> {
        let (a, b) = self.on_the_globe.zip(other.on_the_globe)?;
        let chord = u128::from(hypotenuse((0..3).map(|axis| u128::from(a[axis].abs_diff(b[axis])) * 1_000)).0);
        // The first terms of the arcsine, which are right to a thousandth as far as 6,000 km.
        let square = u128::from(Self::EARTH_RADIUS).pow(2);
        Some(Metres((chord + chord.pow(3) / (24 * square) + 3 * chord.pow(5) / (640 * square.pow(2))) as u32))
    }

    pub const EARTH_RADIUS: u32 = 6_371_000;
}
