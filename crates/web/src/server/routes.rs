//! Every route, and who may use it. Links are sent to people and bookmarked, so a path is never changed.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;

use galloper_club::settings::links;
use galloper_club::{Club, Error, Result, Viewer};

use super::guards;
use super::handlers::{Route, disclosure, form, host_form, host_screen, host_upload, invited, screen, upload};
use super::requests::{blocking, drawing, failure};
use crate::commander::{self, reporting, roster, solo};
use crate::host::{self, backups, invite, league, reach};
use crate::manual::{self, Manual};
use crate::parts::page;
use crate::shared::{battlefield, games, gazette, joining, muster, replay, rules, screen as television};
use crate::umpire::{amend, battle, by_post, clock, desk, invitation, log, messages, seats};
use crate::{Visit, api, assets, editor};

fn table() -> Vec<(&'static str, Route)> {
    let seat = |viewer| matches!(viewer, Viewer::Seat(_));
    let umpire = |viewer| viewer == Viewer::Umpire;
    let organiser = |viewer| matches!(viewer, Viewer::Umpire | Viewer::Organiser);
    let public = |viewer| viewer == Viewer::Public;
    let pages = [
        ("/", get(async || page::front())),
        (links::REACHED, get(async |State(club): State<Arc<Club>>| blocking(move || reach::reached(&club)).await)),
        ("/battlefield", get(async |visit: Visit| blocking(move || battlefield::page(&visit)).await)),
        (
            "/battlefield/plan.{format}",
            get(async |visit: Visit| drawing(true, move || battlefield::picture(&visit)).await),
        ),
        ("/scenario.schema.json", get(async || blocking(schema).await)),
        ("/assets/{file}", get(assets::file)),
        ("/pictures/{digest}", get(picture)),
        ("/host/{token}", host_form(host::page, host::delete)),
        ("/host/{token}/new", host_form(host::seating, host::create)),
        ("/host/{token}/league", host_screen(league::page)),
        ("/host/{token}/league/map.svg", host_screen(league::map)),
        ("/host/{token}/league/upload", host_upload(league::page, league::create)),
        ("/host/{token}/solo", host_form(host::page, host::solo)),
        ("/host/{token}/invite", host_form(invite::page, invite::act)),
        ("/host/{token}/backups", host_form(backups::page, backups::act)),
        ("/host/{token}/scenarios/{scenario}/map.svg", host_screen(host::thumbnail)),
        ("/host/{token}/upload", host_upload(host::page, host::upload)),
        ("/host/{token}/drafts", host_form(host::page, editor::create)),
        ("/host/{token}/drafts/{draft}", host_form(editor::page, editor::act)),
        ("/host/{token}/drafts/{draft}/import", host_form(editor::import::page, editor::import::act)),
        ("/host/{token}/drafts/{draft}/upload", host_upload(editor::page, editor::upload)),
        ("/host/{token}/drafts/{draft}/balance", host_form(editor::balance::page, editor::balance::act)),
        ("/host/{token}/drafts/{draft}/proof", host_screen(editor::files::proof)),
        ("/host/{token}/drafts/{draft}/scenario.toml", host_screen(editor::files::scenario)),
        ("/host/{token}/drafts/{draft}/roster.csv", host_screen(editor::files::roster)),
        ("/play/{token}", form(seat, commander::page, commander::act)),
        ("/play/{token}/rules", screen(seat, rules::page)),
        ("/play/{token}/gazette", screen(seat, gazette::page)),
        ("/play/{token}/gazette/map.{format}", screen(seat, gazette::map)),
        ("/play/{token}/gazette/issue.{format}", screen(seat, gazette::export)),
        ("/play/{token}/replay", screen(seat, replay::page)),
        ("/play/{token}/seat", form(seat, commander::seat::page, commander::seat::act)),
        ("/play/{token}/battles/{place}", form(seat, reporting::page, reporting::act)),
        ("/play/{token}/games", form(seat, games::page, games::remove_story)),
        ("/play/{token}/games/upload", upload(seat, games::page, games::add_story)),
        ("/play/{token}/amend", form(seat, solo::amendments, solo::amend)),
        ("/play/{token}/roster", form(seat, roster::page, roster::act)),
        ("/play/{token}/muster", screen(seat, muster::page)),
        ("/play/{token}/roster.csv", screen(seat, muster::file)),
        ("/play/{token}/stamp", screen(seat, commander::stamp)),
        ("/play/{token}/map.{format}", screen(seat, commander::map)),
        ("/umpire/{token}", form(organiser, desk::page, desk::act)),
        ("/umpire/{token}/stamp", screen(organiser, desk::stamp)),
        ("/umpire/{token}/map.{format}", screen(organiser, desk::map)),
        ("/umpire/{token}/gazette", form(organiser, gazette::editor, gazette::edit)),
        ("/umpire/{token}/gazette/{turn}/upload", upload(organiser, gazette::editor, gazette::upload)),
        ("/umpire/{token}/games", form(organiser, games::page, games::remove_story)),
        ("/umpire/{token}/games/upload", upload(organiser, games::page, games::add_story)),
        ("/umpire/{token}/rules", form(organiser, rules::page, desk::obey)),
        ("/umpire/{token}/export", disclosure(organiser, seats::export)),
        ("/umpire/{token}/seats", form(organiser, seats::page, seats::act)),
        ("/umpire/{token}/invitation", form(organiser, invitation::page, invitation::act)),
        ("/umpire/{token}/clock", form(organiser, clock::page, clock::act)),
        ("/umpire/{token}/replay", screen(organiser, replay::page)),
        ("/umpire/{token}/muster", screen(umpire, muster::page)),
        ("/umpire/{token}/roster.csv", screen(umpire, muster::file)),
        ("/umpire/{token}/table", form(umpire, commander::page, commander::act)),
        ("/umpire/{token}/table/stamp", screen(umpire, commander::stamp)),
        ("/umpire/{token}/table/map.{format}", screen(umpire, commander::map)),
        ("/umpire/{token}/battles/{place}", form(umpire, battle::page, battle::act)),
        ("/umpire/{token}/messages", form(umpire, messages::page, desk::obey)),
        ("/umpire/{token}/house-rules", form(umpire, editor::house::in_play::page, editor::house::in_play::act)),
        ("/umpire/{token}/amend", form(umpire, amend::page, desk::obey)),
        ("/umpire/{token}/log", form(umpire, log::page, log::go_back)),
        ("/umpire/{token}/verify", screen(umpire, log::verify)),
        ("/umpire/{token}/post", form(umpire, by_post::page, by_post::act)),
        ("/umpire/{token}/post/upload", upload(umpire, by_post::page, by_post::upload)),
        ("/umpire/{token}/post/{seat}/mail.eml", screen(umpire, by_post::mail)),
        ("/umpire/{token}/seats/{seat}", form(umpire, commander::page, commander::act)),
        ("/umpire/{token}/seats/{seat}/map.{format}", screen(umpire, commander::map)),
        ("/join/{token}", invited(joining::page, joining::act)),
        ("/gazette/{token}", screen(public, gazette::page)),
        ("/gazette/{token}/games", screen(public, games::page)),
        ("/gazette/{token}/screen", screen(public, television::page)),
        ("/gazette/{token}/screen/stamp", screen(public, television::stamp)),
        ("/gazette/{token}/rules", screen(public, rules::page)),
        ("/gazette/{token}/replay", screen(public, replay::page)),
        ("/gazette/{token}/calendar.ics", screen(public, clock::calendar)),
        ("/gazette/{token}/issue.{format}", screen(public, gazette::export)),
        ("/gazette/{token}/map.{format}", screen(public, gazette::map)),
    ];
    pages.into_iter().chain(api::routes()).collect()
}

pub fn paths() -> Vec<&'static str> {
    table().into_iter().map(|(path, _)| path).collect()
}

/// All but the manual, which the program itself holds.
pub fn router(club: Arc<Club>) -> Router {
    with_manual(club, |_| None)
}

pub fn with_manual(club: Arc<Club>, manual: Manual) -> Router {
    let routes = table().into_iter().fold(Router::new(), |router, (path, route)| router.route(path, route));
    routes
        .route("/manual", get(async || Redirect::to(manual::CONTENTS)))
        .route("/manual/{*file}", get(async move |visit: Visit| blocking(move || manual::file(manual, &visit)).await))
        .route(
            "/api/{*call}",
            axum::routing::any(async || {
                api::refusal(StatusCode::NOT_FOUND, "There is no such call; /api/v1/openapi.json lists them.")
            }),
        )
        .fallback(async || failure(&Error::UnknownLink))
        .layer(axum::middleware::from_fn(guards::guard))
        .layer(tower_http::compression::CompressionLayer::new())
        .with_state(club)
}

fn schema() -> Result<Response> {
    Ok(axum::Json(galloper_scenario::schema(galloper_club::bundled::RULEBOOKS)).into_response())
}

/// Its name cannot be guessed, and only a page that shows the map gives it out.
async fn picture(State(club): State<Arc<Club>>, visit: Visit) -> Response {
    let headers =
        [(header::CONTENT_TYPE, "image/jpeg"), (header::CACHE_CONTROL, "private, max-age=31536000, immutable")];
    blocking(move || {
        Ok((headers, club.picture(visit.param("digest"))?.ok_or(Error::UnknownLink)?.jpeg()).into_response())
    })
    .await
}
