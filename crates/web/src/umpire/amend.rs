//! The umpire's amendments to forces, places and treasuries.

use axum::response::Response;
use galloper_atlas::Medium;
use galloper_club::wording::{self, maps};
use galloper_club::{Campaign, Result};
use galloper_view::{Topic, prose};
use maud::html;

use super::desk::UmpireForms;
use crate::Visit;
use crate::parts::{Frame, board, forms};

pub fn page(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    let (game, truth) = (&campaign.game, campaign.game.truth());
    let view = game.view_of(&truth);
    let powers = UmpireForms::of(campaign, &view, visit);
    let for_force = |subject| {
        powers.forms.list(
            powers
                .on(Topic::Forces)
                .chain(powers.on(Topic::Holdings).filter(|offer| offer.subject.is_some()))
                .filter(|offer| offer.subject == subject),
        )
    };
    let typing = forms::form(visit, "typed", |draft| {
        html! {
            (forms::hidden("stamp", &powers.forms.stamp))
            label { "One on each line" textarea name="text" rows="3" required { (draft.field("text")) } }
            (forms::line(draft, "Reason, which an amendment needs", "reason", ""))
            (forms::dice(draft))
            button { "Carry these out" }
            ul.usages { @for verb in game.rules().umpire_verbs() { li { (prose::usage(verb)) } } }
        }
    });
    let body = html! {
        div.split {
            section.card.wanted {
                h2 { "Overrule anything" }
                p { "Each change is logged with your reason, and can be undone from the log. Players see the change but not the reason. Orders are changed on a seat's own page, and letters on your desk." }
            }
            (board::map(&maps::true_map(game, Medium::Page), None))
            div.papers {
                section.card {
                    h2 { "Forces" }
                    @for (handle, force) in view.forces() {
                        @let heading = html! { (galloper_atlas::badge(view.theatre, force.side)) strong { (&*force.name) } " " span.quiet { (wording::force(&view, force)) } };
                        (forms::folded(&force.name, heading, &html! { (board::roster(&view, force)) (for_force(Some(handle))) }))
                    }
                    (for_force(None))
                }
                section.card { h2 { "Places and treasuries" } (powers.forms.list(powers.on(Topic::Holdings).filter(|offer| offer.subject.is_none()))) }
                @for (topic, heading) in [(Topic::Counters, "Your own counters"), (Topic::Treaties, "Coalitions")] {
                    @if powers.on(topic).next().is_some() { section.card { h2 { (heading) } (powers.forms.list(powers.on(topic))) } }
                }
                section.card {
                    h2 { "New places and players" }
                    p.hint { "These can be undone only straight away. A new player's link appears under Seats." }
                    (powers.forms.list(powers.on(Topic::Newcomers)))
                }
                section.card { (forms::folded("typed", "Type them instead", &typing)) }
            }
        }
    };
    Ok(Frame::umpire(campaign, "Amend").following(campaign).respond(visit, &body))
}
