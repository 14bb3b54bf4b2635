//! What every request passes through.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use axum::extract::{Request, State};
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;

use crate::api;
use crate::parts::page;

/// One link can make this many changes or draw this many pictures at once, and then one more in each `REFILL`.
const BURST: u32 = 300;
const REFILL: Duration = Duration::from_millis(200);
/// What drawing a picture counts as.
const PICTURE: u32 = 10;
const MOST_LINKS: usize = 10_000;

/// For each link that has been busy, when its allowance will be whole again.
#[derive(Default)]
pub struct Allowances(Mutex<HashMap<String, Instant>>);

impl Allowances {
    fn take(&self, link: &str, cost: u32) -> bool {
        let (mut all, now) = (self.0.lock().unwrap_or_else(PoisonError::into_inner), Instant::now());
        if all.len() >= MOST_LINKS {
            all.retain(|_, whole| *whole > now + REFILL * PICTURE);
        }
        let whole = all.entry(link.chars().take(32).collect()).or_insert(now);
        let later = (*whole).max(now) + REFILL * cost;
        let is_allowed = later <= now + REFILL * BURST;
        if is_allowed {
            *whole = later;
        }
        is_allowed
    }
}

/// Whether what is at this path is a picture, or has one in it.
pub fn is_a_picture(path: &str) -> bool {
    [".png", ".eml", ".zip", ".html"].iter().any(|ending| path.ends_with(ending))
}

fn refusal(request: &Request, allowances: &Allowances) -> Option<(StatusCode, &'static str)> {
    let (path, is_a_change) = (request.uri().path(), ![Method::GET, Method::HEAD].contains(request.method()));
    let from = request.headers().get("sec-fetch-site").map(HeaderValue::as_bytes);
    if is_a_change && matches!(from, Some(b"cross-site" | b"same-site")) {
        return Some((StatusCode::FORBIDDEN, "That form was sent from another site, so nothing was done."));
    }
    let cost = if is_a_picture(path) { PICTURE } else { u32::from(is_a_change) };
    let link = if path.starts_with("/api/") { api::bearer(request.headers()) } else { path.split('/').nth(2) };
    (cost > 0 && !allowances.take(link.unwrap_or_default(), cost)).then_some((
        StatusCode::TOO_MANY_REQUESTS,
        "That is too much at once, so it was not done. Wait a few seconds, and try again.",
    ))
}

pub async fn guard(State(allowances): State<Arc<Allowances>>, request: Request, next: Next) -> Response {
    let mut response = match refusal(&request, &allowances) {
        Some((status, why)) if request.uri().path().starts_with("/api/") => api::refusal(status, why),
        Some((status, why)) => page::trouble(status, why),
        None => next.run(request).await,
    };
    // A link is a key, so it must not travel as a referrer or lie in a shared cache.
    let headers = [
        (
            header::CONTENT_SECURITY_POLICY,
            "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
        ),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "private, no-cache"),
    ];
    for (name, value) in headers
        .into_iter()
        .chain((response.status() == StatusCode::TOO_MANY_REQUESTS).then_some((header::RETRY_AFTER, "2")))
    {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
