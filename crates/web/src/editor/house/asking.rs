//! The form for what a house order names, or what a rule has a player choose.

use galloper_mechanics::house::{Kind, Particular, Rule, Scope, Sort, When};
use galloper_scenario::draft::{items, name_of};
use maud::{Markup, html};
use serde_json::json;

use super::lines::{self, Detail, choices, line, one_of};
use super::sentence::{self, Want};
use super::speech::{Own, Speech, worded};
use crate::editor::controls::{At, cross};

fn sort(particular: &At) -> Sort {
    worded(Sort::WORDS, &particular.value["a"]).unwrap_or(Sort::Place)
}

/// The name by which the rest of the rule can speak of it.
pub fn named(particular: &At) -> Own {
    let kind = match sort(particular) {
        Sort::Number => Kind::Number,
        sort => sort.noun().map_or(Kind::Words, |noun| Kind::Thing(noun.scope())),
    };
    let options = items(&particular.value["options"]).iter().map(|it| name_of(it).into()).collect();
    Own { name: particular.name().into(), kind, on: None, options }
}

pub fn menu(rule: &At, speech: Speech) -> Markup {
    let (takes, is_an_order) = (rule.key("takes"), speech.when == When::Ordered);
    let option = |&(word, sort): &(&str, Sort)| {
        let stem = format!("chosen {word}");
        let name = if takes.names().contains(&&*stem) { takes.unused_name(&stem) } else { stem };
        let options = (sort == Sort::Choice).then_some(["this", "that"]);
        let new = json!({"name": name, "a": word, "most": (sort == Sort::Number).then_some(4), "options": options});
        let put_to = (speech.subject == Scope::Campaign).then(|| rule.key("for").set(Scope::Side.word()));
        (sort.plain().to_owned(), false, put_to.into_iter().chain([takes.push(new)]).collect())
    };
    let room = Rule::MOST_PARTICULARS - usize::from(is_an_order && speech.subject == Scope::Place);
    let label = if is_an_order { "Have the order name" } else { "Have the player choose" };
    choices(label, &format!("{label}…"), Sort::WORDS.iter().filter(|_| takes.count() < room).map(option))
}

/// `before` is what can be spoken of ahead of it, and `after` has it too.
pub fn form(rule: &At, particular: &At, [before, after]: [Speech; 2]) -> Markup {
    let (sort, key, own) = (sort(particular), |key| particular.key(key), named(particular));
    let (scope, is_a_choice) = (sort.noun().map(|noun| noun.scope()), before.when != When::Ordered);
    let among = scope.unwrap_or(Scope::Place);
    let default = ["Say what holds if he does not answer", "With no answer"];
    let default = match (scope, sort) {
        (Some(scope), _) => {
            let first = before.things(scope).first().map(|it| it.outline.to_string());
            Detail::formula(key("default"), default, first, Want::Thing(scope), before)
        }
        (_, Sort::Number) => Detail::formula(key("default"), default, 1, Want::Number, before),
        _ => Detail::new(key("default"), default, own.options.first().cloned(), |at| {
            one_of(at, default[1], &own.options)
        }),
    };
    // The first cannot be typed after "and".
    let is_first = rule.value["takes"][0] == *particular.value;
    let joints = &Particular::JOINTS[..Particular::JOINTS.len() - usize::from(is_first)];
    let details = [
        Detail::formula(
            key("among"),
            ["Say what it is chosen from", "From among"],
            before.usual_group(among).to_string(),
            Want::Group(among),
            before,
        )
        .only_if(scope.is_some()),
        Detail::formula(key("least"), ["Set the least that it can be", "At least"], 1, Want::Number, before)
            .only_if(sort == Sort::Number),
        Detail::condition(key("if"), ["Put a condition on it", "Such that"], Speech { other: scope, ..after }),
        default.only_if(is_a_choice),
        Detail::flag(key("once"), "No two sides can choose the same").only_if(rule.value["wait"] == true),
        Detail::new(key("as"), ["Choose the word that it is typed after", "Typed after"], joints[0], |at| {
            one_of(at, "Typed after", joints)
        }),
    ];
    let title = format!("The player names {}", sort.plain());
    html! {
        div.effect {
            h3 { (title) (cross(&format!("“{title}”"), &[particular.unset()])) }
            (particular.own_faults()) (key("a").own_faults())
            (line("Call it", &key("name"), &lines::words(&key("name"), "Call it")))
            @if sort == Sort::Number { (line("At most", &key("most"), &sentence::of(&key("most"), "At most", Want::Number, before))) }
            @if sort == Sort::Choice { (key("options").list("The choices, with ; between", "; ")) }
            (lines::details(&details))
            div.sentence { (lines::more("More for this choice", &details)) }
        }
    }
}
