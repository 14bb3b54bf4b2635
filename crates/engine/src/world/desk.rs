//! What the engine keeps for each seat.

use galloper_view::{Handle, Knowledge, Order, SeatId, Sighting, Stage, Turn};
use serde::{Deserialize, Serialize};

use super::ForceId;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Desk {
    pub picture: Picture,
    pub orders: Vec<Order>,
    /// Its place in the order of receipt.
    pub received: Option<u32>,
}

/// A seat's knowledge, and which true force each of its sightings is of. The seat is given only the first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Picture {
    pub knowledge: Knowledge,
    forces: Vec<ForceId>,
}

impl Picture {
    pub fn force(&self, handle: Handle) -> ForceId {
        self.forces[handle.index()]
    }

    pub fn handle(&self, force: ForceId) -> Option<Handle> {
        self.forces.iter().position(|&known| known == force).map(Handle::at)
    }

    pub fn learn(&mut self, force: ForceId, sighting: Sighting) {
        match self.handle(force) {
            Some(handle) => self.knowledge.forces[handle.index()] = sighting,
            None => {
                self.forces.push(force);
                self.knowledge.forces.push(sighting);
            }
        }
    }
}

/// Orders as text, because a seat's handles may differ once the turn has been played again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct KeptOrders {
    pub seat: SeatId,
    pub asked: (Turn, Stage),
    pub lines: Vec<String>,
}
