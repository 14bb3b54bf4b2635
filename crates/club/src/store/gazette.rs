//! The gazette's issues.

use galloper_scenario::Picture;
use galloper_view::{Dispatch, Kind, Knowledge, Turn};
use rusqlite::params;
use serde::{Deserialize, Serialize};

use super::dispatches::{EVERYONE, received};
use super::{Rows, from_json, packing};
use crate::error::Result;

/// An issue of the gazette, for turn `?2`, covers every turn since the last.
const IN_ISSUE: &str = "campaign = ?1 AND turn <= ?2
    AND turn > (SELECT coalesce(max(turn), -1) FROM gazette WHERE campaign = ?1 AND step IS NOT NULL AND turn < ?2)";

#[derive(Clone, Debug)]
pub struct Issue {
    pub turn: Turn,
    /// What its map shows, once it has been published.
    pub knowledge: Option<Knowledge>,
    pub narrative: String,
    /// The narrative is of results that were withdrawn, and is kept from readers until the umpire has saved it again.
    pub is_outdated: bool,
    pub photographs: Vec<Photograph>,
    /// The turn's public results, and the proclamations that the umpire has picked.
    pub news: Vec<Dispatch>,
}

#[derive(Clone, Debug)]
pub struct Photograph {
    pub digest: String,
    pub caption: String,
}

/// How each side stood after a turn.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fortunes {
    pub places: Vec<u32>,
    pub strength: Vec<u32>,
}

impl Rows<'_> {
    /// A turn's proclamations, each with its number and whether the gazette prints it.
    pub fn proclamations(&self, turn: Turn) -> Result<Vec<(u32, Dispatch, bool)>> {
        let sql = &format!(
            "SELECT * FROM dispatches WHERE {IN_ISSUE} AND dispatch ->> 'kind' = 'proclamation' AND NOT withdrawn ORDER BY number"
        );
        self.all(sql, params![self.campaign, turn.0], |row| {
            Ok((row.get("number")?, from_json(row, "dispatch")?, row.get("printed")?))
        })
    }

    pub(crate) fn set_printed(&self, number: u32, printed: bool) -> Result<()> {
        let sql = "UPDATE dispatches SET printed = ? WHERE campaign = ? AND number = ?";
        self.write(sql, params![printed, self.campaign, number])
    }

    pub(crate) fn set_narrative(&self, turn: Turn, narrative: &str) -> Result<()> {
        let sql = "INSERT INTO gazette (campaign, turn, narrative) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET narrative = excluded.narrative, is_outdated = 0, truth = iif(step IS NULL, NULL, truth)";
        self.write(sql, params![self.campaign, turn.0, narrative])
    }

    /// Of each pair, the first is as the public knows it, and the second as it is.
    pub(crate) fn publish(&self, turn: Turn, step: u32, known: [&Knowledge; 2], fortunes: &[Fortunes]) -> Result<()> {
        let sql =
            "INSERT INTO gazette (campaign, turn, step, knowledge, truth, fortunes) VALUES (?1, ?2, ?3, ?4, ?5, ?6)
                   ON CONFLICT DO UPDATE SET step = ?3, knowledge = ?4, truth = ?5, fortunes = ?6,
                   is_outdated = narrative != '' AND (is_outdated OR coalesce(truth, ?5) != ?5)";
        let [public, truth] = known.map(packing::pack_json);
        self.write(sql, params![self.campaign, turn.0, step, public?, truth?, serde_json::to_string(fortunes)?])
    }

    /// Those whose narratives are [outdated](Issue::is_outdated).
    pub fn outdated_issues(&self) -> Result<Vec<Turn>> {
        let sql = "SELECT turn FROM gazette WHERE campaign = ? AND is_outdated AND step IS NOT NULL ORDER BY turn";
        self.all(sql, [self.campaign], |row| Ok(Turn(row.get(0)?)))
    }

    pub fn published_turns(&self) -> Result<Vec<Turn>> {
        let sql = "SELECT turn FROM gazette WHERE campaign = ? AND step IS NOT NULL ORDER BY turn";
        self.all(sql, [self.campaign], |row| Ok(Turn(row.get(0)?)))
    }

    /// Those of each issue up to this one.
    pub(crate) fn fortunes(&self, last: Turn, are_true: bool) -> Result<Vec<(Turn, Fortunes)>> {
        let sql = "SELECT turn, fortunes -> ? AS own FROM gazette WHERE campaign = ? AND step IS NOT NULL AND turn <= ? ORDER BY turn";
        self.all(sql, params![are_true, self.campaign, last.0], |row| Ok((Turn(row.get(0)?), from_json(row, "own")?)))
    }

    /// With the true map, or with the public's.
    pub fn issue(&self, turn: Turn, is_true: bool) -> Result<Issue> {
        let read = |row: &rusqlite::Row| {
            // The truth of an issue that has been withdrawn is kept only to be compared with the next.
            let is_true = is_true && row.get::<_, Option<u32>>("step")?.is_some();
            let knowledge = from_json(row, if is_true { "truth" } else { "knowledge" })?;
            Ok((knowledge, row.get("narrative")?, row.get("is_outdated")?))
        };
        let (knowledge, narrative, is_outdated) = self
            .all("SELECT * FROM gazette WHERE campaign = ? AND turn = ?", params![self.campaign, turn.0], read)?
            .pop()
            .unwrap_or_default();
        let sql = "SELECT digest, caption FROM photographs WHERE campaign = ? AND turn = ? ORDER BY rowid";
        let photographs = self.all(sql, params![self.campaign, turn.0], |row| {
            Ok(Photograph { digest: row.get(0)?, caption: row.get(1)? })
        })?;
        let sql =
            &format!("SELECT * FROM dispatches WHERE {IN_ISSUE} AND reader = ?3 AND NOT withdrawn ORDER BY number");
        let public = self.all(sql, params![self.campaign, turn.0, EVERYONE], |row| {
            Ok((received(row)?.dispatch, row.get("printed")?))
        })?;
        let is_news = |(dispatch, printed): &(Dispatch, bool)| {
            *printed || matches!(dispatch.kind, Kind::Result | Kind::Amendment)
        };
        let news = public.into_iter().filter(is_news).map(|(dispatch, _)| dispatch).collect();
        Ok(Issue { turn, knowledge, narrative, is_outdated, photographs, news })
    }

    pub(crate) fn add_photograph(&self, turn: Turn, picture: &Picture, caption: &str) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO photographs VALUES (?, ?, ?, ?, ?)";
        self.write(sql, params![self.campaign, turn.0, picture.digest(), caption, &*picture.base64])
    }

    pub(crate) fn remove_photograph(&self, turn: Turn, digest: &str) -> Result<()> {
        let sql = "DELETE FROM photographs WHERE campaign = ? AND turn = ? AND digest = ?";
        self.write(sql, params![self.campaign, turn.0, digest])
    }
}
