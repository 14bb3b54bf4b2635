//! What a scenario still needs, or else that it is ready.

use maud::{Markup, html};

use super::Desk;
use crate::links;
use crate::service::Workbench;
use crate::wording;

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
    steps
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
                        form method="post" action={ (desk.home) "/balance" } { button { "Is it fair?" } }
                    }
                },
                Err(faults) => {
                    @let in_words = |fault: &galloper_scenario::Fault| if shows_lines { format!("Line {}: {}", fault.line, fault.message) } else { fault.message.clone() };
                    @let all: Vec<String> = if steps.is_empty() || shows_lines { faults.0.iter().map(in_words).collect() } else { steps };
                    p { strong { "Still to do" } span.hint { " Every change is saved as you make it." } }
                    ul { @for step in all.iter().take(FAULTS_SHOWN) { li { (step) } } @if all.len() > FAULTS_SHOWN { li { "And " (all.len() - FAULTS_SHOWN) " more." } } }
                },
            }
        }
    }
}
