//! The umpire's threads with the seats.

use axum::response::Response;
use galloper_club::{Campaign, Result};
use galloper_view::{SlotKind, Topic};
use maud::html;

use super::desk::UmpireForms;
use crate::Visit;
use crate::parts::{Frame, dispatches};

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
