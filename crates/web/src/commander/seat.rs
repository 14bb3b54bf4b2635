//! What a player arranges for himself: his notices, his standing orders and his calendar.

use axum::response::Response;
use galloper_club::settings::Player;
use galloper_club::{Campaign, Recipient, Result};
use galloper_mechanics::players::leaving::LEAVE;
use galloper_view::{Order, OrderBook};
use maud::html;

use crate::parts::{Frame, forms, settings};
use crate::{Visit, go_to};

pub fn page(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    let seat = campaign.own_seat()?;
    let (player, failures) = (campaign.player(seat), campaign.rows.failures()?);
    let form = |id, keys: &[&str]| {
        forms::form(visit, id, |draft| html! { (settings::controls(player, keys, draft)) button.primary { "Save" } })
    };
    let body = html! {
        div.sheet {
            section.card {
                h2 { "Notices" }
                p { "You are told when it is your turn and when a letter comes, and sent each report with your map. Saving a new address sends your link there." }
                @for failure in failures.iter().filter(|it| it.reader == Recipient::Seat(seat) && !it.by_mail) { p.refusal { (campaign.failure_in_words(failure)) } }
                (form("notices", &["email", "zone", "webhook", "discord-id"]))
            }
            @if !campaign.game.rules().has_rounds() { section.card { h2 { "If you are away" } (form("standing", &["standing-orders", "temperament", "level"])) } }
            section.card {
                h2 { "Your link" }
                (forms::form(visit, "relink", |_| html! {
                    p { "If someone else has seen it, change it for a new one. Bookmark the page that you come to: the old link will open nothing." }
                    button { "Change my link" }
                }))
            }
            section.card #calendar {
                h2 { "Your calendar" }
                p { "Subscribe to this address to have the deadlines and the dates of your battles in your calendar. It opens no seat, and changes with your link." }
                (settings::link("the calendar", &visit.origin, &campaign.calendar_path(seat)))
                p.hint { "To command by a program of your own, use the last part of your link as the key to " a href="/api/v1/openapi.json" { "the API" } "." }
            }
            @if !campaign.game.rules().offers_with(&campaign.game.view(seat), &LEAVE).is_empty() {
                section.card { (forms::folded("leave", LEAVE.label, &forms::form(visit, "leave", |_| html! { p { (LEAVE.help) } button { "Leave for good" } }))) }
            }
        }
    };
    Ok(Frame::of(campaign, campaign.seat_name(seat)).respond(visit, &body))
}

pub fn act(campaign: &mut Campaign, visit: &Visit) -> Result<Response> {
    let seat = campaign.own_seat()?;
    if visit.field("form") == "leave" {
        campaign.give_orders(seat, vec![Order::new(&LEAVE, None, Vec::new())], None)?;
        return Ok(go_to(&campaign.home(), "You have left the campaign. You can go on watching it here."));
    }
    if visit.field("form") == "relink" {
        campaign.relink_seat(seat)?;
        return Ok(go_to(&campaign.home(), "This is your new link. Bookmark it: the old one opens nothing."));
    }
    campaign.set_player(seat, &settings::changes::<Player>(visit))?;
    Ok(visit.done("Saved."))
}
