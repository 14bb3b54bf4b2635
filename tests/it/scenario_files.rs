//! Scenario files, sound and faulty.

use galloper_club::bundled;

use crate::support::program::assert_has;
use crate::support::{scenario, scenario_text};

/// The faults of Three Rivals with these replacements made in it.
fn faults(changes: &[(&str, &str)]) -> Vec<(usize, String)> {
    let text = changes.iter().fold(scenario_text("three-rivals"), |text, (old, new)| text.replacen(old, new, 1));
    bundled::load("test.toml", text.as_bytes())
        .unwrap_err()
        .0
        .into_iter()
        .map(|fault| (fault.line, fault.message))
        .collect()
}

#[test]
fn every_rulebook_has_a_scenario_under_its_own_id_and_all_its_clauses() {
    for (id, text) in bundled::RULEBOOKS {
        let setup = scenario(id).setup;
        let is_printed = |id: &str| setup.rules.mechanic_names().all(|name| name != id);
        let printed = setup.rules.clauses(&setup.theatre).into_iter().filter(|clause| is_printed(&clause.id)).count();
        assert_eq!(printed, text.matches("\n[[clauses]]").count(), "{id}");
    }
    assert_eq!(bundled::scenarios().count(), bundled::SCENARIOS.len());
}

#[test]
fn one_reading_finds_every_fault_with_its_line_and_mend() {
    let found = faults(&[
        ("aliases =", "alias ="),
        ("[\"Gura\", \"Molsensk\"]", "[\"Gura\", \"Molsenk\"]"),
        ("\"3 infantry\"", "\"3 infantri\""),
        ("\"Borschka\", \"Pyrohy\"]\nforces", "\"Borschka\", \"Stlojia\"]\nforces"),
        ("base = \"Wei-Li\"", ""),
    ]);
    let expected = [
        (12, "There is no key `alias` here; did you mean `aliases`?"),
        (18, "There is no place called \"Molsenk\"; did you mean Molsensk?"),
        (29, "There is no unit type called \"infantri\"; did you mean infantry?"),
        (35, "Stlojia is already held by Whites; take it from one of the two sides."),
        (40, "`base` is missing; add it like this: base = \"Gura\""),
    ];
    assert_eq!(found, expected.map(|(line, message)| (line, message.to_owned())));
}

#[test]
fn each_kind_of_fault_is_named() {
    let rules = |change: &'static str| ("[map]", format!("[rules]\n{change}\n[map]"));
    let plain = |old, new: &str| (old, new.to_owned());
    for ((old, new), line, wanted) in [
        (plain("\"Three Rivals\"", "“Three Rivals”"), 1, "change the curly quotes to straight ones"),
        (plain("back-of-beyond", "back-of-beyon"), 2, "did you mean `back-of-beyond`?"),
        (plain("[map]", "last_turn = \"Monsoon 1919\"\n[map]"), 4, "The calendar has no turn \"Monsoon 1919\""),
        (plain("[80, 120]", "[80]"), 7, "`at` needs a position, such as [80, 120]"),
        (plain("\"Bashkent\", at", "\"gura\", at"), 13, "There is already a place called Gura"),
        (plain("[\"Gura\", \"Stlojia\"]", "[\"Molsensk\", \"Gura\"]"), 18, "linked already"),
        (plain("at = \"Kubassa\"", "at = \"Molsensk\""), 37, "White Guard of another side starts there too"),
        (rules("siege.die-roll.fals_on = 4"), 5, "there is no setting `fals_on`"),
        (rules("supply.trace.loss = \"lots\""), 5, "\"lots\" is not dice"),
        (rules("supply.tarce = {}"), 5, "did you mean `trace`?"),
        (rules("economy.taxes = \"none\""), 5, "it needs an income"),
        (rules("movement = \"none\""), 5, "a campaign cannot do without it"),
    ] {
        let found = faults(&[(old, &new)]);
        assert!(
            found.iter().any(|(at, message)| *at == line && message.contains(wanted)),
            "{wanted} is not on line {line} of {found:?}"
        );
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let text = scenario_text("three-rivals").replace("Gura", "Güra");
    let utf16 = |order: fn(u16) -> [u8; 2], text: &str| text.encode_utf16().flat_map(order).collect::<Vec<u8>>();
    let read = |bytes: &[u8]| format!("{:?}", bundled::load("test.toml", bytes).unwrap());
    for bytes in [
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
        utf16(u16::to_le_bytes, &format!("\u{feff}{text}")),
        utf16(u16::to_be_bytes, &format!("\u{feff}{text}")),
        text.chars().map(|letter| letter as u8).collect(),
    ] {
        assert_eq!(read(&bytes), read(text.as_bytes()));
    }
}

#[test]
fn the_rules_that_players_read_have_the_scenarios_numbers() {
    let text = scenario_text("three-rivals") + "[rules]\nworks.fortification.price = 35\neconomy.spies = \"none\"";
    let setup = bundled::load("test.toml", text.as_bytes()).unwrap().setup;
    let clauses = setup.rules.clauses(&setup.theatre);
    let clause = |id| clauses.iter().find(|clause| clause.id == id);
    assert_has(&clause("BOB-38").unwrap().text, "35 RP");
    assert!(clause("BOB-36").is_none());
}

#[test]
fn a_fault_in_a_grid_is_reported_with_its_line_and_column() {
    let page = std::fs::read_to_string(crate::support::in_repository("docs/scenarios.md")).unwrap();
    let sound = page
        .split("```toml\n")
        .find(|block| block.starts_with("title = \"The Ford"))
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    for (old, new, line, column, wanted) in [
        ("~...^^^.\n", "~...^^^\n", 9, 8, "Row 2 has 7 squares, and the map is 8 wide; add 1."),
        ("~...^^^.\n", "~...^^^...\n", 9, 9, "remove 2"),
        ("~...^^^.\n", "~ . . ? ^ ^ ^ .\n", 9, 7, "In square 4 of row 2: \"?\" is not in the legend"),
        ("~.......\n.=", "=.......\n.=", 14, 1, "this route runs into water"),
        ("~~..f.MM", "~~f...MM", 13, 3, "no river runs along this square"),
        ("~WWWEEEE", "~WWWEXEE", 19, 6, "no province has the letter \"X\""),
        ("[2, 3]", "[1, 1]", 24, 33, "That square is water"),
        ("\"W-2\"", "\"W-20\"", 30, 38, "Westmark has no square 20; it runs from W-1 to W-9."),
    ] {
        let faults = bundled::load("test.toml", sound.replacen(old, new, 1).as_bytes()).unwrap_err().0;
        assert!(
            matches!(&faults[..], [only] if (only.line, only.column) == (line, column) && only.message.contains(wanted)),
            "{wanted}: {faults:?}"
        );
    }
}

#[test]
fn a_muster_with_too_many_armies_to_list_is_refused() {
    let types: String = (0..12).map(|index| format!("units.levy{index}.like = \"infantry\"\n")).collect();
    let text = format!("{}\n[rules]\nsetup.muster.units = 60\n{types}", crate::support::scenario_text("three-rivals"));
    let refusal = galloper_club::bundled::load_with("own", text.as_bytes(), &[]).err().unwrap();
    assert!(refusal.to_string().contains("over 200000 ways to choose an army"), "{refusal}");
}
