//! A year of Back of Beyond with three seats and the umpire, from the host's link on.

use super::run_turn;
use super::window::{DESKTOP, Driver, PHONE, Window};
use crate::support::program::{Program, assert_lacks};

async fn fight_at_pyrohy(umpire: &Window) {
    umpire.press("Brief and result: Pyrohy").await;
    umpire.sees("12 riflemen and 1 machine-gun team").await;
    umpire.press("Name the scenario").await;
    umpire.fill("Tabletop scenario", "5, Bridgehead").await;
    umpire.press_button("Name the scenario").await;
    umpire.sees("One Hour Wargames; 5, Bridgehead").await;
    umpire.look("brief").await;
    umpire.press("Won by The Baron").await;
    umpire.fill("Lost by 1st Infantry of White Guard", "2").await;
    umpire.fill("Lost by 1st Cavalry of Red Army", "3").await;
    umpire.fill("Your own dice, if you have rolled any", "1 6  1 2 3").await;
    umpire.press("Preview the result").await;
    umpire.sees("White Guard recovers 1 SP of the 2 SP").await;
    umpire.look("preview").await;
    umpire.press("Enter this result").await;
    umpire.sees("The results of Winter 1917 are published.").await;
}

#[tokio::test]
async fn three_commanders_and_an_umpire_play_a_year() {
    let (program, driver) = (Program::new(), Driver::start());
    let server = program.serve();

    let umpire = driver.open(&server.host_link, DESKTOP).await;
    umpire.look("host").await;
    umpire.press("Play The Back of Beyond").await;
    for absent in ["Brigadier", "Ataman", "Partisan", "Governor"] {
        umpire.fill(&format!("Who plays The {absent}"), "Not playing").await;
    }
    umpire.press("Start the campaign").await;
    let baron = driver.open(&umpire.value("The link for The Baron").await, DESKTOP).await;
    let commissar = driver.open(&umpire.value("The link for The Commissar").await, PHONE).await;
    let marshal = driver.open(&umpire.value("The link for The Marshal").await, PHONE).await;

    for (commander, place) in [(&baron, "Troika"), (&commissar, "Pyrohy"), (&marshal, "Bashkent")] {
        commander.tap_order(place).await;
        commander.sees(&format!("deploys at {place}")).await;
    }
    run_turn(&umpire, "", "Waiting for orders").await;

    // Winter 1917: a letter and a battle. The players' pages follow the campaign by themselves.
    baron.sees("Give your orders").await;
    baron.tap_force("White Guard").await;
    baron.tap_order("Pyrohy").await;
    baron.sees("White Guard at Troika moves to Pyrohy").await;
    baron.look("commander").await;
    commissar.sees("Give your orders").await;
    commissar.press("Send a letter").await;
    commissar.fill("To", "The Marshal").await;
    commissar.fill("Your letter", "Let us divide the steppe.").await;
    commissar.press_button("Send a letter").await;
    commissar.sees("Sent by The Commissar to The Marshal").await;
    run_turn(&umpire, "4", "Waiting for the battle of Pyrohy").await;
    umpire.look("desk").await;
    marshal.sees("Let us divide the steppe.").await;
    assert_lacks(&marshal.text().await, "attacks");
    fight_at_pyrohy(&umpire).await;
    commissar.sees("White Guard takes Pyrohy").await;

    // 1918: a neutral city holds out in Spring and falls in Summer.
    marshal.sees("White Guard takes Pyrohy").await;
    marshal.tap_force("Tiger Army").await;
    marshal.tap_order("Wurumchi").await;
    marshal.sees("Tiger Army at Bashkent moves to Wurumchi").await;
    run_turn(&umpire, "4  3 3 3 3 3 3", "The results of Spring 1918").await;
    marshal.sees("Wurumchi holds out").await;
    marshal.look("commander-phone").await;
    run_turn(&umpire, "4  2 2 2 2 2 2", "The results of Summer 1918").await;
    marshal
        .sees("Wurumchi falls to Tiger Army: rolled 4 (the umpire's dice), +1 second turn of siege; 5 needed.")
        .await;
    run_turn(&umpire, "", "Waiting for winter orders").await;

    // Five cities pay 50. The army idled in 1917 and then lost 6, so it is 18 short, and a tank costs 20.
    marshal.sees("Rest and recruit").await;
    marshal.press("Raise a unit").await;
    marshal.fill("Type", "tank").await;
    marshal.press_button("Raise a unit").await;
    marshal.sees("Tiger Army buys tank").await;
    marshal.look("winter-phone").await;
    run_turn(&umpire, "", "Waiting for the commanders to deploy").await;
    marshal.sees("Tiger Army raises 1st Tank, for 20 RP.").await;
    marshal.sees("In hand: 12 RP.").await;

    marshal.press("Gazette").await;
    marshal.press("Summer 1918").await;
    marshal.sees("Wurumchi falls").await;
    marshal.look("gazette-phone").await;
}
