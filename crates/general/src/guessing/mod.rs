//! The enemy as he may be, for all that a seat knows. His army is taken to be much like the seat's own.

mod numbers;
mod whereabouts;

use galloper_engine::{Dice, Roller, Seed};
use galloper_view::{Doctrine, ForceKind, PlaceId, SeatId, SideId, Sighting, Stamp, Strength, Turn, Unit, View};

struct Guesser<'a> {
    view: &'a View<'a>,
    doctrine: &'a Doctrine,
    roller: Roller,
    /// The seat's own columns, the strongest first, after which the enemy's are modelled.
    models: Vec<&'a Sighting>,
    forces: Vec<Sighting>,
}

/// The forces of a view with all that is unknown of them filled in, and after them any that have never been named.
pub fn forces(view: &View, doctrine: &Doctrine, is_in_plain_sight: bool, seed: Seed) -> Vec<Sighting> {
    let forces: Vec<Sighting> = view.knowledge.forces.iter().map(|force| Sighting::clone(force)).collect();
    let own = view.forces().map(|(_, force)| force).filter(|it| Some(it.side) == view.side() && is_troops(it));
    let mut models: Vec<_> = own.filter(|force| !force.strength.is_zero()).collect();
    models.sort_by_key(|force| std::cmp::Reverse(force.strength));
    if is_in_plain_sight || models.is_empty() {
        return forces;
    }
    let mut guesser = Guesser { view, doctrine, roller: Roller::new(seed), models, forces };
    for side in view.theatre.side_ids().filter(|side| !view.is_friend(*side) && !view.knowledge.out.contains(side)) {
        guesser.appoint_a_chief(side);
        guesser.name_contacts(side);
        guesser.make_up_numbers(side);
    }
    let mut forces = std::mem::take(&mut guesser.forces);
    for force in forces.iter_mut().filter(|force| !view.is_friend(force.side) && !force.gone) {
        guesser.move_on(force);
        if force.units.is_empty() && is_troops(force) {
            force.units = guesser.units(force).into();
        }
        force.gone = force.units.is_empty() && force.kind != ForceKind::General;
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

    fn own_side(&self) -> SideId {
        self.models[0].side
    }

    fn held_by(&self, side: SideId) -> Vec<PlaceId> {
        self.view.theatre.map.named().filter(|&place| self.view.place(place).holder == Some(side)).collect()
    }

    /// A side with several seats has one command for each, so once all are accounted for it has no more.
    fn vacant_seat(&self, side: SideId) -> Option<SeatId> {
        let seats = Vec::from_iter(self.view.theatre.seats_of(side));
        seats.iter().copied().find(|&seat| seats.len() == 1 || self.forces.iter().all(|force| force.seat != seat))
    }

    fn add(&mut self, side: SideId, at: PlaceId, strength: Strength) -> &mut Sighting {
        let seat = self.vacant_seat(side).or(self.view.theatre.seats_of(side).next()).unwrap_or_default();
        let name = format!("Unknown {}", self.forces.len()).into();
        let bare = Sighting::bare(name, ForceKind::Troops, (side, seat), Stamp::default());
        self.forces.push_mut(Sighting { at: Some(at), strength, ..bare })
    }

    /// If the seat's side has a commander-in-chief then so has his, or nobody would send his columns their orders.
    fn appoint_a_chief(&mut self, side: SideId) {
        let has_one = |side| self.forces.iter().any(|force| force.side == side && force.kind == ForceKind::General);
        if has_one(self.own_side()) && !has_one(side) {
            self.add(side, self.view.theatre.side(side).base, Strength::ZERO).kind = ForceKind::General;
        }
    }

    /// Unnamed troops are a force that has left where it was seen, if there is one.
    fn name_contacts(&mut self, side: SideId) {
        let (view, is_his) = (self.view, |force: &Sighting| force.side == side && is_troops(force));
        for contact in view.contacts().filter(|contact| contact.side == side) {
            if self.forces.iter().any(|force| is_his(force) && force.at == Some(contact.at)) {
                continue;
            }
            let force = match self.forces.iter().position(|force| is_his(force) && view.has_left(force)) {
                Some(index) => &mut self.forces[index],
                None => self.add(side, contact.at, contact.size.unwrap_or_default()),
            };
            (force.at, force.part_way, force.seen) = (Some(contact.at), None, contact.seen);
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
