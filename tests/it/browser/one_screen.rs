//! The commander's screen on a phone: one screen in every scenario, which keeps its reader's place.

use serde_json::json;

use super::driver::Driver;
use super::window::PHONE;
use crate::support::program::{Program, assert_has};

const CONTROLS_IN_SIGHT: &str = "
    const isInSight = (control) => {
        const { x, y, width, height } = control.getBoundingClientRect();
        return control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    };
    const controls = [...document.querySelectorAll('a, button, input, select, textarea, summary')];
    return [document.documentElement.scrollHeight, controls.filter((it) => !it.closest('.board') && isInSight(it)).length]";

#[test]
fn in_the_thick_of_every_scenario_it_is_one_screen_with_few_controls() {
    let (program, driver) = (Program::new(), Driver::start());
    let server = program.serve();
    let phone = driver.open(&server.origin, PHONE);
    for (scenario, whole) in galloper_club::bundled::scenarios() {
        program.ok(&["new", scenario, "--scenario", scenario, "--seed", "1"]);
        (0..3).for_each(|_| drop(program.ok(&["advance", scenario, "--quick-battles"])));
        let seats = program.ok(&["seats", scenario]);
        let link = seats.split("/play/").nth(1).unwrap().split_whitespace().next().unwrap();
        phone.go(&format!("{}/play/{link}", server.origin));
        for sheet in ["the map", "a card"] {
            let [height, controls]: [u32; 2] = serde_json::from_value(phone.script(CONTROLS_IN_SIGHT)).unwrap();
            assert!(height <= PHONE.1 && controls <= 15, "{scenario}, {sheet}: {height} px, {controls} controls");
            phone.look(&format!("{scenario}-{}", sheet.replace(' ', "-")));
            phone.tab(if whole.setup.rules.has_rounds() { "Games" } else { "Forces" });
            phone.tap(r#"//*[@id="sheet"]//ul[@class="rows"]//a"#);
            phone.with(r#"//*[@id="sheet"][contains(@class, "low")]"#, |_| Ok(()));
        }
    }
}

#[test]
fn a_live_update_keeps_the_pan_the_card_and_what_is_typed_and_the_victor_is_the_first_news() {
    let (program, driver) = (Program::with_three_rivals(), Driver::start());
    let server = program.serve();
    let phone = driver.open(&program.link(&server, "Whites"), PHONE);
    let at_first = phone.in_sight();
    phone.spread_fingers([180, 250]);
    let closer = phone.in_sight();
    assert!(closer[2] < at_first[2] * 0.7, "{at_first:?} {closer:?}");
    phone.stroke(json!([200, 250, 140, 250]));
    assert!(phone.in_sight()[0] > closer[0]);

    phone.write_to("The umpire");
    phone.fill("Message", "Half a thought");
    phone.script("document.activeElement.blur()");
    let panned = phone.in_sight();
    program.ok(&["umpire", "test", "write to Whites: Look to your left"]);
    phone.sees("Look to your left");
    assert_eq!((phone.in_sight(), phone.value("Message")), (panned, "Half a thought".into()));

    phone.tap_force("White Guard");
    program.ok(&["umpire", "test", "write to Whites: And to your right"]);
    phone.sees("Letters 1 unread");
    phone.has_open("White Guard");
    assert_eq!(phone.faults(), [""; 0]);

    program.amend("put Red Army at Pyrohy");
    program.order("Whites", "White Guard moves to Pyrohy");
    program.ok(&["advance", "test", "--quick-battles"]);
    phone.with(r#"//*[@class="headlines"]/p[1][contains(., " beats ") or contains(., "is drawn")]"#, |_| Ok(()));
    phone.reload();
    assert_eq!(phone.script("return document.querySelector('.headlines')"), json!(null), "it is played once");
}

#[test]
fn time_slides_forward_and_an_order_that_would_come_to_nothing_says_why() {
    let (program, driver) = (Program::new(), Driver::start());
    program.ok(&["new", "test", "--scenario", "napoleonic", "--seed", "1"]);
    program.amend("set the house counter fatigue for The Guard to 6");
    program.order("Napoleon", "The Guard marches to Naumburg");
    let server = program.serve();
    let phone = driver.open(&program.link(&server, "Napoleon"), PHONE);
    phone.tap_force("The Guard");
    phone.sees("Forced march Not now: it needs that its fatigue is less than 5.");

    phone.press("×");
    phone.with(r#"//*[@id="sheet"][contains(@class, "closed")]"#, |_| Ok(()));
    let slide = "const { x, y, width, height } = document.querySelector('.forecast input').getBoundingClientRect();
        return [x + 6, y + height / 2, x + width - 2, y + height / 2]";
    phone.stroke(phone.script(slide));
    phone.sees("After Week 1");
    // III Corps stands at Naumburg.
    let spots = "return ['.ghosts > g', '[data-force=\"III Corps\"]'].map((it) => document.querySelector(it).transform.baseVal[0].matrix)
        .map(({ e, f }) => [Math.round(e), Math.round(f)])";
    let spots = phone.script(spots);
    assert_eq!(spots[0], spots[1]);
    phone.tab("Orders");
    assert_has(&phone.text(), "The Guard should be at Naumburg by the end of Week 1");
}
