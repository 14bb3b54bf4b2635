//! Each side's regions, in its colour and its pattern, and the borders between them.

use galloper_view::{PlaceId, SideId};
use maud::{Markup, html};

use super::plots::Ground;
use super::shapes::Shapes;

use crate::pen::Path;
use crate::sheet::Sheet;

/// A motif in a square of 14, and how far it is turned. Their number shares no factor with that of the colours.
const PATTERNS: [(&str, u8); 13] = [
    ("M0 7H14", 135),
    ("M3 3.5h1M10 10.5h1", 0),
    ("M0 7H14M7 0V14", 45),
    ("M0 7H14", 0),
    ("M0 9L3.5 5 10.5 12 14 9", 0),
    ("M0 7H14", 90),
    ("M4 7a3 3 0 1 0 6 0a3 3 0 1 0-6 0", 20),
    ("M0 7H14", 45),
    ("M4 7H10M7 4V10", 0),
    ("M0 7H14M7 0V14", 0),
    ("M1 3.5H6M8 10.5H13", 0),
    ("M0 4Q7 15 14 4", 0),
    ("M4 4L7 10 10 4", 0),
];

/// A side's colour, paler where it has to show against the dark.
pub fn colour(sheet: &Sheet, side: SideId) -> String {
    let written = sheet.colour(side);
    let Some(rgb) = u32::from_str_radix(written.trim_start_matches('#'), 16).ok().filter(|_| sheet.inks().is_dark)
    else {
        return written.into();
    };
    let parts = [16, 8, 0].map(|shift| rgb >> shift & 255);
    let brightest = parts.into_iter().fold(1, u32::max);
    let [red, green, blue] = parts.map(|part| 30 + part * 215 / brightest);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Fills these shapes as a side's regions are filled.
pub fn washed(sheet: &Sheet, side: SideId, shapes: &Markup) -> Markup {
    let strength = if sheet.inks().is_dark { ".17" } else { ".3" };
    html! {
        g fill=(colour(sheet, side)) fill-opacity=(strength) { (shapes) }
        g fill={ "url(#pattern" (side.0) ")" } { (shapes) }
    }
}

pub fn shape(place: PlaceId) -> Markup {
    html! { use href={ "#r" (place.0) } {} }
}

fn realm(sheet: &Sheet, shapes: &Shapes, side: SideId, held: &[PlaceId]) -> Markup {
    let (colour, is_dark) = (colour(sheet, side), sheet.inks().is_dark);
    let is_own = |ground| matches!(ground, Ground::Region(place) if sheet.view.place(place).holder == Some(side));
    let mut frontier = Path::default();
    let stretches = held.iter().flat_map(|place| &shapes.regions[place.index()].stretches);
    stretches.filter(|stretch| !is_own(stretch.beyond)).for_each(|stretch| _ = frontier.through(&stretch.spots));
    let land = html! { @for &place in held { (shape(place)) } };
    let bands = if is_dark { [(34, ".1"), (16, ".16"), (5, "1")] } else { [(34, ".14"), (19, ".22"), (8, ".6")] };
    html! {
        (washed(sheet, side, &land))
        defs { path id={ "frontier" (side.0) } d=(frontier) {} }
        clipPath id={ "realm" (side.0) } { (land) }
        g clip-path={ "url(#realm" (side.0) ")" } fill="none" stroke=(colour) stroke-linecap="round" {
            @for (width, opacity) in bands { use href={ "#frontier" (side.0) } stroke-width=(width) stroke-opacity=(opacity) {} }
        }
    }
}

pub fn draw(sheet: &Sheet, shapes: &Shapes) -> Markup {
    let (theatre, inks) = (sheet.view.theatre, sheet.inks());
    let mut held = vec![Vec::new(); theatre.sides.len()];
    for place in theatre.map.ids() {
        sheet.view.place(place).holder.into_iter().for_each(|side| held[side.index()].push(place));
    }
    html! {
        @for (side, held) in theatre.side_ids().zip(&held) {
            @let (motif, turned) = PATTERNS[side.index() % PATTERNS.len()];
            pattern id={ "pattern" (side.0) } width="14" height="14" patternUnits="userSpaceOnUse" patternTransform={ "rotate(" (turned) ")" } {
                path d=(motif) fill="none" stroke=(colour(sheet, side)) stroke-width=(if motif.contains("h1") { "3" } else { "1.2" })
                stroke-linecap="round" stroke-opacity=(if inks.is_dark { ".2" } else { ".3" }) {}
            }
            @if !held.is_empty() { (realm(sheet, shapes, side, held)) }
        }
        // A picture may be of any colour.
        @if theatre.backdrop.is_some() { g fill="none" stroke=(inks.paper) stroke-width="5" stroke-opacity=".7" { @for place in theatre.map.ids() { (shape(place)) } } }
        g fill="none" stroke=(inks.border) stroke-width="1.6" { @for place in theatre.map.ids() { (shape(place)) } }
    }
}
