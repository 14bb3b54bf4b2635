//! The umpire's page for a battle: what the players say of it, its brief, and the form for its result.

use axum::response::Response;
use galloper_club::tabletop::typed_dice::TypedDice;
use galloper_club::{Campaign, Fixture, Result};
use galloper_engine::Command;
use galloper_view::{Topic, Value, refuse};
use maud::{Markup, html};

use super::desk::{self, UmpireForms};
use crate::Visit;
use crate::parts::{Frame, brief, dispatches, fixture, forms, preview, result_form, stories, table};

pub fn page(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    let (game, truth, is_meant) = (&campaign.game, campaign.game.truth(), fixture::in_path(campaign, visit)?);
    let view = game.view_of(&truth);
    let frame = Frame::umpire(campaign, "Battle");
    let Some(battle) = campaign.fixtures(None).into_iter().find(|battle| is_meant(battle.id, battle.place)) else {
        let desk = campaign.desk();
        return Ok(frame.respond(
            visit,
            &html! { div.sheet { p { "No battle is waiting there. " a href=(desk) { "Back to your desk" } } } },
        ));
    };
    let (brief, powers) = (game.brief_for(battle.id, None)?, UmpireForms::of(campaign, &view, visit));
    let about = if battle.challenge.is_some() { Value::Text(battle.id.to_string()) } else { Value::Place(brief.place) };
    let stamp = html! { (forms::hidden("stamp", campaign.record.umpire_step)) (forms::hidden("seen", battle.seen())) };
    let body = html! {
        div.sheet.broad {
            (claims(campaign, visit, &battle, &stamp))
            article.card.brief {
                p.eyebrow { (view.theatre.date(brief.turn).label) button.small type="button" data-print hidden { "Print" } }
                h2 { (battle.heading()) }
                (dispatches::unanswered(campaign, |seat| brief.parties.iter().any(|party| party.side == game.theatre().seat(seat).side))?)
                (brief::situation(&view, &brief))
                (table::battle(&view, &brief, None))
                div.parties { @for party in &brief.parties { (brief::party(&view, &brief, party)) } }
            }
            section.card.result {
                h2 { "The result" }
                (fixture::form(visit, "result", battle.id, |draft| html! {
                    (stamp)
                    (result_form::fields(game, &brief, draft))
                    div.screen-only { (forms::dice(draft)) }
                    button.primary name="then" value="preview" { "Preview the result" }
                }))
            }
            div.parties.screen-only {
                section.card {
                    h2 { "Before the battle" }
                    (fixture::date(campaign, visit, &battle))
                    (powers.forms.list(&powers.about(Topic::Battles, &about)))
                }
                div {
                    section.card {
                        h2 { "No time for the table?" }
                        p { @if battle.challenge.is_some() { "The quick battle settles it with a roll for each side." } @else { "The quick battle settles it with a few rounds of dice, by strength, type and your modifiers." } }
                        @if battle.claims.is_empty() { p.hint { (battle.limit) } }
                        (fixture::form(visit, "quick", battle.id, |_| html! {
                            (stamp)
                            div.buttons { button name="then" value="preview" { "Preview" } button name="then" value="run" { "Fight the quick battle" } }
                        }))
                    }
                    (stories::card(campaign, visit, battle.id)?)
                }
            }
        }
    };
    Ok(frame.respond(visit, &body))
}

fn claims(campaign: &Campaign, visit: &Visit, battle: &Fixture, stamp: &Markup) -> Markup {
    html! {
        @if !battle.claims.is_empty() {
            section.card.wanted.screen-only {
                h2 { (campaign.how_it_stands(battle).trim_end_matches('.')) }
                (fixture::claims(battle, |claim| fixture::form(visit, "uphold", battle.id, |_| html! {
                    (stamp) (forms::hidden("by", claim.by.0))
                    button name="then" value="preview" { "Uphold " (campaign.seat_name(claim.by)) }
                })))
                p.hint { (battle.limit) " You can also enter a result of your own below." }
            }
        }
    }
}

pub fn act(campaign: &mut Campaign, visit: &Visit) -> Result<Response> {
    if visit.filled("verb").is_some() {
        return desk::obey(campaign, visit);
    }
    let (what, id) = fixture::sent(visit)?;
    match (what, visit.field("then")) {
        (_, "change") => return page(campaign, visit),
        ("date", _) => return fixture::propose_date(campaign, visit, id),
        _ => {}
    }
    let (battle, game) = (campaign.fixture(None, id)?, &campaign.game);
    if visit.field("seen") != battle.seen() {
        refuse!("A player has entered a result since that page was drawn, so nothing was done. Look it over first.");
    }
    let TypedDice(dice) = visit.field("dice").parse()?;
    let (command, confirm) = match what {
        "quick" => (Command::Settle { battle: id, result: None, dice }, "Fight the quick battle"),
        "uphold" => {
            let result = campaign.claimed(&battle, campaign.seat_numbered(visit.field("by"))?)?;
            (campaign.upholding(id, result, dice), "Enter this result")
        }
        _ => {
            let result = Some(result_form::read(game, &game.brief(id)?, visit)?);
            (Command::Settle { battle: id, result, dice }, "Enter this result")
        }
    };
    preview::preview_or_run(campaign, visit, command, confirm)
}
