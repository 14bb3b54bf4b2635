//! Rows whose strength is that of others: totals below them, and headings above.

use std::collections::{BTreeMap, BTreeSet};

use galloper_view::names::fold;

use super::headings::{Heading, names_a_formation, rank};
use crate::sheets::cells::Row;
use crate::sheets::{Column, Reading, Role, Sheet, figures, is_among, words};

const LABELS: &str = "total totals subtotal subtotals grandtotal totaal totale totaux gesamt insgesamt summe \
    zwischensumme gesamtstarke razem итого всего altogether";
/// These are labels too, but may be a part of a name.
const LONE_LABELS: &str = "sum somme suma";
/// Among strengths smaller than this, one is often the sum of others by chance.
const TELLING: i64 = 50;

fn strength(sheet: &Sheet, row: &Row) -> Option<i64> {
    let cells = sheet.all(Column::Strength).filter_map(|index| row.cell(index));
    cells.filter_map(|cell| figures::whole(cell, "strength", 0..=100_000_000).ok()).reduce(|a, b| a + b)
}

/// It lacks the type or the name that the units of this roster have.
fn is_bare(sheet: &Sheet, row: &Row) -> bool {
    let lacks = |column| sheet.column(column).is_some() && sheet.shown(row, column).is_none();
    lacks(Column::Type) || lacks(Column::Unit)
}

/// The running sum of the units so far, by which any run of them that ends here is found at once.
#[derive(Default)]
struct Tally {
    sum: i64,
    units: Vec<(usize, i64)>,
    /// For the sum before a unit, its place among them.
    starts: BTreeMap<i64, usize>,
}

impl Tally {
    fn add(&mut self, row: usize, strength: i64, may_start_a_run: bool) {
        if may_start_a_run {
            self.starts.insert(self.sum, self.units.len());
        }
        self.units.push((row, strength));
        self.sum += strength;
    }

    fn run_making(&self, total: i64) -> &[(usize, i64)] {
        self.starts.get(&(self.sum - total)).filter(|_| total > 0).map_or(&[], |&start| &self.units[start..])
    }
}

fn has_a_label(text: &str) -> bool {
    words(text).iter().any(|word| is_among(word, LABELS))
}

pub fn is_labelled(sheet: &Sheet, row: &Row) -> bool {
    let is_first = |index: usize| row.filled().next().is_some_and(|(first, _)| first == index);
    let is_typed = sheet.cell(row, Column::Type).is_some_and(|kind| !has_a_label(&kind.text));
    let mut labels = row.filled().filter(|&(index, _)| sheet.columns[index] != Column::Extra || is_first(index));
    let ends_so = |text: &str| words(text).last().is_some_and(|word| is_among(word, LABELS));
    labels.any(|(index, text)| match sheet.columns[index] {
        Column::Location => false,
        _ => ends_so(text) || (!is_typed && (has_a_label(text) || is_among(&fold(text), LONE_LABELS))),
    })
}

/// Finds the formations that stand among the units with the strength of those below them.
pub fn find_headings(sheet: &Sheet, rows: &[&Row], reading: &mut Reading) {
    let mut tally = Tally::default();
    for row in rows.iter().rev() {
        let Some(own) = strength(sheet, row).filter(|_| reading.role(row.number) == Role::Unit) else { continue };
        let name = sheet.cell(row, Column::Unit).map_or("", |cell| &cell.text);
        let is_untyped = sheet.shown(row, Column::Type).is_none();
        let fewest = if is_bare(sheet, row) { 1 } else { 2 };
        let is_a_formation = names_a_formation(name) || (is_bare(sheet, row) && rank(name).is_some());
        if is_untyped && is_a_formation && tally.run_making(own).len() >= fewest && !sheet.is_told(row) {
            reading.say(row.number, Role::Heading, "");
            reading.guess(row.number, "Its strength is that of the rows below, so it is taken for their formation.");
        } else {
            tally.add(row.number, own, true);
        }
    }
}

/// Finds the totals that have no label, and says of every total which rows it is the sum of.
pub fn find(sheet: &Sheet, rows: &[&Row], reading: &mut Reading) {
    let levels = || sheet.all(Column::Side).chain(sheet.all(Column::Force)).chain(sheet.all(Column::Formation));
    let is_a_break = |above: &Row, below: &Row| {
        above.number + 1 < below.number
            || levels().any(|index| below.cell(index).is_some() && below.text(index) != above.text(index))
    };
    let (mut tally, mut formations) = (Tally::default(), BTreeSet::new());
    for (index, row) in rows.iter().enumerate() {
        let is_a_unit = |row: &Row| reading.role(row.number) == Role::Unit;
        let begins = index == 0 || !is_a_unit(rows[index - 1]) || is_a_break(rows[index - 1], row);
        let ends = rows.get(index + 1).is_none_or(|next| !is_a_unit(next) || is_a_break(row, next));
        let (role, own) = (reading.role(row.number), strength(sheet, row));
        let name = sheet.cell(row, Column::Unit).map_or("", |cell| &cell.text);
        let run = own.map_or(&[][..], |own| tally.run_making(own));
        let is_named_so = formations.contains(&fold(name));
        let is_a_total = match run {
            [] => false,
            _ if sheet.is_told(row) => false,
            _ if is_named_so || has_a_label(name) => true,
            [_] => is_bare(sheet, row) && ends && !(name.is_empty() && sheet.has_troops(row)),
            _ if sheet.shown(row, Column::Type).is_some() => false,
            _ if is_bare(sheet, row) => true,
            [(_, a), (_, b)] if a == b => ends && names_a_formation(name),
            _ => ends && (own >= Some(TELLING) || names_a_formation(name)),
        };
        let sum = match run {
            [] => String::new(),
            [(only, _)] => format!("the strength of row {only}"),
            [(first, _), .., (last, _)] => format!("the sum of rows {first} to {last}"),
        };
        let is_doubtful = run.len() > 1 && ends && sheet.shown(row, Column::Type).is_none();
        match (role, own) {
            (Role::Total, Some(_)) if run.is_empty() => {
                reading.guess(row.number, "It is not the sum of the rows above; see that none is missing.");
            }
            (Role::Total, _) => reading.say(row.number, Role::Total, sum),
            (Role::Unit, _) if is_a_total => {
                reading.say(row.number, Role::Total, sum);
                reading.guess(row.number, "That is guessed from its strength.");
            }
            (Role::Unit, Some(own)) if sheet.has_troops(row) => {
                if is_doubtful && !sheet.is_told(row) {
                    reading.guess(row.number, format!("Its strength is {sum}, which is taken for chance."));
                }
                if has_a_label(name) && !sheet.is_told(row) {
                    reading.guess(row.number, "It has a type and is no sum, so it is not taken for a total.");
                }
                tally.add(row.number, own, begins);
            }
            _ => {}
        }
        formations.extend(levels().map(|index| fold(row.text(index))).filter(|name| !name.is_empty()));
        if role == Role::Heading {
            formations.extend(row.filled().next().map(|(column, text)| fold(&Heading::read(column, text).name)));
        }
    }
}
