//! Where the enemy's columns may be.

use galloper_view::{PlaceId, SideId, Sighting};

use super::{Guesser, is_troops};

/// The most steps that troops are taken to have gone since they were seen.
const FURTHEST: u32 = 6;

impl<'a> Guesser<'a> {
    /// Puts columns out of sight on a side's own ground, each about as far back as its model is from him.
    pub(super) fn hide(&mut self, side: SideId, models: impl ExactSizeIterator<Item = &'a Sighting>) {
        let (view, theatre) = (self.view, self.view.theatre);
        let is_unseen = |&place: &PlaceId| view.place(place).seen.0.0 + 1 < view.clock.turn.0.max(2);
        let mut hiding: Vec<_> = self.held_by(side).into_iter().filter(is_unseen).collect();
        if hiding.is_empty() || models.len() == 0 {
            return;
        }
        let [from_him, from_home] = [side, self.own_side()].map(|side| theatre.map.toil_to_any(&self.held_by(side)));
        let [his_base, own_base] = [side, self.own_side()].map(|side| theatre.side(side).base);
        for model in models {
            if self.vacant_seat(side).is_none() {
                return;
            }
            let at = if model.at == Some(own_base) && hiding.contains(&his_base) {
                his_base
            } else {
                let depth = model.at.map_or(0, |at| from_him[at.index()]);
                let is_taken = |place| self.forces.iter().any(|force| force.at == Some(place) && is_troops(force));
                hiding.sort_by_cached_key(|&place| (is_taken(place), from_home[place.index()].abs_diff(depth)));
                hiding[self.below(hiding.len().div_ceil(2))]
            };
            self.add(side, at, model.strength);
        }
    }

    /// Troops of whom the news is old have wandered since, but not to where they would have been seen.
    pub(super) fn move_on(&mut self, force: &mut Sighting) {
        let (view, map) = (self.view, &self.view.theatre.map);
        let age = view.clock.turn.0.saturating_sub(force.seen.0.0 + 1).min(FURTHEST) as usize;
        for _ in 0..self.below(age + 1).max(view.has_left(force).into()) {
            let is_unwatched = |&next: &PlaceId| {
                let is_occupied = view.forces().any(|(_, own)| own.at == Some(next) && view.is_friend(own.side));
                !is_occupied && (!map.is_town(next) || !view.is_friendly(next))
            };
            let onward: Vec<_> = force.at.into_iter().flat_map(|at| map.neighbours(at)).filter(is_unwatched).collect();
            if let Some(&next) = onward.get(self.below(onward.len())) {
                (force.at, force.part_way) = (Some(next), None);
                (force.posture, force.lines) = Default::default();
            }
        }
    }
}
