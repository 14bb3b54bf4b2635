//! Every route, and who may use it. Links are sent to people and bookmarked, so a path is never changed.

use std::sync::Arc;

use axum::Router;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};

use tokio::sync::Semaphore;

use super::parts::page;
use super::{
    Visit, amend, api, assets, backups, battle, battlefield, by_post, clock, commander, desk, editor, gazette, guards,
    host, invite, log, messages, muster, replay, reporting, rules, seats, solo,
};
use crate::error::{Error, Result};
use crate::service::{Campaign, Club, Key};

use crate::store::Door;

const LARGEST_UPLOAD: usize = 64 << 20;

fn table() -> Vec<(&'static str, MethodRouter<Arc<Club>>)> {
    let seat = |door| matches!(door, Door::Seat(_));
    let umpire = |door| door == Door::Umpire;
    let organiser = |door| matches!(door, Door::Umpire | Door::Organiser);
    let public = |door| door == Door::Gazette;
    let large = |route: MethodRouter<Arc<Club>>| route.layer(DefaultBodyLimit::max(LARGEST_UPLOAD));
    let pages = [
        ("/", get(async || page::front())),
        ("/battlefield", get(async |visit: Visit| blocking(move || battlefield::page(&visit)).await)),
        (
            "/battlefield/plan.{format}",
            get(async |visit: Visit| drawing(true, move || battlefield::picture(&visit)).await),
        ),
        ("/scenario.schema.json", get(async || blocking(schema).await)),
        ("/assets/{file}", get(assets::file)),
        ("/pictures/{digest}", get(picture)),
        ("/host/{token}", hosting(host::page, Some(host::delete))),
        ("/host/{token}/new", hosting(host::seating, Some(host::create))),
        ("/host/{token}/solo", hosting(host::page, Some(host::solo))),
        ("/host/{token}/invite", hosting(invite::page, Some(invite::act))),
        ("/host/{token}/backups", hosting(backups::page, Some(backups::act))),
        ("/host/{token}/scenarios/{scenario}/map.svg", hosting(host::thumbnail, None)),
        ("/host/{token}/upload", large(post(host::upload)).merge(hosting(editor::back_from_upload, None))),
        ("/host/{token}/drafts", hosting(host::page, Some(editor::create))),
        ("/host/{token}/drafts/{draft}", hosting(editor::page, Some(editor::act))),
        ("/host/{token}/drafts/{draft}/import", hosting(editor::import::page, Some(editor::import::act))),
        (
            "/host/{token}/drafts/{draft}/upload",
            large(post(editor::upload)).merge(hosting(editor::back_from_upload, None)),
        ),
        ("/host/{token}/drafts/{draft}/balance", hosting(editor::balance::page, Some(editor::balance::act))),
        ("/host/{token}/drafts/{draft}/proof", hosting(editor::files::proof, None)),
        ("/host/{token}/drafts/{draft}/scenario.toml", hosting(editor::files::scenario, None)),
        ("/host/{token}/drafts/{draft}/roster.csv", hosting(editor::files::roster, None)),
        ("/play/{token}", form(seat, commander::page, commander::act)),
        ("/play/{token}/rules", screen(seat, rules::page)),
        ("/play/{token}/gazette", screen(seat, gazette::page)),
        ("/play/{token}/gazette/map.{format}", screen(seat, gazette::map)),
        ("/play/{token}/gazette/issue.{format}", screen(seat, gazette::export)),
        ("/play/{token}/replay", screen(seat, replay::page)),
        ("/play/{token}/seat", form(seat, commander::seat::page, commander::seat::act)),
        ("/play/{token}/battles/{place}", form(seat, reporting::page, reporting::act)),
        ("/play/{token}/amend", form(seat, solo::amendments, solo::amend)),
        ("/play/{token}/route", screen(seat, commander::route)),
        ("/play/{token}/muster", screen(seat, muster::page)),
        ("/play/{token}/roster.csv", screen(seat, muster::file)),
        ("/play/{token}/stamp", screen(seat, commander::stamp)),
        ("/play/{token}/map.{format}", screen(seat, commander::map)),
        ("/umpire/{token}", form(organiser, desk::page, desk::act)),
        ("/umpire/{token}/stamp", screen(organiser, desk::stamp)),
        ("/umpire/{token}/map.{format}", screen(organiser, desk::map)),
        ("/umpire/{token}/gazette", form(organiser, gazette::editor, gazette::edit)),
        ("/umpire/{token}/gazette/{turn}/upload", large(post(gazette::upload))),
        ("/umpire/{token}/rules", form(organiser, rules::page, desk::obey)),
        ("/umpire/{token}/export", disclosure(organiser, seats::export)),
        ("/umpire/{token}/seats", form(organiser, seats::page, seats::act)),
        ("/umpire/{token}/clock", form(organiser, clock::page, clock::act)),
        ("/umpire/{token}/replay", screen(organiser, replay::page)),
        ("/umpire/{token}/muster", screen(umpire, muster::page)),
        ("/umpire/{token}/roster.csv", screen(umpire, muster::file)),
        ("/umpire/{token}/table", form(umpire, commander::page, commander::act)),
        ("/umpire/{token}/table/stamp", screen(umpire, commander::stamp)),
        ("/umpire/{token}/table/map.{format}", screen(umpire, commander::map)),
        ("/umpire/{token}/battles/{place}", form(umpire, battle::page, battle::act)),
        ("/umpire/{token}/messages", form(umpire, messages::page, desk::obey)),
        ("/umpire/{token}/amend", form(umpire, amend::page, desk::obey)),
        ("/umpire/{token}/log", form(umpire, log::page, log::go_back)),
        ("/umpire/{token}/verify", screen(umpire, log::verify)),
        ("/umpire/{token}/post", form(umpire, by_post::page, by_post::act)),
        ("/umpire/{token}/post/upload", large(post(by_post::upload))),
        ("/umpire/{token}/post/{seat}/mail.eml", screen(umpire, by_post::mail)),
        ("/umpire/{token}/seats/{seat}", form(umpire, commander::page, commander::act)),
        ("/umpire/{token}/seats/{seat}/map.{format}", screen(umpire, commander::map)),
        ("/umpire/{token}/seats/{seat}/route", screen(umpire, commander::route)),
        ("/gazette/{token}", screen(public, gazette::page)),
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

pub fn router(club: Arc<Club>) -> Router {
    let routes = table().into_iter().fold(Router::new(), |router, (path, route)| router.route(path, route));
    routes
        .route(
            "/api/{*call}",
            axum::routing::any(async || {
                api::refusal(StatusCode::NOT_FOUND, "There is no such call; /api/v1/openapi.json lists them.")
            }),
        )
        .fallback(async || Error::UnknownLink)
        .layer(axum::middleware::from_fn_with_state(Arc::default(), guards::guard))
        .layer(tower_http::compression::CompressionLayer::new())
        .with_state(club)
}

fn schema() -> Result<Response> {
    Ok(axum::Json(galloper_scenario::schema(crate::bundled::RULEBOOKS)).into_response())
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

type Admits = fn(Door) -> bool;
type Page = fn(&Campaign, &Visit) -> Result<Response>;
type Action = fn(&mut Campaign, &Visit) -> Result<Response>;
type HostPage = fn(&Club, &Visit) -> Result<Response>;

/// Runs work that waits on the disk where it holds up no other request.
pub(super) async fn blocking(work: impl FnOnce() -> Result<Response> + Send + 'static) -> Response {
    let outcome = tokio::task::spawn_blocking(work).await;
    outcome.map_or_else(
        |_| page::trouble(StatusCode::INTERNAL_SERVER_ERROR, "Galloper met a fault of its own. Nothing was changed."),
        IntoResponse::into_response,
    )
}

/// As [`blocking`], for a page or a picture. More of them at once would take more memory, and be drawn no sooner. Pictures
/// are slow and have a queue of their own, so that no page waits for them.
pub(super) async fn drawing(is_a_picture: bool, work: impl FnOnce() -> Result<Response> + Send + 'static) -> Response {
    static PAGES: Semaphore = Semaphore::const_new(4);
    static PICTURES: Semaphore = Semaphore::const_new(2);
    let permit = if is_a_picture { &PICTURES } else { &PAGES }.acquire().await;
    blocking(move || (work(), permit).0).await
}

/// Refuses a link that may not upload, before a large upload is read.
pub(super) async fn admitted(
    club: &Arc<Club>,
    token: &str,
    admits: impl Fn(&Campaign) -> bool + Send + 'static,
) -> Result<()> {
    let (club, token) = (club.clone(), token.to_owned());
    let look =
        move || club.read(Key::Link(&token), |campaign| admits(campaign).then_some(()).ok_or(Error::UnknownLink));
    tokio::task::spawn_blocking(look).await.unwrap_or(Err(Error::UnknownLink))
}

fn show(club: &Club, visit: &Visit, admits: Admits, page: Page) -> Result<Response> {
    club.read(Key::Link(visit.token()), |campaign| {
        if admits(campaign.door) { page(campaign, visit) } else { Err(Error::UnknownLink) }
    })
}

fn screen(admits: Admits, page: Page) -> MethodRouter<Arc<Club>> {
    get(async move |State(club): State<Arc<Club>>, visit: Visit| {
        drawing(guards::is_a_picture(&visit.path), move || show(&club, &visit, admits, page)).await
    })
}

/// A screen whose forms post back to it.
fn form(admits: Admits, page: Page, work: Action) -> MethodRouter<Arc<Club>> {
    screen(admits, page).merge(action(admits, page, work))
}

/// A file that gives secrets away, so that making it may have to be told of.
fn disclosure(admits: Admits, work: Action) -> MethodRouter<Arc<Club>> {
    get(async move |State(club): State<Arc<Club>>, visit: Visit| {
        blocking(move || act(&club, &visit, admits, work)).await
    })
}

fn act(club: &Club, visit: &Visit, admits: Admits, action: Action) -> Result<Response> {
    club.change(Key::Link(visit.token()), |campaign| {
        if admits(campaign.door) { action(campaign, visit) } else { Err(Error::UnknownLink) }
    })
}

fn action(admits: Admits, page: Page, action: Action) -> MethodRouter<Arc<Club>> {
    post(async move |State(club): State<Arc<Club>>, visit: Visit| {
        blocking(move || {
            let outcome = act(&club, &visit, admits, action);
            or_again(outcome, visit, |visit| show(&club, visit, admits, page))
        })
        .await
    })
}

fn hosting(page: HostPage, action: Option<HostPage>) -> MethodRouter<Arc<Club>> {
    let handler = |work: HostPage| {
        async move |State(club): State<Arc<Club>>, visit: Visit| {
            blocking(move || {
                host::admit(&club, visit.token())?;
                or_again(work(&club, &visit), visit, |visit| page(&club, visit))
            })
            .await
        }
    };
    action.into_iter().fold(get(handler(page)), |routes, action| routes.post(handler(action)))
}

/// After a refusal, draws the page again with the reason and with all that was typed.
pub(super) fn or_again(
    outcome: Result<Response>,
    visit: Visit,
    page: impl FnOnce(&Visit) -> Result<Response>,
) -> Result<Response> {
    match outcome {
        Err(refusal @ (Error::Refused(_) | Error::Faults(_))) => {
            Ok((StatusCode::UNPROCESSABLE_ENTITY, page(&visit.refused(refusal.to_string()))?).into_response())
        }
        other => other,
    }
}

impl Error {
    pub(super) fn status(&self) -> StatusCode {
        match self {
            Self::UnknownLink => StatusCode::NOT_FOUND,
            Self::Refused(_) | Self::Faults(_) => StatusCode::UNPROCESSABLE_ENTITY,
            Self::DiskFull => StatusCode::INSUFFICIENT_STORAGE,
            _ => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        page::trouble(self.status(), &self.to_string())
    }
}
