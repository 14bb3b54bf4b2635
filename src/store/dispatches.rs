//! What each seat and the public have been told, and the gazette's issues.

use galloper_view::{Dispatch, Kind, Knowledge, SeatId, Turn};
use rusqlite::{Row, params};

use super::{Rows, from_json, now};
use crate::error::Result;

const EVERYONE: i16 = -1;
/// An issue of the gazette, for turn `?2`, covers every turn since the last.
const IN_ISSUE: &str = "campaign = ?1 AND turn <= ?2
    AND turn > (SELECT coalesce(max(turn), -1) FROM gazette WHERE campaign = ?1 AND step IS NOT NULL AND turn < ?2)";

/// A dispatch as its reader holds it. It has no number, as a gap in the numbers would tell of other people's mail.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Received {
    #[serde(flatten)]
    pub dispatch: Dispatch,
    pub at: String,
    pub withdrawn: bool,
}

#[derive(Clone, Debug)]
pub struct Issue {
    pub turn: Turn,
    /// What the public knew when the turn was published, once it has been.
    pub knowledge: Option<Knowledge>,
    pub narrative: String,
    /// The turn's public results, and the proclamations that the umpire has picked.
    pub news: Vec<Dispatch>,
}

fn received(row: &Row) -> Result<Received> {
    Ok(Received { dispatch: from_json(row, "dispatch")?, at: row.get("at")?, withdrawn: row.get("withdrawn")? })
}

fn reader(seat: Option<SeatId>) -> i16 {
    seat.map_or(EVERYONE, |seat| seat.0.into())
}

impl Rows<'_> {
    /// Sends a dispatch to a seat, or with none to everyone.
    pub fn send(&self, to: Option<SeatId>, step: u32, turn: Turn, dispatch: &Dispatch) -> Result<()> {
        let sql = "INSERT INTO dispatches (campaign, number, reader, step, turn, at, dispatch)
            VALUES (?1, (SELECT coalesce(max(number), 0) + 1 FROM dispatches WHERE campaign = ?1), ?2, ?3, ?4, ?5, ?6)";
        let dispatch = serde_json::to_string(dispatch)?;
        self.db.prepare_cached(sql)?.execute(params![self.campaign, reader(to), step, turn.0, now(), dispatch])?;
        Ok(())
    }

    /// All that a seat has been told, oldest first.
    pub fn inbox(&self, seat: SeatId) -> Result<Vec<Received>> {
        let sql = "SELECT * FROM dispatches WHERE campaign = ? AND reader IN (?, ?) ORDER BY number";
        self.all(sql, params![self.campaign, seat.0, EVERYONE], received)
    }

    /// Every seat's thread with the umpire, oldest first.
    pub fn threads(&self) -> Result<Vec<(SeatId, Received)>> {
        let sql = "SELECT * FROM dispatches WHERE campaign = ? AND dispatch ->> 'kind' = 'thread' ORDER BY number";
        self.all(sql, [self.campaign], |row| Ok((SeatId(row.get("reader")?), received(row)?)))
    }

    /// A turn's proclamations, each with its number and whether the gazette prints it.
    pub fn proclamations(&self, turn: Turn) -> Result<Vec<(u32, Dispatch, bool)>> {
        let sql = &format!(
            "SELECT * FROM dispatches WHERE {IN_ISSUE} AND dispatch ->> 'kind' = 'proclamation' ORDER BY number"
        );
        self.all(sql, params![self.campaign, turn.0], |row| {
            Ok((row.get("number")?, from_json(row, "dispatch")?, row.get("printed")?))
        })
    }

    pub fn set_printed(&self, number: u32, printed: bool) -> Result<()> {
        self.db.execute(
            "UPDATE dispatches SET printed = ? WHERE campaign = ? AND number = ?",
            params![printed, self.campaign, number],
        )?;
        Ok(())
    }

    pub fn publish(&self, turn: Turn, step: u32, knowledge: &Knowledge) -> Result<()> {
        let sql = "INSERT INTO gazette (campaign, turn, step, knowledge) VALUES (?, ?, ?, ?)
            ON CONFLICT DO UPDATE SET step = excluded.step, knowledge = excluded.knowledge";
        self.db.execute(sql, params![self.campaign, turn.0, step, serde_json::to_string(knowledge)?])?;
        Ok(())
    }

    pub fn set_narrative(&self, turn: Turn, narrative: &str) -> Result<()> {
        let sql = "INSERT INTO gazette (campaign, turn, narrative) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET narrative = excluded.narrative";
        self.db.execute(sql, params![self.campaign, turn.0, narrative])?;
        Ok(())
    }

    pub fn published_turns(&self) -> Result<Vec<Turn>> {
        let sql = "SELECT turn FROM gazette WHERE campaign = ? AND step IS NOT NULL ORDER BY turn";
        self.all(sql, [self.campaign], |row| Ok(Turn(row.get(0)?)))
    }

    pub fn issue(&self, turn: Turn) -> Result<Issue> {
        let sql =
            "SELECT coalesce(knowledge, 'null') AS knowledge, narrative FROM gazette WHERE campaign = ? AND turn = ?";
        let written = self.all(sql, params![self.campaign, turn.0], |row| {
            Ok((from_json(row, "knowledge")?, row.get("narrative")?))
        })?;
        let (knowledge, narrative) = written.into_iter().next().unwrap_or_default();
        let sql =
            &format!("SELECT * FROM dispatches WHERE {IN_ISSUE} AND reader = ?3 AND NOT withdrawn ORDER BY number");
        let public = self.all(sql, params![self.campaign, turn.0, EVERYONE], |row| {
            Ok((received(row)?.dispatch, row.get("printed")?))
        })?;
        let is_news = |(dispatch, printed): &(Dispatch, bool)| {
            *printed || matches!(dispatch.kind, Kind::Result | Kind::Amendment)
        };
        Ok(Issue {
            turn,
            knowledge,
            narrative,
            news: public.into_iter().filter(is_news).map(|(dispatch, _)| dispatch).collect(),
        })
    }
}
