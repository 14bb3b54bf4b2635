//! The options for results and games.

use std::path::PathBuf;

use clap::{ArgGroup, Args};

use super::options::Running;

#[derive(Args)]
pub struct WhichGame {
    /// The battle's place, if several are waiting
    #[arg(long, value_name = "PLACE")]
    pub at: Option<String>,
    /// The battle's id, as `games` lists it; nothing is then done to another at the same place
    #[arg(long, value_name = "ID", conflicts_with = "at")]
    pub game: Option<String>,
}

#[derive(Args)]
pub struct Story {
    /// A photograph of the table, for the gazette
    #[arg(long, value_name = "FILE")]
    pub photograph: Option<PathBuf>,
    /// A few words for the gazette
    #[arg(long, value_name = "TEXT")]
    pub words: Option<String>,
}

#[derive(Args)]
#[command(group(ArgGroup::new("decision")))]
#[command(group(ArgGroup::new("ending").required(true).multiple(true).args(["winner", "draw", "goes_on", "score", "quick", "confirm", "uphold"])))]
#[command(group(ArgGroup::new("details").multiple(true).conflicts_with_all(["quick", "confirm", "uphold"])))]
pub struct Outcome {
    pub name: String,
    #[command(flatten)]
    pub which: WhichGame,
    /// A side, a force, "attacker" or "defender"
    #[arg(long, group = "decision")]
    pub winner: Option<String>,
    /// Neither side won
    #[arg(long, group = "decision")]
    pub draw: bool,
    /// Night falls on it, and it goes on tomorrow
    #[arg(long, group = "decision")]
    pub goes_on: bool,
    /// Settle it by the quick battle
    #[arg(long, group = "decision")]
    pub quick: bool,
    /// Enter it as this player, for his opponent to confirm
    #[arg(long = "as", value_name = "SEAT", conflicts_with_all = ["dice", "preview"])]
    pub seat: Option<String>,
    /// Confirm the result that the opponent has entered
    #[arg(long, group = "decision", requires = "seat")]
    pub confirm: bool,
    /// As the umpire, let the result that this player has entered stand
    #[arg(long, value_name = "SEAT", group = "decision", conflicts_with = "seat")]
    pub uphold: Option<String>,
    /// Such as "Red 70, Blue 55"; the higher wins, unless you say how it ended
    #[arg(long, group = "details")]
    pub score: Option<String>,
    /// narrow, clear or crushing
    #[arg(long, group = "details")]
    pub margin: Option<String>,
    /// "FORCE: UNIT 4, UNIT 2", or "FORCE: 4 0 2" for every unit in turn; a unit left out lost nothing
    #[arg(long, value_name = "LOSSES", group = "details")]
    pub loss: Vec<String>,
    /// Those taken prisoner, on top of the losses, and written as they are
    #[arg(long, value_name = "PRISONERS", group = "details")]
    pub prisoners: Vec<String>,
    /// The losses and prisoners are counted in the models that the brief shows
    #[arg(long, group = "details")]
    pub in_models: bool,
    /// Each unit's kills, written as the losses are
    #[arg(long, value_name = "KILLS", group = "details")]
    pub kills: Vec<String>,
    /// "FORCE: UNIT, UNIT", for those that took no part
    #[arg(long, value_name = "UNITS", group = "details")]
    pub sat_out: Vec<String>,
    /// "FORCE: UNIT, UNIT", for those that were put out of action
    #[arg(long, value_name = "UNITS", group = "details")]
    pub out_of_action: Vec<String>,
    /// "NAME: wounded", or killed, captured, fit, or "to FORMATION"
    #[arg(long, value_name = "FATE", group = "details")]
    pub commander: Vec<String>,
    /// Where the loser goes [default: by the rules]
    #[arg(long, value_name = "PLACE", group = "details")]
    pub retreat_to: Option<String>,
    #[command(flatten)]
    pub story: Story,
    #[command(flatten)]
    pub running: Running,
}

#[derive(Args)]
pub struct Games {
    pub name: String,
    /// See and act as this player
    #[arg(long = "as", value_name = "SEAT")]
    pub seat: Option<String>,
    #[command(flatten)]
    pub which: WhichGame,
    /// Propose a date, or as the umpire fix it: "Thursday 7pm" or "2027-03-11 19:30"
    #[arg(long, value_name = "WHEN")]
    pub date: Option<String>,
    /// Agree to the date that the opponent has proposed
    #[arg(long, requires = "seat", conflicts_with = "date")]
    pub agree: bool,
    #[command(flatten)]
    pub story: Story,
    /// Take out the photograph and the words of the seat, or of the umpire
    #[arg(long, conflicts_with_all = ["photograph", "words"])]
    pub remove_story: bool,
}
