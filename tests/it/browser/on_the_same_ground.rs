//! Ancients, from the walls and a secret week to two battles in one square.

use super::run_turn;
use super::window::{DESKTOP, Driver, PHONE, Window};
use crate::support::program::{Program, assert_has, assert_lacks};

/// Woods, a hill of one contour, a house and a fence, and then the sizes: the woods 18" by 24" and the hill 30" by 12".
const TERRAIN: &str = "4 5  5 5  3 4  2 3   3 3 3  4 4 4   5 5 5  2 2 2";

async fn place_terrain(byzantium: &Window, persia: &Window) {
    persia.sees("Place 2 features on the battlefield of M-32").await;
    byzantium.sees("Persia is to place 2 features.").await;
    for (feature, east, south) in [("Hill of 1 contour", 66, 30), ("Woods", 72, 72)] {
        persia.press(feature).await;
        persia.drag_piece(east, south).await;
    }
    persia.press("Turn right").await;
    persia.look("placing-phone").await;
    persia.press("Place it").await;

    byzantium.sees("Place 2 features on the battlefield of M-32").await;
    byzantium.sees(r#"at 72"#).await;
    byzantium.press("House").await;
    byzantium.drag_piece(30, 20).await;
    byzantium.look("placing").await;
    byzantium.press("Place it").await;
    byzantium.sees("Place 1 feature").await;
    byzantium.press("Leave mine to Galloper").await;
    byzantium.sees("You are in battle").await;
}

async fn enter_result(umpire: &Window, ending: &str, then: &str) {
    umpire.press(ending).await;
    umpire.press("Preview the result").await;
    umpire.press("Enter this result").await;
    umpire.sees(then).await;
}

#[tokio::test]
async fn a_secret_week_ends_in_two_battles_on_the_same_ground() {
    let (program, driver) = (Program::new(), Driver::start());
    program.ok(&["new", "test", "--scenario", "ancients", "--seed", "1"]);
    program.amend("put 2nd Persian at M-32");
    let server = program.serve();
    let umpire = driver.open(&program.link(&server, "The umpire"), DESKTOP).await;
    let byzantium = driver.open(&program.link(&server, "Byzantium"), DESKTOP).await;
    let persia = driver.open(&program.link(&server, "Persia"), PHONE).await;

    byzantium.sees("Your pool has 457 points left").await;
    byzantium.press("Edessa").await;
    for (piece, east, south) in [("Tower", 60, 42), ("Stone wall", 48, 38)] {
        byzantium.press(piece).await;
        byzantium.drag_piece(east, south).await;
    }
    byzantium.press("Longer").await;
    byzantium.look("walls").await;
    byzantium.press("Save these walls").await;
    byzantium.sees("Your pool has 440 points left").await;
    persia.press("Take the ready-made walls").await;
    run_turn(&umpire, "", "Waiting for orders").await;

    // The first week is secret: each side hears only that the other has crossed a border.
    byzantium.sees("Give the week's orders").await;
    byzantium.tap_force("1st Byzantine").await;
    byzantium.tap_square("Edessa").await;
    byzantium.press("Bring 1st Byzantine here").await;
    byzantium.sees("It reaches Edessa in 5 days, by way of Beroea.").await;
    byzantium.look("squares").await;
    byzantium.press("March: Edessa").await;
    byzantium.sees("1st Byzantine at Antioch marches to Edessa").await;
    persia.sees("Give the week's orders").await;
    persia.look("squares-phone").await;
    run_turn(&umpire, "", "Week 2, day 1").await;
    persia.sees("An army of Byzantium crosses from Syria into Osrhoene").await;
    assert_lacks(&persia.map_text().await, "1st Byzantine");

    // In the second week the armies come into contact, and it goes a day at a time.
    byzantium.sees("Week 2, day 1").await;
    byzantium.tap_force("2nd Byzantine").await;
    byzantium.tap_square("M-32").await;
    byzantium.press("March: M-32").await;
    byzantium.sees("2nd Byzantine at Edessa marches to M-32").await;
    run_turn(&umpire, "", "Week 2, day 3").await;
    persia.sees("The enemy is near: give today's orders").await;
    assert_has(&persia.map_text().await, "2nd Byzantine");
    persia.look("contact-phone").await;
    run_turn(&umpire, TERRAIN, "Waiting for the battle of M-32").await;
    place_terrain(&byzantium, &persia).await;

    umpire.press("Brief and result").await;
    umpire.press("Crop to your table").await;
    umpire.fill("Feet, west to east", "8").await;
    umpire.fill("Feet, north to south", "6").await;
    umpire.press_button("Crop to your table").await;
    umpire.sees("8' by 6'").await;
    umpire.look("diced-brief").await;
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
    enter_result(&umpire, "It goes on tomorrow", "Week 2, day 4").await;

    byzantium.sees("The battle of M-32 goes on tomorrow").await;
    run_turn(&umpire, "", "Waiting for the battle of M-32").await;
    assert_eq!(features(), first_day);
    umpire.press("Brief and result").await;
    enter_result(&umpire, "Won by Byzantium", "Week 2, day 5").await;
    persia.sees("The battlefield of M-32 is as it was when last fought over").await;
    persia.sees("2nd Persian retreats from M-32").await;
    umpire.look("squares-desk").await;

    umpire.go(&format!("{}/battlefield", server.origin)).await;
    umpire.fill("The ground", "hilly").await;
    umpire.press("Roll a battlefield").await;
    umpire.sees("8' by 8', hilly").await;
    umpire.look("battlefield").await;
}
