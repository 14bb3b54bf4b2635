//! A roster's forces, written into one side of a draft.

use std::collections::BTreeSet;

use galloper_view::names::fold;
use galloper_view::{Refusal, prose};
use serde_json::{Value, json};

use super::entries::Entry;
use crate::draft::{Draft, Edit, index_of, items, name_of};
use crate::path;
use crate::sheets::Reading;
use crate::sheets::vocabulary::grouped;

fn unit(entry: &Entry) -> Option<Value> {
    let troops = entry.troops.as_ref()?;
    let formations = Some(&entry.formations).filter(|formations| formations.iter().any(|name| *name != entry.force));
    let notes = Some(&troops.notes).filter(|notes| !notes.is_empty());
    Some(
        json!({"name": troops.name, "type": troops.kind, "strength": troops.strength, "in": formations, "scale": troops.scale, "notes": notes}),
    )
}

/// Where a force's rows say that it is. One that says otherwise than the first has a fault.
fn location<'a>(force: &[&'a Entry], reading: &mut Reading) -> Option<&'a str> {
    let mut placed = force.iter().filter_map(|entry| Some((entry.at.as_deref()?, entry.row)));
    let (at, first) = placed.next()?;
    if let Some((other, row)) = placed.find(|(other, _)| fold(other) != fold(at)) {
        let name = &force[0].force;
        let clash =
            format!("{name} is at {at} in row {first} and at {other} in row {row}, and a force is in one place");
        reading.fault(row, format!("{clash}; take a lower formation's column for the force."));
    }
    Some(at)
}

/// The folded names of all the forces that a roster has.
fn listed(forces: &[Vec<&Entry>], unchanged: &[String]) -> BTreeSet<String> {
    forces.iter().map(|force| &force[0].force).chain(unchanged).map(|name| fold(name)).collect()
}

/// One side of a draft, and its place in the list.
pub struct SideWriter<'a> {
    pub draft: &'a mut Draft,
    pub index: usize,
    /// As it was before its forces were raised.
    pub side: Value,
    pub reading: &'a mut Reading,
}

impl SideWriter<'_> {
    /// An export may call a force otherwise than the scenario does, so one that it does not name gives way to a new
    /// one in the same place. Stacks hold every stand of their side, so where they are listed no other force stays.
    pub fn make_way(&mut self, forces: &[Vec<&Entry>], unchanged: &[String], are_stacks: bool) -> Result<(), Refusal> {
        let (side, index) = (&self.side, self.index);
        let listed = listed(forces, unchanged);
        let firsts = forces.iter().map(|force| force[0]);
        let mut new: Vec<&Entry> = firsts.filter(|first| index_of(&side["forces"], &first.force).is_none()).collect();
        for (number, old) in items(&side["forces"]).iter().enumerate().rev() {
            if listed.contains(&fold(name_of(old))) || items(&old["units"]).is_empty() {
                continue;
            }
            let edit = match new.iter().position(|first| first.at.as_deref().map(fold) == old["at"].as_str().map(fold))
            {
                Some(heir) => {
                    let name = &new.remove(heir).force;
                    self.reading.notes.push(format!("{name} takes the place of {}.", name_of(old)));
                    Edit::Set(path!["sides", index, "forces", number, "name"].into(), json!(name))
                }
                None if are_stacks => Edit::Set(path!["sides", index, "forces", number].into(), Value::Null),
                None => continue,
            };
            self.draft.apply(&edit)?;
        }
        self.side = self.draft.value()["sides"][index].take();
        Ok(())
    }

    /// Gives each force its units, in place of any that it had.
    pub fn raise(&mut self, forces: &[Vec<&Entry>], unchanged: &[String]) -> Result<(), Refusal> {
        let (side, index) = (self.side.clone(), self.index);
        let mut unused = items(&side["forces"]).len()..;
        for entries in forces {
            let (name, at) = (&entries[0].force, location(entries, self.reading));
            let number = match index_of(&side["forces"], name) {
                Some(number) => {
                    self.reading.notes.push(format!("{name} is in the scenario already, and its units are replaced."));
                    at.map_or(Ok(()), |at| self.draft.set(&path!["sides", index, "forces", number, "at"], &json!(at)))?;
                    number
                }
                None => {
                    let base = side["base"].as_str().filter(|_| at.is_none());
                    let note = base.map(|base| format!("{name} has no location, and starts at {base}."));
                    self.reading.notes.extend(note);
                    self.draft.push(&path!["sides", index, "forces"], &json!({"name": name, "at": at.or(base)}))?;
                    unused.next().unwrap_or_default()
                }
            };
            let units = path!["sides", index, "forces", number, "units"];
            self.draft.set(&units, &json!([]))?;
            entries.iter().filter_map(|entry| unit(entry)).try_for_each(|unit| self.draft.push(&units, &unit))?;
        }
        self.keep_the_rest(&side, forces, unchanged)
    }

    /// A unit that the roster has put in one force is taken out of any other.
    fn keep_the_rest(&mut self, side: &Value, forces: &[Vec<&Entry>], unchanged: &[String]) -> Result<(), Refusal> {
        let (listed, notes) = (listed(forces, unchanged), &mut self.reading.notes);
        let units: BTreeSet<String> =
            forces.iter().flatten().filter_map(|entry| entry.troops.as_ref()?.name.as_deref()).map(fold).collect();
        let mut kept = Vec::new();
        let others = items(&side["forces"]).iter().enumerate().filter(|(_, old)| !listed.contains(&fold(name_of(old))));
        for (number, old) in others.rev() {
            let has_moved = |unit: &Value| unit["name"].as_str().is_some_and(|name| units.contains(&fold(name)));
            let moved: Vec<usize> =
                (0..items(&old["units"]).len()).filter(|&unit| has_moved(&old["units"][unit])).collect();
            if !moved.is_empty() && moved.len() == items(&old["units"]).len() {
                notes.push(format!("All the units of {} are in other forces now, so it is removed.", name_of(old)));
                self.draft.set(&path!["sides", self.index, "forces", number], &Value::Null)?;
                continue;
            }
            for &unit in moved.iter().rev() {
                notes.push(format!("{} is taken out of {}.", name_of(&old["units"][unit]), name_of(old)));
                self.draft.set(&path!["sides", self.index, "forces", number, "units", unit], &Value::Null)?;
            }
            kept.insert(0, name_of(old));
        }
        notes.extend((!kept.is_empty()).then(|| format!("{} also keeps {}.", name_of(side), prose::and(kept))));
        Ok(())
    }
}

/// The entries of each force that has troops, with the rows of its headings and commanders.
pub fn of<'a>(entries: &[&'a Entry]) -> Vec<Vec<&'a Entry>> {
    let mut forces = grouped(entries.iter().copied(), |entry| &entry.force);
    forces.retain(|force| force.iter().any(|entry| entry.troops.is_some()));
    forces
}
