//! A form acts only on what its sender can see, once, and what he typed outlives a lost connection.

use super::driver::Driver;
use super::window::PHONE;
use crate::support::program::{Program, assert_has};

#[test]
fn a_draft_is_put_back_in_sight_and_only_for_its_own_turn_and_scenario() {
    let (program, driver) = (Program::with_three_rivals(), Driver::start());
    let server = program.serve();
    let umpire = driver.open(&program.link(&server, "The umpire"), PHONE);
    let quick = "const box = document.querySelector('[name=quick]'); return [box.checked, box.checkVisibility()]";
    umpire.press("Your own dice");
    umpire.press("Settle any battles");
    umpire.reload();
    assert_eq!(umpire.script(quick), serde_json::json!([true, true]));
    program.ok(&["advance", "test"]);
    umpire.reload();
    assert_eq!(umpire.script(quick), serde_json::json!([false, false]));

    umpire.go(&format!("{}/new?scenario=ancients", server.host_link));
    umpire.fill("The campaign's name", "The Persian War");
    umpire.go(&format!("{}/new?scenario=qaam", server.host_link));
    assert_has(&umpire.value("The campaign's name"), "Qa'am");

    umpire.script("document.querySelector('[name=variant]').click()");
    let variant = umpire.script("return document.querySelector('[name=variant]').value");
    umpire.look("a-new-campaign-phone");
    umpire.press("Play solo");
    umpire.sees("At the board");
    program.ok(&["new", "varied", "--scenario", "qaam", "--variant", variant.as_str().unwrap()]);
    program.ok(&["new", "plain", "--scenario", "qaam"]);
    let solo = program.ok(&["list"]).lines().nth(1).unwrap().split(':').next().unwrap().to_owned();
    let [solo, varied, plain] = [&*solo, "varied", "plain"].map(|name| program.ok(&["rules", name, "--settings"]));
    assert!(solo == varied && varied != plain);
}

#[test]
fn a_double_tap_ends_one_turn() {
    let (program, driver) = (Program::new(), Driver::start());
    program.put("near.toml", crate::support::scenario_text("three-rivals"));
    program.ok(&["new", "test", "--scenario", "near.toml", "--solo", "Whites", "--seed", "7"]);
    let server = program.serve();
    let player = driver.open(&program.link(&server, "Whites"), PHONE);
    // The second tap lands on the button of the next turn's page, and the clock says that it came at once.
    let taps = "const now = Date.now(); Date.now = () => now;
        const tap = () => document.querySelector('[data-form=solo] button').click();
        const watcher = new MutationObserver(() => {
            watcher.disconnect();
            setTimeout(() => {
                tap();
                document.querySelector('main').append(document.querySelector('form[aria-busy]') ? 'Sent twice' : 'Sent once');
            });
        });
        watcher.observe(document.querySelector('.commander'), { childList: true });
        tap();";
    player.script(taps);
    player.sees("Sent once");
    assert_eq!(program.shown(Some("Whites"))["turn"], "Spring 1918");
}

#[test]
fn losses_are_still_there_if_the_network_drops_as_they_are_sent() {
    let (program, driver) = (Program::with_three_rivals(), Driver::start());
    program.ok(&["arrange", "test", "players-report=yes"]);
    program.amend("put Red Army at Pyrohy");
    program.order("Whites", "White Guard moves to Pyrohy");
    program.ok(&["advance", "test"]);
    let server = program.serve();
    let player = driver.open(&program.link(&server, "Whites"), PHONE);
    player.press("Brief and result");
    player.sees("The battle of Pyrohy");
    let loss = "const box = document.querySelector('[data-form^=result] input[type=number]');";
    let page = player.script("return location.href");
    player.script(&format!("{loss} box.value = '7'; box.dispatchEvent(new Event('input', {{ bubbles: true }}))"));
    // All that the page's own script sees of a request that is lost.
    player
        .script("document.querySelector('[data-form^=result]').dispatchEvent(new Event('submit', { bubbles: true }))");
    player.go(page.as_str().unwrap());
    assert_eq!(player.script(&format!("{loss} return box.value")), "7");
}
