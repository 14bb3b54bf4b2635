//! What a seat's pages have when its player is his own umpire.

use axum::response::Response;
use galloper_club::computer::enemy_orders;
use galloper_club::{Campaign, Fixture, Result, wording};
use galloper_view::{Brief, SeatId, refuse};
use maud::{Markup, html};

use crate::Visit;
use crate::parts::{Frame, OfferForms, forms};

/// Returns what the player is to be told of it.
pub fn play_on(campaign: &mut Campaign, visit: &Visit, seat: SeatId) -> Result<String> {
    if !campaign.is_solo(seat) || visit.field("stamp") != forms::prompt_stamp(&campaign.game.view(seat)) {
        refuse!("The campaign has moved on since that page was drawn, so nothing more was done.");
    }
    match visit.filled("quick") {
        Some(id) => campaign.report_battle(seat, campaign.find_fixture(Some(seat), Some(id))?.id, None),
        None => campaign.play_on(seat).map(|()| String::new()),
    }
}

pub fn enemy_orders(campaign: &Campaign, seat: SeatId, battle: &Fixture, brief: &Brief) -> Markup {
    html! {
        @if let Some(role) = campaign.role_in(seat, brief.id).filter(|_| campaign.fights_alone(seat, battle)) {
            (forms::folded("enemy", "How the enemy fights: deploy your own troops first", &html! {
                ul { @for line in enemy_orders::diced(&campaign.game, brief, role.other()) { li { (line) } } }
            }))
        }
    }
}

pub fn amendments(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    let (offers, truth) = (campaign.own_amendments(campaign.own_seat()?), campaign.game.truth());
    let view = campaign.game.view_of(&truth);
    let with = OfferForms { view: &view, visit, stamp: String::new(), amending: false };
    let body = html! {
        div.sheet { section.card {
            h2 { "Amend your forces" }
            p { "In a game that you play alone, you can change any force that you command and can see, between turns. The enemy stays hidden." }
            @for (handle, force) in view.forces().filter(|&(handle, _)| offers.iter().any(|offer| offer.subject == Some(handle))) {
                h3 { (&*force.name) " " span.quiet { (wording::force(&view, force)) } }
                (with.list(offers.iter().filter(|offer| offer.subject == Some(handle))))
            }
        } }
    };
    Ok(Frame::of(campaign, "Amend").respond(visit, &body))
}

pub fn amend(campaign: &mut Campaign, visit: &Visit) -> Result<Response> {
    let (seat, truth) = (campaign.own_seat()?, campaign.game.truth());
    if !campaign.is_solo(seat) {
        refuse!("Only the umpire amends a campaign that has several players.");
    }
    let order = forms::read_order(&campaign.game.view_of(&truth), &campaign.game.rules().umpire_verbs(), visit)?;
    Ok(visit.done(&format!("Done: {}.", campaign.amend_own(seat, order, visit.filled("reason"))?)))
}
