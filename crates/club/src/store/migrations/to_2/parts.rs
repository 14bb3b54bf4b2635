//! Format 1 had the mechanics' own data in the world, its forces and what seats know. Format 2 has it in their parts.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

type Fields = Map<String, Value>;

pub fn name_of(tagged: &Value) -> &str {
    tagged.as_object().and_then(|fields| fields.keys().next()).map_or("", String::as_str)
}

fn take(fields: &mut Fields, key: &str) -> Value {
    fields.remove(key).unwrap_or_default()
}

fn take_list(fields: &mut Fields, key: &str) -> Vec<Value> {
    if let Value::Array(items) = take(fields, key) { items } else { Vec::new() }
}

fn rename(fields: &mut Fields, old: &str, new: &str) {
    if let Some(value) = fields.remove(old) {
        fields.insert(new.into(), value);
    }
}

fn holds_nothing(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.is_empty(),
        Value::Object(fields) => fields.values().all(holds_nothing),
        other => other.is_null(),
    }
}

fn set_parts<'a>(fields: &mut Fields, parts: impl IntoIterator<Item = (&'a str, Value)>) {
    let mut parts: Vec<_> = parts.into_iter().filter(|(_, part)| !holds_nothing(part)).collect();
    parts.sort_by_key(|&(name, _)| name);
    fields.insert("parts".into(), parts.into_iter().map(|(name, part)| json!({ name: part })).collect());
}

pub fn state(state: &mut Value) {
    let Some(state) = state.as_object_mut() else { return };
    let mechanics = take_list(state, "mechanics");
    if let Some(Value::Array(agenda)) = state.get_mut("agenda") {
        agenda.retain_mut(|step| resumes_with_a_mechanic(step, &mechanics));
    }
    let Some(Value::Object(world)) = state.get_mut("world") else { return };
    world.remove("kept");
    name_battles(world);
    rename(world, "cup", "roller");
    world.get_mut("ledger").into_iter().for_each(ledger);

    let mut parts = vec![("house.counters", take(world, "counters"))];
    let (barren, melee) = (take(world, "barren"), take(world, "melee"));
    for (name, mut part) in mechanics.iter().map(|tagged| (name_of(tagged), tagged[name_of(tagged)].clone())) {
        match (name, &mut part) {
            ("supply.factors", _) => {
                parts.push(("supply.factors.untold", untold_land(world, &part["known"])));
                part = json!({ "barren": barren, "idle": part["idle"] });
            }
            ("contact.melee", Value::Object(board)) => drop(board.insert("melee".into(), melee.clone())),
            _ => {}
        }
        parts.push((name, part));
    }
    set_parts(world, parts);
}

/// A battle was known by its place alone, and never outlived its turn.
fn name_battles(world: &mut Fields) {
    let turn = world.get("clock").map(|clock| clock["turn"].clone()).unwrap_or_default();
    let name = |battles: Option<&mut Value>| {
        for battle in battles.and_then(Value::as_array_mut).into_iter().flatten().filter_map(Value::as_object_mut) {
            let id = battle.get("place").cloned().unwrap_or_default();
            battle.extend([("id".into(), id), ("turn".into(), turn.clone())]);
        }
    };
    name(world.get_mut("battles"));
    for desk in world.get_mut("desks").and_then(Value::as_array_mut).into_iter().flatten() {
        name(desk.pointer_mut("/picture/knowledge/battles"));
    }
}

/// Each side had a map of the barren land, which its seats were given when results came out. What they have yet to be
/// given is wherever theirs differs from it.
fn untold_land(world: &Fields, by_side: &Value) -> Value {
    let list = |key: &str| world.get(key).and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
    let mut untold = Vec::new();
    for (seat, desk) in list("desks").iter().enumerate().take(64) {
        let own_force = list("forces").iter().find(|force| force["seat"] == seat);
        let Some(side) = own_force.and_then(|force| force["side"].as_u64()) else { continue };
        let (learnt, told) = (places_in(&by_side[side as usize]), places_in(&desk["picture"]["knowledge"]["barren"]));
        let news = |place| json!([{ "Seats": 1_u64 << seat }, place, learnt.contains(place)]);
        untold.extend(learnt.symmetric_difference(&told).map(news));
    }
    untold.into()
}

/// A set of places has a bit for each, in words of 32.
fn places_in(set: &Value) -> BTreeSet<usize> {
    let is_in = |place: &usize| set[place / 32].as_u64().is_some_and(|word| word >> (place % 32) & 1 == 1);
    (0..set.as_array().map_or(0, Vec::len) * 32).filter(is_in).collect()
}

/// A moment went on from the mechanic at a certain place in the list. Past its end there is nothing left to do.
fn resumes_with_a_mechanic(step: &mut Value, mechanics: &[Value]) -> bool {
    let Some(from) = step.pointer_mut("/Moment/from") else { return true };
    let index = from.as_u64().unwrap_or(0) as usize;
    *from = json!(mechanics.get(index).filter(|_| index > 0).map(name_of));
    index < mechanics.len()
}

fn ledger(ledger: &mut Value) {
    let by_name = |pairs: &mut Value| {
        let entry = |pair: &Value| (pair[0].as_str().unwrap_or_default().to_owned(), pair[1].clone());
        *pairs = pairs.as_array().into_iter().flatten().map(entry).collect::<Fields>().into();
    };
    for (name, accounts) in ledger.as_object_mut().into_iter().flatten() {
        match accounts {
            Value::Array(by_side) if name == "casualties" => by_side.iter_mut().for_each(by_name),
            _ => by_name(accounts),
        }
    }
}

/// Each kind of object is known by a key that only it has.
pub fn object(fields: &mut Fields) {
    rename(fields, "chime", "clock");
    if let Some(Value::Object(mut larder)) = fields.remove("larder") {
        fields.insert("lines".into(), take_list(&mut larder, "lines").into());
        larder.entry("lots").or_insert(json!([]));
        set_parts(fields, [("supply.factors.larder", larder.into())]);
    }
    if fields.contains_key("tracks") {
        const OWN: [&str; 10] = ["name", "kind", "rating", "side", "seat", "at", "posture", "units", "tracks", "gone"];
        let (own, condition) = std::mem::take(fields).into_iter().partition(|(key, _)| OWN.contains(&key.as_str()));
        *fields = own;
        fields.insert("condition".into(), Value::Object(condition));
    } else if fields.contains_key("stacking_limit") {
        knowledge(fields);
    } else if fields.contains_key("is_report") {
        letter(fields);
    } else {
        rename(fields, "tidings", "unreported");
    }
}

fn knowledge(known: &mut Fields) {
    // Where the screen lies follows from the turn, and no couriers were ever stored here.
    known.retain(|key, _| key != "screen" && key != "couriers");
    let mut take = |key| take(known, key);
    let parts = [
        ("supply.factors", json!({ "barren": take("barren"), "idle": take("idle_towns") })),
        ("pool", Some(take("walls")).filter(|pool| !holds_nothing(&pool["plans"])).into()),
        ("battle-board", take("melee")),
        ("movement.stacks.limit", Some(take("stacking_limit")).filter(|limit| *limit != 0).into()),
        ("notes.pins", take("pins")),
        ("post.diced", take("tallies")),
        ("house.readings", take("counters")),
    ];
    set_parts(known, parts);
}

fn letter(letter: &mut Fields) {
    let mut take = |key| take(letter, key);
    let parts = [
        ("post.diced.forwarded", json!({ "due": take("due"), "astray": take("astray") })),
        ("post.couriers.rider", take("rider")),
        ("post.couriers.enclosures", json!({ "news": take("news"), "lines": take("tidings") })),
    ];
    set_parts(letter, parts);
}
