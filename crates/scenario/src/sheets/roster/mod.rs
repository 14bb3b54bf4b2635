//! A roster, taken into a draft's sides.

mod entries;
mod exported;
mod forces;
mod headings;
mod layout;
mod naming;
mod officers;
mod totals;
mod troops;
mod types;

use entries::Entry;
use forces::SideWriter;
use galloper_engine::Seats;
use galloper_view::{Post, Refusal, names, prose, refuse};
use serde_json::{Value, json};

use super::map::PlaceIndex;
use super::vocabulary::grouped;
use super::{Column, Reading, Role, Sheet};
use crate::draft::{Draft, items, name_of};
use crate::{BundledRulebook, path};

/// The side of this name among the draft's `sides`. If there is none such, it is added to both with its base at `base`.
pub fn side(
    draft: &mut Draft,
    sides: &mut Vec<Value>,
    name: &str,
    base: Option<&str>,
    notes: &mut Vec<String>,
) -> Result<(usize, Value), Refusal> {
    if let Some(index) = naming::side_index(sides, name) {
        return Ok((index, sides[index].clone()));
    } else if sides.len() >= Seats::MOST {
        refuse!("There would be more than {} sides; is the right column taken for the side?", Seats::MOST);
    }
    let side = json!({"name": names::tidy(name)?, "base": base});
    let based = base.map_or("which needs a base".into(), |base| format!("with its base at {base}"));
    notes.push(format!("{name} is a new side, {based}."));
    draft.push(&path!["sides"], &side)?;
    sides.push(side.clone());
    Ok((sides.len() - 1, side))
}

/// Puts each location as the map has it, where the map has it at all.
fn locate(entries: &mut [Entry], map: &Value, reading: &mut Reading) {
    let places = PlaceIndex::of(map);
    let mut found = std::collections::BTreeMap::new();
    for (row, at) in entries.iter_mut().filter_map(|entry| Some((entry.row, entry.at.as_mut()?))) {
        let find = || places.square(at).map_or_else(|| places.find(at, false).map(String::from), Ok);
        match found.entry(at.clone()).or_insert_with(find) {
            Ok(place) if names::fold(place) != names::fold(at) => {
                reading.guess(row, format!("\"{at}\" is taken for {place}."));
                at.clone_from(place);
            }
            Err(refusal) if !places.is_grid() && !places.is_empty() => reading.guess(row, format!("As yet {refusal}")),
            _ => {}
        }
    }
}

/// Every row as it is written, with each force under a name of its own.
fn read(sheet: &Sheet, file: &Value, rules: &Value, reading: &mut Reading) -> Result<Vec<Entry>, Refusal> {
    if !sheet.has_strengths_by_arm() {
        sheet.need(Column::Type).or_else(|_| sheet.need(Column::Quantity)).or_else(|_| sheet.need(Column::Unit))?;
    }
    reading.measure = rules["measure"].as_str().unwrap_or_default().into();
    let layout = layout::read(sheet, &file["sides"], &rules["units"], reading);
    let mut entries = entries::read(sheet, &layout, &file["sides"], reading)?;
    if reading.needs_a_side {
        reading.lines.values_mut().for_each(|line| line.fault = None);
        refuse!("No column or heading gives the side; say which does, or whose roster this is.");
    }
    if let Some(side) =
        layout.side.filter(|side| sheet.corrections.side.is_none() && entries.iter().any(|it| it.side == *side))
    {
        reading.notes.push(format!("The side is taken to be {side}, from the title."));
    }
    locate(&mut entries, &file["map"], reading);
    naming::forces(&mut entries, &file["sides"], reading);
    naming::commanders(&mut entries, &file["sides"], reading);
    naming::units(&mut entries, reading);
    officers::find_commands(sheet, &mut entries);
    Ok(entries)
}

/// Says of each row what it became.
fn show_back(entries: &[Entry], reading: &mut Reading) {
    for own in entries.chunk_by(|a, b| a.row == b.row) {
        let (Entry { row, side, force, formations, at, .. }, role) = (&own[0], reading.role(own[0].row));
        let within = if formations.contains(force) { formations.join(Post::JOINT) } else { force.clone() };
        let within = if within.contains(side) { within } else { format!("{within} ({side})") };
        let at = at.iter().map(|place| format!(", at {place}")).collect::<String>();
        let units: Vec<_> = own.iter().filter_map(|entry| entry.troops.as_ref()).collect();
        let batch = |alike: &[&troops::Troops]| {
            let count = if alike.len() > 1 { format!("{} × ", alike.len()) } else { String::new() };
            let name =
                alike[0].name.iter().filter(|_| alike.len() == 1).map(|name| format!("{name}, ")).collect::<String>();
            let strength =
                alike[0].strength.iter().map(|own| format!(", {own} {}", reading.measure)).collect::<String>();
            format!("{count}{name}{}{strength}", alike[0].kind)
        };
        let detail = match role {
            Role::Unit => {
                format!("{}, in {within}{at}", prose::and(units.chunk_by(|a, b| a.kind == b.kind).map(batch)))
            }
            Role::Side => side.clone(),
            Role::Commander => format!("{} ({side})", prose::and(own[0].commanders.iter().map(|it| &it.name))),
            _ => format!("{within}{at}"),
        };
        reading.say(*row, role, detail);
    }
}

pub fn import(
    sheet: &Sheet,
    draft: &mut Draft,
    rulebooks: &[BundledRulebook],
    reading: &mut Reading,
) -> Result<(), Refusal> {
    let rules = draft.rules(rulebooks)?;
    let file = draft.value();
    let mut entries = read(sheet, &file, &rules, reading)?;
    let own = sheet.is_an_export().then(|| exported::roster_of(draft, rulebooks)).flatten();
    let own = own.and_then(|own| read(&own, &file, &rules, &mut own.first_reading()).ok());
    let mut unchanged = exported::unchanged(&entries, &own.unwrap_or_default());
    let are_stacks = sheet.is_an_export() && rules["movement"]["stacks"].is_object();
    if are_stacks {
        // The scenario lists armies and not stacks, so a side's stacks stay or go together.
        let changed: Vec<&String> =
            entries.iter().filter(|it| !unchanged.contains(&it.force)).map(|it| &it.side).collect();
        unchanged.retain(|force| !entries.iter().any(|it| it.force == *force && changed.contains(&&it.side)));
        exported::leave_out_given_generals(&mut entries, &rules, reading);
    }
    types::settle(&mut entries, draft, &rules, reading)?;
    show_back(&entries, reading);
    let (mut summary, mut sides, mut done) = (Vec::new(), items(&file["sides"]).to_vec(), Vec::new());
    for of_side in grouped(&entries, |entry| &entry.side) {
        let base = of_side.iter().find_map(|entry| entry.at.as_deref());
        let (index, mut side) = side(draft, &mut sides, &of_side[0].side, base, &mut reading.notes)?;
        // A roster may call one side both by its name and by its faction's.
        if done.contains(&index) {
            side = draft.value()["sides"][index].take();
        }
        done.push(index);
        let (same, changed): (Vec<&Entry>, Vec<&Entry>) =
            of_side.iter().partition(|entry| unchanged.contains(&entry.force));
        let (forces, mut writer) = (forces::of(&changed), SideWriter { draft, index, side, reading });
        if !forces.is_empty() {
            if sheet.is_an_export() {
                writer.make_way(&forces, &unchanged, are_stacks)?;
            }
            writer.raise(&forces, &unchanged)?;
        }
        let commanders = officers::appoint(writer, &changed)?;
        let counts = [
            (forces.len(), "force", "forces"),
            (changed.iter().filter(|entry| entry.troops.is_some()).count(), "unit", "units"),
            (commanders, "commander", "commanders"),
            (forces::of(&same).len(), "force that is unchanged", "forces that are unchanged"),
        ];
        let counts = counts.into_iter().filter(|&(count, ..)| count > 0);
        let counts = prose::and(counts.map(|(count, one, many)| prose::count(count as i64, one, many)));
        summary.push(format!("{}: {}.", name_of(&sides[index]), if counts.is_empty() { "nothing" } else { &counts }));
    }
    reading.check()?;
    if summary.is_empty() {
        refuse!("No row is taken for a unit; say what the columns and rows hold.");
    }
    reading.summary = summary.join(" ");
    Ok(())
}
