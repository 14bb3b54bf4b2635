//! The campaign again, turn by turn.

use axum::response::Response;
use galloper_atlas::Medium;
use galloper_club::{Campaign, Result, Viewpoint, wording};
use galloper_view::{Theatre, prose};
use maud::html;

use crate::parts::{Frame, board, dispatches};
use crate::{Visit, with_query};

fn label(theatre: &Theatre, viewpoint: Viewpoint) -> &str {
    match viewpoint {
        Viewpoint::Truth => "The truth",
        Viewpoint::Public => "The public",
        Viewpoint::Seat(seat) => &theatre.seat(seat).name,
    }
}

pub fn page(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    let (theatre, stops, open) = (campaign.game.theatre(), campaign.stops()?, campaign.viewpoints());
    let viewpoint =
        open.iter().copied().find(|&viewpoint| label(theatre, viewpoint) == visit.field("as")).unwrap_or(open[0]);
    let stop = visit.number("stop").unwrap_or(0).min(stops.len() - 1);
    let (replayed, is_over) = (campaign.replay_turn(stop, viewpoint)?, campaign.game.public_view().is_over());
    let date = |index: usize| {
        if is_over && index + 1 == stops.len() { "The end" } else { &theatre.date(stops[index].0).label }
    };
    let address = |stop: usize| with_query("", &[("stop", &stop.to_string()), ("as", label(theatre, viewpoint))]);
    let names = prose::and(
        theatre
            .seat_ids()
            .filter_map(|seat| Some(format!("{} by {}", campaign.seat_name(seat), campaign.unmasked(seat)?))),
    );
    let body = html! {
        div.split {
            section.card.wanted {
                h2 { (date(stop)) }
                div.buttons {
                    @if stop > 0 { a.button href=(address(stop - 1)) rel="prev" { "← Earlier" } }
                    @if stop + 1 < stops.len() { a.button.primary href=(address(stop + 1)) rel="next" { "Later →" } }
                }
                form.fields {
                    label { "Turn" select name="stop" { @for index in 0..stops.len() { option value=(index) selected[index == stop] { (date(index)) } } } }
                    @if open.len() > 1 { label { "As seen by" select name="as" { @for &own in &open { option selected[own == viewpoint] { (label(theatre, own)) } } } } }
                    button { "Show" }
                }
                @if open.len() == 1 { p.hint { "When the campaign is over, you will be able to see it as anyone did, and as it really was." } }
                @if is_over {
                    p.hint { (wording::verdict(&campaign.game.public_view()).unwrap_or_default()) @if !names.is_empty() { " It was played thus: " (names) "." } " The seed of the dice was " (campaign.game.seed().hex()) "." }
                }
            }
            (board::map(&replayed.map(viewpoint, Medium::Page), None))
            div.papers { @if !replayed.plans.is_empty() { section.card {
                h2 { "What the computer was planning" }
                @for plan in &replayed.plans {
                    h3 { (campaign.seat_name(plan.seat)) ", " (plan.turn) }
                    ul { @for line in plan.words.lines() { li { (line) } } }
                }
            } } section.card {
                h2 { "What followed" }
                @if replayed.dispatches.is_empty() { p.quiet { "Nothing that these eyes saw." } }
                (dispatches::list(&replayed.dispatches, &(campaign.home() + "/rules")))
            } }
        }
    };
    Ok(Frame::of(campaign, "The replay").respond(visit, &body))
}
