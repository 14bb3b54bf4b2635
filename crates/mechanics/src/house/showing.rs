//! Counters and tags in words: in a list of their own, and beside whatever carries them.

use super::language::{Counter, House, Scope, SeenBy};
use super::tally::{Reading, Readings};
use crate::prelude::*;

impl House {
    /// Those that a view has, without any tag that is off.
    fn in_view<'a>(&'a self, view: &'a View) -> impl Iterator<Item = (&'a Counter, &'a Reading)> {
        let readings = view.knowledge.parts.get::<Readings>().into_iter().flat_map(|readings| &readings.0);
        readings.filter_map(|reading| {
            let counter = self.counters.iter().find(|counter| counter.name == reading.name)?;
            (!counter.is_tag || reading.value.is_none()).then_some((counter, reading))
        })
    }

    pub(super) fn list_counters(&self, view: &View, shown: &mut Shown) {
        /// A counter on the hexes of a map may be on thousands.
        const MOST: usize = 40;
        let reading = |it: &&Reading| match (&it.on, it.value) {
            (Some(on), Some(value)) => format!("{value} for {on}"),
            (Some(on), None) => on.to_string(),
            (None, value) => value.map_or("yes".into(), |value| value.to_string()),
        };
        let readings: Vec<&Reading> = self.in_view(view).map(|(_, reading)| reading).collect();
        for alike in readings.chunk_by(|a, b| a.name == b.name) {
            let more = (alike.len() > MOST).then(|| format!("{} more", alike.len() - MOST));
            let each = prose::and(alike.iter().take(MOST).map(reading).chain(more));
            shown.notes.push((Topic::Counters, format!("{}: {each}.", prose::capitalised(&alike[0].name))));
        }
    }

    /// Such as "fatigue 2" or "veteran". A commander's go with his force's. The umpire's secrets are left to his list,
    /// since these go on the brief that he takes to the table.
    pub(super) fn counters_on(&self, view: &View, about: About) -> Vec<String> {
        let on = |scope: Scope, name: &str| -> Vec<String> {
            let own = self.in_view(view).filter(|(counter, it)| {
                counter.on == scope && counter.seen_by != SeenBy::Umpire && it.on.as_deref() == Some(name)
            });
            own.map(|(_, it)| it.value.map_or(it.name.to_string(), |value| format!("{} {value}", it.name))).collect()
        };
        match about {
            About::Place(place) => on(Scope::Place, view.theatre.place_name(place)),
            About::Unit(force, unit) => on(Scope::Unit, &format!("{} of {force}", unit.name)),
            About::Force(force) => {
                let his = |name: &Name| {
                    on(Scope::Commander, name).into_iter().map(|it| format!("{it} for {name}")).collect::<Vec<_>>()
                };
                on(Scope::Force, &force.name)
                    .into_iter()
                    .chain(force.officers.iter().flat_map(|it| his(&it.name)))
                    .collect()
            }
        }
    }
}
