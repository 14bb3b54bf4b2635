//! Campaigns by a clock that the tests turn.

use galloper_club::Due;
use galloper_engine::{Command, Wait};
use galloper_view::SeatId;

use crate::support::clocked::{Clocked, pairs, seat, utc};
use crate::support::post_offices::Webhooks;
use crate::support::program::{assert_has, assert_lacks};
use crate::support::scenario;

fn three_rivals(start: &str, arrangements: &[(&str, &str)]) -> Clocked {
    Clocked::new(&scenario("three-rivals"), start, arrangements)
}

fn due(club: &Clocked) -> Due {
    club.read(|campaign| campaign.due())
}

/// Has those of these seats that are wanted give their orders, as players would.
fn play(club: &Clocked, seats: std::ops::Range<u8>) {
    club.change(|campaign| {
        for seat in galloper_club::computer::owing(&campaign.game).into_iter().filter(|seat| seats.contains(&seat.0)) {
            let (mut orders, mut player) =
                (Vec::new(), galloper_club::computer::staff(&campaign.game, seat, Default::default()));
            galloper_club::computer::answer(&mut campaign.game.clone(), seat, &mut player, |order, _| {
                orders.push(order)
            })?;
            orders.into_iter().try_for_each(|order| campaign.give_orders(seat, vec![order], None).map(drop))?;
        }
        Ok(())
    });
}

fn fight_the_battles(club: &Clocked) {
    while let Some(battle) = club.read(|campaign| campaign.game.world().battles.first().map(|battle| battle.id)) {
        club.change(|campaign| campaign.run(Command::Settle { battle, result: None, dice: Vec::new() }));
    }
}

fn assert_the_umpire_only_fought(club: &Clocked) {
    let (steps, audit) = club.read(|it| (it.rows.steps(1..=it.record.step).unwrap(), it.verify().unwrap()));
    let by_hand = steps
        .iter()
        .map(|step| &step.summary)
        .filter(|it| it.starts_with("The umpire") && !it.contains("settles the battle"));
    assert_eq!((by_hand.collect::<Vec<_>>(), audit.problems, audit.interventions), Default::default());
}

#[test]
fn a_year_of_back_of_beyond_runs_itself_with_two_of_seven_players_silent() {
    let plan = [("deadline", "Friday 23:59"), ("zone", "UTC-6"), ("results", "Monday 18:00"), ("stand-in-after", "2")];
    let club = Clocked::new(&scenario("back-of-beyond"), "2026-01-05 15:00", &plan);
    club.set_player("partisan", &[("standing-orders", "Steppe Brigade deploys at Zakuski\nSteppe Brigade defends")]);
    for week in 0.. {
        if club.turn() == "Spring 1919" {
            break;
        }
        assert!(week < 8, "two deployments and five turns take seven weeks");
        let Due::Orders(deadline) = due(&club) else { panic!("no orders are due in week {week}") };
        assert_eq!(deadline.strftime("%a %H:%M").to_string(), "Sat 05:59", "BOB-13");
        club.run_until(deadline - jiff::SignedDuration::from_hours(3));
        play(&club, 0..5);
        club.run_for(4 * 60);
        let told = club.inbox("baron");
        fight_the_battles(&club);
        club.run_for(64 * 60);
        assert_eq!(club.read(|it| it.game.wait()), Wait::Results);
        assert_eq!(club.inbox("baron"), told, "BOB-9: nobody learns anything before Monday evening");
        club.run_for(2 * 60);
    }
    assert_has(&club.inbox("partisan"), "Steppe Brigade deploys at Zakuski");
    let silent = club.inbox("governor");
    assert_has(silent.split("the computer stands in for you").nth(1).unwrap(), "Understood: Dragon Army");
    assert_lacks(&club.inbox("baron"), "stands in");
    assert_the_umpire_only_fought(&club);

    club.order("governor", "tell the umpire: I am back");
    assert!(!club.read(|it| it.is_computers(seat(it, "governor"))));
}

#[test]
fn three_days_of_bluffsburg_run_themselves_with_eight_seats_on_webhooks() {
    let whole = scenario("bluffsburg");
    let unplayed = ["Dunn", "Union Navy", "Confederate Navy"].map(|name| whole.setup.theatre.find_seat(name).unwrap());
    let club = Clocked::new(
        &whole.with_unplayed(&unplayed).unwrap(),
        "2026-01-05 09:00",
        &[("deadline", "daily 20:00"), ("remind", "none")],
    );
    let hooks = Webhooks::start();
    let names = ["Moore", "Abbott", "Burke", "Crane", "Hatcher", "Pell", "Rusk", "Tate"];
    names.iter().for_each(|name| club.set_player(name, &[("webhook", &hooks.address(name))]));
    club.order("Burke", "write to Moore: The ferry is ours");
    let (mut calls, mut has_spared_someone) = (Vec::new(), false);
    while club.read(|it| it.game.world().clock.turn.0) < 9 {
        assert!(club.club.now() < utc("2026-01-15 00:00"), "nine turns take at most nine days");
        club.tick();
        let (wanted, heard) = (club.read(|it| galloper_club::computer::owing(&it.game)), hooks.calls());
        for call in
            heard.iter().filter(|call| call.text().contains("Orders are due <t:") && call.text().contains(&club.turn()))
        {
            let name = call.path[1..].split('?').next().unwrap();
            assert!(wanted.contains(&club.read(|it| seat(it, name))), "{name} has nothing to decide");
        }
        has_spared_someone |= wanted.len() < names.len();
        calls.extend(heard);
        // Drawing is nearly all of the cost, so once everyone has had a map the reports go without.
        if names.iter().all(|name| calls.iter().any(|call| call.has_png && call.path[1..].starts_with(name))) {
            let sql =
                "CREATE TRIGGER IF NOT EXISTS no_maps AFTER INSERT ON outbox BEGIN UPDATE outbox SET map = NULL; END";
            rusqlite::Connection::open(club.club.folder().join("galloper.sqlite")).unwrap().execute_batch(sql).unwrap();
        }
        play(&club, 0..11);
        club.run_for(24 * 60);
        fight_the_battles(&club);
    }
    assert!(has_spared_someone);
    for (index, name) in names.into_iter().enumerate() {
        let own: Vec<_> = calls.iter().filter(|call| call.path == format!("/{name}?wait=true")).collect();
        assert!(own.iter().any(|call| call.has_png && call.text().contains("Your report of")), "{name} had no report");
        assert_eq!(own.iter().any(|call| call.text().contains("The ferry is ours")), index == 0, "{name}");
    }
    assert_the_umpire_only_fought(&club);
}

#[test]
fn deadlines_keep_their_hour_through_both_changes_of_the_clocks() {
    // In London the hour from 01:00 is skipped on 29 March 2026, and comes twice on 25 October.
    for (hour, start, expected) in [
        ("daily 20:00", "2026-03-28 09:00", ["2026-03-28 20:00", "2026-03-29 19:00", "2026-03-30 19:00"]),
        ("daily 01:30", "2026-03-27 09:00", ["2026-03-28 01:30", "2026-03-29 01:30", "2026-03-30 00:30"]),
        ("daily 20:00", "2026-10-24 09:00", ["2026-10-24 19:00", "2026-10-25 20:00", "2026-10-26 20:00"]),
        ("daily 01:30", "2026-10-23 09:00", ["2026-10-24 00:30", "2026-10-25 00:30", "2026-10-26 01:30"]),
    ] {
        let club = three_rivals(start, &[("deadline", hour), ("zone", "london")]);
        for (turn, deadline) in (0..).zip(expected.map(utc)) {
            club.run_until(deadline - jiff::SignedDuration::from_secs(1));
            assert_eq!(
                (due(&club), club.read(|it| it.game.world().clock.turn.0)),
                (Due::Orders(deadline), turn),
                "{hour} from {start}"
            );
            club.run_until(deadline);
        }
    }
}

#[test]
fn a_paused_deadline_is_extended_from_now_and_later_ones_keep_to_the_schedule() {
    let club = three_rivals("2026-01-05 09:00", &[("deadline", "daily 20:00")]);
    let first = club.turn();
    club.change(|campaign| campaign.pause());
    club.run_until(utc("2026-01-09 12:00"));
    club.change(|campaign| campaign.extend("1 day"));
    assert_eq!((due(&club), club.turn()), (Due::Paused, first.clone()));
    club.change(|campaign| campaign.resume());
    assert_eq!(due(&club), Due::Orders(utc("2026-01-10 12:00")));
    club.run_until(utc("2026-01-10 12:00"));
    assert_ne!(club.turn(), first);
    assert_eq!(due(&club), Due::Orders(utc("2026-01-10 20:00")));
}

#[test]
fn after_three_days_off_it_catches_up_once_and_asks_before_running_the_turn() {
    let (club, hooks) = (three_rivals("2026-01-05 09:00", &[("deadline", "daily 20:00")]), Webhooks::start());
    club.set_player("Reds", &[("webhook", &hooks.address("reds"))]);
    club.order("Whites", "write to Reds: Let us talk");
    let first = club.turn();
    club.off_until(utc("2026-01-08 09:00"));
    club.run_for(120);
    assert_eq!((due(&club), club.turn(), club.read(|it| it.game.world().clock.day)), (Due::Paused, first.clone(), 3));
    let heard: String = hooks.calls().iter().map(|call| call.text().to_owned()).collect();
    assert_eq!(
        ["Let us talk", "Galloper was off", "A reminder"].map(|words| heard.matches(words).count()),
        [1, 1, 0],
        "{heard}"
    );

    club.change(|campaign| campaign.resume());
    assert_eq!(due(&club), Due::Orders(utc("2026-01-08 20:00")));
    club.run_until(utc("2026-01-08 20:00"));
    assert_eq!(club.read(|it| it.game.world().clock.turn.0), 1);
}

#[test]
fn a_turn_for_which_everyone_had_ordered_is_run_when_the_server_comes_back_and_no_more() {
    let club = three_rivals("2026-01-05 09:00", &[("deadline", "daily 20:00")]);
    ["Whites", "Reds", "Warlord"].into_iter().for_each(|name| club.order(name, "defend"));
    club.off_until(utc("2026-01-08 09:00"));
    assert_eq!((due(&club), club.read(|it| it.game.world().clock.turn.0)), (Due::Orders(utc("2026-01-08 20:00")), 1));
}

#[test]
fn running_early_is_opt_in_and_does_not_move_the_schedule() {
    let club = three_rivals("2026-01-05 09:00", &[("deadline", "Friday 20:00")]);
    let first = club.turn();
    ["Whites", "Reds", "Warlord"].into_iter().for_each(|name| club.order(name, "defend"));
    club.run_for(60);
    assert_eq!(club.turn(), first);
    club.change(|campaign| campaign.arrange(&pairs(&[("run-early", "yes")])));
    club.run_for(1);
    assert_ne!(club.turn(), first);
    assert_eq!(due(&club), Due::Orders(utc("2026-01-09 20:00")));
}

#[test]
fn letters_and_early_moves_go_by_the_calendar_day_of_the_campaigns_zone() {
    let club =
        three_rivals("2026-01-05 15:00", &[("deadline", "Friday 23:59"), ("zone", "UTC-6"), ("post", "daily 18:00")]);
    club.change(|campaign| campaign.run_written("set the rule arrives_on to 1", Some("No delays"), &[]));
    club.run_until(utc("2026-01-08 15:00"));
    club.order("Whites", "write to Reds: Thursday's letter\nWhite Guard moves to Pyrohy");
    assert_has(&club.inbox("Reds"), "and so proclaimed: White Guard");
    let may_write = || club.read(|it| it.foresee(SeatId(0), "write to Reds: Another").is_ok());
    club.run_until(utc("2026-01-08 23:59"));
    assert_lacks(&club.inbox("Reds"), "Thursday's letter");
    club.run_until(utc("2026-01-09 05:59"));
    assert_has(&club.inbox("Reds"), "Thursday's letter");
    assert!(!may_write(), "BOB-11");
    club.run_for(1);
    assert!(may_write());
    club.order("Whites", "White Guard moves to Gura");
    assert_eq!(club.inbox("Reds").matches("proclaimed").count(), 1, "BOB-13");
}

#[test]
fn a_battle_that_finds_no_table_goes_to_the_quick_battle() {
    let club = three_rivals("2026-01-05 09:00", &[("deadline", "daily 20:00"), ("quick-after", "3")]);
    club.change(|campaign| campaign.run_written("put Red Army at Pyrohy", Some("For the test"), &[]));
    club.order("Whites", "White Guard moves to Pyrohy");
    club.run_until(utc("2026-01-08 19:59"));
    assert_eq!(club.read(|it| it.fixtures(None).len()), 1);
    club.run_for(1);
    assert_has(&club.inbox("Reds"), "The battle of Pyrohy is settled by the quick battle");
}

#[test]
fn the_calendar_has_the_coming_deadlines_and_results() {
    let club = three_rivals(
        "2026-03-23 09:00",
        &[("deadline", "Friday 23:59"), ("zone", "Europe/London"), ("results", "Monday 6pm")],
    );
    let feed = club.read(|campaign| campaign.calendar(None));
    let starts: Vec<&str> = feed.split("\r\n").filter_map(|line| line.strip_prefix("DTSTART:")).take(3).collect();
    assert_eq!(starts, ["20260327T235900Z", "20260330T170000Z", "20260403T225900Z"]);
    assert!(feed.starts_with("BEGIN:VCALENDAR\r\n") && feed.ends_with("END:VCALENDAR\r\n"));
}

#[test]
fn a_calendar_with_no_deadlines_still_has_a_component() {
    let feed = three_rivals("2026-01-05 09:00", &[]).read(|campaign| campaign.calendar(None));
    assert_eq!((feed.matches("BEGIN:VTIMEZONE").count(), feed.matches("VEVENT").count()), (1, 0));
}

#[test]
fn with_a_daily_deadline_the_silent_are_reminded_half_way() {
    let (club, hooks) = (three_rivals("2026-01-05 20:00", &[("deadline", "daily 20:00")]), Webhooks::start());
    club.set_player("Reds", &[("webhook", &hooks.address("reds"))]);
    let reminders = || hooks.calls().iter().filter(|call| call.text().contains("A reminder")).count();
    for day in ["2026-01-06", "2026-01-07"] {
        club.run_until(utc(&format!("{day} 07:59")));
        assert_eq!(reminders(), 0);
        club.run_until(utc(&format!("{day} 20:00")));
        assert_eq!(reminders(), 1);
    }
}

#[test]
fn a_turn_that_standing_orders_cover_is_not_missed_and_the_reminder_says_what_will_happen() {
    let club = three_rivals("2026-01-05 20:00", &[("deadline", "daily 20:00"), ("stand-in-after", "1")]);
    let hooks = Webhooks::start();
    club.set_player("Reds", &[("webhook", &hooks.address("reds")), ("standing-orders", "Red Army defends")]);
    club.set_player("Whites", &[("webhook", &hooks.address("whites"))]);
    club.run_until(utc("2026-01-06 20:00"));
    let calls = hooks.calls();
    let reminder =
        |hook: &str| calls.iter().find(|it| it.path.contains(hook) && it.text().contains("A reminder")).unwrap();
    assert_has(reminder("reds").text(), "your standing orders are given: Red Army");
    assert_has(reminder("whites").text(), "the computer stands in for you from the next");
    assert_eq!(["Reds", "Whites"].map(|name| club.read(|it| it.is_stood_in_for(seat(it, name)))), [false, true]);
}
