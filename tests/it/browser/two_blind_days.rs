//! Two days of Bluffsburg with two generals and two brigadiers, each of whom has his own picture of the war.

use super::driver::Driver;
use super::run_turn;
use super::window::{DESKTOP, PHONE, Window};
use crate::support::program::{Program, assert_has, assert_lacks};

/// Enough for every courier and every forage roll, and safe for a courier who meets no enemy.
const SIXES: &str = "6 6 6 6 6 6 6 6 6 6 6 6 6 6 6 6";

fn fight_at_rolling_fork(umpire: &Window, burke: &Window, tate: &Window) {
    burke.sees("You are in battle");
    burke.press("Read the brief");
    burke.sees("You know nothing of his strength.");
    assert_lacks(&burke.text(), "6th Texas");
    burke.look("blind-brief");
    tate.tab("Battle");
    tate.sees("+2 complete surprise.");
    tate.sees("Burke's Brigade was at Rolling Fork, 1760 men");
    assert_lacks(&tate.text(), "54th Ohio");
    burke.press("Send the umpire orders for the battle");
    burke.fill("Message", "Hold the plank bridge.");
    burke.press("Write to the umpire");
    burke.sees("From Burke to the umpire");

    umpire.press("Burke has written");
    umpire.sees("Hold the plank bridge.");
    umpire.press("Desk");
    umpire.press("Brief and result: Rolling Fork");
    umpire.press("Won by The Union");
    umpire.press("In men");
    umpire.fill("Lost by 6th Texas of Tate's Cavalry", "90");
    // Dunn scouts, Moore's courier gets through, and Tate's is caught at his first point.
    umpire.fill("Your own dice, if you have rolled any", "6 50 1");
    umpire.look("blind-result-form");
    umpire.press("Preview the result");
    umpire.press("Enter this result");
    umpire.sees("The results of 25 June, afternoon are published.");
}

#[test]
fn an_order_comes_late_a_report_is_taken_and_a_battle_is_fought() {
    let (program, driver) = (Program::new(), Driver::start());
    let server = program.serve();
    let umpire = driver.open(&server.host_link, DESKTOP);
    umpire.press("Play The Road to Bluffsburg");
    for seat in ["Abbott", "Crane", "Dunn", "Pell", "Rusk"] {
        umpire.fill(&format!("Who plays {seat}"), "No player");
    }
    umpire.press("Start the campaign");
    let moore = driver.open(&umpire.value("The link for Moore"), DESKTOP);
    let burke = driver.open(&umpire.value("The link for Burke"), DESKTOP);
    let hatcher = driver.open(&umpire.value("The link for Hatcher"), DESKTOP);
    let tate = driver.open(&umpire.value("The link for Tate"), PHONE);

    // The first morning. Moore writes to where Burke was, and Burke has already marched.
    moore.write_to("Burke");
    moore.fill("Your letter", "Stay north of the Sunflower.");
    moore.press("Send a letter");
    moore.sees("A letter sent by Moore to Burke");
    moore.tab("News");
    moore.sees("A courier leaves Jefferson City for Pisgah Church");
    moore.tap_force("Dunn's Cavalry");
    moore.tap_place("Pope's Station");
    moore.fill("How", "scouting each point first");
    moore.look("blind-tapping");
    moore.press("March: Pope's Station");
    moore.sees("Dunn's Cavalry marches to Pope's Station, scouting each point first; halt if the enemy is seen");
    burke.tap_order("Rolling Fork");
    burke.sees("marches to Rolling Fork");
    tate.tap_place("Rolling Fork");
    tate.press("Scout: Rolling Fork");
    tate.sees("scouts Rolling Fork");
    run_turn(&umpire, SIXES, "The results of 25 June, morning");
    burke.sees("marches from Pisgah Church to Rolling Fork");
    burke.tab("Letters");
    assert_lacks(&burke.text(), "Stay north");

    // The afternoon.
    tate.sees("find Burke's Brigade at Rolling Fork");
    tate.write_to("Hatcher");
    tate.unfold("Send a situation report");
    tate.press_button("Send a situation report");
    tate.sees("A situation report sent by Tate to Hatcher");
    tate.tap_force("Tate's Cavalry");
    tate.tap_order("Rolling Fork");
    tate.sees("marches to Rolling Fork");
    run_turn(&umpire, "5 1", "Waiting for the battle of Rolling Fork");
    fight_at_rolling_fork(&umpire, &burke, &tate);
    burke.write_to("Other letters");
    burke.sees("Taken from an enemy courier");
    burke.write_to("Moore");
    burke.sees("A letter from Moore to Burke, written 25 June, morning");

    // The night and the second day. Burke's report has three links to go, so Moore has it after the morning.
    burke.unfold("Send a situation report");
    burke.fill("Anything to add", "Your order came too late.");
    burke.press_button("Send a situation report");
    burke.sees("A situation report sent by Burke");
    run_turn(&umpire, SIXES, "The results of 25 June, night");
    umpire.look("blind-true-map");
    moore.sees("26 June, morning");
    assert_lacks(&moore.map_text(), "Tate's Cavalry");
    for turn in ["morning", "afternoon", "night"] {
        run_turn(&umpire, SIXES, &format!("The results of 26 June, {turn}"));
    }
    hatcher.tab("More");
    hatcher.press("Pin a guessed enemy");
    hatcher.fill("At", "Greenlee");
    hatcher.press_button("Pin a guessed enemy");
    hatcher.sees("A guessed enemy at Greenlee");
    for (commander, name) in
        [(&moore, "moore"), (&burke, "burke"), (&hatcher, "hatcher"), (&tate, "tate-phone"), (&umpire, "umpire")]
    {
        commander.sees("27 June, morning");
        commander.look(&format!("blind-{name}"));
    }
    moore.write_to("Burke");
    moore.sees("Your order came too late.");
    assert_has(&moore.map_text(), "Tate's Cavalry25 June, afternoonfrom Burke");
    assert_lacks(&hatcher.map_text(), "Burke's Brigade");

    // A half-written letter outlives a reload, and then a lost connection.
    hatcher.write_to("Tate");
    hatcher.fill("Your letter", "Why have I heard nothing?");
    hatcher.reload();
    drop(server);
    hatcher.press("Send a letter");
    hatcher.sees("There is no connection");
    assert_eq!(hatcher.value("Your letter"), "Why have I heard nothing?");
}
