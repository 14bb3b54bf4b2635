//! The computer commander, in a few seeded games. `scripts/bench commanders` plays the long runs.

use galloper_club::bundled;
use galloper_club::simulate::{Player, simulate};
use galloper_engine::Seed;
use galloper_staff::Temperament;

use crate::support::program::{Program, assert_has, assert_lacks};
use crate::support::scenario_text;

#[test]
fn it_beats_random_play_from_either_side() {
    for (id, scenario) in bundled::scenarios().filter(|(_, it)| it.setup.theatre.rivals().count() == 2) {
        let wins_as = |own| {
            let player = |side| if side == own { Player::Staff(Temperament::Steady) } else { Player::Random };
            simulate(&scenario, 0..4, Seed::predictable(11), player, || ()).unwrap().won_by(own)
        };
        let wins: u64 = scenario.setup.theatre.rivals().map(wins_as).sum();
        assert!(wins >= 6, "{id}: it wins only {wins} of 8");
    }
}

#[test]
fn a_bold_commander_fights_more_battles_than_a_cautious_one() {
    let scenario = bundled::scenario("back-of-beyond").unwrap();
    let [cautious, bold] = [Temperament::Cautious, Temperament::Bold].map(|temperament| {
        let tally = simulate(&scenario, 0..30, Seed::predictable(11), |_| Player::Staff(temperament), || ()).unwrap();
        tally.battles.values().sum::<u64>()
    });
    assert!(bold > cautious, "{bold} against {cautious}");
}

#[test]
fn a_computers_seat_takes_the_undefended_town_next_door() {
    let program = Program::with_three_rivals();
    program.ok(&["seats", "test", "Whites", "--computer"]);
    assert_has(&program.refused(&["player", "test", "Whites", "temperament=rash"]), "bold");
    program.ok(&["player", "test", "Whites", "temperament=bold"]);
    assert_has(&program.ok(&["advance", "test", "--dice", "6"]), "falls to White Guard");
}

#[test]
fn a_grant_of_passage_does_not_fend_it_off() {
    let program = Program::with_three_rivals();
    program.ok(&["seats", "test", "Whites", "--computer"]);
    ["Reds", "Warlord"].into_iter().for_each(|seat| drop(program.order(seat, "grant passage to White Guard")));
    assert_has(&program.ok(&["advance", "test", "--dice", "6"]), "falls to White Guard");
}

#[test]
fn it_ships_an_army_over_the_sea_and_takes_a_port_with_it() {
    let program = Program::new();
    program.ok(&["new", "test", "--scenario", "ancients", "--variant", "fleets", "--seed", "1"]);
    program.ok(&["seats", "test", "Persia", "--computer"]);
    program.amend("put 5th Byzantine at Antioch");
    let mut news = String::new();
    for _ in 0..12 {
        news += &program.ok(&["advance", "test", "--quick-battles"]);
        if news.contains("5th Persian lands at") {
            break;
        }
    }
    ["1st Persian Fleet takes on", "5th Persian embarks", "5th Persian lands at Laodicea", "Laodicea falls to Persia"]
        .into_iter()
        .for_each(|words| assert_has(&news, words));
}

#[test]
fn troops_that_it_sends_to_guard_its_base_stay_behind_the_works_and_those_that_leave_are_not_told_to() {
    let program = Program::new();
    program.ok(&[
        "new",
        "test",
        "--scenario",
        "bluffsburg",
        "--computer",
        "Tate",
        "--computer",
        "Abbott",
        "--seed",
        "1",
    ]);
    program.ok(&["advance", "test"]);
    let [homeward, outward] = ["Tate", "Abbott"].map(|seat| program.ok(&["log", "test", "--as", seat]));
    assert_has(&homeward, "Then in the town, Tate's Cavalry will stay behind the works");
    assert_has(&outward, "Abbott's Brigade marches from Jefferson City");
    assert_lacks(&outward, "behind the works");
}

#[test]
fn it_answers_a_letter_and_keeps_a_truce_with_one_who_has_not_wronged_it() {
    let after_a_letter = |amendment: Option<&str>| {
        let program = Program::new();
        program.put("near.toml", scenario_text("three-rivals") + "[rules]\npost.instant = {}");
        program.ok(&["new", "test", "--scenario", "near.toml", "--computer", "Whites", "--seed", "7"]);
        amendment.map(|words| program.amend(words));
        program.order("Reds", "write to Whites: Let us leave each other in peace.");
        let turn = program.ok(&["advance", "test", "--quick-battles"]);
        (program.ok(&["log", "test", "--as", "Reds"]), turn)
    };
    let (letters, turn) = after_a_letter(None);
    assert_has(&letters, "I will leave your places alone and let your armies through");
    assert_has(&turn, "Red Army is offered passage and supply by Whites");
    assert_lacks(&turn, "Pyrohy");
    assert_has(&after_a_letter(Some("give Stlojia to Reds")).0, "There can be no truce while you hold Stlojia.");
}

#[test]
fn it_asks_passage_for_an_army_that_is_cut_off() {
    let program = Program::new();
    program.put("near.toml", scenario_text("three-rivals") + "[rules]\npost.instant = {}");
    program.ok(&["new", "test", "--scenario", "near.toml", "--computer", "Whites", "--seed", "7"]);
    ["give Wurumchi to Whites", "put White Guard at Wurumchi"].into_iter().for_each(|words| drop(program.amend(words)));
    program.ok(&["advance", "test", "--quick-battles"]);
    assert_has(
        &program.ok(&["log", "test", "--as", "Warlord"]),
        "I ask passage and supply for White Guard through Bashkent.",
    );
}
