//! Names for a roster's forces, units and commanders, no two of which may be called alike.

use std::collections::{BTreeMap, BTreeSet};

use galloper_view::names::fold;
use serde_json::Value;

use super::entries::Entry;
use crate::draft::{items, name_of};
use crate::sheets::Reading;

/// A side goes by its name or by its faction's.
pub fn side_index(sides: &[Value], name: &str) -> Option<usize> {
    let is_its_faction = |side: &Value| side["faction"].as_str().map(fold) == Some(fold(name));
    let is_its_name = |side: &Value| fold(name_of(side)) == fold(name);
    sides.iter().position(is_its_name).or_else(|| sides.iter().position(is_its_faction))
}

/// The first of `name` with each of these in brackets, or else with a number, that is free.
fn apart(name: &str, marks: impl Iterator<Item = String>, mut take: impl FnMut(&str) -> bool) -> String {
    let marks = marks.chain((2..).map(|number: u32| number.to_string()));
    marks.map(|mark| format!("{name} ({mark})")).find(|name| take(name)).unwrap_or_default()
}

/// The lowest of these formations, then the lowest two, and so on.
fn innermost(formations: &[String]) -> impl Iterator<Item = String> {
    (0..formations.len()).rev().map(|from| formations[from..].join(" "))
}

/// Units that are in no formation make a force at each place.
fn name_the_nameless(entries: &mut [Entry]) {
    let mut places = BTreeMap::<String, BTreeSet<String>>::new();
    for entry in entries.iter().filter(|entry| entry.force.is_empty() && entry.troops.is_some()) {
        places.entry(fold(&entry.side)).or_default().extend(entry.at.as_deref().map(fold));
    }
    for entry in entries.iter_mut().filter(|entry| entry.force.is_empty()) {
        let is_scattered = places.get(&fold(&entry.side)).is_some_and(|places| places.len() > 1);
        let place = entry.at.iter().filter(|_| is_scattered).map(|place| format!(" ({place})")).collect::<String>();
        let army = if super::headings::names_an_army(&entry.side) { "" } else { " Army" };
        entry.force = format!("{}{army}{place}", entry.side);
        entry.formations = vec![entry.force.clone()];
    }
}

/// Who has each name under `key` in the scenario's sides, and then whoever is first to use one.
struct Owners<'a> {
    sides: &'a Value,
    names: BTreeMap<String, String>,
}

impl<'a> Owners<'a> {
    fn of(sides: &'a Value, key: &str) -> Self {
        let own = |side: &'a Value| items(&side[key]).iter().map(|it| (fold(name_of(it)), fold(name_of(side))));
        Self { sides, names: items(sides).iter().flat_map(own).collect() }
    }

    /// `name`, or if another side has that, `name` with this one's after it.
    fn claim(&mut self, name: &str, side: &str) -> String {
        let own = fold(side_index(items(self.sides), side).map_or(side, |index| name_of(&self.sides[index])));
        let mut take = |name: &str| *self.names.entry(fold(name)).or_insert(own.clone()) == own;
        if take(name) { name.into() } else { apart(name, std::iter::once(side.into()), take) }
    }
}

pub fn forces(entries: &mut [Entry], sides: &Value, reading: &mut Reading) {
    name_the_nameless(entries);
    let depth = |entry: &Entry| entry.formations.iter().position(|name| *name == entry.force);
    let higher = |entry: &Entry| entry.formations[..depth(entry).unwrap_or(0)].to_vec();
    let key = |entry: &Entry| (fold(&entry.side), fold(&entry.force));
    let mut namesakes = BTreeMap::<_, BTreeSet<String>>::new();
    for entry in entries.iter().filter(|entry| entry.troops.is_some()) {
        namesakes.entry(key(entry)).or_default().insert(fold(&higher(entry).concat()));
    }
    let (mut owners, mut given, mut used) = (Owners::of(sides, "forces"), BTreeMap::new(), BTreeSet::new());
    for entry in entries.iter_mut().filter(|entry| namesakes.contains_key(&key(entry))) {
        let name = given.entry((key(entry), fold(&higher(entry).concat()))).or_insert_with(|| {
            let name = match namesakes[&key(entry)].len() {
                1 => entry.force.clone(),
                _ => {
                    apart(&entry.force, innermost(&higher(entry)), |name| used.insert((fold(&entry.side), fold(name))))
                }
            };
            let name = owners.claim(&name, &entry.side);
            if name != entry.force {
                reading.guess(entry.row, format!("Another force is called {}, so this one is {name}.", entry.force));
            }
            name
        });
        if let Some(depth) = depth(entry) {
            entry.formations[depth].clone_from(name);
        }
        entry.force.clone_from(name);
    }
}

pub fn commanders(entries: &mut [Entry], sides: &Value, reading: &mut Reading) {
    let mut owners = Owners::of(sides, "commanders");
    for Entry { row, side, commanders, .. } in entries {
        for mention in commanders {
            let name = owners.claim(&mention.name, side);
            if name != mention.name {
                reading.guess(*row, format!("Another side has a {}, so this one is {name}.", mention.name));
                mention.name = name;
            }
        }
    }
}

/// Those of one side that share a name are told apart by their formations.
pub fn units(entries: &mut [Entry], reading: &mut Reading) {
    let key = |entry: &Entry| Some((fold(&entry.side), fold(entry.troops.as_ref()?.name.as_ref()?)));
    let mut seen = BTreeSet::new();
    let shared: BTreeSet<_> = entries.iter().filter_map(key).filter(|key| !seen.insert(key.clone())).collect();
    let mut renamed = Vec::new();
    for entry in entries.iter_mut().filter(|entry| key(entry).is_some_and(|key| shared.contains(&key))) {
        let Some(name) = entry.troops.as_mut().and_then(|troops| troops.name.as_mut()) else { continue };
        let marks = innermost(&entry.formations).chain([format!("row {}", entry.row)]);
        *name = apart(name, marks, |name| seen.insert((fold(&entry.side), fold(name))));
        renamed.push(name.clone());
    }
    reading.notes.extend(renamed.first().map(|first| {
        format!("{} units share their names with others, and are told apart like \"{first}\".", renamed.len())
    }));
}
