//! Battles as a league counts them. The state keeps none: each goes out with the report that tells of it.

use galloper_view::{BattleId, GameTally, PlaceId, Role, SideId, Theatre, is_usual};
use serde::{Deserialize, Serialize};

use super::{Decision, Margin};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameRecord {
    pub id: BattleId,
    /// A friendly has none.
    pub place: Option<PlaceId>,
    /// It is a challenge or a friendly, and no meeting of armies.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub is_arranged: bool,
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

    /// Such as "the battle of Gura".
    pub fn title(&self, theatre: &Theatre) -> String {
        galloper_view::game_title(theatre, self.sides, self.place, self.is_arranged)
    }

    /// Counts it, if `side` was in it and it was played to an end.
    pub fn add_to(&self, tally: &mut GameTally, side: SideId) {
        let Some(role) = Role::BOTH.into_iter().find(|role| self.sides[role.index()] == side) else { return };
        match self.decision {
            Some(Decision::Won(winner)) if winner == role => tally.won += 1,
            Some(Decision::Won(_)) => tally.lost += 1,
            Some(Decision::Drawn) => tally.drawn += 1,
            Some(Decision::GoesOn | Decision::CalledOff) | None => return,
        }
        let score = self.score.unwrap_or_default().map(i64::from);
        tally.difference += score[role.index()] - score[role.other().index()];
    }
}
