//! The umpire's amendments to forces, places and treasuries.

use axum::response::Response;
use galloper_atlas::Medium;
use galloper_club::wording::{self, maps};
use galloper_club::{Campaign, Result};
use galloper_mechanics::house::{House, Rule};
use galloper_view::{Topic, prose};
use maud::{Markup, html};

use super::desk::UmpireForms;
use crate::Visit;
use crate::parts::{Frame, OfferForms, board, forms};

/// Each as it is written, in a form that puts it in place of itself.
fn house_rules(powers: &UmpireForms, house: Option<&House>) -> Markup {
    let OfferForms { view, visit, stamp, .. } = &powers.forms;
    let Some((house, writing)) = house.zip(powers.on(Topic::HouseRules).find(|offer| offer.verb.has_text())) else {
        return html! {};
    };
    let form = |rule: &Rule| {
        forms::form(visit, &rule.id, |draft| {
            let text = draft.filled("slot0").map_or_else(|| house.written(rule), Into::into);
            html! {
                (forms::hidden("verb", writing.verb.key)) (forms::hidden("stamp", stamp))
                p.hint { (house.described(rule, view.theatre)) }
                label { "As it is written" textarea name="slot0" rows=(text.lines().count() + 1) spellcheck="false" required { (text) } }
                (forms::reason(draft))
                button { "Change the rule" }
            }
        })
    };
    html! { @for rule in &house.rules { (forms::folded(&rule.id, format!("Change {}", rule.name), &form(rule))) } }
}

pub fn page(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    let (game, truth) = (&campaign.game, campaign.game.truth());
    let view = game.view_of(&truth);
    let powers = UmpireForms::of(campaign, &view, visit);
    let for_force = |subject| {
        powers.forms.list(
            powers
                .on(Topic::Forces)
                .chain(powers.on(Topic::Roster))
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
                section.card {
                    h2 { "House rules and counters" }
                    p { a.button href={ (campaign.desk()) "/house-rules" } { "Add or change a house rule" } }
                    (powers.forms.list(powers.on(Topic::Counters).chain(powers.on(Topic::HouseRules))))
                    (house_rules(&powers, game.rules().mechanic()))
                }
                @for (topic, heading) in [(Topic::Treaties, "Coalitions"), (Topic::Ending, "The end")] {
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
