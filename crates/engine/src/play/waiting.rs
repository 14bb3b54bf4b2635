//! The verbs by which the war goes on around a battle that waits for its table.

use std::sync::Arc;

use galloper_view::{PlaceId, say};
use smallvec::SmallVec;

use crate::Play;
use crate::agenda::Stride;
use crate::world::{Force, ForceId, Tasks, Waiting};

const RULE: &str = "battle.joined";

impl Play<'_> {
    /// Sets aside every battle that has just been joined.
    pub(crate) fn set_battles_aside(&mut self) {
        let fresh = self.battles.iter().filter(|battle| battle.waiting.is_none()).map(|battle| battle.place);
        for place in fresh.collect::<Vec<_>>() {
            let held = self.hold_forces(place);
            let line =
                say!(battle_waits = "The battle of {} waits for its table, and the war goes on around it", place);
            self.report(RULE, line, &held);
        }
    }

    /// Holds whoever is now in a battle, with one of those, or at its place.
    pub(super) fn hold_forces(&mut self, place: PlaceId) -> Vec<ForceId> {
        let fighting: Vec<_> = self.battle(place).into_iter().flat_map(|it| it.forces()).map(|(_, id)| id).collect();
        let is_caught = |&(id, force): &(ForceId, &Force)| {
            force.place() == Some(place) || [id].iter().chain(&force.with).any(|id| fighting.contains(id))
        };
        let held: Vec<_> = self.roster().filter(is_caught).map(|(id, _)| id).collect();
        for &force in &held {
            // Where it came from is kept, for its retreat.
            let tasks = &mut self.world.force_mut(force).tasks;
            (tasks.march, tasks.reach, tasks.action, tasks.scout) = (Vec::new(), None, None, None);
        }
        if let Some(battle) = self.world.battle_mut(place) {
            battle.waiting.get_or_insert_default().held.clone_from(&held);
        }
        held
    }

    /// Leaves out the steps that a waiting battle stands in the way of. The march is taken up again next turn.
    pub(crate) fn halt_short_of_battles(&mut self, strides: &mut SmallVec<[Stride; 1]>) {
        strides.retain(|&mut Stride { force, from, to, .. }| {
            let is_barred = !self.is_held(force) && self.is_barred(to, self.force(force).side);
            // The same steps may be offered again, to the next mechanic.
            if is_barred && !self.force(force).tasks.march.is_empty() {
                self.world.force_mut(force).tasks.march.clear();
                let text = galloper_view::term!(waits_for_battle = "{} waits at {}, as there is fighting at {}");
                self.report(RULE, say!(text, self.name(force), from, to), &[force]);
            }
            !is_barred && !self.is_held(force)
        });
    }

    /// Counts a turn against each battle that has been set aside.
    pub(crate) fn count_a_turn_waited(&mut self) {
        let most = self.patience.turns;
        for waiting in self.waits() {
            waiting.is_overdue = waiting.turns >= most;
            waiting.turns = waiting.turns.saturating_add((!waiting.is_overdue).into());
        }
    }

    pub(crate) fn waits(&mut self) -> impl Iterator<Item = &mut Waiting> {
        self.world.battles.iter_mut().filter_map(|battle| Arc::make_mut(battle).waiting.as_mut())
    }

    /// Has these forces forget what they were about, unless a battle still holds them.
    pub(crate) fn end_tasks(&mut self, forces: impl IntoIterator<Item = ForceId>) {
        for force in forces {
            if !self.is_held(force) {
                self.world.force_mut(force).tasks = Tasks::default();
            }
        }
    }
}
