//! Draws a view as an engraved staff map. It is given nothing but the view, so a map cannot show a secret.
//!
//! This crate is internal to Galloper and may change in any release.

mod counters;
mod crossings;
mod frame;
mod geometry;
mod grid;
mod ink;
mod layout;
mod lettering;
mod nearby;
mod pen;
mod piece;
mod piles;
mod places;
mod png;
mod rear;
mod regions;
mod routes;
mod scenery;
mod sheet;
mod table;
mod territory;

use galloper_view::{PlaceId, Theatre, View};
use geometry::Spot;
use maud::{Markup, html};
pub use places::badge;
pub use png::{PngError, png};
pub use sheet::Medium;
use sheet::Sheet;
pub use table::{Staging, table};

/// The map as SVG. `caption` says whose view it is.
pub fn svg(view: &View, caption: &str, medium: Medium) -> Markup {
    draw(view, caption, medium, Overlay::default())
}

/// The same with crossed swords at each of these places, where there has lately been a battle.
pub fn battle_map(view: &View, caption: &str, medium: Medium, fought: &[PlaceId]) -> Markup {
    draw(view, caption, medium, Overlay { fought, ..Overlay::default() })
}

/// What is drawn on a map and is not in its view.
#[derive(Default)]
struct Overlay<'a> {
    fought: &'a [PlaceId],
    counts: &'a [(PlaceId, u64)],
}

/// Where each place is on that map.
pub fn spots(theatre: &Theatre) -> Vec<[i32; 2]> {
    sheet::survey(theatre).places.iter().map(|at| [at.x, at.y].map(|axis| axis as i32)).collect()
}

/// On a map of regions, the places that have a border between them, and those that have a route.
pub fn joins(view: &View) -> [Vec<[PlaceId; 2]>; 2] {
    regions::joins(&Sheet::of(view))
}

/// The map with a glow at each of these places, whose area goes by its count.
pub fn heat_map(view: &View, counts: &[(PlaceId, u64)]) -> Markup {
    draw(view, "where the fighting falls", Medium::Page, Overlay { counts, ..Overlay::default() })
}

fn glow(at: Spot, radius: f32) -> Markup {
    html! { circle cx=(at.x) cy=(at.y) r=(radius) fill="#d8341c" fill-opacity=".42" stroke="#8c1d18" {} }
}

fn heat(sheet: &Sheet, counts: &[(PlaceId, u64)]) -> Markup {
    let most = counts.iter().map(|&(_, count)| count).max().unwrap_or(1) as f32;
    let widest = if sheet.grid().is_some() { sheet.pitch() * 1.6 } else { 52.0 };
    html! { @for &(place, count) in counts {
        @let (at, radius) = (sheet.at(place), (widest * (count as f32 / most).sqrt()).ceil());
        g.heat { (glow(at, radius)) }
    } }
}

fn draw(view: &View, caption: &str, medium: Medium, Overlay { fought, counts }: Overlay) -> Markup {
    let sheet = Sheet::of(view);
    let (mut layout, pieces) = (layout::Layout::of(&sheet), counters::pieces(&sheet));
    // Names claim their room before counters do, so that they stay put from turn to turn. But on a grid a counter has its square.
    piles::claim_squares(&sheet, &mut layout, &pieces);
    let (crossings, marks) = (crossings::draw(&sheet, &mut layout), counters::place_marks(&sheet, &mut layout));
    let regions = sheet.has_regions().then(|| regions::draw(&sheet, &mut layout));
    let names = match &regions {
        Some(regions) => regions.names.clone(),
        None if sheet.grid().is_some() => grid::names(&sheet, &mut layout),
        None => places::names(&sheet, &mut layout),
    };
    let marches = routes::marches(&sheet, &mut layout);
    let battlefields = counters::battlefields(&sheet, &mut layout, fought);
    let counters = counters::draw(&sheet, &mut layout, pieces);
    let lettering = scenery::lettering(&sheet, &mut layout);
    let heat_key = (!counts.is_empty()).then(|| (glow(Spot::default(), 12.0), "battles: the more, the larger".into()));
    let fought_key = (!fought.is_empty()).then(|| (counters::small_swords(Spot::default()), "battle fought".into()));
    let (frame, heat) = (frame::Frame::round(&sheet, caption, heat_key.or(fought_key)), heat(&sheet, counts));
    ink::well_formed(html! {
        svg.map xmlns="http://www.w3.org/2000/svg" viewBox=(frame.view_box()) font-family=(ink::SERIF) fill=(ink::INK)
        role="img" aria-label={ "Map of " (view.theatre.title) ", " (view.date().label) } {
            (frame.paper())
            g class=[(medium == Medium::File).then_some(png::MATTED)] clip-path="url(#neatline)" {
                (backdrop(&sheet))
                @if let Some(grid) = sheet.grid() {
                    (grid::draw(&sheet, grid, medium)) (lettering) (crossings) (marches) (heat) (grid::markers(&sheet))
                } @else if let Some(regions) = &regions {
                    (regions.ground) (lettering) (crossings) (marches) (heat) (regions.markers)
                } @else {
                    @if view.theatre.backdrop.is_none() { (territory::draw(&sheet)) } (scenery::draw(&sheet, &layout)) (lettering)
                    (routes::links(&sheet)) (routes::costs(&sheet)) (crossings) (marches) (heat) (places::markers(&sheet))
                }
                (marks) (names) (battlefields) (counters)
            }
            @if medium == Medium::File { (frame.mat()) }
            (frame.border())
        }
    })
}

/// The umpire's own picture, a little faded so that what is drawn over it can be read.
fn backdrop(sheet: &Sheet) -> Markup {
    html! {
        @if let Some(backdrop) = &sheet.view.theatre.backdrop {
            @let [from, to] = backdrop.corners.map(|corner| sheet.scaled(corner));
            image href=(backdrop.address()) x=(from.x) y=(from.y) width=(to.x - from.x) height=(to.y - from.y) preserveAspectRatio="none" opacity=".78" {}
        }
    }
}
