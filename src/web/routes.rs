//! Every route, and who may use it. Links are sent to people and bookmarked, so a path is never changed.

use std::sync::Arc;

use axum::Router;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};

use super::parts::page;
use super::{
    Visit, amend, assets, battle, battlefield, commander, desk, editor, gazette, host, log, messages, muster, rules,
    seats,
};
use crate::error::{Error, Result};
use crate::service::{Campaign, Club, Key};
use crate::store::Door;

const LARGEST_UPLOAD: usize = 64 << 20;

pub fn router(club: Arc<Club>) -> Router {
    let seat = |door| matches!(door, Door::Seat(_));
    let umpire = |door| door == Door::Umpire;
    let public = |door| door == Door::Gazette;
    Router::new()
        .route("/", get(async || page::front()))
        .route("/battlefield", get(async |visit: Visit| blocking(move || battlefield::page(&visit)).await))
        .route(
            "/battlefield/plan.{format}",
            get(async |visit: Visit| blocking(move || battlefield::picture(&visit)).await),
        )
        .route("/scenario.schema.json", get(async || axum::Json(galloper_scenario::schema(crate::bundled::RULEBOOKS))))
        .route("/assets/{file}", get(assets::file))
        .route("/host/{token}", hosting(host::page, None))
        .route("/host/{token}/new", hosting(host::seating, Some(host::create)))
        .route("/host/{token}/scenarios/{scenario}/map.svg", hosting(host::thumbnail, None))
        .route("/host/{token}/upload", post(host::upload).layer(DefaultBodyLimit::max(LARGEST_UPLOAD)))
        .route("/host/{token}/drafts", hosting(host::page, Some(editor::create)))
        .route("/host/{token}/drafts/{draft}", hosting(editor::page, Some(editor::act)))
        .route("/host/{token}/drafts/{draft}/import", hosting(editor::import::page, Some(editor::import::act)))
        .route("/host/{token}/drafts/{draft}/upload", post(editor::upload).layer(DefaultBodyLimit::max(LARGEST_UPLOAD)))
        .route("/host/{token}/drafts/{draft}/proof", hosting(editor::files::proof, None))
        .route("/host/{token}/drafts/{draft}/scenario.toml", hosting(editor::files::scenario, None))
        .route("/host/{token}/drafts/{draft}/roster.csv", hosting(editor::files::roster, None))
        .route("/pictures/{digest}", get(picture))
        .route("/play/{token}", form(seat, commander::page, commander::act))
        .route("/play/{token}/rules", screen(seat, rules::page))
        .route("/play/{token}/gazette", screen(seat, gazette::page))
        .route("/play/{token}/gazette/map.{format}", screen(seat, gazette::map))
        .route("/play/{token}/route", screen(seat, commander::route))
        .route("/play/{token}/muster", screen(seat, muster::page))
        .route("/play/{token}/roster.csv", screen(seat, muster::file))
        .route("/play/{token}/stamp", screen(seat, commander::stamp))
        .route("/play/{token}/map.{format}", screen(seat, commander::map))
        .route("/umpire/{token}", form(umpire, desk::page, desk::act))
        .route("/umpire/{token}/muster", screen(umpire, muster::page))
        .route("/umpire/{token}/roster.csv", screen(umpire, muster::file))
        .route("/umpire/{token}/table", form(umpire, commander::page, commander::act))
        .route("/umpire/{token}/table/stamp", screen(umpire, commander::stamp))
        .route("/umpire/{token}/table/map.{format}", screen(umpire, commander::map))
        .route("/umpire/{token}/stamp", screen(umpire, desk::stamp))
        .route("/umpire/{token}/map.{format}", screen(umpire, desk::map))
        .route("/umpire/{token}/battles/{place}", form(umpire, battle::page, battle::act))
        .route("/umpire/{token}/messages", form(umpire, messages::page, desk::obey))
        .route("/umpire/{token}/amend", form(umpire, amend::page, desk::obey))
        .route("/umpire/{token}/log", form(umpire, log::page, log::go_back))
        .route("/umpire/{token}/verify", screen(umpire, log::verify))
        .route("/umpire/{token}/gazette", form(umpire, gazette::editor, gazette::edit))
        .route("/umpire/{token}/rules", form(umpire, rules::page, desk::obey))
        .route("/umpire/{token}/export", screen(umpire, seats::export))
        .route("/umpire/{token}/seats", form(umpire, seats::page, seats::act))
        .route("/umpire/{token}/seats/{seat}", form(umpire, commander::page, commander::act))
        .route("/umpire/{token}/seats/{seat}/map.{format}", screen(umpire, commander::map))
        .route("/umpire/{token}/seats/{seat}/route", screen(umpire, commander::route))
        .route("/gazette/{token}", screen(public, gazette::page))
        .route("/gazette/{token}/rules", screen(public, rules::page))
        .route("/gazette/{token}/map.{format}", screen(public, gazette::map))
        .fallback(async || Error::UnknownLink)
        .layer(axum::middleware::map_response(async |response| guarded(response)))
        .layer(tower_http::compression::CompressionLayer::new())
        .with_state(club)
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

fn show(club: &Club, visit: &Visit, admits: Admits, page: Page) -> Result<Response> {
    club.read(Key::Link(visit.token()), |campaign| {
        if admits(campaign.door) { page(campaign, visit) } else { Err(Error::UnknownLink) }
    })
}

fn screen(admits: Admits, page: Page) -> MethodRouter<Arc<Club>> {
    get(async move |State(club): State<Arc<Club>>, visit: Visit| {
        blocking(move || show(&club, &visit, admits, page)).await
    })
}

/// A screen whose forms post back to it.
fn form(admits: Admits, page: Page, action: Action) -> MethodRouter<Arc<Club>> {
    screen(admits, page).post(async move |State(club): State<Arc<Club>>, visit: Visit| {
        blocking(move || {
            let act = |campaign: &mut Campaign| {
                if admits(campaign.door) { action(campaign, &visit) } else { Err(Error::UnknownLink) }
            };
            let outcome = club.change(Key::Link(visit.token()), act);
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

/// A link is a key, so it must not travel as a referrer or lie in a shared cache.
fn guarded(mut response: Response) -> Response {
    let headers = [
        (
            header::CONTENT_SECURITY_POLICY,
            "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
        ),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "private, no-cache"),
    ];
    for (name, value) in headers {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let status = match self {
            Self::UnknownLink => StatusCode::NOT_FOUND,
            Self::Refused(_) | Self::Faults(_) => StatusCode::UNPROCESSABLE_ENTITY,
            _ => StatusCode::INTERNAL_SERVER_ERROR,
        };
        page::trouble(status, &self.to_string())
    }
}
