//! What each seat and the public have been told.

use galloper_view::{Dispatch, SeatId, Turn};
use rusqlite::{Row, params};

use super::{Rows, from_json};
use crate::error::Result;

pub(super) const EVERYONE: i16 = -1;

/// A dispatch as its reader holds it. It has no number, as a gap in the numbers would tell of other people's mail.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Received {
    #[serde(flatten)]
    pub dispatch: Dispatch,
    pub at: String,
    pub withdrawn: bool,
}

#[derive(Clone, Debug)]
pub struct WithdrawnLetter {
    pub number: u32,
    pub reader: Option<SeatId>,
    pub dispatch: Dispatch,
}

pub(super) fn received(row: &Row) -> Result<Received> {
    Ok(Received { dispatch: from_json(row, "dispatch")?, at: row.get("at")?, withdrawn: row.get("withdrawn")? })
}

fn reader(seat: Option<SeatId>) -> i16 {
    seat.map_or(EVERYONE, |seat| seat.0.into())
}

impl Rows<'_> {
    /// Sends a dispatch to a seat, or with none to everyone. It is withdrawn if `step` is undone, which 0 never is.
    pub(crate) fn send(&self, to: Option<SeatId>, step: u32, turn: Turn, dispatch: &Dispatch) -> Result<()> {
        let sql = "INSERT INTO dispatches (campaign, number, reader, step, turn, at, dispatch)
            VALUES (?1, (SELECT coalesce(max(number), 0) + 1 FROM dispatches WHERE campaign = ?1), ?2, ?3, ?4, ?5, ?6)";
        let dispatch = serde_json::to_string(dispatch)?;
        self.write(sql, params![self.campaign, reader(to), step, turn.0, self.stamp(), dispatch])
    }

    /// Letters, proclamations and the like that were read and then withdrawn, oldest first.
    pub(crate) fn withdrawn_letters(&self) -> Result<Vec<WithdrawnLetter>> {
        let sql = "SELECT * FROM dispatches INDEXED BY dispatches_withdrawn WHERE campaign = ? AND withdrawn
            AND dispatch ->> 'kind' IN ('letter', 'proclamation', 'thread') ORDER BY number";
        self.all(sql, [self.campaign], |row| {
            let reader = u8::try_from(row.get::<_, i16>("reader")?).ok().map(SeatId);
            Ok(WithdrawnLetter { number: row.get("number")?, reader, dispatch: from_json(row, "dispatch")? })
        })
    }

    /// Lets one of those stand again, as the latest dispatch.
    pub(crate) fn reinstate(&self, number: u32, step: u32, turn: Turn, dispatch: &Dispatch) -> Result<()> {
        let sql = "UPDATE dispatches SET number = (SELECT max(number) + 1 FROM dispatches WHERE campaign = ?1),
            step = ?3, turn = ?4, dispatch = ?5, withdrawn = 0 WHERE campaign = ?1 AND number = ?2";
        self.write(sql, params![self.campaign, number, step, turn.0, serde_json::to_string(dispatch)?])
    }

    /// Keeps a seat's thread with the umpire, as far as it goes, from whoever has the seat from now on.
    pub(crate) fn close_thread(&self, seat: SeatId) -> Result<()> {
        let sql = "UPDATE dispatches SET is_predecessors = 1 WHERE campaign = ? AND reader = ? AND dispatch ->> 'kind' = 'thread'";
        self.write(sql, params![self.campaign, seat.0])
    }

    /// All that a seat has been told, oldest first.
    pub fn inbox(&self, seat: SeatId) -> Result<Vec<Received>> {
        let sql =
            "SELECT * FROM dispatches WHERE campaign = ? AND reader IN (?, ?) AND NOT is_predecessors ORDER BY number";
        self.all(sql, params![self.campaign, seat.0, EVERYONE], received)
    }

    /// The end of the [`inbox`](Self::inbox), with how much comes before it: all since `turn`, and `least` if there are that many.
    pub fn latest(&self, seat: SeatId, turn: Turn, least: usize) -> Result<(usize, Vec<Received>)> {
        self.look(|db| {
            let mut query = db.prepare_cached(
                "SELECT * FROM dispatches WHERE campaign = ? AND +reader IN (?, ?) AND NOT is_predecessors ORDER BY number DESC",
            )?;
            let (mut rows, mut items) = (query.query(params![self.campaign, seat.0, EVERYONE])?, Vec::new());
            while let Some(row) = rows.next()? {
                if items.len() >= least && row.get::<_, u32>("turn")? < turn.0 {
                    break;
                }
                items.push(received(row)?);
            }
            items.reverse();
            let mut count =
                db.prepare_cached("SELECT count(*) FROM dispatches WHERE campaign = ? AND reader IN (?, ?) AND NOT is_predecessors")?;
            let all: u32 = count.query_row(params![self.campaign, seat.0, EVERYONE], |row| row.get(0))?;
            Ok((all as usize - items.len(), items))
        })
    }

    /// The letters, proclamations and words with the umpire among a seat's [`inbox`](Self::inbox).
    pub fn mail(&self, seat: SeatId) -> Result<Vec<Received>> {
        let sql = "SELECT * FROM dispatches INDEXED BY dispatches_mail WHERE campaign = ? AND reader IN (?, ?)
            AND json_valid(dispatch) AND dispatch ->> 'kind' IN ('letter', 'proclamation', 'thread')
            AND NOT is_predecessors ORDER BY number";
        self.all(sql, params![self.campaign, seat.0, EVERYONE], received)
    }

    pub(crate) fn public_news(&self) -> Result<Vec<Dispatch>> {
        let sql = "SELECT dispatch FROM dispatches WHERE campaign = ? AND reader = ? AND NOT withdrawn ORDER BY number";
        self.all(sql, params![self.campaign, EVERYONE], |row| from_json(row, "dispatch"))
    }

    /// Every seat's thread with the umpire, oldest first.
    pub fn threads(&self) -> Result<Vec<(SeatId, Received)>> {
        let sql = "SELECT * FROM dispatches WHERE campaign = ? AND dispatch ->> 'kind' = 'thread' ORDER BY number";
        self.all(sql, [self.campaign], |row| Ok((SeatId(row.get("reader")?), received(row)?)))
    }
}
