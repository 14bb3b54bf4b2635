//! The `[map]` table.

mod grid;
mod ground;
pub mod lengths;
pub mod points;
mod rows;

use galloper_view::Shape;
pub use ground::{COSTS, Ground, PLACE_KEYS, SITES};

use crate::node::Table;

pub fn read(file: &Table) -> Option<Ground> {
    let node = file.need("map", "[map]")?;
    let kinds = [("points", None), ("squares", Some(Shape::Squares)), ("hexes", Some(Shape::Hexes))];
    if node.child("kind").is_none() && node.child("terrain").is_some() {
        return node.refuse("A map with `terrain` is a grid; add kind = \"squares\" or kind = \"hexes\".");
    }
    match node.child("kind").map_or(Some(None), |kind| kind.choice("kind of map", &kinds))? {
        Some(shape) => grid::read(node, shape),
        None => points::read(node),
    }
}
