//! The units that one row of a roster stands for.

use galloper_view::{Refusal, names, refuse};
use serde_json::{Map, Value};

use crate::sheets::cells::{Cell, Row};
use crate::sheets::vocabulary::{is_among, is_an_arm, name, words};
use crate::sheets::{Column, Reading, Sheet, figures};

const MOST_ALIKE: i64 = 200;
const MEN: &str =
    "men man strong effectives troops soldiers bayonets muskets rifles sabres sabers horse gunners crew mann hommes";
/// What else a strength may be counted in, each with the ways of writing it.
const BODIES: [(&str, &str); 7] = [
    ("battalion", "bn btn batt battn bataillon battalion"),
    ("squadron", "sq sqn sqd sqdn escadron squadron"),
    ("company", "co coy company companie"),
    ("battery", "bty btry battery batterie"),
    ("regiment", "rgt regt regiment"),
    ("gun", "gun cannon piece"),
    ("figure", "fig figure"),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Troops {
    pub name: Option<String>,
    pub kind: String,
    pub strength: Option<i64>,
    pub scale: Option<i64>,
    pub notes: Map<String, Value>,
}

fn known_body(word: &str) -> Option<&'static str> {
    BODIES.iter().find(|(_, ways)| is_among(word.trim_end_matches('s'), ways)).map(|&(body, _)| body)
}

/// One word for "bns", "Btn." and "battalions" alike.
fn body(written: &str) -> String {
    let word = names::fold(written);
    known_body(&word).unwrap_or(word.trim_end_matches('s')).into()
}

/// Reads "3 x Line", "3x Line" or "Line x3".
fn times(text: &str) -> Option<(i64, &str)> {
    let (before, after) = (text.split_once(['x', 'X', '×'])?, text.rsplit_once(['x', 'X', '×'])?);
    let is_apart = |rest: &str| !rest.trim().is_empty() && !rest.starts_with(char::is_lowercase);
    let leading = before.0.trim().parse().ok().filter(|_| is_apart(before.1)).map(|count| (count, before.1.trim()));
    leading.or_else(|| Some((after.1.trim().parse().ok().filter(|_| after.0.ends_with(' '))?, after.0.trim())))
}

/// Reads "3 infantry, 1 cavalry".
fn so_many_of_each(text: &str) -> Option<Vec<(i64, String)>> {
    let batch = |piece: &str| {
        let (count, kind) = piece.trim().split_once(' ')?;
        let count = count.parse().ok().filter(|_| is_an_arm(kind))?;
        Some((count, name(Some(&Cell::of(kind.trim_start_matches("x ")))).ok()??))
    };
    text.split([',', ';', '+']).flat_map(|piece| piece.split(" and ")).map(batch).collect()
}

fn strength(
    sheet: &Sheet,
    row: &Row,
    (column, cell): (usize, &Cell),
    notes: &mut Map<String, Value>,
    reading: &mut Reading,
) -> Result<i64, Refusal> {
    let written = figures::whole(cell, "strength", 0..=1_000_000)?;
    let heading = words(&sheet.headings[column]);
    // "Figures" alone is only another word for strength, but "Guns" beside "Infantry" counts guns.
    let skipped = usize::from(!sheet.has_strengths_by_arm());
    let counted_in = Some(body(figures::parts(&cell.text).1))
        .filter(|own| !own.is_empty())
        .or(heading.iter().skip(skipped).find_map(|word| known_body(word)).map(Into::into))
        .filter(|own| !MEN.split(' ').any(|word| body(word) == *own) && *own != body(&reading.measure));
    let divisor = sheet.corrections.divisor.map_or(1, |divisor| divisor.get().into());
    let strength = match counted_in {
        None => written.unsigned_abs().div_ceil(divisor) as i64,
        Some(counted_in) => {
            reading.counted_in.extend((!reading.counted_in.contains(&counted_in)).then(|| counted_in.clone()));
            let Some((_, each)) = sheet.corrections.each.iter().find(|(asked, _)| body(asked) == counted_in) else {
                refuse!("the strength is \"{}\". How many {} is each {counted_in}?", cell.text, reading.measure)
            };
            reading.guess(row.number, format!("Each {counted_in} is {each} {}.", reading.measure));
            written * i64::from(each.get())
        }
    };
    if strength > 1_000_000 {
        refuse!("\"{}\" comes to {strength}, and a unit's strength is at most 1000000.", cell.text);
    } else if strength != written {
        notes.insert("On the roster".into(), cell.text.as_str().into());
    }
    Ok(strength)
}

/// Reads "20" or "1:20", which a spreadsheet may have made into a time.
fn scale(cell: &Cell) -> Result<i64, Refusal> {
    let men = match cell.text.split([':', '/']).map(str::trim).collect::<Vec<_>>()[..] {
        ["1" | "01", men, ..] => &Cell::of(men),
        _ => cell,
    };
    figures::whole(men, "scale", 1..=10_000)
}

/// A unit like `one` for each arm in which the row has a strength.
fn of_each_arm(sheet: &Sheet, row: &Row, one: &Troops, reading: &mut Reading) -> Result<Vec<Troops>, Refusal> {
    let cells = sheet.all(Column::Strength).filter_map(|index| Some((index, row.cell(index)?)));
    let cells: Vec<_> = cells.filter(|(_, cell)| !["", "0"].contains(&names::fold(&cell.text).as_str())).collect();
    let unit = |&(column, cell): &(usize, &Cell)| {
        let (mut unit, arm) = (one.clone(), &sheet.headings[column]);
        unit.strength = Some(strength(sheet, row, (column, cell), &mut unit.notes, reading)?);
        unit.kind = name(Some(&Cell::of(arm)))?.unwrap_or_default();
        if cells.len() > 1 {
            unit.name = unit.name.map(|name| format!("{name} {}", unit.kind));
        }
        Ok(unit)
    };
    cells.iter().map(unit).collect()
}

pub fn read(sheet: &Sheet, row: &Row, reading: &mut Reading) -> Result<Vec<Troops>, Refusal> {
    let note = |index: usize| Some((sheet.headings[index].clone(), row.shown(index)?.text.as_str().into()));
    let mut notes: Map<_, _> = sheet.all(Column::Extra).filter_map(note).collect();
    // "3 infantry" is a count where the types are listed, or the units if nothing else gives their types.
    let list = sheet.cell(row, if sheet.column(Column::Type).is_some() { Column::Type } else { Column::Unit });
    let mut batches =
        list.filter(|_| !sheet.is_an_export()).and_then(|cell| so_many_of_each(&cell.text)).unwrap_or_default();
    let mut alike = 1_i64;
    let mut counted = |cell: Option<&Cell>| {
        let cell = cell.filter(|&cell| batches.is_empty() || Some(cell) != list)?;
        let Some((count, rest)) = times(&cell.text).filter(|_| !sheet.is_an_export()) else {
            return Some(cell.clone());
        };
        alike = alike.saturating_mul(count);
        Some(Cell::of(rest))
    };
    let own_name = name(counted(sheet.cell(row, Column::Unit)).as_ref())?;
    let kind = name(counted(sheet.shown(row, Column::Type)).as_ref())?.unwrap_or_default();
    let column = sheet.column(Column::Strength).filter(|_| !sheet.has_strengths_by_arm());
    let written = counted(column.and_then(|index| row.cell(index))).filter(|cell| !names::fold(&cell.text).is_empty());
    let strength =
        column.zip(written.as_ref()).map(|cell| strength(sheet, row, cell, &mut notes, reading)).transpose()?;
    let scale = sheet.shown(row, Column::Scale).map(scale).transpose()?;
    let one = Troops { name: own_name, kind, strength, scale, notes };
    if sheet.has_strengths_by_arm() {
        return of_each_arm(sheet, row, &one, reading);
    }

    // A list may have a column for each type, with how many there are of it.
    let has_types_across = sheet.column(Column::Type).or(sheet.column(Column::Unit)).is_none();
    for (index, cell) in sheet.all(Column::Quantity).filter_map(|index| Some((index, row.cell(index)?))) {
        let count =
            if names::fold(&cell.text).is_empty() { 0 } else { figures::whole(cell, "quantity", 0..=MOST_ALIKE)? };
        batches.push((count, if has_types_across { sheet.headings[index].clone() } else { one.kind.clone() }));
    }
    batches.extend(batches.is_empty().then(|| (1, one.kind.clone())));
    let mut all = Vec::new();
    for (count, kind) in batches.into_iter().map(|(count, kind)| (alike.saturating_mul(count), kind)) {
        if !(0..=MOST_ALIKE).contains(&count) {
            refuse!("one row can stand for {MOST_ALIKE} units at most, and this has {count}.");
        } else if count > 1 && strength.is_some() {
            reading.guess(row.number, "The strength is taken to be that of each one.");
        }
        let numbered =
            |number| one.name.as_ref().map(|name| if count > 1 { format!("{name} {number}") } else { name.clone() });
        all.extend((1..=count).map(|number| Troops { name: numbered(number), kind: kind.clone(), ..one.clone() }));
    }
    Ok(all)
}
