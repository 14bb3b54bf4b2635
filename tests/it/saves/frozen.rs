//! Campaigns that earlier releases made, opened in this one.

use rayon::prelude::*;
use serde_json::{Value, json};

use super::{Frozen, documents, unpacked, with_the_data_file_in};
use crate::support::in_repository;
use crate::support::program::{Program, assert_has};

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

fn shown(program: &Program, name: &str) -> Value {
    serde_json::from_str(&program.ok(&["show", name, "--json"])).unwrap()
}

/// Whether a line has each of an old one's phrases, in order. More may follow the last.
fn has_all_of(now: &str, then: &str) -> bool {
    let (mut now, then) = (now.split([',', ';', '.']), Vec::from_iter(then.split_terminator([',', ';', '.'])));
    now.clone().next().is_some_and(|first| first.starts_with(then[0]))
        && (1..)
            .zip(&then)
            .all(|(count, old)| now.any(|own| own == *old || (count == then.len() && own.starts_with(old))))
}

/// Lines may have been added since, and so may phrases in one, such as a counter beside its force. The deadline and the
/// sentence on what is wanted, which head `show`, may have changed, and so may one plural.
fn shows_what_it_showed(program: &Program, frozen: &Frozen) {
    let (name, then) = (&frozen.name, serde_json::from_slice::<Value>(&frozen.file("shown.json")).unwrap());
    let now = shown(program, name);
    ["turn", "places", "forces"].into_iter().for_each(|key| assert!(holds(&now[key], &then[key]), "{name}: {key}"));

    let transcript = String::from_utf8(frozen.file("transcript.txt")).unwrap();
    for (call, then) in transcript.split("$\t").skip(1).map(|part| part.split_once('\n').unwrap()) {
        let now = program.ok(&Vec::from_iter(call.split('\t')));
        let [now, then] = [&now[..], then].map(|text| text.replace("waits 1 turns", "waits 1 turn"));
        if call.ends_with("--json") {
            let [now, then]: [Value; 2] = [now, then].map(|text| serde_json::from_str(&text).unwrap());
            for (key, then) in
                then.as_object().unwrap().iter().filter(|(key, _)| !["deadline", "status"].contains(&key.as_str()))
            {
                assert!(holds(&now[key], then), "{call}: {key} was {then}, and is {}", now[key]);
            }
        } else {
            let mut lines = now.lines();
            // A forecast is not stored, and counts more than it did.
            let is_kept = |line: &&str| !line.is_empty() && !line.trim_start().starts_with("It reaches ");
            for line in then.lines().skip(if call.starts_with("show") { 3 } else { 0 }).filter(is_kept) {
                assert!(lines.any(|own| has_all_of(own, line)), "{call}: {line:?} has gone from:\n{now}");
            }
        }
    }
}

fn plays_on(program: &Program, name: &str) {
    let before = shown(program, name);
    let has_moved_on = |_| {
        program.ok(&["advance", name, "--quick-battles"]);
        let now = shown(program, name);
        now["over"] == true || now["turn"] != before["turn"]
    };
    assert!(before["over"] == true || (0..40).any(has_moved_on), "{name} is stuck");
}

/// To the last and then the first of the steps that it had when it was frozen.
fn goes_back(program: &Program, name: &str, old_steps: &str) {
    let steps: Vec<_> = old_steps.lines().filter_map(|line| line.trim().split_once("  ")).collect();
    for (step, label) in [steps[0], steps[steps.len() - 1]] {
        program.ok(&["back", name, "--to", step, "--reason", "To play it again"]);
        // The computer plays on at once, so the turn that was restored is to be found only in the notice.
        let log = program.ok(&["log", name]);
        let notice = log.rsplit_once("gone back to an earlier step of ").unwrap().1;
        assert!(notice.starts_with(label.split_once(": ").unwrap().0), "{name} at step {step}");
        plays_on(program, name);
    }
}

#[test]
fn every_frozen_campaign_shows_what_it_showed_passes_its_audit_plays_on_and_goes_back() {
    let all = Frozen::all();
    for (id, _) in galloper_club::bundled::SCENARIOS {
        assert!(all.iter().any(|frozen| frozen.name == *id), "{id} has no frozen save");
    }
    all.par_chunk_by(|a, b| a.folder == b.folder).for_each(|together| {
        let stored = with_the_data_file_in(&together[0].folder);
        together.par_iter().for_each(|frozen| {
            let (name, imported) = (&frozen.name, frozen.imported());
            for program in [&stored, &imported] {
                shows_what_it_showed(program, frozen);
                program.ok(&["verify", name]);
            }
            let old_steps = stored.ok(&["back", name]);
            for program in [&stored, &imported] {
                plays_on(program, name);
            }
            goes_back(&stored, name, &old_steps);
            stored.ok(&["verify", name]);
        });
    });
}

fn part<'a>(parts: &'a Value, name: &str) -> Option<&'a Value> {
    parts.as_array().unwrap().iter().find_map(|part| part.get(name))
}

/// The turn has been played, and its results wait for their hour.
#[test]
fn land_that_a_side_stripped_before_the_upgrade_is_shown_to_it_when_the_results_come_out() {
    let frozen = Frozen { folder: in_repository("tests/saves/1/stopped"), name: "held-back".into() };
    let state = |export: &Value| export["tables"]["states"][0]["state"].as_str().unwrap().parse::<Value>().unwrap();
    let then = state(&serde_json::from_slice(&frozen.file("json")).unwrap());
    let stripped = part(&then["mechanics"], "supply.factors").unwrap()["known"][0].clone();

    let program = frozen.imported();
    let known = || {
        let now = state(&documents::export(&program, "held-back"));
        part(&now["world"]["desks"][0]["picture"]["knowledge"]["parts"], "supply.factors")
            .map(|land| land["barren"].clone())
    };
    assert_ne!(known().as_ref(), Some(&stripped));
    program.ok(&["advance", "held-back"]);
    assert_eq!(known(), Some(stripped));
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
    let program = with_the_data_file_in(&in_repository("tests/saves/1"));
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

#[test]
fn the_battles_that_were_fought_before_the_upgrade_are_in_the_standings() {
    let frozen = Frozen { folder: in_repository("tests/saves/1"), name: "back-of-beyond".into() };
    let program = frozen.imported();
    let (log, shown) = (program.ok(&["log", &frozen.name]), shown(&program, &frozen.name));
    let won: u64 = shown["standings"].as_array().unwrap().iter().map(|row| row["won"].as_u64().unwrap()).sum();
    assert!(won > 0);
    assert_eq!(won as usize, log.matches(" to the enemy's ").count());
}
