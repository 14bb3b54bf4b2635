//! Terrain, as tints with the engraver's marks on them, and the rivers between the squares.

use galloper_view::{Grid, PlaceId, River, Shape, Square, Terrain};
use maud::{Markup, PreEscaped, html};

use super::outline::{region, rounded};
use crate::geometry::{Spot, spot};
use crate::ink::{PAPER, SEPIA, WATER, WATER_LINE};
use crate::pen::{Tenths, closed_path};
use crate::scenery::GLYPHS;
use crate::sheet::Sheet;

const MOST_PEAKS: usize = 3_000;

/// In the order in which they are painted, each with its tint and its mark.
pub const TINTS: [(Terrain, &str, &str); 8] = [
    (Terrain::Plain, PAPER, ""),
    (Terrain::Arid, "#f0dc9c", "dune"),
    (Terrain::Marsh, "#d9e2c8", "reeds"),
    (Terrain::Woods, "#ccd5a8", "tree"),
    (Terrain::Rough, "#ebcc9f", "tuft"),
    (Terrain::Hilly, "#d3b185", "hill"),
    (Terrain::Mountain, "#b9a3b4", "peak"),
    (Terrain::Water, WATER, ""),
];

/// A square's worth of a terrain, about the origin.
pub fn swatch(tint: &str, mark: &str) -> Markup {
    html! {
        rect x="-14" y="-12" width="28" height="24" fill=(tint) stroke=(SEPIA) stroke-width=".6" {}
        @if !mark.is_empty() { use href={ "#" (mark) } transform=(if mark == "peak" { "scale(.55)" } else { "scale(.75)" }) {} }
    }
}

/// Higher ground is painted over the lower ground about it, so that no paper shows between the two.
fn underlies(tint: Terrain, own: Terrain) -> bool {
    use Terrain::{Hilly, Mountain, Rough};
    tint == own || matches!((tint, own), (Rough, Hilly | Mountain) | (Hilly, Mountain))
}

/// A pattern that repeats every two squares each way, which suits hexes as well.
fn tile(sheet: &Sheet, grid: &Grid, id: &str, each: impl Fn([i32; 2]) -> Markup) -> Markup {
    let size = sheet.scaled(grid.lattice.centre_of([2, 2])) - sheet.scaled(grid.lattice.centre_of([0, 0]));
    let margin = i32::from(grid.lattice.shape == Shape::Hexes);
    html! {
        pattern id=(id) width=(size.x) height=(size.y) patternUnits="userSpaceOnUse" {
            @for row in -margin..2 { @for column in -margin..2 { (each([column, row])) } }
        }
    }
}

fn marks(sheet: &Sheet, grid: &Grid, mark: &str) -> Markup {
    tile(sheet, grid, &format!("{mark}s"), |position| {
        let own = spot(position[0].rem_euclid(2) as f32, position[1].rem_euclid(2) as f32) * 9.0;
        let at = sheet.scaled(grid.lattice.centre_of(position)) + spot(own.chance(1) - 0.5, own.chance(2) - 0.5) * 9.0;
        let (scale, is_sparse) = (if mark == "tree" || mark == "tuft" { "1" } else { ".7" }, mark == "dune");
        html! { @if !is_sparse || (position[0] + position[1]) % 2 == 0 { use href={ "#" (mark) } transform={ "translate(" (at) ")scale(" (scale) ")" } {} } }
    })
}

pub fn draw(sheet: &Sheet, grid: &Grid) -> Markup {
    let terrain = |place: PlaceId| grid.square(place).terrain;
    let has = |kind| grid.squares.iter().any(|square| square.terrain == kind);
    let outline =
        |position| closed_path(&grid.lattice.corners(position).map(|corner| sheet.scaled(corner)).collect::<Vec<_>>());
    let is_a_peak = |square: Square| square.terrain == Terrain::Mountain && !square.road && !square.rail;
    let peaks = sheet.view.theatre.map.ids().filter(|&place| is_a_peak(grid.square(place)));
    // Each peak is drawn by itself, and so differs from the next, unless there are too many for that to be noticed.
    let peaks = Some(peaks.collect::<Vec<_>>()).filter(|peaks| peaks.len() <= MOST_PEAKS);
    html! {
        defs {
            (PreEscaped(GLYPHS))
            (tile(sheet, grid, "lattice", |position| html! { path d=(outline(position)) fill="none" stroke=(SEPIA) stroke-width=".5" stroke-opacity=".5" {} }))
        }
        @for (kind, tint, mark) in TINTS[1..7].iter().filter(|(kind, ..)| has(*kind)) {
            @let id = format!("#{}", kind.word());
            defs { path id=(id[1..]) d=(region(sheet, grid, |place| underlies(*kind, terrain(place)))) {} }
            use href=(id) fill=(tint) {}
            @if *kind != Terrain::Mountain || peaks.is_none() { (marks(sheet, grid, mark)) use href=(id) fill={ "url(#" (mark) "s)" } {} }
        }
        @for (index, own) in (0..).zip(&grid.terrains) {
            @if let Some(colour) = &own.colour { path d=(region(sheet, grid, |place| grid.square(place).own == Some(index))) fill=(colour) fill-opacity=".6" {} }
        }
        path d=(closed_path(&sheet.bounds.corners())) fill="url(#lattice)" {}
        @for at in peaks.iter().flatten().map(|&place| sheet.at(place)) {
            use href="#peak" transform={ "translate(" (at + spot(at.chance(1) * 4.0 - 2.0, 2.0)) ")scale(" (Tenths((0.68 + at.chance(3) * 0.25) * sheet.pitch() / 32.0)) ")" } {}
        }
        @for river in &grid.rivers { (stream(&course(sheet, river))) }
        defs { path #sea d=(region(sheet, grid, |place| terrain(place) == Terrain::Water)) {} }
        use href="#sea" fill=(WATER) stroke=(WATER_LINE) stroke-width="6" stroke-opacity=".16" {}
        @if sheet.is_sailed() { use href="#sea" fill="url(#lattice)" opacity=".6" {} }
        use href="#sea" fill="none" stroke=(WATER_LINE) stroke-width="1.3" {}
    }
}

/// From corner to corner along a river's edges.
pub fn course(sheet: &Sheet, river: &River) -> Vec<Spot> {
    let ends = |&[a, b]: &[PlaceId; 2]| {
        let (middle, half) = (sheet.at(a).toward(sheet.at(b), 0.5), (sheet.at(b) - sheet.at(a)).unit().across());
        let reach = sheet.pitch()
            * if sheet.grid().is_some_and(|grid| grid.lattice.shape == Shape::Hexes) { 0.29 } else { 0.5 };
        [middle - half * reach, middle + half * reach]
    };
    let edges: Vec<[Spot; 2]> = river.edges.iter().map(ends).collect();
    let gap = |at: Spot, edge: &[Spot; 2]| (edge[0] - at).length().min((edge[1] - at).length());
    let mut course: Vec<Spot> = Vec::new();
    for (index, &[a, b]) in edges.iter().enumerate() {
        let leads_with_b = match (course.last(), edges.get(index + 1)) {
            (Some(&last), _) => (b - last).length() < (a - last).length(),
            (None, next) => next.is_some_and(|next| gap(a, next) < gap(b, next)),
        };
        let [from, to] = if leads_with_b { [b, a] } else { [a, b] };
        course.extend(course.is_empty().then_some(from));
        course.push(to);
    }
    course
}

pub fn stream(course: &[Spot]) -> Markup {
    let course = rounded(course);
    html! {
        g fill="none" stroke-linecap="round" {
            path d=(course) stroke=(WATER_LINE) stroke-width="5" {}
            path d=(course) stroke="#9fc3cc" stroke-width="3" {}
        }
    }
}
