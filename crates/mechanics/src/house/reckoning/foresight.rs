//! The facts as far as a seat knows them. It has only his view, so no offer or refusal can give a secret away.

use super::board::{Board, Troops};
use super::subject::{Datum, Thing};
use crate::house::language::{Fact, House, Rule, Scope, SeenBy, When};
use crate::house::tally::{OutOfSight, Readings};
use crate::prelude::*;

pub struct Foresight<'a> {
    pub house: &'a House,
    /// The one that he is thinking of ordering.
    pub rule: &'a Rule,
    pub view: &'a View<'a>,
}

impl Foresight<'_> {
    /// A counter as he was last shown it, if he is shown it.
    pub fn reading(&self, index: usize, of: &Thing) -> Option<i64> {
        let (counter, view) = (&self.house.counters[index], self.view);
        let force = || of.force.map(|force| view.force(force.into())).filter(|force| view.is_in_sight(force));
        let (on, is_own): (Option<Name>, _) = match counter.on {
            Scope::Campaign => (None, false),
            Scope::Side => (Some(view.theatre.side(of.side?).name.clone()), of.side == view.side()),
            Scope::Place => (Some(view.theatre.place_name(of.place?).into()), view.holds(of.place?)),
            Scope::Force => (Some(force()?.name.clone()), of.side == view.side()),
            Scope::Commander => (Some(force().and(of.name.clone())?), of.side == view.side()),
            Scope::Unit => (Some(format!("{} of {}", of.name.as_ref()?, force()?.name).into()), of.side == view.side()),
        };
        let is_shown = counter.seen_by == SeenBy::Everyone || (counter.seen_by == SeenBy::OwnSide && is_own);
        let readings = view.knowledge.parts.get::<Readings>().filter(|_| is_shown)?;
        let listed = readings.0.iter().find(|it| it.on == on && it.name == counter.name);
        // In a blind game he is not shown those of his own places that he is not at.
        let is_unseen = |place| view.knowledge.parts.read::<OutOfSight>().0.contains(&place);
        let is_unseen =
            (counter.on, counter.seen_by) == (Scope::Place, SeenBy::OwnSide) && of.place.is_some_and(is_unseen);
        listed.map(|it| it.value.unwrap_or(1)).or((!is_unseen).then_some(counter.start))
    }
}

impl Board for Foresight<'_> {
    fn theatre(&self) -> &Theatre {
        self.view.theatre
    }

    fn turn(&self) -> Turn {
        self.view.clock.turn
    }

    fn is_whole(&self) -> bool {
        false
    }

    fn has_all_of(&self, side: Option<SideId>) -> bool {
        side.is_some() && side == self.view.side()
    }

    fn is_out(&self, side: SideId) -> bool {
        self.view.knowledge.out.contains(&side)
    }

    fn are_friends(&self, a: SideId, b: SideId) -> bool {
        self.view.knowledge.coalitions.are_friends(a, b)
    }

    fn ground(&self, place: PlaceId) -> PlaceState {
        self.view.place(place)
    }

    fn places_of(&self, side: SideId) -> Vec<PlaceId> {
        let held = self.view.knowledge.places.written().filter(|(_, place)| place.holder == Some(side));
        held.map(|(index, _)| PlaceId::at(index)).collect()
    }

    fn table_row(&self, side: SideId) -> Option<TableRow> {
        self.view.knowledge.league.row(side).copied()
    }

    fn forces(&self) -> Vec<Thing> {
        let is_ashore = |force: &Sighting| {
            let is_troops = matches!(force.kind, ForceKind::Troops | ForceKind::Detachment | ForceKind::Stack);
            is_troops && force.with.is_none() && (force.at.is_some() || force.marks.has(Sighting::ROSTER))
        };
        let forces = self.view.forces().filter(|(_, force)| is_ashore(force));
        forces.map(|(handle, force)| Thing::of_force(handle.into(), force.side, force.at)).collect()
    }

    fn troops(&self, force: ForceId) -> Troops<'_> {
        let force @ Sighting { name, at, posture, units, marks, .. } = self.view.force(force.into());
        let is_certain = self.view.is_in_sight(force) && !units.is_empty();
        Troops { name, at: *at, posture: *posture, units, marks, is_certain }
    }

    fn officers(&self, force: ForceId) -> Vec<&Officer> {
        self.view.force(force.into()).officers.iter().collect()
    }

    /// One that an order of his which is carried out sooner will change cannot be foreseen.
    fn counter(&self, index: usize, of: &Thing) -> Option<i64> {
        let earlier = self.house.at(When::Ordered).take_while(|rule| rule.id != self.rule.id);
        let is_given = |rule: &&Rule| {
            let title = Value::Text(rule.name.to_string());
            self.view.orders.iter().any(|order| order.values.first() == Some(&title))
        };
        let mut effects = earlier.filter(is_given).flat_map(|rule| &rule.effects);
        self.reading(index, of).filter(|_| !effects.any(|effect| effect.counter() == Some(index)))
    }

    fn secret(&self, _: Fact, _: &Thing) -> Option<Datum> {
        None
    }
}
