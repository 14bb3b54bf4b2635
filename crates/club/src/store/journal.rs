//! The journal of commands with their events, and the checkpoints that the umpire can go back to.

use std::collections::BTreeMap;
use std::sync::Arc;

use galloper_engine::{Command, Event, Game, Seed, Setup};
use galloper_view::{Dispatch, Turn};
use rusqlite::params;
use serde::{Deserialize, Serialize};

use super::kept::KeptAction;
use super::{Record, Rows, from_json, packing};
use crate::error::Result;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Entry {
    Begin,
    Play(Command),
    /// The computer's order, or a standing one. It is not given again after going back, but thought out afresh.
    StandIn(Command),
    /// With the words of the one order that it took back, since that may have another place on the sheet next time.
    Withdrawal {
        command: Command,
        order: Option<String>,
    },
    /// It was to have been given again after going back, and never fitted.
    Unfit(KeptAction),
    /// Until here the dice came from `retired`, for which this fingerprint had been published.
    NewSeed {
        retired: Seed,
        fingerprint: String,
    },
    /// The umpire saw what would come of a command, and did not give it.
    Preview(Command),
    GoBack {
        to: u32,
        reason: String,
    },
    /// Something outside the game, such as a seat given to the computer.
    Note,
}

impl Entry {
    /// The command that it carried out.
    pub fn command(&self) -> Option<&Command> {
        match self {
            Self::Play(command) | Self::StandIn(command) | Self::Withdrawal { command, .. } => Some(command),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct LoggedStep {
    pub number: u32,
    pub at: String,
    pub summary: String,
    pub entry: Entry,
    pub events: Vec<Arc<Event>>,
    /// The map, seats and rules that they speak of.
    pub setup: Arc<Setup>,
}

impl LoggedStep {
    pub fn dispatches(&self) -> impl Iterator<Item = Dispatch> {
        self.events.iter().map(|event| self.setup.dispatch(event))
    }
}

#[derive(Clone, Debug)]
pub struct Checkpoint {
    /// It is the state just before this step.
    pub step: u32,
    pub turn: Turn,
    pub label: String,
    /// How many turns each seat had missed.
    pub missed: Vec<u8>,
}

impl Rows<'_> {
    /// Journals the record's latest step.
    pub(crate) fn write_step(
        &self,
        record: &Record,
        summary: &str,
        entry: &Entry,
        events: &[Arc<Event>],
    ) -> Result<()> {
        let (entry, events) = (serde_json::to_string(entry)?, packing::pack_json(&events)?);
        let sql = "INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?)";
        self.write(sql, params![self.campaign, record.step, self.stamp(), summary, entry, events, record.revision])
    }

    pub fn steps(&self, numbers: std::ops::RangeInclusive<u32>) -> Result<Vec<LoggedStep>> {
        let range = params![self.campaign, numbers.start(), numbers.end()];
        let sql = "SELECT revision, setup FROM revisions WHERE campaign = ?1
            AND revision IN (SELECT revision FROM journal WHERE campaign = ?1 AND step BETWEEN ?2 AND ?3)";
        let setups: BTreeMap<u32, _> =
            self.all(sql, range, |row| Ok((row.get("revision")?, packing::setup(row)?)))?.into_iter().collect();
        self.all("SELECT * FROM journal WHERE campaign = ? AND step BETWEEN ? AND ? ORDER BY step", range, |row| {
            Ok(LoggedStep {
                number: row.get("step")?,
                at: row.get("at")?,
                summary: row.get("summary")?,
                entry: from_json(row, "entry")?,
                events: from_json(row, "events")?,
                setup: setups.get(&row.get("revision")?).ok_or(rusqlite::Error::QueryReturnedNoRows)?.clone(),
            })
        })
    }

    /// Keeps `game` as the state before the record's next step.
    pub(crate) fn write_checkpoint(&self, record: &Record, label: &str, game: &Game) -> Result<()> {
        let sql = "INSERT INTO checkpoints (campaign, step, revision, turn, label, state, rules, missed)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?)";
        let missed = serde_json::to_string(&Vec::from_iter(record.seats.iter().map(|seat| seat.player.missed)))?;
        let (turn, state) = (game.world().clock.turn.0, packing::pack(&game.state().to_json()?));
        self.write(
            sql,
            params![self.campaign, record.step + 1, record.revision, turn, label, state, Game::RULES, missed],
        )
    }

    /// What happened in these turns, leaving out whatever the umpire has gone back on.
    pub(crate) fn events(&self, turns: std::ops::RangeInclusive<Turn>) -> Result<Vec<Arc<Event>>> {
        let sql = "SELECT events FROM journal AS own WHERE campaign = ?1
           AND step >= (SELECT coalesce(max(step), 0) FROM checkpoints WHERE campaign = ?1 AND NOT withdrawn AND turn < ?2)
           AND step < (SELECT coalesce(min(step), 1e9) FROM checkpoints WHERE campaign = ?1 AND NOT withdrawn AND turn > ?3 + 1)
           AND NOT EXISTS (SELECT 1 FROM journal WHERE campaign = ?1 AND step > own.step AND entry ->> '$.\"go-back\".to' <= own.step AND own.step > 1)
           ORDER BY step";
        let steps: Vec<Vec<Arc<Event>>> =
            self.all(sql, params![self.campaign, turns.start().0, turns.end().0], |row| from_json(row, "events"))?;
        Ok(steps.into_iter().flatten().filter(|event| turns.contains(&event.report.turn)).collect())
    }

    /// Those that lead to the present, latest first.
    pub fn checkpoints(&self) -> Result<Vec<Checkpoint>> {
        let sql =
            "SELECT step, label, turn, missed FROM checkpoints WHERE campaign = ? AND NOT withdrawn ORDER BY step DESC";
        self.all(sql, [self.campaign], |row| {
            Ok(Checkpoint {
                step: row.get(0)?,
                label: row.get(1)?,
                turn: Turn(row.get(2)?),
                missed: from_json(row, "missed")?,
            })
        })
    }

    /// The game at a checkpoint, and the revision that it was played under.
    pub(crate) fn game_before(&self, step: u32) -> Result<(Game, u32)> {
        let sql = "SELECT * FROM checkpoints JOIN revisions USING (campaign, revision) WHERE campaign = ? AND step = ?";
        let read = |row: &rusqlite::Row| Ok((packing::game(row)?, row.get("revision")?));
        self.look(|db| db.query_row_and_then(sql, params![self.campaign, step], read))
    }

    /// The first checkpoint that was made under this release's rules.
    pub(crate) fn first_under_these_rules(&self) -> Result<Option<u32>> {
        let sql = "SELECT step FROM checkpoints WHERE campaign = ? AND rules = ? ORDER BY step LIMIT 1";
        Ok(self.all(sql, params![self.campaign, Game::RULES], |row| Ok(row.get(0)?))?.pop())
    }

    /// Marks all that came of `step` and later ones as withdrawn. The first step set the campaign up, and stands.
    pub(crate) fn withdraw_from(&self, step: u32) -> Result<()> {
        for sql in [
            "UPDATE checkpoints SET withdrawn = 1 WHERE campaign = ? AND step >= ? AND step > 1",
            "UPDATE dispatches SET withdrawn = 1 WHERE campaign = ? AND step >= ? AND step > 1",
            "UPDATE gazette SET step = NULL, knowledge = NULL WHERE campaign = ? AND step >= ?",
            "DELETE FROM games WHERE campaign = ? AND step >= ? AND step > 1",
            "DELETE FROM outbox WHERE campaign = ? AND step >= ? AND topic != 'Letter' AND NOT is_gone",
        ] {
            self.write(sql, params![self.campaign, step])?;
        }
        Ok(())
    }
}

/// Whether any campaign's last step is later than `time`, or with none whether there is any campaign.
pub fn is_played_since(db: &rusqlite::Connection, time: Option<jiff::Timestamp>) -> Result<bool> {
    let sql = "SELECT EXISTS (SELECT 1 FROM states JOIN journal USING (campaign, step) WHERE at >= ?)";
    Ok(db.query_one(sql, [time.map(|time| format!("{time:.0}")).unwrap_or_default()], |row| row.get(0))?)
}
