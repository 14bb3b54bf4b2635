//! The maps and table plans that are handed out, each captioned with whose view it is.

use std::sync::Arc;

use galloper_atlas::{Medium, Staging};
use galloper_engine::Game;
use galloper_view::tabletop::Piece;
use galloper_view::{Brief, View};
use maud::Markup;

use super::news::News;

/// A seat's map, or the public's.
pub fn seat_map(view: &View, medium: Medium) -> Markup {
    let caption = view.seat.map_or("the public map".into(), |seat| format!("for {}", view.theatre.seat(seat).name));
    galloper_atlas::svg(view, &caption, medium)
}

/// The map for an issue of the gazette: with the battles that its news tells of, and without the traffic behind the front.
pub fn gazette_map(view: &View, news: &News, medium: Medium) -> Markup {
    let mut known = view.knowledge.clone();
    known
        .forces
        .iter_mut()
        .filter(|force| force.kind.rear().is_some())
        .for_each(|force| Arc::make_mut(force).gone = true);
    // Where swords mark what is at stake, they cannot mark what has been played for too.
    let fought = if view.knowledge.league.challenges.is_empty() { news.battlefields(view) } else { Vec::new() };
    galloper_atlas::battle_map(&View { knowledge: &known, ..*view }, "the public map", medium, &fought)
}

pub fn true_map(game: &Game, medium: Medium) -> Markup {
    galloper_atlas::svg(&game.view_of(&game.truth()), "the umpire's map", medium)
}

/// A battle's table, if the rules lay one out.
pub fn battle_plan(view: &View, brief: &Brief) -> Option<Markup> {
    let plan = brief.plan.as_ref()?;
    let sides = brief
        .parties
        .each_ref()
        .map(|party| view.theatre.side(party.side))
        .map(|side| (&*side.name, side.colour.as_str()));
    let spares = plan.unplaced.iter().flat_map(|rolled| {
        rolled.forms.iter().map(|&form| {
            (Some(rolled.number), Piece { contours: rolled.contours, ..Piece::new(form, [0, 0], rolled.size, 0) })
        })
    });
    let title = format!("The battlefield of {}", view.theatre.place_name(brief.place));
    Some(galloper_atlas::table(plan, &Staging { title: &title, sides: Some(sides), spares: spares.collect() }))
}
