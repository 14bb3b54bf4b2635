//! The verbs that change where forces stand and who holds what.

use galloper_view::{ForceKind, Line, PartWay, PlaceId, Posture, SideId, Source, say};

use crate::Play;
use crate::agenda::{Moment, Stride};
use crate::{Event, Regrouping};

use crate::world::{Force, ForceId};

impl Play<'_> {
    /// Puts a force in the field at `to` with whoever goes with it, or takes it off the map and leaves them behind.
    pub fn place(&mut self, force: ForceId, to: Option<PlaceId>) {
        let left = self.world.forces.put(force, to);
        let army = self.world.force_mut(force);
        (army.posture, army.part_way) = (Posture::InTheField, None);
        if let Some((left, to)) = left.zip(to).filter(|(left, to)| left != to) {
            army.tracks.retain(|&(place, _)| place != left);
            army.tracks.push((left, to));
        }
        for companion in self.world.everyone_where(|other| other.with == Some(force)) {
            match to {
                Some(to) => self.travel(companion, &[to]),
                None => self.world.force_mut(companion).with = None,
            }
        }
        left.into_iter().for_each(|left| self.open_gates(left));
        let seat = self.world.force(force).seat;
        if to.is_none() && self.world.desk(seat).headquarters == Some(force) {
            let other = self
                .world
                .everyone_where(|other| other.seat == seat && other.kind == ForceKind::Troops && other.at.is_some());
            self.world.desks[seat.index()].headquarters = other.first().copied().or(Some(force));
        }
    }

    /// Puts a force so far along a road from the place that it was last in, with whoever goes with it.
    pub fn put_part_way(&mut self, force: ForceId, part_way: PartWay) {
        let Some(at) = self.world.force(force).at else { return };
        for id in self.world.everyone_where(|other| other.with == Some(force)).into_iter().chain([force]) {
            let army = self.world.force_mut(id);
            (army.posture, army.part_way) = (Posture::InTheField, Some(part_way));
            if army.trail.is_empty() {
                army.trail.push(at);
            }
        }
        self.open_gates(at);
    }

    /// Makes the next step of a force's march.
    pub fn stride(&mut self, Stride { force, from, to, .. }: Stride) {
        let army = self.world.force_mut(force);
        army.tasks.march.remove(0);
        army.tasks.origin = Some((from, Posture::InTheField));
        self.travel(force, &[to]);
    }

    /// Moves a force through `places`, leaving a trail for the map.
    pub fn travel(&mut self, force: ForceId, places: &[PlaceId]) {
        let Some(&end) = places.last() else { return };
        let army = self.world.force(force);
        // One who has turned round on the road comes back from the way that he was going.
        let start = army.part_way.filter(|_| army.at == Some(places[0])).map(|way| way.toward).or(army.at);
        for (&from, &to) in start.iter().chain(places).zip(places) {
            self.then(Moment::Entered(Stride { force, from, to, last: to == end }));
        }
        let army = self.world.force_mut(force);
        if army.trail.is_empty() {
            army.trail.extend(start);
        }
        army.trail.extend_from_slice(places);
        self.place(force, Some(end));
    }

    /// Has a force give way to a place, or as far toward it as the rule of movement lets it go at once.
    pub fn give_way(&mut self, force: ForceId, to: PlaceId) {
        if !self.rules.in_force().iter().any(|mechanic| mechanic.give_way(self, force, to)) {
            self.travel(force, &[to]);
        }
    }

    /// Lets out whoever is shut in a place that nobody besieges any more.
    fn open_gates(&mut self, place: PlaceId) {
        if self.world.besieger(place).is_none() {
            self.stand_down(place, |force| force.posture != Posture::InTheField);
        }
    }

    fn stand_down(&mut self, place: PlaceId, is_concerned: impl Fn(&Force) -> bool) {
        let concerned = self.world.forces_at(place).filter(|(_, force)| is_concerned(force));
        for force in Vec::from_iter(concerned.map(|(id, _)| id)) {
            self.world.force_mut(force).posture = Posture::InTheField;
        }
    }

    /// Has a force besiege the place where it stands, which shuts the holder's forces in.
    pub fn lay_siege(&mut self, force: ForceId, siege: Posture) {
        let Some(place) = self.world.force(force).at else { return };
        let holder = self.world.holder(place);
        let inside = self.world.forces_where(|other| {
            other.place() == Some(place)
                && holder.is_some_and(|holder| self.world.are_friends(holder, other.side))
                && other.is_ashore()
        });
        for (id, posture) in inside.into_iter().map(|id| (id, Posture::Besieged)).chain([(force, siege)]) {
            let turn = self.world.clock.turn;
            let army = self.world.force_mut(id);
            army.posture = posture;
            army.last_fought = Some(turn);
        }
    }

    /// Gives a place a new holder, which ends any siege that he was laying to it.
    pub fn hand_over(&mut self, place: PlaceId, to: Option<SideId>) {
        self.world.places[place.index()].holder = to;
        self.stand_down(place, |force| Some(force.side) == to && force.posture.is_besieging());
        self.open_gates(place);
    }

    /// Takes a place by force, with all that follows from that.
    pub fn capture(&mut self, place: PlaceId, by: SideId) {
        let from = self.world.holder(place);
        self.hand_over(place, Some(by));
        self.then(Moment::Captured { place, from });
    }

    /// Takes a force off the map with no strength left. It keeps its roster, to be rebuilt.
    pub fn disperse(&mut self, force: ForceId) {
        for unit in 0..self.world.force(force).units.len() {
            let all = self.world.force(force).units[unit].strength;
            self.lose(force, unit, all, "dispersed");
        }
        self.regrouped(&Regrouping::Dispersed(force));
        self.world.force_mut(force).lines = Default::default();
        self.world.force_mut(force).drop_plan();
        self.world.force_mut(force).with = None;
        self.place(force, None);
    }

    /// Takes a force out of the campaign for good, with any general who rides with it, before the eyes of all who are there.
    pub fn surrender(&mut self, force: ForceId, rule: &'static str, line: Line) {
        let (at, position) = (self.world.force(force).at, self.world.force(force).position());
        let witnesses = self.witnesses(&self.world.everyone_where(|other| other.position() == position));
        self.rouse(Event::new(rule, line, witnesses));
        for general in self.world.forces_where(|other| other.with == Some(force) && other.kind == ForceKind::General) {
            self.surrender(
                general,
                rule,
                say!(Great: taken = "{} is taken with {}", self.name(general), self.name(force)),
            );
        }
        let Force { side, kind, units, .. } = self.world.force(force).clone();
        at.into_iter().for_each(|at| self.then(Moment::Surrendered { side, at, units: units.to_vec() }));
        self.disperse(force);
        self.world.force_mut(force).gone = true;
        self.show(witnesses, force, &Source::OwnEyes);
        if kind == ForceKind::General {
            let others = self.theatre.seats_of(side).filter(|&seat| !witnesses.includes(seat)).collect();
            self.hold(Event::new(
                rule,
                say!(Great: taken_enemy = "{} has been taken by the enemy", self.name(force)),
                others,
            ));
            self.seats_in(others).for_each(|seat| self.world.desks[seat.index()].roused = true);
            self.show(others, force, &Source::OwnEyes);
        }
    }

    pub fn disperse_if_spent(&mut self, force: ForceId) {
        let army = self.world.force(force);
        if army.at.is_some()
            && !army.is_a_roster()
            && army.strength().is_zero()
            && army.kind != ForceKind::General
            && (army.kind.rear().is_none() || army.kind.is_party())
        {
            let witnesses = self.witnesses(&[force]);
            let line = say!(Great: nobody_left = "{} has nobody left, and disperses", self.name(force));
            self.alert("contact.dispersal", line, &[force]);
            self.disperse(force);
            self.show(witnesses, force, &Source::OwnEyes);
        }
    }
}
