//! Lines of Communication: a victory is undone by horsemen in the victor's rear.

use super::driver::Driver;
use super::run_turn;
use super::window::{DESKTOP, PHONE, Window};
use crate::support::program::{Program, assert_has, assert_lacks};

fn march(commander: &Window, formation: &str, square: &str) {
    commander.tap_force(formation);
    commander.tap_square(square);
    commander.press(&format!("March: {square}"));
    commander.sees(&format!("marches to {square}"));
}

#[test]
fn a_cut_line_forces_a_retreat_and_the_wounded_are_captured() {
    let (program, driver) = (Program::new(), Driver::start());
    program.ok(&["new", "test", "--scenario", "lines-of-communication", "--seed", "1"]);
    let server = program.serve();
    let umpire = driver.open(&program.link(&server, "The umpire"), DESKTOP);
    let blue = driver.open(&program.link(&server, "Blue"), PHONE);
    let red = driver.open(&program.link(&server, "Red"), DESKTOP);

    assert_lacks(&red.map_text(), "3rd Blue");
    red.look("screened");
    for next in ["Move 2", "Move 3", "Move 4"] {
        run_turn(&umpire, "", next);
    }
    red.sees("Move 4");
    assert_has(&red.map_text(), "3rd Blue");

    program.amend("put 3rd Blue at 3809");
    program.amend("put 3rd Red at 3811");
    program.ok(&["order", "test", "--as", "Blue", "3rd Blue marches to 3810"]);
    umpire.reload();
    run_turn(&umpire, "", "Waiting for the battle of 3811");
    umpire.press("Brief and result");
    umpire.sees("10' by 5'");
    umpire.fill("Lost by 9th Infantry of 3rd Blue", "20");
    umpire.fill("Prisoners from 9th Infantry of 3rd Red", "3");
    umpire.look("oblong-brief");
    umpire.press("Won by Blue");
    umpire.press("Preview the result");
    umpire.press("Enter this result");
    blue.sees("The casualties of Blue are 6 dead, 7 walking wounded and 7 severely wounded");

    program.amend("put 4th Red at 3604");
    red.reload();
    march(&red, "4th Red", "Eschen");
    run_turn(&umpire, "", "Move 6");
    blue.sees("The line of 3rd Blue is cut at Eschen");

    // Two counters lie beyond the cut, so the retreat is ordered after two more moves.
    run_turn(&umpire, "", "Move 7");
    blue.sees("its counter at 3605 is used up");
    assert_lacks(&blue.text(), "must retreat");
    run_turn(&umpire, "", "Move 8");
    blue.sees("3rd Blue has no counter left beyond the cut, and must retreat");
    blue.look("cut-line-phone");
    umpire.look("cut-line");

    red.sees("Move 8");
    march(&red, "4th Red", "3506");
    run_turn(&umpire, "", "Move 9");
    blue.sees("3rd Blue marches from 3810 to 3808");
    red.sees("Move 9");
    march(&red, "4th Red", "3507");
    run_turn(&umpire, "", "Move 10");
    red.sees("captures Blue walking wounded 1");

    blue.tab("More");
    blue.press("Muster");
    blue.sees("In enemy hands");
    blue.look("muster-phone");
    let muster = program.ok(&["muster", "test", "--as", "Blue"]);
    assert_has(&muster, "14 infantry");
    assert_has(&muster, "In all: 220 infantry");
}
