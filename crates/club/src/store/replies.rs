//! The replies by post that have been taken, and when orders were entered in any other way, so that no reply is taken
//! twice and none undoes newer orders.

use galloper_view::{SeatId, Turn};
use jiff::Timestamp;
use rusqlite::params;

use super::Rows;
use crate::error::Result;

pub struct TakenReply {
    pub seat: SeatId,
    pub turn: Turn,
    pub message_id: Option<String>,
    pub sent: Option<Timestamp>,
    /// Of its orders, as they were written. It is empty if they did not come by post.
    pub digest: String,
    /// Letters replace nothing, and nothing replaces them.
    pub is_all_letters: bool,
}

impl TakenReply {
    pub fn is_by_post(&self) -> bool {
        !self.digest.is_empty()
    }
}

impl Rows<'_> {
    /// Notes that a seat's orders have just been changed, and not by post.
    pub(crate) fn note_orders(&self, seat: SeatId, turn: Turn) -> Result<()> {
        let (sent, digest) = (Some(self.now), String::new());
        self.add_reply(&TakenReply { seat, turn, message_id: None, sent, digest, is_all_letters: false })
    }

    pub(crate) fn replies(&self) -> Result<Vec<TakenReply>> {
        self.all("SELECT * FROM replies WHERE campaign = ?", [self.campaign], |row| {
            Ok(TakenReply {
                seat: SeatId(row.get("seat")?),
                turn: Turn(row.get("turn")?),
                message_id: row.get("message_id")?,
                sent: row.get::<_, Option<i64>>("sent")?.and_then(|second| Timestamp::from_second(second).ok()),
                digest: row.get("digest")?,
                is_all_letters: row.get("is_all_letters")?,
            })
        })
    }

    pub(crate) fn add_reply(&self, taken: &TakenReply) -> Result<()> {
        let (TakenReply { seat, turn, message_id, digest, is_all_letters, .. }, sent) =
            (taken, taken.sent.map(Timestamp::as_second));
        let sql = "INSERT INTO replies VALUES (?, ?, ?, ?, ?, ?, ?)";
        self.write(sql, params![self.campaign, seat.0, turn.0, message_id, sent, digest, is_all_letters])
    }
}
