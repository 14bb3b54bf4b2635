//! What the umpire's page for a battle and a player's both have: its claims, its time limit and its date.

use axum::response::Response;
use galloper_club::{Campaign, Error, Fixture, Result, ShownClaim};
use galloper_view::{BattleId, PlaceId, Refusal};
use jiff::Timestamp;
use maud::{Markup, html};

use super::{dispatches, forms};
use crate::Visit;

/// Says whether the path names a battle, which it does by its place's number or else by its id.
pub fn in_path(campaign: &Campaign, visit: &Visit) -> Result<impl Fn(BattleId, Option<PlaceId>) -> bool + use<>> {
    let (written, places) = (visit.param("place"), campaign.game.theatre().map.places.len());
    let id = written.parse::<BattleId>().ok().filter(|id| id.to_string() == written);
    let place = written.parse().ok().map(PlaceId).filter(|place| id.is_none() && place.index() < places);
    if id.is_none() && place.is_none() {
        return Err(Error::UnknownLink);
    }
    Ok(move |own, at: Option<PlaceId>| id.map_or(at == place, |id| id == own))
}

/// A form that is for one battle, so that neither it nor what is typed in it can pass to the next at the same place.
pub fn form(visit: &Visit, what: &str, battle: BattleId, fields: impl FnOnce(&Visit) -> Markup) -> Markup {
    forms::form(
        visit,
        &format!("{what}@{battle}"),
        |draft| html! { (forms::hidden("battle", battle.to_string())) (fields(draft)) },
    )
}

/// Which of those has been sent, and for which battle.
pub fn sent(visit: &Visit) -> Result<(&str, BattleId), Refusal> {
    let read = visit.field("form").split_once('@').and_then(|(what, id)| Some((what, id.parse().ok()?)));
    read.ok_or_else(|| {
        Refusal("That page was out of date, so nothing was done. Look this one over, and try again.".into())
    })
}

/// Each claim, with whatever `answer` offers for it.
pub fn claims(battle: &Fixture, answer: impl Fn(&ShownClaim) -> Markup) -> Markup {
    html! {
        div.parties { @for claim in &battle.claims {
            div.claim {
                p { strong { (claim.words[0]) } }
                @if claim.words.len() > 1 { ul { @for line in &claim.words[1..] { li { (line) } } } }
                (answer(claim))
            }
        } }
    }
}

pub fn when(time: Timestamp) -> Markup {
    dispatches::time(&format!("{time:.0}"))
}

pub fn date(campaign: &Campaign, visit: &Visit, battle: &Fixture) -> Markup {
    let seat = campaign.own_seat().ok();
    let propose = form(visit, "date", battle.id, |draft| {
        html! {
            input type="hidden" name="zone" data-zone;
            div.fields {
                label { "Day and time" input type="datetime-local" name="date" value=(draft.field("date")) required; }
                button { @if seat.is_some() { "Propose it" } @else { "Fix it" } }
            }
            noscript { p.hint { "The time is in " (Some(campaign.zone_for(seat)).filter(|zone| !zone.is_empty()).unwrap_or("UTC")) "." } }
            @if seat.is_some() { p.hint { "Once it is agreed it goes into " a href={ (campaign.home()) "/seat#calendar" } { "your calendar" } ", and you are reminded." } }
        }
    });
    let heading = match (seat, battle.date.is_some() || battle.proposal.is_some()) {
        (Some(_), false) => "Propose a date",
        (Some(_), true) => "Propose another date",
        (None, _) => "Fix the date",
    };
    html! {
        @if let Some(date) = battle.date { p.due { "To be fought " (when(date)) "." } }
        @if let Some((date, is_to_answer)) = battle.proposal {
            p.due { @if is_to_answer { "Your opponent proposes " } @else { "Proposed, and not yet agreed: " } (when(date)) "." }
            @if is_to_answer { (form(visit, "agree", battle.id, |_| html! { (forms::hidden("date", date.to_string())) p { button.primary { "Agree to it" } } })) }
        }
        div.screen-only { (forms::folded("date", heading, &propose)) }
    }
}

pub fn propose_date(campaign: &mut Campaign, visit: &Visit, battle: BattleId) -> Result<Response> {
    let seat = campaign.own_seat().ok();
    let date = campaign.read_date(seat, visit.field("date"), visit.filled("zone"))?;
    Ok(visit.done(&campaign.propose_date(seat, battle, date)?))
}
