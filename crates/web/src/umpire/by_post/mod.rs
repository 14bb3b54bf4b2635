//! The desk for a campaign by post: each player's packet, and a tray for the replies.

mod table;

use axum::response::Response;
use galloper_club::{Campaign, Certainty, ReadReply, Result};
use maud::{Markup, html};

use crate::Visit;
use crate::parts::{Frame, board, forms};

fn tray(campaign: &Campaign, visit: &Visit) -> Markup {
    html! {
        h2 { "Take in the replies" }
        p.hint { "You will see whose each is and what it orders before any is taken. A reply is known by its order form, its sender's address, or a name and a colon before it." }
        (forms::form(visit, "replies", |draft| html! {
            label { "Replies, pasted from mail or chat" textarea name="text" rows="8" required { (draft.field("text")) } }
            button.primary { "Read these replies" }
        }))
        form method="post" action={ (campaign.desk()) "/post/upload" } enctype="multipart/form-data" {
            div.fields { label { "Or mail that you have saved, as .eml files" input type="file" name="mail" multiple required; } button { "Read them" } }
        }
    }
}

/// `top` is the tray or the table, with any news of what has just been done.
fn draw(campaign: &Campaign, visit: &Visit, top: &Markup) -> Result<Response> {
    let (theatre, desk) = (campaign.game.theatre(), campaign.desk());
    let body = html! {
        div.sheet {
            section.card.wanted { (top) }
            section.card {
                h2 { "To be sent" }
                ul.seats { @for seat in campaign.correspondents() {
                    @let (name, packet) = (campaign.seat_name(seat), campaign.packet(seat)?);
                    li {
                        div.row { strong { (galloper_atlas::badge(theatre, theatre.seat(seat).side)) (name) } span.tag { (campaign.seat_state(seat)) } }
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
    Ok(Frame::umpire(campaign, "By post").respond(visit, &body))
}

pub fn page(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    draw(campaign, visit, &tray(campaign, visit))
}

fn show_back(campaign: &mut Campaign, visit: &Visit, files: &[impl AsRef<[u8]>]) -> Result<Response> {
    let rows = campaign.preview_replies(campaign.read_replies(files)?)?;
    let ticks: Vec<bool> = rows.iter().map(|row| row.certainty == Certainty::Certain).collect();
    draw(campaign, visit, &table::table(campaign, &rows.into_iter().zip(ticks).collect::<Vec<_>>()))
}

/// Takes only what is ticked and still reads as it was shown, so a second click or an old page takes nothing.
fn confirm(campaign: &mut Campaign, visit: &Visit) -> Result<Response> {
    let (entries, takes) = (table::entries(campaign, visit)?, visit.field("do") == "take");
    let is_confirmed =
        |index: usize, row: &ReadReply| takes && entries[index].is_ticked && entries[index].seal == row.seal;
    let rows = campaign.take_replies(entries.iter().map(|entry| entry.reply.clone()).collect(), is_confirmed)?;
    let (taken, left): (Vec<_>, Vec<_>) = rows.into_iter().zip(entries).partition(|(row, _)| row.is_taken);
    let has_changed = takes && left.iter().any(|(_, entry)| entry.is_ticked);
    let again = campaign.preview_replies(left.iter().map(|(row, _)| row.reply.clone()).collect())?;
    let ticked = |(row, (was, entry)): (ReadReply, &(ReadReply, table::Entry))| {
        let is_ticked = if entry.seal == was.seal { entry.is_ticked } else { row.certainty == Certainty::Certain };
        (row, is_ticked)
    };
    let again: Vec<(ReadReply, bool)> = again.into_iter().zip(&left).map(ticked).collect();
    let is_finished = !taken.is_empty() && again.iter().all(|(row, _)| row.certainty == Certainty::PassedOver);
    let top = html! {
        @for (row, _) in &taken { p.note role="status" { "Taken from " (campaign.writer(&row.reply)) ": " (row.orders_in_words()) } }
        @if has_changed { p.refusal role="alert" { "Something has changed since you were shown these, so they were not taken this time. Look them over." } }
        @if is_finished { (tray(campaign, visit)) } @else { (table::table(campaign, &again)) }
    };
    draw(campaign, visit, &top)
}

pub fn act(campaign: &mut Campaign, visit: &Visit) -> Result<Response> {
    if visit.field("form") == "table" {
        confirm(campaign, visit)
    } else {
        show_back(campaign, visit, &[visit.field("text")])
    }
}

pub fn mail(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    let seat = campaign.seat_numbered(visit.param("seat"))?;
    let mail = campaign.packet_as_mail(seat, campaign.packet_map(seat).ok())?;
    Ok(board::download(campaign.seat_name(seat), "eml", "message/rfc822", mail))
}

pub fn upload(campaign: &mut Campaign, visit: &Visit) -> Result<Response> {
    show_back(campaign, visit, &Vec::from_iter(visit.files.iter().map(|file| &file.bytes)))
}
