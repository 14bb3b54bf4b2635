//! Battles that are set aside while the war goes on around them.

use galloper_view::{PlaceId, SideId, Stage};

use super::{ForceId, Waiting, World};

impl World {
    fn set_aside(&self) -> impl Iterator<Item = (PlaceId, &Waiting)> {
        let undecided = self.battles.iter().filter(|battle| battle.result.is_none());
        undecided.filter_map(|battle| Some((battle.place, battle.waiting.as_ref()?)))
    }

    pub fn is_held(&self, force: ForceId) -> bool {
        self.set_aside().any(|(_, waiting)| waiting.held.contains(&force))
    }

    /// Whether a battle for it has been set aside, so that it serves neither side.
    pub fn is_contested(&self, place: PlaceId) -> bool {
        self.set_aside().any(|(own, _)| own == place)
    }

    /// Whether a side's troops must keep out of a place until some battle is decided.
    pub fn is_barred(&self, place: PlaceId, side: SideId) -> bool {
        let is_foe_there = |&id: &ForceId| {
            let force = self.force(id);
            force.place() == Some(place) && force.is_ashore() && !self.are_friends(force.side, side)
        };
        self.set_aside().any(|(own, waiting)| own == place || waiting.held.iter().any(is_foe_there))
    }

    /// The battles that have waited as long as they may, and so would hold up another turn.
    pub fn out_of_time(&self) -> impl Iterator<Item = PlaceId> {
        self.set_aside().filter(|(_, waiting)| waiting.turns >= self.patience.turns).map(|(place, _)| place)
    }

    /// The battles that the campaign has stopped for.
    pub fn holding_up(&self) -> impl Iterator<Item = PlaceId> {
        let battles = self.battles.iter().filter(|battle| battle.waiting.as_ref().is_none_or(|it| it.is_overdue));
        let awaited = self.challenges.iter().filter(|battle| battle.challenge.is_some_and(|game| game.is_awaited));
        battles.chain(awaited).map(|battle| battle.place)
    }

    /// Whether the seats are up to date, so that what one does can be shown to him at once.
    pub fn is_between_turns(&self) -> bool {
        self.holding_up().next().is_none() && !self.is_withheld
    }

    /// Whether any seat may be writing orders for the turn.
    pub fn takes_orders(&self) -> bool {
        self.desks.iter().flat_map(|desk| &desk.picture.knowledge.prompt).any(|prompt| prompt.stage != Stage::Table)
    }
}
