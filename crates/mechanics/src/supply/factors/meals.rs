//! The day's meal, and what going short of it costs.

use super::larder::{Lot, larder, larder_mut};
use super::{FORAGES, Factors, HALF_RATIONS, SPREADS, STARVING, TOLD_TO_HALVE, armies, towns};
use crate::prelude::*;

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
            let army = play.force(force);
            let ration = play.theatre.ration(&army.units);
            let (mut meal, _) = Meal::from(larder(&army.parts).stock(), ration, army.marks.has(TOLD_TO_HALVE));
            // What its train lacks may come from stores and land that others draw on too, so the evening is played on a copy.
            if larder(&army.parts).stock() < ration {
                let meals = evening
                    .get_or_insert_with(|| self.end_day(&mut Play::new(play.setup, &mut World::clone(play), &[])));
                meal = meals.iter().find(|(fed, _)| *fed == force).map_or(meal, |&(_, meal)| meal);
            }
            meal.mark(&mut play.condition(force).marks);
        }
    }

    pub(super) fn burden_hungry(&self, play: &mut Play, place: PlaceId) {
        let (theatre, battle) = (play.theatre, play.battle(place));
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
        for line in play.force(force).lines.clone().iter() {
            let (army, base) = (play.force(force), line.base());
            if play.places[base.index()].store.is_zero() || !self.serves(play, force, line) {
                continue;
            }
            let short = self.full_train(play.theatre, &army.units) + eaten - larder(&army.parts).stock();
            let wanted = if army.at == Some(base) { short } else { short.min(eaten) };
            let (since, store) = (play.clock.turn, play.store_mut(base));
            let amount = wanted.clamp(Food::ZERO, *store);
            *store -= amount;
            let has_run_dry = store.is_zero() && !amount.is_zero();
            larder_mut(play, force).add(Lot { amount, since, is_raw: false });
            if has_run_dry {
                let line = say!(no_more = "{} has no more food for {}", base, play.name(force));
                play.alert("supply.store", line, &[force]);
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
        let today = play.clock.turn;

        let larder = larder_mut(play, force);
        let load = larder.load.take_if(|load| load.since.0 + u32::from(self.longest_line_days) <= today.0 + 1);
        let spoiled: Food =
            larder.lots.extract_if(.., |lot| self.has_spoiled(lot, today)).chain(load).map(|lot| lot.amount).sum();
        if !spoiled.is_zero() {
            play.write_off(spoiled, "spoiled");
            let line =
                say!(Routine: throws_away = "{} throws away {} that will keep no longer", play.name(force), spoiled);
            play.report("supply.spoiling", line, &[force]);
        }
    }

    fn feed(&self, play: &mut Play, force: ForceId) -> Option<Meal> {
        let army = play.force(force);
        let (at, side) = (army.at?, army.side);
        let (ration, is_halved) = (play.theatre.ration(&army.units), army.marks.has(TOLD_TO_HALVE));
        // An army that is living off the land falls back on its line only when the land fails it.
        if !(army.marks.has(FORAGES) || army.marks.has(SPREADS)) || larder(&army.parts).stock() < ration {
            self.draw(play, force, Meal::from(ration, ration, is_halved).1);
        }
        let larder = larder_mut(play, force);
        let (meal, eaten) = Meal::from(larder.stock(), ration, is_halved);
        larder.take(eaten);
        play.write_off(eaten, "eaten");
        self.spoil(play, force);
        self.suffer(play, force, meal);
        play.disperse_if_spent(force);
        match play.force(force).at {
            Some(_) => self.mark(play, force),
            None => towns::give_up(play, at, side),
        }
        Some(meal)
    }

    /// Notes what a unit has had, and returns what that costs it.
    fn go_short(&self, unit: &mut Unit, meal: Meal) -> Strength {
        if meal == Meal::Full {
            (unit.hunger, unit.last_fed) = (0, None);
            return Strength::ZERO;
        }
        unit.hunger = unit.hunger.saturating_add(1);
        let percent = match meal {
            Meal::Half if self.losses_mount => i64::from(self.half_rations_percent) * i64::from(unit.hunger),
            Meal::Half => self.half_rations_percent.into(),
            _ => self.starving_percent.into(),
        };
        // Rounded up, so that five fifths leave nobody.
        Strength((unit.last_fed.get_or_insert(unit.strength).0 * percent + 99) / 100)
    }

    fn suffer(&self, play: &mut Play, force: ForceId, meal: Meal) {
        let (mut lost, units) = (Strength::ZERO, &play.force(force).units);
        let was_fed = units.iter().all(|unit| unit.hunger == 0 && unit.last_fed.is_none());
        let is_well = meal == Meal::Full && was_fed;
        for index in (0..units.len()).filter(|_| !is_well) {
            let eats = play.theatre.unit_type(play.force(force).units[index].kind).fed_by_a_factor.is_some();
            let loss = play.change_units(force, "hunger", |units| {
                self.go_short(&mut units[index], if eats { meal } else { Meal::Full })
            });
            lost += play.lose(force, index, loss, "hunger");
        }
        let (name, marks) = (play.name(force), &mut play.condition(force).marks);
        let is_news = meal == Meal::Nothing || (was_fed && !marks.has(TOLD_TO_HALVE));
        meal.mark(marks);
        let (rule, line) = match meal {
            Meal::Full => return,
            Meal::Half => {
                ("supply.half-rations", say!(Notable: half_rations = "{} is on half rations, and loses {}", name, lost))
            }
            Meal::Nothing => {
                ("supply.starving", say!(Great: starving_loses = "{} is starving, and loses {}", name, lost))
            }
        };
        if is_news { play.alert(rule, line, &[force]) } else { play.report(rule, line, &[force]) }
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
        if let Some(load) = larder_mut(play, convoy).load.take() {
            larder_mut(play, captor).add(load);
            let line = say!(Notable: captures_from = "{} captures {} from {}", play.name(captor), load.amount, play.name(convoy));
            play.report("supply.convoy", line, &[captor, convoy]);
        }
    }
}
