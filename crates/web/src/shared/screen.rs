//! The shop's screen: the map, the table and the day's games on one page that keeps itself current. It is under the
//! gazette's link, and shows what the public knows.

use std::hash::{DefaultHasher, Hash, Hasher};

use axum::response::{IntoResponse, Response};
use galloper_atlas::Medium;
use galloper_club::settings::zone;
use galloper_club::{Campaign, KnownGame, Result, Viewer, standings, wording};
use galloper_engine::world::Decision;
use galloper_view::{TableRow, Theatre};
use jiff::{SignedDuration, Timestamp};
use maud::{Markup, html};

use crate::Visit;
use crate::parts::{Frame, board};

/// Lines for the games that are to be played and those that have been, of which the latter get what is left.
const MOST_GAMES: usize = 9;
/// A longer table is in two columns.
const LONGEST_COLUMN: usize = 14;
/// A club night that runs past midnight is still the same night.
const SMALL_HOURS: SignedDuration = SignedDuration::from_hours(4);

fn table(theatre: &Theatre, rows: &[TableRow]) -> Markup {
    html! {
        table {
            thead { tr { th colspan="2" { "Side" } th.figure.games { "Games" } th.figure { "Places" } th.figure { "Points" } } }
            tbody { @for row in rows { tr {
                td.figure { (row.rank) } td { (board::side(theatre, row.side)) }
                td.figure.games { (row.games.played()) } td.figure { (row.places) } td.figure { strong { (row.points) } }
            } } }
        }
    }
}

/// `lead` is which of its sides comes first.
fn game_line(theatre: &Theatre, game: &KnownGame, lead: usize, joint: &str, remark: &str) -> Markup {
    let [first, second] = [lead, 1 - lead].map(|index| board::side(theatre, game.record.sides[index]));
    html! { li { b { (remark) } span { (first) " " i { (joint) } " " (second) } span.quiet { (wording::stake(theatre, &game.record)) } } }
}

fn result_line(theatre: &Theatre, game: &KnownGame) -> Markup {
    let (winner, record) = (game.record.winner(), &game.record);
    let lead = usize::from(winner == Some(record.sides[1]));
    let score = record.score.map(|score| format!("{}–{}", score[lead], score[1 - lead])).unwrap_or_default();
    game_line(theatre, game, lead, if winner.is_some() { "beat" } else { "drew with" }, &score)
}

fn night(campaign: &Campaign, time: Timestamp) -> jiff::civil::Date {
    zone(&campaign.arrangements.zone).to_datetime(time.saturating_sub(SMALL_HOURS).unwrap_or(time)).date()
}

/// All but the map.
fn panel(campaign: &Campaign) -> Result<Markup> {
    let (view, games, zone) =
        (campaign.game.public_view(), campaign.games(Viewer::Public)?, zone(&campaign.arrangements.zone));
    let (theatre, rows) = (view.theatre, standings(&view, &games));
    let night = |time| night(campaign, time);
    let open = games.iter().filter(|game| game.record.decision.is_none());
    let mut open = Vec::from_iter(open.map(|game| (campaign.date_of(game, Viewer::Public), game)));
    open.sort_by_key(|(date, _)| date.unwrap_or(Timestamp::MAX));
    let tonight =
        Vec::from_iter(open.extract_if(.., |(date, _)| date.is_some_and(|date| night(date) == night(campaign.now()))));
    let (heading, listed, clock) =
        if tonight.is_empty() { ("To be played", &open, "%-d %b") } else { ("Tonight", &tonight, "%H:%M") };
    // Tonight's are all shown, if need be in smaller print.
    let room = if tonight.is_empty() { MOST_GAMES * 2 / 3 } else { tonight.len() };
    let shown = &listed[..listed.len().min(room)];
    let more = open.len() + tonight.len() - shown.len();
    let played =
        games.iter().rev().filter(|game| matches!(game.record.decision, Some(Decision::Won(_) | Decision::Drawn)));
    let played = Vec::from_iter(played.take(MOST_GAMES.saturating_sub(shown.len())));
    let columns = rows.len().div_ceil(LONGEST_COLUMN).clamp(1, 2);
    let remark = |game: &KnownGame, date: Option<Timestamp>| match view
        .knowledge
        .league
        .challenges
        .iter()
        .find(|it| it.id == game.record.id)
    {
        Some(challenge) if challenge.is_disputed() => "disputed".into(),
        _ => date.map(|date| zone.to_datetime(date).strftime(clock).to_string()).unwrap_or_default(),
    };
    let lines = rows.len().div_ceil(columns) + shown.len() + played.len();
    Ok(html! {
        aside.double[columns > 1].many[columns > 1 || lines > 22].crowded[lines > 32] {
            header {
                h2 { (campaign.record.name) }
                p { @if let Some(verdict) = wording::verdict(&view) { (verdict) } @else {
                    (view.date().label) @if campaign.game.rules().has_rounds() { " of " (theatre.dates.len()) }
                    @if let Some(end) = campaign.timing.round.deadline { ", until " (zone.to_datetime(end).strftime("%A %-d %B, %H:%M").to_string()) }
                } }
            }
            div.tables { @for part in rows.chunks(rows.len().div_ceil(columns).max(1)) { (table(theatre, part)) } }
            @if rows.is_empty() { p { "Nobody has joined yet." } }
            @if !shown.is_empty() { section {
                h3 { (heading) @if more > 0 { span.quiet { (more) " more to come" } } }
                ul { @for (date, game) in shown { (game_line(theatre, game, 0, "v", &remark(game, *date))) } }
            } }
            @if !played.is_empty() { section { h3 { "Latest results" } ul { @for game in played { (result_line(theatre, game)) } } } }
        }
    })
}

/// It is asked for every few seconds, so it reads no games. It changes with nothing that is secret.
fn fingerprint(campaign: &Campaign) -> Result<String> {
    let (view, mut hasher) = (campaign.game.public_view(), DefaultHasher::new());
    let (known, on_the_map) = (view.knowledge, Vec::from_iter(view.forces().filter(|(_, force)| force.at.is_some())));
    let shown = (&known.places, on_the_map, &known.league, &known.verdict, &view.theatre.sides, view.clock.turn);
    serde_json::to_string(&shown).unwrap_or_default().hash(&mut hasher);
    (campaign.public_diary()?, campaign.timing.round.deadline, night(campaign, campaign.now())).hash(&mut hasher);
    Ok(format!("{:x}", hasher.finish()))
}

pub fn stamp(campaign: &Campaign, _: &Visit) -> Result<Response> {
    Ok(fingerprint(campaign)?.into_response())
}

pub fn page(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    let (panel, map) = (panel(campaign)?, wording::maps::seat_map(&campaign.game.public_view(), Medium::Page));
    let live = Some((format!("{}/stamp", visit.path), fingerprint(campaign)?));
    let body = html! { div.television { div.chart { (map) } (panel) } };
    Ok(Frame { live, ..Frame::titled(&campaign.record.name, "The shop's screen") }.respond(visit, &body))
}
