//! Ancients with fleets: one side lands an army and the other blockades a port, by tapping.

use super::driver::Driver;
use super::window::{DESKTOP, PHONE};
use crate::support::program::{Program, assert_has};

#[test]
fn an_army_is_landed_and_a_port_blockaded() {
    let (program, driver) = (Program::new(), Driver::start());
    program.ok(&["new", "test", "--scenario", "ancients", "--variant", "fleets", "--seed", "1"]);
    program.ok(&["advance", "test"]);

    let server = program.serve();
    let persia = driver.open(&program.link(&server, "Persia"), PHONE);
    persia.tap_force("5th Persian");
    persia.give("Embark", &[], "embarks");
    persia.tap_force("1st Persian Fleet");
    persia.tap_square("Tyre");
    persia.look("landing-phone");
    persia.press("Land its troops: Tyre");
    persia.sees("lands its troops at Tyre");

    // Those in contact are asked each day, so a week may take several goes.
    let run_until = |day| assert!((0..7).any(|_| program.ok(&["advance", "test", "--quick-battles"]).contains(day)));
    run_until("Week 2, day 1");
    persia.sees("Tyre falls to Persia");

    let byzantium = driver.open(&program.link(&server, "Byzantium"), DESKTOP);
    byzantium.tap_force("1st Byzantine Fleet");
    byzantium.tap_square("Salamis");
    byzantium.press("Blockade: Salamis");
    byzantium.sees("blockades Salamis");
    run_until("Week 3, day 1");
    persia.sees("Week 3, day 1");
    assert_has(&persia.map_text(), "blockade");
    byzantium.look("blockade");
}
