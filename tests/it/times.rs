//! Zones and hours as people write them, and changes to a deadline.

use galloper_club::settings::{Arrangements, Settings};
use galloper_club::{Due, Key};

use crate::support::clocked::{Clocked, pairs, utc};
use crate::support::http::{get, post};
use crate::support::program::{Program, assert_has, assert_lacks};
use crate::support::scenario;

/// It is Monday 5 January.
fn with(arrangements: &[(&str, &str)]) -> Clocked {
    Clocked::new(&scenario("three-rivals"), "2026-01-05 09:00", arrangements)
}

fn arrange(club: &Clocked, key: &str, value: &str) {
    club.change(|campaign| campaign.arrange(&pairs(&[(key, value)])));
}

#[track_caller]
fn assert_due(club: &Clocked, time: &str) {
    assert_eq!(club.read(|campaign| campaign.due()), Due::Orders(utc(time)));
}

#[test]
fn an_offset_is_east_of_greenwich_and_a_zones_own_name_keeps_its_meaning() {
    let club = with(&[("deadline", "Friday 20:00")]);
    for (zone, kept, time) in [
        ("GMT+1", "UTC+1", "19:00"),
        ("gmt +10", "UTC+10", "10:00"),
        ("UTC+01:00", "UTC+1", "19:00"),
        ("UTC+5:30", "UTC+5:30", "14:30"),
        ("+0545", "UTC+5:45", "14:15"),
        ("UTC−3.5", "UTC-3:30", "23:30"),
        ("Etc/GMT-10", "Etc/GMT-10", "10:00"),
        ("etc/gmt+1", "Etc/GMT+1", "21:00"),
        ("GMT", "GMT", "20:00"),
        ("new delhi?", "GMT", "20:00"),
        ("UK time", "Europe/London", "20:00"),
        ("kolkata", "Asia/Kolkata", "14:30"),
    ] {
        let outcome = club.club.change(Key::Name("test"), |it| it.arrange(&pairs(&[("zone", zone)])));
        assert_eq!((outcome.is_ok(), club.read(|it| it.arrangements.zone.clone())), (!zone.contains('?'), kept.into()));
        assert_due(&club, &format!("2026-01-09 {time}"));
    }
}

#[test]
fn an_abbreviation_is_answered_with_the_zones_that_it_may_mean() {
    for (short, zones) in [
        ("BST", &["Europe/London"][..]),
        ("pst", &["America/Los_Angeles", "Asia/Manila"]),
        ("IST", &["Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"]),
        ("AEST", &["Australia/Sydney", "Australia/Brisbane"]),
        ("EST", &["America/New_York"]),
    ] {
        let refusal = Arrangements::default().with(&pairs(&[("zone", short)])).unwrap_err().0;
        zones.iter().for_each(|zone| assert_has(&refusal, zone));
        assert_lacks(&refusal, "did you mean");
    }
}

#[test]
fn an_hour_or_a_zone_that_is_not_certain_is_refused_with_its_cause() {
    for (key, value, cause) in [
        ("deadline", "Friday at 8 o'clock", "am or pm"),
        ("deadline", "Friday 20:00 BST", "a setting of its own"),
        ("zone", "Sydney, Australia", "did you mean Australia/Sydney?"),
        ("zone", "(UTC+01:00) Amsterdam, Berlin", "did you mean Europe/Amsterdam?"),
        ("zone", "Pacific Standard Time", "did you mean US/Pacific?"),
    ] {
        assert_has(&Arrangements::default().with(&pairs(&[(key, value)])).unwrap_err().0, cause);
    }
}

#[test]
fn noon_is_twelve_and_midnight_is_the_end_of_its_day() {
    for (hour, time) in [
        ("Friday noon", "12:00"),
        ("Fridays at 12 midnight", "23:59"),
        ("Fri midnight", "23:59"),
        ("Friday 8 p.m.", "20:00"),
        ("Friday 2030", "20:30"),
        ("Friday 20h", "20:00"),
    ] {
        assert_due(&with(&[("deadline", hour)]), &format!("2026-01-09 {time}"));
    }
}

#[test]
fn correcting_the_zone_or_the_hour_keeps_the_day_and_the_extension() {
    let club = with(&[("deadline", "Friday 20:00")]);
    club.change(|campaign| campaign.extend("2 weeks"));
    arrange(&club, "zone", "Europe/Dublin");
    assert_due(&club, "2026-01-23 20:00");
    arrange(&club, "zone", "Europe/Paris");
    arrange(&club, "deadline", "Friday 18:30");
    assert_due(&club, "2026-01-23 17:30");
    arrange(&club, "deadline", "Saturday 18:30");
    assert_due(&club, "2026-01-10 17:30");
}

#[test]
fn correcting_them_late_in_the_week_or_in_the_odd_one_keeps_the_fortnight() {
    let club = with(&[("deadline", "every other Sunday 18:00")]);
    club.run_until(utc("2026-01-11 09:00"));
    arrange(&club, "deadline", "every other Sunday 20:00");
    assert_due(&club, "2026-01-11 20:00");
    club.run_until(utc("2026-01-13 09:00"));
    arrange(&club, "zone", "UTC-10");
    let diary: Vec<_> = club.read(|it| it.diary()).into_iter().map(|(time, _)| time).take(2).collect();
    assert_eq!(diary, [utc("2026-01-26 06:00"), utc("2026-02-09 06:00")]);
}

#[test]
fn a_deadline_is_brought_forward_but_not_into_the_past() {
    let club = with(&[("deadline", "Friday 20:00")]);
    let refusal = club.club.change(Key::Name("test"), |it| it.bring_forward("5 days")).unwrap_err();
    assert_has(&refusal.to_string(), "has passed");
    club.change(|campaign| campaign.bring_forward("1 day"));
    assert_due(&club, "2026-01-08 20:00");
    assert_has(&club.inbox("Reds"), "brought forward");
    assert_eq!(club.read(|it| it.diary()[1].0), utc("2026-01-16 20:00"));
    club.run_until(utc("2026-01-08 20:00"));
    assert_due(&club, "2026-01-16 20:00");
}

#[test]
fn the_page_and_the_command_line_take_a_zone_and_move_a_deadline_once() {
    let program = Program::with_three_rivals();
    program.ok(&["arrange", "test", "deadline=Friday 20:00"]);
    program.ok(&["clock", "test", "--extend", "2 weeks"]);
    assert_has(&program.ok(&["clock", "test", "--bring-forward", "1 day"]), "Thursday");
    let server = program.serve();
    let page = format!("{}/clock", program.link(&server, "The umpire"));
    assert_eq!(post(&page, &[("keys", "zone"), ("zone", "GMT+1")]).0, 303);
    let deadline =
        get(&page).1.split(r#"name="deadline" value=""#).nth(1).unwrap().split('"').next().unwrap().to_owned();
    (0..2).for_each(|_| drop(post(&page, &[("do", "forward"), ("by", "1 day"), ("deadline", &deadline)])));
    let due = program.ok(&["clock", "test"]);
    assert!(due.contains("Wednesday") && due.contains("20:00 (UTC+1)"), "{due}");
    assert_has(&program.ok(&["clock", "test", "--calendar"]), "T190000Z");
}

#[test]
fn the_umpire_is_told_why_he_cannot_start_a_day_by_the_clock() {
    let program = Program::with_three_rivals();
    program.ok(&["arrange", "test", "deadline=Friday 20:00"]);
    for order in ["start a new day", "give 2 days of diplomacy"] {
        assert_has(&program.refused(&["umpire", "test", order]), "days pass by the clock");
    }
}

#[test]
fn a_day_can_be_named_as_people_say_it() {
    // It is a Tuesday.
    let now = "2026-12-29T10:00Z".parse().unwrap();
    let read = |written| {
        galloper_club::settings::read_moment(written, &jiff::tz::TimeZone::UTC, now).ok().map(|it| it.to_string())
    };
    for (written, moment) in [
        ("tonight 7 pm", Some("2026-12-29T19:00:00Z")),
        ("Tomorrow at noon", Some("2026-12-30T12:00:00Z")),
        ("14th Jan 7pm", Some("2027-01-14T19:00:00Z")),
        ("Thursday, January 14, 19:30", Some("2027-01-14T19:30:00Z")),
        ("7pm on the 31st of December", Some("2026-12-31T19:00:00Z")),
        ("Friday 14 January 7pm", None),
        ("30 February 7pm", None),
        ("14/1 7pm", None),
        ("tomorrow", None),
    ] {
        assert_eq!(read(written).as_deref(), moment, "{written}");
    }
}
