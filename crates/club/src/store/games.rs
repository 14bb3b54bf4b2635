//! The battles that have been joined and fought, who has learnt of each, and what came back from its table.

use galloper_engine::Audience;
use galloper_engine::world::GameRecord;
use galloper_scenario::Picture;
use galloper_view::{BattleId, SeatId, Turn};
use rusqlite::params;

use super::{Rows, from_json};
use crate::error::Result;

const UMPIRE: i16 = -1;

/// A photograph of a battle, a few words on it, or both.
#[derive(Clone, Debug)]
pub struct BattleStory {
    /// With none, it is the umpire's.
    pub author: Option<SeatId>,
    pub words: String,
    pub digest: Option<String>,
}

fn author(seat: Option<SeatId>) -> i16 {
    seat.map_or(UMPIRE, |seat| seat.0.into())
}

impl Rows<'_> {
    pub(crate) fn note_game(&self, step: u32, turn: Turn, readers: Audience, game: &GameRecord) -> Result<()> {
        let (readers, game) = (serde_json::to_string(&readers)?, serde_json::to_string(game)?);
        self.write("INSERT INTO games VALUES (?, ?, ?, ?, ?)", params![self.campaign, step, turn.0, readers, game])
    }

    /// The reports to such readers as `is_wanted`, oldest first, each with its step.
    pub(crate) fn games(&self, is_wanted: impl Fn(Audience) -> bool) -> Result<Vec<(u32, Turn, GameRecord)>> {
        let sql = "SELECT step, turn, readers, game FROM games WHERE campaign = ? ORDER BY step, rowid";
        let read = |row: &rusqlite::Row| match is_wanted(from_json(row, "readers")?) {
            true => Ok(Some((row.get(0)?, Turn(row.get(1)?), from_json(row, "game")?))),
            false => Ok(None),
        };
        Ok(self.all(sql, [self.campaign], read)?.into_iter().flatten().collect())
    }

    pub(crate) fn count_reports_of_games(&self, readers: Audience) -> Result<u32> {
        let (sql, readers) =
            ("SELECT count(*) FROM games WHERE campaign = ? AND readers = ?", serde_json::to_string(&readers)?);
        Ok(self.all(sql, params![self.campaign, readers], |row| Ok(row.get::<_, u32>(0)?))?.pop().unwrap_or(0))
    }

    pub(crate) fn battle_stories(&self, battle: BattleId) -> Result<Vec<BattleStory>> {
        let sql = "SELECT author, words, digest FROM battle_stories WHERE campaign = ? AND battle = ? ORDER BY author";
        self.all(sql, params![self.campaign, battle.to_string()], |row| {
            let author = u8::try_from(row.get::<_, i16>(0)?).ok().map(SeatId);
            Ok(BattleStory { author, words: row.get(1)?, digest: row.get(2)? })
        })
    }

    /// Whatever is not given stays as it is.
    pub(crate) fn save_battle_story(
        &self,
        battle: BattleId,
        by: Option<SeatId>,
        words: Option<&str>,
        picture: Option<&Picture>,
    ) -> Result<()> {
        let sql = "INSERT INTO battle_stories VALUES (?1, ?2, ?3, coalesce(?4, ''), ?5, ?6)
            ON CONFLICT DO UPDATE SET words = coalesce(?4, words), digest = coalesce(?5, digest), base64 = coalesce(?6, base64)";
        let (digest, base64) = picture.map(|it| (it.digest(), &*it.base64)).unzip();
        self.write(sql, params![self.campaign, battle.to_string(), author(by), words, digest, base64])
    }

    pub(crate) fn remove_battle_story(&self, battle: BattleId, by: Option<SeatId>) -> Result<()> {
        let sql = "DELETE FROM battle_stories WHERE campaign = ? AND battle = ? AND author = ?";
        self.write(sql, params![self.campaign, battle.to_string(), author(by)])
    }
}
