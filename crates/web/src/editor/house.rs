//! The house rules' panel: the umpire's own counters, and his rules.

use galloper_engine::Scenario;
use galloper_mechanics::house::{Action, Fact, READERS, Scope, SeenBy, When};
use galloper_scenario::words::{first_of, keys_of};
use galloper_view::prose;
use maud::{Markup, html};
use serde_json::{Value, json};

use super::context::Editor;
use super::controls::{At, blank, button, switch};
use crate::parts::forms::folded;

/// What an effect is called, what its value is, and the value that it starts with.
fn wording(action: Action) -> (&'static str, &'static str, i64) {
    match action {
        Action::Pace => ("Change the pace", "Percent of the usual pace", 50),
        Action::Modifier => ("Give a battle modifier", "Modifier", -1),
        Action::Strength => ("Change each unit's strength", "By", -1),
        Action::StrengthPercent => ("Change strength by a share", "By this percent", -10),
        Action::Money => ("Change the treasury", "By", 10),
        Action::Add => ("Add to a counter", "Add", 1),
        Action::Set => ("Set a counter", "To", 1),
        Action::Tell => ("Tell someone", "", 0),
        _ => (action.plain(), "Value", 1),
    }
}

/// A new effect is on the same row of the dice table as the one before it.
fn fresh(action: Action, counters: &[&str], on: &Value) -> Value {
    let usual = json!({"counter": counters.first(), "value": wording(action).2, "to": "everyone"});
    [("on", on.clone()), ("do", action.word().into())]
        .into_iter()
        .chain(keys_of(action).into_iter().map(|key| (key, usual[key].clone())))
        .collect()
}

fn effect(editor: &Editor, effect: &At, has_dice: bool) -> Markup {
    let action = Action::WORDS.iter().find(|(word, _)| effect.value["do"] == *word).map_or(Action::Pace, |it| it.1);
    let sides = editor.file.key("sides");
    let seats = sides.items().flat_map(|side| {
        Some(side.key("seats").names()).filter(|seats| !seats.is_empty()).unwrap_or(vec![side.name()])
    });
    let readers: Vec<&str> = READERS.into_iter().chain(seats).collect();
    html! {
        div.effect {
            h3 { (wording(action).0) } (effect.own_faults()) (effect.key("do").own_faults())
            div.fields {
                @if has_dice || !effect.value["on"].is_null() { (effect.key("on").text("On a roll of")) }
                @for key in keys_of(action) {
                    @match key {
                        "counter" => (effect.key(key).choice("Counter", &editor.file.key("counters").names())),
                        "value" => (effect.key(key).text(wording(action).1)),
                        "to" => (effect.key(key).choice("Who is told", &readers)),
                        _ => div.wide { (effect.key(key).text("The words")) },
                    }
                }
                (effect.key("if").text("Only if")) (effect.remover("it", ""))
            }
        }
    }
}

fn rule(editor: &Editor, rule: &At, reading: Option<String>) -> Markup {
    let (effects, counters) = (rule.key("effects"), editor.file.key("counters").names());
    let when = When::WORDS.iter().find(|(word, _)| rule.value["when"] == *word).map_or(When::TurnStart, |it| it.1);
    let moment = |&(word, other): &(&str, When)| {
        let is_kept = other.scopes().iter().any(|scope| rule.value["for"] == scope.word());
        (
            word.to_owned(),
            other == when,
            [rule.key("when").set(word)].into_iter().chain((!is_kept).then(|| rule.key("for").unset())).collect(),
        )
    };
    let is_open = |action: &Action| {
        action.moments().is_none_or(|moments| moments.contains(&when))
            && !(counters.is_empty() && keys_of(*action).contains(&"counter"))
    };
    let row = effects.items().last().map_or(&Value::Null, |last| &last.value["on"]);
    html! {
        section.card.house-rule {
            h2 { (rule.name()) } (rule.own_faults()) (rule.key("when").own_faults())
            @if let Some(reading) = reading { blockquote { (reading) } }
            div.fields {
                (rule.key("name").text("Name")) (switch("When", When::WORDS.iter().map(moment)))
                (rule.key("for").choice("For each", &when.scopes().iter().map(|scope| scope.word()).collect::<Vec<_>>()))
                (rule.key("roll").text("Dice, such as d6"))
                div.wide { (rule.key("if").text("If")) }
                div.wide { (rule.key("about").text("A word to the players")) }
            }
            @for own in effects.items() { (effect(editor, &own, !rule.value["roll"].is_null())) }
            p.hint { "Add an effect:" }
            p.brushes { @for action in Action::WORDS.iter().map(|it| it.1).filter(is_open) { (button(wording(action).0, &[effects.push(fresh(action, &counters, row))], "")) } }
            (rule.remover("this rule", ""))
        }
    }
}

fn counter(index: usize, counter: &At) -> Markup {
    let heading =
        html! { (counter.name()) " " span.quiet { "on the " (counter.value["on"].as_str().unwrap_or_default()) } };
    let starts = counter.key("starts");
    folded(
        &format!("counter/{index}"),
        heading,
        &html! {
            div.fields {
                (counter.key("name").text("Name")) (counter.key("on").choice("It is on the", &first_of(Scope::WORDS)))
                (counter.key("seen_by").choice("Seen by", &first_of(SeenBy::WORDS))) (counter.key("tag").flag("It is a tag, only on or off"))
                @if counter.value["tag"] != true { (counter.key("start").number("Starts at")) (counter.key("least").number("Least, if not 0")) (counter.key("most").number("Most")) }
                @if starts.value.is_object() { @for (name, start) in starts.entries() { (start.number(&format!("At the start, for {name}"))) } }
                @else if counter.value["on"] != "campaign" { div.wide { (starts.list("Those that start with it, with ; between", "; ")) } }
                (counter.remover("it", ""))
            }
        },
    )
}

fn words_to_use() -> Markup {
    html! {
        p { "A condition or a number can be a sum, such as " code { "fatigue >= 3 and not night" } " or " code { "100 - 10 * fatigue" } ". Words go in quotes, as in " code { "terrain = 'marsh'" } " or " code { "date has 'Winter'" } ". In what a rule tells, " code { "{force}" } " is filled in." }
        dl.facts { @for &(word, scope) in Scope::WORDS { dt { (prose::capitalised(word)) } dd { (prose::and(Fact::WORDS.iter().filter(|it| it.1.scope() == scope).map(|it| it.0))) } } }
    }
}

pub fn panel(editor: &Editor, scenario: Option<&Scenario>) -> Markup {
    let (rules, counters) = (editor.file.key("house_rules"), editor.file.key("counters"));
    let reading = |index: usize| {
        let setup = &scenario?.setup;
        let house = setup.rules.mechanic::<galloper_mechanics::house::House>()?;
        Some(house.described(house.rules.get(index)?, &setup.theatre))
    };
    html! {
        @for (index, own) in rules.items().enumerate() { (rule(editor, &own, reading(index))) }
        section.card #new-rule {
            div.fields { (blank("A new house rule", None)) (button("Add the rule", &[rules.push(json!({"name": "$0", "when": "turn start", "effects": []}))], "")) }
            p.hint { "A rule has a moment, perhaps a condition and dice, and effects. One whose moment is \"ordered\" is an order that players are offered." }
            (folded("words", "What a condition can speak of", &words_to_use()))
        }
        section.card #counters {
            h2 { "Your own counters and tags" }
            div { @for (index, own) in counters.items().enumerate() { (counter(index, &own)) } }
            div.fields { (blank("A new counter", None)) (button("Add the counter", &[counters.push(json!({"name": "$0", "on": "campaign", "seen_by": "everyone"}))], "")) }
        }
    }
}
