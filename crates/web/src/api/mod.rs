//! The JSON API, for all that a seat can do. One table makes both the routes and their OpenAPI description.

mod call;
mod calls;
mod games;
mod openapi;
pub mod wire;

use std::sync::Arc;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{RawPathParams, State};
use axum::http::{HeaderMap, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodFilter, MethodRouter, get, on};
use call::{Call, Fault};
use galloper_club::{Campaign, Club, Error, Key};

use crate::server::requests::{blocking, drawing, status};

fn route(call: Call) -> (&'static str, MethodRouter<Arc<Club>>) {
    let (answer, is_a_look) = (call.answer, call.method == Method::GET);
    let handler = async move |State(club): State<Arc<Club>>, parts: RawPathParams, headers: HeaderMap, body: Bytes| {
        let part: String = parts.iter().map(|(_, value)| value).collect();
        let is_a_picture = part == "png";
        let respond = move || {
            let key = Key::Link(bearer(&headers).unwrap_or_default());
            let work = |campaign: &mut Campaign| answer(campaign, campaign.own_seat()?, &part, &body);
            let outcome =
                if is_a_look { club.read(key, |campaign| work(&mut campaign.clone())) } else { club.change(key, work) };
            Ok(outcome.unwrap_or_else(fault))
        };
        if is_a_look { drawing(is_a_picture, respond).await } else { blocking(respond).await }
    };
    (call.path, on(MethodFilter::try_from(call.method).unwrap_or(MethodFilter::GET), handler))
}

pub fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("Bearer").then_some(token.trim())
}

fn fault(error: Error) -> Response {
    match error {
        Error::UnknownLink => {
            let why = "Send the last part of a seat's link in the header \"Authorization: Bearer TOKEN\".";
            ([(header::WWW_AUTHENTICATE, "Bearer realm=\"Galloper\"")], refusal(StatusCode::UNAUTHORIZED, why))
                .into_response()
        }
        other => refusal(status(&other), &other.to_string()),
    }
}

pub fn refusal(status: StatusCode, why: &str) -> Response {
    (status, Json(Fault { error: why.into() })).into_response()
}

pub fn routes() -> impl Iterator<Item = (&'static str, MethodRouter<Arc<Club>>)> {
    calls::all()
        .into_iter()
        .map(route)
        .chain([("/api/v1/openapi.json", get(async || Json(openapi::document(&calls::all()))))])
}
