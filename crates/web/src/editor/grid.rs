//! A grid's part of the map's panel: its brushes, and how it lies on the picture.

use galloper_view::{Terrain, prose};
use maud::{Markup, html};
use serde_json::json;

use super::controls::{At, blank, button};
use crate::parts::forms::folded;

fn brush(tool: &str, word: &str, label: &str) -> Markup {
    html! { button.small type="button" data-tool=(tool) data-word=(word) { (label) } }
}

fn terrains(terrains: &At) -> Markup {
    html! {
        @for (name, own) in terrains.entries() {
            h3 { (prose::capitalised(name)) }
            div.fields {
                (own.key("like").choice("Otherwise like", &Terrain::ALL.map(Terrain::word))) (own.key("cost").number("Counts as this many squares"))
                (own.key("colour").colour("Colour", "#f4ecd6")) (own.remover("it", ""))
            }
        }
        div.fields { (blank("A new terrain", None)) (button("Add the terrain", &[terrains.key("$0").set(json!({"like": "plain", "cost": 2, "colour": "#7f9f6a"}))], "")) }
    }
}

fn provinces(provinces: &At) -> Markup {
    let letter_of = |province: At<'_>| {
        ["letter", "short", "name"].into_iter().find_map(|key| province.value[key].as_str()?.chars().next())
    };
    let letter = ('A'..='Z')
        .chain('a'..='z')
        .chain('À'..='ſ')
        .find(|&letter| provinces.items().all(|province| letter_of(province) != Some(letter)));
    html! {
        @for province in provinces.items() {
            div.fields { (province.key("name").text("Name")) (province.key("short").text("For short, as in C-64")) (province.remover("it", "")) } (province.own_faults())
        }
        div.fields { (blank("A new province", None)) (button("Add the province", &[provinces.push(json!({"name": "$0", "letter": letter}))], "")) }
    }
}

pub fn brushes(map: &At) -> Markup {
    let own = map.key("terrains");
    html! {
        section.card.brushes #brushes {
            @for layer in ["terrain", "routes", "borders", "legend"] { (map.key(layer).all_faults()) }
            p { (brush("move", "", "Move the map")) (brush("place", "", "Towns")) (brush("river", "", "A new river")) }
            p { @for word in Terrain::ALL.map(Terrain::word).into_iter().chain(own.entries().map(|(name, _)| name)) { (brush("terrain", word, word)) } }
            p { @for word in ["road", "rail", "bridge", "ford", "ferry"] { (brush("routes", word, word)) } (brush("routes", "", "no route")) }
            @if map.key("provinces").count() > 0 {
                p { @for name in map.key("provinces").names() { (brush("borders", name, name)) } (brush("borders", "", "no province")) }
            }
            (folded("terrains", "Terrain of your own", &terrains(&own)))
            (folded("provinces", "Provinces", &provinces(&map.key("provinces"))))
            (folded("rivers", "Rivers", &html! { @for river in map.key("rivers").items() { div.fields { (river.key("name").text("The river's name")) (river.remover("it", "")) } (river.key("course").all_faults()) } }))
        }
    }
}

pub fn layout(map: &At) -> Markup {
    let lattice = super::sketch::lattice(map.value);
    html! {
        div.fields {
            @for (axis, label, count) in [(0, "Columns", lattice.columns), (1, "Rows", lattice.rows)] {
                label.short { (label) input type="number" min="2" max="400" data-axis=(axis) value=(count); }
            }
            @if map.value["kind"] == "hexes" {
                (map.key("lie").choice("The hexes lie in straight", &["rows", "columns"]))
                (map.key("shifted").choice("Those shifted by half are the", &["even", "odd"]))
            }
            (map.key("first_square").text("The top left one's number, such as 0101 or A1"))
            (map.key("row_first").flag("The row is written first"))
            (map.key("oblongs").numbers("Squares to one table, across and down, such as 5, 2.5"))
        }
        @if map.value["picture"].is_object() { p.brushes { (brush("line-up", "", "Line the grid up with the picture")) } }
    }
}
