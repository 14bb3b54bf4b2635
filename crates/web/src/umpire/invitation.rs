//! The invitation with its QR code, to show or to print, and those who have joined by it.

use axum::response::Response;
use galloper_club::settings::links;
use galloper_club::{Campaign, Result};
use galloper_view::{SideId, refuse};
use maud::{Markup, html};

use crate::Visit;
use crate::parts::{Frame, board, forms, settings};

fn side(campaign: &Campaign, visit: &Visit, side: SideId) -> Markup {
    let (theatre, has_left) = (campaign.game.theatre(), campaign.game.world().out.contains(&side));
    let (name, head) = (&*theatre.side(side).name, theatre.seats_of(side).next().unwrap_or_default());
    let (deed, heading, hint, button) = match has_left {
        true => (
            "readmit",
            "Let it come back",
            "It gets a base again, with its results and its roster. Its link is under Seats.",
            "Bring back",
        ),
        false => (
            "remove",
            "Remove it",
            "Its places are freed, its open games lapse, and its link opens nothing more.",
            "Remove",
        ),
    };
    let form = forms::form(
        visit,
        &format!("{deed}/{name}"),
        |_| html! { p.hint { (hint) } button name=(deed) value=(name) { (button) " " (name) } },
    );
    html! { li {
        div.row {
            strong { (board::side(theatre, side)) " " span.quiet { (campaign.sitter(head)) } }
            span.quiet { @if has_left { "has left" } @else { "at " (theatre.place_name(theatre.side(side).base)) } }
        }
        (forms::folded(&format!("{deed}/{name}"), heading, &form))
    } }
}

pub fn page(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    let (theatre, most) = (campaign.game.theatre(), campaign.rules_of_joining()?.most_sides);
    let (path, origin) = (campaign.invitation()?, campaign.outside_origin()?.unwrap_or(visit.origin.clone()));
    let present = theatre.rivals().filter(|side| !campaign.game.world().out.contains(side)).count();
    let controls = forms::form(visit, "invitation", |_| {
        html! {
            (forms::hidden("stamp", path.as_deref().unwrap_or_default()))
            div.buttons { @if path.is_some() {
                button name="deed" value="close" { "Close the invitation" } button name="deed" value="replace" { "Replace its link" }
            } @else { button.primary name="deed" value="open" { "Open an invitation" } } }
        }
    });
    let body = html! {
        div.sheet {
            section.card.wanted {
                @if let Some(path) = &path {
                    div.poster { h2 { "Join " (theatre.title) } (settings::qr_code("the invitation", &format!("{origin}{path}"))) p { "Scan this, pick your base and name your side." } }
                    div.screen-only {
                        (settings::link("the invitation", &origin, path))
                        @if settings::is_local(&origin) { p.burden { "This link works only on this computer. To let phones in, open Invite from the host's page." } }
                        p.hint { "Print this page for the wall, or send the link. Whoever has it can join. Closing or replacing it puts nobody out." }
                    }
                } @else { h2 { "The invitation is closed" } p { "Open one, and anyone who has its link can join." } }
                @if let Err(bar) = campaign.bases() { p.burden.screen-only { (bar.0) } }
                (controls)
            }
            section.card.screen-only {
                h2 { "The shop's screen" }
                p.hint { "The map, the table and tonight's games, for a television. It keeps itself current, and its link gives no powers." }
                (settings::link("the shop's screen", &origin, &(links::gazette(&campaign.record.gazette_token) + "/screen")))
            }
            section.card.screen-only {
                h2 { "Sides: " (present) }
                @if theatre.sides.is_empty() { p.quiet { "Nobody has joined yet. They appear here as they do." } }
                ul.seats { @for id in theatre.rivals() { (side(campaign, visit, id)) } }
                p.hint { "More can join than the map was made for, up to " (most) ". You can change that under " a href={ (campaign.desk()) "/rules" } { "Rules" } ". A player who has lost his link can be shown it under " a href={ (campaign.desk()) "/seats" } { "Seats" } "." }
            }
        }
    };
    let live = Some((campaign.desk() + "/stamp", super::desk::stamp_of(campaign)));
    Ok(Frame { live, ..Frame::umpire(campaign, "The invitation") }.respond(visit, &body))
}

pub fn act(campaign: &mut Campaign, visit: &Visit) -> Result<Response> {
    if let Some(name) = visit.filled("remove").or(visit.filled("readmit")) {
        let side = campaign.game.theatre().find_side(name)?;
        if visit.filled("remove").is_some() {
            campaign.remove_side(side)?
        } else {
            campaign.readmit(side, None)?
        }
        return Ok(
            visit.done(&format!("{name} is {}.", if visit.filled("remove").is_some() { "removed" } else { "back" }))
        );
    }
    match visit.field("deed") {
        "open" => campaign.open_invitation()?,
        "close" => campaign.close_invitation()?,
        _ if visit.field("stamp") != campaign.invitation()?.unwrap_or_default() => {
            refuse!("The invitation has been closed or replaced since that page was drawn, so nothing more was done.")
        }
        _ => campaign.replace_invitation()?,
    }
    Ok(visit.done(if visit.field("deed") == "replace" {
        "This is the new link. The old one opens nothing."
    } else {
        ""
    }))
}
