//! A year of Back of Beyond with three seats and the umpire, from the host's link on.

use super::driver::Driver;
use super::run_turn;
use super::window::{DESKTOP, PHONE, Window};
use crate::support::program::{Program, assert_lacks};

fn fight_at_pyrohy(umpire: &Window) {
    umpire.press("Brief and result: Pyrohy");
    umpire.sees("12 riflemen and 1 machine-gun team");
    umpire.press("Name the scenario");
    umpire.fill("Tabletop scenario", "5, Bridgehead");
    umpire.press_button("Name the scenario");
    umpire.sees("One Hour Wargames; 5, Bridgehead");
    umpire.look("brief");
    umpire.press("Won by The Baron");
    umpire.fill("Lost by 1st Infantry of White Guard", "2");
    umpire.fill("Lost by 1st Cavalry of Red Army", "1");
    umpire.fill("Your own dice, if you have rolled any", "1 6  1 2 3");
    umpire.press("Preview the result");
    umpire.sees("White Guard recovers 1 SP of the 2 SP");
    umpire.look("preview");
    umpire.press("Enter this result");
    umpire.sees("The results of Winter 1917 are published.");
}

#[test]
fn three_commanders_and_an_umpire_play_a_year() {
    let (program, driver) = (Program::new(), Driver::start());
    let server = program.serve();

    let umpire = driver.open(&server.host_link, DESKTOP);
    umpire.look("host");
    umpire.press("Play The Back of Beyond");
    for absent in ["Brigadier", "Ataman", "Partisan", "Governor"] {
        umpire.fill(&format!("Who plays The {absent}"), "Not playing");
    }
    umpire.press("Start the campaign");
    let baron = driver.open(&umpire.value("The link for The Baron"), DESKTOP);
    let commissar = driver.open(&umpire.value("The link for The Commissar"), PHONE);
    let marshal = driver.open(&umpire.value("The link for The Marshal"), PHONE);

    for (commander, place) in [(&baron, "Troika"), (&commissar, "Pyrohy"), (&marshal, "Bashkent")] {
        commander.tap_order(place);
        commander.sees(&format!("deploys at {place}"));
    }
    run_turn(&umpire, "", "Waiting for orders");

    // Winter 1917: a letter and a battle. The players' pages follow the campaign by themselves.
    baron.sees("Give your orders");
    baron.tap_force("White Guard");
    baron.tap_order("Pyrohy");
    baron.sees("White Guard at Troika moves to Pyrohy");
    baron.look("commander");
    commissar.sees("Give your orders");
    commissar.write_to("The Marshal");
    commissar.fill("Your letter", "Let us divide the steppe.");
    commissar.press("Send a letter");
    commissar.sees("Sent by The Commissar to The Marshal");
    run_turn(&umpire, "4", "Waiting for the battle of Pyrohy");
    umpire.look("desk");
    marshal.sees("Letters 1 unread");
    marshal.write_to("The Commissar");
    marshal.sees("Let us divide the steppe.");
    marshal.tab("News");
    assert_lacks(&marshal.text(), "attacks");
    fight_at_pyrohy(&umpire);
    commissar.tab("News");
    commissar.sees("White Guard takes Pyrohy");

    // 1918: a neutral city holds out in Spring and falls in Summer.
    marshal.sees("White Guard takes Pyrohy");
    marshal.tap_force("Tiger Army");
    marshal.tap_order("Wurumchi");
    marshal.sees("Tiger Army at Bashkent moves to Wurumchi");
    run_turn(&umpire, "4  3 3 3 3 3 3", "The results of Spring 1918");
    marshal.sees("Wurumchi holds out");
    marshal.look("commander-phone");
    marshal.tap_force("Tiger Army");
    marshal.unfold("Go on with the siege");
    marshal.press_button("Go on with the siege");
    marshal.sees("Your orders are in");
    run_turn(&umpire, "4  2 2 2 2 2 2", "The results of Summer 1918");
    marshal.sees("Wurumchi falls to Tiger Army: rolled 4 (the umpire's dice), +1 second turn of siege; 5 needed.");
    run_turn(&umpire, "", "Waiting for winter orders");

    // Five cities pay 50. The army idled in 1917 and then lost 6, so it is 18 short, and a tank costs 20.
    marshal.sees("Rest and recruit");
    marshal.press("See what you can do");
    marshal.press("Tiger Army");
    marshal.unfold("Raise a unit");
    marshal.fill("Type", "tank");
    marshal.press_button("Raise a unit");
    marshal.sees("Tiger Army buys tank");
    marshal.look("winter-phone");
    run_turn(&umpire, "", "Waiting for the commanders to deploy");
    marshal.tab("News");
    marshal.sees("Tiger Army raises 1st Tank, for 20 RP.");
    marshal.tab("Forces");
    marshal.sees("In hand: 12 RP.");

    marshal.tab("More");
    marshal.press("Gazette");
    marshal.press("Summer 1918");
    marshal.sees("Wurumchi falls");
    marshal.look("gazette-phone");
}
