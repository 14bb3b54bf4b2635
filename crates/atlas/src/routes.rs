//! Links in their several line styles, and arrows for marches made and ordered.

use galloper_view::{LinkKind, PlaceId};
use maud::{Markup, html};

use crate::geometry::{Spot, closed_path, path, smooth};
use crate::ink::{INK, PAPER, SEPIA};
use crate::layout::Layout;
use crate::sheet::Sheet;

pub const KINDS: [(LinkKind, &str); 3] =
    [(LinkKind::Track, "track"), (LinkKind::Road, "road"), (LinkKind::Rail, "railway")];

pub fn line(kind: LinkKind, course: &str) -> Markup {
    html! {
        g fill="none" stroke-linejoin="round" {
            @match kind {
                LinkKind::Road => {
                    path d=(course) stroke=(SEPIA) stroke-width="5.4" {}
                    path d=(course) stroke="#ecd49c" stroke-width="3.2" {}
                },
                LinkKind::Track => path d=(course) stroke=(SEPIA) stroke-width="2.4" stroke-dasharray="8 5" {},
                LinkKind::Rail => {
                    path d=(course) stroke=(INK) stroke-width="5" {}
                    path d=(course) stroke=(PAPER) stroke-width="2.8" stroke-dasharray="10 10" {}
                },
            }
        }
    }
}

pub fn links(sheet: &Sheet) -> Markup {
    let of_kind = |kind| sheet.view.theatre.map.links.iter().filter(move |link| link.kind == kind);
    html! {
        @for (kind, _) in KINDS {
            @let courses: String = of_kind(kind).map(|link| path(&sheet.course(link))).collect();
            @if !courses.is_empty() { (line(kind, &courses)) }
        }
    }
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
    let course = |step: &[PlaceId]| {
        let (a, b) = (sheet.at(step[0]), sheet.at(step[1]));
        let (way, aside) = ((b - a).unit(), (b - a).unit().across());
        smooth(
            &[a + way * 20.0 + aside * 8.0, a.toward(b, 0.48) + aside * 20.0, b - way * 36.0 + aside * 11.0],
            false,
            10.0,
        )
    };
    places.windows(2).map(course).collect()
}

pub fn marches(sheet: &Sheet, layout: &mut Layout) -> Markup {
    let view = sheet.view;
    let made = view.forces().map(|(_, force)| (force.side, force.trail.clone(), false));
    let ordered = view.orders.iter().filter_map(|order| {
        let force = view.force(order.subject?);
        Some((force.side, [force.at.as_slice(), order.route()?].concat(), true))
    });
    html! {
        @for (side, places, is_order) in made.chain(ordered) {
            @for course in steps(sheet, &places) {
                @let () = layout.note_route(&course);
                (arrow(&course, sheet.colour(side), is_order))
            }
        }
    }
}
