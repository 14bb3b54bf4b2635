//! A map of points as regions. Two share a border where their places are linked; any other link is a route, and
//! any other meeting is barred.

mod country;
mod holdings;
mod marks;
mod plots;
mod shapes;
mod stars;

use galloper_view::PlaceId;
use maud::{Markup, html};
use shapes::Shapes;

use crate::geometry::{Rect, Spot, along, spot};
use crate::ink::Inks;
use crate::layout::Layout;
use crate::pen::Path;
use crate::sheet::Sheet;
use crate::{counters, routes, scenery};

/// What is drawn under the marches and what over them.
pub struct Layers {
    pub ground: Markup,
    pub markers: Markup,
    pub names: Markup,
}

/// Which places are drawn with a border between them, and which with a route.
pub fn joins(sheet: &Sheet) -> [Vec<[PlaceId; 2]>; 2] {
    let shapes = Shapes::of(sheet);
    [shapes.borders(), shapes.routes.iter().map(|&link| sheet.view.theatre.map.link(link).ends).collect()]
}

fn route(inks: Inks, course: &Path) -> Markup {
    html! {
        g fill="none" stroke-linecap="round" {
            path d=(course) stroke=(inks.paper) stroke-width="7" stroke-opacity=".7" {}
            path d=(course) stroke=(inks.ink) stroke-width="3.4" stroke-dasharray="1 8" {}
        }
    }
}

fn barriers(inks: Inks, crags: &[Spot]) -> Markup {
    html! { @if inks.is_dark { (stars::rocks(crags)) } @else { @for &at in crags { (country::crag(at)) } } }
}

/// The legend's keys to the sides, and to all else that is particular to regions.
pub fn keys(sheet: &Sheet) -> [Vec<(Markup, String)>; 2] {
    let (shapes, inks, [sides, mut signs]) = (Shapes::of(sheet), sheet.inks(), marks::keys(sheet));
    let mut key = |is_used: bool, art, words: &str| signs.extend(is_used.then(|| (art, words.to_owned())));

    let sample = if inks.is_dark { &[spot(-9.0, 0.0), spot(0.0, 0.0), spot(9.0, 0.0)][..] } else { &[spot(-2.0, 2.0)] };
    key(!shapes.crags.is_empty(), html! { g transform="scale(.75)" { (barriers(inks, sample)) } }, "no way through");
    key(!shapes.routes.is_empty(), route(inks, &routes::sample()), "route");
    [sides, signs]
}

pub fn draw(sheet: &Sheet, layout: &mut Layout) -> Layers {
    let (theatre, inks, shapes) = (sheet.view.theatre, sheet.inks(), Shapes::of(sheet));
    let mut courses = Path::default();
    for link in shapes.routes.iter().map(|&link| theatre.map.link(link)) {
        // It bows, so as not to run through the places that lie between its ends.
        let [a, b] = link.ends.map(|end| sheet.at(end));
        let pull = |share| a.toward(b, share) + (b - a).across() * 0.18;
        let course = [a, pull(0.3), pull(0.7), b];
        layout.note_route(along(course, 14.0));
        courses.curve(&course);
    }
    layout.note_route(shapes.crags.iter().copied());
    let (markers, names) = (marks::markers(sheet, layout), marks::names(sheet, layout));
    let is_surveyed = theatre.backdrop.is_none();
    let is_clear = |at: &Spot| layout.crowding(Rect::about(*at, spot(10.0, 10.0))) < 2_000.0;
    let crags = Vec::from_iter(shapes.crags.iter().copied().filter(is_clear));
    let ground = html! {
        g.regions stroke-linejoin="round" {
            defs { @for (index, region) in shapes.regions.iter().enumerate() { path id={ "r" (index) } d=(region.outline) {} } }
            @if is_surveyed { @if inks.is_dark { (stars::ground(sheet, &shapes)) } @else { (country::ground(sheet, &shapes)) } }
            (holdings::draw(sheet, &shapes))
            @if !inks.is_dark { @if is_surveyed { (country::coast()) } (scenery::draw(sheet, layout)) }
            (barriers(inks, &crags))
            @if !courses.is_empty() { (route(inks, &courses)) }
            (marks::at_stake(inks, &html! { @for place in counters::fights(sheet) { (holdings::shape(place)) } }))
        }
    };
    Layers { ground, markers: html! { g.regions stroke-linejoin="round" { (markers) } }, names }
}
