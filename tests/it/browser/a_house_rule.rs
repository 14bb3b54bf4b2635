//! An umpire writes house rules by picking from lists, and changes one of those and a number in play.

use super::driver::Driver;
use super::run_turn;
use super::window::{DESKTOP, PHONE, Window};
use crate::support::program::{Program, assert_has, assert_lacks, named};
use crate::support::scenario_text;

/// Works the forms, waiting for each change to be saved.
struct Forms<'a> {
    window: &'a Window,
    changes: u32,
}

impl Forms<'_> {
    fn has_saved(&mut self) {
        self.changes += 1;
        self.window.has_saved(self.changes);
    }

    fn begin(&mut self, name: &str, button: &str) {
        self.window.fill("Its name, such as Rain", name);
        self.window.press(button);
        self.has_saved();
    }

    fn pick(&mut self, picks: &[(&str, &str)]) {
        for (list, line) in picks {
            self.window.fill(list, line);
            self.has_saved();
        }
    }

    fn write(&mut self, label: &str, words: &str) {
        self.window.retype(label, words);
        self.has_saved();
    }
}

#[test]
fn an_order_and_a_rule_that_looks_about_it_are_picked_from_lists_on_a_phone_and_one_is_changed_in_play() {
    let (program, driver) = (Program::new(), Driver::start());
    let server = program.serve();
    program.put("rivals.toml", scenario_text("three-rivals"));
    let umpire = driver.open(&server.host_link, PHONE);
    umpire.press("Open a scenario file in the editor");
    umpire.upload("A .toml file", &program.file("rivals.toml"));
    umpire.press("Open it");
    umpire.press("House rules");

    let mut forms = Forms { window: &umpire, changes: 0 };
    forms.begin("Support", "Add a rule");
    forms.pick(&[("When", "before a battle"), ("If", "there are any"), ("If, whose", "enemy")]);
    forms.pick(&[("If, narrow it", "only those within"), ("Add an effect", "Give a battle modifier")]);
    forms.begin("Bribery", "Add an order");
    forms.pick(&[("For", "each side"), ("Have the order name", "a place"), ("More for this rule", "Give it a price")]);
    forms.pick(&[("Add an effect", "Change a place's holder")]);
    umpire.sees("enemy forces within 1");
    umpire.look("house-rules-phone-list");
    umpire.press("The cookbook");
    umpire.press("Take it");
    forms.has_saved();
    umpire.look("house-rule-phone-form");

    umpire.press("Start a campaign");
    umpire.fill("The campaign's name", "test");
    umpire.press("Start the campaign");
    umpire.press("Go to your desk");
    umpire.press("Rules");
    umpire.press("Add or change a house rule");
    umpire.press("Change Support");
    umpire.retype("Modifier, the number", "-2");
    umpire.sees("-2");
    umpire.reload();
    assert_eq!(umpire.value("Modifier, the number"), "-2");
    assert_lacks(&program.ok(&["rules", "test"]), "in battle is -2");
    umpire.look("house-rule-in-play");
    umpire.fill("Reason, for the log", "Too mild");
    umpire.press("Put it in force");
    umpire.sees("It is in force");
    assert_has(&program.ok(&["log", "test", "--as", "Reds"]), "in battle is -2");
}

#[test]
fn rain_is_added_through_the_form_halves_a_march_and_explains_itself() {
    let (program, driver) = (Program::new(), Driver::start());
    let server = program.serve();
    program.put("plain.toml", scenario_text("hex-plain"));
    let umpire = driver.open(&server.host_link, DESKTOP);
    umpire.press("Open a scenario file in the editor");
    umpire.upload("A .toml file", &program.file("plain.toml"));
    umpire.press("Open it");

    umpire.press("Rules");
    umpire.press("Supply");
    umpire.fill("Supply", "None");
    umpire.has_saved(1);
    umpire.press("Sequence");
    umpire.fill("Sequence", "Together");
    umpire.has_saved(2);
    umpire.look("mix");

    let mut forms = Forms { window: &umpire, changes: 2 };
    umpire.press("House rules");
    forms.begin("Rain", "Add a table");
    forms.pick(&[("Add an effect", "Change the pace"), ("On a roll of", "1"), ("Up to a roll of", "to 2")]);
    forms.pick(&[("Add an effect", "Tell someone")]);
    forms.write("The words", "It rains.");
    umpire.sees("roll d6: on 1 to 2, marches go at 50% of the pace for the turn and everyone is told");
    umpire.press("Try it");
    umpire.sees("Rain: It rains: rolled");
    umpire.look("house-rule");

    umpire.press("Start a campaign");
    umpire.fill("The campaign's name", "test");
    umpire.press("Start the campaign");
    umpire.press("Go to your desk");
    run_turn(&umpire, "", "Waiting for orders");
    // The day's weather is rolled as the day before ends: dry for the second day, and wet for the third.
    run_turn(&umpire, "6", "day 2");
    program.amend("put 1st Persian at 0901");
    program.order("Persia", "1st Persian marches to 0101");
    umpire.reload();
    run_turn(&umpire, "2", "day 3");
    let at = || named(&program.shown(None)["forces"], "1st Persian")["at"].clone();
    assert_eq!(at(), "W-7", "cavalry make two hexes on a dry day");
    umpire.sees("Rain: every force marches at 50% of the pace this turn: rolled 2 (the umpire's dice)");
    let persia = driver.open(&program.link(&server, "Persia"), PHONE);
    persia.sees("Rain: It rains: rolled 2");
    run_turn(&umpire, "5", "day 4");
    assert_eq!(at(), "W-6", "and one in the rain");

    umpire.press("Rules");
    umpire.press("Change a number");
    umpire.fill("Setting", "Points horse is 2");
    umpire.fill("Its new value", "3");
    umpire.fill("Reason, for the log", "Better horses");
    umpire.press_button("Change it");
    umpire.sees("house rule Points horse is 3");
    umpire.look("rules-changed");
    persia.sees("movement.allowance.points.horse is now 3");
    persia.tab("News");
    persia.unfold("Rain: every force");
    persia.press("HOUSE-1");
    persia.sees("house rule Rain. At the start of each turn, roll d6");
    persia.look("house-rules-phone");
}
