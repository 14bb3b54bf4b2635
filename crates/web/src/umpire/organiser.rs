//! The desk of a host who also plays. It is drawn from the public view.

use axum::response::Response;
use galloper_atlas::Medium;
use galloper_club::wording::{self, maps};
use galloper_club::{Campaign, Result};
use galloper_engine::Command;
use galloper_view::prose;
use maud::html;

use super::clock;
use crate::Visit;
use crate::parts::{Frame, board, dispatches, forms};

/// Who is still to be heard from. Where armies move in secret, being asked at all would give something away.
fn awaited(campaign: &Campaign) -> String {
    let owing = campaign.awaited().into_iter().filter(|_| campaign.game.rules().is_open());
    prose::and(owing.map(|seat| campaign.seat_name(seat)))
}

/// It changes only when the page would.
pub fn stamp(campaign: &Campaign) -> String {
    let view = campaign.game.public_view();
    let sides = (view.theatre.sides.len(), &view.knowledge.out);
    format!("{} {} {} {sides:?}", view.date().label, campaign.status(), awaited(campaign))
}

pub fn page(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    let (view, awaited) = (campaign.game.public_view(), awaited(campaign));
    let solo = campaign.solo_seat();
    let body = html! {
        div.split {
            div.top {
                section.card.wanted {
                    p.eyebrow { (view.date().label) }
                    h2 { (campaign.status().trim_end_matches('.')) }
                    (dispatches::due(campaign.due(), campaign.game.rules()))
                    @if let Some(seat) = solo { p { a.button.primary href=(campaign.seat_path(seat)) { "Go to your command" } } }
                    @else if !view.is_over() {
                        @if !awaited.is_empty() { p { "Still to hear from " (awaited) "." } }
                        (forms::form(visit, "run", |_| html! {
                            (forms::hidden("stamp", format!("{} {}", view.date().label, campaign.status())))
                            @if campaign.game.is_between_turns() { button.primary { @if campaign.game.rules().has_rounds() { "End the round now" } @else { "Run the turn" } } }
                            @else { button name="quick" value="yes" { "Wait no longer: use the quick battle where no result is entered" } }
                        }))
                    }
                    p { a href={ (visit.path) "/games" } { "The list for club night" } }
                    p.hint { "You play in this campaign, so this desk shows only what the public knows. Players enter their own battles' results, and a co-umpire can amend." }
                }
                (clock::alerts(campaign, visit)?)
            }
            (board::map(&maps::seat_map(&view, Medium::Page), Some(&format!("{}/map.png", visit.path))))
            div.papers { (board::affairs(&view)) section.card { (board::as_list(&view)) } }
        }
    };
    Ok(Frame {
        live: Some((campaign.desk() + "/stamp", stamp(campaign))),
        ..Frame::umpire(campaign, "The host's desk")
    }
    .respond(visit, &body))
}

pub fn act(campaign: &mut Campaign, visit: &Visit) -> Result<Response> {
    if visit.field("stamp") != format!("{} {}", campaign.game.public_view().date().label, campaign.status()) {
        galloper_view::refuse!("The campaign has moved on since that page was drawn, so nothing more was done.");
    }
    if visit.filled("quick").is_some() {
        campaign.wait_no_longer()?;
        return Ok(visit.done(wording::RESULTS_ARE_SPARED));
    }
    campaign.run(Command::Advance { dice: Vec::new(), quick_battles: false })?;
    Ok(visit.done(""))
}
