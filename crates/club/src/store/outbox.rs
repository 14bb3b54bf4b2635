//! Notices on their way. Each is written with the step that it tells of, and stays until it has arrived.

use galloper_view::SeatId;
use jiff::Timestamp;
use rusqlite::{Connection, params};

use super::{Rows, packing};
use crate::error::Result;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Recipient {
    Seat(SeatId),
    Channel,
    Umpire,
}

impl Recipient {
    fn code(self) -> i16 {
        match self {
            Self::Seat(seat) => seat.0.into(),
            Self::Channel => -1,
            Self::Umpire => -2,
        }
    }

    fn of(code: i16) -> Self {
        u8::try_from(code)
            .map_or(if code == -1 { Self::Channel } else { Self::Umpire }, |seat| Self::Seat(SeatId(seat)))
    }
}

/// What a notice is about, which says when it is no longer worth sending.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Topic {
    /// Until the umpire goes back.
    Results,
    /// Until the player has ordered.
    Call,
    Letter,
}

/// One mail, or one message in a channel.
#[derive(Clone, Debug, PartialEq)]
pub struct Outgoing {
    pub reader: Recipient,
    pub by_mail: bool,
    pub subject: String,
    pub text: String,
    /// As SVG.
    pub map: Option<String>,
    /// The digest of one that goes in place of a map.
    pub photograph: Option<String>,
}

pub struct Queued {
    pub id: i64,
    pub campaign: i64,
    pub tries: u32,
    pub item: Outgoing,
}

/// The notices for one address that are stuck, and why.
pub struct Failure {
    pub reader: Recipient,
    pub by_mail: bool,
    pub waiting: u32,
    pub fault: String,
    pub next_try: Option<Timestamp>,
}

/// The oldest notice that is due and has none waiting ahead of it for the same address.
pub fn next(db: &Connection, now: Timestamp, with_mail: bool) -> Result<Option<Queued>> {
    let sql = "SELECT * FROM outbox WHERE next_try <= ? AND (? OR NOT by_mail) AND id IN
               (SELECT min(id) FROM outbox WHERE next_try IS NOT NULL GROUP BY campaign, reader, by_mail) ORDER BY id LIMIT 1";
    let read = |row: &rusqlite::Row| {
        let map = packing::text(row.get_ref("map")?)?.map(Into::into);
        let item = Outgoing {
            reader: Recipient::of(row.get("reader")?),
            by_mail: row.get("by_mail")?,
            subject: row.get("subject")?,
            text: row.get("text")?,
            map,
            photograph: row.get("photograph")?,
        };
        Ok(Queued { id: row.get("id")?, campaign: row.get("campaign")?, tries: row.get("tries")?, item })
    };
    db.prepare_cached(sql)?.query_and_then(params![now.as_second(), with_mail], read)?.next().transpose()
}

pub fn remove(db: &Connection, id: i64) -> Result<()> {
    db.execute("DELETE FROM outbox WHERE id = ?", [id])?;
    Ok(())
}

/// Puts a notice off, or with no time gives up on it. A `fault` counts as a try.
pub fn put_off(db: &Connection, id: i64, until: Option<Timestamp>, fault: Option<&str>) -> Result<()> {
    let sql =
        "UPDATE outbox SET next_try = ?2, fault = coalesce(?3, fault), tries = tries + (?3 IS NOT NULL) WHERE id = ?1";
    db.execute(sql, params![id, until.map(Timestamp::as_second), fault])?;
    Ok(())
}

/// Has every campaign's mail tried again now, as when the mail server has been changed.
pub fn retry_mail(db: &Connection, now: Timestamp) -> Result<()> {
    db.execute("UPDATE outbox SET next_try = ?, tries = 0, fault = NULL WHERE by_mail", [now.as_second()])?;
    Ok(())
}

impl Rows<'_> {
    /// Does nothing for an address that is gone.
    pub(crate) fn enqueue(&self, item: &Outgoing, topic: Topic, step: u32, not_before: Timestamp) -> Result<()> {
        let sql =
            "INSERT INTO outbox (campaign, reader, by_mail, step, topic, subject, text, next_try, map, photograph)
            SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10
            WHERE NOT EXISTS (SELECT 1 FROM outbox WHERE campaign = ?1 AND reader = ?2 AND by_mail = ?3 AND is_gone)";
        let (Outgoing { reader, by_mail, subject, text, map, photograph }, topic) = (item, format!("{topic:?}"));
        let (next_try, map) = (not_before.as_second(), map.as_deref().map(packing::pack));
        self.write(
            sql,
            params![self.campaign, reader.code(), by_mail, step, topic, subject, text, next_try, map, photograph],
        )
    }

    /// Stops sending to a webhook that no longer exists.
    pub(crate) fn mark_gone(&self, reader: Recipient, fault: &str) -> Result<()> {
        let sql = "UPDATE outbox SET is_gone = 1, next_try = NULL, fault = ? WHERE campaign = ? AND reader = ? AND NOT by_mail";
        self.write(sql, params![fault, self.campaign, reader.code()])
    }

    /// Has what is stuck tried again now: one reader's, or with none everyone's.
    pub(crate) fn retry(&self, reader: Option<Recipient>) -> Result<()> {
        let sql = "UPDATE outbox SET next_try = ?, tries = 0, fault = NULL, is_gone = 0 WHERE campaign = ? AND reader = coalesce(?, reader)";
        self.write(sql, params![self.now.as_second(), self.campaign, reader.map(Recipient::code)])
    }

    /// Drops a reader's unsent notices on one topic, or with none on all.
    pub(crate) fn cancel(&self, reader: Recipient, topic: Option<Topic>) -> Result<()> {
        let sql = "DELETE FROM outbox WHERE campaign = ? AND reader = ? AND topic = coalesce(?, topic) AND (?3 IS NULL OR NOT is_gone)";
        self.write(sql, params![self.campaign, reader.code(), topic.map(|topic| format!("{topic:?}"))])
    }

    pub fn failures(&self) -> Result<Vec<Failure>> {
        let sql = "SELECT reader, by_mail, count(*), max(fault), max(next_try) FILTER (WHERE fault IS NOT NULL) FROM outbox WHERE campaign = ?
                   GROUP BY reader, by_mail HAVING count(fault) > 0";
        self.all(sql, [self.campaign], |row| {
            let next_try = row.get::<_, Option<i64>>(4)?.and_then(|second| Timestamp::from_second(second).ok());
            Ok(Failure {
                reader: Recipient::of(row.get(0)?),
                by_mail: row.get(1)?,
                waiting: row.get(2)?,
                fault: row.get(3)?,
                next_try,
            })
        })
    }
}
