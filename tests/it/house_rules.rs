//! The cookbook's recipes, whose cases are in `cases/house-rules`, and what is said of a faulty rule.

use galloper_club::bundled;

use crate::support::{in_repository, scenario_text};
use crate::{fog, random_play};

/// Each recipe's heading and TOML.
fn cookbook() -> Vec<(String, String)> {
    let page = std::fs::read_to_string(in_repository("docs/house-rules.md")).unwrap();
    let recipe = |part: &str| {
        Some((part.lines().next()?.to_owned(), part.split("```toml").nth(1)?.split("```").next()?.to_owned()))
    };
    page.split("\n### ").skip(1).filter_map(recipe).collect()
}

pub fn recipe(name: &str) -> String {
    cookbook().into_iter().find(|(heading, _)| heading == name).expect("no such recipe").1
}

#[test]
fn each_of_ten_recipes_has_a_case() {
    let cases = std::fs::read_to_string(in_repository("cases/house-rules/cookbook.case")).unwrap();
    assert_eq!(cookbook().len(), 10);
    for (heading, _) in cookbook() {
        assert!(cases.contains(&format!("\nrecipe {heading}\n")), "{heading} has no case");
    }
}

#[test]
fn the_whole_cookbook_at_once_passes_the_harness_and_the_fog_test_in_the_open_and_blind() {
    let recipes: String = cookbook().into_iter().map(|(_, toml)| toml).collect();
    for mix in ["", "[rules]\nactions.queued = {}\nsight.scouting = {}\n"] {
        let scenario = bundled::load("all", format!("{}{mix}{recipes}", scenario_text("three-rivals")).as_bytes())
            .unwrap_or_else(|faults| panic!("{faults}"));
        let verbs: Vec<String> = (1..7).flat_map(|number| random_play::play(&scenario, number)).collect();
        assert!(
            ["house-force", "house-side", "house-place"].iter().all(|verb| verbs.iter().any(|own| own == verb)),
            "{verbs:?}"
        );
        (0..4).for_each(|number| assert_eq!(fog::watch(&scenario, number), Ok(())));
    }
}

#[test]
fn a_faulty_rule_is_reported_with_its_line_and_a_way_to_mend_it() {
    let sound = [
        "name = 'Test'",
        "when = 'turn start'",
        "for = 'force'",
        "if = 'fatigue > 1'",
        "roll = 'd6'",
        "effects = [{ do = 'pace', value = 50 }]",
    ];
    let faults = [
        ("when = 'trun start'", "did you mean `turn start`?"),
        ("when = 'day end'", "has no days; use"),
        ("for = 'army'", "use `campaign`, `side`"),
        ("if = 'fatige > 1'", "did you mean `fatigue`?"),
        ("if = 'fatigue >'", "cannot be read from `>` on; write it like"),
        ("if = '(fatigue > 1'", "write it like"),
        ("if = 'unit = \"1st\"'", "make it for = \"unit\""),
        ("if = 'place = \"Gora\"'", "did you mean `Gura`?"),
        ("if = 'place = Gura'", "put it in quotes"),
        ("if = 'place > 3'", "compare words only with words"),
        ("if = 'won'", "make it when = \"after a battle\""),
        ("if = 'roll > 3'", "speak of it in an effect"),
        ("roll = 'six'", "write them like \"d6\""),
        ("effects = [{ on = '6-7', do = 'pace', value = 50 }]", "d6 rolls from 1 to 6; keep `on` within that"),
        ("effects = [{ do = 'pace' }]", "add it like this: value = 50"),
        ("effects = [{ do = 'pace', value = 0.5 }]", "needs a whole number"),
        ("effects = [{ do = 'add', counter = 'fatique', value = 1 }]", "did you mean `fatigue`?"),
        ("effects = [{ do = 'tell', to = 'Red', text = '{forse}' }]", "did you mean `force`?"),
        ("effects = [{ do = 'ask', text = 'Well?', value = 1 }]", "takes no `value`; remove it"),
    ];
    let head = scenario_text("three-rivals")
        + "[[counters]]\nname = 'fatigue'\non = 'force'\nseen_by = 'own side'\n[[house_rules]]\n";
    bundled::load("sound", (head.clone() + &sound.join("\n")).as_bytes()).unwrap();
    for (faulty, mend) in faults {
        let index = sound.iter().position(|line| line.split(' ').next() == faulty.split(' ').next()).unwrap();
        let mut lines = sound;
        lines[index] = faulty;
        let found = bundled::load("faulty", (head.clone() + &lines.join("\n")).as_bytes()).expect_err(faulty).0;
        assert_eq!(found[0].line, head.lines().count() + 1 + index, "{faulty}");
        assert!(found[0].message.contains(mend), "{faulty}: {}", found[0].message);
    }
}
