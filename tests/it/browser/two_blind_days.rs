//! Two days of Bluffsburg with two generals and two brigadiers, each of whom has his own picture of the war.

use super::run_turn;
use super::window::{DESKTOP, Driver, PHONE, Window};
use crate::support::program::{Program, assert_has, assert_lacks};

/// Enough for every courier and every forage roll, and safe for a courier who meets no enemy.
const SIXES: &str = "6 6 6 6 6 6 6 6 6 6 6 6 6 6 6 6";

async fn fight_at_rolling_fork(umpire: &Window, burke: &Window, tate: &Window) {
    burke.sees("You are in battle").await;
    burke.sees("You know nothing of his strength.").await;
    assert_lacks(&burke.text().await, "6th Texas");
    burke.look("blind-brief").await;
    tate.sees("+2 complete surprise.").await;
    tate.sees("Burke's Brigade was at Rolling Fork, 1760 men").await;
    assert_lacks(&tate.text().await, "54th Ohio");
    burke.press("Write to the umpire").await;
    burke.fill("Message", "Hold the plank bridge.").await;
    burke.press_button("Write to the umpire").await;
    burke.sees("From Burke to the umpire").await;

    umpire.press("Messages").await;
    umpire.sees("Hold the plank bridge.").await;
    umpire.press("Desk").await;
    umpire.press("Brief and result: Rolling Fork").await;
    umpire.press("Won by The Union").await;
    umpire.fill("Lost by 6th Texas of Tate's Cavalry", "90").await;
    // Dunn scouts, Moore's courier gets through, and Tate's is caught at his first point.
    umpire.fill("Your own dice, if you have rolled any", "6 50 1").await;
    umpire.look("blind-result-form").await;
    umpire.press("Preview the result").await;
    umpire.press("Enter this result").await;
    umpire.sees("The results of 25 June, afternoon are published.").await;
}

#[tokio::test]
async fn an_order_comes_late_a_report_is_taken_and_a_battle_is_fought() {
    let (program, driver) = (Program::new(), Driver::start());
    let server = program.serve();
    let umpire = driver.open(&server.host_link, DESKTOP).await;
    umpire.press("Play The Road to Bluffsburg").await;
    for seat in ["Abbott", "Crane", "Dunn", "Pell", "Rusk"] {
        umpire.fill(&format!("Who plays {seat}"), "No player").await;
    }
    umpire.press("Start the campaign").await;
    let moore = driver.open(&umpire.value("The link for Moore").await, DESKTOP).await;
    let burke = driver.open(&umpire.value("The link for Burke").await, DESKTOP).await;
    let hatcher = driver.open(&umpire.value("The link for Hatcher").await, DESKTOP).await;
    let tate = driver.open(&umpire.value("The link for Tate").await, PHONE).await;

    // The first morning. Moore writes to where Burke was, and Burke has already marched.
    moore.press("Send a letter").await;
    moore.fill("Your letter", "Stay north of the Sunflower.").await;
    moore.press_button("Send a letter").await;
    moore.sees("A courier leaves Jefferson City for Pisgah Church").await;
    moore.tap_force("Dunn's Cavalry").await;
    moore.tap_place("Pope's Station").await;
    moore.fill("How", "scouting each point first").await;
    moore.look("blind-tapping").await;
    moore.press("March: Pope's Station").await;
    moore.sees("Dunn's Cavalry marches to Pope's Station, scouting each point first; halt if the enemy is seen").await;
    burke.tap_order("Rolling Fork").await;
    burke.sees("marches to Rolling Fork").await;
    tate.tap_place("Rolling Fork").await;
    tate.press("Scout: Rolling Fork").await;
    tate.sees("scouts Rolling Fork").await;
    run_turn(&umpire, SIXES, "The results of 25 June, morning").await;
    burke.sees("marches from Pisgah Church to Rolling Fork").await;
    assert_lacks(&burke.text().await, "Stay north");

    // The afternoon.
    tate.sees("find Burke's Brigade at Rolling Fork").await;
    tate.press("Send a situation report").await;
    tate.sees("A situation report sent by Tate to Hatcher").await;
    tate.tap_order("Rolling Fork").await;
    tate.sees("marches to Rolling Fork").await;
    run_turn(&umpire, "5 1", "Waiting for the battle of Rolling Fork").await;
    fight_at_rolling_fork(&umpire, &burke, &tate).await;
    burke.sees("A letter from Moore to Burke, written 25 June, morning").await;
    burke.sees("Taken from an enemy courier").await;

    // The night and the second day. Burke's report has three links to go, so Moore has it after the morning.
    burke.fill("Anything to add", "Your order came too late.").await;
    burke.press("Send a situation report").await;
    burke.sees("A situation report sent by Burke").await;
    run_turn(&umpire, SIXES, "The results of 25 June, night").await;
    umpire.look("blind-true-map").await;
    moore.sees("26 June, morning").await;
    assert_lacks(&moore.map_text().await, "Tate's Cavalry");
    for turn in ["morning", "afternoon", "night"] {
        run_turn(&umpire, SIXES, &format!("The results of 26 June, {turn}")).await;
    }
    hatcher.press("Pin a guessed enemy").await;
    hatcher.fill("At", "Greenlee").await;
    hatcher.press_button("Pin a guessed enemy").await;
    hatcher.sees("A guessed enemy at Greenlee").await;
    for (commander, name) in
        [(&moore, "moore"), (&burke, "burke"), (&hatcher, "hatcher"), (&tate, "tate-phone"), (&umpire, "umpire")]
    {
        commander.sees("27 June, morning").await;
        commander.look(&format!("blind-{name}")).await;
    }
    moore.sees("Your order came too late.").await;
    assert_has(&moore.map_text().await, "Tate's Cavalry25 June, afternoonfrom Burke");
    assert_lacks(&hatcher.map_text().await, "Burke's Brigade");

    // A half-written letter outlives a reload, and then a lost connection.
    hatcher.press("Send a letter").await;
    hatcher.fill("Your letter", "Why have I heard nothing?").await;
    hatcher.reload().await;
    drop(server);
    hatcher.press_button("Send a letter").await;
    hatcher.sees("There is no connection").await;
    assert_eq!(hatcher.value("Your letter").await, "Why have I heard nothing?");
}
