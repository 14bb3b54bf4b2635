//! The JSON Schema of a scenario file, from which a text editor completes keys. Its keys are those that the readers take.

use galloper_engine::{Listing, library};
use galloper_mechanics::house::{Action, Scope, SeenBy, Sort, When};
use serde_json::{Value, json};

use crate::words::{self, first_of};
use crate::{BundledRulebook, house, map, sides};

/// A table with just these keys, of which some are `described`.
fn table(keys: &[&str], needed: &[&str], mut described: Value) -> Value {
    let mut describe = |key| Some(described[key].take()).filter(Value::is_object).unwrap_or(json!({}));
    let properties: Value = keys.iter().map(|&key| (key, describe(key))).collect();
    json!({"type": "object", "additionalProperties": false, "required": needed, "properties": properties})
}

fn list(items: Value) -> Value {
    json!({"type": "array", "items": items})
}

/// Settings are laid over the rulebook's, so none is needed and any table can be taken out.
fn overlay(mut schema: Value) -> Value {
    let Some(entries) = schema.as_object_mut().filter(|entries| entries.get("type") == Some(&json!("object"))) else {
        return schema;
    };
    entries.remove("required");
    if let Some(Value::Object(settings)) = entries.get_mut("properties") {
        settings.values_mut().for_each(|setting| *setting = overlay(setting.take()));
    }
    json!({"anyOf": [schema, {"const": "none"}]})
}

fn rules() -> Value {
    let concern = |concern| {
        let mechanics: Value =
            Listing::all().filter(|it| it.concern() == concern).map(|it| (it.kind(), it.schema().clone())).collect();
        (concern, overlay(json!({"type": "object", "additionalProperties": false, "properties": mechanics})))
    };
    let mut properties: Value = Listing::concerns().into_iter().map(concern).collect();
    let mut unit = library::unit_schema();
    unit["properties"]["like"] =
        json!({"type": "string", "description": "The type whose settings it has, where it gives none."});
    properties["units"] = json!({"type": "object", "additionalProperties": overlay(unit)});
    json!({"type": "object", "description": "Laid over the rulebook.", "properties": properties})
}

fn house_rule() -> Value {
    let condition = json!({"type": ["string", "boolean"], "description": "Such as fatigue >= 3 and not night."});
    let effect = json!({
        "on": {"type": ["string", "integer"], "description": "The rolls that bring it about, such as \"1-2\"."},
        "if": condition,
        "do": {"enum": first_of(Action::WORDS)},
        "value": {"type": ["string", "integer", "boolean"], "description": "A number, or a sum such as 100 - 10 * fatigue."},
        "to": {"type": "string", "description": "\"everyone\", \"own side\", \"enemies\" or a seat, who is told. Or where something goes."},
        "for": {"type": "string", "description": "What it falls on, such as enemy forces within 1."},
    });
    let rule = json!({
        "when": {"enum": first_of(When::WORDS)},
        "for": {"anyOf": [{"enum": first_of(Scope::WORDS)}, {"type": "string", "description": "A group, such as towns where worth > 1."}]},
        "takes": list(table(house::PARTICULAR_KEYS, &["name", "a"], json!({"a": {"enum": first_of(Sort::WORDS)}}))),
        "if": condition,
        "roll": {"type": "string", "description": "Dice, such as \"d6\" or \"2d6-1\"."},
        "effects": list(table(house::EFFECT_KEYS, &["do"], effect)),
    });
    table(house::RULE_KEYS, &["name", "when", "effects"], rule)
}

pub fn schema(rulebooks: &[BundledRulebook]) -> Value {
    let place = table(map::PLACE_KEYS, &["name", "at"], json!({"kind": {"enum": words::kinds_of_place()}}));
    let force = table(sides::FORCE_KEYS, &["name"], json!({"kind": {"enum": words::kinds_of_force()}}));
    let counter = json!({"on": {"enum": first_of(Scope::WORDS)}, "seen_by": {"enum": first_of(SeenBy::WORDS)}, "tag": {"type": "boolean"}});
    let file = json!({
        "rulebook": {"enum": rulebooks.iter().map(|(id, _)| id).collect::<Vec<_>>()},
        "map": {"type": "object", "properties": {"kind": {"enum": ["points", "squares", "hexes"]}, "look": {"enum": galloper_view::MapLook::ALL.map(|it| it.word())}, "places": list(place)}},
        "sides": list(table(sides::SIDE_KEYS, &["name", "base", "forces"], json!({"forces": list(force)}))),
        "rules": rules(),
        "counters": list(table(house::COUNTER_KEYS, &["name", "on", "seen_by"], counter)),
        "house_rules": list(house_rule()),
    });
    let mut schema = table(crate::load::KEYS, &["title", "rulebook", "map", "sides"], file);
    (schema["$schema"], schema["title"]) =
        ("http://json-schema.org/draft-07/schema#".into(), "A Galloper scenario".into());
    schema
}
