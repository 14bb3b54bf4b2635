//! What a scenario still needs, or else that it is ready.

use galloper_club::settings::links;
use galloper_club::{Workbench, wording};
use maud::{Markup, html};
use serde_json::json;

use super::context::Editor;
use super::faults::FormFault;

const FAULTS_SHOWN: usize = 4;

/// The steps that are simply not yet taken, which as faults would be put in the file's terms.
fn next_steps(editor: &Editor) -> Vec<String> {
    let (map, sides) = (editor.file.key("map"), editor.file.key("sides"));
    let mut steps = Vec::new();
    if map.value["terrain"].is_null() && map.key("links").count() == 0 {
        steps.push("On the map, put in some places and link them, or lay a grid.".into());
    }
    let unpainted = map.key("provinces").names().into_iter().filter(|_| map.value["borders"].is_null());
    steps.extend(unpainted.map(|name| format!("Paint {name} on the map, with the brush of that name.")));
    steps.extend((sides.count() < 2).then(|| "Under Armies, bring in a roster or add sides. It takes two.".into()));
    for side in sides.items() {
        steps.extend(side.value["base"].is_null().then(|| format!("Give {} a base.", side.name())));
        steps.extend((side.key("forces").count() == 0).then(|| format!("Give {} a force.", side.name())));
        let unplaced = side
            .key("forces")
            .items()
            .filter(|force| force.value["at"].is_null() && editor.rules["setup"]["picks"].is_null());
        steps.extend(unplaced.map(|force| format!("Say where {} starts.", force.name())));
    }
    let idle = editor.file.key("house_rules");
    let idle = idle.items().filter(|rule| rule.key("effects").count() == 0);
    steps.extend(idle.map(|rule| format!("Give {} an effect, from the list under “Then”.", rule.name())));
    steps
}

/// A fault, as a link to its box.
fn way_to(form_fault: &FormFault) -> Markup {
    html! { a href={ "?" (form_fault.query) } data-to=(json!(form_fault.path)) { @if !form_fault.whose.is_empty() { (form_fault.whose) ": " } (form_fault.words) } }
}

/// It stays in sight however far down the panel one is, since a change there can cause a fault elsewhere.
pub fn reminder(editor: &Editor) -> Markup {
    let form_faults = if next_steps(editor).is_empty() { editor.form_faults } else { &[] };
    html! { @if let Some(first) = form_faults.first() { p.reminder role="status" { strong { (form_faults.len()) " to mend. " } (way_to(first)) } } }
}

fn with_code(words: &str) -> Markup {
    html! { @for (index, piece) in words.split('`').enumerate() { @if index % 2 == 0 { (piece) } @else { code { (piece) } } } }
}

pub fn card(
    editor: &Editor,
    bench: &Workbench,
    scenario: &Result<galloper_engine::Scenario, galloper_scenario::Faults>,
) -> Markup {
    let steps = next_steps(editor);
    let shows_lines = editor.visit.field("tab") == "file";
    html! {
        section.card.wanted.progress {
            @match scenario {
                Ok(scenario) => {
                    @let advice = galloper_scenario::Advice::on(scenario);
                    p { @if advice.plays_sensibly { strong.good { "Ready to play: " } } @else { strong { "It can be started, but may not play well: " } } (wording::outline(&scenario.setup.theatre)) ". " (advice.meeting.unwrap_or_default()) }
                    @for warning in advice.warnings.iter().take(FAULTS_SHOWN) { p.burden { (warning) } }
                    @if advice.warnings.len() > FAULTS_SHOWN { p.hint { "And " (advice.warnings.len() - FAULTS_SHOWN) " more." } }
                    div.buttons {
                        a.button.primary href={ (links::host(editor.visit.token())) "/new?draft=" (bench.rows.id) } { "Start a campaign" }
                        a.button href={ (editor.home) "/proof" } { "See the players' map" }
                        a.button href={ (editor.home) "/balance" } { "Is it fair?" }
                    }
                },
                Err(faults) => {
                    @let all: Vec<Markup> = match () {
                        () if shows_lines => faults.0.iter().map(|fault| with_code(&format!("Line {}: {}", fault.line, fault.message))).collect(),
                        () if steps.is_empty() => editor.form_faults.iter().map(way_to).collect(),
                        () => steps.iter().map(|step| html! { (step) }).collect(),
                    };
                    p { strong { "Still to do" } span.hint { " Every change is saved as you make it." } }
                    ul { @for step in all.iter().take(FAULTS_SHOWN) { li { (step) } } @if all.len() > FAULTS_SHOWN { li { "And " (all.len() - FAULTS_SHOWN) " more." } } }
                },
            }
        }
    }
}
