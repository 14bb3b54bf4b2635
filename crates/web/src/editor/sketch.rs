//! What the script draws the map from. The scenario need not be sound.

use galloper_club::Workbench;
use galloper_engine::Scenario;
use galloper_scenario::draft::items;
use galloper_view::{Lattice, Numbering, Shape, Side, names};
use serde_json::{Value, json};

pub fn lattice(map: &Value) -> Lattice {
    let widths = map["terrain"].as_str().unwrap_or_default().lines().map(|row| row.replace(char::is_whitespace, ""));
    let widths: Vec<i32> = widths.map(|row| row.chars().count() as i32).filter(|&width| width > 0).collect();
    let is_hexes = map["kind"] == "hexes";
    Lattice {
        shape: if is_hexes { Shape::Hexes } else { Shape::Squares },
        columns: widths.first().copied().unwrap_or(0),
        rows: widths.len() as i32,
        in_columns: is_hexes && map["lie"] == "columns",
        first_is_shifted: is_hexes && map["shifted"] == "odd",
    }
}

pub fn of(file: &Value, bench: &Workbench, scenario: Option<&Scenario>) -> Value {
    let (map, lattice) = (&file["map"], lattice(&file["map"]));
    let usual = Numbering::usual(lattice);
    let first = map["first_square"].as_str().map_or(usual.name([0, 0]), Into::into);
    let numbering = Numbering::from_first(&first, map["row_first"] == true).unwrap_or(usual);
    // A square is known by its number in a province only once the scenario loads.
    let cell = |at: &Value| match scenario.and_then(|it| it.setup.theatre.map.grid.as_ref()) {
        Some(grid) => Some(lattice.position(grid.numbered(at.as_str()?)?.ok()?)),
        None => numbering.position(&names::fold(at.as_str()?)).filter(|&cell| lattice.at(cell).is_some()),
    };
    let side = |(index, side): (usize, &Value)| {
        let holds: Vec<&Value> = items(&side["holds"]).iter().chain([&side["base"]]).collect();
        let forces: Vec<&Value> = items(&side["forces"]).iter().map(|force| &force["at"]).collect();
        let cells: Vec<_> = forces.iter().copied().filter_map(cell).collect();
        let colour = side["colour"].as_str().unwrap_or(Side::COLOURS[index % Side::COLOURS.len()]);
        json!({"colour": colour, "holds": holds, "forces": forces, "cells": cells})
    };
    // Every name is a column's part and a row's, and the second begins with the figures, or half way through them.
    let origin = numbering.name([0, 0]);
    let split = origin.find(char::is_numeric).filter(|&at| at > 0).unwrap_or(origin.len() / 2);
    let part = |name: String, is_first| {
        if is_first { [&name[..name.len() + split - origin.len()], ""] } else { ["", &name[split..]] }.map(String::from)
    };
    let numbers = [
        Vec::from_iter((0..lattice.columns).map(|column| part(numbering.name([column, 0]), map["row_first"] != true))),
        Vec::from_iter((0..lattice.rows).map(|row| part(numbering.name([0, row]), map["row_first"] == true))),
    ];
    let [x, y] = lattice.centre_of([0, 0]);
    let grid = json!({
        "size": [lattice.columns, lattice.rows],
        "pitch": Lattice::PITCH,
        "block": ([0, 1, 2].map(|column| [0, 1, 2].map(|row| lattice.centre_of([column, row])))),
        "corners": Vec::from_iter(lattice.corners([0, 0]).map(|[east, south]| [east - x, south - y])),
        "numbers": numbers,
    });
    let picture = bench.version.picture.as_ref().filter(|_| map["picture"].is_object());
    let sides: Vec<Value> = items(&file["sides"]).iter().enumerate().map(side).collect();
    json!({"map": map, "grid": grid, "picture": picture.map(|digest| format!("/pictures/{digest}")), "sides": sides})
}
