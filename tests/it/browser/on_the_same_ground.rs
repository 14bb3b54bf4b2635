//! Ancients, from the walls and a secret week to two battles in one square.

use super::driver::Driver;
use super::run_turn;
use super::window::{DESKTOP, PHONE, Window};
use crate::support::program::{Program, assert_has, assert_lacks};

/// Woods, a hill of one contour, a house and a fence, and then the sizes: the woods 18" by 24" and the hill 30" by 12".
const TERRAIN: &str = "4 5  5 5  3 4  2 3   3 3 3  4 4 4   5 5 5  2 2 2";

fn place_terrain(byzantium: &Window, persia: &Window) {
    persia.sees("Place 2 features on the battlefield of M-32");
    persia.press("Go to the table");
    byzantium.tab("Battle");
    byzantium.press("The battle and its date");
    byzantium.sees("Persia is to place 2 features.");
    for (feature, east, south) in [("Hill of 1 contour", 66, 30), ("Woods", 72, 72)] {
        persia.press(feature);
        persia.drag_piece(east, south);
    }
    persia.press("Turn right");
    persia.look("placing-phone");
    persia.press("Place it");

    byzantium.sees("Byzantium is to place 2 features.");
    byzantium.sees(r#"at 72"#);
    byzantium.press("House");
    byzantium.drag_piece(30, 20);
    byzantium.look("placing");
    byzantium.press("Place it");
    byzantium.sees("Byzantium is to place 1 feature.");
    byzantium.press("Leave mine to Galloper");
    byzantium.sees("Understood");
    byzantium.press("Map");
    byzantium.sees("You are in battle");
}

fn enter_result(umpire: &Window, ending: &str, then: &str) {
    umpire.press(ending);
    umpire.press("Preview the result");
    umpire.press("Enter this result");
    umpire.sees(then);
}

#[test]
fn a_secret_week_ends_in_two_battles_on_the_same_ground() {
    let (program, driver) = (Program::new(), Driver::start());
    program.ok(&["new", "test", "--scenario", "ancients", "--seed", "1"]);
    program.amend("put 2nd Persian at M-32");
    let server = program.serve();
    let umpire = driver.open(&program.link(&server, "The umpire"), DESKTOP);
    let byzantium = driver.open(&program.link(&server, "Byzantium"), DESKTOP);
    let persia = driver.open(&program.link(&server, "Persia"), PHONE);

    byzantium.press("Your walls");
    byzantium.sees("Your pool has 457 points left");
    byzantium.press("Edessa");
    for (piece, east, south) in [("Tower", 60, 42), ("Stone wall", 48, 38)] {
        byzantium.press(piece);
        byzantium.drag_piece(east, south);
    }
    byzantium.press("Longer");
    byzantium.press("Woods");
    byzantium.drag_piece(20, 70);
    byzantium.look("walls");
    byzantium.press("Save this table");
    byzantium.sees("Your pool has 440 points left");
    persia.press("Your walls");
    persia.press("Take the ready-made walls");
    run_turn(&umpire, "", "Waiting for orders");

    // The first week is secret: each side hears only that the other has crossed a border.
    byzantium.sees("Give the week's orders");
    byzantium.tap_force("1st Byzantine");
    byzantium.tap_square("Edessa");

    byzantium.sees("It reaches Edessa in 5 days, by way of Beroea.");
    byzantium.look("squares");
    byzantium.press("March: Edessa");
    byzantium.sees("1st Byzantine at Antioch marches to Edessa");
    persia.sees("Give the week's orders");
    persia.look("squares-phone");
    run_turn(&umpire, "", "Week 2, day 1");
    persia.tab("News");
    persia.sees("An army of Byzantium crosses from Syria into Osrhoene");
    assert_lacks(&persia.map_text(), "1st Byzantine");

    // In the second week the armies come into contact, and it goes a day at a time.
    byzantium.sees("Week 2, day 1");
    byzantium.tap_force("2nd Byzantine");
    byzantium.tap_square("M-32");
    byzantium.press("March: M-32");
    byzantium.sees("2nd Byzantine at Edessa marches to M-32");
    run_turn(&umpire, "", "Week 2, day 3");
    persia.sees("The enemy is near: give today's orders");
    assert_has(&persia.map_text(), "2nd Byzantine");
    persia.look("contact-phone");
    run_turn(&umpire, TERRAIN, "Waiting for the battle of M-32");
    place_terrain(&byzantium, &persia);

    umpire.press("Brief and result");
    umpire.press("Crop to your table");
    umpire.fill("Feet, west to east", "8");
    umpire.fill("Feet, north to south", "6");
    umpire.press_button("Crop to your table");
    umpire.sees("8' by 6'");
    umpire.look("diced-brief");
    let features = || {
        program
            .ok(&["brief", "test"])
            .lines()
            .filter(|line| line.contains(" east and "))
            .map(String::from)
            .collect::<Vec<_>>()
    };
    let first_day = features();
    assert_has(&first_day.join("\n"), "Woods, 18\" by 24\", at 72\" east and 60\" south, turned 15°.");
    enter_result(&umpire, "It goes on tomorrow", "Week 2, day 4");

    byzantium.tab("News");
    byzantium.sees("The battle of M-32 goes on tomorrow");
    run_turn(&umpire, "", "Waiting for the battle of M-32");
    assert_eq!(features(), first_day);
    umpire.press("Brief and result");
    enter_result(&umpire, "Won by Byzantium", "Week 2, day 5");
    persia.tab("News");
    persia.sees("The battlefield of M-32 is as it was when last fought over");
    persia.sees("2nd Persian retreats from M-32");
    umpire.look("squares-desk");

    umpire.go(&format!("{}/battlefield", server.origin));
    umpire.fill("The ground", "hilly");
    umpire.press("Roll a battlefield");
    umpire.sees("8' by 8', hilly");
    umpire.look("battlefield");
}
