//! The JSON API, for all that a seat can do. One table makes both the routes and their OpenAPI description.

mod calls;
mod openapi;

use std::sync::Arc;
use std::task::{Context, Waker};

use axum::Json;
use axum::body::Bytes;
use axum::extract::{RawPathParams, State};
use axum::http::{HeaderMap, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodFilter, MethodRouter, get, on};
use galloper_view::{Refusal, SeatId};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::routes::{blocking, drawing};
use crate::error::{Error, Result};
use crate::service::{Campaign, Club, Key};
use crate::store::Door;

type Describe = fn(&mut SchemaGenerator) -> Schema;
type Answer = dyn Fn(&mut Campaign, SeatId, &str, &[u8]) -> Result<Response> + Send + Sync;

struct Call {
    method: Method,
    /// It has at most one `{parameter}`.
    path: &'static str,
    summary: &'static str,
    takes: Option<Describe>,
    /// With none, it gives a picture.
    gives: Option<Describe>,
    answer: Arc<Answer>,
}

/// Why a call did nothing.
#[derive(Serialize, JsonSchema)]
struct Fault {
    error: String,
}

impl Call {
    /// One that takes no body.
    fn new<Out: Serialize + JsonSchema + 'static>(
        method: Method,
        path: &'static str,
        summary: &'static str,
        work: fn(&mut Campaign, SeatId, &str) -> Result<Out>,
    ) -> Self {
        let answer = Arc::new(move |campaign: &mut Campaign, seat, part: &str, _: &[u8]| {
            Ok(Json(work(campaign, seat, part)?).into_response())
        });
        Self { method, path, summary, takes: None, gives: Some(SchemaGenerator::subschema_for::<Out>), answer }
    }

    fn post<In: DeserializeOwned + JsonSchema + 'static, Out: Serialize + JsonSchema + 'static>(
        path: &'static str,
        summary: &'static str,
        work: fn(&mut Campaign, SeatId, &str, In) -> Result<Out>,
    ) -> Self {
        let answer = Arc::new(move |campaign: &mut Campaign, seat, part: &str, body: &[u8]| {
            let input = serde_json::from_slice(body)
                .map_err(|error| Refusal(format!("The body is not what this call takes: {error}.")))?;
            Ok(Json(work(campaign, seat, part, input)?).into_response())
        });
        Self {
            method: Method::POST,
            path,
            summary,
            takes: Some(SchemaGenerator::subschema_for::<In>),
            gives: Some(SchemaGenerator::subschema_for::<Out>),
            answer,
        }
    }

    fn route(self) -> (&'static str, MethodRouter<Arc<Club>>) {
        let (answer, is_a_look) = (self.answer, self.method == Method::GET);
        let handler =
            async move |State(club): State<Arc<Club>>, parts: RawPathParams, headers: HeaderMap, body: Bytes| {
                let part: String = parts.iter().map(|(_, value)| value).collect();
                let is_a_picture = part == "png";
                let call = move || {
                    let key = Key::Link(bearer(&headers).unwrap_or_default());
                    let work = |campaign: &mut Campaign| {
                        if let Door::Seat(seat) = campaign.door {
                            answer(campaign, seat, &part, &body)
                        } else {
                            Err(Error::UnknownLink)
                        }
                    };
                    Ok(if is_a_look {
                        club.read(key, |campaign| work(&mut campaign.clone()))
                    } else {
                        club.change(key, work)
                    }
                    .unwrap_or_else(fault))
                };
                if is_a_look { drawing(is_a_picture, call).await } else { blocking(call).await }
            };
        (self.path, on(MethodFilter::try_from(self.method).unwrap_or(MethodFilter::GET), handler))
    }
}

/// Each path that a seat can read, with its answer, for the fog test.
pub fn api_for(campaign: &Campaign, seat: SeatId) -> Vec<(String, String)> {
    let theatre = campaign.game.theatre();
    let places = theatre.map.named().take(40).map(|place| theatre.place_name(place));
    let read = |call: &Call, part: &str| {
        let body = (call.answer)(&mut campaign.clone(), seat, part, &[]).unwrap_or_else(fault).into_body();
        let whole =
            std::pin::pin!(axum::body::to_bytes(body, usize::MAX)).poll(&mut Context::from_waker(Waker::noop()));
        (format!("{} {part}", call.path), format!("{whole:?}"))
    };
    let of_call = |call: &Call| match call.path.split('{').nth(1) {
        Some("place}") => places.clone().map(|place| read(call, place)).collect(),
        _ => vec![read(call, "svg")],
    };
    calls::all().iter().filter(|call| call.method == Method::GET).flat_map(of_call).collect()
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
        other => refusal(other.status(), &other.to_string()),
    }
}

pub fn refusal(status: StatusCode, why: &str) -> Response {
    (status, Json(Fault { error: why.into() })).into_response()
}

pub fn routes() -> impl Iterator<Item = (&'static str, MethodRouter<Arc<Club>>)> {
    calls::all()
        .into_iter()
        .map(Call::route)
        .chain([("/api/v1/openapi.json", get(async || Json(openapi::document(&calls::all()))))])
}
