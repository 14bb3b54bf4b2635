//! Real distances on a map that has a scale.

use crate::{Lattice, LinkId, Map, Metres, Place, PlaceId, Point, Scale, Shape};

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

impl Place {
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
