//! Brings an army list into a player's own roster.

use galloper_engine::Game;
use galloper_mechanics::rosters::kept::{self, ADD, KeptRosters, REPRICE, RETIRE};
use galloper_view::{Handle, Name, Order, Refusal, SeatId, Theatre, TypeId, Unit, Value, View, names, parse, refuse};

use super::Campaign;
use crate::army_list::{ArmyList, Entry};
use crate::error::Result;

pub struct Pasted<'a> {
    pub text: &'a str,
    /// The numbers of the lines that are units, if the player knows better than the reader.
    pub lines: Option<Vec<usize>>,
    pub retires_the_rest: bool,
    /// The one that new units go to, if not the seat's own.
    pub force: Option<&'a str>,
}

/// What taking a list would do.
pub struct Enlistment {
    pub list: ArmyList,
    /// For each of its entries, what becomes of it.
    pub outcomes: Vec<String>,
    /// The units on the roster that are not in the list.
    pub unlisted: Vec<Name>,
    /// What the roster would come to, and the most that it may.
    pub points: i64,
    pub limit: i64,
    /// Why it cannot be taken.
    pub fault: Option<Refusal>,
    orders: Vec<Order>,
}

/// The type that is named in a unit's name, or else the first.
fn type_of(theatre: &Theatre, name: &str) -> TypeId {
    let folded = |kind: &TypeId| names::fold(&theatre.unit_type(*kind).name);
    let named = theatre.type_ids().filter(|kind| names::fold(name).contains(&folded(kind)));
    named.max_by_key(|kind| folded(kind).len()).unwrap_or_default()
}

/// A unit of the list is the one of the same name on the roster, if there is one, so a list can be pasted again.
struct Matching<'a> {
    view: View<'a>,
    force: Handle,
    unlisted: Vec<(Handle, &'a Unit)>,
    listed: Vec<String>,
    /// Each with the points that it adds.
    orders: Vec<(i64, Order)>,
}

impl Matching<'_> {
    fn enter(&mut self, entry: &Entry, points: i64) -> String {
        // Of units that differ only by a number, it is the one with the same points, wherever that comes in the list.
        let is_one_of_them = |unit: &Unit| {
            let unnumbered = unit.name.split_once(' ').filter(|(first, _)| first.starts_with(char::is_numeric));
            [&*unit.name, unnumbered.map_or("", |(_, rest)| rest)].map(names::fold).contains(&names::fold(&entry.name))
        };
        let same = self.unlisted.iter().find(|(_, unit)| is_one_of_them(unit) && kept::points(unit) == points);
        let next = || kept::numbered(&entry.name, |folded| self.listed.iter().any(|it| it == folded));
        let name = same.map_or_else(next, |(_, unit)| unit.name.clone());
        let (folded, number) = (names::fold(&name), Value::Number(points));
        let known = self.unlisted.extract_if(.., |(_, unit)| names::fold(&unit.name) == folded).next();
        self.listed.push(folded);
        let Some((force, unit)) = known else {
            let values =
                vec![Value::Text(name.to_string()), number, Value::UnitType(type_of(self.view.theatre, &name))];
            self.orders.push((points, Order::new(&ADD, Some(self.force), values)));
            return if *name == entry.name { "new".into() } else { format!("new, as {name}") };
        };
        let old = kept::points(unit);
        if old == points {
            return "on the roster already".into();
        }
        self.orders
            .push((points - old, Order::new(&REPRICE, Some(force), vec![Value::Unit(unit.name.clone()), number])));
        format!("on the roster at {old}, which is changed")
    }
}

fn try_out(game: &Game, seat: SeatId, orders: &[Order]) -> Result<(), Refusal> {
    let mut trial = game.clone();
    orders.iter().try_for_each(|order| trial.order(seat, order).map(drop))
}

impl Campaign<'_> {
    /// What a seat's roster comes to and the most that it may, if players keep their own.
    pub fn points_and_limit(&self, seat: SeatId) -> Option<[i64; 2]> {
        Some(self.game.rules().mechanic::<KeptRosters>()?.points_and_limit(&self.game.view(seat)))
    }

    /// Nothing is changed.
    pub fn read_army_list(&self, seat: SeatId, pasted: &Pasted) -> Result<Enlistment, Refusal> {
        let view = self.game.view(seat);
        let Some([used, limit]) = self.points_and_limit(seat) else {
            refuse!("Under these rules players do not keep their own rosters.")
        };
        let named = pasted.force.map(|name| parse::force(&view, name)).transpose()?;
        let own = || view.own_forces().filter(|(_, force)| force.kind == galloper_view::ForceKind::Troops);
        let Some(force) = named.or(own().next().map(|(handle, _)| handle)) else {
            refuse!("You have no force for the units to join.")
        };
        let mut list = ArmyList::read(pasted.text)?;
        pasted.lines.iter().try_for_each(|lines| list.choose(lines))?;
        let unlisted = own().flat_map(|(handle, force)| force.units.iter().map(move |unit| (handle, unit))).collect();
        let mut matching = Matching { view, force, unlisted, listed: Vec::new(), orders: Vec::new() };
        let outcome = |entry: &Entry| match entry.as_unit() {
            Some(points) => {
                let mut each: Vec<_> = (0..entry.count).map(|_| matching.enter(entry, points)).collect();
                each.dedup();
                if entry.count > 1 { format!("{} units: {}", entry.count, each.join("; ")) } else { each.concat() }
            }
            None => entry.reading.words().into(),
        };
        let outcomes = list.entries.iter().map(outcome).collect();
        let Matching { unlisted, mut orders, .. } = matching;
        for (force, unit) in unlisted.iter().filter(|_| pasted.retires_the_rest) {
            orders.push((-kept::points(unit), Order::new(&RETIRE, Some(*force), vec![Value::Unit(unit.name.clone())])));
        }
        // Room is made before it is filled.
        orders.sort_by_key(|(more, _)| *more > 0);

        let (points, measure) = (used + orders.iter().map(|(more, _)| more).sum::<i64>(), &view.theatre.measure);
        let orders: Vec<Order> = orders.into_iter().map(|(_, order)| order).collect();
        let check = || {
            list.check()?;
            if points > limit.max(used) {
                refuse!(
                    "That would bring your roster to {points} {measure}, and your limit is {limit}. Leave something out, or retire the units that are not in the list."
                );
            }
            try_out(&self.game, seat, &orders)
        };
        let (fault, unlisted) = (check().err(), unlisted.iter().map(|(_, unit)| unit.name.clone()).collect());
        Ok(Enlistment { list, outcomes, unlisted, points, limit, fault, orders })
    }

    /// It is taken whole or not at all.
    pub fn take_army_list(&mut self, seat: SeatId, pasted: &Pasted) -> Result<Enlistment> {
        let mut taken = self.read_army_list(seat, pasted)?;
        taken.fault.take().map_or(Ok(()), Err)?;
        taken.orders.iter().try_for_each(|order| self.give_orders(seat, vec![order.clone()], None).map(drop))?;
        Ok(taken)
    }
}
