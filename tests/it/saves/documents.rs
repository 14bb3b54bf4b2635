//! Samples of each kind of JSON document that the store holds.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use galloper_club::Entry;
use galloper_engine::{Command, Event, Game, Scenario, Setup, State};
use galloper_view::Knowledge;
use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Frozen;
use crate::support::program::Program;
use crate::support::rehearsal::{Rehearsal, scenarios};

/// A game in which the umpire meddles, and the clock runs some of the turns.
const GAME: u64 = 2;
const MOST_COMMANDS: usize = 1500;
const COMMANDS_BETWEEN_STATES: usize = 150;

/// Reads a document as the store does, and writes it again.
pub type Reader = fn(&str) -> Result<String, String>;

pub struct Document {
    pub kind: &'static str,
    pub value: Value,
    /// There is none where the type is the store's own.
    pub reader: Option<Reader>,
}

fn read<T: Serialize + DeserializeOwned>(text: &str) -> Result<String, String> {
    serde_json::from_str::<T>(text).and_then(|it| serde_json::to_string(&it)).map_err(|error| error.to_string())
}

impl Document {
    fn of<T: Serialize + DeserializeOwned>(kind: &'static str, it: &T) -> Self {
        Self { reader: Some(read::<T>), ..Self::written(kind, &serde_json::to_string(it).unwrap()) }
    }

    fn written(kind: &'static str, text: &str) -> Self {
        Self { kind, value: text.parse().unwrap(), reader: None }
    }
}

/// From a seeded game of every scenario.
pub static PLAYED: LazyLock<Vec<Document>> =
    LazyLock::new(|| scenarios().iter().flat_map(|(_, scenario)| played(scenario)).collect());

fn played(scenario: &Scenario) -> Vec<Document> {
    let (mut rehearsal, mut game) = Rehearsal::begin(scenario, GAME);
    let mut documents = vec![Document::of::<Setup>("setup", game.setup())];
    let mut stops = BTreeSet::new();
    for count in 0..MOST_COMMANDS {
        let Some(command) = rehearsal.next(&game) else { break };
        let is_new_stop = !matches!(command, Command::Order { .. }) && stops.insert(stop(&game));
        if is_new_stop || count % COMMANDS_BETWEEN_STATES == 0 {
            documents.push(Document::of::<State>("state", game.state()));
        }
        let Ok(outcome) = game.apply(&command) else { continue };
        documents.extend(outcome.events.iter().map(|event| Document::of::<Event>("event", event)));
        documents.push(Document::of("entry", &Entry::Play(command)));
    }
    documents.push(Document::of::<State>("state", game.state()));
    documents.push(Document::of::<Knowledge>("knowledge", &game.truth()));
    documents
}

fn stop(game: &Game) -> String {
    let phase = |seat| Some(game.view(seat).knowledge.prompt.as_ref()?.phase?.0.key);
    format!("{:?} {:?}", game.wait(), game.theatre().seat_ids().find_map(phase))
}

pub fn export(program: &Program, name: &str) -> Value {
    program.ok(&["export", name, "-o", "now.json"]);
    program.text("now.json").parse().unwrap()
}

fn cells<'a>(export: &'a Value, table: &str, column: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
    export["tables"][table].as_array().unwrap().iter().filter_map(move |row| row[column].as_str())
}

/// The states of the frozen campaigns as this release would write them. They owe nothing to its dice.
pub fn thawed() -> Vec<Document> {
    let state = |frozen: &Frozen| {
        let export = export(&frozen.imported(), &frozen.name);
        Document::of::<State>(
            "state",
            &serde_json::from_str(cells(&export, "states", "state").next().unwrap()).unwrap(),
        )
    };
    Frozen::all().par_iter().map(state).collect()
}

/// A campaign called "test" with a deadline, which has gone back and has an order to give again.
pub fn gone_back() -> Program {
    let program = Program::with_three_rivals();
    program.ok(&["arrange", "test", "deadline=Friday 23:59"]);
    program.ok(&["advance", "test"]);
    program.order("Whites", "White Guard moves to Gura");
    program.ok(&["advance", "test"]);
    program.ok(&["back", "test", "--to", "1", "--reason", "From the start"]);
    program
}

/// The tables and columns in which the club keeps documents of its own.
const CLUBS_OWN: [(&str, &str); 7] = [
    ("seats", "player"),
    ("clocks", "arrangements"),
    ("clocks", "timing"),
    ("states", "kept"),
    ("checkpoints", "missed"),
    ("dispatches", "dispatch"),
    ("gazette", "fortunes"),
];

pub fn clubs_own(export: &Value) -> Vec<Document> {
    let column = |(table, column)| cells(export, table, column).map(move |text| Document::written(column, text));
    CLUBS_OWN.into_iter().flat_map(column).collect()
}
