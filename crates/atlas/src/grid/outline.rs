//! The outlines of sets of squares.

use galloper_view::{Grid, PlaceId, Point};

use crate::geometry::Spot;
use crate::pen::Path;
use crate::sheet::Sheet;

/// The edges of these squares over which lies what passes `test`. Each has its square on its right.
pub fn edges(
    grid: &Grid,
    squares: impl Iterator<Item = PlaceId>,
    test: impl Fn(PlaceId, Option<PlaceId>) -> bool,
) -> Vec<[Point; 2]> {
    let mut edges = Vec::new();
    for place in squares {
        for (side, _) in grid.lattice.across(place).enumerate().filter(|&(_, across)| test(place, across)) {
            let mut ends = grid.lattice.corners(grid.lattice.position(place)).cycle().skip(side);
            edges.extend(ends.next().zip(ends.next()).map(<[Point; 2]>::from));
        }
    }
    edges
}

/// Joins edges end to end, into loops where they close.
pub fn chains(edges: &[[Point; 2]]) -> Vec<Vec<Point>> {
    let key = |[x, y]: Point| i64::from(x) << 32 | i64::from(y);
    let mut onward = Vec::from_iter(edges.iter().map(|&[from, to]| (key(from), Some(to))));
    onward.sort_by_key(|&(from, _)| from);
    let mut follow = |&at: &Point| {
        let end = onward.partition_point(|&(from, _)| from <= key(at));
        onward[..end].iter_mut().rev().take_while(|(from, _)| *from == key(at)).find_map(|(_, to)| to.take())
    };
    let mut chains = Vec::new();
    for &[start, _] in edges {
        if let Some(next) = follow(&start) {
            chains.push([start].into_iter().chain(std::iter::successors(Some(next), &mut follow)).collect());
        }
    }
    chains
}

/// A path through `spots` with its corners rounded off. It is closed if they end where they began.
pub fn rounded(spots: &[Spot]) -> Path {
    let mut path = Path::default();
    round_off(&mut path, spots);
    path
}

fn round_off(path: &mut Path, spots: &[Spot]) {
    let [first, second, ..] = *spots else { return };
    let (last, is_loop) = (spots[spots.len() - 1], spots.len() > 3 && spots.first() == spots.last());
    let closing = [spots[spots.len() - 2], last, second];
    path.start(if is_loop { first.toward(second, 0.5) } else { first });
    for bend in spots.windows(3).chain(is_loop.then_some(&closing[..])) {
        if (bend[1] - bend[0]).across().dot(bend[2] - bend[1]).abs() > 1.0 {
            path.line_to(bend[0].toward(bend[1], 0.5)).bend(bend[1], bend[1].toward(bend[2], 0.5));
        }
    }
    if is_loop {
        path.close()
    } else {
        path.line_to(last)
    };
}

/// The path round all the squares that are `inside`. It runs on past the neatline, so that no corner shows there.
pub fn region(sheet: &Sheet, grid: &Grid, inside: impl Fn(PlaceId) -> bool) -> Path {
    // A grid of hexes has a ragged rim, half a hex deep.
    let rim = if grid.lattice.shape == galloper_view::Shape::Hexes { sheet.pitch() * 0.51 } else { 1.0 };
    let bleed = |at: f32, low: f32, high: f32| {
        if at < low + rim {
            low - sheet.pitch()
        } else if at > high - rim {
            high + sheet.pitch()
        } else {
            at
        }
    };
    let (min, max) = (sheet.bounds.min, sheet.bounds.max);
    let spot = |&corner: &Point| {
        let at = sheet.scaled(corner);
        Spot { x: bleed(at.x, min.x, max.x), y: bleed(at.y, min.y, max.y) }
    };
    let (squares, mut path) = (PlaceId::all(grid.squares.len()).filter(|&place| inside(place)), Path::default());
    for chain in chains(&edges(grid, squares, |_, across| !across.is_some_and(&inside))) {
        round_off(&mut path, &Vec::from_iter(chain.iter().map(spot)));
    }
    path
}
