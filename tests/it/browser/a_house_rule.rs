//! An umpire adds the weather through the form, and changes a number in play.

use super::run_turn;
use super::window::{DESKTOP, Driver, PHONE};
use crate::support::program::{Program, named};
use crate::support::scenario_text;

#[tokio::test]
async fn rain_is_added_through_the_form_halves_a_march_and_explains_itself() {
    let (program, driver) = (Program::new(), Driver::start());
    let server = program.serve();
    program.put("plain.toml", scenario_text("hex-plain"));
    let umpire = driver.open(&server.host_link, DESKTOP).await;
    umpire.press("Open a scenario file in the editor").await;
    umpire.upload("A .toml file", &program.file("plain.toml")).await;
    umpire.press("Open it").await;

    umpire.press("Rules").await;
    umpire.press("Supply").await;
    umpire.fill("Supply", "None").await;
    umpire.has_saved(1).await;
    umpire.press("Sequence").await;
    umpire.fill("Sequence", "Together").await;
    umpire.has_saved(2).await;
    umpire.look("mix").await;

    umpire.press("House rules").await;
    umpire.retype("A new house rule", "Rain").await;
    umpire.has_saved(3).await;
    umpire.retype("Dice, such as d6", "d6").await;
    umpire.has_saved(4).await;
    umpire.press("Change the pace").await;
    umpire.retype("On a roll of", "1 or 2").await;
    umpire.has_saved(6).await;
    umpire.press("Tell someone").await;
    umpire.retype("The words", "It rains.").await;
    umpire.sees("roll d6: on 1 to 2, marches go at 50% of the pace for the turn and everyone is told").await;
    umpire.look("house-rule").await;

    umpire.press("Start a campaign").await;
    umpire.fill("The campaign's name", "test").await;
    umpire.press("Start the campaign").await;
    umpire.press("Go to your desk").await;
    run_turn(&umpire, "", "Waiting for orders").await;
    // The day's weather is rolled as the day before ends: dry for the second day, and wet for the third.
    run_turn(&umpire, "6", "day 2").await;
    program.amend("put 1st Persian at 0901");
    program.order("Persia", "1st Persian marches to 0101");
    umpire.reload().await;
    run_turn(&umpire, "2", "day 3").await;
    let at = || named(&program.shown(None)["forces"], "1st Persian")["at"].clone();
    assert_eq!(at(), "W-7", "cavalry make two hexes on a dry day");
    umpire.sees("Rain: every force marches at 50% of the pace this turn: rolled 2 (the umpire's dice)").await;
    let persia = driver.open(&program.link(&server, "Persia"), PHONE).await;
    persia.sees("Rain: It rains: rolled 2").await;
    run_turn(&umpire, "5", "day 4").await;
    assert_eq!(at(), "W-6", "and one in the rain");

    umpire.press("Rules").await;
    umpire.press("Change a number").await;
    umpire.fill("Setting", "Points horse is 2").await;
    umpire.fill("Its new value", "3").await;
    umpire.fill("Reason, for the log", "Better horses").await;
    umpire.press_button("Change it").await;
    umpire.sees("house rule Points horse is 3").await;
    umpire.look("rules-changed").await;
    persia.sees("movement.allowance.points.horse is now 3").await;
    persia.press("HOUSE-1").await;
    persia.sees("house rule Rain. At the start of each turn, roll d6").await;
    persia.look("house-rules-phone").await;
}
