//! The editor's panel of house rules.

use galloper_club::Workbench;
use galloper_club::simulate::sample;
use galloper_engine::Scenario;
use galloper_scenario::draft::Edit;
use maud::{Markup, html};
use serde_json::Value;

use super::bench::Bench;
use super::panel;
use crate::editor::context::Editor;

/// A rule that is half written must not take the places and the sides out of the lists.
fn without_house_rules(workbench: &Workbench) -> Option<Scenario> {
    let mut draft = workbench.draft.clone();
    for key in ["house_rules", "counters"] {
        draft.apply(&Edit::Set(vec![key.into()], Value::Null)).ok()?;
    }
    workbench.scenario_from(&draft.to_string(), &[]).ok()?.ok()
}

pub fn panel(editor: &Editor, workbench: &Workbench, scenario: Option<&Scenario>) -> Markup {
    let bare = scenario.is_none().then(|| without_house_rules(workbench)).flatten();
    let bench = Bench {
        file: editor.file.clone(),
        setup: scenario.or(bare.as_ref()).map(|it| &*it.setup),
        in_force: None,
        checked: scenario.and_then(|it| it.setup.rules.mechanic()),
        query: "tab=house".into(),
    };
    let rules = panel::rules(&bench, editor.visit, &|rule, seed| Some(sample::from_the_start(scenario?, rule, seed)));
    html! { (rules) (panel::additions(&bench)) }
}
