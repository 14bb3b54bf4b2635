//! Who sits where, and the links to send them.

use axum::response::Response;
use galloper_club::settings::{Player, links};
use galloper_club::{Campaign, Result, Viewer};
use galloper_view::{SeatId, prose, refuse};
use maud::{Markup, html};

use crate::parts::{Frame, board, forms, settings};
use crate::{Visit, go_to};

fn seat(campaign: &Campaign, visit: &Visit, origin: &str, seat: SeatId, is_asked_for: bool) -> Markup {
    let (theatre, record, name) =
        (campaign.game.theatre(), &campaign.record.seats[seat.index()], campaign.seat_name(seat));
    let change = forms::form(visit, &format!("seat/{}", seat.0), |draft| {
        html! {
            (forms::hidden("seat", seat.0))
            label { "Player's name, which only you see" input name="player" value=(record.player.name); }
            (settings::controls(&record.player, &["email", "webhook", "temperament", "level"], draft))
            label.tick { input type="checkbox" name="computer" checked[record.computer]; "The computer gives the orders, unless someone else has" }
            label.tick { input type="checkbox" name="relink"; "Replace the link, so that the old one opens nothing, and send the new one to the addresses above" }
            label.tick { input type="checkbox" name="newcomer"; "This is a newcomer: give him the seat with a new link, forget the last player, and brief him on the story so far" }
            button { "Save" }
        }
    });
    html! {
        li {
            div.row {
                strong { (galloper_atlas::badge(theatre, theatre.seat(seat).side)) (name) }
                span.quiet { (campaign.sitter(seat)) }
            }
            @if campaign.is_link_in_sight(seat) || is_asked_for {
                (settings::link(name, origin, &links::seat(&record.token)))
                (forms::folded(&format!("qr/{}", seat.0), "QR code", &settings::qr_code(name, &(origin.to_owned() + &links::seat(&record.token)))))
            } @else if !campaign.is_link_withheld(seat) {
                (forms::form(visit, "show", |_| html! { button.small name="seat" value=(seat.0) { "Show the link, and tell its player" } }))
            }
            (forms::folded(&format!("seat/{}", seat.0), "Change this seat", &change))
        }
    }
}

pub fn page(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    page_showing(campaign, visit, None)
}

/// With the one link that a playing host has just asked for.
fn page_showing(campaign: &Campaign, visit: &Visit, shown: Option<SeatId>) -> Result<Response> {
    let (record, desk) = (&campaign.record, campaign.desk());
    let (origin, co_umpires) =
        (campaign.outside_origin()?.unwrap_or(visit.origin.clone()), campaign.rows.co_umpires()?);
    let is_local = settings::is_local(&origin);
    let deed = |deed: &str, value: &str, label: &str| {
        forms::form(visit, deed, |_| html! { button.small name=(deed) value=(value) { (label) } })
    };
    let body = html! {
           div.sheet {
               section.card.wanted {
                   h2 { "Send each player his link" }
                   p { "A link is all that a player needs, and whoever has it commands that seat. "
    @if campaign.is_a_playing_hosts() { "Since you play too, a player is told whenever you are shown his." } @else { "Open one to give its first order yourself." } }
                   @if campaign.game.rules().has_no_secrets() {
                       p { a.button.primary href={ (desk) "/table" } { "Play at this screen" } " It needs no umpire, and shows each player his turn as it comes." }
                   } @else { p { a.button.primary href=(desk) { "Go to your desk" } } }
                   @if is_local {
                       p.hint {
                           "These links work only on this computer. To let players in, open Invite from the host's page"
                           @if campaign.check_sees_all().is_ok() { ", or play " a href={ (desk) "/post" } { "by post" } "." }
                           @else { ". To play by post you need a co-umpire, since whoever handles the post reads every secret." }
                       }
                   }
               }
               section.card { h2 { "Commanders" } ul.seats { @for id in campaign.game.theatre().seat_ids() { (seat(campaign, visit, &origin, id, shown == Some(id))) } } (deed("send", "all", "Send each player his link again")) }
               section.card {
                   h2 { "Other links" }
                   h3 { "The gazette, for anyone" }
                   (settings::link("the gazette", &origin, &links::gazette(&record.gazette_token)))
                   (deed("relink", "gazette", "Replace the gazette's link"))
                   h3 { "Your desk, for you alone" }
                   (settings::link("your desk", &origin, &desk))
                   @if campaign.is_chief() {
                       (deed("relink", "desk", "Replace your desk's link"))
                       @for (person, token) in &co_umpires {
                           h3 { "The co-umpire " (person) }
                           (settings::link(person, &origin, &links::desk(token)))
                           (deed("dismiss", person, "Revoke this link"))
                       }
                       h3 { "A new co-umpire" }
                    p.hint { "He sees and can do all that an umpire can." }
                    (forms::form(visit, "co-umpire", |draft| html! { div.fields { (forms::line(draft, "His name", "person", "")) button { "Make his link" } } }))
                   }
                   p { a href={ (desk) "/export" } { "Export the whole campaign" } ", secrets and all, to keep a copy or to move it." @if campaign.host_has_rivals() { " Since you play too, the players are told." } }
                   @if campaign.check_sees_all().is_ok() { p { a href={ (desk) "/roster.csv" } { "Export the rosters" } " for a spreadsheet." }
                       p { "To seat a player who joins late, go to " a href={ (desk) "/amend" } { "Amend" } "." } }
               }
           }
       };
    Ok(Frame::umpire(campaign, "Seats and links").respond(visit, &body))
}

pub fn act(campaign: &mut Campaign, visit: &Visit) -> Result<Response> {
    match visit.field("form") {
        "show" => {
            let seat = campaign.seat_numbered(visit.field("seat"))?;
            campaign.disclose_link(seat)?;
            return page_showing(campaign, visit, Some(seat));
        }
        "send" => {
            return Ok(visit.done(&format!(
                "Sent to {} with an address.",
                prose::count(campaign.invite_all()? as i64, "player", "players")
            )));
        }
        "relink" if visit.field("relink") == "gazette" => campaign.relink(Viewer::Public)?,
        "relink" | "dismiss" | "co-umpire" if !campaign.is_chief() => refuse!("Only the umpire himself can do that."),
        "relink" => campaign.relink(Viewer::Umpire)?,
        "dismiss" => campaign.remove_co_umpire(visit.field("dismiss"))?,
        "co-umpire" => campaign.add_co_umpire(visit.field("person"))?,
        _ => change_seat(campaign, visit)?,
    }
    Ok(go_to(&(campaign.desk() + "/seats"), "Saved."))
}

fn change_seat(campaign: &mut Campaign, visit: &Visit) -> Result<()> {
    let seat = campaign.seat_numbered(visit.field("seat"))?;
    let mut changes = settings::changes::<Player>(visit);
    if visit.filled("newcomer").is_some() {
        // The form came with the last player's addresses in it, or with the computer's tick.
        let old = &campaign.player(seat).contact;
        changes.retain(|(_, value)| ![&old.email, &old.webhook].contains(&value));
        campaign.hand_over(seat, visit.field("player"))?;
        return campaign.set_player(seat, &changes);
    }
    campaign.assign_seat(seat, Some(visit.field("player")), Some(visit.filled("computer").is_some()))?;
    campaign.set_player(seat, &changes)?;
    visit.filled("relink").map_or(Ok(()), |_| campaign.relink_seat(seat))
}

pub fn export(campaign: &mut Campaign, _: &Visit) -> Result<Response> {
    let file = campaign.export()?;
    Ok(board::download(&format!("galloper {}", campaign.record.name), "json", "application/json", file))
}
