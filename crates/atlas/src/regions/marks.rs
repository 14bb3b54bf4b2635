//! What stands in a region: its town or world, its name, and the signs of a base, a boon and a mission.

use galloper_view::{PlaceId, SideId};
use maud::{Markup, html};

use super::holdings::{self, washed};
use super::{country, stars};
use crate::geometry::{Rect, Spot, spot};
use crate::ink::{self, INK, Inks, PAPER};
use crate::layout::Layout;
use crate::pen::Tenths;
use crate::places::{self, emblem};
use crate::sheet::Sheet;

const NAME: f32 = 23.0;
const SIDE_NAME: f32 = 17.0;
/// A wider name is broken at a space.
const WIDEST: f32 = 160.0;
const GOLD: &str = "#f0bf45";

fn based_at(sheet: &Sheet, place: PlaceId) -> Option<SideId> {
    sheet.view.place(place).holder.filter(|&side| sheet.view.theatre.side(side).base == place)
}

/// Whether it is a side's base, or waits to be a newcomer's.
fn is_a_base(sheet: &Sheet, place: PlaceId) -> bool {
    let is_meant = || sheet.view.theatre.homelands.iter().any(|home| home.first() == Some(&place));
    based_at(sheet, place).is_some() || (sheet.view.place(place).holder.is_none() && is_meant())
}

fn base(sheet: &Sheet, side: Option<SideId>) -> Markup {
    let is_dark = sheet.inks().is_dark;
    html! {
        @if is_dark { (stars::sun(&side.map_or("#8fa9dc".into(), |side| holdings::colour(sheet, side)))) }
        @else { path d=(country::KEEP) fill=(PAPER) stroke=(INK) stroke-width="1.8" {} }
        @if let Some(side) = side { (emblem(sheet.view.theatre, side, spot(0.0, if is_dark { 0.0 } else { 3.0 }), 8.5)) }
    }
}

fn boon() -> Markup {
    html! {
        path d="M-12-4L-6-11H6L12-4 0 12Z" fill=(GOLD) stroke=(INK) stroke-width="1.4" {}
        path d="M-12-4H12M-6-11L-4-4 0 12 4-4 6-11M-4-4L0-11 4-4" fill="none" stroke=(INK) stroke-width=".7" {}
    }
}

fn mission(inks: Inks) -> Markup {
    html! { path d="M-7 12V-12" stroke=(inks.ink) stroke-width="2" {} path d="M-6-12H12L7-6 12 0H-6Z" fill=(inks.alarm) stroke=(inks.ink) {} }
}

/// The outline of regions that are being fought for.
pub fn at_stake(inks: Inks, shapes: &Markup) -> Markup {
    html! {
        g fill="none" {
            g stroke=(inks.paper) stroke-width="8" { (shapes) }
            g stroke=(inks.alarm) stroke-width="4.5" stroke-dasharray="13 7" { (shapes) }
        }
    }
}

fn has_boon(sheet: &Sheet, place: PlaceId) -> bool {
    sheet.view.theatre.map.place(place).boon != galloper_view::Boon::default()
}

fn has_mission(sheet: &Sheet, place: PlaceId) -> bool {
    !sheet.view.theatre.map.place(place).mission.is_empty()
}

/// Each is a target that a page can light, with its marker in it.
pub fn markers(sheet: &Sheet, layout: &mut Layout) -> Markup {
    let (theatre, inks) = (sheet.view.theatre, sheet.inks());
    html! {
        @for place in theatre.map.ids() {
            @let (at, state, side) = (sheet.at(place), sheet.view.place(place), based_at(sheet, place));
            @let signs = [(has_boon(sheet, place), 1.0), (has_mission(sheet, place), -1.0)];
            @let is_a_base = is_a_base(sheet, place);
            @let aside = if is_a_base { 50.0 } else if inks.is_dark { 38.0 } else { 30.0 };
            @let () = layout.claim(Rect::about(at - spot(0.0, 6.0), spot(1.0, 1.0) * if is_a_base { 56.0 } else { 0.0 }));
            g.place data-place=(theatre.place_name(place)) {
                use.target href={ "#r" (place.0) } fill-opacity="0" {}
                g transform={ "translate(" (at) ")" } {
                    (places::bastions(Spot::default(), state.works))
                    @match state.holder {
                        _ if is_a_base => (base(sheet, side)),
                        _ if inks.is_dark => (stars::world(at.chance(4))),
                        Some(holder) => (emblem(theatre, holder, Spot::default(), 9.0)),
                        None => (places::neutral(Spot::default())),
                    }
                    @for (_, hand) in signs.into_iter().filter(|(is_there, _)| *is_there) {
                        @let () = layout.claim(Rect::about(at + spot(hand * aside, 0.0), spot(26.0, 26.0)));
                        g transform={ "translate(" (hand * aside) ")" } { @if hand > 0.0 { (boon()) } @else { (mission(inks)) } }
                    }
                }
            }
        }
    }
}

/// In two lines, as nearly equal as may be, if it is too wide for one.
fn broken(name: &str, size: f32, room: f32) -> Vec<(String, f32)> {
    let spaces = name.match_indices(' ').map(|(at, _)| at).filter(|_| ink::width(name, size) > room);
    let lines =
        spaces.min_by_key(|at| at.abs_diff(name.len() / 2)).map_or(vec![name], |at| vec![&name[..at], &name[at + 1..]]);
    let widest = lines.iter().map(|line| ink::width(line, size)).fold(room, f32::max);
    lines.into_iter().map(|line| (line.to_owned(), (size * room / widest).max(size * 0.7))).collect()
}

pub fn names(sheet: &Sheet, layout: &mut Layout) -> Markup {
    let (theatre, inks) = (sheet.view.theatre, sheet.inks());
    html! {
        g fill=(inks.ink) text-anchor="middle" stroke=(inks.paper) stroke-width="4.5" stroke-opacity=".8" paint-order="stroke" {
            @for place in theatre.map.ids() {
                @let (name, side) = (theatre.place_name(place), based_at(sheet, place));
                @let own = broken(name, NAME, WIDEST);
                @let lines = [own.clone(), side.map(|side| broken(&theatre.side(side).name, SIDE_NAME, WIDEST * 1.3)).unwrap_or_default()].concat();
                @let width = lines.iter().map(|(line, size)| ink::width(line, *size)).fold(0.0, f32::max) * if side.is_some() { 1.1 } else { 1.0 };
                @let size = spot(width, lines.iter().map(|(_, size)| size + 1.0).sum());
                @let room = layout.clear_of(sheet.at(place), if is_a_base(sheet, place) { 27.0 } else { 19.0 }, size);
                @let feet = lines.iter().scan(room.min.y - 4.0, |y, (_, size)| { *y += size + 1.0; Some(*y as i32) });
                g.name data-place=(name) {
                    @for (index, ((line, size), y)) in lines.iter().zip(feet).enumerate() {
                        @let is_own = index < own.len();
                        text x=(room.centre().x as i32) y=(y) font-size=(Tenths(*size)) font-weight=[(is_own && side.is_some()).then_some("bold")] font-style=[(!is_own).then_some("italic")] { (line) }
                    }
                }
            }
        }
    }
}

fn small(scale: f32, art: &Markup) -> Markup {
    html! { g transform={ "scale(" (scale) ")" } { (art) } }
}

/// The legend's keys to the sides, and to what is marked in their regions.
pub fn keys(sheet: &Sheet) -> [Vec<(Markup, String)>; 2] {
    let (theatre, inks) = (sheet.view.theatre, sheet.inks());
    let swatch = html! { rect x="-17" y="-12" width="34" height="24" {} };
    let side = |side| {
        let art = html! {
            (washed(sheet, side, &swatch)) g fill="none" stroke=(holdings::colour(sheet, side)) stroke-width="2.5" { (swatch) }
            (emblem(theatre, side, Spot::default(), 5.0))
        };
        (art, theatre.side(side).name.to_string())
    };
    let any = |test: &dyn Fn(PlaceId) -> bool| theatre.map.ids().any(test);
    let sides = theatre.side_ids().filter(|&side| any(&|place| sheet.view.place(place).holder == Some(side))).map(side);
    let signs = [
        (
            any(&|place| sheet.view.place(place).holder.is_none()),
            html! { g fill="none" stroke=(inks.border) { (swatch) } },
            "free",
        ),
        (any(&|place| is_a_base(sheet, place)), small(0.45, &base(sheet, None)), "base"),
        (any(&|place| has_boon(sheet, place)), boon(), "boon"),
        (any(&|place| has_mission(sheet, place)), mission(inks), "mission"),
    ];
    [sides.collect(), signs.into_iter().filter(|sign| sign.0).map(|(_, art, words)| (art, words.into())).collect()]
}
