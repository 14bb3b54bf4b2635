//! Reports and letters on a page.

use galloper_club::wording::news::{News, Story};
use galloper_club::{Campaign, Due, Received, Result};
use galloper_view::{Dispatch, Kind, SeatId, Weight};
use maud::{Markup, html};

use super::forms::folded;

fn clause(dispatch: &Dispatch, rules: &str) -> Markup {
    html! { @if let Some(clause) = &dispatch.clause { " " a.clause href={ (rules) "#" (clause) } { (clause) } } }
}

/// One dispatch. `rules` is the path of the rules page, to which its clause links.
pub fn dispatch(dispatch: &Dispatch, rules: &str) -> Markup {
    html! {
        @if dispatch.details.is_empty() && dispatch.story.is_none() && (dispatch.kind != Kind::Result || dispatch.clause.is_none()) {
            p { (dispatch.text) @if dispatch.kind != Kind::Letter { (clause(dispatch, rules)) } }
        } @else {
            details.working {
                summary { (dispatch.story()) }
                ul { @if dispatch.story.is_some() { li { (dispatch.text) } } @for line in &dispatch.details { li { (line) } } }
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
pub fn due(due: Due, rules: &galloper_engine::Rulebook) -> Markup {
    html! {
        @match due {
            Due::Whenever => {},
            Due::Paused => p.due { "The clock is paused." },
            Due::Orders(at) => p.due { (galloper_club::wording::what_is_due(rules)) " " (time(&format!("{at:.0}"))) "." },
            Due::Results(at) => p.due { "The results come out " (time(&format!("{at:.0}"))) "." },
        }
    }
}

/// A story, with the exact reports and their dice one tap below.
fn story(story: &Story, rules: &str) -> Markup {
    html! {
        article.story.great[story.lead.weight >= Weight::Great] {
            @if let [only] = story.dispatches[..] { div.lead { (dispatch(only, rules)) } } @else {
                details.working {
                    summary { span.lead { (story.opening) } @if !story.sequel.is_empty() { " " span.sequel { (story.sequel) } } }
                    ul { @for one in &story.dispatches { li {
                        (one.text) (clause(one, rules))
                        @if !one.details.is_empty() { ul { @for line in &one.details { li { (line) } } } }
                    } } }
                }
                @for body in story.dispatches.iter().filter_map(|one| one.body.as_ref()) { blockquote { (body) } }
            }
        }
    }
}

/// The stories, with the greatest as the headline, and then all else, folded away.
pub fn news(news: &News, key: &str, rules: &str) -> Markup {
    html! {
        @for one in &news.stories { (story(one, rules)) }
        @if !news.lesser.is_empty() {
            (folded(&format!("lesser/{key}"), format!("Lesser matters: {}", news.lesser.len()), &list(news.lesser.iter().copied(), rules)))
        }
    }
}

/// Dispatches, each with the time at which it came.
pub fn received<'a>(items: impl IntoIterator<Item = &'a Received>, rules: &str) -> Markup {
    html! {
        ul.dispatches {
            @for item in items {
                li.withdrawn[item.withdrawn] {
                    @if item.withdrawn { span.tag { "withdrawn" } }
                    @if !matches!(item.dispatch.kind, Kind::Result | Kind::Amendment) { (time(&item.at)) }
                    (dispatch(&item.dispatch, rules))
                }
            }
        }
    }
}

/// What those of these seats who have had the last word have written to the umpire.
pub fn unanswered(campaign: &Campaign, is_wanted: impl Fn(SeatId) -> bool) -> Result<Markup> {
    Ok(html! {
        @for (seat, words) in campaign.unanswered()?.into_iter().filter(|&(seat, _)| is_wanted(seat)) {
            p.screen-only { a href={ (campaign.desk()) "/messages" } { (campaign.seat_name(seat)) " has written" } ": " q { (words.chars().take(200).collect::<String>()) } }
        }
    })
}
