//! Who sits where, and the links to send them.

use axum::response::Response;
use galloper_view::SeatId;
use maud::{Markup, html};

use super::parts::page::Frame;
use super::parts::{board, forms};
use super::{Visit, links};
use crate::error::{Error, Result};
use crate::service::Campaign;

fn link(visit: &Visit, label: &str, path: &str) -> Markup {
    html! {
        div.link {
            input readonly value={ (visit.origin) (path) } aria-label={ "The link for " (label) };
            button type="button" data-copy hidden { "Copy" }
            a.button href=(path) target="_blank" aria-label={ "Open the link for " (label) } { "Open" }
        }
    }
}

fn seat(campaign: &Campaign, visit: &Visit, seat: SeatId) -> Markup {
    let (theatre, record, name) =
        (campaign.game.theatre(), &campaign.record.seats[seat.index()], campaign.seat_name(seat));
    let change = forms::form(visit, &format!("seat/{}", seat.0), |_| {
        html! {
            (forms::hidden("seat", seat.0))
            label { "Player's name, which only you see" input name="player" value=(record.player); }
            label.tick { input type="checkbox" name="computer" checked[record.computer]; "The computer gives the orders, unless someone else has" }
            label.tick { input type="checkbox" name="relink"; "Replace the link, so that the old one opens nothing" }
            button { "Save" }
        }
    });
    html! {
        li {
            div.row {
                strong { (galloper_atlas::badge(theatre, theatre.seat(seat).side)) (name) }
                span.quiet { (crate::wording::sitter(campaign, seat)) }
            }
            (link(visit, name, &links::seat(&record.token)))
            (forms::folded(&format!("seat/{}", seat.0), "Change this seat", &change))
        }
    }
}

pub fn page(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    let (record, desk) = (&campaign.record, links::desk(&campaign.record.umpire_token));
    let is_local = ["//127.", "//localhost", "//[::1]"].iter().any(|host| visit.origin.contains(host));
    let body = html! {
        div.sheet {
            section.card.wanted {
                h2 { "Send each player his link" }
                p { "A link is all that a player needs, and whoever has it commands that seat. Open one to give its first order yourself." }
                @if campaign.game.rules().is_board_game() {
                    p { a.button.primary href={ (desk) "/table" } { "Play at this screen" } " It needs no umpire, and shows each player his turn as it comes." }
                } @else { p { a.button.primary href=(desk) { "Go to your desk" } } }
                @if is_local {
                    p.hint { "These links work only on this computer. For phones on the same network, start Galloper with " code { "--listen 0.0.0.0:8642" } " and open this page by the computer's network address." }
                }
            }
            section.card { h2 { "Commanders" } ul.seats { @for id in campaign.game.theatre().seat_ids() { (seat(campaign, visit, id)) } } }
            section.card {
                h2 { "Other links" }
                h3 { "The gazette, for anyone" }
                (link(visit, "the gazette", &links::gazette(&record.gazette_token)))
                h3 { "Your desk, for you alone" }
                (link(visit, "your desk", &desk))
                p { a href={ (desk) "/export" } { "Export the whole campaign" } ", secrets and all, to keep a copy or to move it." }
                p { a href={ (desk) "/roster.csv" } { "Export the rosters" } " for a spreadsheet." }
                p { "To seat a player who joins late, go to " a href={ (desk) "/amend" } { "Amend" } "." }
            }
        }
    };
    Ok(Frame::umpire(campaign, "Seats and links").respond(visit, &body))
}

pub fn act(campaign: &mut Campaign, visit: &Visit) -> Result<Response> {
    let seat = Some(SeatId(visit.number("seat")?))
        .filter(|seat| seat.index() < campaign.record.seats.len())
        .ok_or(Error::UnknownLink)?;
    campaign.assign_seat(seat, Some(visit.field("player")), Some(visit.filled("computer").is_some()))?;
    if visit.filled("relink").is_some() {
        campaign.relink_seat(seat)?;
    }
    Ok(visit.done("Saved."))
}

pub fn export(campaign: &Campaign, _: &Visit) -> Result<Response> {
    Ok(board::download(&format!("galloper {}", campaign.record.name), "json", "application/json", campaign.export()?))
}
