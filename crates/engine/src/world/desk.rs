//! What the engine keeps for each seat.

use galloper_view::{Line, Order, SeatId, Shared};
use serde::{Deserialize, Serialize};

use super::{ForceId, Picture};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Desk {
    pub picture: Picture,
    pub orders: Shared<Order>,
    /// Its place in the order of receipt.
    pub received: Option<u32>,
    /// The force that the commander is with.
    pub headquarters: Option<ForceId>,
    pub superior: Option<SeatId>,
    /// It has no player, and does as its superior's orders say.
    pub obeys: bool,
    pub fallen: bool,
    /// Since orders last came in: something has happened that needs thought, the enemy was seen, a letter came.
    pub roused: bool,
    pub alarmed: bool,
    pub written_to: bool,
    /// What a seat without a player has yet to report.
    pub unreported: Vec<Line>,
}
