//! The gazette: each turn's public report with its map, and the page on which the umpire writes his part.

use axum::response::Response;
use galloper_atlas::Medium;
use galloper_view::{Clock, Kind, Turn, View};
use maud::{Markup, html};

use super::parts::page::Frame;
use super::parts::{board, dispatches, forms};
use super::visit::go_to;
use super::{Visit, links};
use crate::error::{Error, Result};
use crate::service::Campaign;
use crate::store::Issue;
use crate::{maps, wording};

/// The issue asked for, or else the latest. Before any is published there is only the opening map.
fn issue(campaign: &Campaign, visit: &Visit) -> Result<(Vec<Turn>, Option<Issue>)> {
    let turns = campaign.rows.published_turns()?;
    let turn = visit.number("turn").ok().map(Turn).filter(|turn| turns.contains(turn)).or(turns.last().copied());
    Ok((turns, turn.map(|turn| campaign.rows.issue(turn)).transpose()?))
}

fn view<'a>(campaign: &'a Campaign, issue: Option<&'a Issue>) -> View<'a> {
    let present = campaign.game.public_view();
    let then = issue.and_then(|issue| Some((issue.turn, issue.knowledge.as_ref()?)));
    then.map_or(present, |(turn, knowledge)| View { knowledge, clock: Clock { turn, ..present.clock }, ..present })
}

fn turn_links(campaign: &Campaign, visit: &Visit, turns: &[Turn], shown: Turn) -> Markup {
    html! {
        nav.issues aria-label="Issues" {
            @for &turn in turns {
                a href={ (visit.path) "?turn=" (turn.0) } aria-current=[(turn == shown).then_some("page")] { (campaign.game.theatre().date(turn).label) }
            }
        }
    }
}

pub fn page(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    let (turns, issue) = issue(campaign, visit)?;
    // A seat reads it under its own link, so as to have the way back to its orders.
    let home = visit.path.trim_end_matches("/gazette");
    let (view, rules) = (view(campaign, issue.as_ref()), format!("{home}/rules"));
    let is_blind = view.forces().next().is_none();
    let news = |proclaimed| {
        issue.iter().flat_map(|issue| &issue.news).filter(move |item| (item.kind == Kind::Proclamation) == proclaimed)
    };
    let body = html! {
            div.sheet.broad.gazette {
                (turn_links(campaign, visit, &turns, view.clock.turn))
                h2.headline { (view.date().label) }
                @if let Some(verdict) = wording::verdict(&view) { p.verdict { (verdict) } }
                @match &issue {
                    Some(issue) => @for paragraph in issue.narrative.split("\n\n").filter(|text| !text.is_empty()) { p.narrative { (paragraph) } },
                    None => p.narrative { (view.theatre.about) " The first issue will follow the first turn." },
                }
                (board::map(&maps::seat_map(&view, Medium::Page), Some(&format!("{}/map.png?turn={}", visit.path, view.clock.turn.0))))
                div.parties {
                    section.card {
                        h2 { "From the front" }
                        @if news(false).next().is_none() { p.quiet { @if is_blind { "The armies move in secret. Where they went will be shown when the campaign is over." } @else { "All is quiet." } } }
                        (dispatches::list(news(false), &rules))
                    }
                    div {
                        @if news(true).next().is_some() { section.card { h2 { "Proclamations" } (dispatches::list(news(true), &rules)) } }
                        (board::affairs(&view))
    section.card { @if !is_blind { h2 { "Standings" } (board::standings(&view)) } (board::as_list(&view)) }
                    }
                }
            }
        };
    let nav = if home == visit.path {
        vec![("Rules", rules), ("Gazette", visit.path.clone())]
    } else {
        super::commander::nav(campaign.game.rules(), home)
    };
    Ok(Frame { nav, ..Frame::titled(&campaign.record.name, "The gazette") }.respond(visit, &body))
}

pub fn map(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    board::picture(
        campaign.self_contained(maps::seat_map(&view(campaign, issue(campaign, visit)?.1.as_ref()), Medium::File))?,
        visit.param("format"),
    )
}

pub fn editor(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    let begun = campaign.issues();
    let asked = visit.number("turn").ok().map(Turn).filter(|turn| begun.contains(turn));
    let turn = asked.or(campaign.rows.published_turns()?.pop()).unwrap_or(begun[0]);
    let (issue, proclamations) = (campaign.rows.issue(turn)?, campaign.rows.proclamations(turn)?);
    let public = links::gazette(&campaign.record.gazette_token);
    let form = forms::form(visit, &format!("issue/{}", turn.0), |draft| {
        html! {
            (forms::hidden("turn", turn.0))
            label { "Your account of the turn" textarea name="text" rows="10" { (draft.filled("text").unwrap_or(&issue.narrative)) } }
            @if !proclamations.is_empty() { h3 { "Proclamations to print" } }
            @for (place, (_, proclamation, printed)) in (1..).zip(&proclamations) {
                label.tick { input type="checkbox" name="print" value=(place) checked[*printed]; (proclamation.text) }
                blockquote { (proclamation.body.as_deref().unwrap_or_default()) }
            }
            button.primary { "Save" }
        }
    });
    let body = html! {
        div.sheet {
            (turn_links(campaign, visit, &begun, turn))
            section.card {
                h2 { (campaign.game.theatre().date(turn).label) }
                p {
                    @if issue.knowledge.is_some() { "This issue is out, and readers see your changes at once. " }
                    @else { "What you write now goes out with the turn's results. " }
                    a href={ (public) "?turn=" (turn.0) } { "Read the gazette" }
                }
                (form)
            }
        }
    };
    Ok(Frame::umpire(campaign, "Write the gazette").respond(visit, &body))
}

pub fn edit(campaign: &mut Campaign, visit: &Visit) -> Result<Response> {
    let turn =
        Some(Turn(visit.number("turn")?)).filter(|turn| campaign.issues().contains(turn)).ok_or(Error::UnknownLink)?;
    let printed: Vec<usize> = visit.all("print").filter_map(|place| place.parse().ok()).collect();
    campaign.edit_gazette(turn, Some(visit.field("text")), Some(&printed))?;
    Ok(go_to(&format!("{}?turn={}&note=Saved.", visit.path, turn.0), ""))
}
