//! The umpire's threads with the seats.

use axum::response::Response;
use galloper_club::{Campaign, Result};
use galloper_view::{SeatId, SlotKind, Topic};
use maud::{Markup, html};

use super::desk::UmpireForms;
use crate::Visit;
use crate::parts::{Frame, dispatches};

/// What those of these seats who have had the last word have written to the umpire.
pub fn unanswered(campaign: &Campaign, is_wanted: impl Fn(SeatId) -> bool) -> Result<Markup> {
    Ok(html! {
        @for (seat, words) in campaign.unanswered()?.into_iter().filter(|&(seat, _)| is_wanted(seat)) {
            p.screen-only { a href={ (campaign.desk()) "/messages" } { (campaign.seat_name(seat)) " has written" } ": " q { (words.chars().take(200).collect::<String>()) } }
        }
    })
}

pub fn page(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    let (game, truth, threads) = (&campaign.game, campaign.game.truth(), campaign.rows.threads()?);
    let view = game.view_of(&truth);
    let powers = UmpireForms::of(campaign, &view, visit);
    let mut seats: Vec<_> =
        game.theatre().seat_ids().filter(|seat| threads.iter().any(|(own, _)| own == seat)).collect();
    seats.sort_by_key(|seat| std::cmp::Reverse(threads.iter().rposition(|(own, _)| own == seat)));
    let body = html! {
        div.sheet {
            section.card {
                h2 { "Write to any seats" }
                (powers.forms.list(powers.on(Topic::Umpire).filter(|offer| matches!(offer.verb.slots[0].kind, SlotKind::List(_)))))
            }
            @if seats.is_empty() { p.quiet { "Nobody has written to you yet. Each seat's private thread with you will be shown here." } }
            @for seat in seats {
                section.card {
                    h2 { (campaign.seat_name(seat)) }
                    (dispatches::received(threads.iter().filter(|(own, _)| *own == seat).map(|(_, item)| item), ""))
                }
            }
        }
    };
    Ok(Frame::umpire(campaign, "Messages").following(campaign).respond(visit, &body))
}
