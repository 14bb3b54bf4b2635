//! Turns each column's goal into its order for the turn.

use galloper_view::{Candidate, Choices, Handle, Order, PlaceId, Purpose, Value};

use super::Temperament;
use super::appreciation::{Appreciation, Column, Foe};
use super::tasks::Tasks;
use crate::rating;

/// Orders to a distant force are sent only one turn in so many, or he would send another before the last had arrived.
const BETWEEN_ORDERS: u32 = 3;

impl Appreciation<'_> {
    pub fn orders(&self, tasks: &Tasks) -> Vec<Order> {
        let view = self.view;
        let headquarters = view.knowledge.command.headquarters.and_then(|own| view.force(own).at);
        let is_in_touch = |at| {
            !self.staff.doctrine.orders_take_time
                || at == headquarters
                || view.clock.turn.0.is_multiple_of(BETWEEN_ORDERS)
        };
        let orders = |handle| {
            let task = self.columns.iter().zip(&tasks.goals).find(|(column, _)| column.handle == handle);
            let action =
                self.best(Purpose::Chore, handle).or_else(|| task.and_then(|(column, &goal)| self.order(column, goal)));
            let end = action.as_ref().and_then(|action| action.way()?.last().copied());
            let target = end.filter(|&place| !view.is_friendly(place));
            let timing = task.zip(target).and_then(|((column, _), town)| self.wait_for_enemy(column, town));
            let resolve = target.and_then(|_| self.any(Purpose::Insist, handle, None));
            let evasion = task.and_then(|(column, _)| self.evade(column));
            [self.best(Purpose::Routine, handle), action, timing, resolve, evasion]
        };
        view.awaiting_orders()
            .filter(|(_, force)| force.kind.rear().is_none() && is_in_touch(force.at))
            .flat_map(|(handle, _)| orders(handle))
            .flatten()
            .collect()
    }

    /// Before attacking a town he lets a stronger army march out of it, or its owner's army make its move if that is
    /// near, so as not to be caught at the siege.
    fn wait_for_enemy(&self, column: &Column, town: PlaceId) -> Option<Order> {
        let (view, map) = (self.view, &self.view.theatre.map);
        let enemies = view.forces().filter(|(_, force)| self.is_a_war_of_sieges() && !view.is_friend(force.side));
        let (awaited, _) = match self.foe_at(town) {
            Some(foe) => enemies.filter(|_| foe.power > column.backing).find(|(_, force)| force.at == Some(town))?,
            None => enemies
                .filter(|(_, force)| Some(force.side) == view.place(town).holder)
                .find(|(_, force)| force.at.is_some_and(|at| map.distance(at, town) <= 2))?,
        };
        self.any(Purpose::Follow, column.handle, Some(Value::Force(awaited)))
    }

    fn evade(&self, column: &Column) -> Option<Order> {
        let is_next_door = |foe: &&Foe| !foe.is_besieging && self.view.theatre.map.adjacent(foe.at, column.at);
        let is_outmatched = self.foes.iter().filter(is_next_door).any(|foe| foe.power > column.backing);
        is_outmatched.then(|| self.any(Purpose::Evade, column.handle, None))?
    }

    fn best(&self, purpose: Purpose, force: Handle) -> Option<Order> {
        rating::worthwhile(&self.offers(purpose, force))
    }

    fn any(&self, purpose: Purpose, force: Handle, first: Option<Value>) -> Option<Order> {
        rating::fill(self.offers(purpose, force).first()?, first)
    }

    fn can_beat(&self, column: &Column, place: PlaceId) -> bool {
        self.foe_at(place).is_none_or(|foe| column.backing * 100 >= self.sheltered(foe.power, place) * self.odds())
    }

    fn order(&self, column: &Column, goal: PlaceId) -> Option<Order> {
        if column.goal == Some(goal) && goal != column.at {
            return self.scout(column);
        }
        let march = (goal != column.at).then(|| self.march(column, goal)).flatten();
        let attack = || {
            (self.foe_at(column.at).is_some() && self.can_beat(column, column.at))
                .then(|| self.any(Purpose::Attack, column.handle, None))?
        };
        let stand = || column.goal.and_then(|_| self.any(Purpose::Stand, column.handle, None));
        march.or_else(attack).or_else(|| self.best(Purpose::Pastime, column.handle)).or_else(stand)
    }

    /// He looks before he steps into a hostile town that he has not seen lately, or if cautious onto any hostile ground.
    fn scout(&self, column: &Column) -> Option<Order> {
        let (view, path) = (self.view, &column.force.plan.first().filter(|_| self.staff.doctrine.is_blind)?.path);
        let next = *path.get(path.iter().position(|&place| place == column.at).map_or(0, |index| index + 1))?;
        let is_doubtful = match self.staff.temperament {
            Temperament::Cautious => true,
            Temperament::Steady => self.is_at_stake(next) || view.place(next).works > 0 || self.foe_at(next).is_some(),
            Temperament::Bold => false,
        };
        let is_unknown = !view.is_friendly(next) && view.place(next).seen.0.0 + 3 < view.clock.turn.0.max(4);
        (is_doubtful && is_unknown && view.is_in_sight(column.force) && view.theatre.map.adjacent(column.at, next))
            .then(|| self.any(Purpose::Scout, column.handle, Some(Value::Place(next))))?
    }

    fn march(&self, column: &Column, goal: PlaceId) -> Option<Order> {
        let (view, map) = (self.view, &self.view.theatre.map);
        let offer = self.offers(Purpose::March, column.handle).pop()?;
        let Choices::OneOf(candidates) = &offer.choices[0] else {
            return rating::fill(&offer, Some(Value::Place(goal)));
        };
        let is_sound = |it: &&Candidate| match &it.value {
            Value::Route(way) => {
                let has_room = !self.staff.doctrine.one_army_to_a_place
                    || self.columns.iter().all(|other| other.at != it.value.end());
                has_room
                    && way.iter().all(|&place| {
                        self.can_beat(column, place)
                            && (way.len() == 1 || (view.is_friendly(place) && self.foe_at(place).is_none()))
                    })
            }
            _ => it.path.iter().all(|&place| self.can_beat(column, place)),
        };
        // Hostile ground on the way may have to be fought for.
        let to_go = |place: PlaceId| {
            map.toil_to(goal, place).map(|toil| toil + u32::from(place != goal && !view.is_friendly(place)))
        };
        let sound = candidates.iter().filter(is_sound).filter_map(|it| Some((to_go(it.value.end())?, it)));
        let (left, best) = sound.min_by_key(|&(left, _)| left)?;
        (Some(left) < to_go(column.at)).then(|| rating::fill(&offer, Some(best.value.clone())))?
    }
}
