//! Backups, by the buttons and by the clock.

use jiff::SignedDuration;

use crate::support::clocked::Clocked;
use crate::support::http::{get, post};
use crate::support::program::{Program, assert_has};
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
    assert_eq!((program.shown(None), get(&whites)), (spring, seen));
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
