//! What the map itself puts on the table.

use galloper_view::tabletop::{Edge, Form, Inches, Piece};

use crate::prelude::*;

const ROAD_WIDTH: i16 = 3;
const RIVER_WIDTH: i16 = 6;

/// A strip of `form` from one point to another.
pub fn strip(form: Form, a: Inches, b: Inches, width: i16) -> Piece {
    let [across, down] = [0, 1].map(|axis| i32::from(b[axis] - a[axis]));
    // The map's strips run along its lattice, so a few angles are all that there are.
    let slant = match (across.abs(), down.abs()) {
        (x, y) if y * 4 < x => 0,
        (x, y) if y * 4 < x * 3 => 30,
        (x, y) if y * 3 < x * 4 => 45,
        (x, y) if y < x * 4 => 60,
        _ => 90,
    };
    let length = (across * across + down * down).isqrt() as i16;
    Piece::new(
        form,
        [0, 1].map(|axis| (a[axis] + b[axis]) / 2),
        [length, width],
        if across * down < 0 { 180 - slant } else { slant },
    )
}

/// The side of the square that a town of so many houses covers.
pub fn town_size(houses: u16) -> i16 {
    (houses.max(4) * 4).isqrt() as i16
}

/// The same for a square that is the whole table, where a river on its edge is drawn just inside it.
pub fn whole_table(map: &Map, place: PlaceId, table: Inches) -> Vec<Piece> {
    pieces(map, place, table.map(|side| side / 2), table, RIVER_WIDTH / 2)
}

/// The towns, rivers and roads of one square, which is drawn `size` inches across with its centre at `centre`.
pub fn pieces(map: &Map, place: PlaceId, centre: Inches, size: Inches, river_inset: i16) -> Vec<Piece> {
    let (own, mut pieces) = (map.place(place), Vec::new());
    let toward = |other: PlaceId, hundredths: i32| {
        let way = [0, 1].map(|axis| map.place(other).at[axis] - own.at[axis]);
        let reach = way[0].abs().max(way[1].abs()).max(1);
        [0, 1].map(|axis| centre[axis] + (way[axis] * i32::from(size[axis]) * hundredths / reach / 200) as i16)
    };
    let inset = 100 - i32::from(river_inset) * 200 / i32::from(size[0]);
    for bank in map.grid.iter().flat_map(|grid| grid.far_banks(place)) {
        let middle = toward(bank, inset);
        let along = [centre[1] - toward(bank, 100)[1], toward(bank, 100)[0] - centre[0]];
        pieces.push(strip(
            Form::River,
            [0, 1].map(|axis| middle[axis] - along[axis]),
            [0, 1].map(|axis| middle[axis] + along[axis]),
            RIVER_WIDTH,
        ));
    }
    for (next, link) in map.exits(place).map(|(next, link)| (next, map.link(link))) {
        let way = strip(
            if link.kind == LinkKind::Rail { Form::Railway } else { Form::Road },
            centre,
            toward(next, 100),
            ROAD_WIDTH,
        );
        pieces.extend(matches!(link.kind, LinkKind::Road | LinkKind::Track | LinkKind::Rail).then_some(way));

        if link.kind == LinkKind::Rail && map.is_road(place, next, link.kind) {
            let aside = if toward(next, 100)[1] == centre[1] { [0, 2 * ROAD_WIDTH] } else { [2 * ROAD_WIDTH, 0] };
            pieces.push(Piece { form: Form::Road, at: [0, 1].map(|axis| way.at[axis] + aside[axis]), ..way });
        }
        let form = link
            .crossing
            .filter(|&kind| kind != Crossing::Unbridged)
            .map(|kind| if kind == Crossing::Bridge { Form::Bridge } else { Form::Ford });
        pieces.extend(
            form.map(|form| Piece::new(form, toward(next, inset), [RIVER_WIDTH + 2, ROAD_WIDTH + 1], way.turn)),
        );
    }
    if matches!(own.site, Site::Town | Site::Village) {
        pieces.push(Piece::new(Form::Town, centre, [town_size(own.houses); 2], 0));
    }
    pieces
}

/// The edge of the table that faces `from`, or the two if it lies aslant.
pub fn entries(map: &Map, place: PlaceId, from: PlaceId) -> Vec<Edge> {
    let way = [0, 1].map(|axis| (map.place(from).at[axis] - map.place(place).at[axis]).signum() as i16);
    let mut edges: Vec<Edge> =
        Edge::ALL.into_iter().filter(|edge| edge.outward()[0] * way[0] + edge.outward()[1] * way[1] > 0).collect();
    edges.sort_by_key(|edge| edge.outward()[0] != 0);
    edges
}

pub fn river_along(edge: Edge, table: Inches) -> Piece {
    let at = [0, 1].map(|axis| table[axis] / 2 + edge.outward()[axis] * (table[axis] - RIVER_WIDTH) / 2);
    let runs_south = edge.outward()[0] != 0;
    Piece::new(Form::River, at, [table[usize::from(runs_south)], RIVER_WIDTH], if runs_south { 90 } else { 0 })
}
