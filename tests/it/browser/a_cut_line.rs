//! Lines of Communication: a victory is undone by horsemen in the victor's rear.

use super::run_turn;
use super::window::{DESKTOP, Driver, PHONE, Window};
use crate::support::program::{Program, assert_has, assert_lacks};

async fn march(commander: &Window, formation: &str, square: &str) {
    commander.tap_force(formation).await;
    commander.tap_square(square).await;
    commander.press(&format!("March: {square}")).await;
    commander.sees(&format!("marches to {square}")).await;
}

#[tokio::test]
async fn a_cut_line_forces_a_retreat_and_the_wounded_are_captured() {
    let (program, driver) = (Program::new(), Driver::start());
    program.ok(&["new", "test", "--scenario", "lines-of-communication", "--seed", "1"]);
    let server = program.serve();
    let umpire = driver.open(&program.link(&server, "The umpire"), DESKTOP).await;
    let blue = driver.open(&program.link(&server, "Blue"), PHONE).await;
    let red = driver.open(&program.link(&server, "Red"), DESKTOP).await;

    assert_lacks(&red.map_text().await, "3rd Blue");
    red.look("screened").await;
    for next in ["Move 2", "Move 3", "Move 4"] {
        run_turn(&umpire, "", next).await;
    }
    red.sees("Move 4").await;
    assert_has(&red.map_text().await, "3rd Blue");

    program.amend("put 3rd Blue at 3809");
    program.amend("put 3rd Red at 3811");
    program.ok(&["order", "test", "--as", "Blue", "3rd Blue marches to 3810"]);
    umpire.reload().await;
    run_turn(&umpire, "", "Waiting for the battle of 3811").await;
    umpire.press("Brief and result").await;
    umpire.sees("10' by 5'").await;
    umpire.fill("Lost by 9th Infantry of 3rd Blue", "20").await;
    umpire.fill("Prisoners from 9th Infantry of 3rd Red", "3").await;
    umpire.look("oblong-brief").await;
    umpire.press("Won by Blue").await;
    umpire.press("Preview the result").await;
    umpire.press("Enter this result").await;
    blue.sees("The casualties of Blue are 6 dead, 7 walking wounded and 7 severely wounded").await;

    program.amend("put 4th Red at 3604");
    red.reload().await;
    march(&red, "4th Red", "Eschen").await;
    run_turn(&umpire, "", "Move 6").await;
    blue.sees("The line of 3rd Blue is cut at Eschen").await;

    // Two counters lie beyond the cut, so the retreat is ordered after two more moves.
    run_turn(&umpire, "", "Move 7").await;
    blue.sees("its counter at 3605 is used up").await;
    assert_lacks(&blue.text().await, "must retreat");
    run_turn(&umpire, "", "Move 8").await;
    blue.sees("3rd Blue has no counter left beyond the cut, and must retreat").await;
    blue.look("cut-line-phone").await;
    umpire.look("cut-line").await;

    red.sees("Move 8").await;
    march(&red, "4th Red", "3506").await;
    run_turn(&umpire, "", "Move 9").await;
    blue.sees("3rd Blue marches from 3810 to 3808").await;
    red.sees("Move 9").await;
    march(&red, "4th Red", "3507").await;
    run_turn(&umpire, "", "Move 10").await;
    red.sees("captures Blue walking wounded 1").await;

    blue.press("Muster").await;
    blue.sees("In enemy hands").await;
    blue.look("muster-phone").await;
    let muster = program.ok(&["muster", "test", "--as", "Blue"]);
    assert_has(&muster, "14 infantry");
    assert_has(&muster, "In all: 220 infantry");
}
