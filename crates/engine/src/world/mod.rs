//! The true state of the campaign. It holds no history, and only what two or more mechanics read.

mod battle;
mod desk;
mod force;
mod ground;
mod mail;

use std::sync::Arc;

use galloper_view::{
    Books, Clock, Knowledge, Marks, PlaceId, PlaceState, SeatId, SideId, Stage, Strength, Turn, Verdict,
};
use serde::{Deserialize, Serialize};

pub use battle::{Battle, BattleResult, Conduct, Decision, Loss, Party};
pub use desk::{Desk, KeptOrders, Picture};
pub use force::{Force, ForceId, Tasks};
pub use mail::{Letter, Mail, Petition};

use crate::Event;
use crate::dice::Cup;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct World {
    pub clock: Clock,
    pub places: Vec<PlaceState>,
    pub forces: Vec<Force>,
    /// By side.
    pub books: Vec<Books>,
    pub out: Vec<SideId>,
    /// By seat.
    pub desks: Vec<Desk>,
    /// What the public knows.
    pub public: Picture,
    /// What the orders on the desks are in answer to.
    pub asked: Option<(Turn, Stage)>,
    /// How many times orders have been handed in.
    pub receipts: u32,
    /// Orders that outlived a going back, and wait for their turn to come round again.
    pub kept: Vec<KeptOrders>,
    pub grants: Vec<Grant>,
    pub battles: Vec<Battle>,
    pub mail: Mail,
    pub verdict: Option<Verdict>,
    pub ledger: Ledger,
    /// Reports that wait for the turn to be published.
    pub(crate) held: Vec<Arc<Event>>,
    pub(crate) cup: Cup,
}

/// A right that a side has given to another's force for this turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grant {
    pub by: SideId,
    pub to: ForceId,
    pub right: Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Right {
    Passage,
    Supply,
}

/// Where strength and money have gone to, by account. A source, such as recruiting, is negative.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Ledger {
    /// In thousandths.
    pub strength: Marks,
    pub money: Marks,
}

impl World {
    pub fn force(&self, id: ForceId) -> &Force {
        &self.forces[id.index()]
    }

    pub fn force_mut(&mut self, id: ForceId) -> &mut Force {
        &mut self.forces[id.index()]
    }

    /// The forces that exist, in roster order.
    pub fn roster(&self) -> impl Iterator<Item = (ForceId, &Force)> + Clone {
        ForceId::all(self.forces.len()).zip(&self.forces).filter(|(_, force)| !force.gone)
    }

    /// The ids of the forces that pass `test`, collected so that the world can be changed while they are gone through.
    pub fn forces_where(&self, test: impl Fn(&Force) -> bool) -> Vec<ForceId> {
        self.roster().filter(|(_, force)| test(force)).map(|(id, _)| id).collect()
    }

    pub fn forces_at(&self, place: PlaceId) -> impl Iterator<Item = (ForceId, &Force)> + Clone {
        self.roster().filter(move |(_, force)| force.at == Some(place))
    }

    pub fn desk(&self, seat: SeatId) -> &Desk {
        &self.desks[seat.index()]
    }

    pub fn knowledge_mut(&mut self, seat: SeatId) -> &mut Knowledge {
        &mut self.desks[seat.index()].picture.knowledge
    }

    pub fn battle(&self, place: PlaceId) -> Option<&Battle> {
        self.battles.iter().find(|battle| battle.place == place)
    }

    pub fn battle_mut(&mut self, place: PlaceId) -> Option<&mut Battle> {
        self.battles.iter_mut().find(|battle| battle.place == place)
    }

    pub fn strength_of(&self, side: SideId) -> Strength {
        self.roster().filter(|(_, force)| force.side == side).map(|(_, force)| force.strength()).sum()
    }

    /// Whether every bit of strength and money is either in play or in an account.
    pub fn is_accounted_for(&self) -> bool {
        let total = |accounts: &Marks| accounts.iter().map(|(_, amount)| amount).sum::<i64>();
        let strength: Strength = self.forces.iter().map(Force::strength).sum();
        let money: i64 = self.books.iter().map(|books| books.money).sum();
        strength.0 + total(&self.ledger.strength) == 0 && money + total(&self.ledger.money) == 0
    }
}
