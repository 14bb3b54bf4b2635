//! A battle's own page for a commander in it: the date, the brief, the placing of terrain, and the result.

use axum::response::Response;
use galloper_club::{Campaign, Fixture, Result, Wants};
use galloper_view::{Brief, SeatId};
use maud::{Markup, html};

use super::{answering, solo};
use crate::parts::{Frame, brief, fixture, forms, result_form, stories, table};
use crate::{Visit, go_to};

pub fn page(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    let (seat, is_meant, papers) =
        (campaign.own_seat()?, fixture::in_path(campaign, visit)?, super::papers(campaign, visit)?);
    let name = if papers.rules.has_rounds() { "Your game" } else { "Battle" };
    let frame = Frame { live: Some((campaign.home() + "/stamp", papers.stamp())), ..Frame::of(campaign, name) };
    let (view, battle) = (&papers.view, papers.affairs.battles.iter().find(|battle| is_meant(battle.id, battle.place)));
    let to_report = battle.filter(|battle| battle.is_to_report());
    let whole = battle
        .filter(|it| it.is_to_report() || it.challenge.is_some())
        .map(|it| campaign.game.brief_for(it.id, Some(seat)))
        .transpose()?;
    let brief = whole.as_ref().or(view.knowledge.battles.iter().find(|brief| is_meant(brief.id, Some(brief.place))));
    let Some(title) = battle.map(|it| it.title.clone()).or(brief.map(|it| it.title(view.theatre))) else {
        let way_back = html! { a href=(campaign.home()) { "Back to your map" } };
        return Ok(
            frame.respond(visit, &html! { div.sheet { p { "No battle of yours is waiting there. " (way_back) } } })
        );
    };
    let (with, offers) = (papers.forms(visit), papers.offers_for(None));
    let briefing = html! {
        @if let Some(brief) = brief {
            article.card.brief #brief {
                h2 { "The brief" }
                (brief::situation(view, brief))
                @if let Some(battle) = to_report { (solo::enemy_orders(campaign, seat, battle, brief)) }
                (table::battle(view, brief, Some((&with, &offers))))
                div.parties { @for party in &brief.parties { (brief::party(view, brief, party)) } }
            }
        }
    };
    // The result is what is wanted first, unless the table has still to be laid.
    let is_laying = brief.and_then(|brief| brief.plan.as_ref()).is_some_and(|plan| plan.placer.is_some());
    let result =
        to_report.zip(brief).map(|(battle, brief)| result(campaign, visit, seat, battle, brief)).transpose()?;
    let body = html! {
        div.sheet.broad {
            section.card.wanted {
                p.eyebrow { (brief.map_or(view.date(), |brief| view.theatre.date(brief.turn)).label) button.small type="button" data-print hidden { "Print" } }
                h2 { (galloper_view::prose::capitalised(&title)) }
                @if let Some(battle) = battle { (standing(campaign, visit, seat, battle, papers.affairs.is_solo)) }
                @if result.is_some() { p.screen-only { @if is_laying { a href="#result" { "Go to the result" } } @else { a href="#brief" { "Read the brief" } } } }
            }
            @if is_laying { (briefing) }
            @if let Some(result) = &result { (result) }
            @if !is_laying { (briefing) }
            @if let Some(battle) = battle { (stories::card(campaign, visit, battle.id)?) }
        }
    };
    Ok(frame.respond(visit, &body))
}

fn standing(campaign: &Campaign, visit: &Visit, seat: SeatId, battle: &Fixture, is_solo: bool) -> Markup {
    let is_disputed = battle.wants == Wants::Agreement;
    let confirm = fixture::form(visit, "confirm", battle.id, |_| {
        html! { (forms::hidden("seen", battle.seen())) button.primary[!is_disputed] { @if is_disputed { "Accept this one" } @else { "Confirm it" } } }
    });
    let acceptance = answering::acceptance(campaign, visit, seat, battle);
    let name = |side| &*campaign.game.theatre().side(side).name;
    html! {
        @if let Some(game) = battle.challenge.filter(|game| game.stake.is_some()) {
            p { "The challenge of " strong { (name(game.sides[0])) } " to " strong { (name(game.sides[1])) } @if game.accepted.is_some() { " is accepted." } @else { " waits for an answer." } }
        }
        @if is_disputed { p.burden { "The result is disputed." } }
        @if battle.is_to_report() {
            (fixture::claims(battle, |claim| html! {
                @if !claim.is_own { (confirm) } @else if !is_disputed { p { "It waits for your opponent to confirm it." } }
            }))
        }
        @if !is_solo {
            p.hint { (battle.limit) }
            @if battle.claims.is_empty() && (acceptance.is_none() || battle.proposal.is_some()) { (fixture::date(campaign, visit, battle)) }
        }
        @if let Some(acceptance) = &acceptance { div.screen-only { (acceptance) } }
        (answering::ways_out(campaign, visit, seat, battle))
    }
}

/// Once a result has been entered the form is folded away, and filled in with his own side's or else the other's.
fn result(campaign: &Campaign, visit: &Visit, seat: SeatId, battle: &Fixture, brief: &Brief) -> Result<Markup> {
    let (game, latest) = (&campaign.game, battle.claims.iter().max_by_key(|claim| claim.is_own));
    let entered = latest.map(|claim| campaign.claimed(battle, claim.by)).transpose()?.flatten();
    let entered = entered.map(|result| result_form::filled_in(game, brief, &result));
    let form = fixture::form(visit, "result", battle.id, |draft| {
        let draft = entered.as_ref().filter(|_| draft.fields.is_empty()).unwrap_or(draft);
        html! { (result_form::fields(game, brief, draft)) button.primary { "Enter this result" } }
    });
    let quick = fixture::form(visit, "quick", battle.id, |_| {
        html! {
            p.hint { "The quick battle settles it with dice." }
            button { @if campaign.opponents(seat, battle).is_empty() { "Fight the quick battle" } @else { "Propose the quick battle" } }
        }
    });
    Ok(html! {
        section.card.result #result {
            @match latest {
                None => { h2 { "The result" } (form) },
                Some(claim) => (forms::folded("correct", if claim.is_own { "Change what you have entered" } else { "It ended otherwise" }, &form)),
            }
            div.screen-only { (forms::folded("quick", "No time for the table?", &quick)) }
        }
    })
}

pub fn act(campaign: &mut Campaign, visit: &Visit) -> Result<Response> {
    if visit.filled("verb").is_some() {
        return super::act(campaign, visit);
    }
    let (seat, (what, id)) = (campaign.own_seat()?, fixture::sent(visit)?);
    let note = match what {
        "date" => return fixture::propose_date(campaign, visit, id),
        "agree" => campaign.agree_date(seat, id, Some(campaign.read_date(Some(seat), visit.field("date"), None)?))?,
        "confirm" => campaign.confirm_battle(seat, id, Some(visit.field("seen")))?,
        "quick" => campaign.report_battle(seat, id, None)?,
        verb if campaign.game.rules().verb(verb).is_some() => answering::give(campaign, visit, seat, verb, id)?,
        _ => {
            let (game, battle) = (&campaign.game, campaign.fixture(Some(seat), id)?);
            campaign.check_reports(&battle)?;
            let result = result_form::read(game, &game.brief(id)?, visit)?;
            campaign.report_battle(seat, id, Some(result))?
        }
    };
    Ok(if campaign.fixture(Some(seat), id).is_ok() { visit.done(&note) } else { go_to(&campaign.home(), &note) })
}
