//! The armies' panel: sides, seats, forces, units and commanders.

use galloper_scenario::words;
use galloper_view::{Post, Side, prose};
use maud::{Markup, html};
use serde_json::{Value, json};

use super::context::Editor;
use super::controls::{At, blank, button};
use crate::parts::forms::{self, folded};

/// The edits that give a side its base, and put there those of its forces that are nowhere.
pub fn base_at(side: &At, place: &str) -> Vec<Value> {
    let unplaced = side.key("forces").items().filter(|force| force.value["at"].is_null());
    unplaced.map(|force| force.key("at").set(place)).chain([side.key("base").set(place)]).collect()
}

fn unit(unit: &At, key: &str, types: &[&str]) -> Markup {
    if unit.value.is_string() {
        return html! { div.fields { (unit.text("So many of a type")) (unit.remover("them", "")) } };
    }
    let kind = unit.value["type"].as_str().unwrap_or_default();
    let heading = html! { (unit.value["name"].as_str().unwrap_or("Unnamed")) " " span.quiet { (kind) @if let Some(strength) = unit.value["strength"].as_i64() { ", " (strength) } } };
    folded(
        key,
        heading,
        &html! {
            div.fields {
                (unit.key("name").text("Name")) (unit.key("type").choice("Type", types))
                (unit.key("strength").number("Strength")) (unit.key("scale").number("Men to a figure"))
                div.wide { (unit.key("in").list("Formations, such as I Corps / 1st Division", Post::JOINT)) }
                @for (heading, note) in unit.key("notes").entries() { (note.text(heading)) }
            }
            div.fields { (blank("Another column, such as Quality", None)) (blank("Its entry", None)) (button("Add it", &[unit.key("notes").key("$0").set("$1")], "")) }
            (unit.remover("this unit", ""))
        },
    )
}

fn force(editor: &Editor, side: &At, force: &At, back: &str) -> Markup {
    let types: Vec<&str> =
        editor.rules["units"].as_object().into_iter().flatten().map(|(name, _)| name.as_str()).collect();
    html! {
        section.card #force {
            p { a href={ "?" (back) } { "← " (side.name()) } }
            h2 { (force.name()) } (force.own_faults())
            div.fields {
                (force.key("name").text("Name")) (force.key("at").place("Starts at"))
                @if side.key("seats").count() > 1 { (force.key("seat").choice("Seat", &side.key("seats").names())) }
                (force.key("kind").choice("Kind", &words::kinds_of_force()))
            }
            h3 { "Units" } (force.key("units").own_faults())
            div { @for (index, own) in force.key("units").items().enumerate() { (unit(&own, &format!("unit/{index}"), &types)) } }
            p.brushes { @for kind in &types { (button(&format!("Add {kind}"), &[force.key("units").push(json!({"type": kind}))], "")) } }
            (force.remover("this force", back))
        }
    }
}

fn seats(side: &At) -> Markup {
    let seats = side.key("seats");
    let first = (seats.count() == 0).then(|| seats.push(json!({"name": side.name()})));
    let another =
        seats.push(json!({"name": "$0", "reports_to": seats.names().first().copied().unwrap_or(side.name())}));
    html! {
        p.hint { "A seat is one player's place. Give each a force of his own. With none listed, the side has one." }
        @for (index, seat) in seats.items().enumerate() {
            div.fields {
                @if seat.value.is_string() { (seat.text("Seat")) } @else {
                    (seat.key("name").text("Seat"))
                    @if index > 0 { (seat.key("reports_to").choice("Reports to", &[&[""], &seats.names()[..index]].concat())) }
                }
                (seat.remover("it", ""))
            }
        }
        div.fields { (blank("A new seat", None)) (button("Add the seat", &first.into_iter().chain([another]).collect::<Vec<_>>(), "")) }
    }
}

fn commanders(commanders: &At) -> Markup {
    html! {
        @for officer in commanders.items() {
            div.fields.line { (officer.key("name").text("Commander")) (officer.key("of").text("Of")) (officer.key("rating").number("Rating")) (officer.remover("him", "")) }
        }
        div.fields { (blank("A new commander", None)) (button("Add him", &[commanders.push(json!({"name": "$0"}))], "")) }
    }
}

fn side(editor: &Editor, index: usize, side: &At) -> Markup {
    let (forces, here) = (side.key("forces"), format!("tab=armies&side={index}"));
    let raise = forces.push(
        json!({"name": forces.unused_name(&format!("{} Force", side.name())), "at": side.value["base"], "units": []}),
    );
    let fold = |key: &str, heading: &str, inside: &Markup| folded(&format!("{key}/{index}"), heading, inside);
    html! {
        section.card {
            h2 { (side.name()) } (side.own_faults()) (forces.own_faults())
            div.fields { (side.key("name").text("Name")) (side.key("base").place(&format!("The base of {}", side.name()))) }
            ul.seats { @for (number, force) in forces.items().enumerate() {
                li { a href={ "?" (here) "&force=" (number) } { (force.name()) } " " span.quiet { @if let Some(at) = force.value["at"].as_str() { "at " (at) } } }
            } }
            p { (button(&format!("Add a force to {}", side.name()), &[raise], &format!("{here}&force={}", forces.count()))) }
            (fold("commanders", &prose::count(side.key("commanders").count() as i64, "named commander", "named commanders"), &commanders(&side.key("commanders"))))
            (fold("seats", "Seats", &seats(side)))
            (fold("more", "Holdings, colour and more", &html! {
                div.fields {
                    div.wide { (side.key("holds").list("Holds, besides its base", "; ")) }
                    (side.key("colour").colour("Colour", Side::COLOURS[index % Side::COLOURS.len()])) (side.key("faction").text("Its forces are called"))
                    (side.key("allied_with").choice("Begins allied with", &[vec![""], editor.file.key("sides").names().into_iter().filter(|&name| name != side.name()).collect()].concat()))
                    (side.key("neutral").flag("Neutral: the umpire runs it, and it cannot win"))
                    @if let Some(currency) = editor.rules["currency"].as_str() { (side.key("money").number(currency)) }
                    @for site in galloper_engine::Listing::all().filter(|it| editor.rules[it.concern()][it.kind()].is_object()).flat_map(|it| it.sites) { (side.key("sites").key(site).place(&prose::capitalised(site))) }
                }
                (side.remover("this side", "tab=armies"))
            }))
        }
    }
}

pub fn panel(editor: &Editor) -> Markup {
    let sides = editor.file.key("sides");
    if let Some((_, own)) = editor.opened("side", &sides)
        && let Some((_, opened)) = editor.opened("force", &own.key("forces"))
    {
        return force(editor, &own, &opened, "tab=armies");
    }
    html! {
        section.card #roster {
            (sides.own_faults())
            (forms::upload(&editor.home, "roster", "A roster, as CSV, xlsx or ods", &html! {}))
            p.hint { "A row for each unit, under headings such as Side, Corps, Division, Unit, Type, Strength, Commander and Location." }
            div.fields { (blank("Or a new side, by hand", None)) (button("Add the side", &[sides.push(json!({"name": "$0"}))], "")) }
        }
        @for (index, own) in sides.items().enumerate() { (side(editor, index, &own)) }
    }
}
