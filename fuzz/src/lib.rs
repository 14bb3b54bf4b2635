//! What the targets share. The files are read from the checkout, so that the program itself need not be built.

use std::sync::LazyLock;

use galloper_engine::{Game, Scenario, Seed};

/// The id and text of each file in a bundled folder.
pub fn files(folder: &str) -> Vec<(&'static str, &'static str)> {
    let entries = std::fs::read_dir(format!("{}/../crates/club/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let read = |path: std::path::PathBuf| {
        let id = path.file_stem().unwrap().to_string_lossy().into_owned();
        (&*id.leak(), &*std::fs::read_to_string(path).unwrap().leak())
    };
    let mut files: Vec<_> = entries.map(|entry| read(entry.unwrap().path())).collect();
    files.sort_unstable();
    files
}

/// The start of a campaign, if the scenario loads.
pub fn begin(bytes: &[u8]) -> Option<Game> {
    static RULEBOOKS: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| files("rulebooks"));
    let no_pictures = |_: &str| Err(galloper_view::Refusal("There are no pictures here.".into()));
    let scenario: Scenario = galloper_scenario::load("fuzzed.toml", bytes, &RULEBOOKS, &[], &no_pictures).ok()?;
    Some(Game::begin(&scenario, Seed::predictable(1)).0)
}
