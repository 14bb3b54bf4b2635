//! The invitation, and what players do with it twice, at once, late, and across a going back.

use crate::support::http::{agent, get, post, stamp};
use crate::support::program::{Program, Server, assert_has, assert_lacks};
use crate::support::scenario_text;

/// The campaign "test", with no sides yet, and the link of its invitation.
fn invited(scenario: &str, rules: &str) -> (Program, Server, String) {
    let program = Program::new();
    program.put("open.toml", format!("{}\n[rules]\n{rules}", scenario_text(scenario)));
    program.ok(&["new", "test", "--scenario", "open.toml", "--by-invitation", "--seed", "1"]);
    let server = program.serve();
    let link = program.link(&server, "The invitation");
    (program, server, link)
}

/// The newcomer's own link, or else the page that refuses him.
fn send(link: &str, ticket: &str, side: &str, base: &str) -> Result<String, String> {
    let mut answer =
        agent().post(link).send_form([("form", "join"), ("stamp", ticket), ("side", side), ("base", base)]).unwrap();
    match answer.headers().get("location").map(|to| to.to_str().unwrap().split('?').next().unwrap().to_owned()) {
        Some(path) => Ok(link.split("/join/").next().unwrap().to_owned() + &path),
        None => Err(answer.body_mut().read_to_string().unwrap()),
    }
}

fn join(link: &str, side: &str, base: &str) -> Result<String, String> {
    send(link, &stamp(link), side, base)
}

#[test]
fn a_form_sent_twice_seats_one_and_a_base_goes_to_one_of_those_who_ask_at_once() {
    let (program, _server, link) = invited("three-rivals", "players.joining = { most_sides = 3 }");
    let (ticket, stale) = (stamp(&link), stamp(&link));
    let own = send(&link, &ticket, "Greens", "Gura").unwrap();
    assert_eq!(send(&link, &ticket, "greens", "Gura"), Ok(own.clone()));
    assert_has(&get(&own).1, "Give your orders");
    assert_has(&send(&link, &stale, "GREENS", "Kubassa").unwrap_err(), "already a side or commander called Greens");
    assert_has(&send(&link, &stale, "Blues", "Gura").unwrap_err(), "Gura is not to be had now");
    assert_has(&send(&link, "", "Blues", "Kubassa").unwrap_err(), "out of date");

    let racing = ["Blues", "Blacks", "Greys"].map(|side| (side, link.clone()));
    let racing = racing.map(|(side, link)| std::thread::spawn(move || join(&link, side, "Kubassa")));
    assert_eq!(racing.map(|it| it.join().unwrap()).iter().flatten().count(), 1);
    // The next person at the same screen goes back to the page that the first filled in.
    assert_ne!(send(&link, &ticket, "Golds", "Wei-Li").unwrap(), own);
    assert_has(&send(&link, &stale, "Pinks", "Pyrohy").unwrap_err(), "it has room for 3 sides");
    program.ok(&["verify", "test"]);
}

#[test]
fn a_closed_or_replaced_invitation_and_a_removed_newcomers_link_stay_dead() {
    let (program, server, first) = invited("three-rivals", "players = { joining = {}, leaving = {} }");
    let (ticket, desk) = (stamp(&first), program.link(&server, "The umpire") + "/invitation");
    let troll = send(&first, &ticket, "Trolls", "Gura").unwrap();
    program.ok(&["backup"]);

    assert_eq!(post(&desk, &[("remove", "Trolls")]).0, 303);
    assert_has(&send(&first, &ticket, "Trolls", "Gura").unwrap_err(), "out of date");
    let shown = stamp(&desk);
    assert_eq!([0; 2].map(|_| post(&desk, &[("deed", "replace"), ("stamp", &shown)]).0), [303, 422]);
    let second = program.link(&server, "The invitation");
    join(&second, "Greens", "Gura").unwrap();
    program.ok(&["invitation", "test", "--close"]);
    let are_dead = || assert_eq!([&first, &second, &troll].map(|link| get(link).0), [404; 3]);
    are_dead();

    let backups = program.ok(&["backup", "--list"]);
    program.ok(&["backup", "--restore", backups.split_whitespace().next().unwrap()]);
    are_dead();
}

#[test]
fn a_joining_that_is_gone_back_past_comes_round_again_with_the_same_link() {
    let (program, _server, link) = invited("three-rivals", "players.joining = {}");
    join(&link, "Greens", "Gura").unwrap();
    program.ok(&["advance", "test"]);
    let late = join(&link, "Blues", "Kubassa").unwrap();
    program.ok(&["back", "test", "--to", "1", "--reason", "A slip"]);
    assert_has(&get(&late).1, "Keep this link");
    assert_has(&join(&link, "Blues", "Wei-Li").unwrap_err(), "Blues is kept for a player");
    let other = join(&link, "Golds", "Kubassa").unwrap();
    assert_lacks(&get(&late).1, "Golds");

    program.ok(&["advance", "test"]);
    assert_has(&get(&late).1, "<title>Blues");
    assert_has(&get(&other).1, "<title>Golds");
    assert_has(&program.ok(&["log", "test"]), "Blues joins the campaign, with Wei-Li as its base");
    program.ok(&["verify", "test"]);
}

#[test]
fn a_league_with_no_sides_has_all_its_pages_and_can_be_joined_in_a_later_round() {
    let (program, server, link) = invited("shop", "");
    let (desk, gazette) = (program.link(&server, "The umpire"), program.link(&server, "The gazette"));
    program.ok(&["advance", "test"]);
    for path in galloper_web::paths().into_iter().filter(|path| !path.contains("upload")) {
        let url = path.replace("/umpire/{token}", &desk).replace("/gazette/{token}", &gazette);
        if url.starts_with("http") && !url.contains('{') {
            assert_ne!(get(&url).0, 500, "{path}");
        }
    }
    let own = join(&link, "Nomads", "North Keep").unwrap();
    assert_has(&program.order("Nomads", "add Riders at 150 points"), "Riders at 150");
    assert_has(&get(&format!("{own}/roster")).1, "150 of 1500 points");
    program.ok(&["invitation", "test", "--join", "Pilgrims", "--base", "East Keep"]);
    assert_has(&program.order("Nomads", "challenge Pilgrims for Landing Field"), "Landing Field");
}

#[test]
fn a_list_is_shown_before_it_is_taken_and_taken_once() {
    let (program, _server, link) = invited("shop", "");
    let sheet = join(&link, "Nomads", "North Keep").unwrap() + "/roster";
    let (drawn, list) = (stamp(&sheet), "<b>Riders</b> [150 pts]\nRiders 90\nRiders 90\nTotal 330");
    assert_has(&post(&sheet, &[("form", "list"), ("text", list)]).1, "New, as 2nd Riders");
    assert_has(&get(&sheet).1, "0 of 1500");
    let take = [("form", "reading"), ("stamp", &drawn), ("text", list), ("line", "2"), ("line", "3"), ("take", "yes")];
    assert_eq!([0; 2].map(|_| post(&sheet, &take).0), [303, 422]);
    assert_has(&get(&sheet).1, "180 of 1500");

    program.order("Nomads", "describe Riders: <i>Swift");
    program.put("list.txt", "Riders 110\nTitan 1,350");
    let army = |flags: &[&str]| program.run(&[&["army", "test", "--as", "Nomads", "list.txt"], flags].concat());
    assert_has(&army(&["--take"]).err, "to 1550 points, and your limit is 1500");
    assert_has(&army(&["--retire-the-rest"]).out, "Riders, 110: on the roster at 90");
    assert_has(&get(&sheet).1, "180 of 1500");
    assert_eq!(army(&["--retire-the-rest", "--take"]).status, 0);
    assert_has(&program.ok(&["army", "test", "--as", "Nomads"]), "Riders: 110; <i>Swift\n  Titan: 1350\nIn all: 1460");
    assert_has(&get(&sheet).1, "&lt;i&gt;Swift");
}
