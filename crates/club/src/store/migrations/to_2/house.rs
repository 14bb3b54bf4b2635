//! An effect of a house rule was one of a few changes, and is now an action with what it is given under keys.

use serde_json::{Value, json};

/// The name of an enum's variant, and what it holds.
fn variant(value: &Value) -> (&str, &Value) {
    let tagged = value.as_object().and_then(|fields| fields.iter().next());
    tagged.map_or((value.as_str().unwrap_or_default(), &Value::Null), |(name, inner)| (name, inner))
}

fn bare(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), Into::into)
}

/// A sum within a text was kept without the words that it was written in.
fn written(expression: &Value, counters: &Value) -> String {
    match variant(expression) {
        ("Words", words) => {
            ["'", "\""].map(|mark| [mark, &bare(words), mark].concat())[usize::from(bare(words).contains('\''))].clone()
        }
        ("Counter", index) => bare(&counters[index.as_u64().unwrap_or(0) as usize]["name"]),
        ("Not", inner) => format!("(not {})", written(inner, counters)),
        ("Binary", parts) => {
            format!("({} {} {})", written(&parts[1][0], counters), bare(&parts[0]), written(&parts[1][1], counters))
        }
        (_, number_or_fact) => bare(number_or_fact),
    }
}

fn action(change: &Value, counters: &Value) -> (String, Value) {
    let text = |pieces: &Value| {
        let piece = |piece| match variant(piece) {
            ("Words", words) => bare(words),
            _ => format!("{{{}}}", written(piece, counters)),
        };
        let whole: String = pieces.as_array().into_iter().flatten().map(piece).collect();
        json!({ "written": whole, "expression": { "Text": pieces } })
    };
    let (name, inner) = variant(change);
    let with = match name {
        "Add" | "Set" => {
            let counter = json!({ "Counter": inner[0] });
            json!([["counter", { "written": written(&counter, counters), "expression": counter }], ["value", inner[1]]])
        }
        "Tell" => {
            let to = match variant(&inner[0]) {
                ("Seat", seat) => bare(seat),
                ("OwnSide", _) => "own side".into(),
                (other, _) => other.to_lowercase(),
            };
            json!([["to", { "written": to, "expression": { "Words": to } }], ["text", text(&inner[1])]])
        }
        "Ask" => json!([["text", text(inner)]]),
        _ => json!([["value", inner]]),
    };
    (name.replace("Percent", " percent").to_lowercase(), with)
}

pub fn rules(house: &mut Value) {
    let counters = house["counters"].clone();
    let rules = house.get_mut("rules").and_then(Value::as_array_mut).into_iter().flatten();
    for effect in
        rules.filter_map(|rule| rule.get_mut("effects")?.as_array_mut()).flatten().filter_map(Value::as_object_mut)
    {
        let (action, with) = action(&effect.remove("change").unwrap_or_default(), &counters);
        effect.extend([("action".into(), action.into()), ("with".into(), with)]);
    }
}
