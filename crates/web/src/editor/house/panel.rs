//! The list of house rules, with the form for the one that is open.

use galloper_club::simulate::sample::Sample;
use galloper_view::Refusal;
use maud::{Markup, html};
use serde_json::json;

use super::bench::Bench;
use super::{counters, rule, shelf};
use crate::Visit;
use crate::editor::controls::{At, blank, button};

/// Tries the rule of this name, on the dice with this number.
pub type Sampler<'a> = &'a dyn Fn(&str, u64) -> Option<Result<Sample, Refusal>>;

fn trial(sample: &Sample) -> Markup {
    html! {
        p { (sample.summary) }
        @for turn in &sample.turns {
            h3 { (turn.label) }
            ul { @for (text, who) in &turn.lines { li { (text) " " span.quiet { (who) } } } }
        }
    }
}

fn card(bench: &Bench, visit: &Visit, (index, own): (usize, &At), sampler: Sampler) -> Markup {
    let is_open = visit.number("rule") == Ok(index);
    let checked = bench.checked.zip(bench.setup);
    let reading = checked.and_then(|(house, setup)| Some(house.described(house.rule(own.name())?, &setup.theatre)));
    let tried: Option<u64> = visit.number("try").ok().filter(|_| is_open && visit.filled("form").is_none());
    let again = format!("?{}&try={}", bench.opening(index), tried.unwrap_or(0).wrapping_add(1));
    let sample = tried.filter(|_| reading.is_some()).and_then(|seed| sampler(own.name(), seed));
    let is_idle = own.key("effects").count() == 0;
    html! {
        section.card.house-rule.wanted[is_open] id={ "rule-" (index) } {
            h2 { (own.name()) }
            @if is_open { (rule::form(bench, own)) }
            @match &reading {
                Some(words) => blockquote aria-live="polite" { (words) },
                None if is_idle => p.hint { "It does nothing yet. Add an effect, and it is read back to you here." },
                None if is_open => (own.own_faults()),
                None => (own.all_faults()),
            }
            @if let Some(sample) = &sample { div.tried role="status" { @match sample { Ok(sample) => (trial(sample)), Err(refusal) => p { (refusal.0) } } } }
            div.buttons {
                @if is_open { a.button href={ "?" (bench.query) } { "Close" } } @else { a.button href={ "?" (bench.opening(index)) } { "Change it" } }
                @if reading.is_some() { a.button href=(again) { @if sample.is_some() { "Try it again" } @else { "Try it" } } }
                @if is_open && !bench.is_in_force(own.name()) { (own.remover("this rule", &bench.query)) }
            }
        }
    }
}

pub fn rules(bench: &Bench, visit: &Visit, sampler: Sampler) -> Markup {
    html! { @for (index, own) in bench.file.key("house_rules").items().enumerate() { (card(bench, visit, (index, &own), sampler)) } }
}

/// The ways to add a rule, and the counters.
pub fn additions(bench: &Bench) -> Markup {
    let rules = bench.file.key("house_rules");
    let new = |label, when: &str, dice: Option<&str>| {
        button(
            label,
            &[rules.push(json!({"name": "$0", "when": when, "roll": dice, "effects": []}))],
            &bench.opening(rules.count()),
        )
    };
    html! {
        section.card #new-rule {
            h2 { "Write your own" }
            p.hint { "Give it a name. A rule acts by itself, an order is offered to the players, and a table is rolled on." }
            div.fields {
                div.wide { (blank("Its name, such as Rain", None)) }
                (new("Add a rule", "turn start", None)) (new("Add an order", "ordered", None)) (new("Add a table", "turn start", Some("d6")))
            }
        }
        (shelf::card(bench)) (counters::card(bench))
    }
}
