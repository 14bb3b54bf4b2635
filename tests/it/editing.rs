//! What follows from a change in the editor, and what it says of a fault.

use galloper_club::bundled;
use galloper_engine::Guide;
use galloper_engine::Listing;
use galloper_scenario::Picture;
use galloper_scenario::draft::{Draft, Edit};
use serde_json::{Value, json};

use crate::spreadsheets::bench::Bench;
use crate::support::http::get;
use crate::support::own_files::photograph;
use crate::support::program::{Program, assert_has, assert_lacks};
use crate::support::scenario_text;

fn set(draft: &mut Draft, path: Value, value: impl Into<Value>) -> Vec<String> {
    draft.apply(&serde_json::from_value::<Edit>(json!({"set": [path, value.into()]})).unwrap()).unwrap()
}

/// The scenario after one change, which must leave it sound.
#[track_caller]
fn after(path: Value, value: impl Into<Value>) -> Value {
    let mut draft = Draft::parse(&scenario_text("named-things")).unwrap();
    set(&mut draft, path, value);
    bundled::load("edited", draft.to_string().as_bytes()).unwrap_or_else(|faults| panic!("{faults}"));
    draft.value()
}

fn commands(file: &Value) -> Value {
    let sides = file["sides"].as_array().unwrap();
    sides.iter().flat_map(|side| side["commanders"].as_array().unwrap()).map(|it| it["of"].clone()).collect()
}

#[test]
fn a_new_name_reaches_house_rules_formations_and_commanders() {
    let file = after(json!(["sides", 0, "forces", 0, "name"]), "Davout's Corps");
    assert_eq!(
        commands(&file),
        json!(["Davout's Corps", "Davout's Corps / 1st Division", "Chamborant", "1st Division"])
    );
    assert_eq!(file["sides"][0]["forces"][0]["units"][1]["in"], json!(["Davout's Corps", "Light Cavalry"]));
    assert_eq!(file["counters"][0]["starts"], json!({"Davout's Corps": 2}));
    assert_eq!(file["house_rules"][0]["if"], r#"force = "Davout's Corps" and (terrain = 'jungle' or place != 'Ula')"#);

    let file = after(json!(["counters", 0, "name"]), "fatigue");
    let effects = &file["house_rules"][0]["effects"];
    assert_eq!(
        [&effects[0]["value"], &effects[1]["text"]],
        ["100 - 10 * fatigue", "Ula hears of road wear: {fatigue}"]
    );

    let file = after(json!(["map", "places", 1, "name"]), "Omsk");
    assert_eq!(file["counters"][1]["starts"], json!(["Omsk"]));
    assert_has(file["house_rules"][0]["effects"][1]["text"].as_str().unwrap(), "Ula hears");
    assert_eq!(after(json!(["sides", 0, "name"]), "Gaul")["house_rules"][0]["effects"][1]["if"], "'Gaul' = side");
    assert_eq!(after(json!(["sides", 1, "name"]), "Empire")["house_rules"][0]["effects"][1]["to"], "Empire");
    assert_eq!(
        commands(&after(json!(["sides", 0, "forces", 0, "units", 1, "name"]), "2nd Hussars"))[2],
        "I Corps / Light Cavalry / 2nd Hussars"
    );
    let file = after(json!(["sides", 1, "forces", 0, "units", 0, "in"]), json!(["Reserve", "Grenadiers"]));
    assert_eq!(commands(&file), json!(["I Corps", "I Corps / 1st Division", "Chamborant", "Reserve / Grenadiers"]));
    assert_eq!(after(json!(["map", "provinces", 0, "name"]), "Assam")["sides"][0]["forces"][0]["at"], "Assam-6");
}

#[test]
fn a_removal_reaches_them_too() {
    let file = after(json!(["sides", 0, "forces", 0]), Value::Null);
    assert_eq!(commands(&file), json!([null, null, null, "1st Division"]));
    assert_eq!(file["house_rules"][0]["if"], "no and (terrain = 'jungle' or place != 'Ula')");
    assert_eq!(
        after(json!(["map", "places", 1]), Value::Null)["house_rules"][0]["if"],
        "force = 'I Corps' and (terrain = 'jungle' or yes)"
    );
    assert_eq!(after(json!(["map", "terrains", "jungle"]), Value::Null)["map"]["legend"]["j"], "woods");
    assert_eq!(
        after(json!(["rules", "units", "hussars"]), Value::Null)["sides"][0]["forces"][1]["units"],
        json!(["2 cavalry"])
    );
    let file = after(json!(["map", "provinces", 0]), Value::Null);
    assert_eq!(file["sides"][0]["forces"][0]["at"], "0202");
    assert_eq!(file["map"]["borders"], "....EEEE\n".repeat(4));

    let mut draft = Draft::parse(&scenario_text("named-things")).unwrap();
    let notes = set(&mut draft, json!(["counters", 0]), Value::Null).join(" ");
    assert_has(&notes, "Wear spoke of what is removed. It had nothing else to do, and is removed too.");
    assert_has(&notes, "Mud spoke of what is removed. It now does without it");
    for _ in 0..2 {
        set(&mut draft, json!(["map", "provinces", 0]), Value::Null);
    }
    bundled::load("edited", draft.to_string().as_bytes()).unwrap();
}

#[test]
fn a_change_touches_only_its_own_side() {
    let twins = scenario_text("named-things")
        .replace("Reserve", "I Corps")
        .replace("of = \"1st Division\"", "of = \"I Corps\"");
    for (change, value, his) in [
        (json!(["sides", 1, "forces", 0, "name"]), json!("I Korps"), json!("I Korps")),
        (json!(["sides", 1, "forces", 0]), Value::Null, Value::Null),
    ] {
        let mut draft = Draft::parse(&twins).unwrap();
        let before = draft.value();
        set(&mut draft, change, value);
        let now = draft.value();
        assert_eq!(
            [&now["sides"][0], &now["house_rules"], &now["counters"]],
            [&before["sides"][0], &before["house_rules"], &before["counters"]]
        );
        assert_eq!(now["sides"][1]["commanders"][0]["of"], his);
    }
}

/// Every setting at any depth, whether or not a rulebook gives it.
fn require_guides(guide: &Guide, path: &str) {
    let is = |kind: &str| guide.schema["type"] == kind || guide.schema["type"][0] == kind;
    if is("integer") {
        assert!(!guide.unit.is_empty() && !guide.range().is_empty(), "{path} needs a unit and a range");
    } else if is("array") {
        (0..guide.schema["items"].as_array().map_or(1, Vec::len))
            .for_each(|index| require_guides(&guide.item(index), path));
    } else if guide.schema["additionalProperties"].is_object() || guide.schema["properties"]["plain"].is_object() {
        // Its keys are tags or terrains, and not settings.
        require_guides(&guide.entry("plain", &Value::Null), path);
    } else {
        for (key, schema) in guide.schema["properties"].as_object().into_iter().flatten() {
            let own = guide.entry(key, &Value::Null);
            assert!(
                schema["title"].is_string() && own.help.ends_with(['.', '"']),
                "{path}.{key} needs a title and a doc comment"
            );
            assert_lacks(&format!("{}{}", own.label, own.help).replace('_', "`"), "`");
            require_guides(&own, &format!("{path}.{key}"));
        }
    }
}

#[test]
fn every_setting_has_a_label_a_line_on_what_it_does_and_if_a_number_its_unit_and_range() {
    Listing::all().for_each(|it| require_guides(&Guide::of_mechanic(it), it.name));
    require_guides(&Guide::of_unit_type(), "units");
}

#[test]
fn a_senseless_number_is_a_fault_in_a_file_and_in_play() {
    let faults = |rules: &str| {
        let text = format!("{}[rules]\n{rules}", scenario_text("three-rivals"));
        bundled::load("own.toml", text.as_bytes()).err().map(|faults| faults.to_string()).unwrap_or_default()
    };
    assert_has(&faults("siege.die-roll.falls_on = 50"), "50 is out of its range; use a whole number from 0 to 12");
    assert_eq!(faults("siege.die-roll = { falls_on = 50, die = 'd100' }"), "");
    assert_eq!(faults("siege.die-roll.falls_on = 8"), "", "a long siege can come to that");
    assert_has(&faults("economy.spies.copied_on = 8"), "from 0 to 7");
    assert_has(&faults("battle.table.quick.breaks_at_percent = 150"), "from 0 to 100");
    let program = Program::with_three_rivals();
    assert_has(
        &program.refused(&["umpire", "test", "set the rule die roll falls on to 50", "--reason", "Why not"]),
        "from 0 to 12",
    );
}

#[test]
fn a_fault_is_told_at_its_box_in_the_words_of_the_forms() {
    let rules = "[rules]\nsiege.die-roll.falls_on = 50\nground.oblong = {}\nsupply.factors = {}\n";
    let bench = Bench::of(&(scenario_text("three-rivals") + rules));
    let page = get(&format!("{}?tab=rules", bench.home)).1;
    let at_its_box = page.split("<label>A place falls on").nth(1).unwrap().split("</label>").next().unwrap();
    assert_has(at_its_box, "on the roll, from 0 to 12");
    assert_has(at_its_box, "50 is out of its range");
    let shown: String = page.split('<').filter_map(|piece| piece.split_once('>')).map(|(_, words)| words).collect();
    assert_has(&shown, "give one “Fed by a supply factor”");
    assert_has(&shown, "“Squares to one table”");
    for of_the_file in ["_", "`", " = "] {
        assert_lacks(&shown, of_the_file);
    }
}

#[test]
fn a_picture_is_turned_however_its_tag_is_written_and_is_not_pulled_out_of_shape() {
    let (short, long) = (b"\x01\x12\0\x03\0\0\0\x01\0\x06\0\0", b"\x01\x12\0\x04\0\0\0\x01\0\0\0\x06");
    let mut jpeg = photograph();
    let start = jpeg.windows(short.len()).position(|bytes| bytes == short).unwrap();
    jpeg[start..start + long.len()].copy_from_slice(long);
    let (picture, size) = Picture::read(&jpeg).unwrap();
    assert_eq!([size, picture.turned_clockwise().unwrap().1], [[900, 600], [600, 900]]);

    let mut draft = Draft::blank("Own", "bluffsburg");
    for (size, corners) in [([900, 600], [900, 600]), ([1800, 1200], [900, 600]), ([600, 900], [600, 900])] {
        draft.use_picture("map.jpg", size).unwrap();
        assert_eq!(draft.value()["map"]["picture"]["corners"], json!([[0, 0], corners]));
    }
}

#[test]
fn a_new_name_for_what_an_order_names_reaches_the_rest_of_that_rule_alone() {
    let rule = |name| {
        format!(
            "[[house_rules]]\nname = '{name}'\nwhen = 'ordered'\ntakes = [{{ name = 'prize', a = 'place' }}]\nprice = 'worth of prize'\neffects = [{{ do = 'ask', text = 'The prize is {{prize}}' }}]\n"
        )
    };
    let mut draft = Draft::parse(&(rule("One") + &rule("Two"))).unwrap();
    set(&mut draft, json!(["house_rules", 0, "takes", 0, "name"]), "goal");
    let rules = draft.value()["house_rules"].take();
    assert_eq!([&rules[0]["price"], &rules[1]["price"]], ["worth of goal", "worth of prize"]);
    assert_eq!(rules[0]["effects"][0]["text"], "The prize is {goal}");
}
