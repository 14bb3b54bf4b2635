//! The cookbook's orders and choices are given by tapping, and the umpire changes a rule and ends the campaign.

use super::driver::Driver;
use super::run_turn;
use super::window::{DESKTOP, PHONE};
use crate::house_rules::recipe;
use crate::support::program::Program;
use crate::support::scenario_text;

#[test]
fn each_kind_of_order_and_choice_is_given_on_a_phone() {
    let (program, driver) = (Program::new(), Driver::start());
    let recipes = [
        "Levies",
        "Conquest by points",
        "Events by turns",
        "Claims",
        "Rations and convoys",
        "Foraging and revolt",
        "Troops on order",
    ];
    program.put("marches.toml", scenario_text("the-marches") + &recipes.map(recipe).concat());
    program.ok(&["new", "test", "--scenario", "marches.toml"]);
    program.amend("set the money of West to 20");
    program.amend("set the house counter points for West to 1");
    let server = program.serve();
    let west = driver.open(&program.link(&server, "West"), PHONE);
    let choose = || west.tap(r#"//button[normalize-space()="Choose"]"#);
    west.sees("Events: make your choice");
    west.fill("Event", "Desertion");
    west.look("a-choice");
    choose();
    west.fill("Rival", "East");
    choose();
    west.sees("Desertion: East Army loses 6 SP");
    program.order("East", "decide Events with Drafts");

    west.sees("Give your orders");
    let order = |name: &str, fields: &[(&str, &str)], read_back: &str| {
        west.unfold(name);
        fields.iter().for_each(|(label, value)| west.fill(label, value));
        west.look(&format!("ordering-{name}"));
        west.press_button(name);
        west.sees(read_back);
    };
    west.tab("Orders");
    order("Levy", &[("Muster", "Aston")], "Carry out Levy at Aston");
    order("Annexation", &[("Prize", "0303")], "Carry out Annexation at 0303");
    order("Claim", &[("Claimed town", "Holt")], "Carry out Claim on Holt");
    order("New army", &[("Garrison", "Brill")], "Carry out New army at Brill");
    west.tap_square("Aston");
    order("Convoy", &[("Terminus", "Cray"), ("Load", "3")], "Carry out Convoy from Aston to Cray with 3");
    west.tab("Forces");
    west.press("West Army");
    west.sees("rations 4");
    order("Foraging", &[], "West Army carries out Foraging");

    let umpire = driver.open(&program.link(&server, "The umpire"), DESKTOP);
    run_turn(&umpire, "1 1 2", "choosing");
    for news in [
        "West Levy is raised at Aston",
        "0303 passes to West",
        "stores for Cray is now 11",
        "fodder for West Army is now 19",
        "in 3 turns",
    ] {
        umpire.sees(news);
    }
    umpire.press("Amend");
    umpire.press("Change Levy");
    umpire.script(
        "const box = document.querySelector('details[open] textarea'); box.value = box.value.replace('/ 3', '/ 2')",
    );
    umpire.fill("Reason, for the log", "Too few troops");
    umpire.look("changing-a-rule");
    umpire.press_button("Change the rule");
    west.tab("News");
    west.sees("places held divided by 2");

    umpire.press("End the campaign");
    umpire.tap(r#"//input[@type="checkbox"][@value="East"]"#);
    umpire.with(r#"//form[@data-form="end-campaign"]//input[@name="reason"]"#, |input| {
        input.send_keys("The club is closing")
    });
    umpire.look("ending");
    umpire.press_button("End the campaign");
    west.sees("The campaign is over, and won by East");
}
