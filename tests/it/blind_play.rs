//! A blind campaign on the command line.

use serde_json::json;

use crate::support::program::{Program, assert_has, assert_lacks, named};

/// Bluffsburg, with no player for any brigadier but Burke and Dunn.
fn campaign() -> Program {
    let program = Program::new();
    program.ok(&[
        "new",
        "test",
        "--scenario",
        "bluffsburg",
        "--seed",
        "1",
        "--no-player",
        "abbott,crane,pell,rusk,tate",
    ]);
    program
}

#[test]
fn orders_queue_in_plain_words() {
    let understood = campaign().order(
        "Dunn",
        "march to Eudora, scouting each point first; halt if the enemy is seen, then to Pope's Station, then dig in",
    );
    let expected = [
        "Dunn's Cavalry at Coldwater marches to Eudora, scouting each point first; halt if the enemy is seen",
        "Then Dunn's Cavalry marches to Pope's Station, by day; halt if the enemy is seen",
        "Then Dunn's Cavalry entrenches",
    ];
    assert_eq!(understood.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn the_umpire_runs_on_until_somebody_has_something_to_decide() {
    let program = campaign();
    program.amend("seat Burke has no player\nadd supply train to Dunn's Cavalry\nadd supply train to Crane's Brigade");
    for general in ["Moore", "Hatcher"] {
        program.order(general, "hold");
    }
    program.order("Moore", "Abbott holds\nRiver Flotilla holds");
    program.order("Hatcher", "Pell holds\nCottonclad holds");
    program.order("Dunn", "march to Sardis");
    // Coldwater to Sardis is three links by Tyro and Cotton Gin, and the night does not count.
    let preview = program.ok(&["advance", "test", "--run-on", "--preview"]);
    assert_has(&preview, "The results from 25 June, morning to 26 June, morning are published.");
    assert_eq!(program.ok(&["advance", "test", "--run-on"]), preview);
    let shown = program.shown(None);
    assert_eq!(
        (&shown["turn"], &named(&shown["forces"], "Dunn's Cavalry")["at"]),
        (&json!("26 June, afternoon"), &json!("Sardis"))
    );
    assert_eq!(
        [&named(&shown["seats"], "Dunn")["must_decide"], &named(&shown["seats"], "Moore")["must_decide"]],
        [true, false]
    );
    program.ok(&["verify", "test"]);
}

#[test]
fn a_seat_is_shown_only_what_it_has_learnt() {
    let program = campaign();
    program.order("Dunn", "march to Eudora");
    program.ok(&["advance", "test"]);
    let dunn_for = |seat| named(&program.shown(Some(seat))["forces"], "Dunn's Cavalry").clone();
    assert_eq!((&dunn_for("Dunn")["at"], &dunn_for("Dunn")["in_sight"]), (&json!("Eudora"), &json!(true)));
    assert_eq!((&dunn_for("Burke")["at"], &dunn_for("Burke")["seen"]), (&json!("Coldwater"), &json!("at the start")));
    for text in [
        program.shown(Some("Hatcher")).to_string(),
        program.ok(&["log", "test", "--as", "Hatcher"]),
        program.ok(&["gazette", "test"]),
    ] {
        assert_lacks(&text, "Dunn");
    }
    assert_lacks(&program.refused(&["order", "test", "--as", "Hatcher", "Dunn's Cavalry holds"]), "not yours");
}

#[test]
fn after_going_back_a_later_letter_and_a_pin_come_again_at_their_own_turn() {
    let program = campaign();
    program.ok(&["advance", "test"]);
    program.order("Moore", "write to Dunn: Come in.\nnote at Eudora: A good place for a depot.");
    program.ok(&["back", "test", "--reason", "Too hasty"]);
    program.ok(&["advance", "test"]);
    assert_has(&program.ok(&["show", "test", "--as", "Moore"]), "A good place for a depot.");
    program.ok(&["advance", "test", "--dice", "50,50"]);
    assert_has(&program.ok(&["log", "test", "--as", "Dunn"]), "Come in.");
    program.ok(&["verify", "test"]);
}

#[test]
fn allies_begin_with_each_others_dispositions() {
    let program = Program::new();
    let militia = "[[sides]]\nname = \"Militia\"\nbase = \"Eudora\"\nallied_with = \"The Union\"\n\
        forces = [{ name = \"Home Guard\", at = \"Eudora\", units = [\"infantry\"] }]\n[rules]\ntreaties.coalitions = {}\n";
    program.put("own.toml", format!("{}\n{militia}", crate::support::scenario_text("short-road")));
    program.ok(&["new", "test", "--scenario", "own.toml", "--seed", "7"]);
    assert_eq!(named(&program.shown(Some("Burke"))["forces"], "Home Guard")["at"], "Eudora");
    assert_eq!(named(&program.shown(Some("Militia"))["forces"], "Dunn's Cavalry")["at"], "Tyro");
    assert_has(&program.order("Burke", "write to Militia: Hold the bridge."), "Hold the bridge.");
    program.ok(&["advance", "test", "--dice", "50"]);
    assert_has(&program.ok(&["log", "test", "--as", "Militia"]), "Hold the bridge.");
}

#[test]
fn an_order_that_counts_one_thing_is_read_back_in_the_singular() {
    let program = Program::new();
    program.ok(&["new", "test", "--scenario", "bluffsburg"]);
    let read_back = |turns| program.order("Abbott", &format!("Abbott's Brigade waits {turns} turns"));
    assert_has(&read_back(1), "waits 1 turn\n");
    assert_has(&read_back(11), "waits 11 turns");
}

#[test]
fn a_commander_is_not_told_when_his_orders_reach_a_distant_force_of_his_own() {
    let program = Program::new();
    let text = r#"
        title = "Two Columns"
        rulebook = "bluffsburg"
        [map]
        kind = "points"
        places = [
          { name = "Home", at = [0, 0] }, { name = "Camp", at = [100, 0] }, { name = "Ford", at = [200, 0] },
          { name = "Gates", at = [300, 0] },
        ]
        links = [["Home", "Camp"], ["Camp", "Ford"], ["Ford", "Gates"]]
        [[sides]]
        name = "Blue"
        base = "Home"
        holds = ["Camp"]
        forces = [
          { name = "Guards", at = "Home", units = ["3 infantry", "2 batteries"] }, { name = "Van", at = "Camp", units = ["infantry"] },
        ]
        [[sides]]
        name = "Grey"
        base = "Gates"
        forces = [{ name = "Garrison", at = "Gates", units = ["infantry"] }]
    "#;
    program.put("own.toml", text);
    program.ok(&["new", "test", "--scenario", "own.toml", "--seed", "1"]);
    program.order("Blue", "Van marches to Ford");
    assert_has(&program.ok(&["advance", "test"]), "Orders from Blue to Blue");
    assert_lacks(&program.ok(&["log", "test", "--as", "Blue"]), "Orders from");
}
