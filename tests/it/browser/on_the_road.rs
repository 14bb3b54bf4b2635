//! The first morning of Waterloo on a phone: a march is tapped, stops on the road, and is turned round there.

use super::driver::Driver;
use super::run_turn;
use super::window::{DESKTOP, PHONE};
use crate::support::program::Program;

#[test]
fn a_corps_is_tapped_down_a_road_and_back() {
    let (program, driver) = (Program::new(), Driver::start());
    let server = program.serve();
    let umpire = driver.open(&server.host_link, DESKTOP);
    umpire.press("Play The Waterloo Campaign");
    umpire.press("Start the campaign");
    let zieten = driver.open(&umpire.value("The link for Zieten"), PHONE);
    zieten.tap_force("Zieten");
    zieten.tap_place("Binche");
    zieten.sees("It reaches Binche at 8.15 am");
    zieten.look("waterloo-forecast");
    zieten.press("March: Binche");
    zieten.sees("marches to Binche, by day");
    run_turn(&umpire, "", "The results of 15 June, 3 am");
    zieten.sees("a point 8 km outside Marchienne on the Binche road");
    zieten.look("waterloo-on-the-road");
    zieten.tap_force("Zieten");
    zieten.tap_order("Marchienne");
    zieten.sees("marches to Marchienne, by day");
    run_turn(&umpire, "", "The results of 15 June, 6 am");
    zieten.sees("to Marchienne, and is there at 8.00 am");
    umpire.look("waterloo-true-map");
}
