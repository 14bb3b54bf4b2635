//! `simulate`, and the balance report in the editor.

use galloper_club::bundled;
use galloper_club::simulate::balance::interval;
use serde_json::{Value, json};

use crate::support::http::post;
use crate::support::program::{Program, assert_has};
use crate::support::scenario_text;

#[test]
fn every_game_finishes_and_one_seed_gives_one_report_on_any_number_of_threads() {
    let program = Program::new();
    for ((id, _), commander) in bundled::SCENARIOS.iter().flat_map(|it| [(it, "random"), (it, "staff")]) {
        let args = ["simulate", id, "--games", "2", "--seed", "5", "--commander", commander, "--json", "--threads"];
        let [alone, together] = ["1", "2"].map(|threads| program.ok(&[&args[..], &[threads]].concat()));
        assert_eq!(alone, together);
        let tally: Value = serde_json::from_str(&alone).unwrap();
        // The Anglo-allied army and the Prussians win together.
        let sides = tally["wins"]
            .as_object()
            .unwrap()
            .iter()
            .filter(|(side, _)| !(*id == "waterloo" && side.contains("Prussia")));
        let wins: u64 = sides.map(|(_, wins)| wins.as_u64().unwrap()).sum();
        assert_eq!((&tally["finished"], wins + tally["draws"].as_u64().unwrap()), (&json!(2), 2));
        assert!(tally["orders"].as_u64().unwrap() > 3);
    }
}

#[test]
fn the_intervals_are_wilsons() {
    let tenths = |count, of| interval(count, of).map(|bound| (bound * 10.0).round() as u32);
    assert_eq!([tenths(50, 100), tenths(0, 10), tenths(10, 10)], [[404, 596], [0, 278], [722, 1000]]);
}

#[test]
fn what_is_varied_is_played_on_the_same_seeds() {
    let program = Program::new();
    let plague = "[[house_rules]]\nname = 'Plague'\nwhen = 'turn end'\nfor = 'force'\n\
        effects = [{ do = 'strength percent', value = -20 }]";
    program.put("plain.toml", scenario_text("three-rivals"));
    program.put("sick.toml", scenario_text("three-rivals") + plague);
    let report = |args: &[&str]| -> Value {
        serde_json::from_str(&program.ok(&[&["simulate", "--games", "8", "--json"], args].concat())).unwrap()
    };
    let (plain, varied) = (report(&["plain.toml"]), report(&["sick.toml", "--vary", "Plague=on,off"]));
    assert_eq!(varied[1]["varied"], "Plague = off");
    assert_eq!(varied[1]["loss_percents"], plain["loss_percents"]);
    assert!(varied[0]["loss_percents"]["Whites"]["other causes"].as_f64().unwrap() > 20.0);
    // The rulebook's own number is 5.
    let sieges = report(&["plain.toml", "--vary", "falls_on=2,5"]);
    assert_eq!(sieges[1]["loss_percents"], plain["loss_percents"]);
    assert_ne!(sieges[0]["loss_percents"], plain["loss_percents"]);
    assert_has(&program.refused(&["simulate", "plain.toml", "--vary", "falls_on=5,lots"]), "falls_on = lots");
    assert_has(&program.refused(&["simulate", "plain.toml", "--vary", "fals_on=5"]), "did you mean falls_on?");
    assert_has(&program.refused(&["simulate", "plain.toml", "--vary", "Weather=on,off"]), "no setting or house rule");
}

#[test]
fn the_report_says_what_it_measures_and_maps_the_fighting_on_the_command_line_and_in_the_editor() {
    let program = Program::new();
    let text = program.ok(&["simulate", "back-of-beyond", "--games", "6", "-o", "heat.svg"]);
    let server = program.serve();
    post(&format!("{}/drafts", server.host_link), &[("scenario", "back-of-beyond")]);
    let page = post(&format!("{}/drafts/1/balance", server.host_link), &[("form", "balance"), ("games", "6")]).1;
    let busiest = text.lines().find_map(|line| line.trim().strip_prefix("1st")).unwrap().trim();
    for words in ["computer play under the quick battle", "6 games", "Battles", "battle ", busiest] {
        [&text, &page].into_iter().for_each(|report| assert_has(report, words));
    }
    assert_has(&program.text("heat.svg"), "heat");
}
