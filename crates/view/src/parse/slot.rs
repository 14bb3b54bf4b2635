//! Reads what is written in one slot, whether in a line of text or in a form's field.

use std::collections::BTreeMap;

use super::phrase::Words;
use crate::names::{find, fold};
use crate::{ForceKind, Handle, Refusal, SlotKind, Theatre, TypeId, Value, View, refuse};

/// The most units of one type that a roster may list.
const MOST_UNITS: u32 = 200;

pub fn value(view: &View, subject: Option<Handle>, kind: SlotKind, written: &str) -> Result<Value, Refusal> {
    let theatre = view.theatre;
    Ok(match kind {
        SlotKind::Place => Value::Place(theatre.find_place(written)?),
        SlotKind::Route => Value::Route(list(written, &["then", "to", "and"], |name| theatre.find_place(name))?.into()),
        SlotKind::Force => Value::Force(force(view, written)?),
        SlotKind::Seat => Value::Seat(theatre.find_seat(written)?),
        SlotKind::Side if ["nobody", "noone", "neutral"].contains(&fold(written).as_str()) => Value::Side(None),
        SlotKind::Side => Value::Side(Some(theatre.find_side(written)?)),
        SlotKind::Unit => {
            let units = subject.iter().flat_map(|&handle| &view.force(handle).units);
            Value::Unit(find("unit", written, units.map(|unit| (&unit.name, &*unit.name)))?.clone())
        }
        SlotKind::UnitType
            if written.split(' ').next().is_some_and(|count| count.parse::<u32>().is_ok_and(|count| count > 1)) =>
        {
            refuse!("That order is for one unit at a time; write it on a line of its own for each.")
        }
        SlotKind::UnitType if written.is_empty() && theatre.unit_types.len() == 1 => Value::UnitType(TypeId(0)),
        SlotKind::UnitType if written.is_empty() => refuse!(
            "Say which type of unit it is: {}.",
            crate::prose::some(theatre.unit_types.iter().map(|it| &it.name))
        ),
        SlotKind::UnitType => Value::UnitType(theatre.find_type(written)?),
        SlotKind::Roster => Value::Roster(roster(theatre, written)?),
        SlotKind::Number => match written.trim().parse() {
            Ok(number) => Value::Number(number),
            Err(_) => refuse!("\"{written}\" is not a whole number; write it in figures, such as 3."),
        },
        SlotKind::Choice([usual, ..]) if written.is_empty() => Value::Choice(*usual),
        SlotKind::Choice(words) => {
            Value::Choice(find("choice", written, words.iter().map(|&word| (word, word.words())))?)
        }
        SlotKind::Words | SlotKind::Text | SlotKind::Layout | SlotKind::Title | SlotKind::Particular => {
            Value::Text(written.trim().replace("\r\n", "\n"))
        }
        SlotKind::List(&SlotKind::Seat) if ["everyone", "all"].contains(&fold(written).as_str()) => {
            Value::List(view.other_seats().map(Value::Seat).collect())
        }
        SlotKind::List(kind) => {
            Value::List(list(written, &["and", "or", "then"], |item| value(view, subject, *kind, item))?)
        }
    })
}

/// A force that the seat knows of: by its own name, by its commander's, or by that of a side which has no other.
pub fn force(view: &View, written: &str) -> Result<Handle, Refusal> {
    find("force", written, view.forces().map(|(handle, force)| (handle, &*force.name))).or_else(|refusal| {
        let (seat, side) = (view.theatre.find_seat(written).ok(), view.theatre.find_side(written).ok());
        let mut forces = view.forces().filter(|(_, force)| {
            force.kind != ForceKind::Detachment && side.map_or(Some(force.seat) == seat, |side| force.side == side)
        });
        forces.next().filter(|_| forces.next().is_none()).map(|(handle, _)| handle).ok_or(refusal)
    })
}

/// Reads "heavy infantry, 3 infantry and 1 cavalry".
pub fn roster(theatre: &Theatre, written: &str) -> Result<Vec<(TypeId, u32)>, Refusal> {
    let mut counts = BTreeMap::new();
    for item in Words::items(written, &["and"]) {
        let counted = item.split_once(' ').and_then(|(count, name)| Some((count.parse::<u32>().ok()?, name)));
        let (count, name) = counted.unwrap_or((1, item));
        let total: &mut u32 = counts.entry(theatre.find_type(name)?).or_default();
        *total = total.saturating_add(count);
        if *total > MOST_UNITS {
            refuse!("\"{item}\" is too many units; the most of one type is {MOST_UNITS}.");
        }
    }
    counts.retain(|_, count| *count > 0);
    if counts.is_empty() {
        refuse!("No units are listed; write them like \"3 infantry, 1 cavalry\".");
    }
    Ok(counts.into_iter().collect())
}

/// Reads a list. A name may itself hold a joint, as "Bread and Salt" does, so longer names are tried first.
fn list<T>(written: &str, joints: &[&str], read: impl Fn(&str) -> Result<T, Refusal>) -> Result<Vec<T>, Refusal> {
    if let Ok(only) = read(written) {
        return Ok(vec![only]);
    }
    let mut items = Vec::new();
    for piece in written.split(',') {
        let whole = piece.trim().trim_start_matches("then to ");
        match read(whole) {
            Ok(item) => items.push(item),
            Err(_) => items.extend(Words::items(piece, joints).into_iter().map(&read).collect::<Result<Vec<_>, _>>()?),
        }
    }
    Ok(items)
}
