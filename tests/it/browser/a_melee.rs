//! Qa'am with no umpire: two players, each at his own device, and neither ever reloads.

use super::window::{DESKTOP, Driver, PHONE, Window};
use crate::support::program::Program;

/// The stands on the board, each as its number and the box that it is in.
async fn boxes(player: &Window, half: usize) -> serde_json::Value {
    let script = format!(
        "return [...document.querySelectorAll('.half')[{half}].querySelectorAll('.stand')]
            .map((stand) => [Number(stand.value), stand.closest('tr').sectionRowIndex + 1]).sort()"
    );
    player.script(&script).await
}

#[tokio::test]
async fn a_melee_is_fought_by_clicks_in_two_browsers() {
    let (program, driver) = (Program::new(), Driver::start());
    program.ok(&["new", "test", "--scenario", "qaam", "--seed", "1"]);
    let server = program.serve();
    let horde = driver.open(&program.link(&server, "The Horde"), DESKTOP).await;
    let empire = driver.open(&program.link(&server, "The Empire"), PHONE).await;
    for player in [&horde, &empire] {
        player.script("window.hasStayed = true").await;
    }

    empire.look("deploying-phone").await;
    program.ok(&["order", "test", "--as", "Empire", "Qa'am moves to Awan with 1 heavy infantry and 1 medium infantry"]);
    empire.sees("Awan (Empire)").await;
    empire.press("Done").await;

    horde.sees("Move your stands").await;
    horde.tap_force("Reserve (Horde)").await;
    horde.tap_place("Awan").await;
    horde.look("moving").await;
    horde.press("Move: Awan").await;
    empire.sees("brings 4 heavy cavalry and 1 general on to Awan").await;
    horde.press("Done").await;

    // Heavy cavalry are 7, and in a fortress the defenders are 8 and 6.
    horde.sees("Name a stand for round 1").await;
    horde.pick_stand(1).await;
    empire.sees("Name a stand for round 1").await;
    empire.sees("55%").await;
    empire.sees("45%").await;
    empire.look("melee-phone").await;
    empire.pick_stand(1).await;
    horde.sees("At 8, 55%: rolled").await;
    horde.sees("At 7, 45%: rolled").await;
    assert_eq!(boxes(&horde, 0).await, serde_json::json!([[1, 2], [2, 1], [3, 1], [4, 1]]));
    assert_eq!(boxes(&horde, 1).await, serde_json::json!([[1, 2], [2, 1]]));

    // The defender is first in the second round, and a general's help makes 7 into 8 against his 6.
    empire.sees("Name a stand for round 2").await;
    empire.pick_stand(2).await;
    horde.sees("Name a stand for round 2").await;
    horde.press("A general helps").await;
    horde.look("melee").await;
    horde.pick_stand(2).await;
    empire.sees("At 8, 60%: rolled").await;

    for (round, first, second) in [(3, &horde, &empire), (4, &empire, &horde)] {
        for player in [first, second] {
            player.sees(&format!("Name a stand for round {round}")).await;
            player.pick_stand(1).await;
        }
    }
    for player in [&horde, &empire] {
        player.sees("wins the melee at Awan").await;
        assert_eq!(player.script("return window.hasStayed").await, true);
    }
    horde.look("after-the-melee").await;
    empire.look("after-the-melee-phone").await;
}
