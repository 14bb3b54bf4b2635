//! The facts as they are.

use super::board::{Board, Troops};
use super::subject::{Datum, Thing};
use crate::house::language::{Fact, House, Scope};
use crate::prelude::*;

impl Board for Play<'_> {
    fn theatre(&self) -> &Theatre {
        self.theatre
    }

    fn turn(&self) -> Turn {
        self.clock.turn
    }

    fn is_whole(&self) -> bool {
        true
    }

    fn has_all_of(&self, _: Option<SideId>) -> bool {
        true
    }

    fn is_out(&self, side: SideId) -> bool {
        self.out.contains(&side)
    }

    fn are_friends(&self, a: SideId, b: SideId) -> bool {
        World::are_friends(self, a, b)
    }

    fn ground(&self, place: PlaceId) -> PlaceState {
        self.places[place.index()]
    }

    fn places_of(&self, side: SideId) -> Vec<PlaceId> {
        World::places_of(self, side).collect()
    }

    fn table_row(&self, side: SideId) -> Option<TableRow> {
        let table = self.rules.mechanic::<crate::victory::table::LeagueTable>()?;
        table.rows(self, self.theatre).into_iter().find(|row| row.side == side)
    }

    fn forces(&self) -> Vec<Thing> {
        self.everyone_where(Force::is_fielded).into_iter().map(|force| Thing::in_world(self, force)).collect()
    }

    fn troops(&self, force: ForceId) -> Troops<'_> {
        let Force { name, at, posture, units, condition, .. } = self.force(force);
        Troops { name, at: *at, posture: *posture, units, marks: &condition.marks, is_certain: true }
    }

    fn officers(&self, force: ForceId) -> Vec<&Officer> {
        self.officers_with(force).collect()
    }

    fn counter(&self, index: usize, of: &Thing) -> Option<i64> {
        let counter = &self.rules.mechanic::<House>()?.counters[index];
        Some(counter.value(self, self.theatre, &of.bearer(self, counter.on)?))
    }

    fn secret(&self, fact: Fact, of: &Thing) -> Option<Datum> {
        let army = of.force.map(|force| self.force(force));
        let place = |place| Datum::Thing(Thing::of_place(place, self.holder(place)));
        Some(match fact {
            Fact::Money => Datum::Number(self.books[of.side?.index()].money),
            Fact::Occupied => self.troops_at(of.place?).next().is_some().into(),
            Fact::Rating => {
                let officer = self.officers.iter().find(|it| Some(&it.name) == of.name_as(Scope::Commander));
                Datum::Number(officer.map_or(self.rating(of.force?), |officer| officer.rating).into())
            }
            Fact::Moved => army?.has_moved().into(),
            Fact::Fought => (army?.last_fought == Some(self.clock.turn)).into(),
            Fact::Origin => place(army?.tasks.origin.map(|(origin, _)| origin).or(army?.at)?),
            Fact::Destination => {
                let army = army?;
                let planned = army.plan.iter().rev().find_map(|order| order.path.last());
                place(planned.or(army.tasks.march.last()).copied().or(army.bound_for)?)
            }
            _ => return None,
        })
    }
}
