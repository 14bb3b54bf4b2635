//! What every request passes through.

use std::num::NonZeroU32;
use std::sync::LazyLock;

use axum::extract::Request;
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use crate::api;
use crate::parts::page;

/// One link can make this many changes at once, and then so many more in each second.
const BURST: NonZeroU32 = NonZeroU32::new(300).unwrap();
const EACH_SECOND: NonZeroU32 = NonZeroU32::new(5).unwrap();
/// How many changes drawing a picture counts as.
const PICTURE: u32 = 10;
/// With more than this, those whose allowance is whole again are forgotten.
const MOST_LINKS: usize = 10_000;

fn is_within_allowance(link: &str, cost: NonZeroU32) -> bool {
    static LINKS: LazyLock<DefaultKeyedRateLimiter<String>> =
        LazyLock::new(|| RateLimiter::keyed(Quota::per_second(EACH_SECOND).allow_burst(BURST)));
    if LINKS.len() >= MOST_LINKS {
        LINKS.retain_recent();
    }
    matches!(LINKS.check_key_n(&link.chars().take(32).collect(), cost), Ok(Ok(())))
}

/// Whether what is at this path is a picture, or has one in it.
pub fn is_a_picture(path: &str) -> bool {
    [".png", ".eml", ".zip", ".html"].iter().any(|ending| path.ends_with(ending))
}

fn refusal(request: &Request) -> Option<(StatusCode, &'static str)> {
    let (path, is_a_change) = (request.uri().path(), ![Method::GET, Method::HEAD].contains(request.method()));
    let from = request.headers().get("sec-fetch-site").map(HeaderValue::as_bytes);
    if is_a_change && matches!(from, Some(b"cross-site" | b"same-site")) {
        return Some((StatusCode::FORBIDDEN, "That form was sent from another site, so nothing was done."));
    }
    let cost = if is_a_picture(path) { PICTURE } else { u32::from(is_a_change) };
    let link = if path.starts_with("/api/") { api::bearer(request.headers()) } else { path.split('/').nth(2) };
    (!is_within_allowance(link.unwrap_or_default(), NonZeroU32::new(cost)?)).then_some((
        StatusCode::TOO_MANY_REQUESTS,
        "That is too much at once, so it was not done. Wait a few seconds, and try again.",
    ))
}

pub async fn guard(request: Request, next: Next) -> Response {
    let mut response = match refusal(&request) {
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
    let retry = (response.status() == StatusCode::TOO_MANY_REQUESTS).then_some((header::RETRY_AFTER, "2"));
    for (name, value) in headers.into_iter().chain(retry) {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
