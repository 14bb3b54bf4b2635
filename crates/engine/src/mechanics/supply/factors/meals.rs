//! The day's meal, and what going short of it costs.

use galloper_view::{Food, Lot, Marks};

use super::{FORAGES, Factors, HALF_RATIONS, SPREADS, STARVING, TOLD_TO_HALVE, armies, towns};
use crate::mechanics::prelude::*;
use crate::world::Decision;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meal {
    Full,
    Half,
    Nothing,
}

impl Meal {
    /// What an army with this much eats, and how much that takes. What is too little for half rations is eaten all the same.
    pub fn from(stock: Food, ration: Food, is_halved: bool) -> (Self, Food) {
        match Food(ration.0 / 2) {
            _ if stock >= ration && !is_halved => (Self::Full, ration),
            half if stock >= half => (Self::Half, half),
            _ => (Self::Nothing, stock),
        }
    }

    fn mark(self, marks: &mut Marks) {
        marks.set(HALF_RATIONS, (self == Self::Half).into());
        marks.set(STARVING, (self == Self::Nothing).into());
    }
}

impl Factors {
    /// Every army forages, and then every army eats. Returns what each had.
    pub(super) fn end_day(&self, play: &mut Play) -> Vec<(ForceId, Meal)> {
        armies(play).into_iter().for_each(|force| self.forage_for_the_day(play, force));
        armies(play).into_iter().filter_map(|force| Some((force, self.feed(play, force)?))).collect()
    }

    /// Marks these armies with what they will eat tonight as things now stand, since it is today that they suffer for it.
    pub(super) fn mark_rations(&self, play: &mut Play, forces: &[ForceId]) {
        let mut evening = None;
        for &force in forces {
            let army = play.world.force(force);
            let ration = play.theatre.ration(&army.units);
            let (mut meal, _) = Meal::from(army.larder.stock(), ration, army.marks.has(TOLD_TO_HALVE));
            // What its train lacks may come from stores and land that others draw on too, so the evening is played on a copy.
            if army.larder.stock() < ration {
                let meals = evening
                    .get_or_insert_with(|| self.end_day(&mut Play::new(play.setup, &mut play.world.clone(), &[])));
                meal = meals.iter().find(|(fed, _)| *fed == force).map_or(meal, |&(_, meal)| meal);
            }
            meal.mark(&mut play.world.force_mut(force).marks);
        }
    }

    pub(super) fn burden_hungry(&self, play: &mut Play, place: PlaceId) {
        let (theatre, battle) = (play.theatre, play.world.battle(place));
        let forces: Vec<ForceId> =
            battle.into_iter().flat_map(|battle| battle.forces()).map(|(_, force)| force).collect();
        self.mark_rations(play, &forces);
        play.burden_hungry(place, self.if_hungry, |army, unit| {
            (army.marks.has(HALF_RATIONS) || army.marks.has(STARVING))
                && theatre.unit_type(unit.kind).fed_by_a_factor.is_some()
        });
    }

    /// The commissariat makes good what is eaten each day, and fills the train of an army that is in the town itself.
    fn draw(&self, play: &mut Play, force: ForceId, eaten: Food) {
        for line in &play.world.force(force).larder.lines.clone() {
            let (army, base) = (play.world.force(force), line.base());
            if play.world.places[base.index()].store.is_zero() || !self.serves(play, force, line) {
                continue;
            }
            let short = self.full_train(play.theatre, &army.units) + eaten - army.larder.stock();
            let wanted = if army.at == Some(base) { short } else { short.min(eaten) };
            let (store, since) = (&mut play.world.places[base.index()].store, play.world.clock.turn);
            let amount = wanted.clamp(Food::ZERO, *store);
            *store -= amount;
            let has_run_dry = store.is_zero() && !amount.is_zero();
            play.world.force_mut(force).larder.add(Lot { amount, since, is_raw: false });
            if has_run_dry {
                play.alert("supply.store", say!("{} has no more food for {}", base, play.name(force)), &[force]);
            }
            if amount >= wanted {
                break;
            }
        }
    }

    /// Whether it will be past eating by tomorrow.
    pub(super) fn has_spoiled(&self, lot: &Lot, today: Turn) -> bool {
        lot.since.0 + u32::from(self.spoils_after_days) <= today.0 + 1
    }

    fn spoil(&self, play: &mut Play, force: ForceId) {
        let today = play.world.clock.turn;

        let larder = &mut play.world.force_mut(force).larder;
        let load = larder.load.take_if(|load| load.since.0 + u32::from(self.longest_line_days) <= today.0 + 1);
        let spoiled: Food =
            larder.lots.extract_if(.., |lot| self.has_spoiled(lot, today)).chain(load).map(|lot| lot.amount).sum();
        if !spoiled.is_zero() {
            play.write_off(spoiled, "spoiled");
            play.report(
                "supply.spoiling",
                say!("{} throws away {} that will keep no longer", play.name(force), spoiled),
                &[force],
            );
        }
    }

    fn feed(&self, play: &mut Play, force: ForceId) -> Option<Meal> {
        let army = play.world.force(force);
        let (at, side) = (army.at?, army.side);
        let (ration, is_halved) = (play.theatre.ration(&army.units), army.marks.has(TOLD_TO_HALVE));
        // An army that is living off the land falls back on its line only when the land fails it.
        if !(army.marks.has(FORAGES) || army.marks.has(SPREADS)) || army.larder.stock() < ration {
            self.draw(play, force, Meal::from(ration, ration, is_halved).1);
        }
        let larder = &mut play.world.force_mut(force).larder;
        let (meal, eaten) = Meal::from(larder.stock(), ration, is_halved);
        larder.take(eaten);
        play.write_off(eaten, "eaten");
        self.spoil(play, force);
        self.suffer(play, force, meal);
        play.disperse_if_spent(force);
        match play.world.force(force).at {
            Some(_) => self.mark(play, force),
            None => towns::give_up(play, at, side),
        }
        Some(meal)
    }

    fn suffer(&self, play: &mut Play, force: ForceId, meal: Meal) {
        let (mut lost, units) = (Strength::ZERO, &play.world.force(force).units);
        let was_fed = units.iter().all(|unit| unit.hunger == 0 && unit.last_fed.is_none());
        let is_well = meal == Meal::Full && was_fed;
        for index in (0..units.len()).filter(|_| !is_well) {
            let unit = &mut play.world.force_mut(force).units[index];
            if meal == Meal::Full || play.theatre.unit_type(unit.kind).fed_by_a_factor.is_none() {
                (unit.hunger, unit.last_fed) = (0, None);
                continue;
            }
            unit.hunger = unit.hunger.saturating_add(1);
            let percent = match meal {
                Meal::Half if self.losses_mount => i64::from(self.half_rations_percent) * i64::from(unit.hunger),
                Meal::Half => self.half_rations_percent.into(),
                _ => self.starving_percent.into(),
            };
            // Rounded up, so that five fifths leave nobody.
            let loss = Strength((unit.last_fed.get_or_insert(unit.strength).0 * percent + 99) / 100);
            lost += play.lose(force, index, loss, "hunger");
        }
        let (name, marks) = (play.name(force), &mut play.world.force_mut(force).marks);
        let is_news = meal == Meal::Nothing || (was_fed && !marks.has(TOLD_TO_HALVE));
        meal.mark(marks);
        let event = match meal {
            Meal::Full => return,
            Meal::Half => Event::new(
                "supply.half-rations",
                say!("{} is on half rations, and loses {}", name, lost),
                play.witnesses(&[force]),
            ),
            Meal::Nothing => Event::new(
                "supply.starving",
                say!("{} is starving, and loses {}", name, lost),
                play.witnesses(&[force]),
            ),
        };
        if is_news { play.rouse(event) } else { play.hold(event) }
    }
}

/// A beaten convoy's load goes into the winner's train.
pub fn capture_loads(play: &mut Play, place: PlaceId) {
    let Some((battle, Decision::Won(winner))) = play.decided(place).map(|(battle, result)| (battle, result.decision))
    else {
        return;
    };
    let captor = battle.party(winner).forces[0];
    for &convoy in &battle.party(winner.other()).forces {
        if let Some(load) = play.world.force_mut(convoy).larder.load.take() {
            play.world.force_mut(captor).larder.add(load);
            play.report(
                "supply.convoy",
                say!("{} captures {} from {}", play.name(captor), load.amount, play.name(convoy)),
                &[captor, convoy],
            );
        }
    }
}
