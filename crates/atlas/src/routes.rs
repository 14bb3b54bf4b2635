//! Links in their several line styles, and arrows for marches made and ordered.

use galloper_view::{LinkKind, PlaceId};
use maud::{Markup, html};

use crate::geometry::{Spot, along, smooth, spot};
use crate::ink::{INK, PAPER, SEPIA, WATER_LINE};
use crate::layout::Layout;
use crate::pen::{Path, closed_path, path};
use crate::sheet::Sheet;

pub const KINDS: [(LinkKind, &str); 5] = [
    (LinkKind::Reach, "by boat"),
    (LinkKind::Across, "by boat or ferry"),
    (LinkKind::Track, "track"),
    (LinkKind::Road, "road"),
    (LinkKind::Rail, "railway"),
];

/// A short length of line, for the legend.
pub fn sample() -> Path {
    path(&[spot(-17.0, 0.0), spot(17.0, 0.0)])
}

pub fn line(kind: LinkKind, course: &Path) -> Markup {
    html! {
        g fill="none" stroke-linejoin="round" {
            @match kind {
                LinkKind::Road => {
                    path d=(course) stroke=(SEPIA) stroke-width="5.4" {}
                    path d=(course) stroke="#ecd49c" stroke-width="3.2" {}
                },
                LinkKind::Country => {},
                LinkKind::Track => path d=(course) stroke=(SEPIA) stroke-width="2.4" stroke-dasharray="8 5" {},
                LinkKind::Reach => path d=(course) stroke=(WATER_LINE) stroke-width="2.4" stroke-dasharray="12 5" {},
                LinkKind::Across => path d=(course) stroke=(WATER_LINE) stroke-width="3" stroke-dasharray="0 6" stroke-linecap="round" {},
                LinkKind::Rail => {
                    path d=(course) stroke=(INK) stroke-width="5" {}
                    path d=(course) stroke=(PAPER) stroke-width="2.8" stroke-dasharray="10 10" {}
                },
            }
        }
    }
}

pub fn links(sheet: &Sheet) -> Markup {
    let courses = |kind| {
        let (links, mut courses) = (sheet.view.theatre.map.links.iter(), Path::default());
        links.filter(|link| link.kind == kind).for_each(|link| _ = courses.curve(&sheet.course(link)));
        courses
    };
    html! { @for (kind, _) in KINDS { @if sheet.draws(kind) { (line(kind, &courses(kind))) } } }
}

/// An arrow along `course`: solid for a march that was made, and broken for one that is only ordered.
pub fn arrow(course: &[Spot], colour: &str, ordered: bool) -> Markup {
    let [.., before, tip] = *course else { return html! {} };
    let way = (tip - before).unit();
    let head =
        [tip + way * 15.0, tip - way * 5.0 + way.across() * 10.0, tip - way, tip - way * 5.0 - way.across() * 10.0];
    html! {
        g.arrow opacity=(if ordered { "1" } else { ".72" }) stroke-linejoin="round" {
            path d=(path(course)) fill="none" stroke=(PAPER) stroke-width="9" stroke-opacity=".7" {}
            path d=(path(course)) fill="none" stroke=(colour) stroke-width="5.5" stroke-dasharray=[ordered.then_some("11 5")] {}
            path d=(closed_path(&head)) fill=(colour) stroke=(PAPER) {}
        }
    }
}

/// An arrow's course for each step, bowed to its own right so that two opposite ones do not meet.
fn steps(sheet: &Sheet, places: &[PlaceId]) -> Vec<Vec<Spot>> {
    if sheet.grid().is_some() {
        let mut course: Vec<Spot> = places.iter().map(|&place| sheet.at(place)).collect();
        // Its head stops short of the square's centre, where a counter may be.
        if let [.., before, tip] = &mut course[..] {
            *tip = *tip - (*tip - *before).unit() * 19.0;
        }
        return vec![course];
    }
    let course = |step: &[PlaceId]| {
        let (a, b) = (sheet.at(step[0]), sheet.at(step[1]));
        let (way, aside) = ((b - a).unit(), (b - a).unit().across());
        let ends = [a + way * 20.0 + aside * 8.0, b - way * 36.0 + aside * 11.0];
        smooth(&[ends[0], a.toward(b, 0.48) + aside * 20.0, ends[1]], false, 10.0)
    };
    let is_a_link = |step: &&[PlaceId]| sheet.view.theatre.map.exits(step[0]).any(|(to, _)| to == step[1]);
    places.windows(2).filter(is_a_link).map(course).collect()
}

pub fn marches(sheet: &Sheet, layout: &mut Layout) -> Markup {
    let view = sheet.view;
    let in_sight = view.forces().filter(|(_, force)| view.is_in_sight(force) && force.with.is_none());
    let made = in_sight.map(|(_, force)| (force.side, &force.trail[..], false));
    let ordered = sheet.ordered.iter().map(|(side, way)| (*side, &way[..], true));
    html! {
        @for (side, places, is_order) in made.chain(ordered) {
            @for course in steps(sheet, places) {
                // Nothing makes way for an order's arrow, or a counter would jump as it was ordered.
                @if !is_order { @let () = layout.note_route(course.iter().copied()); }
                (arrow(&course, sheet.colour(side), is_order))
            }
        }
    }
}

/// How many links each counts as, where that is more than one.
pub fn costs(sheet: &Sheet) -> Markup {
    html! {
        @for link in sheet.view.theatre.map.links.iter().filter(|link| link.cost > 1) {
            @let course = Vec::from_iter(along(sheet.course(link), 14.0));
            g font-weight="bold" { (crate::ink::haloed(&format!("×{}", link.cost), course[course.len() / 2], 15.0)) }
        }
    }
}
