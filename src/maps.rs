//! The maps that are handed out, each captioned with whose view it is.

use galloper_engine::Game;
use galloper_view::View;
use maud::Markup;

/// A seat's map, or the public's.
pub fn seat_map(view: &View) -> Markup {
    let caption = view.seat.map_or("the public map".into(), |seat| format!("for {}", view.theatre.seat(seat).name));
    galloper_atlas::svg(view, &caption)
}

pub fn true_map(game: &Game) -> Markup {
    galloper_atlas::svg(&game.view_of(&game.truth()), "the umpire's map")
}
