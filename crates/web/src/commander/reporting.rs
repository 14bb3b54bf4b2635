//! A battle's page for a player in it, who enters its result or confirms his opponent's.

use axum::response::Response;
use galloper_club::{Campaign, Result, wording};
use maud::html;

use super::solo;
use crate::parts::{Frame, brief, forms, table};
use crate::umpire::battle;
use crate::{Visit, go_to};

pub fn page(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    let (seat, place) = (campaign.own_seat()?, battle::place(campaign, visit)?);
    let (game, frame) = (&campaign.game, Frame::of(campaign, "Battle"));
    if !campaign.battles_to_report(seat).contains(&place) {
        return Ok(frame.respond(visit, &html! { div.sheet { p { "No battle there is waiting for a result from you. " a href=(campaign.home()) { "Back to your orders" } } } }));
    }
    let (view, brief) = (game.view(seat), game.brief(place)?);
    let body = html! {
        div.sheet.broad {
            @if let Some(claim) = campaign.claim(place) {
                @let words = wording::claim(game, place, claim);
                section.card.wanted {
                    h2 { "A result has been entered" }
                    ul { @for line in &words { li { (line) } } }
                    @if campaign.opponents_claim(seat, place).is_none() { p { "It waits for your opponent to confirm it." } }
                    @else { (forms::form(visit, "confirm", |_| html! { (forms::hidden("seen", words.join(" "))) button.primary { "Confirm it" } })) }
                    p.hint { "If it is wrong, enter the right one below." }
                }
            }
            article.card.brief {
                p.eyebrow { (view.date().label) button.small type="button" data-print hidden { "Print" } }
                h2 { "The battle of " (view.theatre.place_name(place)) }
                (brief::situation(&view, &brief))
                (solo::enemy_orders(campaign, seat, &brief))
                (table::battle(&view, &brief, None))
                (forms::form(visit, "result", |draft| html! { (forms::hidden("stamp", &view.date().label)) (battle::result_fields(&view, &brief, game.rules(), draft)) button.primary { "Enter this result" } }))
            }
            section.card.screen-only {
                h2 { "No time for the table?" }
                (forms::form(visit, "quick", |_| html! { button { @if campaign.opponents(seat, place).is_empty() { "Fight the quick battle" } @else { "Propose the quick battle" } } }))
            }
        }
    };
    Ok(frame.respond(visit, &body))
}

pub fn act(campaign: &mut Campaign, visit: &Visit) -> Result<Response> {
    let (seat, place) = (campaign.own_seat()?, battle::place(campaign, visit)?);
    campaign.check_reports(seat, place)?;
    let note = match visit.field("form") {
        "confirm" => campaign.confirm_battle(seat, place, Some(visit.field("seen")))?,
        "quick" => campaign.report_battle(seat, place, None)?,
        _ => {
            let result = battle::read_result(&campaign.game, &campaign.game.brief(place)?, visit)?;
            campaign.report_battle(seat, place, Some(result))?
        }
    };
    Ok(go_to(&campaign.home(), &note))
}
