//! The situation as the staff reads it: his own columns, the enemy's, and what each place is worth.

use std::collections::BTreeMap;

use galloper_view::{
    Food, ForceKind, Handle, Offer, OrderBook, PlaceId, Posture, Purpose, SideId, Sighting, Stage, Stamp, Unit, View,
};

use super::Staff;
use super::distances::Distances;
use crate::rating;

/// What one point at the end is worth, and one turn of time.
pub const POINT: i64 = 100;
pub const TURN: i64 = 100;
const BASE_AT_STAKE: i64 = 4 * POINT;
const BASE_THAT_SUPPLIES: i64 = 3 * POINT;
/// After this many turns, news of an enemy is given half its weight.
const STALE: u32 = 8;

pub struct Column<'a> {
    pub handle: Handle,
    pub force: &'a Sighting,
    /// Made from its name, and so unlike its handle the same for every seat.
    pub number: u32,
    pub at: PlaceId,
    pub power: i64,
    /// With that of the friends who are at the same place.
    pub backing: i64,
    pub pace: i64,
    /// Where its orders are taking it.
    pub goal: Option<PlaceId>,
    pub ration: Food,
    /// The town that it is eating from.
    pub depot: Option<PlaceId>,
    /// How long it could march for before its food ran out.
    pub range: i64,
}

pub struct Foe {
    pub at: PlaceId,
    pub power: i64,
    pub is_besieging: bool,
}

/// A town that is not yet his side's.
pub struct Prize {
    pub place: PlaceId,
    pub value: i64,
    /// In percent, that it falls in the first turn.
    pub chance: i64,
}

pub struct Appreciation<'a> {
    pub staff: &'a Staff,
    pub view: &'a View<'a>,
    pub book: &'a dyn OrderBook,
    /// All those of his side, whoever commands them.
    pub columns: Vec<Column<'a>>,
    /// Which of those are at each place.
    pub camps: BTreeMap<PlaceId, Vec<usize>>,
    /// What those eat in a turn who draw on each town.
    pub mouths: BTreeMap<PlaceId, Food>,
    pub foes: BTreeMap<PlaceId, Foe>,
    /// The sides that he leaves alone for now.
    pub truces: Vec<SideId>,
    pub distances: Distances<'a>,
    /// What he takes an enemy force to be if he cannot see into it.
    pub usual_power: i64,
    pub usual_pace: i64,
    /// Where supply is traced, how far each place that has it is from his base.
    pub hinterland: Option<Vec<Option<u32>>>,
    pub prizes: BTreeMap<PlaceId, Prize>,
    /// What the whole army is to make for.
    pub goal: Option<PlaceId>,
}

/// What troops weigh in a battle.
pub fn power<'u>(view: &View, units: impl IntoIterator<Item = &'u Unit>) -> i64 {
    units.into_iter().map(|unit| unit.strength.0 * i64::from(view.theatre.unit_type(unit.kind).power) / 100).sum()
}

/// In hundredths of a turn.
pub fn march(toil: u32, pace: i64) -> i64 {
    i64::from(toil) * 100 * TURN / pace.max(1)
}

fn depot(view: &View, force: &Sighting) -> Option<PlaceId> {
    let whole = force.lines.iter().filter(|line| line.cuts.is_empty());
    whole.map(|line| line.base()).find(|&base| !view.place(base).store.is_zero())
}

fn is_troops(force: &Sighting) -> bool {
    matches!(force.kind, ForceKind::Troops | ForceKind::Detachment | ForceKind::Stack) && force.with.is_none()
}

impl<'a> Appreciation<'a> {
    pub fn of(staff: &'a Staff, view: &'a View<'a>, book: &'a dyn OrderBook) -> Self {
        let own = view
            .forces()
            .filter(|(_, force)| Some(force.side) == view.side() && is_troops(force) && !force.strength.is_zero());
        let column = |(handle, force): (Handle, &'a Sighting)| Column {
            handle,
            force,
            number: force.name.bytes().fold(0, |number: u32, byte| number.wrapping_mul(31).wrapping_add(byte.into())),
            at: force.at.unwrap_or(view.theatre.side(force.side).base),
            power: power(view, &force.units).max(1),
            backing: 0,
            pace: staff.pace(&force.units),
            goal: force.plan.iter().filter_map(|order| order.path.last().copied()).next_back(),
            ration: view.theatre.ration(&force.units),
            depot: depot(view, force),
            range: 0,
        };
        let mut columns: Vec<Column> = own
            .filter(|(_, force)| force.at.is_some() || !view.is_writing_orders() || view.stage() != Some(Stage::Orders))
            .map(column)
            .collect();
        let mut camps = BTreeMap::<_, Vec<usize>>::new();
        columns.iter().enumerate().for_each(|(index, column)| camps.entry(column.at).or_default().push(index));
        for camp in camps.values() {
            let backing = camp.iter().map(|&index| columns[index].power).sum();
            camp.iter().for_each(|&index| columns[index].backing = backing);
        }
        let mut mouths = BTreeMap::<_, Food>::new();
        for (town, ration) in columns.iter().filter_map(|column| Some((column.depot?, column.ration))) {
            *mouths.entry(town).or_default() += ration;
        }
        // Weighted by size, so that splitting small parties off does not make him think the less of the enemy.
        let total: i128 = columns.iter().map(|it| i128::from(it.power)).sum();
        let usual_power =
            (columns.iter().map(|it| i128::from(it.power).pow(2)).sum::<i128>() / total.max(1)) as i64 * 45 / 100;
        let usual_pace = staff.doctrine.paces.iter().copied().min().map_or(200, i64::from);
        let base = view.side().map(|side| view.theatre.side(side).base).filter(|_| staff.doctrine.supply_is_traced);
        let hinterland = base
            .map(|base| view.theatre.map.distances(base, |place| view.is_friendly(base) && view.is_friendly(place)));
        let (prizes, foes, truces) = Default::default();
        let distances = Distances::on(&view.theatre.map);
        let mut all = Self {
            staff,
            view,
            book,
            columns,
            camps,
            mouths,
            foes,
            truces,
            distances,
            usual_power,
            usual_pace,
            hinterland,
            prizes,
            goal: None,
        };
        all.goal = all.find_goal();
        all.truces = all.find_truces();
        all.prizes = all.find_prizes();
        // Where they wintered says nothing of where they will start.
        if !all.is_a_war_of_sieges() || view.stage() != Some(Stage::Deployment) {
            all.find_foes();
        }
        for index in 0..all.columns.len() {
            all.columns[index].range = all.endurance(&all.columns[index], true);
        }
        all
    }

    fn find_foes(&mut self) {
        let (view, usual) = (self.view, self.usual_power);
        let named = view
            .forces()
            .map(|(_, force)| force)
            .filter(|force| !view.is_friend(force.side) && is_troops(force) && !view.has_left(force));
        let guess = |force: &Sighting| {
            if force.units.is_empty() {
                force.size().map_or(usual, |size| size.0 * 11 / 10)
            } else {
                power(view, &force.units)
            }
        };
        let weighed = |power: i64, seen: Stamp| if seen.0.0 + STALE < view.clock.turn.0 { power / 2 } else { power };
        for (at, power, is_besieging) in
            named.filter_map(|it| Some((it.at?, weighed(guess(it), it.seen), it.posture.is_besieging())))
        {
            let foe = self.foes.entry(at).or_insert(Foe { at, power: 0, is_besieging });
            (foe.power, foe.is_besieging) = (foe.power + power, foe.is_besieging || is_besieging);
        }
        for contact in view.contacts().filter(|contact| !view.is_friend(contact.side)) {
            let power = weighed(contact.size.map_or(usual, |size| size.0), contact.seen);
            self.foes.entry(contact.at).or_insert(Foe { at: contact.at, power, is_besieging: false });
        }
    }

    pub fn offers(&self, purpose: Purpose, force: Handle) -> Vec<Offer> {
        rating::offers(&self.staff.doctrine, self.view, self.book, purpose, Some(force))
    }

    pub fn foe_at(&self, place: PlaceId) -> Option<&Foe> {
        self.foes.get(&place)
    }

    /// The enemies in mind from a place, each with the time that he would take to get there.
    pub fn foes_about(&self, place: PlaceId) -> Vec<(i64, &Foe)> {
        let timed = |foe: &'_ Foe| self.time(foe.at, place, self.usual_pace);
        if self.view.theatre.map.grid.is_some() {
            return self.foes.values().filter_map(|foe| Some((timed(foe)?, foe))).collect();
        }
        let about = self.distances.about(place);
        about.iter().filter_map(|(at, toil)| Some((march(*toil, self.usual_pace), self.foes.get(at)?))).collect()
    }

    pub fn columns_at(&self, place: PlaceId) -> impl Iterator<Item = (usize, &Column<'a>)> + Clone {
        self.camps.get(&place).into_iter().flatten().map(|&index| (index, &self.columns[index]))
    }

    /// Whether a place is held by a side that he leaves alone.
    pub fn is_spared(&self, place: PlaceId) -> bool {
        self.view.place(place).holder.is_some_and(|holder| self.truces.contains(&holder))
    }

    /// In hundredths of a turn.
    pub fn time(&self, from: PlaceId, to: PlaceId, pace: i64) -> Option<i64> {
        self.distances.toil(from, to).map(|toil| march(toil, pace))
    }

    pub fn time_left(&self) -> i64 {
        (self.view.theatre.dates.len() - self.view.clock.turn.index()) as i64 * TURN
    }

    pub fn percent_left(&self) -> i64 {
        100 * self.time_left() / TURN / self.view.theatre.dates.len() as i64
    }

    /// The power that he wants for an attack, in percent of the enemy's. Among sieges he weighs each risk for himself.
    pub fn odds(&self) -> i64 {
        self.staff.temperament.odds() * if self.is_a_war_of_sieges() { 60 } else { 100 } / 100
    }

    /// Troops of this power count for so much behind the works of a place.
    pub fn sheltered(&self, power: i64, place: PlaceId) -> i64 {
        let (view, works) = (self.view, &self.staff.doctrine.works);
        // Walls that he has not seen are still likely.
        let level = usize::from(view.place(place).works)
            .max((works.len() == 1 && view.theatre.map.is_town(place)).into())
            .min(works.len());
        power * (100 + 14 * level.checked_sub(1).map_or(0, |level| i64::from(works[level]))) / 100
    }

    pub fn is_at_stake(&self, place: PlaceId) -> bool {
        self.staff.doctrine.bases_at_stake.iter().any(|&side| self.view.theatre.side(side).base == place)
    }

    pub fn is_the_source_of_supply(&self, place: PlaceId) -> bool {
        self.staff.doctrine.base_supplies
            && self.view.side().is_some_and(|side| self.view.theatre.side(side).base == place)
    }

    /// What it is worth to take a place, or not to lose it.
    pub fn value(&self, place: PlaceId) -> i64 {
        let (view, doctrine) = (self.view, &self.staff.doctrine);
        let points = doctrine.score(&view.theatre.map, place);
        let swing = match view.place(place).holder {
            None => 100,
            Some(_) => 100 + 100 / (view.theatre.sides.len() as i64 - 1).max(1),
        };
        points * swing / 100
            + BASE_AT_STAKE * i64::from(self.is_at_stake(place))
            + BASE_THAT_SUPPLIES * i64::from(self.is_the_source_of_supply(place))
    }

    /// Whether a column is held where it is, by a siege or by the rules.
    pub fn is_pinned(&self, column: &Column) -> bool {
        column.force.posture != Posture::InTheField
            || column.force.kind == ForceKind::Detachment
            || column.force.marks.has(Sighting::COMPELLED)
    }
}

impl Staff {
    pub(super) fn pace<'u>(&self, units: impl IntoIterator<Item = &'u Unit>) -> i64 {
        let able = units.into_iter().filter(|unit| !unit.strength.is_zero());
        let paces = able.filter_map(|unit| self.doctrine.paces.get(unit.kind.index()));
        paces.min().map_or(200, |&pace| pace.into())
    }
}
