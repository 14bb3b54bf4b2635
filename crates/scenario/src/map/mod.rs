//! The `[map]` table.

mod grid;
mod ground;
pub mod lengths;
pub mod points;
mod rows;

use galloper_view::Shape;
pub use ground::{COSTS, Ground, PLACE_KEYS, SITES};

use crate::node::{Node, Table};

pub fn read(file: &Table) -> Option<Ground> {
    let node = file.need("map", "[map]")?;
    let kinds = [("points", None), ("squares", Some(Shape::Squares)), ("hexes", Some(Shape::Hexes))];
    if node.child("kind").is_none() && node.child("terrain").is_some() {
        return node.refuse("A map with `terrain` is a grid; add kind = \"squares\" or kind = \"hexes\".");
    }
    let ground = match node.child("kind").map_or(Some(None), |kind| kind.choice("kind of map", &kinds))? {
        Some(shape) => grid::read(node, shape),
        None => points::read(node),
    }?;
    let places = node.child("places").filter(|_| file.is_sound()).map(Node::list).unwrap_or_default();
    for port in places.into_iter().filter(|it| it.child("kind").and_then(Node::text) == Some("port")) {
        if port.child("name").and_then(|name| ground.find(name)).is_some_and(|place| !ground.map.is_port(place)) {
            port.fault("No ship can reach this port; put it beside water, or give it a `sea` link.");
        }
    }
    Some(ground)
}
