//! Places: a marker in the holder's shape and colour, and a name.

use galloper_view::{Map, PlaceId, SideId, Site, Theatre};
use maud::{Markup, html};

use crate::geometry::{Spot, spot};
use crate::ink::{self, INK, LEAF, PAPER};
use crate::layout::Layout;
use crate::pen::{Path, Tenths, closed_path};
use crate::sheet::Sheet;

fn star(centre: Spot, points: usize, outer: f32, inner: f32, turned: f32) -> Path {
    let corner =
        |index: usize| Spot::round_from_top(turned + index as f32 / (points * 2) as f32, [outer, inner][index % 2]);
    closed_path(&(0..points * 2).map(|index| centre + corner(index)).collect::<Vec<_>>())
}

/// Every side has a shape as well as a colour, for print and for colour-blind readers. From the ninth on it is pierced.
pub fn emblem(theatre: &Theatre, side: SideId, centre: Spot, radius: f32) -> Markup {
    let pointed = |points, outer: f32, inner: f32, turned| star(centre, points, radius * outer, radius * inner, turned);
    let outline = match side.index() % 8 {
        0 => None,
        1 => Some(pointed(5, 1.35, 0.62, 0.0)),
        2 => Some(pointed(4, 1.22, 0.86, 0.125)),
        3 => Some(pointed(3, 1.36, 0.68, 0.0)),
        4 => Some(pointed(2, 1.35, 1.0, 0.0)),
        5 => Some(pointed(3, 1.36, 0.68, 0.5)),
        6 => Some(pointed(4, 1.4, 0.58, 0.125)),
        _ => Some(pointed(3, 1.1, 1.1, 0.0)),
    };
    let (colour, rim) = (&theatre.side(side).colour, Tenths(radius / 8.0));
    html! {
        @match outline {
            Some(outline) => path d=(outline) fill=(colour) stroke=(INK) stroke-width=(rim) stroke-linejoin="round" {},
            None => circle cx=(Tenths(centre.x)) cy=(Tenths(centre.y)) r=(Tenths(radius)) fill=(colour) stroke=(INK) stroke-width=(rim) {},
        }
        @if side.index() >= 8 {
            path d=(CHARGES[(side.index() / 8 - 1) % CHARGES.len()]) transform={ "translate(" (Tenths(centre.x)) " " (Tenths(centre.y)) ") scale(" (radius / 10.0) ")" }
                fill="none" stroke=(PAPER) stroke-width="2.4" stroke-linecap="round" {}
        }
    }
}

/// What each further eight sides have inside their emblems, which are 10 in radius.
const CHARGES: [&str; 7] = [
    "M-1.2 0a1.2 1.2 0 1 0 2.4 0a1.2 1.2 0 1 0-2.4 0",
    "M-4 0h8",
    "M0-4v8",
    "M-4 0h8M0-4v8",
    "M-3-3l6 6M3-3l-6 6",
    "M-3.5-2.2h7M-3.5 2.2h7",
    "M-3.5 2.5l3.5-5 3.5 5",
];

/// A side's emblem by itself, to stand beside its name on a page.
pub fn badge(theatre: &Theatre, side: SideId) -> Markup {
    html! { svg.badge viewBox="-15 -15 30 30" aria-hidden="true" { (emblem(theatre, side, Spot::default(), 10.0)) } }
}

pub fn neutral(centre: Spot) -> Markup {
    html! {
        circle cx=(Tenths(centre.x)) cy=(Tenths(centre.y)) r="7.5" fill=(PAPER) stroke=(INK) stroke-width="1.5" {}
        circle cx=(Tenths(centre.x)) cy=(Tenths(centre.y)) r="2.2" {}
    }
}

pub fn base_ring(centre: Spot) -> Markup {
    html! {
        circle cx=(Tenths(centre.x)) cy=(Tenths(centre.y)) r="16.5" fill=(PAPER) stroke=(INK) stroke-width="1.8" {}
        circle cx=(Tenths(centre.x)) cy=(Tenths(centre.y)) r="13.8" fill="none" stroke=(INK) stroke-width=".6" {}
    }
}

/// Works, with an outline for each level.
pub fn bastions(centre: Spot, level: u8) -> Markup {
    html! {
        @for ring in (0..level).rev().map(|ring| f32::from(ring) * 3.2) {
            path d=(star(centre, 8, 21.0 + ring, 15.5 + ring, 0.0)) fill="#d9c8a0" stroke=(INK) stroke-width="1.2" {}
        }
    }
}

pub fn forage(centre: Spot, value: u8) -> Markup {
    html! {
        circle cx=(centre.x as i32) cy=(centre.y as i32) r="7.5" fill="#e3e6c0" stroke=(LEAF) stroke-width=".8" {}
        text x=(centre.x as i32) y=(centre.y as i32 + 4) font-size="11" text-anchor="middle" fill="#35451f" { (value) }
    }
}

fn is_base(sheet: &Sheet, place: PlaceId) -> bool {
    sheet.view.theatre.sides.iter().any(|side| side.base == place) && sheet.view.theatre.is_on_the_field(place)
}

/// Tells the places that are not towns, on a map that has any.
fn minor(map: &Map) -> impl Fn(PlaceId) -> bool {
    let has_towns = map.places.iter().any(|place| place.worth > 0);
    move |place| has_towns && map.place(place).worth == 0
}

pub fn markers(sheet: &Sheet) -> Markup {
    let (view, theatre, is_minor) = (sheet.view, sheet.view.theatre, minor(&sheet.view.theatre.map));
    html! {
        @for place in theatre.map.ids() {
            @let (at, state) = (sheet.at(place), view.place(place));
            g.place data-place=(theatre.place_name(place)) {
                // Pages light this up, and it makes the place big enough for a thumb.
                circle.target cx=(at.x as i32) cy=(at.y as i32) r="36" fill=(PAPER) fill-opacity="0" {}
                (bastions(at, state.works))
                @if is_base(sheet, place) { (base_ring(at)) }
                @match state.holder {
                    _ if theatre.map.place(place).site == Site::Edge => circle cx=(Tenths(at.x)) cy=(Tenths(at.y)) r="3" {},
                    _ if theatre.map.is_open_sea(place) => circle cx=(Tenths(at.x)) cy=(Tenths(at.y)) r="5" fill=(ink::WATER) stroke=(ink::WATER_LINE) stroke-width="1.5" {},
                    Some(side) => (emblem(theatre, side, at, if is_minor(place) { 6.5 } else { 9.0 })),
                    None => (neutral(at)),
                }
            }
        }
    }
}

pub fn names(sheet: &Sheet, layout: &mut Layout) -> Markup {
    let (theatre, is_minor) = (sheet.view.theatre, minor(&sheet.view.theatre.map));
    html! {
        @for place in theatre.map.ids() {
            @let (name, base) = (theatre.place_name(place), is_base(sheet, place));
            @let (text, size) = if base { (name.to_uppercase(), 18.0) } else { (name.to_owned(), if is_minor(place) { 16.0 } else { 19.5 }) };
            @let value = theatre.map.place(place).forage;
            @let (width, extra) = (ink::width(&text, size) * if base { 1.08 } else { 1.0 }, if value.is_some() { 18.0 } else { 0.0 });
            @let centre = layout.beside(sheet.at(place), spot(width + extra, size)).centre();
            g.name data-place=(name) font-weight=[base.then_some("bold")] font-style=[theatre.map.is_open_sea(place).then_some("italic")] { (ink::haloed(&text, centre - spot(extra / 2.0, 0.0), size)) }
            @if let Some(value) = value { (forage(centre + spot(width / 2.0 + 1.0, 0.0), value)) }
        }
    }
}
