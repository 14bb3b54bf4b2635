//! The rules' panel, which is made from the settings that the rulebook has.

use std::sync::LazyLock;

use galloper_view::prose;
use maud::{Markup, html};
use serde_json::{Value, json};

use super::Desk;
use super::controls::{At, blank, button, switch};
use crate::bundled;
use crate::web::parts::forms::folded;

fn books() -> impl Iterator<Item = &'static (&'static str, Value)> {
    static BOOKS: LazyLock<Vec<(&str, Value)>> = LazyLock::new(|| {
        bundled::RULEBOOKS.iter().map(|&(id, text)| (id, toml::from_str(text).unwrap_or_default())).collect()
    });
    BOOKS.iter()
}

/// Each one's id and title.
pub fn rulebooks() -> impl Iterator<Item = (&'static str, String)> {
    books().map(|(id, book)| (*id, book["title"].as_str().unwrap_or(id).into()))
}

fn words(key: &str) -> String {
    prose::capitalised(&key.replace(['_', '-'], " "))
}

/// A control for each setting in a table, but for lists of tables, which are left to the file.
fn settings(table: &At, of: &str) -> Markup {
    html! {
        @for (key, setting) in table.entries() {
            @let label = words(format!("{of} {key}").trim_start());
            @match setting.value {
                Value::Bool(_) => (setting.flag(&label)),
                Value::Number(_) => (setting.number(&label)),
                Value::String(_) => (setting.text(&label)),
                Value::Array(items) if items.iter().all(Value::is_string) => (setting.list(&label, ", ")),
                Value::Array(items) if items.iter().all(Value::is_number) => (setting.numbers(&label)),
                Value::Object(_) => (settings(&setting, &format!("{label}:"))),
                _ => {},
            }
        }
    }
}

fn unit_types(desk: &Desk) -> Markup {
    let (types, own) = (&desk.rules["units"], desk.file.key("rules").key("units"));
    let all = own.showing(types);
    let models: Vec<&str> =
        all.entries().filter(|(_, kind)| kind.value["like"].is_null()).map(|(name, _)| name).collect();
    html! {
        @for (name, kind) in all.entries() {
            @let model = kind.value["like"].as_str().and_then(|like| types[like].as_object()).into_iter().flatten();
            @let whole: Value = model.chain(kind.value.as_object().into_iter().flatten()).filter(|(key, _)| *key != "like").map(|(key, value)| (key.clone(), value.clone())).collect();
            (folded(&format!("type/{name}"), prose::capitalised(name), &html! {
                div.fields { @if !kind.value["like"].is_null() { (kind.key("like").choice("Otherwise like", &models)) } (settings(&kind.showing(&whole), "")) }
                @if !own.value[name].is_null() { (kind.remover(if kind.value["like"].is_null() { "your changes" } else { "this type" }, "")) }
            }))
        }
        div.fields { (blank("A new type of unit", None)) (button("Add the type", &[own.key("$0").set(json!({"like": models.first()}))], "")) }
    }
}

/// A choice among the mechanics that any rulebook has for a concern, and the settings of the one in force.
fn concern(desk: &Desk, concern: &str) -> Markup {
    let own = desk.file.key("rules").key(concern);
    let mut options = Vec::new();
    for (_, book) in books() {
        for (name, usual) in book[concern].as_object().into_iter().flatten() {
            let words = format!("By {}, as in {}", name.replace('-', " "), book["title"].as_str().unwrap_or(name));
            let in_force = &desk.rules[concern][name];
            options.push((
                words,
                in_force == usual
                    || (in_force.is_object() && books().all(|(_, other)| other[concern][name] != *in_force)),
                vec![own.set(json!({name: usual}))],
            ));
        }
    }
    html! { div.fields { div.wide { (switch(&words(concern), options)) } @for (_, mechanic) in own.showing(&desk.rules[concern]).entries() { (settings(&mechanic, "")) } } }
}

pub fn panel(desk: &Desk) -> Markup {
    let file = &desk.file;
    html! {
        section.card #story {
            div.fields {
                (file.key("title").text("Title"))
                (switch("Rules", rulebooks().map(|(id, title)| (title, file.value["rulebook"] == id, vec![file.key("rulebook").set(id)]))))
                (file.key("about").prose("The story so far"))
                (file.key("last_turn").text("The last turn, if not the usual")) (file.key("figure_scale").number("Men to a figure"))
            }
        }
        section.card { h2 { "How it is won" } (concern(desk, "victory")) p.hint { "What a town is worth is set on the map." } }
        section.card { h2 { "Types of unit" } (unit_types(desk)) }
        section.card {
            h2 { "The rules' other numbers" }
            @let all = file.key("rules").showing(&desk.rules);
            @for (concern, chosen) in all.entries().filter(|(key, _)| !["units", "victory", "variants"].contains(key)) {
                @for (name, mechanic) in chosen.entries().filter(|(_, mechanic)| mechanic.entries().next().is_some()) {
                    (folded(&format!("{concern}.{name}"), words(&format!("{concern}: {name}")), &html! { div.fields { (settings(&mechanic, "")) } }))
                }
            }
        }
    }
}
