//! Backups, by the buttons and by the clock.

use galloper_club::Due;
use jiff::SignedDuration;

use crate::support::clocked::{Clocked, utc};
use crate::support::http::{get, post};
use crate::support::program::{Program, assert_has, assert_lacks};
use crate::support::scenario;

fn listed(program: &Program) -> Vec<String> {
    program.ok(&["backup", "--list"]).lines().map(|line| line.split(' ').next().unwrap().into()).collect()
}

#[test]
fn the_buttons_back_up_and_restore_and_a_restoring_can_be_undone() {
    let program = Program::with_three_rivals();
    program.ok(&["backup"]);
    let server = program.serve();
    let (page, whites) = (format!("{}/backups", server.host_link), program.link(&server, "Whites"));
    program.ok(&["advance", "test"]);
    assert_eq!(post(&page, &[("form", "back-up")]).0, 303);
    let (spring, seen) = (program.shown(None), get(&whites));
    program.ok(&["advance", "test"]);
    let summer = program.shown(None);
    assert_ne!(get(&whites), seen);

    assert_has(&get(&page).1, &listed(&program)[0]);
    assert_eq!(post(&page, &[("restore", &listed(&program)[0])]).0, 303);
    assert_eq!(program.shown(None), spring);
    assert_has(&get(&whites).1, "has been put back");
    program.ok(&["backup", "--restore", &listed(&program)[0]]);
    assert_eq!(program.shown(None), summer);
}

#[test]
fn a_damaged_backup_is_refused_and_changes_nothing() {
    let program = Program::with_three_rivals();
    program.ok(&["backup"]);
    program.ok(&["advance", "test"]);
    let name = listed(&program).remove(0);
    let file = format!("data/backups/{name}.sqlite");
    program.put(&file, &std::fs::read(program.file(&file)).unwrap()[..9_000]);
    assert_has(&program.refused(&["backup", "--restore", &name]), "is damaged");
    assert_eq!(program.shown(None)["turn"], "Spring 1918");
}

#[test]
fn they_are_made_while_there_is_play_and_the_older_are_thinned_out() {
    let club = Clocked::new(&scenario("three-rivals"), "2026-03-02 00:00", &[]);
    let six_hours_on = || {
        club.off_until(club.club.now() + SignedDuration::from_hours(6));
        club.club.back_up_if_due().unwrap();
        club.club.backups()
    };
    assert_eq!([six_hours_on().len(), six_hours_on().len()], [1, 1]);
    for _ in 0..4 * 30 {
        club.order("Whites", "tell the umpire: Still here");
        six_hours_on();
    }
    let ages: Vec<i64> =
        club.club.backups().iter().map(|it| club.club.now().duration_since(it.made).as_hours()).collect();
    assert_eq!(ages[..8], [0, 6, 12, 18, 24, 30, 36, 42]);
    assert!(ages.len() <= 8 + 7 + 8 && ages[ages.len() - 1] > 29 * 24, "{ages:?}");
}

/// Ways in which a disk spoils a file, each with what Galloper should say of it.
fn damages(whole: &[u8]) -> [(Vec<u8>, &'static str); 5] {
    let overwritten = |at: usize, bytes: &[u8]| [&whole[..at], bytes, &whole[at + bytes.len()..]].concat();
    [
        (Vec::new(), "it is empty"),
        (overwritten(0, &[0x55; 100]), "it does not begin as"),
        (whole[..whole.len() / 2].to_vec(), "cut short"),
        (overwritten(4096, &vec![0x55; whole.len() - 4096]), "not as they were written"),
        // The header's count of pages.
        (overwritten(28, &[0xff, 0xff, 0xff, 0xf0]), "is damaged"),
    ]
}

#[test]
fn a_damaged_data_file_is_named_and_kept_and_a_backup_takes_its_place() {
    let program = Program::with_three_rivals();
    program.ok(&["backup"]);
    let (name, file) = (listed(&program).remove(0), "data/galloper.sqlite");
    for (bytes, how) in damages(&std::fs::read(program.file(file)).unwrap()) {
        program.put(file, &bytes);
        let said = program.refused(&["advance", "test"]);
        [how, &format!("backup --restore {name}")].into_iter().for_each(|words| assert_has(&said, words));
        assert_eq!(listed(&program), [&*name]);
        let restored = program.ok(&["backup", "--restore", &name]);
        let kept = restored.split("kept as ").nth(1).unwrap().trim_end().trim_end_matches('.');
        assert!(std::fs::read(kept.replace('\\', "/")).unwrap() == bytes, "{how}");
        assert_has(&program.ok(&["log", "test", "--as", "Reds"]), "has been put back");
    }
}

#[test]
fn a_server_that_finds_its_file_damaged_offers_the_backups_and_revives_no_link() {
    let program = Program::with_three_rivals();
    program.ok(&["backup"]);
    let old = program.ok(&["seats", "test"]);
    let new = program.ok(&["seats", "test", "Reds", "--new-link"]);
    program.put("data/galloper.sqlite", "Not a database any more");
    let (server, name) = (program.serve(), listed(&program).remove(0));
    [&name, "is damaged"].into_iter().for_each(|words| assert_has(&get(&server.host_link).1, words));
    assert_has(&post(&server.host_link, &[("form", &name), ("restore", &name)]).1, "Everything is restored");
    assert!(old != new && program.ok(&["seats", "test", "--address", "http://127.0.0.1:8642"]) == new);
}

#[test]
fn after_a_restoring_dead_links_stay_dead_and_each_player_hears_what_he_has_lost() {
    let program = Program::with_three_rivals();
    program.ok(&["seats", "test", "--co-umpire", "Second"]);
    program.ok(&["player", "test", "Reds", "email=first@example.org"]);
    program.order("Whites", "tell the umpire: Before the backup");
    program.ok(&["backup"]);
    program.order("Whites", "White Guard moves to Gura");
    program.ok(&["seats", "test", "Reds", "--hand-over", "Another"]);
    let links = program.ok(&["seats", "test", "--dismiss", "Second", "--new-umpire-link", "--new-gazette-link"]);
    program.ok(&["new", "later", "--scenario", "qaam"]);

    assert_has(&program.ok(&["backup", "--restore", &listed(&program)[0]]), "older than later");
    assert_eq!(program.ok(&["seats", "test"]), links);
    assert_lacks(&program.ok(&["player", "test", "Reds"]), "first@example.org");
    let [whites, warlord] = ["Whites", "Warlord"].map(|seat| program.ok(&["log", "test", "--as", seat]));
    let lost = whites.split("1 order or letter is lost").nth(1).unwrap();
    assert_has(lost, "White Guard at Molsensk moves to Gura");
    assert_has(&warlord, "has been put back");
    assert_lacks(&warlord, "moves to Gura");
}

#[test]
fn no_turn_is_run_on_nobodys_orders_after_an_import_or_a_restoring() {
    let club = Clocked::new(&scenario("three-rivals"), "2026-03-02 12:00", &[("deadline", "Friday 20:00")]);
    let export = club.change(|campaign| campaign.export());
    club.run_until(utc("2026-03-06 19:45"));
    let backup = club.club.back_up().unwrap();
    club.run_for(30);
    assert_eq!(club.turn(), "Spring 1918");

    club.club.restore(&backup).unwrap();
    let is_put_off = || {
        club.run_for(120);
        assert_eq!((&*club.turn(), club.read(|it| it.due())), ("Winter 1917", Due::Orders(utc("2026-03-13 20:00"))));
    };
    is_put_off();
    club.club.delete("test").unwrap();
    club.club.import(&export, None, |_| ()).unwrap();
    is_put_off();
}

#[test]
fn backups_that_are_made_at_once_all_succeed() {
    let program = Program::with_three_rivals();
    std::thread::scope(|scope| (0..6).for_each(|_| drop(scope.spawn(|| program.ok(&["backup"])))));
    assert_eq!(listed(&program).len(), 6);
}

#[test]
fn a_campaign_is_deleted_in_the_browser_by_its_whole_name_and_can_be_had_back() {
    let program = Program::with_three_rivals();
    let server = program.serve();
    let delete = |name| post(&server.host_link, &[("form", "delete"), ("name", name)]).0;
    assert_eq!([delete("tes"), delete("test"), delete("test")], [422, 303, 422]);
    program.ok(&["backup", "--restore", &listed(&program)[0]]);
    assert_eq!(program.shown(None)["turn"], "Winter 1917");
}

#[test]
fn a_data_file_that_is_lost_under_a_running_server_takes_no_more_orders() {
    let program = Program::with_three_rivals();
    program.ok(&["backup"]);
    let server = program.serve();
    let whites = program.link(&server, "Whites");
    std::fs::remove_file(program.file("data/galloper.sqlite")).unwrap();
    assert_has(&post(&whites, &[("verb", "tell-umpire"), ("slot0", "Is anyone there?")]).1, "it is missing");
    assert_has(&program.refused(&["list"]), "it is missing");
    assert_has(&program.refused(&["backup", "--restore", &listed(&program)[0]]), "Stop it");
    drop(server);
    program.ok(&["backup", "--restore", &listed(&program)[0]]);
    assert_eq!(program.shown(None)["turn"], "Winter 1917");
}
