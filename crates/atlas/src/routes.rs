//! Links in their several line styles, and arrows for marches made and ordered.

use galloper_view::{LinkKind, PlaceId};
use maud::{Markup, html};

use crate::geometry::{Spot, closed_path, path, smooth};
use crate::ink::{INK, PAPER, SEPIA};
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

/// An arrow for each step, bowed to its own right so that two opposite ones do not meet.
fn march(sheet: &Sheet, places: &[PlaceId], colour: &str, ordered: bool) -> Markup {
    html! {
        @for step in places.windows(2) {
            @let (a, b) = (sheet.at(step[0]), sheet.at(step[1]));
            @let (way, aside) = ((b - a).unit(), (b - a).unit().across());
            @let course = [a + way * 20.0 + aside * 8.0, a.toward(b, 0.48) + aside * 22.0, b - way * 36.0 + aside * 12.0];
            (arrow(&smooth(&course, false, 10.0), colour, ordered))
        }
    }
}

pub fn marches(sheet: &Sheet) -> Markup {
    let view = sheet.view;
    html! {
        @for (_, force) in view.forces() { (march(sheet, &force.trail, sheet.colour(force.side), false)) }
        @for order in view.orders {
            @if let (Some(force), Some(route)) = (order.subject.map(|handle| view.force(handle)), order.route()) {
                (march(sheet, &[force.at.as_slice(), route].concat(), sheet.colour(force.side), true))
            }
        }
    }
}
