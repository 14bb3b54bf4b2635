//! An umpire adds the weather through the form, and changes a number in play.

use super::driver::Driver;
use super::run_turn;
use super::window::{DESKTOP, PHONE};
use crate::support::program::{Program, named};
use crate::support::scenario_text;

#[test]
fn rain_is_added_through_the_form_halves_a_march_and_explains_itself() {
    let (program, driver) = (Program::new(), Driver::start());
    let server = program.serve();
    program.put("plain.toml", scenario_text("hex-plain"));
    let umpire = driver.open(&server.host_link, DESKTOP);
    umpire.press("Open a scenario file in the editor");
    umpire.upload("A .toml file", &program.file("plain.toml"));
    umpire.press("Open it");

    umpire.press("Rules");
    umpire.press("Supply");
    umpire.fill("Supply", "None");
    umpire.has_saved(1);
    umpire.press("Sequence");
    umpire.fill("Sequence", "Together");
    umpire.has_saved(2);
    umpire.look("mix");

    umpire.press("House rules");
    umpire.retype("A new house rule", "Rain");
    umpire.has_saved(3);
    umpire.retype("Dice, such as d6", "d6");
    umpire.has_saved(4);
    umpire.press("Change the pace");
    umpire.retype("On a roll of", "1 or 2");
    umpire.has_saved(6);
    umpire.press("Tell someone");
    umpire.retype("The words", "It rains.");
    umpire.sees("roll d6: on 1 to 2, marches go at 50% of the pace for the turn and everyone is told");
    umpire.look("house-rule");

    umpire.press("Start a campaign");
    umpire.fill("The campaign's name", "test");
    umpire.press("Start the campaign");
    umpire.press("Go to your desk");
    run_turn(&umpire, "", "Waiting for orders");
    // The day's weather is rolled as the day before ends: dry for the second day, and wet for the third.
    run_turn(&umpire, "6", "day 2");
    program.amend("put 1st Persian at 0901");
    program.order("Persia", "1st Persian marches to 0101");
    umpire.reload();
    run_turn(&umpire, "2", "day 3");
    let at = || named(&program.shown(None)["forces"], "1st Persian")["at"].clone();
    assert_eq!(at(), "W-7", "cavalry make two hexes on a dry day");
    umpire.sees("Rain: every force marches at 50% of the pace this turn: rolled 2 (the umpire's dice)");
    let persia = driver.open(&program.link(&server, "Persia"), PHONE);
    persia.sees("Rain: It rains: rolled 2");
    run_turn(&umpire, "5", "day 4");
    assert_eq!(at(), "W-6", "and one in the rain");

    umpire.press("Rules");
    umpire.press("Change a number");
    umpire.fill("Setting", "Points horse is 2");
    umpire.fill("Its new value", "3");
    umpire.fill("Reason, for the log", "Better horses");
    umpire.press_button("Change it");
    umpire.sees("house rule Points horse is 3");
    umpire.look("rules-changed");
    persia.sees("movement.allowance.points.horse is now 3");
    persia.tab("News");
    persia.unfold("Rain: It rains");
    persia.press("HOUSE-1");
    persia.sees("house rule Rain. At the start of each turn, roll d6");
    persia.look("house-rules-phone");
}
