//! The geometry of squares and of hexes.

use serde::{Deserialize, Serialize};

use crate::{PlaceId, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shape {
    Squares,

    Hexes,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Lattice {
    pub shape: Shape,
    pub columns: i32,
    pub rows: i32,
    /// Hexes lie in columns, flat side up, and not in rows.
    pub in_columns: bool,
    /// The first row of hexes is one of those that lie half a hex to the east, or the first column half a hex south.
    pub first_is_shifted: bool,
}

impl Lattice {
    /// From one centre to the next along a row.
    pub const PITCH: i32 = 100;

    pub fn new(shape: Shape, columns: i32, rows: i32) -> Self {
        Self { shape, columns, rows, in_columns: false, first_is_shifted: false }
    }

    /// Hexes in columns are hexes in rows with the two axes changed over.
    fn turned(self, [a, b]: [i32; 2]) -> [i32; 2] {
        if self.in_columns { [b, a] } else { [a, b] }
    }

    /// 1 for a line of hexes that is shifted along by half, and otherwise 0.
    fn shift(self, line: i32) -> i32 {
        (line + i32::from(self.first_is_shifted)) & 1
    }

    /// The column and row, from 0.
    pub fn position(self, place: PlaceId) -> [i32; 2] {
        [place.0 % self.columns as u32, place.0 / self.columns as u32].map(|figure| figure as i32)
    }

    pub fn at(self, [column, row]: [i32; 2]) -> Option<PlaceId> {
        ((0..self.columns).contains(&column) && (0..self.rows).contains(&row))
            .then(|| PlaceId((row * self.columns + column) as u32))
    }

    /// The centre of a column and row, which may be off the map.
    pub fn centre_of(self, [column, row]: [i32; 2]) -> Point {
        match self.shape {
            Shape::Squares => [column * Self::PITCH + 50, row * Self::PITCH + 50],
            Shape::Hexes => {
                let [along, line] = self.turned([column, row]);
                self.turned([along * Self::PITCH + 50 + self.shift(line) * 50, line * 87 + 58])
            }
        }
    }

    pub fn centre(self, place: PlaceId) -> Point {
        self.centre_of(self.position(place))
    }

    /// The corners of a square or hex, which may be off the map, in order round it from the north-west, the north or the west.
    pub fn corners(self, position: [i32; 2]) -> impl Iterator<Item = Point> + Clone {
        let offsets: &[Point] = match self.shape {
            Shape::Squares => &[[-50, -50], [50, -50], [50, 50], [-50, 50]],
            Shape::Hexes => &[[0, -58], [50, -29], [50, 29], [0, 58], [-50, 29], [-50, -29]],
        };
        let [x, y] = self.centre_of(position);
        offsets.iter().map(move |&offset| self.turned(offset)).map(move |[right, down]| [x + right, y + down])
    }

    /// What lies over the edge that follows each of the [`corners`](Self::corners).
    pub fn across(self, place: PlaceId) -> impl Iterator<Item = Option<PlaceId>> + Clone {
        let [column, row] = self.position(place);
        let offsets: &[[i32; 2]] = match (self.shape, self.shift(self.turned([column, row])[1])) {
            (Shape::Squares, _) => &[[0, -1], [1, 0], [0, 1], [-1, 0]],
            (Shape::Hexes, 0) => &[[0, -1], [1, 0], [0, 1], [-1, 1], [-1, 0], [-1, -1]],
            (Shape::Hexes, _) => &[[1, -1], [1, 0], [1, 1], [0, 1], [-1, 0], [0, -1]],
        };
        offsets
            .iter()
            .map(move |&offset| self.turned(offset))
            .map(move |[right, down]| self.at([column + right, row + down]))
    }

    /// The neighbours that share an edge with a place.
    pub fn sides(self, place: PlaceId) -> impl Iterator<Item = PlaceId> + Clone {
        self.across(place).flatten()
    }

    /// For two squares that touch at a corner, the other two that meet there.
    pub fn flanks(self, a: PlaceId, b: PlaceId) -> Option<[PlaceId; 2]> {
        let ([ax, ay], [bx, by]) = (self.position(a), self.position(b));
        let is_diagonal = self.shape == Shape::Squares && ax.abs_diff(bx) == 1 && ay.abs_diff(by) == 1;
        is_diagonal.then(|| Some([self.at([ax, by])?, self.at([bx, ay])?])).flatten()
    }

    /// Steps as the crow flies.
    pub fn distance(self, a: PlaceId, b: PlaceId) -> u32 {
        let ([ax, ay], [bx, by]) = (self.position(a), self.position(b));
        match self.shape {
            Shape::Squares => ax.abs_diff(bx).max(ay.abs_diff(by)),
            Shape::Hexes => {
                let ([ax, ay], [bx, by]) = (self.turned([ax, ay]), self.turned([bx, by]));
                let slant = |line: i32| (line + i32::from(self.first_is_shifted)) / 2;
                let (along, down) = ((bx - slant(by)) - (ax - slant(ay)), by - ay);
                along.unsigned_abs().max(down.unsigned_abs()).max((along + down).unsigned_abs())
            }
        }
    }

    /// Every place no further than `reach` from `centre`, in the map's order.
    pub fn within(self, centre: PlaceId, reach: u32) -> Vec<PlaceId> {
        let ([x, y], span) = (self.position(centre), reach as i32);
        let [columns, rows] =
            [(x, self.columns), (y, self.rows)].map(|(at, size)| (at - span).max(0)..(at + span + 1).min(size));
        let mut block = Vec::with_capacity(columns.len() * rows.len());
        rows.for_each(|row| block.extend(columns.clone().map(|column| PlaceId((row * self.columns + column) as u32))));
        if self.shape == Shape::Hexes {
            block.retain(|&place| self.distance(centre, place) <= reach);
        }
        block
    }

    /// The edges that keep closest to the line from the first corner of one position to that of another, in order.
    pub fn edges_along(self, from: [i32; 2], to: [i32; 2]) -> Vec<[PlaceId; 2]> {
        let [start, end] = [from, to].map(|position| self.corners(position).next().unwrap_or_default());
        let span = |axis: usize| from[axis].min(to[axis]) - 2..=from[axis].max(to[axis]) + 1;
        let near = span(1).flat_map(|row| span(0).filter_map(move |column| self.at([column, row])));
        let pairs = near.flat_map(|a| self.sides(a).filter(move |&b| a < b).map(move |b| [a, b]));
        // An edge is taken when the line passes between the centres of its two banks.
        let splits = |line: [Point; 2], [p, q]: [Point; 2]| is_left_of(line, p) != is_left_of(line, q);
        let centres = |banks: [PlaceId; 2]| banks.map(|bank| self.centre(bank));
        let mut edges: Vec<_> = pairs
            .filter(|&banks| splits([start, end], centres(banks)) && splits(centres(banks), [start, end]))
            .collect();
        let progress = |[a, b]: [Point; 2]| {
            (0..2).map(|axis| i64::from(a[axis] + b[axis]) * i64::from(end[axis] - start[axis])).sum::<i64>()
        };
        edges.sort_by_key(|&banks| progress(centres(banks)));
        edges
    }
}

fn is_left_of([a, b]: [Point; 2], point: Point) -> bool {
    i64::from(b[0] - a[0]) * i64::from(point[1] - a[1]) > i64::from(b[1] - a[1]) * i64::from(point[0] - a[0])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn however_hexes_lie_those_that_share_an_edge_are_one_step_apart() {
        for (in_columns, first_is_shifted) in [(false, false), (false, true), (true, false), (true, true)] {
            let lattice = Lattice { in_columns, first_is_shifted, ..Lattice::new(Shape::Hexes, 6, 5) };
            for (a, b) in PlaceId::all(30).flat_map(|a| PlaceId::all(30).map(move |b| (a, b))) {
                let shared = lattice
                    .corners(lattice.position(a))
                    .filter(|&corner| lattice.corners(lattice.position(b)).any(|other| other == corner))
                    .count();
                assert_eq!(shared == 2, lattice.distance(a, b) == 1);
                assert_eq!(shared == 2, lattice.sides(a).any(|side| side == b));
            }
        }
    }

    #[test]
    fn rings_hold_eight_squares_or_six_hexes_for_each_step_out() {
        for (shape, each) in [(Shape::Squares, 8), (Shape::Hexes, 6)] {
            let lattice = Lattice::new(shape, 12, 12);
            for centre in [[5, 5], [5, 6]].map(|position| lattice.at(position).unwrap()) {
                assert_eq!(
                    [1, 2, 3].map(|reach| lattice.within(centre, reach).len()),
                    [1 + each, 1 + 3 * each, 1 + 6 * each]
                );
                assert!(lattice.sides(centre).all(|side| lattice.distance(centre, side) == 1));
            }
        }
    }

    #[test]
    fn a_slanting_river_goes_by_steps_along_the_edges() {
        let lattice = Lattice::new(Shape::Squares, 8, 8);
        assert_eq!(lattice.edges_along([1, 1], [4, 4]).len(), 6);
        assert_eq!(lattice.edges_along([2, 0], [2, 2]), [[PlaceId(1), PlaceId(2)], [PlaceId(9), PlaceId(10)]]);
    }
}
