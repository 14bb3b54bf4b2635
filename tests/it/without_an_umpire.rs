//! A host who plays, players who report their own battles, and seats that change hands.

use serde_json::{Value, json};

use crate::api::Bot;
use crate::support::http::get;
use crate::support::program::{Program, assert_has, assert_lacks};

#[test]
fn a_result_stands_only_when_the_opponent_has_confirmed_it() {
    let program = Program::with_three_rivals();
    let server = program.serve();
    program.amend("put Red Army at Pyrohy");
    program.order("Whites", "White Guard moves to Pyrohy");
    program.ok(&["advance", "test"]);
    let claim = ["result", "test", "--as", "Whites", "--winner", "Whites", "--loss", "Red Army: 1st Infantry 9"];
    assert_has(&program.refused(&claim), "No battle is waiting for a result from that commander");
    program.ok(&["arrange", "test", "players-report=yes"]);
    assert_has(&program.ok(&claim), "once your opponent has confirmed it");
    assert_has(&program.refused(&["result", "test", "--as", "Whites", "--confirm"]), "has entered no result");

    assert_has(&get(&program.link(&server, "Reds")).1, "Confirm your opponent's result");
    let [reds, bystander] = ["Reds", "Warlord"].map(|seat| Bot::at(&program, &server, seat));
    assert_eq!(bystander.call("GET", "battles/Pyrohy", &Value::Null).0, 422);
    assert_eq!(bystander.call("POST", "battles/Pyrohy/confirm", &Value::Null).0, 422);
    assert_eq!(reds.get("battles/Pyrohy")["entered"][1], "1st Infantry of Red Army loses 9.");
    assert_eq!(program.shown(None)["battles"], json!(["Pyrohy"]));
    assert_eq!(reds.call("POST", "battles/Pyrohy/confirm", &Value::Null).0, 200);
    assert_has(&program.ok(&["log", "test"]), "Whites, confirmed by Reds, settles the battle of Pyrohy");
}

#[test]
fn a_host_who_plays_is_shown_no_secrets_and_a_co_umpire_is() {
    let program = Program::new();
    program.ok(&["new", "test", "--scenario", "bluffsburg", "--host-plays"]);
    let server = program.serve();
    program.order("Rusk", "march to Oakland");
    for command in ["show", "log", "muster", "verify", "back"] {
        assert_has(&program.refused(&[command, "test"]), "the host plays");
    }
    assert_has(&program.refused(&["advance", "test", "--preview"]), "the host plays");
    assert_lacks(&program.ok(&["advance", "test"]), "Oakland");
    let desk = program.link(&server, "The umpire");
    for page in ["", "/map.svg", "/replay?as=The+truth", "/gazette", "/clock"] {
        assert_lacks(&get(&format!("{desk}{page}")).1, "Rusk's Brigade");
    }
    ["/log", "/amend", "/seats/7", "/post"]
        .into_iter()
        .for_each(|page| assert_eq!(get(&format!("{desk}{page}")).0, 404));

    program.ok(&["seats", "test", "--co-umpire", "the treasurer"]);
    let helper = program.link(&server, "Co-umpire");
    assert_has(&get(&format!("{helper}/log")).1, "Rusk's Brigade marches from Batesville to Oakland");
    assert_has(&program.ok(&["log", "test", "--as", "Moore"]), "a link for a co-umpire");
    program.ok(&["seats", "test", "--dismiss", "the treasurer"]);
    assert_eq!(get(&helper).0, 404);
}

#[test]
fn a_newcomer_gets_a_new_link_and_the_story_so_far_and_nothing_of_the_last_player() {
    let program = Program::with_three_rivals();
    let server = program.serve();
    program.ok(&["player", "test", "Whites", "email=first@club.example"]);
    program.order("Whites", "White Guard moves to Pyrohy");
    program.ok(&["advance", "test", "--dice", "6"]);
    let old = program.link(&server, "Whites");
    program.ok(&["seats", "test", "Whites", "--hand-over", "a newcomer"]);
    let new = program.link(&server, "Whites");
    assert_eq!(get(&old).0, 404);
    assert_has(get(&new).1.split("A briefing for the new commander").nth(1).unwrap(), "Pyrohy falls to White Guard");
    assert_lacks(&get(&format!("{new}/seat")).1, "first@club.example");
}
