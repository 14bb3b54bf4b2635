//! The commissary's sums, done for the commander: how an army is fed, and whether its orders will starve it.

use super::foraging::forages;
use super::larder::{Larder, Lot, larder};
use super::meals::Meal;
use super::{Factors, SPREADS, TOLD_TO_HALVE, land};
use crate::prelude::*;

/// How long after the end of its march an army's prospects are worked out for.
const DAYS_BEYOND: u16 = 7;

fn days(count: impl Into<i64>) -> String {
    prose::count(count, "day", "days")
}

impl Factors {
    /// What a town has, with all that it can still look to gather.
    fn prospects(&self, view: &View, base: PlaceId) -> Food {
        let map = &view.theatre.map;
        let gathers = map.is_town(base) && !land(&view.knowledge.parts).idle.contains(&base);
        let is_its_own = |&square: &PlaceId| {
            !land(&view.knowledge.parts).barren.contains(square)
                && map.towns().all(|other| other == base || map.distance(other, square) > map.distance(base, square))
        };
        let land: Food = map
            .within(base, self.widest_ring.into())
            .into_iter()
            .filter(|_| gathers)
            .filter(is_its_own)
            .map(|square| self.yield_of(view.theatre, square))
            .sum();
        view.place(base).store + land * self.multiplied_in_town.into()
    }

    fn line_remark(&self, rules: &Rulebook, view: &View, force: &Sighting) -> Remark {
        let lines = || force.lines.iter().filter(|line| view.is_friendly(line.base()));
        let working = lines().filter_map(|line| Some((line, self.days_along(rules, view.theatre, line)?)));
        let name = |place| view.theatre.place_name(place);
        match (working.min_by_key(|(line, _)| view.place(line.base()).store.is_zero()), lines().next()) {
            (Some((line, length)), _) => {
                let far = if length == 0 { String::new() } else { format!(", {} off", days(length)) };
                let (base, store) = (line.base(), view.place(line.base()).store);
                let lasts = store.0 / view.theatre.ration(&force.units).0.max(1);
                match store.is_zero() {
                    false => Remark::plain(format!(
                        "It draws on {}{far}, which has {} of food for it.",
                        name(base),
                        days(lasts)
                    )),
                    true if self.prospects(view, base).is_zero() => {
                        Remark::warning(format!("It draws on {}{far}, which has run dry.", name(base)))
                    }
                    true => Remark::plain(format!(
                        "It draws on {}{far}, which has still to gather. Each week a city takes in food from the land round it.",
                        name(base)
                    )),
                }
            }
            (None, Some(line)) => Remark::warning(match line.cuts.first() {
                Some(&cut) => format!("Its line to {} is cut at {}.", name(line.base()), name(cut)),
                None => format!(
                    "Its line to {} is more than {} long, and brings it nothing.",
                    name(line.base()),
                    days(self.longest_line_days)
                ),
            }),
            (None, None) => Remark::warning("It has no supply line.".into()),
        }
    }

    /// The first day on which it would have nothing to eat, if it keeps to its orders at its present pace and the enemy
    /// leaves it alone.
    fn first_hungry_day(
        &self,
        rules: &Rulebook,
        view: &View,
        force: &Sighting,
        stops: &[(PlaceId, u16)],
    ) -> Option<(u16, PlaceId)> {
        let (theatre, today) = (view.theatre, view.clock.turn.0);
        let (ration, mut at, mut larder) = (theatre.ration(&force.units), force.at?, larder(&force.parts).clone());
        let mut lines = force.lines.to_vec();
        let (mut stripped, mut stores) =
            (land(&view.knowledge.parts).barren.clone(), std::collections::BTreeMap::new());
        for day in 1..=stops.last().map_or(0, |&(_, day)| day).saturating_add(DAYS_BEYOND) {
            let since = Turn(today + u32::from(day) - 1);
            let mut entered: Vec<PlaceId> =
                stops.iter().filter(|&&(_, when)| when == day).map(|&(place, _)| place).collect();
            for &place in &entered {
                lines.iter_mut().for_each(|line| line.lead_to(place));
                lines.extend(view.is_friendly(place).then(|| SupplyLine::at(place, super::lines::SPACING)));
                at = place;
            }
            let mut bases = lines
                .iter()
                .filter(|line| view.is_friendly(line.base()) && self.days_along(rules, theatre, line).is_some())
                .map(SupplyLine::base);
            let base = bases.find(|&base| *stores.entry(base).or_insert_with(|| self.prospects(view, base)) >= ration);
            if entered.is_empty() {
                entered = theatre.map.within(at, force.marks.has(SPREADS).into());
            }
            for place in entered
                .into_iter()
                .filter(|_| forages(&force.marks, base.is_some()) && !theatre.is_remnant(&force.units))
            {
                if !stripped.contains(place) {
                    larder.add(Lot { amount: self.yield_of(theatre, place), since, is_raw: true });
                    stripped.set(place, true);
                }
            }
            if let Some(store) = base.and_then(|base| stores.get_mut(&base)) {
                *store -= ration;
                larder.add(Lot { amount: ration, since, is_raw: false });
            }
            if self.eat(&mut larder, ration, force.marks.has(TOLD_TO_HALVE), since) == Meal::Nothing {
                return Some((day, at));
            }
        }
        None
    }

    fn eat(&self, larder: &mut Larder, ration: Food, is_halved: bool, today: Turn) -> Meal {
        let (meal, eaten) = Meal::from(larder.stock(), ration, is_halved);
        larder.take(eaten);
        larder.lots.retain(|lot| !self.has_spoiled(lot, today));
        meal
    }

    pub(super) fn forecast(&self, rules: &Rulebook, view: &View, handle: Handle) -> Vec<Remark> {
        let (force, stops) = (view.force(handle), view.itinerary(handle));
        if force.at.is_none() || force.kind.rear().is_some() || view.theatre.ration(&force.units).is_zero() {
            return Vec::new();
        }
        let (arrival, name) = (stops.last().map(|&(_, day)| day), |place| view.theatre.place_name(place));
        let hunger = self.first_hungry_day(rules, view, force, &stops).map(|(day, at)| {
            let when = if day == 1 { "today".into() } else { format!("in {}", days(day)) };
            Remark::warning(match arrival {
                Some(arrival) if day <= arrival => {
                    format!("This march will starve it: its food runs out {when}, at {}.", name(at))
                }
                _ => format!("It will starve at {} unless it is fed: its food runs out {when}.", name(at)),
            })
        });
        let load = larder(&force.parts).load.map(|load| {
            let left = i64::from(load.since.0 + u32::from(self.longest_line_days)) - i64::from(view.clock.turn.0);
            let text = format!("It carries {}, which must be delivered within {}.", load.amount, days(left));
            Remark { text, is_warning: arrival.is_some_and(|arrival| i64::from(arrival) > left) }
        });
        let sends =
            larder(&force.parts).forages_for.as_ref().map(|other| Remark::plain(format!("It forages for {other}.")));
        [Some(self.line_remark(rules, view, force)), load, sends, hunger].into_iter().flatten().collect()
    }
}
