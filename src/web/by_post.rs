//! The desk for a campaign by post: each player's packet, and a tray for the replies.

use std::sync::Arc;

use axum::extract::{Multipart, Path, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use galloper_view::SeatId;
use maud::html;

use super::Visit;
use super::parts::page::Frame;
use super::parts::{board, forms};
use super::routes::{blocking, or_again};
use super::upload::Upload;
use crate::error::{Error, Result};
use crate::service::{Campaign, Club, Key, Reply};
use crate::store::Door;
use crate::{links, wording};

type Taken = Vec<(Reply, Result<String, galloper_view::Refusal>)>;

fn draw(campaign: &Campaign, visit: &Visit, taken: &Taken) -> Result<Response> {
    let (theatre, desk) = (campaign.game.theatre(), campaign.desk());
    let refused: Vec<String> =
        taken.iter().filter(|(_, outcome)| outcome.is_err()).map(|(reply, _)| reply.text()).collect();
    let body = html! {
        div.sheet {
            section.card.wanted {
                h2 { "Take in the replies" }
                @for (_, outcome) in taken { @match outcome { Ok(words) => p.note { (words) }, Err(why) => p.refusal { (why) } } }
                p.hint { "They are taken in the order in which they were sent. Each is known by its order form, its sender's address, or a name and a colon before it. Any that is refused comes back here to be mended." }
                (forms::form(visit, "replies", |draft| html! {
                    label { "Replies, pasted from mail or chat" textarea name="text" rows="8" required { @if taken.is_empty() { (draft.field("text")) } @else { (refused.join("\n\n")) } } }
                    button.primary { "Take these orders" }
                }))
                form method="post" action={ (desk) "/post/upload" } enctype="multipart/form-data" {
                    div.fields { label { "Or mail that you have saved, as .eml files" input type="file" name="mail" multiple required; } button { "Take them in" } }
                }
            }
            section.card {
                h2 { "To be sent" }
                ul.seats { @for seat in campaign.correspondents() {
                    @let (name, packet) = (campaign.seat_name(seat), campaign.packet(seat)?);
                    li {
                        div.row { strong { (galloper_atlas::badge(theatre, theatre.seat(seat).side)) (name) } span.tag { (wording::seat_state(campaign, seat)) } }
                        div.buttons { a.button href={ (desk) "/post/" (seat.0) "/mail.eml" } download { "As mail, with his map" } a.button href={ (desk) "/seats/" (seat.0) "/map.png" } download={ (name) ".png" } { "His map" } }
                        (forms::folded(&format!("packet/{}", seat.0), "His report and order form, to paste", &html! {
                            textarea readonly rows="12" aria-label={ "The report for " (name) } { (packet.text) }
                            button type="button" data-copy hidden { "Copy" }
                        }))
                    }
                } }
            }
        }
    };
    let status = if refused.is_empty() { StatusCode::OK } else { StatusCode::UNPROCESSABLE_ENTITY };
    Ok((status, Frame::umpire(campaign, "By post").respond(visit, &body)).into_response())
}

pub fn page(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    draw(campaign, visit, &Vec::new())
}

pub fn act(campaign: &mut Campaign, visit: &Visit) -> Result<Response> {
    let taken = campaign.take_replies(campaign.read_pasted(visit.field("text")))?;
    draw(campaign, visit, &taken)
}

pub fn mail(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    let seat = visit
        .param("seat")
        .parse()
        .ok()
        .map(SeatId)
        .filter(|seat| seat.index() < campaign.record.seats.len())
        .ok_or(Error::UnknownLink)?;
    Ok(board::download(
        campaign.seat_name(seat),
        "eml",
        "message/rfc822",
        campaign.packet_as_mail(seat, campaign.packet_map(seat).ok())?,
    ))
}

pub async fn upload(State(club): State<Arc<Club>>, Path(token): Path<String>, form: Multipart) -> Result<Response> {
    club.read(
        Key::Link(&token),
        |campaign| if campaign.door == Door::Umpire { Ok(()) } else { Err(Error::UnknownLink) },
    )?;
    let (files, visit) = (Upload::all(form).await, Visit { path: links::desk(&token) + "/post", ..Visit::default() });
    Ok(blocking(move || {
        let outcome = club.change(Key::Link(&token), |campaign| {
            let taken = campaign.take_replies(files?.iter().flat_map(|file| campaign.read_replies(file)).collect())?;
            draw(campaign, &visit, &taken)
        });
        or_again(outcome, visit, |visit| club.read(Key::Link(&token), |campaign| page(campaign, visit)))
    })
    .await)
}
