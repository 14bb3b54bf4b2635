//! The commander's screen, for the seat itself and for the umpire when he looks over its shoulder.

mod gone_back;
mod orders;
mod papers;
pub(crate) mod reporting;
pub(crate) mod seat;
pub(crate) mod solo;

use axum::Json;
use axum::response::{IntoResponse, Response};
use galloper_club::{Campaign, Error, Result, Viewer, computer};
use galloper_view::{Effect, Refusal, SeatId, Turn, View, prose, refuse};
pub use papers::{Affairs, SeatPapers};
use serde_json::json;

use crate::Visit;
use crate::parts::{Frame, board, forms};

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
    let to_report = campaign.battles_to_report(seat);
    Ok(SeatPapers {
        campaign: &campaign.record.name,
        view: campaign.game.view(seat),
        rules: campaign.game.rules(),
        inbox,
        earlier,
        desk: (campaign.viewer == Viewer::Umpire).then(|| campaign.desk()),
        is_amending: is_amending(campaign, visit, seat),
        affairs: Affairs {
            if_silent: campaign.if_silent(seat),
            due: campaign.due(),
            is_stood_in_for: campaign.is_stood_in_for(seat),
            to_confirm: to_report.iter().copied().filter(|&it| campaign.opponents_claim(seat, it).is_some()).collect(),
            to_report,
            is_solo: campaign.is_solo(seat),
            kept: campaign.kept_for(seat),
        },
    })
}

pub fn page(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    let papers = papers(campaign, visit)?;
    let mut frame = papers.frame(visit);
    if is_shared(campaign, visit) {
        // The heading stays while the page is redrawn for one side after the other.
        frame = Frame { live: frame.live, ..Frame::umpire(campaign, "At the board") };
    } else if campaign.viewer == Viewer::Umpire {
        frame = Frame::umpire(campaign, &format!("As {} sees it", frame.subtitle)).following(campaign);
    }
    Ok(frame.respond(visit, &papers.body(visit)))
}

pub fn stamp(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    Ok(papers(campaign, visit)?.stamp().into_response())
}

pub fn map(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    board::picture(campaign.map_file(Some(&campaign.game.view(seat(campaign, visit)?)))?, visit.param("format"))
}

/// Where the order in the query would take its force and what would come of that, for the map to show before it is given.
pub fn route(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    let (view, rules) = (campaign.game.view(seat(campaign, visit)?), campaign.game.rules());
    let foresee = || -> Result<_, Refusal> {
        let order = forms::read_order(&view, &rules.verbs(), visit)?;
        let view = View { orders: &rules.sheet_with(&view, std::slice::from_ref(&order))?, ..view };
        let stops = order.subject.into_iter().flat_map(|force| {
            view.force(force).at.into_iter().chain(view.itinerary(force).into_iter().map(|(place, _)| place))
        });
        let remarks = order.subject.into_iter().flat_map(|force| rules.outlook(&view, force));
        let remarks: Vec<_> =
            remarks.map(|remark| json!({"text": remark.text, "warning": remark.is_warning})).collect();
        Ok(json!({"way": stops.map(|place| view.theatre.place_name(place)).collect::<Vec<_>>(), "remarks": remarks}))
    };
    Ok(Json(foresee().unwrap_or_else(|refusal| json!({"refusal": refusal.0}))).into_response())
}

pub fn act(campaign: &mut Campaign, visit: &Visit) -> Result<Response> {
    let seat = seat(campaign, visit)?;
    if visit.field("form") == "solo" {
        return crate::commander::solo::play_on(campaign, visit, seat);
    }
    let reason = visit.filled("reason").filter(|_| campaign.viewer == Viewer::Umpire);
    if reason.is_none() && is_amending(campaign, visit, seat) {
        refuse!("An order that you give for a seat goes in the log with its reason; say why.");
    }
    if let Some(words) = visit.filled("kept") {
        return campaign.withdraw_kept(seat, words).map(|()| visit.done("Withdrawn."));
    }
    let (view, rules) = (campaign.game.view(seat), campaign.game.rules());
    let waits = rules.verb(visit.field("verb")).is_none_or(|verb| verb.effect != Effect::AtOnce);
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
        [vec![said], understood.cautions].concat().join(" ")
    } else {
        let understood = campaign.give_written_orders(seat, visit.field("text"), reason)?;
        let said = format!("{} understood.", prose::count(understood.orders.len() as i64, "order", "orders"));
        [vec![said], understood.cautions].concat().join(" ")
    };
    Ok(visit.done(note.trim()))
}
