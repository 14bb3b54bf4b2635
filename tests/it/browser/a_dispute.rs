//! A campaign with a host who plays, a deadline and a disputed battle, from its start to its end.

use jiff::Timestamp;

use super::driver::Driver;
use super::window::{DESKTOP, PHONE, Window};
use crate::support::own_files::photograph;
use crate::support::program::Program;
use crate::support::scenario_text;

fn bring_the_deadline_to_now(host: &Window) {
    host.press("Clock");
    host.sees("Move this deadline by");
    let deadline = host.script("return Number(document.querySelector('[name=deadline]').value)").as_i64().unwrap();
    host.fill("Move this deadline by", &format!("{} seconds", deadline - Timestamp::now().as_second() - 4));
    host.press("Bring it forward");
}

#[test]
fn a_host_who_plays_runs_a_campaign_by_the_clock_through_a_dispute() {
    let (program, driver) = (Program::new(), Driver::start());
    let scenario = scenario_text("three-rivals").replace(r#"at = "Kubassa""#, r#"at = "Pyrohy""#);
    program.put("short.toml", format!("last_turn = \"Spring 1918\"\n{scenario}"));
    program.put("table.jpg", photograph());
    let server = program.serve();

    let host = driver.open(&server.host_link, DESKTOP);
    host.press("Play a scenario file of your own");
    host.upload("A .toml file", &program.file("short.toml"));
    host.press("Check it and go on");
    host.fill("The campaign's name", "test");
    host.press("I play too");
    host.fill("While a battle waits for its table", "The war goes on for 1 turn");
    host.look("new-campaign");
    host.press("Start the campaign");
    host.press("Clock");
    host.fill("Orders are due", "daily 20:00");
    host.press("Save");
    host.sees("The campaign goes by the clock");

    let [whites, reds] = ["Whites", "Reds"].map(|seat| driver.open(&program.link(&server, seat), PHONE));
    whites.tap_force("White Guard");
    whites.tap_order("Pyrohy");
    whites.sees("White Guard at Molsensk moves to Pyrohy");
    bring_the_deadline_to_now(&host);

    // The war has gone on to the next turn, and the two of them fix their game.
    whites.sees("Spring 1918");
    whites.look("battle-waits-phone");
    whites.press("Brief and result: Pyrohy");
    whites.press("Propose a date");
    let date = (Timestamp::now() + jiff::SignedDuration::from_hours(72)).strftime("%Y-%m-%dT19:30");
    whites.script(&format!("document.querySelector('[type=datetime-local]').value = '{date}'"));
    whites.press("Propose it");
    reds.press("A date is proposed: Pyrohy");
    reds.press("Agree to it");
    whites.sees("To be fought");
    host.press("Games");
    host.sees("To be fought");
    host.look("club-night");

    whites.press("Won by Whites");
    whites.fill("Lost by 1st Infantry of Red Army", "9");
    whites.fill("Lost by 1st Cavalry of White Guard", "2");
    whites.look("result-phone");
    whites.press("Enter this result");
    whites.press("A photograph and a few words");
    whites.upload("A photograph", &program.file("table.jpg"));
    whites.fill("A few words", "The horse went in at dusk.");
    whites.press("Send it to the gazette");
    whites.sees("It goes to the gazette");

    reds.sees("1st Cavalry of White Guard loses 6. That leaves 3 horsemen.");
    reds.look("confirm-phone");
    reds.press("It ended otherwise");
    assert_eq!(reds.value("Lost by 1st Infantry of Red Army"), "9");
    reds.press("Drawn");
    reds.press("Enter this result");
    reds.sees("The result is disputed.");
    reds.look("dispute-phone");

    // The campaign cannot end without the battle, and the host cannot dice his way out of it.
    host.press("Desk");
    host.press("Run the turn");
    host.press("Wait no longer");
    host.sees("still waits for his opponent");
    reds.press("Accept this one");
    reds.sees("The campaign is over");
    reds.go(&(program.link(&server, "Reds") + "/games"));
    reds.sees("it was won by Whites");
    reds.sees("The horse went in at dusk.");
    reds.press("A photograph and a few words");
    reds.fill("A few words", "We shall meet again.");
    reds.press("Send it to the gazette");
    reds.sees("Reds: We shall meet again.");
    reds.look("games-phone");
}
