//! What a call of the API is.

use std::sync::Arc;

use axum::Json;
use axum::http::Method;
use axum::response::{IntoResponse, Response};
use galloper_club::{Campaign, Result};
use galloper_view::{Refusal, SeatId};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;
use serde::de::DeserializeOwned;

type Describe = fn(&mut SchemaGenerator) -> Schema;

type Answer = dyn Fn(&mut Campaign, SeatId, &str, &[u8]) -> Result<Response> + Send + Sync;

pub struct Call {
    pub method: Method,
    /// It has at most one `{parameter}`.
    pub path: &'static str,
    pub summary: &'static str,
    pub takes: Option<Describe>,
    /// With none, it gives a picture.
    pub gives: Option<Describe>,
    pub answer: Arc<Answer>,
}

/// Why a call did nothing.
#[derive(Serialize, JsonSchema)]
pub struct Fault {
    pub error: String,
}

impl Call {
    /// One that takes no body.
    pub fn new<Out: Serialize + JsonSchema + 'static>(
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

    pub fn post<In: DeserializeOwned + JsonSchema + 'static, Out: Serialize + JsonSchema + 'static>(
        path: &'static str,
        summary: &'static str,
        work: fn(&mut Campaign, SeatId, &str, In) -> Result<Out>,
    ) -> Self {
        let answer = Arc::new(move |campaign: &mut Campaign, seat, part: &str, body: &[u8]| {
            let input = serde_json::from_slice(body)
                .map_err(|error| Refusal(format!("The body is not what this call takes: {error}.")))?;
            Ok(Json(work(campaign, seat, part, input)?).into_response())
        });
        let [takes, gives] = [SchemaGenerator::subschema_for::<In> as Describe, SchemaGenerator::subschema_for::<Out>];
        Self { method: Method::POST, path, summary, takes: Some(takes), gives: Some(gives), answer }
    }
}
