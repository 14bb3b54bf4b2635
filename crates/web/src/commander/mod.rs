//! The commander's screen, for the seat itself and for the umpire when he looks over its shoulder.

mod answering;
mod army_list;
mod battle;
mod forces;
mod gone_back;
mod league;
mod letters;
mod news;
mod opened;
mod orders;
mod papers;
mod places;
pub(crate) mod reporting;
pub(crate) mod roster;
mod scene;
mod screen;
pub(crate) mod seat;
pub(crate) mod solo;
mod wanted;

use axum::Json;
use axum::response::{IntoResponse, Response};
use galloper_club::{Campaign, Error, Result, Viewer, computer};
use galloper_view::{Effect, SeatId, Turn, prose, refuse};
pub use papers::{Affairs, SeatPapers};
use serde_json::json;

use crate::parts::{Frame, board, forms, page};
use crate::{Visit, go_to, with_query};

/// A page has this many of the latest, and all since the last turn or week began. The rest are a click away.
const LEAST_DISPATCHES: usize = 40;

/// Whether this is the page on which a board game is played at one screen, by whoever's turn it is.
fn is_shared(campaign: &Campaign, visit: &Visit) -> bool {
    campaign.viewer == Viewer::Umpire && visit.param("seat").is_empty() && campaign.game.rules().has_no_secrets()
}

/// Whether it is the umpire who is giving orders, for a seat that is not his own to play.
fn is_amending(campaign: &Campaign, visit: &Visit, seat: SeatId) -> bool {
    campaign.viewer == Viewer::Umpire && !is_shared(campaign, visit) && !computer::is_neutral(&campaign.game, seat)
}

fn seat(campaign: &Campaign, visit: &Visit) -> Result<SeatId> {
    match campaign.viewer {
        Viewer::Seat(seat) => Ok(seat),
        Viewer::Umpire if is_shared(campaign, visit) => {
            Ok(computer::owing(&campaign.game).first().copied().unwrap_or_default())
        }
        Viewer::Umpire => campaign.seat_numbered(visit.param("seat")),
        Viewer::Organiser | Viewer::Public => Err(Error::UnknownLink),
    }
}

fn papers<'a>(campaign: &'a Campaign, visit: &Visit) -> Result<SeatPapers<'a>> {
    let (seat, today) = (seat(campaign, visit)?, campaign.game.world().clock.turn);
    let since = Turn::all(today.index()).rfind(|&turn| campaign.game.theatre().starts_week(turn)).unwrap_or_default();
    let (earlier, inbox) =
        campaign.rows.latest(seat, since, if visit.filled("all").is_some() { usize::MAX } else { LEAST_DISPATCHES })?;

    Ok(SeatPapers {
        campaign: &campaign.record.name,
        view: campaign.game.view(seat),
        rules: campaign.game.rules(),
        inbox,
        earlier,
        mail: campaign.rows.mail(seat)?,
        desk: (campaign.viewer == Viewer::Umpire).then(|| campaign.desk()),
        is_amending: is_amending(campaign, visit, seat),
        affairs: Affairs {
            if_silent: campaign.if_silent(seat),
            due: campaign.due(),
            is_stood_in_for: campaign.is_stood_in_for(seat),
            battles: campaign.fixtures(Some(seat)),
            is_solo: campaign.is_solo(seat),
            kept: campaign.kept_for(seat),
        },
    })
}

fn frame(campaign: &Campaign, visit: &Visit, papers: &SeatPapers) -> Frame {
    let name = papers.view.seat.map_or("", |seat| campaign.seat_name(seat));
    let live = || Some((format!("{}/stamp", visit.path), papers.stamp()));
    let frame = match campaign.viewer {
        // The heading stays while the page is redrawn for one side after the other.
        _ if is_shared(campaign, visit) => Frame { live: live(), ..Frame::umpire(campaign, "At the board") },
        Viewer::Umpire => Frame::umpire(campaign, &format!("As {name} sees it")).following(campaign),
        _ => Frame { live: live(), ..Frame::titled(papers.campaign, name) },
    };
    Frame { extra: Some("commander"), ..frame }
}

/// The script asks for it `as` a scene, and is sent the map only if what it has `drawn` has another stamp.
pub fn page(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    let papers = papers(campaign, visit)?;
    let frame = frame(campaign, visit, &papers);
    if visit.field("as") != "scene" {
        return Ok(frame.respond(visit, &papers.body(visit)));
    }
    let screen::Screen { wanted, sheet, tabs, scene } = papers.screen(visit);
    let stamp = frame.live.map(|(_, stamp)| stamp);
    let map = (stamp.as_deref() != visit.filled("drawn")).then(|| papers.map().0);
    let messages = page::messages(visit, &maud::html! { (wanted) (sheet) });
    let parts = [messages.0, wanted.0, sheet.0, tabs.0];
    Ok(Json(json!({"scene": scene, "parts": parts, "map": map, "stamp": stamp})).into_response())
}

/// Sends the browser back to the screen, with its sheet still open unless the map is wanted.
fn back(visit: &Visit, stays_open: bool, note: &str) -> Response {
    let kept = ["as"].into_iter().chain(stays_open.then_some("open"));
    let kept: Vec<_> = kept.filter_map(|name| Some((name, visit.filled(name)?))).collect();
    go_to(&if kept.is_empty() { visit.path.clone() } else { with_query(&visit.path, &kept) }, note)
}

pub fn stamp(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    Ok(papers(campaign, visit)?.stamp().into_response())
}

pub fn map(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    board::picture(campaign.map_file(Some(&campaign.game.view(seat(campaign, visit)?)))?, visit.param("format"))
}

pub fn act(campaign: &mut Campaign, visit: &Visit) -> Result<Response> {
    let seat = seat(campaign, visit)?;
    if visit.field("form") == "solo" {
        return solo::play_on(campaign, visit, seat).map(|note| back(visit, false, &note));
    }
    let reason = visit.filled("reason").filter(|_| campaign.viewer == Viewer::Umpire);
    if reason.is_none() && is_amending(campaign, visit, seat) {
        refuse!("An order that you give for a seat goes in the log with its reason; say why.");
    }
    if let Some(words) = visit.filled("kept") {
        return campaign.withdraw_kept(seat, words).map(|()| back(visit, true, "Withdrawn."));
    }
    let (view, rules) = (campaign.game.view(seat), campaign.game.rules());
    let verb = rules.verb(visit.field("verb"));
    let waits = verb.is_none_or(|verb| verb.effect != Effect::AtOnce);
    if waits && visit.field("stamp") != forms::prompt_stamp(&view) {
        refuse!(
            "The campaign has moved on since that page was drawn, so the order was not taken. Look it over, and order again."
        );
    }
    let note = if let Some(words) = visit.filled("withdraw") {
        let Some(index) = view.orders.iter().position(|order| rules.read_back(&view, order) == words) else {
            refuse!("That order has been withdrawn or changed already.")
        };
        format!("Withdrawn: {}.", campaign.withdraw(seat, Some(index), reason)?.join("; "))
    } else if visit.filled("verb").is_some() {
        let order = forms::read_order(&view, &rules.verbs(), visit)?;
        if visit.field("then") == "preview" {
            let foreseen = campaign.foresee(seat, &rules.read_back(&view, &order))?;
            return page(campaign, &visit.noting(format!("Not yet ordered. {}", foreseen.cautions.join(" "))));
        }
        let is_a_move = rules.effect(&order) == Some(Effect::Move);
        let understood = campaign.give_orders(seat, vec![order], reason)?;
        let said = if is_a_move {
            String::new()
        } else if waits {
            format!("Understood: {}.", understood.orders.join("; "))
        } else {
            "Done.".into()
        };
        // One who has confirmed an order on the map has just read its cautions.
        if visit.filled("to").is_some() { said } else { [vec![said], understood.cautions].concat().join(" ") }
    } else {
        let understood = campaign.give_written_orders(seat, visit.field("text"), reason)?;
        let said = format!("{} understood.", prose::count(understood.orders.len() as i64, "order", "orders"));
        [vec![said], understood.cautions].concat().join(" ")
    };
    // With that a force's turn is settled, and the map is wanted for the next.
    let is_settled = verb.is_some_and(|verb| verb.is_action() || verb.effect == Effect::Move);
    Ok(back(visit, !is_settled && visit.filled("to").is_none(), note.trim()))
}
