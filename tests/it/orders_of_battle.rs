//! Formations and named commanders, from the roster to the brief and back.

use crate::support::own_files::with_own_scenario;
use crate::support::program::{assert_has, assert_lacks};

#[test]
fn commanders_are_briefed_for_and_fall_or_are_transferred_in_the_result() {
    let program = with_own_scenario();
    program.ok(&["new", "test", "--scenario", "own.toml", "--seed", "1"]);
    program.amend("appoint Davout to I Corps in I Corps with rating 3");
    program.amend("put Reserve at Landshut");
    program.order("France", "I Corps marches to Landshut, by day; halt for nothing");
    program.ok(&["advance", "test"]);

    let brief = program.ok(&["brief", "test"]);
    assert_has(
        &brief,
        "  I Corps, under Davout (+3)\n    1st Division, under Dupont (+2)\n      9th Léger (infantry, 1200 men): 60 figures at 1:20",
    );
    assert_has(&brief, "Quality: veteran");
    assert_lacks(&program.ok(&["brief", "test", "--as", "France"]), "Müller");

    let result = |fates: &[&'static str]| {
        [vec!["result", "test", "--winner", "France"], fates.iter().flat_map(|&fate| ["--commander", fate]).collect()]
            .concat()
    };
    assert_has(
        &program.refused(&result(&["Dupont: to Grenadiers"])),
        "There is no force, formation or unit called \"Grenadiers\"",
    );
    let report =
        program.ok(&result(&["Davout: killed", "Dupont: to I Corps", "Kellermann: wounded", "Müller: captured"]));
    assert_has(&report, "Dupont takes command of I Corps, in place of Davout.");
    let shown = program.ok(&["show", "test"]);
    for words in
        ["I Corps, under Dupont (+2)", "Light Cavalry, under Kellermann (+1, wounded)", "under Müller (-1, captured)"]
    {
        assert_has(&shown, words);
    }

    assert_has(
        &program.refused(&["umpire", "test", "transfer Davout to 1st Division", "--reason", "x"]),
        "Davout has been killed",
    );
    program.amend("commander Kellermann is fit");
    program.amend("transfer Kellermann to 1st Division");
    assert_has(&program.ok(&["show", "test", "--as", "France"]), "1st Division, under Kellermann (+1)");
    program.ok(&["verify", "test"]);
}
