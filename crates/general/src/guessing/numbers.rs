//! How many columns the enemy may have, and how strong each is.

use galloper_view::{SideId, Sighting, Strength};

use super::{Guesser, is_troops};

/// In percent, the least and the most that a column is taken to be of the one that it is modelled on.
const LIKENESS: (i64, i64) = (20, 150);

impl<'a> Guesser<'a> {
    /// Each of his forces whose size is known stands for the seat's column that is most like it. The columns that are
    /// left over give their sizes to those that have only been glimpsed, and any that remain are out of sight.
    pub(super) fn make_up_numbers(&mut self, side: SideId) {
        let his = (0..self.forces.len()).filter(|&it| self.forces[it].side == side && is_troops(&self.forces[it]));
        let (known, mut guessed): (Vec<_>, Vec<_>) = his.partition(|&index| self.forces[index].size().is_some());
        let mut models = self.models_for(side);
        let mut missing = self.usual_strength(side).scaled(80 + self.below(41) as i64, 100);
        for size in known.into_iter().map(|index| self.forces[index].strength) {
            if let Some(likest) = (0..models.len()).min_by_key(|&nth| models[nth].strength.0.abs_diff(size.0)) {
                models.remove(likest);
            }
            missing -= size;
        }
        // The 1st is likely to be larger than the 9th, which was split off from another.
        guessed.sort_by_cached_key(|&index| (number_of(&self.forces[index]), self.below(100)));
        if guessed.iter().all(|&index| number_of(&self.forces[index]).is_none()) {
            models.sort_by_cached_key(|_| self.below(100));
        }
        let patrol = self.models[self.models.len() - 1].strength.min(self.models[0].strength.scaled(1, 10));
        let mut models = models.into_iter();
        for &index in &guessed {
            self.forces[index].strength = models.next().map_or(patrol, |model| model.strength);
        }
        let named = self.forces.len();
        self.hide(side, models);
        guessed.extend(named..self.forces.len());
        self.bring_to(missing, &guessed);
    }

    fn bring_to(&mut self, total: Strength, forces: &[usize]) {
        let now: Strength = forces.iter().map(|&index| self.forces[index].strength).sum();
        let total = total.clamp(now.scaled(LIKENESS.0, 100), now.scaled(LIKENESS.1, 100));
        for &index in forces {
            self.forces[index].strength = self.forces[index].strength.scaled(total.0, now.0.max(1));
        }
    }

    /// Where both sides have several seats, he has a column more or fewer for each seat more or fewer.
    fn models_for(&self, side: SideId) -> Vec<&'a Sighting> {
        let [his, own] = [side, self.own_side()].map(|side| self.view.theatre.seats_of(side).count());
        let count = if his > 1 && own > 1 { (self.models.len() + his).saturating_sub(own) } else { self.models.len() };
        self.models.iter().copied().cycle().take(count.max(1)).collect()
    }

    /// Halfway between a side's being a match for the seat's, and its alliance's being a match for the seat's alliance.
    fn usual_strength(&self, side: SideId) -> Strength {
        let view = self.view;
        let friends = view.forces().map(|(_, force)| force).filter(|it| view.is_friend(it.side) && is_troops(it));
        let allies = view.theatre.side_ids().filter(|&other| view.knowledge.coalitions.are_friends(side, other));
        let share = friends.map(|force| force.strength).sum::<Strength>().scaled(1, allies.count().max(1) as i64);
        let even = (share + self.models.iter().map(|force| force.strength).sum()).scaled(1, 2);
        even.scaled(self.fortune(side), self.fortune(self.own_side()))
    }

    /// In percent. Where armies live off their towns, a side that has lost ground has lost men too, though not as fast.
    fn fortune(&self, side: SideId) -> i64 {
        self.doctrine.longest_line.map_or(100, |_| {
            let (held, home) = (self.held_by(side).len(), self.view.theatre.side(side).home.len());
            (10_000 * (held + 1) / (home + 1)).isqrt().max(1) as i64
        })
    }
}

/// That with which its name begins.
fn number_of(force: &Sighting) -> Option<u32> {
    force.name.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
}
