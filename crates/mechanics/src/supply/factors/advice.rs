//! Whether a side's towns can feed the army that it begins with.

use super::Factors;
use crate::prelude::*;

impl Factors {
    /// All that a side's towns can store in a year, if nobody hinders them.
    fn harvest(&self, theatre: &Theatre, world: &World, side: SideId) -> Food {
        let (map, ring) = (&theatre.map, self.widest_ring);
        let held = || map.towns().filter_map(|town| Some((town, world.holder(town)?)));
        let own = || held().filter(|&(_, holder)| holder == side).map(|(town, _)| town);
        let in_reach: PlaceSet = own().flat_map(|town| map.within(town, ring.into())).collect();
        let falls_to_it = |&square: &PlaceId| {
            let nearest = held().min_by_key(|&(town, holder)| (map.distance(town, square), holder != side));
            nearest.is_some_and(|(_, holder)| holder == side)
        };
        let squares = map.ids().filter(|&square| in_reach.contains(square)).filter(falls_to_it);
        let country = own().flat_map(|_| (1..=ring).map(|week| self.own_country(theatre, week.into())));
        squares.map(|square| self.yield_of(theatre, square)).chain(country).sum::<Food>()
            * self.multiplied_in_town.into()
    }

    /// An army is expected to forage and to take towns, so only one that has under half a year's food is named.
    pub(super) fn famines(&self, theatre: &Theatre, world: &World) -> Vec<String> {
        let year = theatre.dates.split_inclusive(|date| date.ends_year).next().unwrap_or_default();
        let year = year.iter().filter(|date| date.ends_day).count() as i64;
        let famine = |side: SideId| {
            let own = world.forces.iter().filter(|force| force.side == side && force.kind.rear().is_none());
            let ration: Food = own.map(|force| theatre.ration(&force.units)).sum();
            let days = self.harvest(theatre, world, side).0.checked_div(ration.0)? + i64::from(self.days_in_train);
            (days * 2 < year).then(|| {
                format!(
                    "{} will starve at home unless it conquers, as its towns can feed it for about {} of the {year}; give it more towns or fewer troops, raise what the land yields in the rule of supply, or shorten the campaign.",
                    theatre.side(side).name,
                    prose::count(days, "day", "days")
                )
            })
        };
        theatre.rivals().filter_map(famine).collect()
    }
}
