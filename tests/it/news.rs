//! Reports as a player and a reader of the gazette get them.

use crate::support::http::get;
use crate::support::program::{Program, assert_has, assert_lacks};

#[test]
fn the_gazette_leads_with_the_battle_and_keeps_its_dice_out_of_the_story() {
    let program = Program::with_three_rivals();
    program.amend("put Red Army at Pyrohy");
    program.order("Whites", "White Guard moves to Pyrohy");
    program.ok(&["advance", "test"]);
    program.ok(&["result", "test", "--winner", "Whites", "--loss", "Red Army: 1st Infantry 3"]);
    program.ok(&["gazette", "test", "-o", "issue.html"]);
    let issue = program.text("issue.html");
    assert_has(&issue, "</h1><h2>White Guard beats Red Army at Pyrohy, losing no SP to the enemy's 3 SP</h2>");
    assert_lacks(&issue, "rolled");
}

#[test]
fn a_planted_sighting_is_never_in_the_gazette() {
    let program = Program::new();
    program.ok(&["new", "test", "--scenario", "bluffsburg", "--seed", "1"]);
    program.ok(&["arrange", "test", "gazette-behind=1"]);
    program.amend("tell Moore that 900 enemy are at Osage, according to a farmer");
    (0..3).for_each(|_| drop(program.ok(&["advance", "test"])));
    let server = program.serve();
    assert_has(&get(&program.link(&server, "Moore")).1, "Word comes from");
    let first_issue = get(&format!("{}?turn=0", program.link(&server, "The gazette"))).1;
    assert_has(&first_issue, "Tate");
    assert_lacks(&first_issue, "Word comes from");
}

#[test]
fn an_unnamed_square_is_told_by_the_nearest_place_with_a_name() {
    let theatre = &galloper_club::bundled::scenario("ancients").unwrap().setup.theatre.clone();
    let (edessa, lattice) = (theatre.find_place("Edessa").unwrap(), theatre.map.grid.as_ref().unwrap().lattice);
    let below = galloper_view::PlaceId::at(edessa.index() + lattice.columns as usize);
    assert_eq!(theatre.place_in_full(edessa), "Edessa");
    assert_eq!(theatre.place_in_full(below), format!("{} (1 square south of Edessa)", theatre.place_name(below)));
}

#[test]
fn the_gazettes_map_marks_the_turns_battles_and_a_siege_is_one_story() {
    let program = Program::with_three_rivals();
    program.amend("put White Guard at Pyrohy");
    program.amend("put Tiger Army at Bashkent");
    program.order("Warlord", "Tiger Army moves to Stlojia");
    program.ok(&["advance", "test", "--dice", "1"]);
    program.amend("put Red Army at Borschka");
    program.order("Whites", "White Guard moves to Borschka");
    program.ok(&["advance", "test", "--quick-battles"]);
    let server = program.serve();
    let issue = |turn: u8| get(&format!("{}?turn={turn}", program.link(&server, "The gazette"))).1;
    // One is in the legend.
    assert_eq!([0, 1].map(|turn| issue(turn).matches(r#"class="swords""#).count()), [0, 2]);
    let first = issue(0);
    let siege = first.split("<article").skip(1).find(|story| story.contains("Stlojia holds out")).unwrap();
    assert_has(siege.split("</summary>").next().unwrap(), "in the siege of Stlojia");
}

#[test]
fn the_last_gazette_leads_with_who_won_the_campaign() {
    let program = Program::with_three_rivals();
    program.amend("put Red Army at Pyrohy");
    for place in ["Kubassa", "Borschka", "Wei-Li", "Bashkent", "Wurumchi"] {
        program.amend(&format!("give {place} to Whites"));
    }
    program.order("Whites", "White Guard moves to Pyrohy");
    program.ok(&["advance", "test"]);
    program.ok(&["result", "test", "--winner", "Whites"]);
    program.ok(&["gazette", "test", "-o", "issue.html"]);
    assert_has(&program.text("issue.html"), "</h1><h2>The campaign is won by Whites</h2>");
}
