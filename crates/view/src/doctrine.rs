//! What a computer commander has made of the rules. Each mechanic adds its own part, so that he knows none by name.

use crate::{LinkKind, Map, Offer, Order, PlaceId, SideId, Term, Verb, View};

/// The orders that a rulebook has, and those of them that a view allows.
pub trait OrderBook {
    fn seat_verbs(&self) -> &[&'static Verb];

    fn verb(&self, key: &str) -> Option<&'static Verb>;

    /// The offers with any verb that is `wanted`. Asking for fewer is quicker.
    fn offers_of(&self, view: &View, wanted: &dyn Fn(&Verb) -> bool) -> Vec<Offer>;

    fn offers_with(&self, view: &View, verb: &Verb) -> Vec<Offer>;

    /// Those that bear on an order of which only the first slot is filled in. On a large map it is far quicker.
    fn offers_toward(&self, view: &View, draft: &Order) -> Vec<Offer>;
}

/// What an order is good for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Its first slot is a place or a route.
    March,
    /// To stay put for a turn.
    Stand,
    /// To attack the enemy at the force's own place.
    Attack,
    /// To look at the place in its first slot.
    Scout,
    /// To attack where it is going, even if it is offered the way in peace.
    Insist,
    /// To move after the force in its first slot has.
    Follow,
    /// To get away if it is attacked, with whatever is rated best for its first slot.
    Evade,
    /// To start at the place in its first slot.
    Deploy,
    /// To go aboard the ships at the force's own place. Its offer has worth if there is room for all of it.
    Embark,
    /// For troops that are aboard or will be, to be carried to the place in its first slot.
    Land,
    /// For ships, to go to the place in its first slot.
    Sail,
    /// For ships, to shut the port in its first slot.
    Blockade,
    /// To make a new force of the units in its first slot.
    Split,
    /// To take in the force in its first slot.
    Join,
    Report,
    /// A letter to the seat in its first slot.
    Write,
    /// To let the forces in its second slot through, on whatever terms are rated best for its first.
    Grant,
    /// To be done before anything else, whenever its offer has any worth.
    Chore,
    /// As a chore, but it takes no time.
    Routine,
    /// As a chore, by a force that is staying where it is.
    Pastime,
    /// To be done on coming to a base that must be held.
    Garrison,
    /// Bought or chosen for as long as its offer has any worth, the best first.
    Outlay,
    /// As an outlay, along with the turn's orders.
    Extra,
}

#[derive(Clone, Debug, Default)]
pub struct Doctrine {
    pub verbs: Vec<(Purpose, &'static Verb)>,
    /// The phase at the table in which a march only sets troops out before play.
    pub setting_out: Option<Term>,
    /// What a march says in its last slot if the troops are to halt for nothing.
    pub pressing_on: Option<Term>,
    /// By type of unit, the [`toil`](crate::Map::toil_to) that it gets through in a hundred turns.
    pub paces: Vec<u32>,
    /// What scores at the end.
    pub places_score: bool,
    pub worth_scores: bool,
    pub railways_score: bool,
    pub losses_score: bool,
    /// The sides that lose the campaign with their bases.
    pub bases_at_stake: Vec<SideId>,
    /// A side's food or its money comes from its base.
    pub base_supplies: bool,
    /// Troops go hungry unless a chain of friendly places leads back to it.
    pub supply_is_traced: bool,
    /// The defender's modifier for each level of works, from the first.
    pub works: Vec<i8>,
    /// Where every town has a garrison, the percent chance that one falls at once: as it is, with works, and if it has
    /// been conquered before.
    pub garrisons_fall: Option<[u32; 3]>,
    /// What each turn of such a siege adds to that.
    pub sieges_quicken: u32,
    pub one_army_to_a_place: bool,
    /// The turns of marching over which a line brings food from a town's store.
    pub longest_line: Option<u32>,
    /// Enemies are not seen until they are met or looked for.
    pub is_blind: bool,
    pub orders_take_time: bool,
}

impl Doctrine {
    pub fn add(&mut self, purpose: Purpose, verb: &'static Verb) {
        self.verbs.push((purpose, verb));
    }

    /// What a place counts for at the end, in hundredths of a point. Where nothing does, every town is one.
    pub fn score(&self, map: &Map, place: PlaceId) -> i64 {
        let railways = map.exits(place).filter(|&(_, it)| self.railways_score && map.link(it).kind == LinkKind::Rail);
        let is_counted = map.is_town(place) && (self.places_score || !self.worth_scores);
        let worth = if self.worth_scores { map.place(place).worth.into() } else { 0 };
        100 * (i64::from(is_counted) + worth) + 50 * railways.count() as i64
    }

    pub fn serves(&self, purpose: Purpose, verb: &Verb) -> bool {
        self.verbs.iter().any(|(own, listed)| *own == purpose && listed.key == verb.key)
    }
}
