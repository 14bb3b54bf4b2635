//! The controls for a mechanic's or a unit type's settings, made from their schema.

use maud::{Markup, html};
use serde_json::Value;

use super::controls::At;
use crate::wording::rules::label;

/// An optional setting is "this or nothing" in a schema.
fn bare(schema: &Value) -> &Value {
    schema["anyOf"].get(0).unwrap_or(schema)
}

fn control(setting: &At, schema: &Value, name: &str) -> Markup {
    let (hint, schema) = (schema["description"].as_str(), bare(schema));
    let setting = if setting.value.is_null() { setting.showing(&schema["default"]) } else { setting.clone() };
    let kind = schema["type"].as_str().or(schema["type"][0].as_str());
    let choices: Vec<&str> = schema["enum"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
    let control = match (setting.value, kind) {
        (Value::Object(_), _) => return controls(&setting, schema, &format!("{name}:")),
        (Value::Array(items), _)
            if items.iter().all(Value::is_string) && (!items.is_empty() || schema["items"]["type"] == "string") =>
        {
            setting.list(name, ", ")
        }
        (Value::Array(items), _) if !items.is_empty() && items.iter().all(Value::is_number) => setting.numbers(name),
        (Value::Array(_), _) => {
            return html! { @for (index, item) in setting.items().enumerate() { (control(&item, &schema["items"], &format!("{name} {}", index + 1))) } };
        }
        _ if !choices.is_empty() => setting.choice(name, &choices),
        (Value::Bool(_), _) | (_, Some("boolean")) => setting.flag(name),
        (Value::Number(_), _) | (_, Some("integer")) => setting.number(name),
        (Value::String(_), _) | (_, Some("string")) => setting.text(name),
        _ => return html! {},
    };
    let hint = hint.map(|hint| hint.replace('`', ""));
    html! { @if let Some(hint) = hint { div.explained { (control) span.hint { (hint) } } } @else { (control) } }
}

/// A control for each setting that a table has, or could have.
pub fn controls(table: &At, schema: &Value, of: &str) -> Markup {
    let listed = schema["properties"]
        .as_object()
        .filter(|_| !of.ends_with(':') || schema["required"].is_array())
        .into_iter()
        .flat_map(|properties| properties.keys().map(String::as_str));
    let mut keys: Vec<&str> = listed.collect();
    keys.extend(table.entries().map(|(key, _)| key).filter(|key| !keys.contains(key)).collect::<Vec<_>>());
    html! {
        @for key in keys {
            @let own = schema["properties"].get(key).unwrap_or(&schema["additionalProperties"]);
            (control(&table.key(key), own, &label(format!("{of} {key}").trim_start())))
        }
    }
}
