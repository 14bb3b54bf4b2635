//! The map's panel: its picture, its kind, and the place or link that is picked.

use galloper_scenario::draft::{index_of, name_of};
use galloper_scenario::words;
use galloper_view::MapLook;
use maud::{Markup, html};
use serde_json::{Value, json};

use super::context::Editor;
use super::controls::{At, blank, button, switch};
use super::{distances, grid};
use crate::parts::forms::{self, folded};

fn holder(editor: &Editor, name: &str) -> Markup {
    let sides: Vec<At> = editor.file.key("sides").items().collect();
    if let Some(side) = sides.iter().find(|side| side.value["base"] == name) {
        return html! { p.hint.wide { "The base of " (side.name()) "." } };
    }
    let held = |side: &At| {
        index_of(&side.value["holds"], name)
            .and_then(|index| side.key("holds").items().nth(index))
            .map(|held| held.unset())
    };
    let release: Vec<Value> = sides.iter().filter_map(held).collect();
    let give = |side: &At| {
        (side.name().to_owned(), held(side).is_some(), [release.clone(), vec![side.key("holds").push(name)]].concat())
    };
    html! {
        (switch("Held by", [("nobody".into(), release.is_empty(), release.clone())].into_iter().chain(sides.iter().map(give))))
        @for side in sides.iter().filter(|side| side.value["base"].is_null()) { (button(&format!("Make it the base of {}", side.name()), &[release.clone(), super::armies::base_at(side, name)].concat(), "")) }
    }
}

fn place(editor: &Editor, place: &At) -> Markup {
    html! {
        section.card #place {
            h2 { (place.name()) } (place.own_faults())
            div.fields {
                (place.key("name").text("Name")) (place.key("kind").choice("Kind", &words::kinds_of_place()))
                (holder(editor, place.name())) (place.key("worth").number("Worth, in points"))
            }
            (folded("more", "More about it", &html! { div.fields {
                (place.key("works").number("Works, 0 to 3")) (place.key("forage").number("Forage")) (place.key("houses").number("Houses"))
                (place.key("at").numbers("Position")) @if editor.file.value["map"]["terrain"].is_null() { (place.key("degrees").numbers("Latitude, longitude")) }
                (place.key("aliases").list("Other names", ", ")) (place.key("notes").prose("The ground, for the brief"))
            } }))
            (folded("boon", "Its boon and mission, in a league", &html! { div.fields {
                (place.key("boon_points").number("Points for its holder")) (place.key("boon_reach").flag("Its holder reaches anywhere"))
                (place.key("boon").prose("A line for its holder's briefs")) (place.key("mission").prose("The mission of a game for it"))
            } }))
            (place.remover("this place and its links", "tab=map"))
        }
    }
}

/// A link's words can come in any order, so each choice writes the link afresh.
fn link(map: &At, link: &At) -> Markup {
    let (kinds, crossings) = words::of_links();
    let own: Vec<Value> = link.items().map(|word| word.value.clone()).collect();
    let (ends, rest) = own.split_at(own.len().min(2));
    let choice = |label, usual: &str, choices: Vec<Value>| {
        let others: Vec<Value> =
            ends.iter().chain(rest.iter().filter(|word| !choices.contains(word))).cloned().collect();
        let option = |choice: &Value| {
            (
                choice.to_string().replace('"', ""),
                rest.contains(choice),
                vec![link.set([others.clone(), vec![choice.clone()]].concat())],
            )
        };
        switch(
            label,
            [(usual.into(), false, vec![link.set(others.clone())])]
                .into_iter()
                .chain(choices.iter().filter(|&choice| choice != usual).map(option)),
        )
    };
    html! {
        section.card {
            h2 { (ends.iter().map(name_of).collect::<Vec<_>>().join(" to ")) } (link.all_faults())
            div.fields {
                (choice("Kind", kinds[0], kinds.iter().map(|&kind| kind.into()).collect()))
                (choice("Over a river by", "no river", crossings.into_iter().map(Value::from).collect()))
                (choice("Counts as this many links", "1", (2..=20).map(Value::from).collect()))
            }
            (distances::of_link(map, link))
            (link.remover("this link", "tab=map"))
        }
    }
}

/// A grid's places are put by column and row, so none of them outlasts a change to or from points.
fn kinds(map: &At) -> Markup {
    let is_grid = !map.value["terrain"].is_null();
    let option = |(kind, words): (&str, &str)| {
        let mut edits = vec![map.key("kind").set(kind)];
        if is_grid == (kind == "points") {
            edits.extend(
                map.entries().filter(|(key, _)| !["kind", "picture"].contains(key)).map(|(_, entry)| entry.unset()),
            );
            edits.extend([map.key("picture").key("corners").unset(), map.key("places").set(json!([]))]);
            edits.extend(if is_grid {
                vec![map.key("links").set(json!([]))]
            } else {
                vec![
                    map.key("legend").set(json!({".": "plain"})),
                    map.key("terrain").set(format!("{}\n", ".".repeat(20)).repeat(15)),
                ]
            });
        }
        (words.to_owned(), map.value["kind"] == kind, edits)
    };
    switch(
        "Kind of map",
        [("points", "Places and links"), ("squares", "A grid of squares"), ("hexes", "A grid of hexes")].map(option),
    )
}

fn looks(editor: &Editor, map: &At) -> Markup {
    let own = map.value["look"].as_str().or(editor.rules["map_look"].as_str()).unwrap_or(MapLook::default().word());
    let option = |look: MapLook| (look.label().to_owned(), look.word() == own, vec![map.key("look").set(look.word())]);
    html! { (switch("The players see it as", MapLook::ALL.map(option))) (map.key("look").all_faults()) }
}

fn by_keyboard(map: &At) -> Markup {
    let (places, is_grid) = (map.key("places"), !map.value["terrain"].is_null());
    let next_spot = if is_grid { [1 + places.count(), 1] } else { [100 + 100 * places.count(), 100] };
    html! {
        div.fields { (blank("A new place", None)) (button("Add the place", &[places.push(json!({"name": "$0", "at": next_spot}))], &format!("place={}", places.count()))) }
        @if !is_grid {
            div.fields { (blank("From", Some("places"))) (blank("To", Some("places"))) (button("Link them", &[map.key("links").push(json!(["$0", "$1"]))], &format!("link={}", map.key("links").count()))) }
        }
        p.index { @for (index, place) in places.items().enumerate() { a href={ "?place=" (index) } { (place.name()) } " " } }
    }
}

pub fn panel(editor: &Editor) -> Markup {
    let map = editor.file.key("map");
    let is_grid = !map.value["terrain"].is_null();
    let table = |field, label| forms::upload(&editor.home, field, label, &html! {});
    html! {
        @if let Some((_, picked)) = editor.opened("place", &map.key("places")) { (place(editor, &picked)) }
        @if let Some((_, picked)) = editor.opened("link", &map.key("links")) { (link(&map, &picked)) }
        @if is_grid { (grid::brushes(&map)) }
        section.card #sheet {
            (forms::upload(&editor.home, "picture", "A scan or photograph of your map", &html! { @if map.value["picture"].is_object() { button.small type="button" data-send="turn-picture" { "Turn it" } (map.key("picture").remover("it", "")) } }))
            (map.key("picture").all_faults()) (kinds(&map)) (map.own_faults())
            @if !is_grid && map.key("places").count() > 0 { p.hint { "Changing to a grid clears the places." } }
            @if is_grid { (grid::layout(&map)) } @else { (looks(editor, &map)) }
            (folded("tables", "Places and links from spreadsheets", &html! {
                (table("places", "Places: a name, and x and y or longitude and latitude"))
                @if !is_grid { (table("links", "Links: from and to, and perhaps km or miles")) }
            }))
            (folded("list", "The places as a list", &by_keyboard(&map)))
        }
        (distances::card(editor))
    }
}
