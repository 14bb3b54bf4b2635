//! What several groups of tests share.

pub mod clocked;
pub mod http;
pub mod own_files;
pub mod post_offices;
pub mod program;
pub mod rehearsal;

use std::path::{Path, PathBuf};

use galloper_club::bundled;
use galloper_engine::Scenario;

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The TOML of a bundled scenario, or of one in `tests/scenarios`.
pub fn scenario_text(name: &str) -> String {
    match bundled::SCENARIOS.iter().find(|(id, _)| *id == name) {
        Some((_, text)) => (*text).into(),
        None => {
            std::fs::read_to_string(in_repository(&format!("tests/scenarios/{name}.toml"))).expect("no such scenario")
        }
    }
}

pub fn scenario(name: &str) -> Scenario {
    bundled::load(name, scenario_text(name).as_bytes()).unwrap_or_else(|faults| panic!("{faults}"))
}
