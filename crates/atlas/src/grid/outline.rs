//! The outlines of sets of squares.

use std::collections::BTreeMap;

use galloper_view::{Grid, PlaceId, Point};

use crate::geometry::Spot;
use crate::sheet::Sheet;

/// The edges that have a square which passes `test` on their right, with whatever is on their left.
pub fn edges(grid: &Grid, test: impl Fn(PlaceId, Option<PlaceId>) -> bool) -> Vec<[Point; 2]> {
    let mut edges = Vec::new();
    for place in PlaceId::all(grid.squares.len()) {
        let corners = grid.lattice.corners(grid.lattice.position(place));
        let sides = corners.clone().zip(corners.cycle().skip(1)).zip(grid.lattice.across(place));
        edges.extend(sides.filter(|&(_, across)| test(place, across)).map(|((a, b), _)| [a, b]));
    }
    edges
}

/// Joins edges end to end, into loops where they close.
pub fn chains(edges: &[[Point; 2]]) -> Vec<Vec<Point>> {
    let mut onward = BTreeMap::<Point, Vec<Point>>::new();
    edges.iter().for_each(|&[a, b]| onward.entry(a).or_default().push(b));
    let mut chains = Vec::new();
    for &[start, _] in edges {
        let chain: Vec<Point> = std::iter::successors(Some(start), |at| onward.get_mut(at)?.pop()).collect();
        chains.extend((chain.len() > 1).then_some(chain));
    }
    chains
}

/// A path through `spots` with its corners rounded off. It is closed if they end where they began.
pub fn rounded(spots: &[Spot]) -> String {
    let is_loop = spots.len() > 3 && spots.first() == spots.last();
    let spots = if is_loop { [spots, &spots[1..2]].concat() } else { spots.to_vec() };
    let [first, second, ..] = spots[..] else { return String::new() };
    let whole = |at: Spot| format!("{} {}", at.x.round(), at.y.round());
    let mut path = format!("M{}", whole(if is_loop { first.toward(second, 0.5) } else { first }));
    for bend in spots.windows(3).filter(|bend| (bend[1] - bend[0]).across().dot(bend[2] - bend[1]).abs() > 1.0) {
        let [from, over, to] = [bend[0].toward(bend[1], 0.5), bend[1], bend[1].toward(bend[2], 0.5)].map(whole);
        path += &format!("L{from}Q{over} {to}");
    }
    if is_loop { path + "Z" } else { format!("{path}L{}", whole(spots[spots.len() - 1])) }
}

/// The path round all the squares that are `inside`. It runs on past the neatline, so that no corner shows there.
pub fn region(sheet: &Sheet, grid: &Grid, inside: impl Fn(PlaceId) -> bool) -> String {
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
    let outline = chains(&edges(grid, |place, across| inside(place) && !across.is_some_and(&inside)));
    outline.iter().map(|chain| rounded(&chain.iter().map(spot).collect::<Vec<_>>())).collect()
}
