//! The rulebooks and scenarios that are compiled into the program. No other source names one.

use galloper_engine::Listing;
use galloper_engine::Scenario;
use galloper_scenario::Faults;
use galloper_view::Refusal;

macro_rules! bundle {
    ($folder:literal: $($id:literal),*) => {
        &[$(($id, include_str!(concat!("../", $folder, "/", $id, ".toml")))),*]
    };
}

/// Each one's id and TOML.
pub const RULEBOOKS: &[(&str, &str)] = bundle!("rulebooks": "back-of-beyond", "bluffsburg", "ancients", "lines-of-communication", "qaam", "territories", "waterloo");
pub const SCENARIOS: &[(&str, &str)] = bundle!("scenarios": "back-of-beyond", "bluffsburg", "ancients", "lines-of-communication", "qaam", "napoleonic", "territories", "waterloo");

/// The rulebook that fair maps are made for.
pub const LEAGUE: &str = "territories";

/// Reads a scenario against the bundled rulebooks.
pub fn load(file: &str, bytes: &[u8]) -> Result<Scenario, Faults> {
    load_with(file, bytes, &[])
}

pub fn load_with(file: &str, bytes: &[u8], variants: &[&str]) -> Result<Scenario, Faults> {
    let album = |picture: &str| {
        Err(Refusal(format!(
            "The picture {picture} did not come with the scenario; open this in the editor, and upload it there."
        )))
    };
    galloper_scenario::load(file, bytes, RULEBOOKS, variants, &album)
}

pub fn text(id: &str) -> Option<&'static str> {
    SCENARIOS.iter().find(|(own, _)| *own == id).map(|&(_, text)| text)
}

pub fn scenario(id: &str) -> Option<Scenario> {
    Some(
        load(id, text(id)?.as_bytes())
            .unwrap_or_else(|faults| panic!("a test loads every bundled scenario:\n{faults}")),
    )
}

pub fn scenarios() -> impl Iterator<Item = (&'static str, Scenario)> {
    SCENARIOS.iter().filter_map(|&(id, _)| Some((id, scenario(id)?)))
}

/// Each rulebook's id and contents.
pub fn books() -> &'static [(&'static str, toml::Table)] {
    static BOOKS: std::sync::LazyLock<Vec<(&str, toml::Table)>> = std::sync::LazyLock::new(|| {
        RULEBOOKS.iter().map(|&(id, text)| (id, text.parse().unwrap_or_default())).collect()
    });
    &BOOKS
}

/// The first rulebook that has a mechanic, and its settings there.
pub fn home_of(mechanic: &Listing) -> Option<(&'static toml::Table, &'static toml::Table)> {
    books().iter().find_map(|(_, book)| Some((book, book.get(mechanic.concern())?.get(mechanic.kind())?.as_table()?)))
}

/// Those that a mechanic has when it is borrowed. One that no rulebook has comes with its own.
pub fn usual_settings(mechanic: &Listing) -> toml::Table {
    let default = |(key, setting): (&String, &serde_json::Value)| {
        Some((key.clone(), toml::Value::try_from(&setting["default"]).ok()?))
    };
    let own = || mechanic.schema()["properties"].as_object().into_iter().flatten().filter_map(default).collect();
    home_of(mechanic).map_or_else(own, |(_, settings)| settings.clone())
}

/// Each rulebook's id and title.
pub fn titles() -> impl Iterator<Item = (&'static str, String)> {
    books().iter().map(|(id, book)| (*id, book.get("title").and_then(toml::Value::as_str).unwrap_or(id).into()))
}
