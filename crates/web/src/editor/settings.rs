//! The controls for a mechanic's or a unit type's settings, made from their schema.

use galloper_engine::Guide;
use maud::{Markup, html};
use serde_json::Value;

use super::context::Editor;
use super::controls::At;

/// Such as "days, from 0 to 255", in the words of the rulebook for its strength and its money.
fn measure(editor: &Editor, guide: &Guide) -> String {
    let own = |key: &str| editor.rules[key].as_str().unwrap_or(guide.unit);
    let unit = match guide.unit {
        "strength" => own("measure"),
        "money" => own("currency"),
        unit => unit,
    };
    format!("{unit}, {}", guide.range())
}

/// Several settings under one heading.
fn group(setting: &At, guide: &Guide, inside: &Markup) -> Markup {
    html! {
        @if !inside.0.is_empty() { fieldset.group data-at=(setting.address()) {
            legend { (guide.label) }
            @if !guide.help.is_empty() { p.hint { (guide.help) } }
            (setting.own_faults()) div.fields { (inside) }
        } }
    }
}

fn control(editor: &Editor, setting: &At, guide: &Guide) -> Markup {
    let (schema, name) = (guide.schema, guide.label.as_str());
    let setting = if setting.value.is_null() { setting.showing(&schema["default"]) } else { setting.clone() };
    let kind = schema["type"].as_str().or(schema["type"][0].as_str());
    let choices: Vec<&str> = schema["enum"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
    let control = match (setting.value, kind) {
        (Value::Object(_), _) => return group(&setting, guide, &controls(editor, &setting, guide)),
        (_, Some("array")) if schema["items"]["type"] == "string" => setting.list(name, ", "),
        (Value::Array(_), _) => {
            let items = html! { @for (index, item) in setting.items().enumerate() { (control(editor, &item, &guide.item(index))) } };
            return group(&setting, guide, &items);
        }
        _ if !choices.is_empty() => setting.choice(name, &choices),
        (Value::Bool(_), _) | (_, Some("boolean")) => setting.flag(name),
        (Value::Number(_), _) | (_, Some("integer")) => setting.measured(name, &measure(editor, guide)),
        (Value::String(_), _) | (_, Some("string")) => setting.text(name),
        _ => return html! {},
    };
    html! { @if guide.help.is_empty() { (control) } @else { div.explained { (control) span.hint { (guide.help) } } } }
}

/// A control for each setting that a table has, or could have.
pub fn controls(editor: &Editor, table: &At, guide: &Guide) -> Markup {
    let listed = guide.schema["properties"].as_object().into_iter().flatten();
    let mut keys: Vec<&str> = listed.filter(|(_, own)| !own["title"].is_null()).map(|(key, _)| key.as_str()).collect();
    keys.extend(table.entries().map(|(key, _)| key).filter(|key| !keys.contains(key)).collect::<Vec<_>>());
    html! { @for key in keys { (control(editor, &table.key(key), &guide.entry(key, table.value))) } }
}
