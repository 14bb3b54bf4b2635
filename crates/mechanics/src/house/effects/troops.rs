//! The effects that raise, move, halt and remove troops, and bring them to a battle or keep them from it.

use super::running::{ACCOUNT, Running};
use crate::house::language::{Action, Effect, Expression, Key, Scope};
use crate::prelude::*;

/// No rule adds any more once the campaign has had so many.
const MOST_FORCES: usize = 2_000;
const MOST_UNITS: usize = 5_000;

impl Running<'_, '_> {
    /// That place, or else the nearest to it where troops can stand with no enemy and no battle.
    fn room_near(&self, place: PlaceId, side: SideId) -> Option<PlaceId> {
        let (play, map) = (&*self.play, self.play.map);
        let has_room =
            |&at: &PlaceId| map.is_ground(at) && play.enemies_at(at, side).next().is_none() && !play.is_contested(at);
        let nearest = || map.within(place, 10).into_iter().filter(has_room).min_by_key(|&at| map.distance(place, at));
        Some(place).filter(has_room).or_else(nearest)
    }

    /// A bare number is of the usual foot. Naming new units takes longer the more there are, which is paid for.
    fn roster(&self, effect: &Effect) -> Option<Vec<(TypeId, u32)>> {
        let units: usize = self.play.forces.iter().map(|force| force.units.len()).sum();
        let is_full = units >= MOST_UNITS || self.play.forces.len() >= MOST_FORCES;
        self.fuel.burn(if is_full { usize::MAX } else { 10 * units })?;
        let (theatre, written) = (self.play.theatre, self.text(effect, Key::Units)?);
        let usual = || theatre.find_type("infantry").ok().or(theatre.tagged("foot").ok()).unwrap_or_default();
        match written.trim().parse::<i64>() {
            Ok(count) => (count > 0).then(|| vec![(usual(), count.min(u8::MAX.into()) as u32)]),
            Err(_) => parse::roster(theatre, &written).ok(),
        }
    }

    /// A name that any side might be given has that side's in it, so that its number tells nothing of the others' forces.
    fn name_for(&self, effect: &Effect, side: SideId) -> Name {
        let title = self.play.theatre.side(side).title();
        let asked = self.text(effect, Key::Name).and_then(|asked| names::tidy(&asked).ok()).unwrap_or("Levy".into());
        let is_its_alone = matches!(effect.get(Key::Side), Some(Expression::Side(_))) || asked.contains(title);
        let name = if is_its_alone { asked.to_string() } else { format!("{title} {asked}") };
        self.play.free_name(|count| if count == 1 { name.clone() } else { format!("{name} {count}") })
    }

    pub(super) fn raise(&mut self, effect: &Effect) -> Option<()> {
        let side =
            if effect.get(Key::Side).is_some() { self.thing(effect, Key::Side)?.side? } else { self.reckoner().us? };
        let usual = self.it().place.unwrap_or(self.play.theatre.side(side).base);
        let wanted = if effect.get(Key::At).is_some() { self.thing(effect, Key::At)?.place? } else { usual };
        let (place, roster) = (self.room_near(wanted, side)?, self.roster(effect)?);
        if self.play.out.contains(&side) {
            return None;
        }
        let force = self.play.raise(self.name_for(effect, side), side, ForceKind::Troops, Some(place));
        self.play.add_roster(force, &roster, ACCOUNT);
        let seat = self.play.force(force).seat;
        let commander = self.subject.own.force.map(|own| self.play.force(own)).filter(|own| own.side == side);
        let seat = commander.map_or(seat, |own| own.seat);
        self.play.recast(force, seat, ForceKind::Troops);
        let audience = self.both(self.play.witnesses(&[force]), seat.into());
        self.play.show(seat.into(), force, &Source::Briefing);
        let line = say!(Notable: is_raised = "{} is raised at {}, with {}", self.play.name(force), place, prose::roster(self.play.theatre, &roster));
        self.alert(line, audience);
        Some(())
    }

    pub(super) fn reinforce(&mut self, effect: &Effect) -> Option<()> {
        let force = self.force()?;
        let roster = self.roster(effect)?;
        self.play.add_roster(force, &roster, ACCOUNT);
        let line = say!(gains = "{} gains {}", self.play.name(force), prose::roster(self.play.theatre, &roster));
        self.report(line, self.play.witnesses(&[force]));
        Some(())
    }

    /// A unit goes off by itself, or joins the force of its own side that it is sent to.
    pub(super) fn send(&mut self, effect: &Effect) -> Option<()> {
        let (whole, name) = (self.force()?, self.name());
        let Force { side, at: from, .. } = *self.play.force(whole);
        let bound = if effect.get(Key::To).is_some() { Some(self.thing(effect, Key::To)?) } else { None };
        let to =
            self.room_near(bound.as_ref().map_or(Some(self.play.theatre.side(side).base), |it| it.place)?, side)?;
        let (before, unit) = (self.play.witnesses(&[whole]), self.it().name_as(Scope::Unit).cloned());
        let is_a_host =
            |&host: &ForceId| host != whole && self.play.force(host).side == side && self.play.force(host).is_ashore();
        let host = bound.and_then(|it| it.force).filter(|host| unit.is_some() && is_a_host(host));
        let mut force = whole;
        if let Some(unit) = unit.filter(|_| host.is_some() || self.play.force(whole).units.len() > 1) {
            let index = self.play.force(whole).unit_named(&unit)?;
            (!self.play.force(whole).units[index].strength.is_zero()).then_some(())?;
            let title = self.play.theatre.side(side).title();
            let own = self.play.free_name(|count| format!("{} {title} Detachment", prose::ordinal(count)));
            force = self.play.split_off(whole, &[unit], own, ForceKind::Troops);
        }
        let army = self.play.condition(force);
        army.drop_plan();
        army.trail.clear();
        (army.with, army.tasks.origin) = (None, None);
        self.play.place(force, Some(to));
        let after = self.play.witnesses(&[force]);
        let text = match effect.action {
            Action::Scatter => term!(Great: is_scattered = "{} scatters, and gathers again at {}"),
            _ => term!(Notable: is_moved = "{} is moved to {}"),
        };
        self.alert(say!(text, name.clone(), to), after);
        if let Some(from) = from.filter(|_| self.play.seats_in(before).any(|seat| !after.includes(seat))) {
            let left_behind = self.play.seats_in(before).filter(|&seat| !after.includes(seat)).collect();
            self.alert(say!(Notable: is_gone_from = "{} is gone from {}", name, from), left_behind);
        }
        host.into_iter().for_each(|host| self.play.merge(host, force));
        self.call_the_roll(whole);
        Some(())
    }

    /// It keeps its plan, and tries again next turn.
    pub(super) fn halt(&mut self) {
        for force in self.forces() {
            let tasks = &mut self.play.condition(force).tasks;
            tasks.march.clear();
            (tasks.reach, tasks.pace) = (None, Pace(0));
        }
        self.report_for_all(term!(Notable: goes_no_further = "{} goes no further this turn"), &[]);
    }

    pub(super) fn remove(&mut self) -> Option<()> {
        let (force, it, name) = (self.force()?, self.it().clone(), self.name());
        let witnesses = self.play.witnesses(&[force]);
        match (it.scope, it.name) {
            (Scope::Commander, Some(name)) => {
                let line = self.play.change_officer(&name, &OfficerChange::Fate(Fate::Killed))?;
                self.alert(line, witnesses);
                return Some(());
            }
            (_, Some(unit)) => self.play.remove_unit(force, self.play.force(force).unit_named(&unit)?, ACCOUNT),
            _ => self.play.change_units(force, ACCOUNT, Vec::clear),
        }
        self.alert(say!(Great: is_removed = "{} is removed", name), witnesses);
        if self.play.force(force).units.is_empty() && self.battle_of(force).is_none() {
            self.play.disperse(force);
            self.play.strike_off(force);
            self.play.show(witnesses, force, &Source::OwnEyes);
        }
        self.call_the_roll(force);
        Some(())
    }

    /// It fights and takes losses, but stays where it is on the map.
    pub(super) fn join(&mut self) -> Option<()> {
        let force = self.force().filter(|&force| self.battle_of(force).is_none())?;
        let (army, fight) = (self.play.force(force), self.subject.battle.as_ref()?);
        let is_on_it = |role: &Role| self.play.are_friends(fight.parties[role.index()].0, army.side);
        let role = Role::BOTH.into_iter().find(is_on_it).filter(|_| army.posture == Posture::InTheField)?;
        let (battle, place) = (self.battle_of(*fight.forces(role).first()?)?, self.subject.own.place?);
        let party = &mut self.play.battle_mut(battle)?.parties[role.index()];
        party.forces.push(force);
        let forces = party.forces.clone();
        self.subject.battle.as_mut()?.parties[role.index()].1.push(force);
        let line = say!(Notable: joins_the_battle = "{} joins the battle of {}", self.play.name(force), place);
        self.alert(line, self.play.witnesses(&forces));
        Some(())
    }

    pub(super) fn sit_out(&mut self) -> Option<()> {
        let (force, named) = (self.force()?, self.it().name_as(Scope::Unit));
        let units = self.play.force(force).units.iter().filter(|unit| named.is_none_or(|name| *name == unit.name));
        let absent: Vec<_> = units.map(|unit| (force, unit.name.clone(), Conduct::StaysOut)).collect();
        let conduct = &mut self.play.battle_mut(self.battle_of(force)?)?.conduct;
        conduct.retain(|old| absent.iter().all(|new| (old.0, &old.1) != (new.0, &new.1)));
        conduct.extend(absent);
        self.report(say!(stays_out = "{} stays out of the battle", self.name()), self.play.own_witnesses(force));
        Some(())
    }
}
