//! What a scenario still needs, or else that it is ready.

use galloper_scenario::Fault;
use maud::{Markup, html};

use super::Desk;
use crate::service::Workbench;
use crate::{links, wording};

const FAULTS_SHOWN: usize = 4;

/// The steps that are simply not yet taken, which as faults would be put in the file's terms.
fn next_steps(desk: &Desk) -> Vec<String> {
    let (map, sides) = (desk.file.key("map"), desk.file.key("sides"));
    let mut steps = Vec::new();
    if map.value["terrain"].is_null() && map.key("links").count() == 0 {
        steps.push("On the map, put in some places and link them, or lay a grid.".into());
    }
    steps.extend((sides.count() < 2).then(|| "Under Armies, bring in a roster or add sides. It takes two.".into()));
    for side in sides.items() {
        steps.extend(side.value["base"].is_null().then(|| format!("Give {} a base.", side.name())));
        steps.extend((side.key("forces").count() == 0).then(|| format!("Give {} a force.", side.name())));
        let unplaced = side
            .key("forces")
            .items()
            .filter(|force| force.value["at"].is_null() && desk.rules["setup"]["picks"].is_null());
        steps.extend(unplaced.map(|force| format!("Say where {} starts.", force.name())));
    }
    let idle = desk.file.key("house_rules");
    let idle = idle.items().filter(|rule| rule.key("effects").count() == 0);
    steps.extend(idle.map(|rule| format!("Give {} an effect, with one of the buttons under it.", rule.name())));
    steps
}

/// A fault with its line, or away from the file with the name of the side, rule or counter that it is in.
fn located(fault: &Fault, toml: &str, shows_lines: bool) -> String {
    if shows_lines {
        return format!("Line {}: {}", fault.line, fault.message);
    }
    let lines: Vec<&str> = toml.lines().collect();
    let heading = lines.iter().take(fault.line).rposition(|line| line.starts_with('['));
    let entry = heading.filter(|&at| lines[at].starts_with("[["));
    let name = entry.and_then(|at| lines.get(at + 1)?.strip_prefix("name = \"")?.split('"').next());
    name.map_or(fault.message.clone(), |name| format!("{name}: {}", fault.message))
}

fn with_code(words: &str) -> Markup {
    html! { @for (index, piece) in words.split('`').enumerate() { @if index % 2 == 0 { (piece) } @else { code { (piece) } } } }
}

pub fn card(
    desk: &Desk,
    bench: &Workbench,
    scenario: &Result<galloper_engine::Scenario, galloper_scenario::Faults>,
) -> Markup {
    let steps = next_steps(desk);
    let shows_lines = desk.visit.field("tab") == "file";
    html! {
        section.card.wanted.progress {
            @match scenario {
                Ok(scenario) => {
                    @let advice = scenario.advice();
                    p { strong.good { "Ready to play: " } (wording::outline(&scenario.setup.theatre)) ". " (advice.meeting.unwrap_or_default()) }
                    @for warning in advice.warnings.iter().take(FAULTS_SHOWN) { p.burden { (warning) } }
                    div.buttons {
                        a.button.primary href={ (links::host(desk.visit.token())) "/new?draft=" (bench.rows.id) } { "Start a campaign" }
                        a.button href={ (desk.home) "/proof" } { "See the players' map" }
                        a.button href={ (desk.home) "/balance" } { "Is it fair?" }
                    }
                },
                Err(faults) => {
                    @let in_words = |fault| located(fault, &bench.version.toml, shows_lines);
                    @let all: Vec<String> = if steps.is_empty() || shows_lines { faults.0.iter().map(in_words).collect() } else { steps };
                    p { strong { "Still to do" } span.hint { " Every change is saved as you make it." } }
                    ul { @for step in all.iter().take(FAULTS_SHOWN) { li { (with_code(step)) } } @if all.len() > FAULTS_SHOWN { li { "And " (all.len() - FAULTS_SHOWN) " more." } } }
                },
            }
        }
    }
}
