//! The style sheets and scripts, compiled in.

use axum::extract::Path;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use galloper_club::Error;

use crate::server::requests::failure;

macro_rules! assets {
    ($($file:literal),*) => {
        &[$(($file, include_str!(concat!("assets/", $file)))),*]
    };
}

const ASSETS: &[(&str, &str)] = assets![
    "base.css",
    "screens.css",
    "print.css",
    "icon.svg",
    "main.js",
    "drafts.js",
    "live.js",
    "wiring.js",
    "commander.css",
    "commander.js",
    "scene.js",
    "tapping.js",
    "sheet.js",
    "headlines.js",
    "forecast.js",
    "squares.js",
    "joining.css",
    "joining.js",
    "table.js",
    "dom.js",
    "zoom.js",
    "editor.css",
    "editor.js",
    "editor-saving.js",
    "editor-typing.js",
    "editor-easel.js",
    "editor-points.js",
    "editor-grid.js"
];

pub async fn file(Path(name): Path<String>) -> Response {
    let Some((_, text)) = ASSETS.iter().find(|(own, _)| *own == name) else { return failure(&Error::UnknownLink) };
    let kind = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        _ => "image/svg+xml",
    };
    ([(header::CONTENT_TYPE, kind)], *text).into_response()
}
