//! Every kind of order, given on a phone by touch alone, and one by keyboard. A table is laid out by touch in
//! `on_the_same_ground`, and a type of unit is chosen in `a_year`.

use serde_json::json;

use super::driver::Driver;
use super::window::{DESKTOP, PHONE, Window};
use crate::support::program::{Program, Server};

/// A seat's link in a new campaign, which is called after its scenario.
fn seat(program: &Program, server: &Server, scenario: &str, name: &str) -> String {
    program.ok(&["new", scenario, "--scenario", scenario, "--seed", "1"]);
    let seats = program.ok(&["seats", scenario]);
    let link = seats.lines().find(|line| line.starts_with(name)).and_then(|line| line.split("/play/").nth(1));
    format!("{}/play/{}", server.origin, link.unwrap().split_whitespace().next().unwrap())
}

impl Window {
    /// Opens an order's form, picks or writes what is given with a label, ticks what is not, and sends it.
    pub fn give(&self, order: &str, slots: &[(&str, &str)], understood: &str) {
        self.unfold(order);
        for &(label, words) in slots {
            if label.is_empty() { self.press(words) } else { self.fill(label, words) }
        }
        self.press_button(order);
        self.sees(understood);
    }
}

#[test]
fn routes_sides_forces_and_letters_on_a_map_of_points() {
    let (program, driver) = (Program::with_three_rivals(), Driver::start());
    let server = program.serve();
    let phone = driver.open(&program.link(&server, "Whites"), PHONE);
    phone.spread_fingers([180, 250]);
    phone.stroke(json!([260, 250, 120, 200]));
    phone.tap_force("White Guard");
    phone.give("If attacked", &[("It will", "retreat")], "White Guard will retreat");
    phone.give("Where to retreat", &[("", "Gura"), ("", "Stlojia")], "prefers to retreat to Gura");
    phone.give("Move after an ally", &[("After", "Red Army")], "moves after Red Army");
    phone.tap_place("Gura");
    assert_eq!(phone.faults(), [""; 0]);
    phone.press("Move: Gura");
    phone.sees("White Guard at Molsensk moves to Gura");

    phone.tab("Orders");
    phone.give("Grant passage or supply", &[("Grant", "supply"), ("", "Tiger Army")], "supply to Tiger Army");
    phone.press("Withdraw");
    phone.sees("Withdrawn: If attacked");
    assert_eq!(phone.faults(), [""; 0]);
    phone.write_to("Warlord");
    phone.sees("Letters today: 0 of the 1 allowed");
    phone.fill("Your letter", "Leave me the west.");
    phone.press("Send a letter");
    phone.sees("Letters today: 1 of the 1 allowed");

    phone.go(&seat(&program, &server, "back-of-beyond", "The Baron"));
    phone.press("Show me");
    phone.fill("Units", "3 infantry, 1 heavy infantry, 1 cavalry and 1 artillery");
    phone.press("Choose units");
    phone.sees("musters 3 infantry, 1 heavy infantry, 1 cavalry and 1 artillery");
    phone.tap_order("Troika");
    phone.sees("deploys at Troika");
}

#[test]
fn units_numbers_pins_and_a_plan_in_a_blind_game() {
    let (program, driver) = (Program::new(), Driver::start());
    let server = program.serve();
    let phone = driver.open(&seat(&program, &server, "bluffsburg", "Abbott"), PHONE);
    phone.tap_force("Abbott's Brigade");
    phone.give("Leave a garrison", &[("Unit", "8th Missouri")], "detaches 8th Missouri");
    phone.give("Embark chosen units", &[("", "12th Illinois")], "embarks with 12th Illinois");
    phone.tap_force("Abbott's Brigade");
    phone.give("Wait", &[("Turns", "2")], "waits 2 turns");
    phone.tap_force("Abbott's Brigade");
    phone.tap_place("Holly Grove");
    phone.press("Then march");
    phone.sees("Then Abbott's Brigade");

    phone.tap_mark(r#".place[data-place="Osage"] .target"#);
    phone.has_open("Osage");
    phone.give("Pin a note", &[("Your note", "A good landing")], "Done.");
    assert!(phone.map_text().contains("A good landing"));
    assert_eq!(phone.faults(), [""; 0]);
}

#[test]
fn squares_alliances_and_moves_at_the_board() {
    let (program, driver) = (Program::new(), Driver::start());
    let server = program.serve();
    let phone = driver.open(&seat(&program, &server, "lines-of-communication", "Blue"), PHONE);
    phone.tap_force("3rd Blue");
    phone.tap_square("2903");
    phone.fill("How", "on foot");
    phone.press("March: 2903");
    phone.sees("marches to 2903, on foot");

    phone.go(&seat(&program, &server, "napoleonic", "Napoleon"));
    phone.tap_force("The Guard");
    phone.give("Forced march", &[], "Understood");
    phone.tab("Orders");
    phone.give("Offer or accept an alliance", &[("With", "Austria")], "Austria");

    phone.go(&seat(&program, &server, "qaam", "The Horde"));
    program.ok(&["order", "qaam", "--as", "Empire", "Qa'am moves to Awan with 1 heavy infantry"]);
    program.ok(&["order", "qaam", "--as", "Empire", "done"]);
    phone.sees("Move your stands");
    phone.tap_force("Reserve (Horde)");
    phone.tap_order("Awan");
    phone.sees("on to Awan");
    phone.press("Done");
    phone.sees("Name a stand for round 1");
    assert_eq!(phone.faults(), [""; 0]);
    phone.pick_stand(1);
    phone.with(r#"//*[@id="wanted"][not(contains(., "Name a stand for round 1"))]"#, |_| Ok(()));
}

#[test]
fn a_march_is_ordered_by_keyboard() {
    let (program, driver) = (Program::with_three_rivals(), Driver::start());
    let server = program.serve();
    let laptop = driver.open(&program.link(&server, "Whites"), DESKTOP);
    laptop.key_in("Next: White Guard", "\n");
    laptop.has_open("White Guard");
    laptop.key_in("Move", "\n");
    laptop.key_in("Choose…", "G");
    laptop.key_in("Move", "\n");
    laptop.sees("White Guard at Molsensk moves to Gura");
}
