//! What must not get out by a side door: a die, a file, a link, an export or a letter.

use std::collections::BTreeSet;

use galloper_club::{bundled, computer};
use galloper_engine::Command;
use galloper_staff::Temperament;

use crate::support::clocked::Clocked;
use crate::support::http::{agent, every_sheet, get, post};
use crate::support::program::{Program, assert_has, assert_lacks};
use crate::support::scenario_text;

fn token(link: &str) -> &str {
    link.rsplit('/').next().unwrap()
}

#[test]
fn no_refusal_tells_of_a_die() {
    // The staff plays Qa'am until it is about to spend markers on a roll.
    let club = Clocked::new(&bundled::scenario("qaam").unwrap(), "2026-03-02 12:00", &[]);
    let (seat, words) = club.change(|campaign| {
        loop {
            let (game, seat) = (campaign.game.clone(), computer::owing(&campaign.game)[0]);
            let (view, mut staff) = (game.view(seat), computer::staff(&game, seat, Temperament::Bold));
            match galloper_staff::Commander::next_order(&mut staff, &view, game.rules()) {
                Some(order) if &*order.verb == "spend-markers" => {
                    return Ok((seat, game.rules().read_back(&view, &order)));
                }
                Some(order) => drop(campaign.give_orders(seat, vec![order], None)?),
                None => drop(campaign.run(Command::Advance { dice: Vec::new(), quick_battles: false })?),
            }
        }
    });
    let (against, steps) = (words.split(" spend ").next().unwrap(), || club.read(|campaign| campaign.record.step));
    let spend = |markers: u8, then: &str| {
        let text = format!("{against} spend {markers} markers\n{then}");
        club.try_change(|campaign| campaign.give_written_orders(seat, &text, None))
    };
    let (before, is_offered) = (steps(), |&markers: &u8| {
        club.read(|campaign| campaign.foresee(seat, &format!("{against} spend {markers} markers")).is_ok())
    });
    let refusals: BTreeSet<String> =
        (1..=6).filter(is_offered).map(|markers| spend(markers, "flee").err().unwrap().to_string()).collect();
    assert_eq!((refusals.len(), steps()), (1, before), "{refusals:?}");

    // This line can be read, and only what came of the roll says whether it fits. So the roll stands.
    let understood = spend(1, "fight with stand 99").unwrap();
    assert_eq!(understood.orders.len(), 1);
    assert_has(&understood.cautions.concat(), "this was not taken: \"fight with stand 99\"");
    assert!(steps() > before);
}

#[cfg(unix)]
#[test]
fn the_data_file_backups_and_exports_are_their_owners_alone() {
    use std::os::unix::fs::PermissionsExt;
    let program = Program::with_three_rivals();
    let others_may = |name: &str| std::fs::metadata(program.file(name)).unwrap().permissions().mode() & 0o077;
    assert_eq!(["data", "data/galloper.sqlite"].map(others_may), [0; 2]);
    // As an earlier release left it.
    std::fs::set_permissions(program.file("data/galloper.sqlite"), PermissionsExt::from_mode(0o644)).unwrap();
    let _server = program.serve();
    program.ok(&["backup"]);
    program.put("test.json", "An older export");
    program.ok(&["export", "test", "-o", "test.json"]);
    let backup = format!("data/backups/{}.sqlite", program.ok(&["backup", "--list"]).split(' ').next().unwrap());
    for name in ["data/galloper.sqlite", "data/galloper.sqlite-wal", "data/backups", &backup, "test.json"] {
        assert_eq!(others_may(name), 0, "{name}");
    }
}

#[test]
fn a_co_umpire_gets_no_link_to_another_desk_by_an_export_or_a_notice() {
    let program = Program::with_three_rivals();
    program.ok(&["seats", "test", "--co-umpire", "Second"]);
    program.ok(&["seats", "test", "--co-umpire", "Third"]);
    let server = program.serve();
    let [chief, second, third] =
        ["The umpire", "Co-umpire Second", "Co-umpire Third"].map(|it| program.link(&server, it));
    let export = get(&format!("{second}/export")).1;
    [&chief, &third].into_iter().for_each(|link| assert_lacks(&export, token(link)));
    assert_has(&get(&format!("{chief}/export")).1, token(&third));
    let (status, page) =
        post(&format!("{second}/clock"), &[("keys", "umpire-email"), ("umpire-email", "second@example.org")]);
    assert_eq!(status, 422);
    assert_has(&page, "only he can say where they go");

    let elsewhere = Program::new();
    elsewhere.put("test.json", export);
    elsewhere.ok(&["import", "test.json"]);
    assert_has(&elsewhere.ok(&["seats", "test"]), token(&second));
}

#[test]
fn a_host_who_plays_sees_a_rivals_link_or_an_export_only_with_the_players_told() {
    let program = Program::with_three_rivals();
    program.ok(&["seats", "test", "Warlord", "--computer"]);
    let server = program.serve();
    let [desk, reds, warlord] = ["The umpire", "Reds", "Warlord"].map(|whose| program.link(&server, whose));
    program.ok(&["arrange", "test", "host-plays=yes"]);
    let (seats, told) = (format!("{desk}/seats"), |seat| program.ok(&["log", "test", "--as", seat]));
    assert_lacks(&get(&seats).1, "/play/");

    assert_has(&post(&seats, &[("form", "show"), ("seat", "1")]).1, token(&reds));
    assert_has(&told("Reds"), "has been shown your link");
    assert_lacks(&told("Whites"), "has been shown your link");
    assert_eq!(post(&seats, &[("form", "show"), ("seat", "2")]).0, 422);
    assert_lacks(&program.ok(&["seats", "test"]), token(&warlord));
    assert_has(&told("Whites"), "has been shown your link");

    let answer = agent().post(format!("{reds}/seat")).send_form([("form", "relink")]).unwrap();
    let new_link = format!("{}{}", server.origin, answer.headers()["location"].to_str().unwrap());
    assert_eq!([get(&reds).0, get(&new_link).0], [404, 200]);

    get(&format!("{desk}/export"));
    program.ok(&["export", "test", "-o", "test.json"]);
    assert_eq!(told("Reds").matches("has exported the campaign").count(), 2);
}

#[test]
fn a_solo_player_is_given_no_link_of_the_computers() {
    let program = Program::new();
    program.ok(&["new", "test", "--scenario", "back-of-beyond", "--solo", "baron"]);
    assert_eq!(program.ok(&["seats", "test"]).matches("/play/").count(), 1);
}

#[test]
fn a_newcomer_does_not_read_what_passed_between_the_last_player_and_the_umpire() {
    let program = Program::with_three_rivals();
    program.order("Whites", "tell the umpire: I cannot stand the Reds' player");
    program.ok(&["umpire", "test", "write to Whites: Nor can I"]);
    program.ok(&["seats", "test", "Whites", "--hand-over", "Another"]);
    program.ok(&["back", "test", "--to", "1", "--reason", "This gives the thread again"]);
    program.order("Whites", "tell the umpire: Glad to be here");
    let server = program.serve();
    for read in [program.ok(&["log", "test", "--as", "Whites"]), every_sheet(&program.link(&server, "Whites"))] {
        ["cannot stand", "Nor can I"].into_iter().for_each(|words| assert_lacks(&read, words));
        assert_has(&read, "Glad to be here");
    }
    assert_has(&get(&format!("{}/messages", program.link(&server, "The umpire"))).1, "cannot stand");
}

#[test]
fn at_the_end_letters_stay_with_those_who_wrote_and_read_them() {
    let program = Program::new();
    program.put("short.toml", format!("last_turn = 'Spring 1918'\n{}", scenario_text("three-rivals")));
    program.ok(&["new", "test", "--scenario", "short.toml"]);
    program.order("Whites", "write to Reds: Let us betray the Warlord");
    program.order("Reds", "write to Whites: Never");
    program.amend("rewrite letter 2: Betray him gladly");
    program.ok(&["umpire", "test", "start a new day", "--dice", "6,6"]);
    (0..2).for_each(|_| drop(program.ok(&["advance", "test", "--quick-battles"])));
    let server = program.serve();
    let all_views = |whose| {
        let replay = format!("{}/replay", program.link(&server, whose));
        let pages = ["The+truth", "Whites", "Reds"].map(|eyes| get(&format!("{replay}?stop=0&as={eyes}")));
        assert!(pages.iter().all(|(status, _)| *status == 200));
        pages.map(|(_, page)| page).concat().to_lowercase()
    };
    ["The gazette", "Warlord"].into_iter().for_each(|whose| assert_lacks(&all_views(whose), "betray"));
    ["The umpire", "Reds"].into_iter().for_each(|whose| assert_has(&all_views(whose), "let us betray"));
}

#[test]
fn a_host_who_plays_opens_a_seat_from_his_command_line_only_with_somebody_told() {
    let program = Program::with_three_rivals();
    program.ok(&["seats", "test", "Warlord", "--computer"]);
    let server = program.serve();
    let [whites, reds] = ["Whites", "Reds"].map(|whose| program.link(&server, whose));
    program.ok(&["arrange", "test", "host-plays=yes"]);
    ["show", "log"].into_iter().for_each(|command| drop(program.ok(&[command, "test", "--as", "Reds"])));
    assert_eq!(
        [&whites, &reds].map(|link| get(link)
            .1
            .split("<svg")
            .last()
            .unwrap()
            .matches("opened the seat of Reds")
            .count()),
        [0, 1]
    );
    program.ok(&["show", "test", "--as", "Warlord"]);
    program.ok(&["seats", "test", "Warlord", "--human"]);
    ["opened the seat of Warlord", "Warlord is given to a player"]
        .into_iter()
        .for_each(|it| assert_has(&get(&whites).1, it));
}

#[test]
fn no_import_brings_a_dead_link_back() {
    let program = Program::with_three_rivals();
    let old = program.ok(&["seats", "test", "--co-umpire", "Second"]);
    program.ok(&["export", "test", "-o", "test.json"]);
    let new = program.ok(&["seats", "test", "Reds", "--new-link", "--dismiss", "Second", "--new-gazette-link"]);
    let (kept, dead): (Vec<_>, Vec<_>) = old.lines().map(token).partition(|token| new.contains(token));
    program.ok(&["import", "test.json", "--name", "copy"]);
    program.ok(&["delete", "test", "--yes"]);
    program.ok(&["import", "test.json"]);
    let [copy, again] = ["copy", "test"].map(|name| program.ok(&["seats", name]));
    assert!(dead.len() == 3 && dead.iter().all(|token| !copy.contains(token) && !again.contains(token)));
    assert!(kept.iter().all(|token| again.contains(token)));
}
