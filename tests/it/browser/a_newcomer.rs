//! A newcomer on a phone, from the invitation to his leaving.

use super::driver::Driver;
use super::window::{DESKTOP, PHONE};
use crate::support::program::Program;

#[test]
fn a_newcomer_joins_by_the_map_pastes_his_list_and_honours_a_unit() {
    let (program, driver) = (Program::new(), Driver::start());
    program.ok(&["new", "test", "--scenario", "territories", "--by-invitation"]);
    let server = program.serve();
    let organiser = driver.open(&(program.link(&server, "The umpire") + "/invitation"), DESKTOP);
    organiser.sees("Nobody has joined yet");

    let player = driver.open(&program.link(&server, "The invitation"), PHONE);
    player.sees("Tap a ring");
    player.stroke(player.script(
        "const { x, y, width, height } = document.querySelector('.base').getBoundingClientRect();
        return [x + width / 2, y + height / 2, x + width / 2, y + height / 2]",
    ));
    player.fill("Your side's name, which everyone sees", "Nomads");
    player.look("joining");
    player.press("Join the campaign");
    player.sees("You have joined");
    organiser.sees("Nomads");
    organiser.look("invitation");

    let own = program.link(&server, "Nomads");
    player.go(&format!("{own}/roster"));
    let list = "Dust Riders (335 Points)\n\nCaptain [95 pts]\n- Pistol\n2x Outriders, 120 each";
    player.fill("A unit and its points to a line, typed or from a list builder", list);
    player.press("Read the list");
    player.sees("The list comes to 335 points");
    player.look("list-read");
    player.press("Take the list");
    player.sees("335 of 1500");
    player.press("Change Captain");
    player.fill("Name", "Old Mara");
    player.fill("Description", "She has never lost a race.");
    player.press("Save");
    player.sees("Old Mara");

    program.amend("give Old Mara of Nomads' Force 5 experience in all");
    player.reload();
    player.press("Fleet");
    player.look("roster");
    player.press("Give the honour");
    player.sees("Honour: Fleet.");

    player.press("Your seat");
    player.press("Leave the campaign");
    player.press("Leave for good");
    organiser.sees("has left");
}
