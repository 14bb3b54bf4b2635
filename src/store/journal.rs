//! The journal of commands with their events, and the checkpoints that the umpire can go back to.

use std::sync::Arc;

use galloper_engine::{Command, Event, Game, State};
use rusqlite::params;
use serde::{Deserialize, Serialize};

use super::{Rows, from_json, now};
use crate::error::Result;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Entry {
    Begin,
    Play(Command),
    /// The umpire saw what would come of a command, and did not give it.
    Preview(Command),
    GoBack {
        to: u32,
        reason: String,
    },
    /// Something outside the game, such as a seat given to the computer.
    Note,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub number: u32,
    pub at: String,
    pub summary: String,
    pub entry: Entry,
    pub events: Vec<Arc<Event>>,
}

#[derive(Clone, Debug)]
pub struct Checkpoint {
    /// It is the state just before this step.
    pub step: u32,
    pub label: String,
}

impl Rows<'_> {
    pub fn write_step(&self, step: u32, summary: &str, entry: &Entry, events: &[Arc<Event>]) -> Result<()> {
        let (entry, events) = (serde_json::to_string(entry)?, serde_json::to_string(events)?);
        let mut insert = self.db.prepare_cached("INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?)")?;
        insert.execute(params![self.campaign, step, now(), summary, entry, events])?;
        Ok(())
    }

    pub fn steps(&self, numbers: std::ops::RangeInclusive<u32>) -> Result<Vec<Step>> {
        let sql = "SELECT * FROM journal WHERE campaign = ? AND step BETWEEN ? AND ? ORDER BY step";
        self.all(sql, params![self.campaign, numbers.start(), numbers.end()], |row| {
            let (entry, events) = (from_json(row, "entry")?, from_json(row, "events")?);
            Ok(Step { number: row.get("step")?, at: row.get("at")?, summary: row.get("summary")?, entry, events })
        })
    }

    pub fn write_checkpoint(&self, step: u32, revision: u32, label: &str, state: &State) -> Result<()> {
        let sql = "INSERT INTO checkpoints (campaign, step, revision, label, state) VALUES (?, ?, ?, ?, ?)";
        self.db.execute(sql, params![self.campaign, step, revision, label, serde_json::to_string(state)?])?;
        Ok(())
    }

    /// Those that lead to the present, latest first.
    pub fn checkpoints(&self) -> Result<Vec<Checkpoint>> {
        let sql = "SELECT step, label FROM checkpoints WHERE campaign = ? AND NOT withdrawn ORDER BY step DESC";
        self.all(sql, [self.campaign], |row| Ok(Checkpoint { step: row.get(0)?, label: row.get(1)? }))
    }

    /// The game at a checkpoint, and the revision that it was played under.
    pub fn game_before(&self, step: u32) -> Result<(Game, u32)> {
        let sql = "SELECT * FROM checkpoints JOIN revisions USING (campaign, revision) WHERE campaign = ? AND step = ?";
        self.db.query_row_and_then(sql, params![self.campaign, step], |row| {
            Ok((Game::resume(from_json(row, "setup")?, from_json(row, "state")?), row.get("revision")?))
        })
    }

    /// Marks all that came of `step` and later ones as withdrawn. Letters stand, since they cannot be unread.
    pub fn withdraw_from(&self, step: u32) -> Result<()> {
        for sql in [
            "UPDATE checkpoints SET withdrawn = 1 WHERE campaign = ? AND step >= ? AND step > 1",
            "UPDATE dispatches SET withdrawn = 1 WHERE campaign = ? AND step >= ? AND dispatch ->> 'kind' IN ('result', 'amendment')",
            "UPDATE gazette SET step = NULL, knowledge = NULL WHERE campaign = ? AND step >= ?",
        ] {
            self.db.execute(sql, params![self.campaign, step])?;
        }
        Ok(())
    }
}
