//! Going back loses nothing and doubles nothing.

mod seeded;

use galloper_engine::Command;
use serde_json::json;

use crate::support::clocked::{Clocked, utc};
use crate::support::http::{get, post};
use crate::support::program::{Program, assert_has, assert_lacks};
use crate::support::scenario;

/// Goes back to the earliest checkpoint that has these words in its label.
fn back_to(program: &Program, words: &str) {
    let listed = program.ok(&["back", "test"]);
    let step = listed.lines().rfind(|line| line.contains(words)).unwrap().split_whitespace().next().unwrap();
    program.ok(&["back", "test", "--to", step, "--reason", "A mistake"]);
}

fn orders(program: &Program, seat: &str) -> serde_json::Value {
    program.shown(Some(seat))["seats"][0]["orders"].clone()
}

/// How many times a seat's log has these words, standing and withdrawn.
fn times_told(program: &Program, seat: &str, words: &str) -> [usize; 2] {
    let log = program.ok(&["log", "test", "--as", seat]);
    let mut heading = "";
    let mut counts = [0; 2];
    for line in log.lines() {
        heading = if line.trim_start().starts_with('>') { heading } else { line };
        counts[usize::from(heading.contains("(withdrawn)"))] += usize::from(line.contains(words));
    }
    counts
}

#[test]
fn orders_given_after_an_amendment_and_in_every_turn_since_come_back_each_at_its_own_turn() {
    let program = Program::with_three_rivals();
    program.amend("set the money of Reds to 55");
    program.order("Whites", "White Guard moves to Gura");
    program.ok(&["advance", "test"]);
    program.order("Reds", "Red Army defends");
    program.order("Warlord", "Tiger Army defends");
    program.ok(&["withdraw", "test", "--as", "Warlord"]);
    program.ok(&["advance", "test"]);
    program.order("Reds", "Red Army moves to Borschka");

    back_to(&program, "Set the money");
    assert_eq!(orders(&program, "Whites"), json!(["White Guard at Molsensk moves to Gura"]));
    assert_eq!(orders(&program, "Reds"), json!([]));
    program.ok(&["advance", "test"]);
    assert_eq!(
        [orders(&program, "Reds"), orders(&program, "Warlord")],
        [json!(["Red Army at Kubassa defends"]), json!([])]
    );
    program.ok(&["advance", "test"]);
    assert_eq!(orders(&program, "Reds"), json!(["Red Army at Kubassa moves to Borschka"]));
}

#[test]
fn an_order_that_rested_on_an_amendment_comes_back_if_that_is_made_again() {
    let program = Program::with_three_rivals();
    let raising = "raise Partisans for Reds at Borschka with 2 cavalry";
    program.amend(raising);
    program.order("Reds", "Partisans defend");
    back_to(&program, "Raise");
    assert_eq!(times_told(&program, "Reds", "Partisans at Borschka defends\" no longer stands"), [1, 0]);
    program.ok(&["advance", "test"]);

    back_to(&program, "the start");
    program.amend(raising);
    assert_eq!(orders(&program, "Reds"), json!(["Partisans at Borschka defends"]));
}

#[test]
fn losing_or_rewriting_a_letter_can_be_undone_and_no_letter_arrives_twice() {
    let program = Program::with_three_rivals();
    program.order("Whites", "write to Reds: Meet me at Gura");
    program.order("Warlord", "write to Reds: Keep away");
    program.amend("lose letter 1\nrewrite letter 2: Come at once");
    program.ok(&["umpire", "test", "start a new day", "--dice", "6"]);
    back_to(&program, "Lose letter");
    program.ok(&["advance", "test"]);
    back_to(&program, "the start");
    program.ok(&["advance", "test"]);
    let standing = |words| ["Reds", "Whites", "Warlord"].map(|seat| times_told(&program, seat, words)[0]);
    // The writer has his own copy, and one reader has the letter, even if it has gone astray.
    assert_eq!([standing("Meet me at Gura"), standing("Keep away")].map(|counts| counts.iter().sum::<usize>()), [2, 2]);
    assert_eq!(times_told(&program, "Reds", "Meet me at Gura"), [1, 0]);
    assert_eq!(times_told(&program, "Reds", "Come at once"), [0, 1]);
}

#[test]
fn a_report_of_the_umpires_is_withdrawn_with_the_order_that_made_it() {
    let program = Program::new();
    program.ok(&["new", "test", "--scenario", "bluffsburg", "--seed", "7"]);
    program.ok(&["advance", "test"]);
    let seat = program.shown(None)["seats"][0]["name"].as_str().unwrap().to_owned();
    program.ok(&["umpire", "test", "the river is low"]);
    assert_eq!(times_told(&program, &seat, "river is now low"), [1, 0]);
    back_to(&program, "the start");
    assert_eq!(times_told(&program, &seat, "river is now low"), [0, 1]);
}

#[test]
fn it_passes_a_new_place_and_a_new_player_who_has_his_link_and_his_orders_when_he_joins_again() {
    let program = Program::with_three_rivals();
    let adding = "add the place Ferry beside Gura\nside Greens enters the campaign at Ferry with 3 infantry";
    program.amend(adding);
    program.order("Greens", "Greens' Force moves to Gura");
    let server = program.serve();
    let link = program.link(&server, "Greens");
    program.ok(&["advance", "test"]);

    back_to(&program, "Ferry beside");
    assert_lacks(&program.shown(None).to_string(), "Ferry");
    assert_has(&get(&link).1, "before you joined");
    assert_has(&program.ok(&["log", "test"]), "marches from Ferry to Gura");
    assert_eq!(get(&format!("{}/log", program.link(&server, "The umpire"))).0, 200);
    program.ok(&["verify", "test"]);

    program.amend(adding);
    assert_eq!(get(&link).0, 200);
    assert_eq!(orders(&program, "Greens"), json!(["Greens' Force at Ferry moves to Gura"]));
}

#[test]
fn after_the_end_the_dice_come_from_a_new_seed_and_the_old_ones_are_still_checked() {
    let program = Program::new();
    program.put("short.toml", format!("last_turn = 'Spring 1918'\n{}", crate::support::scenario_text("three-rivals")));
    program.ok(&["new", "test", "--scenario", "short.toml"]);
    program.order("Whites", "White Guard moves to Pyrohy");
    let shown_seed = || {
        (0..2).for_each(|_| drop(program.run(&["advance", "test", "--quick-battles"])));
        program
            .ok(&["verify", "test"])
            .lines()
            .find_map(|line| Some(line.strip_prefix("The seed was ")?.to_owned()))
            .unwrap()
    };
    let first = shown_seed();
    back_to(&program, "the start");
    assert_has(&program.ok(&["log", "test", "--as", "Reds"]), "the dice now come from a new one");
    program.ok(&["advance", "test"]);
    // Going back again must not bring the old seed back with its checkpoint.
    back_to(&program, "the start");
    assert_ne!(shown_seed(), first);
}

#[test]
fn by_the_clock_a_secret_move_stays_secret_and_the_turn_waits_for_its_new_deadline() {
    let club = Clocked::new(&scenario("three-rivals"), "2026-03-02 12:00", &[("deadline", "Friday 20:00")]);
    club.run_until(utc("2026-03-06 12:00"));
    club.order("Whites", "White Guard moves to Gura");
    club.order("Reds", "Red Army defends");
    club.order("Warlord", "Tiger Army defends");
    club.run_until(utc("2026-03-08 12:00"));
    assert_eq!(club.turn(), "Spring 1918");
    let day = club.read(|campaign| campaign.game.world().clock.day);

    club.change(|campaign| campaign.go_back(Some(1), "A mistake"));
    club.run_for(120);
    assert_eq!(club.turn(), "Winter 1917");
    assert_lacks(&club.inbox("Reds"), "and so proclaimed");
    club.change(|campaign| campaign.run(Command::Advance { dice: Vec::new(), quick_battles: true }));
    assert_eq!(club.read(|campaign| campaign.game.world().clock.day), day);
}

#[test]
fn a_player_sees_what_waits_to_be_given_again_and_can_withdraw_it() {
    let program = Program::with_three_rivals();
    program.order("Whites", "White Guard moves to Gura");
    program.ok(&["advance", "test"]);
    program.order("Whites", "White Guard defends\nproclaim: Gura is mine\nwrite to Reds: Keep away");
    back_to(&program, "runs the turn");
    assert_has(&program.ok(&["show", "test", "--as", "Whites"]), "2. Spring 1918: Proclaim: Gura is mine");
    assert_lacks(&program.ok(&["show", "test", "--as", "Reds"]), "given again");
    program.ok(&["withdraw", "test", "--as", "Whites", "2", "--kept"]);
    let server = program.serve();
    let (whites, letter) = (program.link(&server, "Whites"), [("form", "kept"), ("kept", "Write to Reds: Keep away")]);
    assert_has(&get(&whites).1, "The umpire has gone back");
    assert_has(&get(&format!("{whites}?open=orders")).1, "Waiting to be given again: 2");
    assert_eq!([post(&whites, &letter).0, post(&whites, &letter).0], [303, 422]);

    program.ok(&["advance", "test"]);
    assert_eq!(orders(&program, "Whites"), json!(["White Guard at Gura defends"]));
    assert_eq!(["Gura is mine", "Keep away"].map(|words| times_told(&program, "Whites", words)), [[0, 1]; 2]);
}

#[test]
fn the_umpires_account_of_a_turn_is_held_back_only_if_the_turn_comes_out_differently() {
    let program = Program::with_three_rivals();
    program.order("Whites", "White Guard moves to Gura");
    program.ok(&["advance", "test"]);
    program.ok(&["gazette", "test", "--narrative", "The Guard came home."]);
    let played_again = |order: Option<&str>| {
        back_to(&program, "runs the turn");
        order.map(|order| program.order("Whites", order));
        program.ok(&["advance", "test"]);
        program.run(&["gazette", "test"])
    };
    assert_has(&played_again(None).out, "The Guard came home.");
    let otherwise = played_again(Some("White Guard moves to Stlojia"));
    assert_lacks(&otherwise.out, "came home");
    assert_has(&otherwise.err, "The Guard came home.");
    assert_has(&program.ok(&["gazette", "test", "--narrative", "It went east."]), "It went east.");
}
