//! The true state of the campaign. It holds no history, and beside the mechanics' own parts only what several of them read.

mod battle;
mod brief;
mod chain;
mod desk;
mod force;
mod forces;
mod games;
mod generals;
mod ground;
mod ledger;
mod mail;
mod officers;
mod picture;
mod result;
mod sightings;
mod waiting;

use std::sync::Arc;

pub use battle::{Battle, BattleKind, Conduct, Party, Patience, Waiting};
pub use desk::Desk;
pub use force::{Condition, Force, ForceId, Tasks};
pub use forces::Forces;
use galloper_view::{
    BattleId, Books, Clock, Food, Knowledge, LinkState, Parts, PlaceId, PlaceState, SeatId, SideId, Sparse, Stage,
    Stamp, Strength, Tick, Turn, Verdict, is_usual,
};
pub use games::GameRecord;
pub use ledger::{Accounts, Ledger};
pub use mail::{Letter, Mail, Petition};

pub use picture::{News, Picture};
pub use result::{BattleResult, Decision, Deeds, Loss, Margin, OfficerChange};
use serde::{Deserialize, Serialize};

use crate::Event;
use crate::dice::Roller;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct World {
    pub clock: Clock,
    /// How far the turn has got, which the seats are not shown.
    pub tick: Tick,
    pub places: Sparse<PlaceState>,
    pub links: Sparse<LinkState>,

    pub forces: Forces,
    pub officers: Vec<galloper_view::Officer>,
    /// By side.
    pub books: Vec<Books>,
    pub out: Vec<SideId>,
    /// By seat.
    pub desks: Vec<Desk>,
    /// What the public knows.
    pub public: Picture,
    /// What the orders on the desks are in answer to.
    pub asked: Option<(Turn, Stage)>,
    /// What was asked when nobody was in the campaign, for the first who joins it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unheard: Option<galloper_view::Prompt>,
    /// How many times orders have been handed in.
    pub receipts: u32,
    pub grants: Vec<Grant>,
    pub coalitions: galloper_view::Coalitions,

    pub battles: Vec<Arc<Battle>>,
    /// The games that sides have arranged, and that are still to be played. They hold no force, and no turn waits for them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub challenges: Vec<Arc<Battle>>,
    /// All that have been joined this turn.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub joined: Vec<BattleId>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub patience: Patience,

    pub mail: Mail,
    pub verdict: Option<Verdict>,
    pub ledger: Ledger,
    /// What each mechanic keeps for itself.
    pub parts: Parts,
    /// Real days pass as a clock says, and not as turns are run.
    pub by_the_clock: bool,
    /// Nothing is to be published until the hour of the results.
    pub(crate) is_withheld: bool,
    /// Reports that wait for the turn to be published.
    pub(crate) held: Vec<Arc<Event>>,
    pub(crate) held_news: Vec<(SeatId, News)>,
    pub(crate) roller: Roller,
    /// Nobody is watching, so no report is kept.
    #[serde(skip)]
    pub(crate) is_quiet: bool,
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

impl World {
    pub fn force(&self, id: ForceId) -> &Force {
        &self.forces[id.index()]
    }

    pub fn force_mut(&mut self, id: ForceId) -> &mut Force {
        &mut self.forces[id.index()]
    }

    /// The forces that exist, in roster order.
    pub fn roster(&self) -> impl Iterator<Item = (ForceId, &Force)> + Clone {
        self.forces
            .iter()
            .enumerate()
            .map(|(index, force)| (ForceId(index as u32), force))
            .filter(|(_, force)| !force.gone)
    }

    /// The forces that pass `test`, collected so that the world can be changed while they are gone through. Those that a
    /// battle holds are left out, so that no rule moves, feeds or wears them meanwhile.
    pub fn forces_where(&self, test: impl Fn(&Force) -> bool) -> Vec<ForceId> {
        self.roster().filter(|&(id, force)| test(force) && !self.is_held(id)).map(|(id, _)| id).collect()
    }

    /// The same with those that are held, for seeing and being seen.
    pub fn everyone_where(&self, test: impl Fn(&Force) -> bool) -> Vec<ForceId> {
        self.roster().filter(|(_, force)| test(force)).map(|(id, _)| id).collect()
    }

    pub fn forces_at(&self, place: PlaceId) -> impl Iterator<Item = (ForceId, &Force)> + Clone {
        self.forces.by(place).filter(|(_, force)| force.part_way.is_none())
    }

    /// Those that are in any of these places or on a road from one, in roster order.
    pub fn forces_by(&self, places: impl IntoIterator<Item = PlaceId>) -> Vec<(ForceId, &Force)> {
        let mut forces: Vec<_> = places.into_iter().flat_map(|place| self.forces.by(place)).collect();
        forces.sort_unstable_by_key(|&(id, _)| id);
        forces.dedup_by_key(|&mut (id, _)| id);
        forces
    }

    /// Leaving out generals, boats, those aboard them, and the parties of the rear.
    pub fn troops_at(&self, place: PlaceId) -> impl Iterator<Item = (ForceId, &Force)> + Clone {
        self.forces_at(place).filter(|(_, force)| force.is_ashore())
    }

    pub fn now(&self) -> Stamp {
        Stamp(self.clock.turn, self.tick)
    }

    /// Where a seat's commander is, to the metre.
    pub fn position_of(&self, seat: SeatId) -> Option<galloper_view::Position> {
        self.force(self.desk(seat).headquarters?).position()
    }

    /// The place that he is in, or has last left.
    pub fn whereabouts(&self, seat: SeatId) -> Option<PlaceId> {
        self.force(self.desk(seat).headquarters?).at
    }

    /// Whether two sides are one, or allied.
    pub fn are_friends(&self, a: SideId, b: SideId) -> bool {
        self.coalitions.are_friends(a, b)
    }

    /// The troops ashore at a place that are hostile to this side.
    pub fn enemies_at(&self, place: PlaceId, side: SideId) -> impl Iterator<Item = (ForceId, &Force)> + Clone {
        self.forces_at(place).filter(move |(_, force)| !self.are_friends(force.side, side) && force.is_ashore())
    }

    pub fn desk(&self, seat: SeatId) -> &Desk {
        &self.desks[seat.index()]
    }

    pub fn knowledge_mut(&mut self, seat: SeatId) -> &mut Knowledge {
        &mut self.desks[seat.index()].picture.knowledge
    }

    /// Each seat's, and lastly the public's.
    pub(crate) fn pictures_mut(&mut self) -> impl Iterator<Item = &mut Picture> {
        self.desks.iter_mut().map(|desk| &mut desk.picture).chain([&mut self.public])
    }

    pub fn battle(&self, place: PlaceId) -> Option<&Arc<Battle>> {
        self.battles.iter().find(|battle| battle.place == place)
    }

    /// The battles and then the challenges.
    pub fn all_battles(&self) -> impl Iterator<Item = &Arc<Battle>> + Clone {
        self.battles.iter().chain(&self.challenges)
    }

    pub fn battle_by_id(&self, id: BattleId) -> Option<&Arc<Battle>> {
        self.all_battles().find(|battle| battle.id == id)
    }

    pub fn open_games(&self) -> impl Iterator<Item = galloper_view::Challenge> + '_ {
        self.challenges.iter().filter_map(|battle| battle.challenge)
    }

    pub fn battle_mut(&mut self, place: PlaceId) -> Option<&mut Battle> {
        self.battles.iter_mut().find(|battle| battle.place == place).map(Arc::make_mut)
    }

    pub fn strength_of(&self, side: SideId) -> Strength {
        self.roster().filter(|(_, force)| force.side == side).map(|(_, force)| force.strength()).sum()
    }

    /// All that is in towns, forts and trains.
    pub fn food_in_store(&self) -> Food {
        self.forces.iter().map(|force| force.parts.food()).chain(self.places.iter().map(|(_, place)| place.store)).sum()
    }

    /// Whether every bit of strength, money and food is either in play or in an account.
    pub fn is_accounted_for(&self) -> bool {
        let total = |accounts: &Accounts| accounts.iter().map(|(_, amount)| amount).sum::<i64>();
        let strength: Strength = self.forces.iter().map(Force::strength).sum();
        let money: i64 = self.books.iter().map(|books| books.money).sum();
        [
            strength.0 + total(&self.ledger.strength),
            money + total(&self.ledger.money),
            self.food_in_store().0 + total(&self.ledger.food),
        ] == [0; 3]
    }
}
