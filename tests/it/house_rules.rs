//! The cookbook's recipes, whose cases are in `cases/house-rules`, and what is said of a faulty rule.

use galloper_club::bundled;
use galloper_engine::{Game, Scenario, Seed};
use galloper_mechanics::house::{House, Recipe, cookbook};
use galloper_scenario::draft::{Draft, Edit};
use galloper_scenario::path;
use galloper_staff::{Commander, Staff, Temperament};
use galloper_view::SeatId;
use rayon::prelude::*;

use crate::support::program::{Program, assert_has};
use crate::support::rehearsal::{games, scenarios};
use crate::support::{in_repository, scenario_text};
use crate::{fog, random_play};

pub fn recipe(name: &str) -> String {
    cookbook().iter().find(|recipe| recipe.name == name).expect("no such recipe").toml.into()
}

#[test]
fn each_recipe_has_a_case() {
    let cases = std::fs::read_to_string(in_repository("cases/house-rules/cookbook.case")).unwrap();
    for Recipe { name, .. } in cookbook() {
        assert!(cases.contains(&format!("recipe {name}\n")), "{name} has no case");
    }
}

/// A scenario that has all that any recipe needs.
fn with(rules: &str) -> Scenario {
    bundled::load("recipes", (scenario_text("the-marches") + rules).as_bytes())
        .unwrap_or_else(|faults| panic!("{faults}"))
}

#[test]
fn the_docs_have_the_cookbook_with_each_rule_read_back() {
    let entry = |Recipe { name, about, toml }: &Recipe| {
        let setup = with(toml).setup;
        let house: &House = setup.rules.mechanic().unwrap();
        let plain: String =
            house.rules.iter().map(|rule| format!("- {}\n", house.described(rule, &setup.theatre))).collect();
        format!("\n## {name}\n\n{about}\n\n```toml\n{}\n```\n\n{plain}", toml.trim())
    };
    let path = in_repository("docs/cookbook.md");
    let old = std::fs::read_to_string(&path).unwrap();
    let new = old.split("\n## ").next().unwrap().to_owned() + &cookbook().iter().map(entry).collect::<String>();
    if std::env::var_os("GALLOPER_RENEW").is_some() {
        return std::fs::write(path, new).unwrap();
    }
    assert!(old == new, "docs/cookbook.md is out of date; run this test with GALLOPER_RENEW=1");
}

#[test]
fn the_plain_recipes_at_once_pass_the_harness_and_the_fog_test_in_the_open_and_blind() {
    let recipes: String =
        cookbook().iter().take_while(|recipe| recipe.name != "Levies").map(|recipe| recipe.toml).collect();
    for mix in ["", "[rules]\nactions.queued = {}\nsight.scouting = {}\n"] {
        let scenario = bundled::load("all", format!("{}{mix}{recipes}", scenario_text("three-rivals")).as_bytes())
            .unwrap_or_else(|faults| panic!("{faults}"));
        (1..7).for_each(|number| random_play::play(&scenario, number));
        let verbs: Vec<String> = (1..7).flat_map(|number| random_play::occasions(&scenario, number)).collect();
        assert!(
            ["house-force", "house-side", "house-place"].iter().all(|verb| verbs.iter().any(|own| own == verb)),
            "{verbs:?}"
        );
        (0..4).for_each(|number| assert_eq!(fog::watch(&scenario, number), Ok(())));
    }
}

const BLIND: &str = "actions.queued = {}\nsight.scouting = {}\ncommand.chain = {}\n";

#[test]
fn the_recipes_that_look_about_them_pass_the_harness_and_the_fog_test_in_the_open_and_blind() {
    let recipes: String = cookbook().iter().skip_while(|recipe| recipe.name != "Levies").map(|it| it.toml).collect();
    ["", BLIND].into_par_iter().for_each(|mix| {
        // With fewer other orders to give, the random commander gives more of these.
        let scenario = with(&format!("{mix}treaties = \"none\"\neconomy.spies = \"none\"\n{recipes}"));
        (1..3).for_each(|number| random_play::play(&scenario, number));
        let verbs: Vec<String> = (1..3).flat_map(|number| random_play::occasions(&scenario, number)).collect();
        assert!(
            ["house-side-with", "house-decide"].iter().all(|verb| verbs.iter().any(|own| own == verb)),
            "{verbs:?}"
        );
        assert_eq!(fog::watch(&scenario, 0), Ok(()));
    });
}

/// A blind game with these rules added.
fn prying(rules: &str) -> Scenario {
    let secret = "[[counters]]\nname = 'alarm'\non = 'side'\nseen_by = 'umpire'\n";
    let text = format!("{}\n{secret}{rules}", scenario_text("short-road"));
    bundled::load("prying", text.as_bytes()).unwrap_or_else(|faults| panic!("{faults}"))
}

#[test]
fn no_offer_price_or_refusal_turns_on_what_a_seat_cannot_see() {
    let scenario = prying(
        r#"[[house_rules]]
        name = "Raid"
        when = "ordered"
        if = "sum(strength, enemy forces) % 2 = 0 or alarm > 0"
        takes = [
          { name = "victim", a = "force", among = "enemy forces within 3 where strength % 2 = 1" },
          { name = "lair", a = "place", if = "not occupied and not any(enemy forces within 1)" },
          { name = "raiders", a = "number", most = "least(strength, enemy units) + alarm" },
        ]
        limit = "1 + count(enemy forces within 2)"
        effects = [{ for = "victim", do = "strength", value = "-raiders" }]

        [[house_rules]]
        name = "Council"
        when = "turn end"
        for = "force"
        takes = [{ name = "quarry", a = "place", if = "any(enemy forces within 1) or alarm > 0" }]
        effects = [{ for = "quarry", do = "reveal", to = "own side" }]"#,
    );
    (0..2).into_par_iter().for_each(|number| assert_eq!(fog::watch(&scenario, number), Ok(())));
}

#[test]
fn a_rule_that_looks_at_a_far_off_enemy_keeps_him_secret_unless_it_tells() {
    let rules = r#"[[house_rules]]
        name = "Curse"
        when = "ordered"
        for = "side"
        takes = [{ name = "victim", a = "force", among = "enemy forces" }]
        roll = "d6"
        plus = "strength of victim"
        effects = [{ if = "strength of victim % 2 = 0", do = "add", counter = "alarm", value = "roll" }]

        [[house_rules]]
        name = "Watch"
        when = "turn start"
        for = "side"
        effects = [
          { for = "enemy units where strength > 1", pick = 1, do = "add", counter = "alarm", value = "strength" },
          { for = "enemy forces where strength % 2 = 0", after = 1, do = "modifier", value = 1 },
        "#;
    assert_eq!(fog::follow_a_march(&prying(&format!("{rules}]"))), Ok(()));
    let telling = r#"{ do = "tell", to = "own side", text = "They are {sum(strength, enemy forces)}." }]"#;
    assert!(fog::follow_a_march(&prying(&format!("{rules}{telling}"))).is_err());
}

#[test]
fn the_computer_takes_what_a_rule_says_is_worth_having() {
    let (mut game, _) = Game::begin(&with(&recipe("Levies")), Seed::predictable(1));
    let mut staff = Staff::new(game.rules().doctrine(game.theatre()), Temperament::Steady, [0; 32]);
    while let Some(order) = staff.next_order(&game.view(SeatId(0)), game.rules()) {
        game.order(SeatId(0), &order).unwrap();
    }
    let view = game.view(SeatId(0));
    let levies = view.orders.iter().filter(|it| game.rules().read_back(&view, it).starts_with("Carry out Levy at"));
    assert_eq!(levies.count(), 1);
}

#[test]
fn each_rule_is_written_out_as_one_that_reads_the_same() {
    let house = |text: &str| with(text).setup.rules.mechanic::<House>().unwrap().clone();
    for Recipe { toml, .. } in cookbook() {
        let (old, counters) = (house(toml), toml.split("[[house_rules]]").next().unwrap());
        let written: String = old.rules.iter().map(|rule| old.written(rule)).collect();
        assert_eq!(house(&(counters.to_owned() + &written)).rules, old.rules, "{written}");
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
        ("if = '1+1+1+1+1+1+1+1+1+1+1+1+1+1+1+1+1+1+1+1+1+1+1+1+1+1+1+1+1+1+1+1+1'", "over 32 steps"),
        ("if = 'count(force) > 1'", "Write `count` like this: count(GROUP)"),
        ("if = 'enemy forces within 2'", "write `count(...)` or `any(...)` round it"),
        ("if = 'any(enemy forses)'", "There is no counter or fact `enemy forses`"),
        ("if = 'any(places where type = \"cavalry\")'", "belongs to a unit, and a place is being looked at"),
        ("if = 'fatigue of base > 1'", "A place has no `fatigue`"),
        ("if = 'holder = \"Red\"'", "did you mean `Reds`?"),
        ("if = 'margin = crushing'", "make it when = \"after a battle\""),
        ("effects = [{ do = 'raise', units = '2 infantree' }]", "did you mean infantry?"),
        ("effects = [{ do = 'raise', units = 2, side = 'neutral' }]", "has no neutral side"),
        ("effects = [{ do = 'move', to = 'side' }]", "is a side, and a place is wanted"),
        ("effects = [{ do = 'join' }]", "just before a battle"),
        ("effects = [{ do = 'halt', pick = 1 }]", "no `for` to pick among"),
        ("effects = [{ do = 'remove', for = 'neighbours' }]", "falls on a force, and not on a place"),
        ("effects = [{ do = 'run', rule = 'Test' }]", "has when = \"called\""),
        ("effects = [{ do = 'terrain', terrain = 'marsh' }]", "A map of points has no terrain"),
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

#[test]
fn rules_from_a_file_are_added_in_play_pass_the_audit_and_are_gone_back_on() {
    let program = Program::with_three_rivals();
    let write =
        |rules: &str| program.run(&["umpire", "test", &format!("write the house rules: {rules}"), "--reason", "New"]);
    assert_has(
        &write(&recipe("Levies").replace("own places", "own plases")).err,
        "Line 11: There is no counter or fact",
    );
    assert_eq!(write(&recipe("Levies")).status, 0);
    assert_has(&program.ok(&["options", "test", "--as", "Whites"]), "carry out Levy at PLACE");
    program.order("Whites", "carry out levy at Stlojia");
    assert_has(&program.ok(&["advance", "test"]), "Whites Levy is raised at Stlojia");
    program.amend("end the campaign, won by Whites and Reds");
    assert_has(&program.ok(&["show", "test"]), "the victory is shared by Whites and Reds");
    program.ok(&["verify", "test"]);
    program.ok(&["back", "test", "--reason", "Too soon"]);
    assert_eq!(program.shown(None)["over"], false);
}

#[test]
fn a_new_name_in_the_editor_reaches_every_part_of_a_rule() {
    let rules =
        recipe("Rations and convoys").replace("min(4, stores of source)", "min(stores of 'Aston', stores of source)");
    let mut draft = Draft::parse(&(scenario_text("the-marches") + &rules)).unwrap();
    draft.apply(&Edit::Set(path!["counters", 1, "name"].into(), "sacks of corn".into())).unwrap();
    draft.apply(&Edit::Set(path!["map", "places", 0, "name"].into(), "Acton".into())).unwrap();
    let convoy = &draft.value()["house_rules"][1];
    assert_eq!(convoy["takes"][0]["among"], "own towns where sacks of corn > 0");
    assert_eq!(convoy["takes"][2]["most"], "min(sacks of corn of 'Acton', sacks of corn of source)");
    bundled::load("renamed", draft.to_string().as_bytes()).unwrap_or_else(|faults| panic!("{faults}"));
}

/// Each effect on the board, at moments when the rulebook's own mechanics are in the middle of something.
const MEDDLING: &str = r#"
[[house_rules]]
name = "Upheaval"
when = "before the marches"
if = "turn % 3 = 0"
roll = "d8"
effects = [
  { on = 1, for = "forces", pick = 1, do = "move", to = "base of nearest(enemy forces)" },
  { on = 2, for = "units", pick = 1, do = "scatter" },
  { on = 3, for = "units", pick = 1, do = "remove" },
  { on = 4, for = "sides", pick = 1, do = "raise", units = 1 },
  { on = 5, for = "towns", pick = 1, do = "give", to = "worst(places held, sides)" },
  { on = 6, for = "units", pick = 1, do = "move", to = "nearest(other forces)" },
  { on = 7, for = "forces", pick = 1, after = 1, do = "reinforce", units = 1 },
  { on = 8, for = "forces", pick = 1, do = "halt" },
]

[[house_rules]]
name = "Stumbling"
when = "about to enter a place"
roll = "d30"
effects = [{ on = "1-3", do = "halt" }, { on = 4, do = "scatter" }, { on = 5, for = "forces at place", do = "scatter" }]

[[house_rules]]
name = "Straying"
when = "entering a place"
roll = "d60"
effects = [{ on = 1, do = "remove" }, { on = 2, do = "move", to = "origin" }]

[[house_rules]]
name = "Confusion"
when = "before a battle"
roll = "d8"
effects = [{ on = "1-3", for = "friendly forces within 2", do = "join" }, { on = 4, do = "sit out" }, { on = 5, do = "remove" }, { on = 6, do = "scatter" }]

[[house_rules]]
name = "Panic"
when = "after a battle"
roll = "d6"
effects = [{ on = "1-2", do = "scatter" }, { on = 3, do = "remove" }, { on = 4, for = "units of force", pick = 1, do = "scatter" }]
"#;

#[test]
fn effects_on_the_board_pass_the_harness_under_every_rulebook_that_has_marches() {
    let marching =
        scenarios().into_iter().filter(|(_, it)| !it.setup.rules.has_no_secrets() && !it.setup.rules.has_rounds());
    Vec::from_iter(marching).into_par_iter().for_each(|(id, _)| {
        let scenario =
            bundled::load(id, (scenario_text(id) + MEDDLING).as_bytes()).unwrap_or_else(|faults| panic!("{faults}"));
        (1..=games(1)).for_each(|number| random_play::play(&scenario, number));
    });
}
