//! Finds room on the sheet, so that names, counters and scenery keep clear of each other and of the routes.

use std::ops::Range;

use galloper_view::{FeatureKind, LinkKind};

use crate::geometry::{Rect, Spot, along, spot};
use crate::sheet::Sheet;

/// The room that a marker takes, with its ring or works.
const MARKER_RADIUS: f32 = 19.0;
/// The side of a cell, unless the sheet is so large that there would be more than so many each way.
const CELL: f32 = 64.0;
const MOST_CELLS: f32 = 400.0;
/// How much it matters to cover something, for each unit of area.
const SOLID: f32 = 150.0;
const ROUTE: f32 = 2.0;
const RIVER: f32 = 0.3;
const MISLEADING: f32 = 2_000.0;

/// The hours of the clock at which something is put beside a place, the best first.
const HOURS: [f32; 12] = [6.0, 0.0, 3.0, 9.0, 1.0, 11.0, 5.0, 7.0, 2.0, 10.0, 4.0, 8.0];

/// The part of something on the sheet that lies in one cell.
struct Claim {
    rect: Rect,
    weight: f32,
    /// The one before it in that cell.
    earlier: Option<u32>,
}

pub struct Layout {
    bounds: Rect,
    places: Vec<Spot>,
    /// The direction of each of the [`HOURS`].
    ways: [Spot; 12],
    cell: f32,
    columns: usize,
    rows: usize,
    /// For each cell, row by row, the last claim in it.
    latest: Vec<Option<u32>>,
    claims: Vec<Claim>,
}

impl Layout {
    pub fn of(sheet: &Sheet) -> Self {
        let (theatre, map, size) = (sheet.view.theatre, &sheet.view.theatre.map, sheet.bounds.size());
        let cell = CELL.max(size.x.max(size.y) / MOST_CELLS);
        let [columns, rows] = [size.x, size.y].map(|side| (side / cell) as usize + 1);
        let mut layout = Self {
            bounds: sheet.bounds,
            places: map.named().map(|place| sheet.at(place)).collect(),
            ways: HOURS.map(|hour| Spot::round_from_top(hour / 12.0, 1.0)),
            cell,
            columns,
            rows,
            latest: vec![None; columns * rows],
            claims: Vec::new(),
        };
        let square = |centre, side| Rect::about(centre, spot(side, side));
        map.named().for_each(|place| layout.claim(square(sheet.at(place), MARKER_RADIUS * 2.0)));
        // A base has room kept for its works and for siege lines, whether or not it has any yet.
        theatre.sides.iter().for_each(|side| layout.claim(square(sheet.at(side.base), MARKER_RADIUS * 2.0 + 14.0)));
        let is_drawn = |kind| (kind != LinkKind::Reach && !sheet.has_regions()) || sheet.draws(kind);
        let routes = map.links.iter().filter(|link| link.is_route() && is_drawn(link.kind));
        routes.for_each(|link| layout.note_route(along(sheet.course(link), 14.0)));
        let rivers =
            map.scenery.iter().filter(|feature| matches!(feature.kind, FeatureKind::River | FeatureKind::GreatRiver));
        rivers.flat_map(|river| sheet.line_of(river)).for_each(|at| layout.weigh(square(at, 9.0), RIVER));
        layout
    }

    /// The columns and the rows of the cells that a box touches.
    fn cells(&self, rect: Rect) -> [Range<usize>; 2] {
        let [low, high] = [rect.min, rect.max].map(|corner| (corner - self.bounds.min) * (1.0 / self.cell));
        [low.x as usize..(high.x as usize + 1).min(self.columns), low.y as usize..(high.y as usize + 1).min(self.rows)]
    }

    fn weigh(&mut self, whole: Rect, weight: f32) {
        let [columns, rows] = self.cells(whole);
        for row in rows {
            for column in columns.clone() {
                let min = self.bounds.min + spot(column as f32, row as f32) * self.cell;
                let rect = whole.cut_to(Rect { min, max: min + spot(self.cell, self.cell) });
                let earlier = self.latest[row * self.columns + column].replace(self.claims.len() as u32);
                self.claims.push(Claim { rect, weight, earlier });
            }
        }
    }

    /// A route is better left uncovered, though it may be.
    pub fn note_route(&mut self, course: impl Iterator<Item = Spot>) {
        course.for_each(|at| self.weigh(Rect::about(at, spot(12.0, 12.0)), ROUTE));
    }

    pub fn claim(&mut self, rect: Rect) {
        self.weigh(rect, SOLID);
    }

    /// How much that is already on the sheet a box would cover.
    pub fn crowding(&self, rect: Rect) -> f32 {
        let ([columns, rows], mut sum) = (self.cells(rect), 0.0);
        for row in rows {
            for column in columns.clone() {
                let mut next = self.latest[row * self.columns + column];
                while let Some(claim) = next.map(|index| &self.claims[index as usize]) {
                    sum += claim.rect.overlap(rect) * claim.weight;
                    next = claim.earlier;
                }
            }
        }
        sum
    }

    /// As [`crowding`](Self::crowding), and worse for whatever hangs off the sheet.
    pub fn cost(&self, rect: Rect) -> f32 {
        self.crowding(rect) + (rect.overlap(rect) - rect.overlap(self.bounds.grown(spot(-4.0, -4.0)))) * SOLID
    }

    /// Claims the best room of this size beside `place`.
    pub fn beside(&mut self, place: Spot, size: Spot) -> Rect {
        self.clear_of(place, MARKER_RADIUS, size)
    }

    /// The same beside a spot on a road.
    pub fn by_the_road(&mut self, at: Spot, size: Spot) -> Rect {
        self.claim(Rect::about(at, spot(12.0, 12.0)));
        self.clear_of(at, 10.0, size)
    }

    /// As [`beside`](Self::beside), for something of this radius.
    pub fn clear_of(&mut self, place: Spot, radius: f32, size: Spot) -> Rect {
        // Something that stands off from its place is joined to it by a line, which should not cross a name.
        let leader = |rect: Rect| Rect::about(place + (rect.centre() - place).unit() * (radius + 13.0), spot(5.0, 5.0));
        // What stands nearer to another place would be taken for that one's.
        let near = Vec::from_iter(self.places.iter().filter(|other| other.remoteness(place) < 400.0 * 400.0));
        let misleads = |at: Spot| near.iter().any(|other| other.remoteness(at) < place.remoteness(at));
        let (mut least, mut best) = (f32::INFINITY, Rect::about(place, size));
        for gap in [0.0, 12.0, 28.0, 50.0, 80.0, 115.0, 155.0] {
            let clear = size * 0.5 + spot(1.0, 1.0) * (radius + gap);
            for (rank, &way) in self.ways.iter().enumerate() {
                let mut cost = gap * 22.0 + rank as f32 * 6.0;
                if cost >= least {
                    break;
                }
                let rect = Rect::about(place + way * (clear.x / way.x.abs()).min(clear.y / way.y.abs()), size);
                cost += self.cost(rect);
                if cost < least {
                    cost += self.crowding(leader(rect)) / 4.0 + if misleads(rect.centre()) { MISLEADING } else { 0.0 };
                }
                if cost < least {
                    (least, best) = (cost, rect);
                }
            }
        }
        self.claim(best);
        best
    }
}
