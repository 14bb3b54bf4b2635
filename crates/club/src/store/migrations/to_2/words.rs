//! Format 1 stored English where format 2 has keys. Its sentences are kept word for word, as they were told.

use galloper_view::{Term, term};
use serde_json::{Value, json};

/// It has no words of its own, so that all which follows it is the sentence.
const AS_TOLD: Term = term!(as_told = "");

const MARKS: &str = "shaken, unrecovered, behind the works, still in battle, out of stores, in contact, must retreat, \
    tired, markers, entering, melees fought for you, falling back, attacks if pressed, chests of gold, secret police, \
    moved, crossing a river, the enemy's markers, mustering, has shot, days of food, raiding, moves of stores, \
    forages as it goes, spreads out to forage, never forages, half rations ordered, foraging, on half rations, \
    starving, convoy, has foraged, letters today, proclamations today";

/// What comes before and after the name in the marks that have one.
const MARKS_WITH_NAMES: [(&str, &str); 4] =
    [("spies watching ", ""), ("alliance offered to ", ""), ("alliance offered by ", ""), ("", " to give up")];

const REAR: [(&str, &str); 12] = [
    ("StoresDepot", "stores_depot"),
    ("ReplacementDepot", "replacement_depot"),
    ("BaseHospital", "base_hospital"),
    ("FieldHospital", "field_hospital"),
    ("PrisonCamp", "prison_camp"),
    ("WalkingWounded", "walking_wounded"),
    ("SeverelyWounded", "severely_wounded"),
    ("Prisoners", "prisoner_escort"),
    ("Returning", "returning_men"),
    ("Replacements", "replacements"),
    ("LostGuns", "lost_guns"),
    ("IssuedGuns", "issued_guns"),
];

/// The key of a mark, a choice or a phase is what its words were then.
fn key(words: &str) -> String {
    words.trim().replace('\'', "").replace([' ', '-'], "_")
}

fn mark(words: &str) -> Value {
    let with_a_name = |(before, after): (&str, &str)| {
        let name = words.strip_prefix(before)?.strip_suffix(after)?;
        Some(json!({ "term": key(&[before, after].concat()), "blank": name }))
    };
    let known = MARKS.split(", ").find(|&known| known == words).map(|words| json!({ "term": key(words) }));
    known.or_else(|| MARKS_WITH_NAMES.into_iter().find_map(with_a_name)).unwrap_or_else(|| own_words(words))
}

fn own_words(words: &str) -> Value {
    json!({ "term": "own_words", "blank": words })
}

/// From a sentence, or from one with blanks and what goes in them. Anything else is left.
fn line(old: &mut Value) {
    let args: Vec<Value> = match (&*old, old["text"].as_str()) {
        (Value::String(sentence), _) => vec![json!({ "text": sentence })],
        (_, Some(text)) => {
            let mut args = old["args"].as_array().into_iter().flatten().cloned();
            text.split("{}").flat_map(|words| [Some(json!({ "text": words })), args.next()]).flatten().collect()
        }
        _ => return,
    };
    *old = json!({ "term": AS_TOLD, "args": args, "test": old["test"] });
}

pub fn field(name: &str, value: &mut Value) {
    match (name, &mut *value) {
        ("line" | "occasion" | "phrase" | "ask" | "default" | "due", _) => line(value),
        ("details" | "tidings" | "notes", Value::Array(lines)) => lines.iter_mut().for_each(line),
        ("marks" | "tallies", Value::Array(marks)) => {
            for name in marks.iter_mut().filter_map(|pair| pair.get_mut(0)) {
                *name = mark(name.as_str().unwrap_or_default());
            }
        }
        ("only", Value::String(words)) => *value = mark(words),
        ("why", Value::String(words)) => *value = own_words(words),
        ("choice" | "phase", Value::String(words)) => *words = key(words),
        ("Rear", old) => {
            let sort = REAR.into_iter().find(|&(was, _)| *old == was || !old[was].is_null());
            *value = sort.map_or(Value::Null, |(was, key)| json!([key, old[was]]));
        }
        _ => {}
    }
}
