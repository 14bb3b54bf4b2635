//! Battles as a league counts them. The state keeps none: each goes out with the report that tells of it.

use galloper_view::{BattleId, PlaceId, Role, SideId};
use serde::{Deserialize, Serialize};

use super::{Decision, Margin};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameRecord {
    pub id: BattleId,
    pub place: PlaceId,
    /// The attacker, then the defender.
    pub sides: [SideId; 2],
    /// With none, it is still to be played.
    pub decision: Option<Decision>,
    pub score: Option<[u32; 2]>,
    pub margin: Option<Margin>,
}

impl GameRecord {
    pub fn winner(&self) -> Option<SideId> {
        if let Some(Decision::Won(role)) = self.decision { Some(self.sides[role.index()]) } else { None }
    }
}

/// How one side's games have gone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameTally {
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
    /// Its scores, less its opponents'.
    pub difference: i64,
}

impl GameTally {
    /// Counts a game, if `side` was in it and it was played to an end.
    pub fn add(&mut self, game: &GameRecord, side: SideId) {
        let Some(role) = Role::BOTH.into_iter().find(|role| game.sides[role.index()] == side) else { return };
        match game.decision {
            Some(Decision::Won(winner)) if winner == role => self.won += 1,
            Some(Decision::Won(_)) => self.lost += 1,
            Some(Decision::Drawn) => self.drawn += 1,
            Some(Decision::GoesOn | Decision::CalledOff) | None => return,
        }
        let score = game.score.unwrap_or_default().map(i64::from);
        self.difference += score[role.index()] - score[role.other().index()];
    }

    pub fn played(self) -> u32 {
        self.won + self.drawn + self.lost
    }
}
