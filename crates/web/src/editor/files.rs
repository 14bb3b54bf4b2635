//! What comes out of the editor.

use axum::response::Response;
use galloper_atlas::Medium;
use galloper_club::wording::maps;
use galloper_club::{Club, Result};
use galloper_engine::{Game, Seed};
use maud::html;

use super::context::home;
use crate::Visit;
use crate::parts::{Frame, board};

fn opening(club: &Club, visit: &Visit) -> Result<Game> {
    Ok(Game::begin(&club.look_at_draft(visit.param("draft"), |bench| bench.scenario(&[]))??, Seed::predictable(0)).0)
}

pub fn proof(club: &Club, visit: &Visit) -> Result<Response> {
    let map = maps::true_map(&opening(club, visit)?, Medium::Page);
    let body =
        html! { div.sheet.broad { p { a href=(home(visit)) { "← Back to the editor" } } (board::map(&map, None)) } };
    Ok(Frame::host(visit, "The players' map, with every force").respond(visit, &body))
}

pub fn scenario(club: &Club, visit: &Visit) -> Result<Response> {
    club.look_at_draft(visit.param("draft"), |bench| {
        let title = bench.draft.value()["title"].take();
        Ok(board::download(title.as_str().unwrap_or_default(), "toml", "application/toml", bench.file()?.into()))
    })
}

pub fn roster(club: &Club, visit: &Visit) -> Result<Response> {
    let game = opening(club, visit)?;
    Ok(board::roster_file(&game.view_of(&game.truth())))
}
