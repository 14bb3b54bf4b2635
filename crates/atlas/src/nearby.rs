//! Finds the places about a spot without going through all that there are.

use std::collections::HashMap;

use galloper_view::PlaceId;

use crate::geometry::{Rect, Spot};

pub struct Nearby {
    /// The side of a cell, which holds one place on average.
    cell: f32,
    cells: HashMap<[i32; 2], Vec<PlaceId>>,
}

impl Nearby {
    pub fn among(places: &[Spot], bounds: Rect) -> Self {
        let cell = (bounds.size().x * bounds.size().y / places.len().max(1) as f32).sqrt();
        let mut nearby = Self { cell, cells: HashMap::new() };
        for (index, &at) in places.iter().enumerate() {
            nearby.cells.entry(nearby.cell_of(at)).or_default().push(PlaceId::at(index));
        }
        nearby
    }

    fn cell_of(&self, at: Spot) -> [i32; 2] {
        [at.x, at.y].map(|axis| (axis / self.cell).floor() as i32)
    }

    /// Ever wider rings of places, without end. Each comes with a distance within which all were in the rings before it.
    pub fn rings(&self, centre: Spot) -> impl Iterator<Item = (f32, impl Iterator<Item = PlaceId>)> {
        let [x, y] = self.cell_of(centre);
        (0..).map(move |ring: i32| {
            let row = move |down: i32| {
                let stride = if down.abs() == ring { 1 } else { 2 * ring as usize };
                (-ring..=ring).step_by(stride).map(move |across| [x + across, y + down])
            };
            let cells = (-ring..=ring).flat_map(row).filter_map(|cell| self.cells.get(&cell));
            ((ring - 1) as f32 * self.cell, cells.flatten().copied())
        })
    }
}
