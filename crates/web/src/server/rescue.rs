//! The one page that is served while the campaigns' file is damaged: it names the damage, and offers the backups.

use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;

use axum::Router;
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse};
use axum::routing::get;
use galloper_club::settings::links;
use galloper_club::{Club, Error, Result, backup_list, new_token, restore_in};
use maud::html;
use tokio::sync::Notify;

use super::listening;
use super::requests::{blocking, or_again};
use crate::host::backups;
use crate::parts::{Frame, page};
use crate::{Visit, assets};

/// Serves until a backup has been restored, and returns the port that it listened on.
pub fn rescue(data: &Path, damage: &Error, address: SocketAddr, opens_browser: bool) -> Result<u16> {
    // The host's own link cannot be read.
    let (path, is_done) = (links::host(&new_token()?), Arc::new(Notify::new()));
    let (folder, done) = (data.to_owned(), is_done.clone());
    let said = match damage {
        Error::DamagedFile { path, how, backups } if !backups.is_empty() => {
            format!(
                "Galloper cannot read {}: {how}. Choose a backup to put in its place; the latest loses least.",
                path.display()
            )
        }
        other => other.to_string(),
    };
    let page = move |visit: &Visit| {
        let body = html! { div.sheet {
            section.card.wanted { h2 { "The campaigns' file is damaged" } p { (said) } }
            (backups::shelf(&backup_list::all(&folder), visit, "The damaged file is kept beside the restored one."))
        } };
        Ok(Frame::titled("Galloper", "Backups").respond(visit, &body))
    };
    let (folder, again) = (data.to_owned(), page.clone());
    let restore = move |visit: Visit| {
        let restored = restore_in(&folder, visit.field("restore")).and_then(|restored| {
            let home = links::host(&Club::open(&folder)?.host_token()?);
            let body = html! { div.sheet { section.card.wanted {
                h2 { "Everything is restored" }
                p { (restored.in_words()) }
                a.button.primary href=(home) { "Go to your campaigns" }
            } } };
            done.notify_one();
            Ok(Html(Frame::titled("Galloper", "Backups").document(&visit, &body).0).into_response())
        });
        or_again(restored, visit, again)
    };
    let form = get(async move |visit: Visit| blocking(move || page(&visit)).await)
        .post(async move |visit: Visit| blocking(move || restore(visit)).await);
    let router = Router::new().route(&path, form).route("/assets/{file}", get(assets::file)).fallback(async || {
        page::trouble(
            StatusCode::SERVICE_UNAVAILABLE,
            "The campaigns wait for their host to restore a backup. Keep your link, and try again later.",
        )
    });
    eprintln!("{damage}");
    listening::runtime()?.block_on(async {
        let (listener, local) = listening::listen(address).await?;
        listening::show_link(&format!("http://{local}{path}"), opens_browser);
        let stopped = async move { is_done.notified().await };
        axum::serve(listener, router).with_graceful_shutdown(stopped).await.map_err(Error::io("The server stopped"))?;
        Ok(local.port())
    })
}
