//! Qa'am with no umpire: two players, each at his own device, and neither ever reloads.

use super::driver::Driver;
use super::window::{DESKTOP, PHONE, Window};
use crate::support::program::Program;

/// The stands on the board, each as its number and the box that it is in.
fn boxes(player: &Window, half: usize) -> serde_json::Value {
    let script = format!(
        "return [...document.querySelectorAll('.half')[{half}].querySelectorAll('.stand')]
            .map((stand) => [Number(stand.value), stand.closest('tr').sectionRowIndex + 1]).sort()"
    );
    player.script(&script)
}

#[test]
fn a_melee_is_fought_by_clicks_in_two_browsers() {
    let (program, driver) = (Program::new(), Driver::start());
    program.ok(&["new", "test", "--scenario", "qaam", "--seed", "1"]);
    let server = program.serve();
    let horde = driver.open(&program.link(&server, "The Horde"), DESKTOP);
    let empire = driver.open(&program.link(&server, "The Empire"), PHONE);
    for player in [&horde, &empire] {
        player.script("window.hasStayed = true");
    }

    empire.look("deploying-phone");
    program.ok(&["order", "test", "--as", "Empire", "Qa'am moves to Awan with 1 heavy infantry and 1 medium infantry"]);
    empire.sees("1HI 1MI");
    empire.press("Done");

    horde.sees("Move your stands");
    horde.tap_force("Reserve (Horde)");
    horde.tap_place("Awan");
    horde.look("moving");
    horde.press("Move: Awan");
    empire.sees("brings 4 heavy cavalry and 1 general on to Awan");
    horde.press("Done");

    // Heavy cavalry are 7, and in a fortress the defenders are 8 and 6.
    horde.sees("Name a stand for round 1");
    horde.pick_stand(1);
    empire.sees("Name a stand for round 1");
    empire.sees("55%");
    empire.sees("45%");
    empire.look("melee-phone");
    empire.pick_stand(1);
    horde.sees("At 8, 55%: rolled");
    horde.sees("At 7, 45%: rolled");
    assert_eq!(boxes(&horde, 0), serde_json::json!([[1, 2], [2, 1], [3, 1], [4, 1]]));
    assert_eq!(boxes(&horde, 1), serde_json::json!([[1, 2], [2, 1]]));

    // The defender is first in the second round, and a general's help makes 7 into 8 against his 6.
    empire.sees("Name a stand for round 2");
    empire.pick_stand(2);
    horde.sees("Name a stand for round 2");
    horde.press("A general helps");
    horde.look("melee");
    horde.pick_stand(2);
    empire.sees("At 8, 60%: rolled");

    for (round, first, second) in [(3, &horde, &empire), (4, &empire, &horde)] {
        for player in [first, second] {
            player.sees(&format!("Name a stand for round {round}"));
            player.pick_stand(1);
        }
    }
    for player in [&horde, &empire] {
        player.sees("wins the melee at Awan");
        assert_eq!(player.script("return window.hasStayed"), true);
    }
    horde.look("after-the-melee");
    empire.look("after-the-melee-phone");
}
