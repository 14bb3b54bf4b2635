//! Results that the players enter: twice, late, at once, from a stale page and after going back.

use galloper_club::{Campaign, Fixture, Result, Wants};
use galloper_engine::Command;
use galloper_engine::world::{BattleResult, Decision};
use galloper_view::Role;
use serde_json::json;

use crate::support::clocked::{Clocked, pairs, seat, utc};
use crate::support::http::{get, post};
use crate::support::program::{Program, assert_has, assert_lacks};
use crate::support::scenario;

const DAY: i64 = 24 * 60;
const ADVANCE: Command = Command::Advance { dice: Vec::new(), quick_battles: false };

/// On Monday 5 January at noon, Reds attack Whites at Molsensk, and Warlord is next in line there.
pub fn at_molsensk(plan: &[(&str, &str)]) -> Clocked {
    let plan = [&[("players-report", "yes"), ("war-goes-on", "0")], plan].concat();
    let club = Clocked::new(&scenario("three-rivals"), "2026-01-05 12:00", &plan);
    club.change(|it| it.run_written("put Red Army at Pyrohy\nput Tiger Army at Stlojia", Some("For the test"), &[]));
    club.order("Reds", "Red Army moves to Molsensk");
    club.order("Warlord", "Tiger Army moves to Molsensk");
    club.change(|it| it.run(ADVANCE));
    club
}

pub fn battle(club: &Clocked, name: &str) -> Fixture {
    club.read(|it| it.fixtures(Some(seat(it, name))).remove(0))
}

fn claim(name: &str, winner: Role) -> impl FnOnce(&mut Campaign) -> Result<String> {
    move |campaign| {
        let seat = seat(campaign, name);
        let id = campaign.find_fixture(Some(seat), None)?.id;
        campaign.report_battle(seat, id, Some(BattleResult::new(Decision::Won(winner), Vec::new())))
    }
}

/// How each battle that has been settled was settled, as the log has it.
fn settled(club: &Clocked) -> Vec<String> {
    let steps = club.read(|it| it.rows.steps(1..=it.record.step).unwrap());
    let how = |command: &Command| match command {
        Command::Settle { result, .. } => {
            Some(result.as_ref().map_or("dice".into(), |it| format!("{:?}", it.decision)))
        }
        _ => None,
    };
    steps.iter().filter_map(|step| how(step.entry.command()?)).collect()
}

#[test]
fn a_second_battle_at_one_place_has_neither_the_claim_nor_the_timer_of_the_first() {
    let club = at_molsensk(&[("quick-after", "3")]);
    let first = battle(&club, "Whites");
    club.change(claim("Whites", Role::Defender));
    club.run_for(3 * DAY);
    let second = battle(&club, "Whites");
    assert_eq!(
        (second.place, second.wants, settled(&club)),
        (first.place, Wants::AResult, vec!["Won(Defender)".into()])
    );
    assert_has(&second.limit, "Sunday 11 January, 12:00");
    let late = club.try_change(|it| it.report_battle(seat(it, "Whites"), first.id, None));
    assert_has(&late.unwrap_err().to_string(), "may have been settled already");
    club.run_for(3 * DAY);
    assert_eq!(settled(&club), ["Won(Defender)", "dice"]);
}

#[test]
fn a_counter_claim_is_a_dispute_which_both_are_told_of_and_the_clock_leaves_alone() {
    let club = at_molsensk(&[("quick-after", "3")]);
    assert_has(&club.change(claim("Whites", Role::Defender)), "by Thursday 8 January, 12:00");
    assert_has(&club.inbox("Reds"), "by Thursday 8 January, 12:00");
    club.run_for(3 * DAY - 10);
    assert_has(&club.change(claim("Reds", Role::Attacker)), "disputed");
    club.change(claim("Reds", Role::Attacker));
    club.off_until(utc("2026-03-01 12:00"));
    assert_eq!(settled(&club), [""; 0]);
    for name in ["Whites", "Reds"] {
        assert_eq!(club.inbox(name).matches("The battle of Molsensk is disputed.").count(), 1, "{name}");
    }
    assert_lacks(&club.inbox("Warlord"), "disputed");
    assert_eq!(club.change(claim("Reds", Role::Defender)), "The result stands.");
    assert_eq!(settled(&club), ["Won(Defender)"]);
}

#[test]
fn asking_for_dice_does_not_undo_a_result() {
    let club = at_molsensk(&[("quick-after", "1")]);
    let id = battle(&club, "Reds").id;
    club.change(claim("Whites", Role::Defender));
    club.change(|it| it.report_battle(seat(it, "Reds"), id, None));
    club.run_for(2 * DAY);
    assert_eq!((battle(&club, "Whites").wants, settled(&club).len()), (Wants::Agreement, 0));
}

#[test]
fn a_result_at_the_last_minute_and_a_limit_that_is_cut_both_leave_a_day_to_answer() {
    let club = at_molsensk(&[]);
    club.off_until(utc("2026-01-15 12:00"));
    club.change(|it| it.arrange(&pairs(&[("quick-after", "3")])));
    for name in ["Whites", "Reds"] {
        assert_has(&club.inbox(name), "With no result by Friday 16 January, 12:00");
    }
    club.run_for(DAY - 10);
    club.change(claim("Reds", Role::Attacker));
    assert_has(&club.inbox("Whites"), "not answered by Saturday 17 January, 11:50");
    club.run_for(DAY - 1);
    assert_eq!(settled(&club), [""; 0]);
    club.run_for(1);
    assert_eq!(settled(&club), ["Won(Attacker)"]);
}

#[test]
fn a_pause_stops_a_battles_days() {
    let club = at_molsensk(&[("quick-after", "3")]);
    club.run_for(DAY);
    club.change(|it| it.pause());
    club.off_until(utc("2026-01-16 12:00"));
    club.change(|it| it.resume());
    assert_has(&club.inbox("Reds"), "With no result by Sunday 18 January, 12:00");
    club.run_for(2 * DAY - 1);
    assert_eq!(settled(&club), [""; 0]);
    club.run_for(1);
    assert_eq!(settled(&club), ["dice"]);
}

#[test]
fn a_player_for_whom_the_computer_stands_in_has_three_days_to_answer() {
    let club = Clocked::new(
        &scenario("three-rivals"),
        "2026-01-05 12:00",
        &[("players-report", "yes"), ("stand-in-after", "1")],
    );
    club.change(|it| it.run_written("put Red Army at Pyrohy", Some("For the test"), &[]));
    club.order("Whites", "White Guard moves to Pyrohy");
    club.change(|it| it.run(ADVANCE));
    assert!(club.read(|it| it.is_stood_in_for(seat(it, "Reds"))));
    assert_has(&club.change(claim("Whites", Role::Attacker)), "by Thursday 8 January, 12:00");
    assert_has(&club.inbox("Reds"), "waits for you to confirm it");
    club.run_for(3 * DAY - 1);
    assert_eq!(settled(&club), [""; 0]);
    club.run_for(1);
    assert_eq!(settled(&club), ["Won(Attacker)"]);
}

#[test]
fn a_result_that_no_longer_fits_is_asked_for_again_and_not_diced_for() {
    let club = at_molsensk(&[("quick-after", "2")]);
    club.change(|it| {
        let (whites, battle) = (seat(it, "Whites"), it.fixtures(None).remove(0));
        let sheet =
            serde_json::from_value(json!({"winner": "Whites", "losses": ["Red Army: 1st Infantry 15"]})).unwrap();
        let result = galloper_club::tabletop::result_sheet::ResultSheet::read(&sheet, &it.game, battle.id)?;
        it.report_battle(whites, battle.id, Some(result))?;
        it.run_written("set 1st Infantry of Red Army to 5", Some("For the test"), &[])
    });
    club.run_for(2 * DAY);
    assert_eq!((battle(&club, "Whites").wants, settled(&club).len()), (Wants::AResult, 0));
    assert_has(&club.inbox("Whites"), "no longer fits, so enter it again");
}

#[test]
fn going_back_keeps_the_claim_of_a_battle_that_still_waits_and_starts_afresh_one_that_had_been_settled() {
    let club = at_molsensk(&[("quick-after", "3")]);
    let first = battle(&club, "Reds");
    club.change(claim("Whites", Role::Defender));
    club.change(|it| it.run_written("at Molsensk give the defender a modifier of 1: dug in", None, &[]));
    club.run_for(DAY);
    club.change(|it| it.go_back(None, "A slip"));
    assert_eq!(battle(&club, "Reds").wants, Wants::YourAnswer);
    assert_has(&battle(&club, "Reds").limit, "Thursday 8 January");

    club.change(|it| it.confirm_battle(seat(it, "Reds"), first.id, None));
    club.change(claim("Warlord", Role::Attacker));
    club.change(|it| it.go_back(None, "It was wrong"));
    let again = battle(&club, "Whites");
    assert_eq!((again.id, again.wants), (first.id, Wants::AResult));
    assert_has(&again.limit, "Friday 9 January");
}

/// The same two battles, in the real program.
pub fn in_the_program() -> Program {
    let program = Program::with_three_rivals();
    program.ok(&["arrange", "test", "players-report=yes"]);
    program.amend("put Red Army at Pyrohy\nput Tiger Army at Stlojia");
    program.order("Reds", "Red Army moves to Molsensk");
    program.order("Warlord", "Tiger Army moves to Molsensk");
    program.ok(&["advance", "test"]);
    program
}

pub fn waiting_id(program: &Program) -> String {
    program.shown(None)["games"].as_array().unwrap().last().unwrap()["id"].as_str().unwrap().into()
}

#[test]
fn show_says_what_is_wanted_and_the_umpire_rules_on_a_dispute() {
    let program = in_the_program();
    let show = |seat| program.ok(&["show", "test", "--as", seat]);
    assert_has(&show("Reds"), "A result is wanted for the battle of Molsensk.");
    assert_lacks(&show("Reds"), "Nothing is wanted");
    program.ok(&["result", "test", "--as", "Whites", "--winner", "Whites"]);
    assert_has(program.shown(Some("Reds"))["status"].as_str().unwrap(), "waits for you to confirm it");
    program.ok(&["result", "test", "--as", "Reds", "--winner", "Reds"]);
    assert_has(&program.refused(&["advance", "test", "--quick-battles"]), "is disputed; rule on that first");
    for text in [show("Reds"), show("Whites"), program.ok(&["show", "test"]), program.shown(None).to_string()] {
        assert_has(&text, "disputed");
    }
    assert_lacks(&(show("Warlord") + &program.shown(Some("Warlord")).to_string()), "disputed");
    assert_has(&program.refused(&["result", "test", "--uphold", "Warlord"]), "has entered no result");
    assert_has(&program.ok(&["result", "test", "--uphold", "Whites"]), "White Guard beats Red Army");

    program.ok(&["result", "test", "--as", "Warlord", "--draw", "--score", "Warlord 4, Whites 4"]);
    program.ok(&["advance", "test", "--quick-battles"]);
    let shown = program.shown(None);
    assert_eq!((&shown["games"][1]["score"]["Warlord"], &shown["turn"]), (&json!(4), &json!("Spring 1918")));
}

#[test]
fn a_host_who_plays_and_waits_no_longer_neither_loses_a_claim_nor_makes_it_stand() {
    let program = in_the_program();
    let (server, id) = (program.serve(), waiting_id(&program));
    program.ok(&["arrange", "test", "host-plays=yes"]);
    program.ok(&["result", "test", "--as", "Whites", "--winner", "Whites"]);
    program.ok(&["advance", "test", "--quick-battles"]);
    let desk = program.link(&server, "The umpire");
    assert_eq!(
        post(&desk, &[("form", "run"), ("quick", "yes"), ("stamp", &crate::support::http::stamp(&desk))]).0,
        303
    );
    assert_has(&program.refused(&["result", "test", "--uphold", "Whites"]), "the host plays");
    program.ok(&["result", "test", "--as", "Reds", "--confirm", "--game", &id]);
    program.ok(&["advance", "test", "--quick-battles"]);
    let games = &program.shown(Some("Warlord"))["games"];
    assert_eq!((&games[0]["winner"], &games[0]["margin"]), (&json!("Whites"), &json!(null)));
    assert_ne!(games[1]["state"], "waiting");
}

#[test]
fn a_form_acts_once_and_only_on_the_battle_and_the_claim_that_it_showed() {
    let program = in_the_program();
    let (server, id) = (program.serve(), waiting_id(&program));
    let [whites, reds, desk] =
        ["Whites", "Reds", "The umpire"].map(|whose| program.link(&server, whose) + "/battles/1");
    let field = |url: &str, name| {
        get(url).1.split(&format!(r#"name="{name}" value=""#)).nth(1).unwrap().split('"').next().unwrap().to_owned()
    };
    let [result, confirm, quick] = ["result", "confirm", "quick"].map(|what| format!("{what}@{id}"));
    let won = |lost| [("form", &*result), ("winner", "defender"), ("lost/White Guard/1st Infantry", lost)];
    let (stamp, unseen) = (field(&desk, "stamp"), field(&desk, "seen"));

    assert_eq!(post(&whites, &won("3")).0, 303);
    let seen = field(&reds, "seen");
    assert_has(
        &post(&desk, &[("form", &quick), ("then", "run"), ("stamp", &stamp), ("seen", &unseen)]).1,
        "since that page was drawn",
    );
    assert_eq!(post(&whites, &won("7")).0, 303);
    assert_has(&post(&reds, &[("form", &confirm), ("seen", &seen)]).1, "changed since you read it");

    let seen = field(&reds, "seen");
    let mut answers = std::thread::scope(|scope| {
        [(); 2]
            .map(|()| scope.spawn(|| post(&reds, &[("form", &confirm), ("seen", &seen)]).0))
            .map(|it| it.join().unwrap())
    });
    answers.sort_unstable();
    assert_eq!(answers, [303, 422]);
    let (status, page) = post(&whites, &won("7"));
    assert_eq!((status, &program.shown(None)["games"][1]["state"]), (422, &json!("waiting")));
    assert_has(&page, "Tiger Army");
    assert_lacks(&page, r#"value="7""#);
    assert_has(&program.refused(&["result", "test", "--game", &id, "--draw"]), "is not waiting");
}

#[test]
fn players_cannot_send_the_loser_across_the_map() {
    let club = at_molsensk(&[]);
    let id = battle(&club, "Reds").id;
    let report = |place| {
        club.try_change(|it| {
            let retreat_to = it.game.theatre().find_place(place).ok();
            let result = BattleResult { retreat_to, ..BattleResult::new(Decision::Won(Role::Attacker), Vec::new()) };
            it.report_battle(seat(it, "Reds"), id, Some(result))
        })
    };
    assert_has(&report("Kubassa").unwrap_err().to_string(), "not next to the battle");
    report("Gura").unwrap();
}
