//! Which squares are one step from each other, and by what.

use std::collections::BTreeSet;

use super::{Grid, Square, Terrain};
use crate::{Crossing, Link, LinkKind, Place, PlaceId, Site};

impl Grid {
    /// Whether a step aslant would slip between two closed squares or across a river.
    fn is_barred(&self, [a, b]: [PlaceId; 2], is_river: impl Fn(PlaceId, PlaceId) -> bool) -> bool {
        self.lattice.flanks(a, b).is_some_and(|flanks| {
            flanks.iter().all(|&flank| self.square(flank).terrain.is_closed())
                || flanks.iter().all(|&flank| is_river(a, flank) || is_river(flank, b))
        })
    }

    /// Where a road or railway comes to an end in one square, and seems to go on in another that cannot be stepped to.
    pub fn broken_routes(&self) -> Vec<(PlaceId, PlaceId)> {
        let has_route = |place: &PlaceId| self.square(*place).road || self.square(*place).rail;
        let next_to = |a: PlaceId| self.lattice.within(a, 1).into_iter().filter(move |&b| b != a).filter(has_route);
        let is_broken = |&(a, b): &(PlaceId, PlaceId)| {
            let goes_round = self.lattice.flanks(a, b).iter().flatten().any(has_route);
            a < b
                && !goes_round
                && next_to(a).count().min(next_to(b).count()) <= 2
                && self.is_barred([a, b], |a, b| self.river_between(a, b).is_some())
        };
        PlaceId::all(self.squares.len())
            .filter(has_route)
            .flat_map(|a| next_to(a).map(move |b| (a, b)))
            .filter(is_broken)
            .collect()
    }

    pub(crate) fn links(&self, places: &[Place]) -> Vec<Link> {
        let rivers: BTreeSet<[PlaceId; 2]> = self.rivers.iter().flat_map(|river| &river.edges).copied().collect();
        let is_river = |a: PlaceId, b: PlaceId| rivers.contains(&[a.min(b), a.max(b)]);
        let link = |ends @ [a, b]: [PlaceId; 2]| {
            let (squares, flanks) = (ends.map(|end| self.square(end)), self.lattice.flanks(a, b));
            if squares.iter().any(|square| square.terrain == Terrain::Water) || self.is_barred(ends, is_river) {
                return None;
            }
            // A route that turns a corner does not also cut it.
            let runs = |has: fn(&Square) -> bool| {
                squares.iter().all(has) && !flanks.iter().flatten().any(|&flank| has(&self.square(flank)))
            };
            let kind = match (runs(|square| square.rail), runs(|square| square.road)) {
                (true, _) => LinkKind::Rail,
                (_, true) => LinkKind::Road,
                _ if squares.iter().any(|square| square.terrain.is_closed()) => return None,
                _ => LinkKind::Country,
            };
            let is_bridged = kind != LinkKind::Country || ends.iter().any(|end| places[end.index()].site == Site::Town);
            let usual = if is_bridged { Crossing::Bridge } else { Crossing::Unbridged };
            let crossing = is_river(a, b).then(|| squares[0].crossing.or(squares[1].crossing).unwrap_or(usual));
            Some(Link { ends, kind, crossing, cost: 1, length: None })
        };
        let pairs = PlaceId::all(self.squares.len())
            .flat_map(|a| self.lattice.within(a, 1).into_iter().filter(move |&b| a < b).map(move |b| [a, b]));
        pairs.filter_map(link).collect()
    }
}
