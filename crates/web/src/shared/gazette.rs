//! The gazette: each turn's public report with its map, and the page on which the umpire writes his part.

use axum::response::Response;
use galloper_atlas::Medium;
use galloper_club::gazette::{self, Article};
use galloper_club::settings::links;
use galloper_club::wording::news::News;
use galloper_club::wording::{self, maps};
use galloper_club::{Campaign, Error, Issue, Result};
use galloper_view::{Kind, Turn, View, refuse};
use maud::{Markup, html};

use crate::parts::{Frame, board, dispatches, forms};
use crate::{Visit, go_to};

/// The issue asked for, or else the latest. Before any is published there is only the opening map.
fn issue(campaign: &Campaign, visit: &Visit) -> Result<(Vec<Turn>, Option<Issue>)> {
    let turns = campaign.issues_out()?;
    let turn = visit.number("turn").ok().map(Turn).filter(|turn| turns.contains(turn)).or(turns.last().copied());
    Ok((turns, turn.map(|turn| campaign.issue(turn)).transpose()?))
}

fn view<'a>(campaign: &'a Campaign, issue: Option<&'a Issue>) -> View<'a> {
    issue.map_or(campaign.game.public_view(), |issue| campaign.view_of_issue(issue))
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
    let (view, rules) = (view(campaign, issue.as_ref()), campaign.home() + "/rules");
    let is_blind = view.forces().next().is_none();
    let news = |proclaimed| {
        issue.iter().flat_map(|issue| &issue.news).filter(move |item| (item.kind == Kind::Proclamation) == proclaimed)
    };
    let stories = News::of(&view, news(false));
    let body = html! {
        div.sheet.broad.gazette {
            (turn_links(campaign, visit, &turns, view.clock.turn))
            h2.headline { (view.date().label) @if issue.as_ref().is_some_and(|it| it.knowledge.is_none()) { ", so far" } }
            @if let Some(headline) = stories.headline() { p.banner { (headline) } }
            @if let Some(verdict) = wording::verdict(&view) { p.verdict { (verdict) } }
            @match &issue {
                Some(issue) => @for paragraph in issue.narrative.split("\n\n").filter(|text| !text.is_empty()) { p.narrative { (paragraph) } },
                None => p.narrative { (view.theatre.about) " The first issue " @if campaign.gazette_is_true() { "runs some turns behind the armies." } @else { "will follow the first turn." } },
            }
            (board::map(&maps::gazette_map(&view, &stories, Medium::Page), Some(&format!("{}/map.png?turn={}", visit.path, view.clock.turn.0))))
            div.parties {
                section.card {
                    h2 { "From the front" }
                    @if let Some(lull) = gazette::lull(&view, &stories) { p.quiet { (lull) } }
                    (dispatches::news(&stories, "issue", &rules))
                }
                div {
                    @if news(true).next().is_some() { section.card { h2 { "Proclamations" } (dispatches::list(news(true), &rules)) } }
                    (board::affairs(&view))
                    section.card { @if !view.knowledge.league.table.is_empty() { h2 { "Standings" } (super::games::table(&view, &[])) } @else if !is_blind { h2 { "Standings" } (board::standings(&view)) } (board::as_list(&view)) }
                }
            }
            div.plates {
                @for it in issue.iter().flat_map(|issue| &issue.photographs) { figure { img src={ "/pictures/" (it.digest) } alt=(if it.caption.is_empty() { "A photograph" } else { &it.caption }) loading="lazy"; figcaption { (it.caption) } } }
                @for (caption, svg) in gazette::charts(campaign, issue.as_ref().map_or(Turn(0), |issue| issue.turn))? { figure { (svg) figcaption { (caption) } } }
            }
            @if issue.is_some() { p.hint { (view.theatre.about) } }
        }
    };
    let exports = html! { @if let Some(issue) = &issue {
        p.issues { "For a blog:" @for (ending, label) in [("html", "HTML"), ("zip", "Markdown with its pictures")] { a href={ (visit.path) "/issue." (ending) "?turn=" (issue.turn.0) } download { (label) } } }
    } };
    Ok(Frame::of(campaign, "The gazette").respond(visit, &html! { (body) (exports) }))
}

pub fn export(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    let Some(issue) = issue(campaign, visit)?.1 else { refuse!("No issue is out yet.") };
    let article = Article::of(campaign, issue.turn)?;
    let title = format!("{} {}", campaign.record.name, campaign.game.theatre().date(issue.turn).label);
    match visit.param("format") {
        "html" => Ok(board::download(&title, "html", "text/html; charset=utf-8", article.html()?.into())),
        "zip" => Ok(board::download(&title, "zip", "application/zip", article.zip()?)),
        _ => Err(Error::UnknownLink),
    }
}

pub fn map(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    let (_, issue) = issue(campaign, visit)?;
    let view = view(campaign, issue.as_ref());
    let news = News::of(&view, issue.iter().flat_map(|issue| &issue.news));
    board::picture(campaign.self_contained(maps::gazette_map(&view, &news, Medium::File))?, visit.param("format"))
}

pub fn editor(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    let begun = campaign.issues();
    let asked = visit.number("turn").ok().map(Turn).filter(|turn| begun.contains(turn));
    let turn = asked.or(campaign.rows.published_turns()?.pop()).unwrap_or(begun[0]);
    let (issue, proclamations) = (campaign.rows.issue(turn, false)?, campaign.rows.proclamations(turn)?);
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
                    @if issue.knowledge.is_some() || campaign.game.rules().has_rounds() { "This issue is out, and readers see your changes at once. " }
                    @else { "What you write now goes out with the turn's results. " }
                    a href={ (public) "?turn=" (turn.0) } { "Read the gazette" }
                }
                @if issue.is_outdated { p.refusal { "This turn has been played again with other results, so readers do not see your account. Put it right, and save it." } }
                (form)
            }
            section.card {
                h2 { "Photographs" }
                div.plates { @for it in &issue.photographs { figure {
                    img src={ "/pictures/" (it.digest) } alt=(if it.caption.is_empty() { "A photograph" } else { &it.caption });
                    figcaption { (it.caption) (forms::form(visit, "photograph", |_| html! { (forms::hidden("turn", turn.0)) button.small name="remove" value=(it.digest) { "Take it out" } })) }
                } } }
                (forms::upload(&format!("{}/{}", visit.path, turn.0), "photograph", "A photograph", &html! { label { "Caption" input name="caption" maxlength="300"; } button { "Add it" } }))
                p.hint { "Where and when it was taken is removed from it." }
            }
        }
    };
    Ok(Frame::umpire(campaign, "Write the gazette").respond(visit, &body))
}

fn turn_sent(campaign: &Campaign, visit: &Visit) -> Result<Turn> {
    Some(Turn(visit.number("turn")?)).filter(|turn| campaign.issues().contains(turn)).ok_or(Error::UnknownLink)
}

pub fn edit(campaign: &mut Campaign, visit: &Visit) -> Result<Response> {
    let turn = turn_sent(campaign, visit)?;
    let printed: Vec<usize> = visit.all("print").filter_map(|place| place.parse().ok()).collect();
    match visit.filled("remove") {
        Some(digest) => campaign.remove_photograph(turn, digest)?,
        None => campaign.edit_gazette(turn, Some(visit.field("text")), Some(&printed))?,
    }
    Ok(go_to(&format!("{}?turn={}&note=Saved.", visit.path, turn.0), ""))
}

pub fn upload(campaign: &mut Campaign, visit: &Visit) -> Result<Response> {
    let turn = turn_sent(campaign, visit)?;
    campaign.add_photograph(turn, &visit.files[0].bytes, visit.field("caption"))?;
    Ok(go_to(&format!("{}?turn={}", visit.path, turn.0), ""))
}
