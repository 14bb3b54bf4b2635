//! The fuller result, the standings, a game's date and its story.

use galloper_club::Viewer;
use serde_json::json;

use crate::api::Bot;
use crate::claims::{at_molsensk, battle, in_the_program, waiting_id};
use crate::support::clocked::{seat, utc};
use crate::support::http::{agent, get};
use crate::support::own_files::photograph;
use crate::support::program::{Program, assert_has, assert_lacks};

fn result<'a>(args: &[&'a str]) -> Vec<&'a str> {
    [&["result", "test"], args].concat()
}

#[test]
fn a_result_has_a_score_a_margin_kills_and_losses_in_models() {
    let program = in_the_program();
    for (args, reason) in [
        (&["--score", "70-55"][..], "like \"Reds 70, Whites 55\""),
        (&["--score", "Reds 70, Red Army 55"], "each side once"),
        (&["--score", "Reds 70, Whites -5"], "whole number"),
        (&["--score", "Reds 70, Whites 2000000"], "from 0 to 1000000"),
        (&["--draw", "--margin", "clear"], "Only a victory has a margin"),
        (&["--draw", "--in-models", "--loss", "White Guard: 1st Cavalry 6"], "has 5 models"),
        (
            &["--draw", "--sat-out", "Red Army: 1st Infantry", "--kills", "Red Army: 1st Infantry 1"],
            "did not take part",
        ),
    ] {
        assert_has(&program.refused(&result(args)), reason);
    }
    // A horseman stands for 3. The 12 riflemen go before the machine-gun team, which stands for 3 too.
    let losses = ["--in-models", "--loss", "White Guard: 1st Cavalry 2", "--loss", "Red Army: 1st Heavy Infantry 13"];
    let deeds = ["--kills", "White Guard: 1st Cavalry 4", "--sat-out", "Red Army: 2nd Infantry"];
    let told = program
        .ok(&result(&[&["--score", "Whites: 70, Reds 55", "--margin", "crushing"], &losses[..], &deeds].concat()));
    for words in [
        "White Guard beats Red Army",
        "It is a crushing victory",
        "The score is Reds 55, Whites 70",
        "1st Cavalry of White Guard loses 6",
        "1st Heavy Infantry of Red Army loses 15",
        "1st Cavalry of White Guard has 4 kills",
        "2nd Infantry of Red Army takes no part",
    ] {
        assert_has(&told, words);
    }
    assert_eq!(program.shown(None)["games"][0]["score"], json!({"Whites": 70, "Reds": 55}));
    program.ok(&["verify", "test"]);
}

#[test]
fn the_standings_count_a_game_once_it_is_told_of_and_not_after_it_is_undone() {
    let program = in_the_program();
    let row = |seat| program.shown(seat)["standings"][0].clone();
    program.ok(&result(&["--winner", "Whites"]));
    assert_eq!(
        (&row(None)["won"], &row(Some("Warlord"))["played"]),
        (&json!(1), &json!(0)),
        "the turn is not published"
    );
    program.ok(&result(&["--draw"]));
    let whites = json!({"side": "Whites", "played": 2, "won": 1, "drawn": 1, "lost": 0, "points": 4, "places": 3});
    assert_eq!([row(None), row(Some("Warlord"))], [whites.clone(), whites]);
    let shown = program.shown(Some("Reds"));
    assert_eq!([1, 2].map(|rank| &shown["standings"][rank]["side"]), ["Warlord", "Reds"]);
    assert_ne!(shown["games"][0]["id"], shown["games"][1]["id"]);
    assert_has(&program.ok(&["games", "test"]), "Whites: played 2, won 1, drawn 1, lost 0, points 4");

    program.ok(&["back", "test", "--reason", "It was no draw"]);
    assert_eq!((&row(None)["played"], &row(Some("Warlord"))["played"]), (&json!(1), &json!(0)));
}

#[test]
fn a_story_goes_to_the_gazette_with_its_result_and_is_kept_in_an_export() {
    let program = in_the_program();
    let (server, id) = (program.serve(), waiting_id(&program));
    let gazette = program.link(&server, "The gazette");
    program.put("table.jpg", photograph());
    program.put("notes.jpg", "no picture");
    let story = |seat, args: &[&'static str]| [&["games", "test", "--game", &id, "--as", seat], args].concat();
    assert_has(&program.refused(&story("Whites", &["--photograph", "notes.jpg"])), "not a JPEG");
    assert_has(&program.refused(&["games", "test", "--words", &"a".repeat(501)]), "500 characters");
    program.ok(&result(&[
        "--as",
        "Whites",
        "--winner",
        "Whites",
        "--photograph",
        "table.jpg",
        "--words",
        "We <b>held</b>.",
    ]));
    program.ok(&result(&["--as", "Reds", "--confirm"]));
    assert_lacks(&(get(&gazette).1 + &get(&format!("{gazette}/games")).1), "held");
    program.ok(&result(&["--draw"]));
    assert_has(&program.refused(&story("Warlord", &["--words", "I was there"])), "the sides that fought it");
    program.ok(&story("Reds", &["--words", "The guns stuck."]));

    let page = get(&gazette).1;
    ["We &lt;b&gt;held", "The guns stuck."].into_iter().for_each(|words| assert_has(&page, words));
    let digest = page.split("/pictures/").nth(1).unwrap().split('"').next().unwrap();
    let served =
        agent().get(format!("{}/pictures/{digest}", server.origin)).call().unwrap().body_mut().read_to_vec().unwrap();
    assert!(served.starts_with(&[0xff, 0xd8]) && !served.windows(4).any(|word| word == b"Exif"));

    program.ok(&["export", "test", "-o", "test.json"]);
    program.ok(&["import", "test.json", "--name", "copy"]);
    program.ok(&story("Whites", &["--remove-story"]));
    assert_lacks(&get(&gazette).1, digest);
    program.ok(&["gazette", "copy", "-o", "issue.md"]);
    assert_has(&program.text("issue.md"), "photograph-1.jpg");
}

#[test]
fn in_a_blind_game_only_those_who_were_there_know_of_a_game_or_its_story() {
    let program = Program::new();
    program.ok(&["new", "test", "--scenario", "bluffsburg", "--seed", "1"]);
    let server = program.serve();
    program.amend("put Dunn's Cavalry at Oakland");
    program.order("Rusk", "march to Oakland");
    program.ok(&["advance", "test"]);
    let id = waiting_id(&program);
    program.ok(&result(&["--draw", "--words", "A hot afternoon."]));
    let pages = |whose| ["/games", "/gazette"].map(|page| get(&(program.link(&server, whose) + page)).1).concat();
    assert_has(&pages("Rusk"), "A hot afternoon.");
    assert_eq!(program.shown(Some("Abbott"))["games"], json!([]));
    assert_lacks(
        &(pages("Abbott") + &pages("The gazette") + &get(&program.link(&server, "The gazette")).1),
        "A hot afternoon.",
    );
    let refusal =
        |id| program.refused(&["games", "test", "--as", "Abbott", "--game", id, "--words", "Aha"]).replace(id, "");
    assert_eq!(refusal(&id), refusal("1234567"));
}

#[test]
fn a_date_is_agreed_goes_into_the_players_own_calendars_and_is_reminded_of() {
    let club = at_molsensk(&[("quick-after", "14"), ("zone", "Europe/Paris")]);
    club.set_player("Reds", &[("zone", "America/Chicago")]);
    let id = battle(&club, "Reds").id;
    let propose = |name, written| {
        club.try_change(|it| {
            it.propose_date(Some(seat(it, name)), id, it.read_date(Some(seat(it, name)), written, None)?)
        })
    };
    let calendar = |name: Option<&str>| club.read(|it| it.calendar(name.map(|name| seat(it, name))));
    for (name, written, reason) in [
        ("Whites", "2026-01-04 19:30", "has passed"),
        ("Whites", "2026-01-20 19:30", "runs out on Monday 19 January"),
        ("Whites", "2026-01-08", "not a day with a time"),
        ("Warlord", "Thursday 7pm", "not waiting for you"),
    ] {
        assert_has(&propose(name, written).unwrap_err().to_string(), reason);
    }
    propose("Whites", "Wednesday 7pm").unwrap();
    (0..2).for_each(|_| drop(propose("Whites", "Thursday 7:30pm").unwrap()));
    assert_eq!(club.inbox("Reds").matches("on Thursday 8 January, 12:30 (America/Chicago)").count(), 1);
    let agree = |name, seen| club.try_change(|it| it.agree_date(seat(it, name), id, Some(utc(seen))));
    assert!(agree("Reds", "2026-01-07 18:00").is_err() && agree("Whites", "2026-01-08 18:30").is_err());
    assert_lacks(&calendar(Some("Whites")), "Molsensk");
    (0..2).for_each(|_| drop(agree("Reds", "2026-01-08 18:30").unwrap()));

    for name in ["Whites", "Reds"] {
        assert_has(&calendar(Some(name)), "DTSTART:20260108T183000Z");
    }
    assert_lacks(&(calendar(None) + &calendar(Some("Warlord"))), "Molsensk");
    assert!(club.read(|it| it.games(Viewer::Public).unwrap().is_empty()));
    club.off_until(utc("2026-01-07 18:29"));
    assert_lacks(&club.inbox("Whites"), "A reminder");
    club.run_for(3 * 60);
    assert_eq!(
        ["Whites", "Reds", "Warlord"].map(|name| club.inbox(name).matches("A reminder: you fight").count()),
        [1, 1, 0]
    );
}

#[test]
fn a_date_is_fixed_by_the_api_and_the_command_line_and_is_on_the_list_for_club_night() {
    let program = in_the_program();
    let (server, id) = (program.serve(), waiting_id(&program));
    program.ok(&["seats", "test", "Reds", "--player", "the treasurer"]);
    let whites = Bot::at(&program, &server, "Whites");
    assert_eq!(whites.call("POST", &format!("battles/{id}/date"), &json!({"date": "Thursday 19:30"})).0, 200);
    assert_has(&program.ok(&["show", "test", "--as", "Reds"]), "19:30 (UTC) is proposed, and waits for you to agree");
    assert_has(&program.ok(&["games", "test", "--as", "Reds", "--agree"]), "is to be fought on Thursday");
    let date = whites.get("situation")["games"][0]["date"].as_str().unwrap().to_owned();

    let list = get(&(program.link(&server, "The umpire") + "/games")).1;
    [&*date, "Reds (the treasurer)", "Molsensk"].into_iter().for_each(|words| assert_has(&list, words));
    let own = program.link(&server, "Whites");
    assert_lacks(&get(&format!("{own}/games")).1, "treasurer");
    let page = get(&format!("{own}/seat")).1;
    let feed = page.split('"').find(|part| part.starts_with("http") && part.contains("calendar.ics")).unwrap();
    assert_lacks(feed, own.rsplit('/').next().unwrap());
    assert_has(&get(feed).1, "the battle of Molsensk");
    assert_lacks(&get(&format!("{feed}0")).1, "Molsensk");
}

#[test]
fn the_computer_places_its_terrain_while_the_war_goes_on() {
    let program = Program::new();
    let file = crate::support::in_repository("tests/scenarios/border-country.toml");
    program.ok(&["new", "test", "--scenario", file.to_str().unwrap(), "--seed", "1"]);
    program.ok(&["arrange", "test", "war-goes-on=2"]);
    program.ok(&["advance", "test"]);
    program.amend("put 1st Persian at W-20");
    program.order("Rome", "1st Roman attacks W-20");
    assert!((0..3).any(|_| program.ok(&["advance", "test"]).contains("waits for its table")));
    assert_has(&program.ok(&["brief", "test"]), "Persia is to place 2 features");
    program.ok(&["seats", "test", "Persia", "--computer"]);
    assert_has(&program.ok(&["brief", "test"]), "Rome is to place 2 features");
}
