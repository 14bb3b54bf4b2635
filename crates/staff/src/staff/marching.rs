//! Turns each column's goal into its order for the turn.

use galloper_view::{Candidate, Choices, Handle, Offer, Order, PlaceId, Purpose, SlotKind, Value};

use super::Temperament;
use super::appreciation::{Appreciation, Column};
use super::tasks::{Reason, Task, Tasks};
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
            let index = self.columns.binary_search_by_key(&handle, |column| column.handle).ok();
            let task = index.map(|index| (&self.columns[index], &tasks.all[index]));
            let action =
                self.best(Purpose::Chore, handle).or_else(|| task.and_then(|(column, task)| self.order(column, task)));
            let end = action.as_ref().and_then(|action| action.way()?.last().copied());
            let target = end.filter(|&place| !view.is_friendly(place));
            let timing = task.zip(target).and_then(|((column, _), town)| self.wait_for_enemy(column, town));
            let resolve = target.and_then(|_| self.any(Purpose::Insist, handle, None));
            let evasion = task.and_then(|(column, _)| self.evade(column));
            let is_staying = task.is_none_or(|(column, task)| task.goal == column.at);
            let mut routines = self.offers(Purpose::Routine, handle);
            routines.retain(|offer| is_staying || !self.staff.doctrine.serves(Purpose::Garrison, offer.verb));
            let routines: Vec<_> = routines.chunks(1).filter_map(rating::worthwhile).collect();
            routines.into_iter().chain([action, timing, resolve, evasion].into_iter().flatten())
        };
        view.awaiting_orders()
            .filter(|(_, force)| force.kind.rear().is_none() && is_in_touch(force.at))
            .flat_map(|(handle, _)| orders(handle))
            .collect()
    }

    /// Before attacking a town he lets a stronger army march out of it, or its owner's army make its move if that is
    /// near, so as not to be caught at the siege.
    fn wait_for_enemy(&self, column: &Column, town: PlaceId) -> Option<Order> {
        let (view, map) = (self.view, &self.view.theatre.map);
        let enemies =
            self.is_a_war_of_sieges().then(|| view.forces().filter(|(_, force)| !view.is_friend(force.side)))?;
        let (awaited, _) = match self.foe_at(town) {
            Some(foe) => enemies.filter(|_| foe.power > column.backing).find(|(_, force)| force.at == Some(town))?,
            None => enemies.filter(|(_, force)| Some(force.side) == view.place(town).holder).find(|(_, force)| {
                force.at.is_some_and(|at| map.neighbours(town).any(|next| next == at || map.adjacent(next, at)))
            })?,
        };
        self.any(Purpose::Follow, column.handle, Some(Value::Force(awaited)))
    }

    /// He does not give up the base that feeds him without a fight.
    fn evade(&self, column: &Column) -> Option<Order> {
        let mut next_door = self.view.theatre.map.neighbours(column.at).filter_map(|next| self.foe_at(next));
        let is_outmatched = next_door.any(|foe| !foe.is_besieging && foe.power > column.backing);
        (is_outmatched && !self.is_the_source_of_supply(column.at))
            .then(|| self.any(Purpose::Evade, column.handle, None))?
    }

    fn best(&self, purpose: Purpose, force: Handle) -> Option<Order> {
        rating::worthwhile(&self.offers(purpose, force))
    }

    fn any(&self, purpose: Purpose, force: Handle, first: Option<Value>) -> Option<Order> {
        rating::fill(self.offers(purpose, force).first()?, first)
    }

    fn can_enter(&self, task: &Task, place: PlaceId) -> bool {
        (self.can_beat(task.party, place) && !self.is_spared(place))
            || (matches!(task.reason, Reason::Directed | Reason::Food) && place == task.goal)
    }

    fn order(&self, column: &Column, task: &Task) -> Option<Order> {
        // When all depends on one march, he does not trust to one courier.
        let repeats =
            self.goal == Some(task.goal) && self.staff.doctrine.orders_take_time && !self.view.is_at_hand(column.force);
        if column.goal == Some(task.goal) && task.goal != column.at && !repeats {
            return self.scout(column);
        }
        let march = (task.goal != column.at).then(|| self.march(column, task)).flatten();
        let attack = || {
            (self.foe_at(column.at).is_some() && self.can_enter(task, column.at))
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

    /// Straight to its goal if that is on offer and the way is sound, and otherwise as far toward it as is.
    fn march(&self, column: &Column, task: &Task) -> Option<Order> {
        let mut verbs = self.staff.doctrine.verbs.iter().filter(|&&(purpose, _)| purpose == Purpose::March);
        let straight =
            verbs.next_back().filter(|(_, verb)| verb.slots[0].kind == SlotKind::Place).and_then(|(_, verb)| {
                let draft = Order::new(verb, Some(column.handle), vec![Value::Place(task.goal)]);
                self.book.offers_toward(self.view, &draft).into_iter().find(|offer| offer.is_for(&draft))
            });
        let by = |offer: Offer| self.march_by(&offer, column, task);
        let mut order =
            straight.and_then(by).or_else(|| self.offers(Purpose::March, column.handle).pop().and_then(by))?;
        if let Some((term, last)) = self.goal.and(self.staff.doctrine.pressing_on).zip(order.values.last_mut()) {
            *last = Value::Choice(term);
        }
        Some(order)
    }

    fn march_by(&self, offer: &Offer, column: &Column, task: &Task) -> Option<Order> {
        let (view, goal) = (self.view, task.goal);
        let Choices::OneOf(candidates) = &offer.choices[0] else {
            return rating::fill(offer, Some(Value::Place(goal)));
        };
        let is_sound = |it: &&Candidate| match &it.value {
            Value::Route(way) => {
                let has_room = !self.staff.doctrine.one_army_to_a_place || !self.camps.contains_key(&it.value.end());
                has_room
                    && way.iter().all(|&place| {
                        self.can_enter(task, place)
                            && (way.len() == 1 || (view.is_friendly(place) && self.foe_at(place).is_none()))
                    })
            }
            _ => it.path.iter().all(|&place| self.can_enter(task, place)),
        };
        // Hostile ground on the way may have to be fought for.
        let to_go = |place: PlaceId| {
            self.distances
                .toil_back(goal, place)
                .map(|toil| toil + u32::from(place != goal && !view.is_friendly(place)))
        };
        let sound = candidates.iter().filter(is_sound).filter_map(|it| Some((to_go(it.value.end())?, it)));
        let (left, best) = sound.min_by_key(|&(left, _)| left)?;
        (Some(left) < to_go(column.at)).then(|| rating::fill(offer, Some(best.value.clone())))?
    }
}
