//! A roster, taken into a draft's sides.

mod entries;
mod officers;
mod types;

use std::collections::BTreeSet;

use entries::{Entry, Troops};
use galloper_view::{Refusal, names, prose};
use serde_json::{Value, json};

use super::{Corrections, Sheet};
use crate::draft::{Draft, index_of, items, name_of};
use crate::{BundledRulebook, path};

/// The side of this name, which is added with its base at `base` if the draft has none such.
pub fn side(
    draft: &mut Draft,
    name: &str,
    base: Option<&str>,
    notes: &mut Vec<String>,
) -> Result<(usize, Value), Refusal> {
    let sides = draft.value()["sides"].take();
    let is_its_faction = |side: &Value| side["faction"].as_str().map(names::fold) == Some(names::fold(name));
    if let Some(index) = index_of(&sides, name).or_else(|| items(&sides).iter().position(is_its_faction)) {
        return Ok((index, sides[index].clone()));
    }
    let side = json!({"name": names::tidy(name)?, "base": base});
    notes.push(format!(
        "{name} is a new side{}",
        base.map_or(", which needs a base.".into(), |base| format!(", with its base at {base}."))
    ));
    draft.push(&path!["sides"], &side)?;
    Ok((items(&sides).len(), side))
}

/// The entries in groups that have the same `key`, in the order of the file.
fn grouped<'a>(entries: impl IntoIterator<Item = &'a Entry>, key: fn(&Entry) -> &str) -> Vec<Vec<&'a Entry>> {
    let (mut groups, mut keys) = (Vec::<Vec<&Entry>>::new(), std::collections::BTreeMap::new());
    for entry in entries {
        let index = *keys.entry(names::fold(key(entry))).or_insert(groups.len());
        groups.resize(groups.len().max(index + 1), Vec::new());
        groups[index].push(entry);
    }
    groups
}

/// No two units of a side may have one name, so those that do are told apart by their formations.
fn tell_apart(entries: &mut [Entry], notes: &mut Vec<String>) {
    let key = |entry: &Entry| Some((names::fold(&entry.side), names::fold(entry.troops.as_ref()?.name.as_ref()?)));
    let mut seen = BTreeSet::new();
    let shared: BTreeSet<_> = entries.iter().filter_map(key).filter(|key| !seen.insert(key.clone())).collect();
    let mut renamed = Vec::new();
    for entry in entries.iter_mut().filter(|entry| key(entry).is_some_and(|key| shared.contains(&key))) {
        let Some(name) = entry.troops.as_mut().and_then(|troops| troops.name.as_mut()) else { continue };
        let within =
            (1..=entry.formations.len()).map(|depth| entry.formations[entry.formations.len() - depth..].join(" "));
        let mut tries = within.chain((2..).map(|number| number.to_string())).map(|which| format!("{name} ({which})"));
        *name = tries.find(|name| seen.insert((names::fold(&entry.side), names::fold(name)))).unwrap_or_default();
        renamed.push(name.clone());
    }
    notes.extend(renamed.first().map(|first| {
        format!("{} units share their names with others, and are told apart like \"{first}\".", renamed.len())
    }));
}

fn unit(entry: &Entry, troops: &Troops) -> Value {
    let formations = Some(&entry.formations).filter(|formations| formations.len() > 1);
    let notes = Some(&troops.notes).filter(|notes| !notes.is_empty());
    json!({"name": troops.name, "type": troops.kind, "strength": troops.strength, "in": formations, "scale": troops.scale, "notes": notes})
}

/// Gives a force its units, in place of any that it had.
fn raise(
    draft: &mut Draft,
    (index, side): (usize, &Value),
    force: usize,
    entries: &[&Entry],
    notes: &mut Vec<String>,
) -> Result<(), Refusal> {
    let (name, is_new) = (&entries[0].force, force >= items(&side["forces"]).len());
    let places = grouped(entries.iter().copied().filter(|entry| entry.at.is_some()), |entry| {
        entry.at.as_deref().unwrap_or_default()
    });
    if let [first, second, ..] = &places[..] {
        let [a, b] = [first[0], second[0]]
            .map(|entry| format!("{} in row {}", entry.at.as_deref().unwrap_or_default(), entry.row));
        return Err(Refusal(format!(
            "{name} is at {a} and at {b}, and a force is in one place; take a lower formation's column for the force."
        )));
    }
    let at = places.first().and_then(|entries| entries[0].at.as_deref()).or(side["base"].as_str().filter(|_| is_new));
    if is_new {
        notes.extend(
            at.filter(|_| places.is_empty()).map(|base| format!("{name} has no location, and starts at {base}.")),
        );
        draft.push(&path!["sides", index, "forces"], &json!({"name": name, "at": at}))?;
    } else {
        notes.push(format!("{name} is in the scenario already, and its units are replaced."));
        at.map_or(Ok(()), |at| draft.set(&path!["sides", index, "forces", force, "at"], &json!(at)))?;
    }
    let units = path!["sides", index, "forces", force, "units"];
    draft.set(&units, &json!([]))?;
    entries
        .iter()
        .filter_map(|entry| Some(unit(entry, entry.troops.as_ref()?)))
        .try_for_each(|unit| draft.push(&units, &unit))
}

pub fn import(
    sheet: &Sheet,
    draft: &mut Draft,
    rulebooks: &[BundledRulebook],
    corrections: &Corrections,
    notes: &mut Vec<String>,
) -> Result<String, Refusal> {
    let mut entries = entries::read(sheet, corrections, notes)?;
    tell_apart(&mut entries, notes);
    types::settle(&mut entries, draft, rulebooks, notes)?;
    let mut summary = Vec::new();
    for of_side in grouped(&entries, |entry| &entry.side) {
        let (index, own) = side(draft, &of_side[0].side, of_side.iter().find_map(|entry| entry.at.as_deref()), notes)?;
        let forces = grouped(of_side.iter().copied().filter(|entry| entry.troops.is_some()), |entry| &entry.force);
        let mut unused = items(&own["forces"]).len()..;
        for force in &forces {
            let place_in_list = index_of(&own["forces"], &force[0].force).or_else(|| unused.next()).unwrap_or_default();
            raise(draft, (index, &own), place_in_list, force, notes)?;
        }
        let kept = items(&own["forces"])
            .iter()
            .map(name_of)
            .filter(|name| forces.iter().all(|force| names::fold(&force[0].force) != names::fold(name)));
        notes.extend(
            Some(prose::and(kept))
                .filter(|kept| !kept.is_empty())
                .map(|kept| format!("{} also keeps {kept}.", name_of(&own))),
        );
        let commanders = officers::appoint(draft, (index, &own), &of_side, notes)?;
        let counts = [
            (forces.len(), "force", "forces"),
            (forces.iter().map(Vec::len).sum(), "unit", "units"),
            (commanders, "commander", "commanders"),
        ];
        let counts = counts
            .into_iter()
            .filter(|&(count, ..)| count > 0)
            .map(|(count, one, many)| prose::count(count as i64, one, many));
        summary.push(format!("{}: {}.", name_of(&own), prose::and(counts)));
    }
    Ok(summary.join(" "))
}
