//! What going back has undone of the players' doing, kept until its turn comes round again.

use galloper_engine::world::BattleResult;
use galloper_engine::{Game, RealTime, Wait};
use galloper_view::{BattleId, Name, Order, Turn};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Kept {
    /// The stops that are still to come, in order.
    pub stops: Vec<KeptStop>,
    /// What was due at the present stop and did not fit. An amendment may yet make it.
    pub unfit: Vec<KeptAction>,
}

impl Kept {
    pub fn result_of(&self, id: BattleId) -> Option<&BattleResult> {
        self.stops.iter().flat_map(|stop| &stop.deeds).find_map(|deed| match deed {
            KeptAction::Result { game, result } if *game == id => Some(result),
            _ => None,
        })
    }

    pub fn forget_result(&mut self, id: BattleId) {
        let is_its = |deed: &KeptAction| matches!(deed, KeptAction::Result { game, .. } if *game == id);
        self.stops.iter_mut().for_each(|stop| stop.deeds.retain(|deed| !is_its(deed)));
    }
}

/// One of the times that the campaign waited for people, and what they did then.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct KeptStop {
    pub at: WaitPoint,
    pub deeds: Vec<KeptAction>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WaitPoint {
    pub turn: Turn,
    pub wait: Wait,
}

impl WaitPoint {
    pub fn of(game: &Game) -> Self {
        Self { turn: game.world().clock.turn, wait: game.wait() }
    }
}

/// Seats go by their names, since one that has joined again may have another number.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum KeptAction {
    /// With a reason, the umpire gave them for the seat.
    Orders {
        seat: Name,
        orders: Vec<KeptOrder>,
        reason: Option<String>,
    },
    /// Of the order with these words, or with none of all.
    Withdrawal {
        seat: Name,
        order: Option<String>,
        reason: Option<String>,
    },
    /// The umpire wrote to somebody, or let a day pass.
    Umpire {
        order: KeptOrder,
        dice: Vec<u8>,
    },
    /// A game in a league was played, and both sides have agreed to this.
    Result {
        game: BattleId,
        result: BattleResult,
    },
    Clock(RealTime),
}

impl KeptAction {
    pub fn is_a_result(&self) -> bool {
        matches!(self, Self::Result { .. })
    }
}

/// An order with its words, which are what counts if its numbers have come to mean something else.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct KeptOrder {
    pub words: String,
    pub order: Option<Order>,
    /// The one that it was given to.
    pub force: Option<Name>,
}
