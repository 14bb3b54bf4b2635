//! Finds room on the sheet, so that names, counters and scenery keep clear of each other and of the routes.

use std::collections::BTreeMap;

use galloper_view::{FeatureKind, LinkKind};

use crate::geometry::{Rect, Spot, spot};
use crate::sheet::Sheet;

/// The room that a marker takes, with its ring or works.
const MARKER_RADIUS: f32 = 19.0;
const CELL: f32 = 96.0;
/// How much it matters to cover something, for each unit of area.
const SOLID: f32 = 150.0;
const ROUTE: f32 = 2.0;
const RIVER: f32 = 0.3;
const MISLEADING: f32 = 2_000.0;

#[derive(Default)]
pub struct Layout {
    bounds: Rect,
    places: Vec<Spot>,
    /// Each claim is filed under the cell of its centre.
    claims: BTreeMap<(i32, i32), Vec<(Rect, f32)>>,
    /// Half the size of the largest claim, which is how far beyond a box to look.
    reach: Spot,
}

fn cell(at: Spot) -> (i32, i32) {
    ((at.x / CELL).floor() as i32, (at.y / CELL).floor() as i32)
}

impl Layout {
    pub fn of(sheet: &Sheet) -> Self {
        let (theatre, map) = (sheet.view.theatre, &sheet.view.theatre.map);
        let places = map.named().map(|place| sheet.at(place)).collect();
        let mut layout = Self { bounds: sheet.bounds, places, ..Self::default() };
        let square = |centre, side| Rect::about(centre, spot(side, side));
        map.named().for_each(|place| layout.claim(square(sheet.at(place), MARKER_RADIUS * 2.0)));
        // A base has room kept for its works and for siege lines, whether or not it has any yet.
        theatre.sides.iter().for_each(|side| layout.claim(square(sheet.at(side.base), MARKER_RADIUS * 2.0 + 14.0)));
        let is_drawn = |kind| kind != LinkKind::Reach || sheet.draws(kind);
        let routes = map.links.iter().filter(|link| link.is_route() && is_drawn(link.kind));
        routes.for_each(|link| layout.note_route(&sheet.course(link)));
        let rivers =
            map.scenery.iter().filter(|feature| matches!(feature.kind, FeatureKind::River | FeatureKind::GreatRiver));
        rivers.flat_map(|river| sheet.line_of(river)).for_each(|at| layout.weigh(square(at, 9.0), RIVER));
        layout
    }

    fn weigh(&mut self, rect: Rect, weight: f32) {
        self.reach = spot(self.reach.x.max(rect.size().x / 2.0), self.reach.y.max(rect.size().y / 2.0));
        self.claims.entry(cell(rect.centre())).or_default().push((rect, weight));
    }

    /// A route is better left uncovered, though it may be.
    pub fn note_route(&mut self, course: &[Spot]) {
        course.iter().for_each(|&at| self.weigh(Rect::about(at, spot(12.0, 12.0)), ROUTE));
    }

    pub fn claim(&mut self, rect: Rect) {
        self.weigh(rect, SOLID);
    }

    /// How much that is already on the sheet a box would cover.
    pub fn crowding(&self, rect: Rect) -> f32 {
        let near = rect.grown(self.reach);
        let (low, high) = (cell(near.min), cell(near.max));
        let claims =
            (low.0..=high.0).flat_map(|x| self.claims.range((x, low.1)..=(x, high.1))).flat_map(|(_, claims)| claims);
        claims.map(|(claim, weight)| claim.overlap(rect) * weight).sum()
    }

    /// As [`crowding`](Self::crowding), and worse for whatever hangs off the sheet.
    pub fn cost(&self, rect: Rect) -> f32 {
        self.crowding(rect) + (rect.overlap(rect) - rect.overlap(self.bounds.grown(spot(-4.0, -4.0)))) * SOLID
    }

    /// Claims the best room of this size beside `place`.
    pub fn beside(&mut self, place: Spot, size: Spot) -> Rect {
        self.clear_of(place, MARKER_RADIUS, size)
    }

    /// As [`beside`](Self::beside), for something of this radius.
    pub fn clear_of(&mut self, place: Spot, radius: f32, size: Spot) -> Rect {
        const TURNS: [f32; 12] = [6.0, 0.0, 3.0, 9.0, 1.0, 11.0, 5.0, 7.0, 2.0, 10.0, 4.0, 8.0];
        let candidates = [0.0, 12.0, 28.0, 50.0, 80.0, 115.0, 155.0].into_iter().flat_map(|gap| {
            TURNS.into_iter().enumerate().map(move |(rank, hour)| {
                let way = Spot::round_from_top(hour / 12.0, 1.0);
                let clear = size * 0.5 + spot(1.0, 1.0) * (radius + gap);
                let reach = (clear.x / way.x.abs()).min(clear.y / way.y.abs());
                (Rect::about(place + way * reach, size), gap * 22.0 + rank as f32 * 6.0)
            })
        });
        // Something that stands off from its place is joined to it by a line, which should not cross a name.
        let leader = |rect: Rect| Rect::about(place + (rect.centre() - place).unit() * (radius + 13.0), spot(5.0, 5.0));
        // What stands nearer to another place would be taken for that one's.
        let near: Vec<Spot> = self.places.iter().copied().filter(|&other| (other - place).length() < 400.0).collect();
        let misleads = |at: Spot| near.iter().any(|&other| (other - at).length() < (place - at).length());
        let (mut least, mut best) = (f32::INFINITY, Rect::about(place, size));
        for (rect, distance) in candidates {
            let distance = distance + if misleads(rect.centre()) { MISLEADING } else { 0.0 };
            if distance >= least {
                continue;
            }
            let cost = distance + self.cost(rect) + self.crowding(leader(rect)) / 4.0;
            if cost < least {
                (least, best) = (cost, rect);
            }
        }
        self.claim(best);
        best
    }
}
