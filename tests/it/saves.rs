//! What a release stored opens in every later one. `tests/saves` is added to and never rewritten.

use std::io::Read;

use flate2::read::GzDecoder;
use galloper_club::bundled;
use serde_json::{Value, json};

use crate::support::in_repository;
use crate::support::program::{Program, assert_has};

fn unpacked(path: &std::path::Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    GzDecoder::new(std::fs::File::open(path).unwrap()).read_to_end(&mut bytes).unwrap();
    bytes
}

/// Fields may have been added since.
fn holds(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(_), Value::Object(old)) => old.iter().all(|(key, value)| holds(&now[key], value)),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| holds(new, old))
        }
        _ => now == then,
    }
}

fn opens_and_plays_on(program: &Program, id: &str, then: &Value) {
    let shown = || serde_json::from_str::<Value>(&program.ok(&["show", id, "--json"])).unwrap();
    let now = shown();
    program.ok(&["verify", id]);
    ["turn", "places", "forces"].into_iter().for_each(|key| assert!(holds(&now[key], &then[key]), "{id}: {key}"));
    assert!(
        (0..40).any(|_| !program.ok(&["advance", id, "--quick-battles"]).is_empty() && shown()["turn"] != now["turn"])
    );
}

#[test]
fn every_frozen_campaign_opens_as_it_stood_and_plays_on_from_its_export_and_from_its_data_file() {
    let mut frozen = Vec::new();
    for format in std::fs::read_dir(in_repository("tests/saves")).unwrap().map(|entry| entry.unwrap().path()) {
        let (stored, fresh) = (Program::new(), Program::new());
        std::fs::create_dir(stored.file("data")).unwrap();
        stored.put("data/galloper.sqlite", unpacked(&format.join("galloper.sqlite.gz")));
        for id in stored.ok(&["list"]).lines().map(|line| line.split(':').next().unwrap()) {
            let then = serde_json::from_slice(&unpacked(&format.join(format!("{id}.shown.json.gz")))).unwrap();
            fresh.put("export.json", unpacked(&format.join(format!("{id}.json.gz"))));
            fresh.ok(&["import", "export.json"]);
            [&stored, &fresh].into_iter().for_each(|program| opens_and_plays_on(program, id, &then));
            frozen.push(id.to_owned());
        }
    }
    bundled::SCENARIOS
        .iter()
        .for_each(|(id, _)| assert!(frozen.iter().any(|own| own == id), "{id} has no frozen save"));
}

#[test]
fn a_data_file_from_a_newer_release_is_refused_and_left_alone() {
    let program = Program::with_three_rivals();
    let file = program.file("data/galloper.sqlite");
    rusqlite::Connection::open(&file).unwrap().pragma_update(None, "user_version", 999).unwrap();
    let before = std::fs::read(&file).unwrap();
    assert_has(&program.refused(&["advance", "test"]), "a newer Galloper");
    assert!(std::fs::read(&file).unwrap() == before);
}

/// In the first turn Whites was handed over and marched, and Reds withdrew an order. The third was then gone back on.
#[test]
fn a_campaign_of_format_1_that_had_gone_back_keeps_its_orders_and_goes_back_to_its_old_checkpoints() {
    let program = Program::new();
    program.put("test.json", unpacked(&in_repository("tests/saves/1/gone-back.json.gz")));
    program.ok(&["import", "test.json"]);
    assert_has(&program.ok(&["verify", "test"]), "could not be played again");
    assert!(!program.ok(&["log", "test", "--as", "Whites"]).contains("For your eyes only"));

    program.ok(&["back", "test", "--to", "1", "--reason", "From the start"]);
    let orders = || ["Whites", "Reds"].map(|seat| program.shown(Some(seat))["seats"][0]["orders"].clone());
    assert_eq!(orders(), [json!(["White Guard at Molsensk moves to Gura"]), json!([])]);
    (0..2).for_each(|_| drop(program.ok(&["advance", "test"])));
    assert_eq!(orders(), [json!([]), json!(["Red Army at Kubassa moves to Borschka"])]);
    program.ok(&["verify", "test"]);
}

#[test]
fn a_data_file_is_backed_up_as_it_was_before_it_is_brought_up_to_date() {
    let program = Program::new();
    std::fs::create_dir(program.file("data")).unwrap();
    program.put("data/galloper.sqlite", unpacked(&in_repository("tests/saves/1/galloper.sqlite.gz")));
    let listed = [program.ok(&["list"]), program.ok(&["list"])];
    let backups = program.ok(&["backup", "--list"]);
    let [(name, _)] = Vec::from_iter(backups.lines().filter_map(|line| line.split_once(' ')))[..] else {
        panic!("{backups}")
    };
    let backup = rusqlite::Connection::open(program.file(&format!("data/backups/{name}.sqlite"))).unwrap();
    assert_eq!(backup.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0)).unwrap(), 1);
    program.ok(&["backup", "--restore", name]);
    assert_eq!(program.ok(&["list"]), listed[0]);
}
