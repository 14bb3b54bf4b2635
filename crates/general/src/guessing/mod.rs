//! Where the enemy may be, and in what strength, for all that a seat knows. He is taken to be about as strong as oneself.

use galloper_engine::{Dice, Roller, Seed};
use galloper_view::{ForceKind, PlaceId, SideId, Sighting, Strength, Turn, Unit, View};

/// The most steps that troops are taken to have gone since they were seen.
const FURTHEST: u32 = 6;

struct Guesser<'a> {
    view: &'a View<'a>,
    roller: Roller,
    /// The seat's own columns, the strongest first, after which the enemy's are modelled.
    models: Vec<&'a Sighting>,
}

/// The forces of a view with all that is unknown of them filled in, and after them any that have never been named.
pub fn forces(view: &View, is_in_plain_sight: bool, seed: Seed) -> Vec<Sighting> {
    let mut forces: Vec<Sighting> = view.knowledge.forces.iter().map(|force| Sighting::clone(force)).collect();
    let own = view.forces().map(|(_, force)| force).filter(|it| Some(it.side) == view.side() && is_troops(it));
    let mut models: Vec<_> = own.filter(|force| !force.strength.is_zero()).collect();
    models.sort_by_key(|force| std::cmp::Reverse(force.strength));
    if is_in_plain_sight || models.is_empty() {
        return forces;
    }
    let mut guesser = Guesser { view, roller: Roller::new(seed), models };
    for side in view.theatre.side_ids().filter(|side| !view.is_friend(*side) && !view.knowledge.out.contains(side)) {
        guesser.name_contacts(side, &mut forces);
        guesser.make_up_numbers(side, &mut forces);
    }
    for force in forces.iter_mut().filter(|force| !view.is_friend(force.side) && !force.gone) {
        guesser.move_on(force);
        if force.units.is_empty() && is_troops(force) {
            force.units = guesser.units(force).into();
        }
        force.gone = force.units.is_empty();
    }
    forces
}

fn is_troops(force: &Sighting) -> bool {
    matches!(force.kind, ForceKind::Troops | ForceKind::Detachment) && !force.gone
}

impl Guesser<'_> {
    fn below(&mut self, bound: usize) -> usize {
        let dice = [(); 2].map(|()| self.roller.roll(Turn(0), &[], Dice::one(100), std::iter::empty()).natural() - 1);
        (dice[0] * 100 + dice[1]) as usize * bound / 10_000
    }

    fn unnamed(&self, side: SideId, number: usize, at: PlaceId, strength: Strength) -> Sighting {
        let seat = self.view.theatre.seats_of(side).next().unwrap_or_default();
        let bare =
            Sighting::bare(format!("Unknown {number}").into(), ForceKind::Troops, (side, seat), Default::default());
        Sighting { at: Some(at), strength, ..bare }
    }

    /// Unnamed troops are a force that has left where it was seen, if there is one.
    fn name_contacts(&mut self, side: SideId, forces: &mut Vec<Sighting>) {
        for contact in self.view.contacts().filter(|contact| contact.side == side) {
            let is_his = |force: &Sighting| force.side == side && is_troops(force);
            if forces.iter().any(|force| is_his(force) && force.at == Some(contact.at)) {
                continue;
            }
            let unnamed = self.unnamed(side, forces.len(), contact.at, contact.size.unwrap_or_default());
            let force = match forces.iter().position(|force| is_his(force) && self.view.has_left(force)) {
                Some(index) => &mut forces[index],
                None => forces.push_mut(unnamed),
            };
            (force.at, force.part_way, force.seen) = (Some(contact.at), None, contact.seen);
        }
    }

    /// Halfway between a side's being a match for the seat's, and its alliance's being a match for the seat's alliance,
    /// and then more or less for how the two have fared.
    fn usual_strength(&self, side: SideId) -> Strength {
        let view = self.view;
        let friends = view.forces().map(|(_, force)| force).filter(|it| view.is_friend(it.side) && is_troops(it));
        let allies = view.theatre.side_ids().filter(|&other| view.knowledge.coalitions.are_friends(side, other));
        let share = friends.map(|force| force.strength).sum::<Strength>().scaled(1, allies.count().max(1) as i64);
        let even = (share + self.models.iter().map(|force| force.strength).sum()).scaled(1, 2);
        even.scaled(self.fortune(side), self.fortune(self.models[0].side))
    }

    /// In percent. A side that has lost ground has lost men too, though not as fast.
    fn fortune(&self, side: SideId) -> i64 {
        let (view, theatre) = (self.view, self.view.theatre);
        let held = theatre.map.named().filter(|&place| view.place(place).holder == Some(side)).count();
        (10_000 * (held + 1) / (theatre.side(side).home.len() + 1)).isqrt().max(1) as i64
    }

    /// What is not accounted for is shared among the forces of unknown size, or else is out of sight on his own ground.
    fn make_up_numbers(&mut self, side: SideId, forces: &mut Vec<Sighting>) {
        let usual = self.usual_strength(side);
        let his = |force: &Sighting| force.side == side && is_troops(force);
        let known: Strength = forces.iter().filter(|force| his(force)).map(|force| force.strength).sum();
        let missing = usual.scaled(80 + self.below(41) as i64, 100) - known;
        let blanks: Vec<_> = forces.iter_mut().filter(|force| his(force) && force.size().is_none()).collect();
        let shares: Vec<i64> = blanks.iter().map(|_| (1 + self.below(5) as i64).pow(2)).collect();
        let least = self.models[self.models.len() - 1].strength;
        for (force, share) in blanks.into_iter().zip(&shares) {
            force.strength = missing.scaled(*share, shares.iter().sum()).max(least);
        }
        if shares.is_empty() && missing.0 * 2 >= least.0 {
            self.hide(side, missing, forces);
        }
    }

    /// Puts troops out of sight on a side's own ground, each column about as far back as its model is from him.
    fn hide(&mut self, side: SideId, mut missing: Strength, forces: &mut Vec<Sighting>) {
        let (view, theatre, map) = (self.view, self.view.theatre, &self.view.theatre.map);
        let held_by = |holder| Vec::from_iter(map.named().filter(|&place| view.place(place).holder == holder));
        let is_unseen = |&place: &PlaceId| view.place(place).seen.0.0 + 1 < view.clock.turn.0.max(2);
        let hiding: Vec<_> = held_by(Some(side)).into_iter().filter(is_unseen).collect();
        if hiding.is_empty() {
            return;
        }
        let [from_him, from_home] = [Some(side), view.side()].map(|holder| map.toil_to_any(&held_by(holder)));
        let base = theatre.side(side).base;
        // His headquarters is with the first, and might be with any.
        let (count, first) = (self.models.len(), self.below(self.models.len()));
        for nth in first..first + 2 * count {
            let model = self.models[nth % count];
            if missing.0 * 2 < model.strength.0 {
                continue;
            }
            let at = if model.at == Some(theatre.side(model.side).base) && hiding.contains(&base) {
                base
            } else {
                let (depth, mut places) = (model.at.map_or(0, |at| from_him[at.index()]), hiding.clone());
                places.sort_by_key(|place| from_home[place.index()].abs_diff(depth));
                places[self.below(places.len().div_ceil(2))]
            };
            let unnamed = self.unnamed(side, forces.len(), at, model.strength.min(missing));
            // Under one seat they would all be waiting for couriers, where the seat's own have commanders on the spot.
            let rank = theatre.seats_of(model.side).position(|seat| seat == model.seat);
            let seat = rank.and_then(|rank| theatre.seats_of(side).nth(rank)).unwrap_or(unnamed.seat);
            forces.push(Sighting { seat, ..unnamed });
            missing -= model.strength;
        }
    }

    /// Troops of whom the news is old have wandered since, but not to where they would have been seen.
    fn move_on(&mut self, force: &mut Sighting) {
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

    /// Those of the column that is nearest to it in size, made up to its strength.
    fn units(&self, force: &Sighting) -> Vec<Unit> {
        let Some(model) = self.models.iter().min_by_key(|it| (it.strength.0 - force.strength.0).abs()) else {
            return Vec::new();
        };
        let like = |(number, unit): (usize, &Unit)| {
            let strength = Strength::whole(unit.strength.scaled(force.strength.0, model.strength.0).rounded_up());
            Unit { strength, ..Unit::new(format!("{} {number}", force.name).into(), unit.kind, strength) }
        };
        model.units.iter().enumerate().map(like).filter(|unit| !unit.strength.is_zero()).collect()
    }
}
