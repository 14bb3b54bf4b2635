//! The organiser goes from the front page to the invitation by one form, and the shop's screen follows the league by itself.

use super::driver::Driver;
use super::window::{DESKTOP, PHONE};
use crate::support::own_files::photograph;
use crate::support::program::{Program, assert_has};

#[test]
fn one_form_makes_a_league_with_its_map_its_clock_and_its_invitation() {
    let (program, driver) = (Program::new(), Driver::start());
    program.put("own.jpg", photograph());
    let server = program.serve();
    let organiser = driver.open(&server.host_link, DESKTOP);
    organiser.press("Start a league");
    for (label, words) in [
        ("Its name", "test"),
        ("Players", "3"),
        ("Rounds", "4"),
        ("Each round ends", "Thursday 10pm"),
        ("The map's look", "A star"),
    ] {
        organiser.fill(label, words);
    }
    organiser.press("Another map");
    organiser.with("//img[contains(@src, 'players=3&seed=2&look=stars')]", |_| Ok(()));
    assert_eq!(["The map's number", "The map's look"].map(|label| organiser.value(label)), ["2", "stars"]);
    organiser.look("league-form");
    organiser.press("Lay it over");
    organiser.upload("A JPEG", &program.file("own.jpg"));
    organiser.press("Start, and show");
    organiser.sees("Scan this");
    assert_has(&program.ok(&["arrange", "test"]), "Thursday 22:00");

    let player = driver.open(&organiser.value("The link for the invitation"), PHONE);
    organiser.go(&organiser.value("The link for the shop's screen"));
    organiser.sees("Round 1 of 4, until Thursday");
    player.script("document.querySelector('[name=base]').selectedIndex = 1");
    player.fill("Your side's name, which everyone sees", "Night Owls");
    player.press("Join the campaign");
    organiser.sees("Night Owls");
    assert_eq!(
        organiser.script("return document.querySelectorAll('.television :is(image, .place)').length"),
        1 + 3 * 5
    );
    organiser.look("league-screen");
}
