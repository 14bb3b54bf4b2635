//! Each campaign's arrangements, and where it stands in real time.

use galloper_engine::world::BattleResult;
use galloper_view::{BattleId, SeatId, Stage, Turn};
use jiff::Timestamp;
use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};

use super::{Rows, from_json};
use crate::error::Result;
use crate::settings::Arrangements;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Timing {
    /// When the deadlines were last set, from which fortnights are counted.
    pub since: Timestamp,
    /// The last midnight and the last evening post that have been dealt with.
    pub day_began: Timestamp,
    pub post_went: Timestamp,
    pub is_paused: bool,
    pub round: Round,
    /// Until when the turn that has been played is held back.
    pub results_at: Option<Timestamp>,
    pub battles: Vec<WaitingBattle>,
    /// Since when the battles' days have not been counted.
    pub stopped_at: Option<Timestamp>,
}

/// One asking for orders.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Round {
    /// What is asked, and of whom. A new round begins when either changes.
    pub asked: Option<(Turn, Stage)>,
    pub seats: Vec<SeatId>,
    /// The players who have been told that they are wanted.
    pub called: Vec<SeatId>,
    pub opened: Timestamp,
    /// When it was first opened, however its deadline has been moved since.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub began: Option<Timestamp>,
    pub deadline: Option<Timestamp>,
    pub reminded: Timestamp,
    pub last_order: Option<Timestamp>,
    /// Its deadline passed while nobody could order, so the umpire must say what is to be done.
    pub is_held: bool,
}

/// All that the players have arranged and reported for one battle. It ends with that battle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WaitingBattle {
    pub id: BattleId,
    /// From when its days are counted.
    pub since: Timestamp,
    /// When its players last had something new to answer.
    pub stirred: Timestamp,
    /// When the clock will settle it, as they have been told.
    pub limit: Option<Timestamp>,
    /// At most one for each side. Two are a dispute, since any that agree have stood.
    pub claims: Vec<Claim>,
    /// When it is to be played.
    pub date: Option<Timestamp>,
    pub remind_at: Option<Timestamp>,
    /// A date that the other side has not yet agreed to.
    pub proposal: Option<(SeatId, Timestamp)>,
}

impl WaitingBattle {
    pub fn new(id: BattleId, now: Timestamp) -> Self {
        Self {
            id,
            since: now,
            stirred: now,
            limit: None,
            claims: Vec::new(),
            date: None,
            remind_at: None,
            proposal: None,
        }
    }

    pub fn is_disputed(&self) -> bool {
        self.claims.len() > 1
    }

    /// Whether anyone says that it has been played.
    pub fn has_a_result(&self) -> bool {
        self.claims.iter().any(|claim| claim.result.is_some())
    }
}

/// A result that one player has entered and his opponent has not confirmed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Claim {
    pub by: SeatId,
    /// With none, he asks for the quick battle.
    pub result: Option<BattleResult>,
}

/// The campaigns that the clock has work for.
pub fn due(db: &Connection, now: Timestamp) -> Result<Vec<i64>> {
    let mut query = db.prepare_cached("SELECT campaign FROM clocks WHERE due <= ? ORDER BY due")?;
    Ok(query.query_map([now.as_second()], |row| row.get(0))?.collect::<Result<_, _>>()?)
}

impl Rows<'_> {
    pub(super) fn clock(&self) -> Result<(Arrangements, Timing)> {
        let read = |row: &rusqlite::Row| Ok((from_json(row, "arrangements")?, from_json(row, "timing")?));
        Ok(self.all("SELECT * FROM clocks WHERE campaign = ?", [self.campaign], read)?.pop().unwrap_or_default())
    }

    pub(crate) fn save_clock(
        &self,
        arrangements: &Arrangements,
        timing: &Timing,
        due: Option<Timestamp>,
    ) -> Result<()> {
        let sql = "REPLACE INTO clocks VALUES (?, ?, ?, ?)";
        let (arrangements, timing) = (serde_json::to_string(arrangements)?, serde_json::to_string(timing)?);
        self.write(sql, params![self.campaign, due.map(Timestamp::as_second), arrangements, timing])
    }

    pub(crate) fn put_off(&self, until: Timestamp) -> Result<()> {
        self.write("UPDATE clocks SET due = ? WHERE campaign = ?", params![until.as_second(), self.campaign])
    }
}
