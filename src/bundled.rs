//! The rulebooks and scenarios that are compiled into the program. No other source names one.

use galloper_engine::Scenario;
use galloper_scenario::Faults;

macro_rules! bundle {
    ($folder:literal: $($id:literal),*) => {
        &[$(($id, include_str!(concat!("../", $folder, "/", $id, ".toml")))),*]
    };
}

/// Each one's id and TOML.
pub const RULEBOOKS: &[(&str, &str)] = bundle!("rulebooks": "back-of-beyond", "bluffsburg", "ancients");
pub const SCENARIOS: &[(&str, &str)] = bundle!("scenarios": "back-of-beyond", "bluffsburg", "ancients");

/// Reads a scenario against the bundled rulebooks.
pub fn load(file: &str, bytes: &[u8]) -> Result<Scenario, Faults> {
    galloper_scenario::load(file, bytes, RULEBOOKS)
}

pub fn scenario(id: &str) -> Option<Scenario> {
    let (_, text) = SCENARIOS.iter().find(|(own, _)| *own == id)?;
    Some(load(id, text.as_bytes()).unwrap_or_else(|faults| panic!("a test loads every bundled scenario:\n{faults}")))
}

pub fn scenarios() -> impl Iterator<Item = (&'static str, Scenario)> {
    SCENARIOS.iter().filter_map(|&(id, _)| Some((id, scenario(id)?)))
}
