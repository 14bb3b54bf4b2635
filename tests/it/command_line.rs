//! The command line that scripts rely on.

use serde_json::{Value, json};

use crate::support::program::{Program, assert_has, assert_lacks, named};
use crate::support::scenario_text;

#[test]
fn an_order_is_read_back_carried_out_and_shown() {
    let program = Program::with_three_rivals();
    assert_eq!(program.order("whites", "white guard moves to pyrohy"), "White Guard at Molsensk moves to Pyrohy\n");
    let ran = program.run(&["advance", "test", "--dice", "5,3,3,3,3,3,3,6"]);
    assert_has(&ran.out, "Pyrohy falls to White Guard: rolled 5 (the umpire's dice); 5 needed. [BOB-27]");
    assert_has(&ran.err, "dropped: 6.");

    let shown = program.shown(Some("Reds"));
    assert_eq!((&shown["turn"], &shown["over"]), (&json!("Spring 1918"), &json!(false)));
    assert_eq!(named(&shown["places"], "Pyrohy")["holder"], "Whites");
    let guard = named(&shown["forces"], "White Guard");
    assert_eq!((&guard["side"], &guard["at"]), (&json!("Whites"), &json!("Pyrohy")));
    let unit = ["name", "type", "strength", "formations"].map(|key| &guard["units"][1][key]);
    assert_eq!(json!(unit), json!(["1st Infantry", "infantry", 14, []]));
    assert_has(&program.ok(&["log", "test", "--as", "Whites"]), "Understood: White Guard at Molsensk moves to Pyrohy.");
}

#[test]
fn a_refusal_changes_nothing_and_a_wrong_call_exits_with_2() {
    let program = Program::with_three_rivals();
    program.order("Whites", "White Guard moves to Pyrohy");
    let everything = || (program.shown(None), program.ok(&["log", "test"]));
    let before = everything();
    program.refused(&["order", "test", "--as", "Whites", "proclaim: To arms!\nWhite Guard moves to Kubassa"]);
    assert_has(&program.refused(&["advance", "test", "--dice", "7"]), "A d6 cannot show 7");
    assert_has(&program.refused(&["umpire", "test", "put Red Army at Gura"]), "say why");
    program.refused(&["umpire", "test", "give Gura to Reds\nput Red Army at Atlantis", "--reason", "Why not"]);
    assert_has(&program.refused(&["show", "tset"]), "did you mean test?");
    assert_has(&program.refused(&["new", "TEST", "--scenario", "back-of-beyond"]), "already a campaign");
    assert_eq!(everything(), before);
    for call in [&["advance"][..], &["advance", "test", "--dice", "five"], &["charge"]] {
        assert_eq!(program.run(call).status, 2);
    }
}

#[test]
fn orders_come_from_standard_input_and_can_be_withdrawn() {
    let program = Program::with_three_rivals();
    let ran = program.run_with_input(
        &["order", "test", "--as", "Reds", "-"],
        b"\xef\xbb\xbfRed Army defends\r\ngrant passage to Tiger Army\r\n",
    );
    assert_eq!(ran.out, "Red Army at Kubassa defends\nGrant passage to Tiger Army\n");
    program.ok(&["withdraw", "test", "--as", "Reds", "1"]);
    assert_eq!(program.shown(Some("Reds"))["seats"][0]["orders"], json!(["Grant passage to Tiger Army"]));
    assert_lacks(&program.shown(Some("Whites")).to_string(), "passage");
    assert_has(&program.ok(&["options", "test", "--as", "Reds"]), "Borschka, then to Pyrohy");
}

#[test]
fn a_battle_goes_to_the_table_and_back() {
    let program = Program::with_three_rivals();
    program.amend("put Red Army at Pyrohy");
    program.order("Whites", "White Guard moves to Pyrohy");
    assert_has(&program.ok(&["advance", "test"]), "Waiting for the battle of Pyrohy.");
    assert_has(&program.refused(&["advance", "test"]), "waits for its result");
    assert_eq!(named(&program.shown(Some("Whites"))["forces"], "White Guard")["at"], "Molsensk");

    program.amend("scenario for Pyrohy: 5, Bridgehead\nat Pyrohy give the defender a modifier of 1: dug in\nat Pyrohy the attacker is joined by Tiger Army");
    let brief = program.ok(&["brief", "test"]);
    for wanted in [
        "One Hour Wargames; 5, Bridgehead",
        "12 riflemen and 1 machine-gun team",
        "+1 dug in.",
        "  Tiger Army\n    1st Heavy Infantry",
    ] {
        assert_has(&brief, wanted);
    }
    assert_has(
        &program.refused(&["result", "test", "--winner", "Whites", "--loss", "Red Army: 1st Infantry 16"]),
        "cannot lose 16",
    );
    let result = [
        "result",
        "test",
        "--winner",
        "Whites",
        "--loss",
        "Red Army: 1st Infantry 2",
        "--retreat-to",
        "Kubassa",
        "--dice",
        "2,3",
    ];
    let preview = program.ok(&[&result[..], &["--preview"]].concat());
    assert_eq!(program.shown(None)["battles"], json!(["Pyrohy"]));
    assert_eq!(program.ok(&result), preview);

    // A beaten defender needs 3 on his own ground, so of the two points one comes back.
    let shown = program.shown(None);
    let reds = named(&shown["forces"], "Red Army");
    assert_eq!((&reds["at"], &reds["strength"]), (&json!("Kubassa"), &json!(89)));
    assert_eq!(named(&shown["places"], "Pyrohy")["holder"], "Whites");
}

#[test]
fn the_computer_plays_a_campaign_to_its_end() {
    let program = Program::new();
    program.ok(&[
        "new",
        "test",
        "--scenario",
        "back-of-beyond",
        "--sides",
        "baron,commissar,marshal",
        "--computer",
        "baron,commissar",
    ]);
    program.ok(&["seats", "test", "marshal", "--computer"]);
    assert_eq!(named(&program.shown(None)["places"], "Canadar")["holder"], Value::Null);
    let preview = program.ok(&["advance", "test", "--preview"]);
    assert_eq!(program.ok(&["advance", "test"]), preview);
    for _ in 0..20 {
        if program.shown(None)["over"] == false {
            program.ok(&["advance", "test", "--quick-battles"]);
        }
    }
    assert_ne!(program.shown(Some("baron"))["winners"], json!([]));
    assert_has(&program.ok(&["log", "test"]), "Orders for The Marshal");
    assert_has(&program.ok(&["verify", "test"]), "The seed was");
}

#[test]
fn check_names_the_file_and_line_and_a_campaign_keeps_its_own_copy() {
    let program = Program::new();
    std::fs::write(program.file("mine.toml"), scenario_text("three-rivals")).unwrap();
    assert_has(&program.ok(&["check", "mine.toml"]), "no faults");
    program.ok(&["new", "test", "--scenario", "mine.toml"]);
    std::fs::write(
        program.file("mine.toml"),
        scenario_text("three-rivals").replace("base = \"Gura\"", "base = \"Gora\""),
    )
    .unwrap();
    assert_has(
        &program.refused(&["check", "mine.toml"]),
        "mine.toml:26:8: There is no place called \"Gora\"; did you mean Gura?",
    );
    program.ok(&["advance", "test"]);
}

#[test]
fn maps_are_drawn_as_svg_and_png() {
    let program = Program::with_three_rivals();
    program.ok(&["map", "test", "--as", "Reds", "-o", "map.svg"]);
    assert_has(&std::fs::read_to_string(program.file("map.svg")).unwrap(), "Wurumchi");
    program.ok(&["map", "test", "-o", "map.PNG"]);
    assert!(std::fs::read(program.file("map.PNG")).unwrap().starts_with(b"\x89PNG"));
    assert_has(&program.refused(&["map", "test", "-o", "map.gif"]), ".svg or a .png");
}

#[test]
fn an_export_is_the_same_campaign_elsewhere() {
    let (here, there) = (Program::with_three_rivals(), Program::new());
    here.order("Whites", "White Guard moves to Pyrohy\nwrite to Reds: Forgive me.");
    here.ok(&["advance", "test"]);
    here.ok(&["export", "test", "-o", "test.json"]);
    let file = here.file("test.json").to_str().unwrap().to_owned();
    there.ok(&["import", &file]);
    for call in [
        &["log", "test"][..],
        &["log", "test", "--as", "Reds"],
        &["seats", "test"],
        &["gazette", "test"],
        &["advance", "test"],
        &["verify", "test"],
    ] {
        assert_eq!(here.ok(call), there.ok(call));
    }
    assert_has(&there.refused(&["import", &file]), "already a campaign");
    there.ok(&["import", &file, "--name", "copy"]);
    assert_ne!(there.ok(&["seats", "copy"]), there.ok(&["seats", "test"]));

    let text = std::fs::read_to_string(&file).unwrap();
    for (bad, reason) in [
        (&text[..text.len() / 2], "not a whole"),
        (&text.replacen("\"version\":", "\"version\":99", 1), "newer Galloper"),
    ] {
        std::fs::write(&file, bad).unwrap();
        assert_has(&there.refused(&["import", &file, "--name", "bad"]), reason);
    }
}
