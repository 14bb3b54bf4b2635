//! The rules' panel: the story, the mix of mechanics, and the types of unit.

use galloper_club::bundled;
use galloper_engine::Guide;
use galloper_view::prose;
use maud::{Markup, html};
use serde_json::{Value, json};

use super::context::Editor;
use super::controls::{blank, button, switch};
use super::{mix, settings};
use crate::parts::forms::folded;

fn unit_types(editor: &Editor) -> Markup {
    let (types, own) = (&editor.rules["units"], editor.file.key("rules").key("units"));
    let all = own.showing(types);
    let models: Vec<&str> =
        all.entries().filter(|(_, kind)| kind.value["like"].is_null()).map(|(name, _)| name).collect();
    html! {
        @for (name, kind) in all.entries() {
            @let model = kind.value["like"].as_str().and_then(|like| types[like].as_object()).into_iter().flatten();
            @let whole: Value = model.chain(kind.value.as_object().into_iter().flatten()).filter(|(key, _)| *key != "like").map(|(key, value)| (key.clone(), value.clone())).collect();
            (folded(&format!("type/{name}"), prose::capitalised(name), &html! {
                (kind.own_faults())
                div.fields { @if !kind.value["like"].is_null() { (kind.key("like").choice("Otherwise like", &models)) } (settings::controls(editor, &kind.showing(&whole), &Guide::of_unit_type())) }
                @if !own.value[name].is_null() { (kind.remover(if kind.value["like"].is_null() { "your changes" } else { "this type" }, "")) }
            }))
        }
        div.fields { (blank("A new type of unit", None)) (button("Add the type", &[own.key("$0").set(json!({"like": models.first()}))], "")) }
    }
}

pub fn panel(editor: &Editor) -> Markup {
    let file = &editor.file;
    html! {
        section.card #story {
            div.fields {
                (file.key("title").text("Title"))
                (switch("Rules", bundled::titles().map(|(id, title)| (title, file.value["rulebook"] == id, vec![file.key("rulebook").set(id)]))))
                (file.key("about").prose("The story so far"))
                (file.key("last_turn").text("The last turn, if not the usual")) (file.key("figure_scale").number("Men to a figure"))
            }
        }
        section.card #mix {
            h2 { "The mix" }
            p.hint { "Open any concern to change its numbers, or to swap it for another rulebook's or for none." }
            (mix::panel(editor))
        }
        section.card { h2 { "Types of unit" } (unit_types(editor)) }
    }
}
