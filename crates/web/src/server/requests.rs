//! Reading a request, doing its work off the server's one thread, and answering if that fails.

use std::sync::LazyLock;

use axum::extract::{Form, FromRequest, FromRequestParts, Multipart, RawPathParams, Request};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use galloper_club::{Error, Result};
use galloper_view::Refusal;
use tokio::runtime::{Builder, Runtime};
use tokio::sync::Semaphore;
use tokio::task::JoinHandle;

use crate::Visit;
use crate::parts::page;
use crate::visit::Upload;

/// A visit whose body has not been read.
pub struct Address(pub Visit);

impl<S: Send + Sync> FromRequestParts<S> for Address {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Response> {
        let params = RawPathParams::from_request_parts(parts, state).await.map_err(IntoResponse::into_response)?;
        let header = |name| parts.headers.get(name).and_then(|value| value.to_str().ok());
        let scheme = if header("x-forwarded-proto") == Some("https") { "https" } else { "http" };
        let origin = format!("{scheme}://{}", header(header::HOST.as_str()).unwrap_or_default());
        let params = params.iter().map(|(name, value)| (name.into(), value.into())).collect();
        Ok(Self(Visit { path: parts.uri.path().into(), origin, params, ..Visit::default() }))
    }
}

impl<S: Send + Sync> FromRequest<S> for Visit {
    type Rejection = Response;

    async fn from_request(request: Request, state: &S) -> Result<Self, Response> {
        let (mut parts, body) = request.into_parts();
        let Address(visit) = Address::from_request_parts(&mut parts, state).await?;
        let Form(fields) = Form::from_request(Request::from_parts(parts, body), state).await.map_err(|fault| {
            page::trouble(fault.status(), "That form could not be read, or was too long. Go back, and send it again.")
        })?;
        Ok(Self { fields, ..visit })
    }
}

/// Adds a form's files, of which there must be one at least, and its other fields to a visit.
pub async fn read_files(visit: &mut Visit, mut form: Multipart) -> Result<(), Refusal> {
    let read = async {
        while let Some(part) = form.next_field().await.ok()? {
            let field = part.name().unwrap_or_default().into();
            match part.file_name().map(Into::into) {
                Some(name) => visit.files.push(Upload { field, name, bytes: part.bytes().await.ok()? }),
                None => visit.fields.push((field, part.text().await.ok()?)),
            }
        }
        visit.files.first().map(drop)
    };
    read.await.ok_or_else(|| Refusal("The file did not arrive whole, or is too large; choose it again.".into()))
}

/// Runs work that waits on the disk where it holds up no other request.
pub async fn blocking(work: impl FnOnce() -> Result<Response> + Send + 'static) -> Response {
    answer(tokio::task::spawn_blocking(work)).await
}

async fn answer(work: JoinHandle<Result<Response>>) -> Response {
    work.await.map_or_else(
        |_| page::trouble(StatusCode::INTERNAL_SERVER_ERROR, "Galloper met a fault of its own. Nothing was changed."),
        |outcome| outcome.unwrap_or_else(|error| failure(&error)),
    )
}

/// As [`blocking`], for a page or a picture. More of them at once would take more memory, and be drawn no sooner. Pictures
/// are slow and have a queue of their own, so that no page waits for them.
pub async fn drawing(is_a_picture: bool, work: impl FnOnce() -> Result<Response> + Send + 'static) -> Response {
    static PAGES: Semaphore = Semaphore::const_new(4);
    static PICTURES: Semaphore = Semaphore::const_new(2);
    // Each thread keeps the memory that it has drawn with, so only these few draw.
    static THREADS: LazyLock<Runtime> = LazyLock::new(|| {
        Builder::new_current_thread().max_blocking_threads(6).build().expect("it asks nothing of the system")
    });
    let permit = if is_a_picture { &PICTURES } else { &PAGES }.acquire().await;
    answer(THREADS.spawn_blocking(move || (work(), permit).0)).await
}

/// After a refusal, draws the page again with the reason and with all that was typed.
pub fn or_again(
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

pub fn status(error: &Error) -> StatusCode {
    match error {
        Error::UnknownLink => StatusCode::NOT_FOUND,
        Error::Refused(_) | Error::Faults(_) => StatusCode::UNPROCESSABLE_ENTITY,
        Error::DiskFull => StatusCode::INSUFFICIENT_STORAGE,
        _ => StatusCode::INTERNAL_SERVER_ERROR,
    }
}

pub fn failure(error: &Error) -> Response {
    page::trouble(status(error), &error.to_string())
}
