//! The verbs that move single stands from one stack to another.

use galloper_view::{ForceKind, Name, PlaceId, SideId, Unit, say};

use super::Play;
use crate::world::ForceId;

impl Play<'_> {
    /// A side's stands and generals at a place, or with none in its rally zone.
    pub fn pieces(&self, side: SideId, at: Option<PlaceId>) -> impl Iterator<Item = &Unit> + Clone {
        let stacks = self
            .world
            .roster()
            .filter(move |(_, force)| force.side == side && force.at == at && force.kind == ForceKind::Stack);
        stacks.flat_map(|(_, force)| &force.units).filter(|unit| !unit.strength.is_zero())
    }

    pub fn stands(&self, side: SideId, at: PlaceId) -> impl Iterator<Item = &Unit> + Clone {
        self.pieces(side, Some(at)).filter(|unit| self.theatre.is_stand(unit))
    }

    /// A side other than this one that has stands at a place.
    pub fn foe_at(&self, side: SideId, at: PlaceId) -> Option<SideId> {
        self.theatre.side_ids().find(|&other| other != side && self.stands(other, at).next().is_some())
    }

    /// A side's stack at a place, or with none its rally zone. One that has been emptied there before is used again.
    pub fn stack(&mut self, side: SideId, at: Option<PlaceId>) -> ForceId {
        let place = at.map_or("Rally zone", |at| {
            if self.theatre.is_on_the_field(at) { self.theatre.place_name(at) } else { "Reserve" }
        });
        let name = format!("{place} ({})", self.theatre.side(side).title());
        let is_own = |force: &crate::world::Force| force.side == side && force.kind == ForceKind::Stack;
        if let Some((id, _)) = self.world.roster().find(|(_, force)| is_own(force) && force.at == at) {
            return id;
        }
        let name = self.free_name(|number| if number == 1 { name.clone() } else { format!("{name} {number}") });
        let Some(old) = self.world.forces.iter().position(|force| is_own(force) && force.name == name) else {
            return self.raise(name, side, ForceKind::Stack, at);
        };
        (self.world.forces[old].gone, self.world.forces[old].at) = (false, at);
        ForceId::at(old)
    }

    /// Takes a piece off its stack, and the stack off the map if that was all of it.
    pub fn lift(&mut self, side: SideId, name: &Name) -> Option<Unit> {
        let stack = self
            .world
            .forces
            .iter_mut()
            .find(|force| force.side == side && !force.gone && force.unit_named(name).is_some())?;
        let index = stack.unit_named(name)?;
        let unit = stack.units.remove(index);
        if stack.units.is_empty() {
            (stack.gone, stack.at) = (true, None);
        }
        Some(unit)
    }

    /// Puts a piece at a place, or with none in its rally zone, and gives it these marks.
    pub fn shift(&mut self, side: SideId, name: &Name, to: Option<PlaceId>, marks: &[&'static str]) {
        if let Some(mut unit) = self.lift(side, name) {
            marks.iter().for_each(|&mark| unit.marks.set(mark, 1));
            let stack = self.stack(side, to);
            self.world.force_mut(stack).units.push(unit);
        }
    }

    /// A side whose stands are alone at a place has it, and any enemy general who is caught there falls back.
    pub fn occupy(&mut self, side: SideId, at: PlaceId) {
        if self.stands(side, at).next().is_none() || self.foe_at(side, at).is_some() {
            return;
        }
        for other in self.theatre.side_ids().filter(|&other| other != side) {
            let generals: Vec<Name> = self.pieces(other, Some(at)).map(|unit| unit.name.clone()).collect();
            self.fall_back(other, at, &generals);
        }
        if self.world.holder(at) != Some(side) {
            if self.theatre.map.is_town(at) {
                self.announce("movement.taking", say!("{} falls to {}", at, side));
            }
            self.capture(at, side);
        }
    }

    /// Sends pieces to the next place that is free of the enemy and has room, nearest home first, or else to the rally zone.
    pub fn fall_back(&mut self, side: SideId, from: PlaceId, pieces: &[Name]) {
        let (theatre, home) = (self.theatre, self.theatre.side(side).base);
        let homeward = |place| {
            if theatre.is_on_the_field(home) {
                theatre.map.distance(place, home)
            } else {
                u32::MAX - theatre.sides.last().map_or(0, |foe| theatre.map.distance(place, foe.base))
            }
        };
        let mut ways = theatre.one_road_from(from);
        ways.sort_by_key(|&place| (homeward(place), self.world.holder(place) != Some(side)));
        let mut last = None;
        for name in pieces {
            let Some(unit) = self.pieces(side, Some(from)).find(|unit| unit.name == *name) else { continue };
            let is_open = |&to: &PlaceId| {
                self.foe_at(side, to).is_none()
                    && (!theatre.is_stand(unit)
                        || self.stands(side, to).count() < self.world.public.knowledge.stacking_limit)
            };
            let to = if unit.marks.has(Self::ENTERING) {
                Some(home)
            } else {
                last.into_iter().chain(ways.iter().copied()).find(is_open)
            };
            let line = match to {
                Some(to) if theatre.is_on_the_field(to) => say!("{} of {} falls back to {}", name, side, to),
                Some(_) => say!("{} of {} falls back off the field", name, side),
                None => say!("{} of {} has nowhere to fall back to, and goes to the rally zone", name, side),
            };
            self.announce("movement.falling-back", line);
            self.shift(side, name, to, &[]);
            last = to.filter(|&to| theatre.is_on_the_field(to)).or(last);
            last.into_iter().for_each(|to| self.occupy(side, to));
        }
    }

    /// The mark of a piece that has come to where it is straight from off the field, this turn.
    pub const ENTERING: &'static str = "entering";
}
