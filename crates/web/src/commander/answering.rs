//! On a game's own page: accepting the challenge, yielding, or getting out of it.

use galloper_club::{Campaign, Fixture, Result};
use galloper_mechanics::challenges::{ACCEPT, answers};
use galloper_view::{BattleId, Order, SeatId, refuse};
use maud::{Markup, html};

use crate::Visit;
use crate::parts::{fixture, forms};

fn open_to(campaign: &Campaign, seat: SeatId, battle: &Fixture) -> Vec<Order> {
    let view = campaign.game.view(seat);
    battle.challenge.map(|game| answers(&view, campaign.game.rules(), &game)).unwrap_or_default()
}

/// The form that accepts it, if that is his to do.
pub fn acceptance(campaign: &Campaign, visit: &Visit, seat: SeatId, battle: &Fixture) -> Option<Markup> {
    open_to(campaign, seat, battle).iter().find(|order| order.is(&ACCEPT) && battle.claims.is_empty())?;
    Some(fixture::form(visit, ACCEPT.key, battle.id, |draft| {
        html! {
            input type="hidden" name="zone" data-zone;
            div.fields {
                label { "A date to propose, if you like" input type="datetime-local" name="date" value=(draft.field("date")); }
                button.primary[battle.proposal.is_none()] { "Accept the challenge" }
            }
        }
    }))
}

/// Each is folded away, since none can be undone.
pub fn ways_out(campaign: &Campaign, visit: &Visit, seat: SeatId, battle: &Fixture) -> Markup {
    let (rules, view) = (campaign.game.rules(), campaign.game.view(seat));
    html! {
        div.screen-only { @for order in open_to(campaign, seat, battle).iter().filter(|order| !order.is(&ACCEPT)) {
            @if let Some(verb) = rules.verb(&order.verb) {
                (forms::folded(verb.key, verb.label, &fixture::form(visit, verb.key, battle.id, |_| html! {
                    p.hint { (verb.help) }
                    button { (rules.read_back(&view, order)) }
                })))
            }
        } }
    }
}

/// Gives the order with this verb, and returns what he is to be told.
pub fn give(campaign: &mut Campaign, visit: &Visit, seat: SeatId, verb: &str, id: BattleId) -> Result<String> {
    let battle = campaign.fixture(Some(seat), id)?;
    let Some(order) = open_to(campaign, seat, &battle).into_iter().find(|order| order.verb == verb) else {
        refuse!("The game has moved on since that page was drawn, so nothing was done. Look it over again.")
    };
    let done = format!("Done: {}.", campaign.give_orders(seat, vec![order], None)?.orders.concat());
    let Some(date) = visit.filled("date") else { return Ok(done) };
    let date = campaign.read_date(Some(seat), date, visit.filled("zone"))?;
    Ok(format!("{done} {}", campaign.propose_date(Some(seat), id, date)?))
}
