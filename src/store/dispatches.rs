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

pub(super) fn received(row: &Row) -> Result<Received> {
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
        self.write(sql, params![self.campaign, reader(to), step, turn.0, self.stamp(), dispatch])
    }

    /// All that a seat has been told, oldest first.
    pub fn inbox(&self, seat: SeatId) -> Result<Vec<Received>> {
        let sql = "SELECT * FROM dispatches WHERE campaign = ? AND reader IN (?, ?) ORDER BY number";
        self.all(sql, params![self.campaign, seat.0, EVERYONE], received)
    }

    /// The end of the [`inbox`](Self::inbox), with how much comes before it: all since `turn`, and `least` if there are that many.
    pub fn latest(&self, seat: SeatId, turn: Turn, least: usize) -> Result<(usize, Vec<Received>)> {
        self.look(|db| {
            let mut query = db.prepare_cached(
                "SELECT * FROM dispatches WHERE campaign = ? AND +reader IN (?, ?) ORDER BY number DESC",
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
                db.prepare_cached("SELECT count(*) FROM dispatches WHERE campaign = ? AND reader IN (?, ?)")?;
            let all: u32 = count.query_row(params![self.campaign, seat.0, EVERYONE], |row| row.get(0))?;
            Ok((all as usize - items.len(), items))
        })
    }

    pub fn public_news(&self) -> Result<Vec<Dispatch>> {
        let sql = "SELECT dispatch FROM dispatches WHERE campaign = ? AND reader = ? AND NOT withdrawn ORDER BY number";
        self.all(sql, params![self.campaign, EVERYONE], |row| from_json(row, "dispatch"))
    }

    /// Every seat's thread with the umpire, oldest first.
    pub fn threads(&self) -> Result<Vec<(SeatId, Received)>> {
        let sql = "SELECT * FROM dispatches WHERE campaign = ? AND dispatch ->> 'kind' = 'thread' ORDER BY number";
        self.all(sql, [self.campaign], |row| Ok((SeatId(row.get("reader")?), received(row)?)))
    }
}
