//! Reports and letters on a page.

use galloper_club::{Due, Received};
use galloper_view::{Dispatch, Kind};
use maud::{Markup, html};

fn clause(dispatch: &Dispatch, rules: &str) -> Markup {
    html! { @if let Some(clause) = &dispatch.clause { " " a.clause href={ (rules) "#" (clause) } { (clause) } } }
}

/// One dispatch. `rules` is the path of the rules page, to which its clause links.
pub fn dispatch(dispatch: &Dispatch, rules: &str) -> Markup {
    html! {
        @if dispatch.details.is_empty() {
            p { (dispatch.text) @if dispatch.kind != Kind::Letter { (clause(dispatch, rules)) } }
        } @else {
            details.working {
                summary { (dispatch.text) }
                ul { @for line in &dispatch.details { li { (line) } } }
                p { (clause(dispatch, rules)) }
            }
        }
        @if let Some(body) = &dispatch.body { blockquote { (body) } }
    }
}

pub fn list<'a>(dispatches: impl IntoIterator<Item = &'a Dispatch>, rules: &str) -> Markup {
    html! { ul.dispatches { @for one in dispatches { li { (dispatch(one, rules)) } } } }
}

pub fn time(at: &str) -> Markup {
    html! { time datetime=(at) { (at.replace('T', " ").replace('Z', " UTC")) } }
}

/// When the next thing is to happen. The page's script puts it into the reader's own zone.
pub fn due(due: Due) -> Markup {
    html! {
        @match due {
            Due::Whenever => {},
            Due::Paused => p.due { "The clock is paused." },
            Due::Orders(at) => p.due { "Orders are due " (time(&format!("{at:.0}"))) "." },
            Due::Results(at) => p.due { "The results come out " (time(&format!("{at:.0}"))) "." },
        }
    }
}

/// Dispatches with each one's place in its reader's own inbox, by which the page can mark what is new to him.
pub fn received<'a>(items: impl IntoIterator<Item = (usize, &'a Received)>, rules: &str) -> Markup {
    html! {
        ul.dispatches {
            @for (place, item) in items {
                @let is_own_doing = item.dispatch.kind == Kind::Receipt;
                li.withdrawn[item.withdrawn] data-place-in-inbox=[(!is_own_doing).then_some(place)] {
                    @if item.withdrawn { span.tag { "withdrawn" } }
                    @if !matches!(item.dispatch.kind, Kind::Result | Kind::Amendment) { (time(&item.at)) }
                    (dispatch(&item.dispatch, rules))
                }
            }
        }
    }
}
