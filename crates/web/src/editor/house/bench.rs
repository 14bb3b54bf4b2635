//! What the house rules' forms are drawn from, in the editor or in a campaign.

use galloper_engine::Setup;
use galloper_mechanics::house::{House, Kind, Scope, When};
use galloper_scenario::draft::index_of;

use super::speech::{Own, worded};
use crate::editor::controls::At;

pub struct Bench<'a> {
    /// Whatever has the `house_rules` and `counters` that are being written.
    pub file: At<'a>,
    /// The map and the rules that they are for, if those have no faults.
    pub setup: Option<&'a Setup>,
    /// Those that a campaign has already.
    pub in_force: Option<&'a House>,
    /// All of them, once they have no faults.
    pub checked: Option<&'a House>,
    /// The query of the page, without the rule that is open.
    pub query: String,
}

impl Bench<'_> {
    pub fn counters(&self) -> Vec<Own> {
        let own = |name: &str, is_tag, on| Own {
            name: name.into(),
            kind: if is_tag { Kind::YesNo } else { Kind::Number },
            on,
            options: Vec::new(),
        };
        let listed = self.file.key("counters");
        let old =
            self.in_force.iter().flat_map(|it| &it.counters).filter(|it| index_of(listed.value, &it.name).is_none());
        let new =
            listed.items().map(|it| own(it.name(), it.value["tag"] == true, worded(Scope::WORDS, &it.value["on"])));
        old.map(|it| own(&it.name, it.is_tag, Some(it.on))).chain(new).collect()
    }

    /// The rules that `caller` could run.
    pub fn called(&self, caller: &At) -> Vec<String> {
        let listed = self.file.key("house_rules");
        let old = self
            .in_force
            .iter()
            .flat_map(|it| it.at(When::Called))
            .filter(|it| index_of(listed.value, &it.name).is_none());
        let new = listed.items().filter(|it| worded(When::WORDS, &it.value["when"]) == Some(When::Called));
        old.map(|it| it.name.to_string())
            .chain(new.map(|it| it.name().into()))
            .filter(|it| it != caller.name())
            .collect()
    }

    pub fn is_in_force(&self, rule: &str) -> bool {
        self.in_force.is_some_and(|house| house.rule(rule).is_some())
    }

    /// The query that opens a rule.
    pub fn opening(&self, index: usize) -> String {
        format!("{}&rule={index}", self.query)
    }
}
