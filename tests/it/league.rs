//! Territories in real time and on the command line. Its clauses are in `cases/territories`.

use galloper_club::{Result, Viewer, standings};
use galloper_engine::Wait;
use galloper_engine::world::{BattleResult, Decision};
use galloper_view::Role;
use serde_json::json;

use crate::support::clocked::{Clocked, seat, utc};
use crate::support::post_offices::Webhooks;
use crate::support::program::{Program, assert_has, assert_lacks, named};
use crate::support::{scenario, scenario_text};

/// The first round runs for nine hours, to 21:00 on 5 January, and each later one for a day.
fn shop() -> Clocked {
    Clocked::new(&scenario("shop"), "2026-01-05 12:00", &[("deadline", "daily 21:00"), ("run-early", "yes")])
}

fn report(club: &Clocked, name: &str, place: &str, winner: Role) -> Result<String> {
    club.try_change(|it| {
        let id = it.find_fixture(Some(seat(it, name)), Some(place))?.id;
        it.report_battle(seat(it, name), id, Some(BattleResult::new(Decision::Won(winner), Vec::new())))
    })
}

fn holder(club: &Clocked, place: &str) -> String {
    club.read(|it| {
        let theatre = it.game.theatre();
        it.game.world().holder(theatre.find_place(place).unwrap()).map_or("", |side| &theatre.side(side).name).into()
    })
}

fn games_played(club: &Clocked) -> u32 {
    club.read(|it| standings(&it.game.public_view(), &[]).iter().map(|row| row.games.played()).sum::<u32>() / 2)
}

#[test]
fn a_round_lasts_to_its_deadline_and_only_a_challenge_from_its_last_third_carries_over() {
    let (club, hooks) = (shop(), Webhooks::start());
    club.set_player("Reavers", &[("webhook", &hooks.address("reavers"))]);
    club.run_until(utc("2026-01-05 17:59"));
    club.order("Wardens", "challenge Swarm for Salt Mine");
    club.run_until(utc("2026-01-05 18:01"));
    club.order("Wardens", "challenge Reavers for Landing Field");
    club.run_until(utc("2026-01-05 20:59"));
    assert_eq!(club.turn(), "Round 1");
    club.run_for(2);
    assert_eq!(
        [club.turn(), holder(&club, "Salt Mine"), holder(&club, "Landing Field")],
        ["Round 2", "Wardens", "Reavers"]
    );
    club.run_until(utc("2026-01-06 21:01"));
    assert_eq!((holder(&club, "Landing Field"), games_played(&club)), ("Wardens".into(), 0));
    let told: String = hooks.calls().iter().map(|call| call.text().to_owned()).collect();
    for words in ["A challenge from Wardens for Landing Field", "Round 2 is open", "A reminder", "left unanswered"] {
        assert_has(&told, words);
    }
    assert_lacks(&told, "Orders are due");
}

#[test]
fn at_a_lapse_an_unanswered_result_stands_and_a_dispute_stays_open_to_the_very_end() {
    let club = shop();
    club.order("Wardens", "challenge Swarm for Salt Mine\nchallenge Reavers for Old City");
    club.order("Swarm", "accept the challenge for Salt Mine");
    report(&club, "Wardens", "Salt Mine", Role::Attacker).unwrap();
    let escape = club.try_change(|it| it.give_written_orders(seat(it, "Swarm"), "yield Salt Mine", None).map(drop));
    assert_has(&escape.unwrap_err().to_string(), "has not been played");
    report(&club, "Wardens", "Old City", Role::Attacker).unwrap();
    assert_has(&report(&club, "Reavers", "Old City", Role::Defender).unwrap(), "disputed");
    club.run_until(utc("2026-01-06 20:59"));
    assert_eq!(holder(&club, "Salt Mine"), "Swarm");
    club.run_for(2);
    assert_eq!((holder(&club, "Salt Mine"), games_played(&club)), ("Wardens".into(), 1));
    club.run_until(utc("2026-01-11 12:00"));
    assert_eq!((club.read(|it| it.game.wait()), holder(&club, "Old City")), (Wait::Battles, String::new()));
    report(&club, "Reavers", "Old City", Role::Attacker).unwrap();
    assert_has(&club.read(|it| it.status()), "won by Wardens");
    assert_eq!(club.read(|it| it.verify().unwrap().problems), [""; 0]);
}

#[test]
fn a_challenger_who_is_never_answered_is_believed_only_if_he_says_that_he_lost() {
    let club = shop();
    club.order("Wardens", "challenge Swarm for Salt Mine\nchallenge Reavers for Old City");
    report(&club, "Wardens", "Salt Mine", Role::Attacker).unwrap();
    report(&club, "Wardens", "Old City", Role::Defender).unwrap();
    club.run_until(utc("2026-01-05 21:01"));
    assert_eq!([holder(&club, "Salt Mine"), holder(&club, "Old City")], ["Wardens", "Reavers"]);
    assert_eq!(club.read(|it| it.games(Viewer::Public).unwrap().len()), 1);
}

#[test]
fn going_back_on_one_result_loses_nothing_that_others_have_done_since() {
    let club = shop();
    let play = |sides: [&str; 2], place| sides.map(|name| report(&club, name, place, Role::Attacker).unwrap());
    club.order("Wardens", "challenge Swarm for Salt Mine");
    play(["Wardens", "Swarm"], "Salt Mine");
    let mistake = club.read(|it| it.rows.checkpoints().unwrap()[0].step);
    club.order("Reavers", "challenge Wardens for Old City\nchallenge Wardens for Foundry");
    play(["Wardens", "Reavers"], "Old City");
    report(&club, "Wardens", "Foundry", Role::Defender).unwrap();

    club.change(|it| it.go_back(Some(mistake), "It was the other way round"));
    assert_eq!((holder(&club, "Salt Mine"), games_played(&club)), ("Swarm".into(), 0));
    report(&club, "Swarm", "Salt Mine", Role::Defender).unwrap();
    report(&club, "Wardens", "Salt Mine", Role::Defender).unwrap();
    assert_eq!([holder(&club, "Salt Mine"), holder(&club, "Old City")], ["Swarm", "Reavers"]);
    assert_eq!(report(&club, "Reavers", "Foundry", Role::Defender).unwrap(), "The result stands.");
    assert_eq!((games_played(&club), club.read(|it| it.verify().unwrap().problems.len())), (3, 0));
}

#[test]
fn a_league_is_played_on_the_command_line() {
    let program = Program::new();
    program.put("shop.toml", scenario_text("shop"));
    program.ok(&["new", "test", "--scenario", "shop.toml"]);
    program.order("Wardens", "challenge Reavers for Landing Field");
    program.order("Swarm", "play a friendly against Wardens");
    assert_has(&program.ok(&["advance", "test", "--preview"]), "left unanswered");
    let shown = program.shown(None);
    assert_eq!((&shown["battles"], &shown["games"][0]["state"]), (&json!(["Landing Field"]), &json!("challenged")));
    assert!(shown["games"][1]["place"].is_null());
    let friendly = shown["games"][1]["id"].as_str().unwrap();
    assert_has(&program.ok(&["brief", "test", "--as", "Swarm"]), "The friendly between Swarm and Wardens");

    let result = |seat, rest: &[&str]| program.ok(&[&["result", "test", "--as", seat], rest].concat());
    result(
        "Swarm",
        &["--game", friendly, "--score", "Swarm 9, Wardens 4", "--out-of-action", "First Watch: 1st Troops"],
    );
    result("Reavers", &["--at", "Landing Field", "--draw"]);
    program.ok(&["advance", "test"]);
    result("Wardens", &["--at", "Landing Field", "--winner", "Wardens"]);
    assert_has(&program.ok(&["show", "test"]), "The game for Landing Field is disputed");
    assert_has(
        &result("Wardens", &["--game", friendly, "--confirm"]),
        "1st Troops of First Watch was put out of action",
    );
    program.ok(&["result", "test", "--uphold", "Wardens"]);

    let shown = program.shown(Some("Reavers"));
    let row = |side, won: u8, lost: u8, places| {
        let (played, points) = (won + lost, 3 * won);
        json!({"side": side,  "played": played, "won": won, "drawn": 0, "lost": lost, "points": points, "places": places})
    };
    assert_eq!(shown["standings"], json!([row("Wardens", 1, 1, 3), row("Swarm", 1, 0, 2), row("Reavers", 0, 1, 1)]));
    assert_eq!(named(&shown["forces"], "First Watch")["strength"], 300);
    program.ok(&["verify", "test"]);
}

#[test]
fn the_computer_challenges_as_a_round_opens_and_answers_at_once() {
    let program = Program::new();
    program.put("shop.toml", scenario_text("shop"));
    program.ok(&[
        "new",
        "test",
        "--scenario",
        "shop.toml",
        "--computer",
        "Reavers",
        "--computer",
        "Swarm",
        "--seed",
        "1",
    ]);
    let open = program.shown(Some("Wardens"));
    assert!(open["games"].as_array().unwrap().iter().any(|game| game["state"] == "challenged"), "{open}");
    program.ok(&["advance", "test"]);
    assert_eq!(program.shown(None)["turn"], "Round 2");
    program.order("Wardens", "play a friendly against Swarm");
    let shown = program.shown(None);
    let friendly = shown["games"].as_array().unwrap().iter().find(|game| game["place"].is_null()).unwrap();
    let id = friendly["id"].as_str().unwrap();
    assert_has(&program.ok(&["result", "test", "--as", "Wardens", "--game", id, "--draw"]), "The result stands");
}

#[test]
fn a_defender_who_enters_a_result_is_not_told_that_he_has_yet_to_answer() {
    let program = Program::new();
    program.ok(&["new", "test", "--scenario", "territories"]);
    program.order("Gilded Legion", "challenge Azure Riders for Stonecombe");
    let claim = ["result", "test", "--as", "Azure Riders", "--at", "Stonecombe", "--winner", "Azure Riders"];
    assert_has(
        &program.refused(&[&claim[..], &["--score", "Azure Riders 10, Gilded Legion 90"]].concat()),
        "lower score",
    );
    let said = program.ok(&claim);
    assert_has(&said, "Round 2");
    assert_lacks(&said, "yielded");
}

#[test]
fn a_ruling_on_a_dispute_outlives_going_back_on_another_game() {
    let program = Program::new();
    program.ok(&["new", "test", "--scenario", "territories"]);
    let result = |words: &[&str]| program.ok(&[&["result", "test", "--at"], words].concat());
    program.order("Azure Riders", "challenge Crimson Oath for Oakdale");
    ["Azure Riders", "Crimson Oath"]
        .into_iter()
        .for_each(|side| drop(result(&["Oakdale", "--as", side, "--winner", side])));
    program.ok(&["advance", "test"]);
    program.order("Azure Riders", "challenge Gilded Legion for Ash Forest");
    result(&["Ash Forest", "--winner", "Azure Riders"]);
    program.ok(&["advance", "test"]);
    result(&["Oakdale", "--uphold", "Azure Riders"]);
    let steps = program.ok(&["back", "test"]);
    let step = steps.lines().find(|line| line.contains("Ash Forest")).unwrap().split_whitespace().next().unwrap();
    program.ok(&["back", "test", "--to", step, "--reason", "The wrong winner"]);
    result(&["Ash Forest", "--winner", "Gilded Legion"]);
    program.ok(&["advance", "test"]);
    let shown = program.shown(None);
    let holders = ["Oakdale", "Ash Forest"].map(|place| &named(&shown["places"], place)["holder"]);
    assert_eq!(holders, ["Azure Riders", "Gilded Legion"]);
    assert_lacks(&program.ok(&["log", "test"]), "no longer stands");
}

#[test]
fn of_two_units_with_one_name_a_list_keeps_the_one_with_its_points() {
    let program = Program::new();
    program.ok(&["new", "test", "--scenario", "territories"]);
    for list in ["Rangers 80\nRangers 160", "Rangers 160"] {
        program.put("list.txt", list);
        program.ok(&["army", "test", "--as", "Azure Riders", "list.txt", "--take", "--retire-the-rest"]);
    }
    assert_has(&program.ok(&["army", "test", "--as", "Azure Riders"]), "2nd Rangers: 160\nIn all: 160");
}
