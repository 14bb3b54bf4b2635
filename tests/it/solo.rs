//! One player against the computer.

use serde_json::Value;

use crate::api::Bot;
use crate::support::http::{agent, get, post, stamp};
use crate::support::program::{Program, assert_has, assert_lacks, named};
use crate::support::scenario_text;

/// A solo game, once the host has had the umpire's powers for long enough to set the `scene`.
fn alone_as_whites(scene: impl FnOnce(&Program)) -> Program {
    let program = Program::new();
    program.put("near.toml", scenario_text("three-rivals"));
    program.ok(&["new", "test", "--scenario", "near.toml", "--solo", "Whites", "--seed", "7"]);
    program.ok(&["arrange", "test", "host-plays=no"]);
    scene(&program);
    program.ok(&["arrange", "test", "host-plays=yes"]);
    program
}

#[test]
fn a_game_starts_in_one_step_and_the_enemy_stays_hidden() {
    let program = Program::new();
    let server = program.serve();
    let choice = [("scenario", "ancients"), ("side", "Persia"), ("temperament", "bold")];
    let answer = agent().post(format!("{}/solo", server.host_link)).send_form(choice).unwrap();
    let seat = format!("{}{}", server.origin, answer.headers()["location"].to_str().unwrap());
    assert_has(&get(&seat).1, "End the turn");
    let front_page = get(&server.host_link).1;
    [seat.trim_start_matches(&server.origin), "Manage it"].into_iter().for_each(|link| assert_has(&front_page, link));
    let end = [("form", "solo"), ("stamp", &stamp(&seat))];
    assert_eq!([post(&seat, &end).0, post(&seat, &end).0], [303, 422]);
    post(&seat, &[("form", "solo"), ("stamp", &stamp(&seat))]);
    assert_lacks(&program.ok(&["list"]), "Week 1, day 1");
    let amendments = get(&format!("{seat}/amend")).1;
    assert_has(&amendments, "1st Persian");
    assert_lacks(&amendments, "1st Byzantine");
}

#[test]
fn no_command_and_no_link_opens_an_enemys_seat() {
    let program = Program::new();
    program.ok(&["new", "test", "--scenario", "waterloo", "--solo", "France"]);
    let with_no_player = ["--as", "Picton"];
    for command in [
        &["show", "test"][..],
        &["replay", "test"],
        &["order", "test", "Picton holds", "--preview"],
        &["withdraw", "test"],
        &["roster", "test", "-o", "his.csv"],
        &["games", "test"],
    ] {
        assert_has(&program.refused(&[command, &with_no_player].concat()), "the enemy's secrets");
    }
    assert_eq!(program.ok(&["seats", "test"]).matches("/play/").count(), 1);
    program.ok(&["player", "test", "Wellington", "temperament=bold"]);
}

#[test]
fn he_amends_his_own_forces_and_no_others() {
    let program = Program::new();
    program.ok(&["new", "test", "--scenario", "ancients", "--solo", "Persia"]);
    let amend = |words| ["amend", "test", words, "--as", "Persia", "--reason", "A slip"];
    program.ok(&amend("put 1st Persian at Babylon"));
    assert_eq!(named(&program.shown(Some("Persia"))["forces"], "1st Persian")["at"], "Babylon");
    program.refused(&amend("put 1st Byzantine at Damascus"));
    assert_has(&program.refused(&["show", "test"]), "look as your own seat");
    assert_has(&program.refused(&["show", "test", "--as", "Byzantium"]), "look as your own seat");
    assert_has(&program.ok(&["verify", "test"]), "Reason: A slip");
}

#[test]
fn a_battle_goes_on_the_table_with_a_diced_enemy_or_is_settled_at_once() {
    let program = alone_as_whites(|program| {
        program.amend("put Red Army at Pyrohy");
        program.order("Reds", "Red Army defends\nif attacked, Red Army will give battle");
    });
    let server = program.serve();
    let bot = Bot::at(&program, &server, "Whites");
    program.order("Whites", "White Guard moves to Pyrohy");
    assert_eq!(bot.call("POST", "end-turn", &Value::Null).1["battles"][0], "Pyrohy");

    assert_has(&program.ok(&["show", "test", "--as", "Whites"]), "You are in battle at Pyrohy");
    assert_has(&program.refused(&["advance", "test"]), "`result \"test\" --as \"Whites\" --quick`");
    let brief = program.ok(&["brief", "test", "--as", "Whites"]);
    ["Red Army", "In its centre", "It breaks off when it has lost"]
        .into_iter()
        .for_each(|words| assert_has(&brief, words));
    assert_eq!(program.ok(&["brief", "test", "--as", "Whites"]), brief);
    assert_has(&get(&format!("{}/battles/3", program.link(&server, "Whites"))).1, "How the enemy fights");
    assert_eq!(bot.call("POST", "battles/Pyrohy/quick", &Value::Null).0, 200);
    assert_eq!(bot.get("situation")["turn"], "Spring 1918");
}

#[test]
fn a_second_battle_in_one_turn_comes_with_the_result_of_the_first() {
    let program = alone_as_whites(|program| {
        program.amend("put Red Army at Pyrohy");
        program.amend("put Tiger Army at Stlojia");
        program.order("Reds", "Red Army moves to Molsensk");
        program.order("Warlord", "Tiger Army moves to Molsensk");
    });
    program.ok(&["advance", "test"]);

    let first = program.ok(&["result", "test", "--as", "Whites", "--winner", "Whites"]);
    assert_has(&first, "White Guard beats Red Army at Molsensk");
    assert_has(&first, "You have another battle: Tiger Army attacks White Guard at Molsensk.");
    let second = program.ok(&["result", "test", "--as", "Whites", "--winner", "Whites"]);
    assert_has(&second, "White Guard beats Tiger Army at Molsensk");
    assert_has(&second, "It is now Spring 1918.");
    assert_lacks(&second, "another battle");
}

#[test]
fn a_battle_can_be_reached_from_his_screen_where_the_rules_give_him_no_brief() {
    let program = Program::new();
    program.put("near.toml", crate::support::scenario_text("three-rivals"));
    program.ok(&["new", "test", "--scenario", "near.toml", "--solo", "Whites", "--seed", "7"]);
    program.ok(&["arrange", "test", "host-plays=no"]);
    program.amend("put Red Army at Pyrohy");
    program.order("Reds", "Red Army defends");
    program.ok(&["arrange", "test", "host-plays=yes"]);
    program.order("Whites", "White Guard moves to Pyrohy");
    assert_has(&program.ok(&["advance", "test"]), "You are in battle at Pyrohy");
    let server = program.serve();
    let seat = program.link(&server, "Whites");
    assert_has(&get(&seat).1, "Go to the battle");
    assert_has(&crate::support::http::every_sheet(&seat), "Settle it at once");
}
