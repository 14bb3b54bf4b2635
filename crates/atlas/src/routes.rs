//! Links in their several line styles, and arrows for marches made and ordered.

use galloper_view::{LinkKind, Position, Sighting};
use maud::{Markup, html};

use crate::geometry::{Spot, along, smooth, spot};
use crate::ink::{INK, PAPER, SEPIA, WATER_LINE};
use crate::layout::Layout;
use crate::pen::{Path, closed_path, path};
use crate::sheet::Sheet;

pub const KINDS: [(LinkKind, &str); 6] = [
    (LinkKind::Sea, "by sea"),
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
                LinkKind::Sea => path d=(course) stroke=(WATER_LINE) stroke-width="1.8" stroke-dasharray="9 5 2 5" {},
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
fn steps(sheet: &Sheet, places: &[Position]) -> Vec<Vec<Spot>> {
    if sheet.grid().is_some() {
        let mut course: Vec<Spot> = places.iter().map(|&place| sheet.spot(place)).collect();
        // Its head stops short of the square's centre, where a counter may be.
        if let [.., before, tip] = &mut course[..] {
            *tip = *tip - (*tip - *before).unit() * 19.0;
        }
        return vec![course];
    }
    let course = |step: &[Position]| {
        let (a, b) = (sheet.spot(step[0]), sheet.spot(step[1]));
        let (way, aside) = ((b - a).unit(), (b - a).unit().across());
        let [after, short] = [0, 1].map(|end| if step[end].place().is_some() { 20.0 } else { 4.0 });
        let ends = [a + way * after + aside * 8.0, b - way * (short + 16.0) + aside * 11.0];
        let bow = aside * ((b - a).length() / 7.0).clamp(11.0, 20.0);
        ((ends[1] - ends[0]).dot(way) > 4.0)
            .then(|| smooth(&[ends[0], ends[0].toward(ends[1], 0.52) + bow - aside * 9.5, ends[1]], false, 10.0))
    };
    let is_a_link = |step: &&[Position]| match **step {
        [Position::At(from), Position::At(to)] => sheet.view.theatre.map.exits(from).any(|(next, _)| next == to),
        _ => true,
    };
    places.windows(2).filter(is_a_link).filter_map(course).collect()
}

pub fn marches(sheet: &Sheet, layout: &mut Layout) -> Markup {
    let view = sheet.view;
    let in_sight = view.forces().filter(|(_, force)| view.is_in_sight(force) && force.with.is_none());
    let trail = |force: &Sighting| {
        let since = force.position().filter(|_| force.part_way.is_some());
        Vec::from_iter(force.trail.iter().map(|&place| place.into()).chain(since))
    };
    let made = in_sight.map(|(_, force)| (force.side, trail(force), false));
    let ordered = sheet.ordered.iter().map(|(side, way)| (*side, way.clone(), true));
    html! {
        @for (side, places, is_order) in made.chain(ordered) {
            @for course in steps(sheet, &places) {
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
