//! The map's real distances: its scale, a link's length, and the rules that go by them.

use galloper_scenario::draft::{distances, index_of, name_of};
use galloper_view::LengthUnit;
use maud::{Markup, html};
use serde_json::json;

use super::context::Editor;
use super::controls::{At, button, switch};
use super::mix;

/// The box for the figure in a `{ km = 16 }`, and the choice of what it is in.
fn figure(label: &str, table: &At, usual: LengthUnit) -> Markup {
    let unit = distances::length(table.value).map_or(usual, |(_, unit)| unit);
    let own = table.key(unit.word());
    let option = |other: LengthUnit| {
        (other.word().into(), other == unit, vec![own.unset(), table.key(other.word()).set(own.value.clone())])
    };
    html! { (own.decimal(label)) (switch("In", LengthUnit::ALL.map(option))) }
}

pub fn of_link(map: &At, link: &At) -> Markup {
    let (places, unit) = (&map.value["places"], distances::unit(map.value));
    let ends =
        [0, 1].map(|end| index_of(places, name_of(&link.value[end])).map_or(&link.value[end], |index| &places[index]));
    let straight = distances::straight_line(map.value, ends);
    let to_begin_with =
        straight.map_or(10.0, |line| (f64::from(line.0) * 1e4 / f64::from(unit.millimetres())).ceil() / 10.0);
    html! {
        @if let Some(own) = link.items().find(|word| word.value.is_object()) {
            div.fields { (figure("Length", &own, unit)) (own.remover("its length", "")) }
        } @else {
            p { (button("Give it a length", &[link.push(distances::written(to_begin_with, unit))], "")) }
        }
        @if let Some(line) = straight { p.hint { "The straight line is " (line.words(unit)) "." } }
    }
}

pub fn card(editor: &Editor) -> Markup {
    let map = editor.file.key("map");
    let (scale, unit, is_grid) = (map.key("scale"), distances::unit(map.value), !map.value["terrain"].is_null());
    let links = map.key("links");
    let measured = links.items().filter(|link| distances::of_link(link.value).is_some()).count();
    let has_degrees =
        !is_grid && map.key("places").items().filter(|place| place.value["degrees"].is_array()).count() > 1;
    let is_real = has_degrees || measured > 0 || distances::length(scale.value).is_some();
    let told_in =
        |other: LengthUnit| (other.word().into(), other == unit, vec![map.key("distances").set(other.word())]);
    html! {
        section.card #distances {
            h2 { "Real distances" }
            p.hint {
                @if !is_real { "This map has none. " @if !is_grid { "Bring in latitudes and longitudes, or links with their lengths, or give it a scale." } }
                @if has_degrees { "The places have latitudes and longitudes. " }
                @if is_real && links.count() > 0 {
                    (measured) " of the " (links.count()) " links have their own lengths"
                    @if measured < links.count() { ", and the rest go as the crow flies" } ". Pick a link to change its length."
                }
            }
            @if scale.value.is_object() {
                div.fields {
                    (figure(if is_grid { "From one square to the next" } else { "So much ground" }, &scale, unit))
                    @if !is_grid { (scale.key("per").number("To so much of x and y")) } (scale.remover("the scale", ""))
                }
            } @else if !has_degrees {
                p { (button("Give the map a scale", &[scale.set(json!({unit.word(): 5, "per": (!is_grid).then_some(100)}))], "")) }
            }
            (scale.own_faults())
            @if is_real {
                div.fields { (switch("Tell players distances in", LengthUnit::ALL.map(told_in))) }
                @match mix::marching_by_the_hour(editor) {
                    Some(edits) if edits.is_empty() => p { strong.good { "Troops march by distance and the hour." } " Their paces and the calendar are under " a href="?tab=rules" { "Rules" } "." },
                    Some(edits) => p { "These rules count links and squares. " (button("March by distance and the hour", &edits, "")) },
                    None => {},
                }
            }
        }
    }
}
