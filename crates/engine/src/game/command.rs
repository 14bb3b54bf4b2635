//! All that can be done to a game.

use galloper_view::{BattleId, Order, SeatId};
use serde::{Deserialize, Serialize};

use crate::world::{BattleResult, Patience};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Command {
    /// A seat's orders, which are accepted together or not at all. With a reason, the umpire gives them for it.
    Order {
        seat: SeatId,
        orders: Vec<Order>,
        reason: Option<String>,
    },
    /// A seat's order at the table, with the dice that were really rolled for it.
    Rolled {
        seat: SeatId,
        order: Order,
        dice: Vec<u8>,
    },
    /// Takes back the order at this index on the seat's list, or all of them.
    Withdraw {
        seat: SeatId,
        index: Option<usize>,
        reason: Option<String>,
    },
    /// One of the umpire's own verbs.
    Umpire {
        order: Order,
        reason: Option<String>,
        dice: Vec<u8>,
    },
    /// Runs on until a person is needed.
    Advance {
        dice: Vec<u8>,
        quick_battles: bool,
    },
    /// Settles a battle, by the quick battle if there is no result from the table, and runs on.
    Settle {
        battle: BattleId,
        result: Option<BattleResult>,
        dice: Vec<u8>,
    },
    Clock(RealTime),
    /// Says how long battles may wait from now on. It runs nothing.
    LetWait(Patience),
    /// Says how a challenge stands by what has passed outside the game: its date, its claims, and when it was made.
    Arranged {
        battle: BattleId,
        is_accepted: bool,
        is_late: bool,
        reported: [bool; 2],
    },
}

impl Command {
    /// Whether it ends what the campaign is waiting for.
    pub fn moves_on(&self) -> bool {
        matches!(self, Self::Advance { .. } | Self::Settle { .. } | Self::Clock(RealTime::Deadline | RealTime::TurnDue))
    }

    /// Those that it gives for a seat.
    pub fn orders(&self) -> &[Order] {
        match self {
            Self::Order { orders, .. } => orders,
            Self::Rolled { order, .. } => std::slice::from_ref(order),
            _ => &[],
        }
    }

    /// The umpire's own rolls.
    pub fn dice(&self) -> &[u8] {
        match self {
            Self::Rolled { dice, .. }
            | Self::Umpire { dice, .. }
            | Self::Advance { dice, .. }
            | Self::Settle { dice, .. } => dice,
            Self::Order { .. } | Self::Withdraw { .. } | Self::Clock(_) | Self::LetWait(_) | Self::Arranged { .. } => {
                &[]
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RealTime {
    /// Orders are due in so many real days. From now on, days pass only as the clock says.
    DueIn(u32),
    EveningPost,
    Midnight,
    /// Orders close and the turn is played, but its results wait for an [`Advance`](Command::Advance).
    Deadline,
    /// Orders close, and the turn is played and published as soon as no battle holds it up.
    TurnDue,
    /// Days pass as the umpire says again.
    Stopped,
}
