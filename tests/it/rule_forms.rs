//! The forms for house rules, and trying one.

use galloper_mechanics::house::cookbook;

use crate::support::http::{get, post};
use crate::support::program::{Program, assert_has, assert_lacks};
use crate::support::scenario_text;

const PLUNDER: &str =
    "[[house_rules]]\nname = 'Plunder'\nwhen = 'a place is taken'\neffects = [{ do = 'money', value = 7 }]\n";

#[test]
fn every_recipe_is_shown_as_lists_with_no_formula_to_type() {
    let program = Program::with_three_rivals();
    let server = program.serve();
    let page = program.link(&server, "The umpire") + "/house-rules";
    for recipe in cookbook() {
        for rule in 0..recipe.toml.matches("[[house_rules]]").count() {
            let (status, form) = post(&page, &[("edits", "[]"), ("text", recipe.toml), ("rule", &rule.to_string())]);
            assert!(status == 200 && form.contains(r#"aria-label="When""#), "{}", recipe.name);
            for typed in form.split(r#"<input class="written" data-set=""#).skip(1) {
                let key = typed.split("&quot;]").next().unwrap().rsplit(';').next().unwrap();
                assert!(["name", "about", "text"].contains(&key), "{} has its {key} typed", recipe.name);
            }
        }
    }
}

#[test]
fn a_rule_is_tried_in_play_without_touching_the_campaign_and_put_in_force_only_once() {
    let program = Program::with_three_rivals();
    let server = program.serve();
    let (page, before) = (program.link(&server, "The umpire") + "/house-rules", program.ok(&["log", "test"]));
    let query = [("text", PLUNDER), ("rule", "0"), ("try", "1")]
        .map(|(key, value)| format!("{key}={}", value.bytes().map(|byte| format!("%{byte:02x}")).collect::<String>()));
    let (_, tried) = get(&format!("{page}?{}", query.join("&")));
    assert_has(&tried, "the rule acted in");
    assert_has(&tried, "7 RP");
    assert_eq!(program.ok(&["log", "test"]), before);

    let step = tried.split(r#"name="step" value=""#).nth(1).unwrap().split('"').next().unwrap();
    let enact = || post(&page, &[("form", "enact"), ("text", PLUNDER), ("step", step), ("reason", "Agreed")]);
    enact();
    assert_has(&program.ok(&["rules", "test"]), "Plunder. When a place is taken");
    let (status, again) = enact();
    assert!(status >= 400 && again.contains("Not yet in force"), "what he wrote is still there");
    assert_eq!(program.ok(&["log", "test", "--as", "Reds"]).matches("this house rule").count(), 1);
}

#[test]
fn trying_a_rule_shows_what_it_does_and_says_so_if_it_does_nothing() {
    let program = Program::new();
    let never = "[[house_rules]]\nname = 'Never'\nwhen = 'turn end'\nif = 'turn > 99'\neffects = [{ do = 'ask', text = 'Well?' }]\n";
    let order = "[[house_rules]]\nname = 'Parade'\nwhen = 'ordered'\neffects = [{ do = 'tell', to = 'own side', text = '{force} shines' }]\n";
    program.put("own.toml", [&scenario_text("three-rivals"), never, order].concat());
    let parade = program.ok(&["try", "own.toml", "parade"]);
    assert_has(&parade, "Parade: White Guard shines. Told to Whites.");
    assert_lacks(&parade, "Never");
    assert_has(&program.ok(&["try", "own.toml"]), "the rule did nothing. It may be that its condition never held");
    assert_has(&program.refused(&["try", "own.toml", "Parad3"]), "did you mean Parade?");
    assert_has(&program.refused(&["try", "qaam"]), "no house rules to try");
}
