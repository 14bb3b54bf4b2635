//! The cookbook, as a shelf of rules to take down.

use galloper_mechanics::house::{Recipe, cookbook};
use galloper_scenario::draft::{Draft, index_of, items, name_of};
use maud::{Markup, html};
use serde_json::{Value, json};

use super::bench::Bench;
use crate::editor::controls::button;
use crate::parts::forms::folded;

/// The edits that add a recipe, unless one of its rules is there already. A counter that is there is used as it is.
fn taking(bench: &Bench, recipe: &Recipe) -> Option<Vec<Value>> {
    let (new, [counters, rules]) =
        (Draft::parse(recipe.toml).ok()?.value(), ["counters", "house_rules"].map(|key| bench.file.key(key)));
    let known = Value::from_iter(bench.counters().into_iter().map(|it| it.name));
    let wanted = items(&new["counters"]).iter().filter(|it| index_of(&known, name_of(it)).is_none());
    let mut edits: Vec<Value> = wanted.map(|it| counters.push(it.clone())).collect();
    for (index, mut rule) in (rules.count()..).zip(items(&new["house_rules"]).iter().cloned()) {
        if index_of(rules.value, name_of(&rule)).is_some() || bench.is_in_force(name_of(&rule)) {
            return None;
        }
        // One at a time, each effect gets a line of its own in the file.
        let effects = std::mem::replace(&mut rule["effects"], json!([]));
        edits.push(rules.push(rule));
        edits.extend(items(&effects).iter().map(|effect| json!({"push": [["house_rules", index, "effects"], effect]})));
    }
    Some(edits)
}

pub fn card(bench: &Bench) -> Markup {
    let then = bench.opening(bench.file.key("house_rules").count());
    let shelf = html! {
        ul.shelf { @for recipe in cookbook() { li {
            p { strong { (recipe.name) } " " span.quiet { (recipe.about.replace('`', "")) } }
            @match taking(bench, recipe) {
                Some(edits) => span aria-label=(recipe.name) role="group" { (button("Take it", &edits, &then)) },
                None => span.tag { "taken" },
            }
        } } }
    };
    html! { section.card #cookbook { (folded("cookbook", html! { strong { "The cookbook" } " " span.quiet { (cookbook().len()) " rules to take and change" } }, &shelf)) } }
}
