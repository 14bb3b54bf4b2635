//! Nothing is lost or done twice when the server is killed, the disk is full, or people act at once.

use std::sync::Barrier;
use std::time::Duration;

use galloper_club::{Error, Key};
use galloper_engine::Seed;

use crate::support::clocked::{Clocked, seat};
use crate::support::http::{post, stamp, try_post, try_stamp};
use crate::support::program::{Program, assert_has, assert_lacks};
use crate::support::{scenario, scenario_text};

const KILLS: u32 = 200;

/// Writes to the umpire until the server stops answering, and returns what was acknowledged.
fn write_until_cut_off(link: &str, mark: &str) -> Vec<String> {
    let is_taken = |text: &String| {
        let answer = try_post(link, &[("verb", "tell-umpire"), ("slot0", text)]);
        answer.inspect(|(status, page)| assert_eq!(*status, 303, "{page}")).is_some()
    };
    (0..).map(|number| format!("Word {mark} {number}.")).take_while(is_taken).collect()
}

/// Runs a turn from the desk, and says whether that was acknowledged.
fn run_a_turn(desk: &str) -> Option<bool> {
    let seen = try_stamp(desk)?;
    try_post(desk, &[("form", "run"), ("then", "run"), ("stamp", &seen)]).map(|(status, _)| status == 303)
}

#[test]
fn a_server_that_is_killed_at_random_loses_no_acknowledged_command_and_half_runs_no_turn() {
    let program = Program::new();
    let rules = "[rules]\neconomy.boredom = 'none'";
    program.put("long.toml", format!("last_turn = 'Autumn 1990'\n{}\n{rules}", scenario_text("three-rivals")));
    program.ok(&["new", "test", "--scenario", "long.toml", "--seed", "7"]);
    let paths = {
        let server = program.serve();
        ["Whites", "Reds", "The umpire"].map(|whose| program.link(&server, whose).replace(&server.origin, ""))
    };
    let (mut words, mut turns) = (Vec::new(), 0);
    for round in 0..KILLS {
        let server = program.serve();
        let [whites, reds, desk] = paths.each_ref().map(|path| format!("{}{path}", server.origin));
        std::thread::scope(|scope| {
            let writers = [(whites, "W"), (reds, "R")]
                .map(|(link, side)| scope.spawn(move || write_until_cut_off(&link, &format!("{side}{round}"))));
            let umpire = scope.spawn(|| run_a_turn(&desk));
            std::thread::sleep(Duration::from_micros(u64::from(Seed::predictable(round.into()).0[0]) * 250));
            // However busy the machine is, some rounds must get as far as an answer.
            while round % 20 == 0 && !umpire.is_finished() {
                std::thread::sleep(Duration::from_millis(5));
            }
            drop(server);
            words.extend(writers.into_iter().flat_map(|writer| writer.join().unwrap()));
            turns += usize::from(umpire.join().unwrap() == Some(true));
        });
    }
    let log = program.ok(&["log", "test"]);
    assert!(!words.is_empty() && turns > 0, "every kill came too soon to show anything");
    words.iter().for_each(|text| assert_has(&log, text));
    let steps = program.ok(&["back", "test"]);
    assert!(steps.lines().count() >= turns, "{turns} turns were acknowledged, and these are kept:\n{steps}");
    // The audit plays the journal again from the start, and must come to the very state that is stored.
    program.ok(&["verify", "test"]);
}

#[test]
fn two_umpires_who_press_at_once_run_one_turn() {
    let program = Program::with_three_rivals();
    program.ok(&["seats", "test", "--co-umpire", "the treasurer"]);
    let servers = [program.serve(), program.serve()];
    let desks = [program.link(&servers[0], "The umpire"), program.link(&servers[1], "Co-umpire")];
    for next in ["Spring 1918", "Summer 1918", "Autumn 1918"] {
        let together = Barrier::new(2);
        let press = |desk: &String| {
            let seen = stamp(desk);
            together.wait();
            post(desk, &[("form", "run"), ("then", "run"), ("stamp", &seen)]).0
        };
        let mut answers = std::thread::scope(|scope| {
            desks.each_ref().map(|desk| scope.spawn(|| press(desk))).map(|umpire| umpire.join().unwrap())
        });
        answers.sort_unstable();
        assert_eq!(answers, [303, 422]);
        assert_eq!(program.shown(None)["turn"], next);
    }
}

#[test]
fn a_full_disk_is_named_and_leaves_the_campaign_as_it_was() {
    let club = Clocked::new(&scenario("three-rivals"), "2026-03-02 12:00", &[]);
    // Held to the pages that it has, SQLite answers as it does when the disk has no more.
    let allow = |pages: u32| club.club.limit_pages(pages).unwrap();
    let text = |number| format!("tell the umpire: Word {number}. {}", "And more. ".repeat(900));
    let write = |number| {
        club.club.change(Key::Name("test"), |it| it.give_written_orders(seat(it, "Whites"), &text(number), None))
    };
    allow(1);
    let (number, error) = (0..100).find_map(|number| Some((number, write(number).err()?))).unwrap();
    assert!(matches!(error, Error::DiskFull), "{error}");
    assert_has(&error.to_string(), "Free some space");
    assert_lacks(&club.inbox("Whites"), &format!("Word {number}."));
    assert_eq!(club.read(|campaign| campaign.verify().unwrap().problems), [""; 0]);
    allow(1_000_000);
    write(number).unwrap();
    assert_has(&club.inbox("Whites"), &format!("Word {number}."));
}

#[test]
fn changes_that_share_a_commit_stand_or_fall_each_by_itself() {
    let club = Clocked::new(&scenario("three-rivals"), "2026-03-02 12:00", &[]);
    let write = |number: usize| {
        club.club.change(Key::Name("test"), |it| {
            it.give_written_orders(seat(it, "Whites"), &format!("tell the umpire: Word {number}."), None)?;
            match number % 3 {
                0 => Ok(()),
                1 => Err(Error::UnknownLink),
                _ => std::panic::resume_unwind(Box::new("a fault of our own")),
            }
        })
    };
    let acknowledged: Vec<bool> = std::thread::scope(|scope| {
        let writers: Vec<_> = (0..24).map(|number| scope.spawn(move || write(number))).collect();
        writers.into_iter().map(|writer| matches!(writer.join(), Ok(Ok(())))).collect()
    });
    let inbox = club.inbox("Whites");
    for (number, is_acknowledged) in acknowledged.into_iter().enumerate() {
        assert_eq!([is_acknowledged, inbox.contains(&format!("Word {number}."))], [number % 3 == 0; 2], "{number}");
    }
    assert_eq!(club.read(|campaign| campaign.verify().unwrap().problems), [""; 0]);
}
