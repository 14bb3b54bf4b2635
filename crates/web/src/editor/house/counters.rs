//! The forms for the umpire's own counters and tags.

use galloper_mechanics::house::{Scope, SeenBy};
use galloper_view::names::fold;
use maud::{Markup, html};
use serde_json::json;

use super::bench::Bench;
use super::lines::{self, Detail, choices, line};
use super::speech::worded;
use crate::editor::controls::{At, blank, button};
use crate::parts::forms::folded;

fn form(counter: &At) -> Markup {
    let (key, is_tag) = (|key| counter.key(key), counter.value["tag"] == true);
    let (on, seen_by) = (worded(Scope::WORDS, key("on").value), worded(SeenBy::WORDS, key("seen_by").value));
    let can_be_a_stock = |scope| [Some(Scope::Force), Some(Scope::Unit)].contains(&scope);
    let bearers = Scope::WORDS.iter().map(|&(word, scope)| {
        let public =
            (scope == Scope::Campaign && seen_by == Some(SeenBy::OwnSide)).then(|| key("seen_by").set("everyone"));
        let spare = public.into_iter().chain((!can_be_a_stock(Some(scope))).then(|| key("stock").unset()));
        (
            scope.plain().to_owned(),
            Some(scope) == on,
            spare.chain([key("starts").unset(), key("on").set(word)]).collect(),
        )
    });
    let readers = SeenBy::WORDS.iter().filter(|it| it.1 != SeenBy::OwnSide || on != Some(Scope::Campaign));
    let readers =
        readers.map(|&(word, it)| (it.plain().to_owned(), Some(it) == seen_by, vec![key("seen_by").set(word)]));
    let is_stock = counter.value["stock"] == true;
    let sorts = [
        ("a number", !is_tag && !is_stock, None),
        ("a tag, on or off", is_tag, Some("tag")),
        ("a stock, shared out at a split", is_stock, Some("stock")),
    ];
    let sorts = sorts.into_iter().filter(|it| it.2 != Some("stock") || it.1 || can_be_a_stock(on)).map(
        |(words, is_so, flag)| {
            (
                words.to_owned(),
                is_so,
                ["tag", "stock"].map(|own| key(own).set((Some(own) == flag).then_some(true))).into(),
            )
        },
    );
    let number = |name, labels: [&str; 2], usual: i64| {
        let control = |at: &At| html! { input type="number" data-set=(at.address()) value=(at.written()) aria-label=(labels[1]); };
        Detail::new(key(name), labels, usual, control).only_if(!is_tag)
    };
    let details = [
        number("start", ["Start it above 0", "It starts at"], 1),
        number("most", ["Set the most that it can be", "At most"], 10),
        number("least", ["Let it go below 0", "At least"], -10),
    ];
    let starts = key("starts");
    html! {
        (counter.own_faults())
        (line("Its name", &key("name"), &lines::words(&key("name"), "The counter's name")))
        (line("It is", &key("stock"), &choices("It is", "", sorts)))
        (line("Kept for", &key("on"), &choices("Kept for", &key("on").written(), bearers)))
        (line("Seen by", &key("seen_by"), &choices("Seen by", &key("seen_by").written(), readers)))
        (lines::details(&details))
        div.sentence { (lines::more("More for this counter", &details)) }
        div.fields {
            @if starts.value.is_object() { @for (name, start) in starts.entries() { (start.number(&format!("At the start, for {name}"))) } }
            @else if on != Some(Scope::Campaign) { div.wide { (starts.list("Those that start with it, with ; between", "; ")) } }
            (counter.remover("this counter", ""))
        }
    }
}

pub fn card(bench: &Bench) -> Markup {
    let counters = bench.file.key("counters");
    let reading =
        |name: &str| Some(bench.checked?.counters.iter().find(|it| fold(&it.name) == fold(name))?.described());
    html! {
        section.card #counters {
            h2 { "Counters and tags" }
            p.hint { "Something of your own to keep track of, such as fatigue, prestige or who is a veteran. Rules can test it and change it." }
            div { @for (index, own) in counters.items().enumerate() {
                @let heading = html! { (own.name()) " " span.quiet { "for " (worded(Scope::WORDS, &own.value["on"]).map_or("", Scope::plain)) } };
                (folded(&format!("counter/{index}"), heading, &html! { @if let Some(words) = reading(own.name()) { blockquote { (words) } } (form(&own)) }))
            } }
            div.fields { (blank("A new counter", None)) (button("Add the counter", &[counters.push(json!({"name": "$0", "on": "side", "seen_by": "everyone"}))], "")) }
        }
    }
}
