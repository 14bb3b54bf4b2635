//! Places, reinforcements and players that come in mid-campaign.

use crate::support::program::{Program, assert_has, assert_lacks, named};

#[test]
fn a_new_place_and_a_new_side_are_logged_played_with_and_exported() {
    let program = Program::with_three_rivals();
    program.ok(&["advance", "test", "--quick-battles"]);
    program.amend("add the place New Harbin beside Gura");
    program.amend("side The Greens enters the campaign at New Harbin with 3 infantry");
    program.amend("raise Volunteers for The Greens at New Harbin with 1 cavalry");
    assert_has(&program.ok(&["seats", "test"]), "The Greens");
    assert_eq!(named(&program.shown(Some("Greens"))["places"], "New Harbin")["holder"], "The Greens");

    program.order("Greens", "Volunteers moves to Gura");
    assert_has(&program.ok(&["advance", "test", "--quick-battles"]), "Volunteers");
    assert_has(&program.ok(&["verify", "test"]), "Add the place New Harbin beside Gura");
    program.ok(&["export", "test", "-o", "all.json"]);
    program.ok(&["import", "all.json", "--name", "copy"]);
    assert_has(&program.ok(&["show", "copy"]), "New Harbin");
}

#[test]
fn a_player_whose_joining_was_undone_can_join_again() {
    let program = Program::new();
    program.ok(&["new", "test", "--scenario", "ancients"]);
    program.ok(&["advance", "test"]);
    program.amend("add the town Dara at M-32");
    program.amend("seat Narses joins Byzantium at Antioch with 4 infantry");
    program.ok(&["back", "test", "--reason", "He cannot come after all"]);
    assert_lacks(&program.ok(&["seats", "test"]), "Narses");
    assert_has(&program.ok(&["log", "test"]), "Narses joins the campaign");

    program.amend("seat Narses joins Byzantium at Antioch with 4 infantry");
    program.order("Narses", "Narses' Force marches to Edessa");
    program.ok(&["advance", "test"]);
    assert_eq!(named(&program.shown(Some("Narses"))["forces"], "Narses' Force")["at"], "Edessa");
    program.ok(&["verify", "test"]);
}
