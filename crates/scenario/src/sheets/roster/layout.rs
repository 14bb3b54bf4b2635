//! What each row of a roster is: a unit, a heading, a side, a commander, a total or none of those.

use std::collections::BTreeMap;

use galloper_view::names::fold;
use serde_json::Value;

use super::headings::{self, Heading, is_in_capitals, names_a_formation, names_an_army};
use super::totals;
use crate::sheets::cells::Row;
use crate::sheets::{Column, Reading, Role, Sheet, is_among, names_an_arm};

const OFFICERS: &str = "commander general leader officer cinc commanderinchief subgeneral brigadier";

#[derive(Default)]
pub struct Layout {
    /// By row, for those that are headings or sides.
    pub headings: BTreeMap<usize, Heading>,
    /// Whose the rows are until a column or a heading says.
    pub side: Option<String>,
}

pub fn is_a_level(column: Column) -> bool {
    matches!(column, Column::Force | Column::Formation)
}

/// How many of the cells that describe a unit are filled.
fn details(sheet: &Sheet, row: &Row) -> usize {
    let describes = |column| matches!(column, Column::Unit | Column::Type | Column::Strength | Column::Quantity);
    row.filled().filter(|&(index, _)| describes(sheet.columns[index])).count()
}

fn heading(sheet: &Sheet, row: &Row) -> Heading {
    let lowest_level = || row.filled().filter(|&(index, _)| is_a_level(sheet.columns[index])).last();
    let unit =
        sheet.column(Column::Unit).filter(|&index| row.cell(index).is_some()).map(|index| (index, row.text(index)));
    let written = unit.or_else(lowest_level).or(row.filled().next());
    written.map(|(column, text)| Heading::read(column, text)).unwrap_or_default()
}

/// The rows above the headings of the columns that head the first block, as others head the later ones.
fn first_blocks_headings(sheet: &Sheet) -> Vec<&Row> {
    let (above, below) = sheet.rows.split_at(sheet.rows.partition_point(|row| row.number < sheet.heading_row.number));
    let lone_before = |rows: &[Row]| {
        rows.iter().rev().take_while(|row| row.lone().is_some() && !crate::sheets::is_a_remark(row)).count()
    };
    let repeats = (0..below.len()).filter(|&index| sheet.repeats_the_headings(&below[index]));
    let shouts = |row: &Row| row.lone().is_some_and(|(_, text)| is_in_capitals(text) && !names_a_formation(text));
    let has_a_fellow =
        above.last().is_some_and(shouts) && !below.first().is_some_and(shouts) && below.iter().any(shouts);
    let count = repeats.map(|index| lone_before(&below[..index])).max().unwrap_or(has_a_fellow.into());
    above[above.len() - count.min(lone_before(above))..].iter().collect()
}

struct RowSorter<'a> {
    sheet: &'a Sheet,
    /// The rules' types of unit.
    types: &'a Value,
    /// Its units have more than a name, so a row that has not is something else.
    is_detailed: bool,
    has_headings: bool,
}

impl RowSorter<'_> {
    fn role(&self, row: &Row, is_after_a_break: bool) -> Role {
        let (sheet, Heading { column, name, commander }) = (self.sheet, heading(self.sheet, row));
        let has = |column| sheet.has(row, column);
        let kind = sheet.cell(row, Column::Type).map(|cell| cell.text.to_lowercase());
        let (is_lone, holds) = (row.lone().is_some(), sheet.columns[column]);
        // A side's row may have a remark or its commander beside it, but a short name may be a unit's initials.
        let is_placed =
            row.filled().any(|(index, _)| is_a_level(sheet.columns[index]) || sheet.columns[index] == Column::Side);
        let shouts = is_in_capitals(&name) && name.len() > 3 && !is_placed;
        let stands_out =
            names_a_formation(&name) || shouts || (is_lone && (commander.is_some() || is_in_capitals(&name)));
        let has_levels = sheet.columns.iter().copied().any(is_a_level);
        if totals::is_labelled(sheet, row) {
            Role::Total
        } else if kind.is_some_and(|kind| is_among(&fold(&kind), OFFICERS) && self.types[kind].is_null())
            && has(Column::Unit)
        {
            Role::Commander
        } else if sheet.has_troops(row) {
            let is_only_a_name = self.is_detailed && details(sheet, row) == 1;
            let is_in_a_headings_place = is_lone && !has_levels && (is_after_a_break || self.has_headings);
            let is_a_type = holds == Column::Type && names_an_arm(&name) && !names_a_formation(&name);
            let is_a_heading =
                is_only_a_name && (holds == Column::Unit || is_lone) && (stands_out || is_in_a_headings_place);
            if is_a_heading && !is_a_type { Role::Heading } else { Role::Unit }
        } else if has(Column::Strength) && !(is_lone && column == 0 && name.contains(char::is_alphabetic)) {
            // It may yet prove to be a total.
            Role::Unit
        } else if has(Column::Commander) {
            Role::Commander
        } else if is_a_level(holds)
            || matches!(holds, Column::Side | Column::Location)
            || (is_lone && (column == 0 || stands_out))
        {
            Role::Heading
        } else {
            Role::LeftOut
        }
    }
}

/// Says which of the headings are sides. The first sets the style that the others must have.
fn find_sides(sheet: &Sheet, rows: &[&Row], sides: &Value, layout: &mut Layout, reading: &mut Reading) {
    let mut style = None::<(bool, bool)>;
    for (index, row) in rows.iter().enumerate().filter(|(_, row)| !sheet.is_told(row)) {
        let Some(Heading { column, name, .. }) = layout.headings.get(&row.number) else { continue };
        let next = rows.get(index + 1);
        let own_style = (is_in_capitals(name), next.is_some_and(|next| layout.headings.contains_key(&next.number)));
        let has_nothing_below = next.is_none_or(|next| next.cell(*column).is_none());
        let is_a_side = match sheet.columns[*column] {
            Column::Side => names_an_army(name) || !names_a_formation(name),
            _ if sheet.column(Column::Side).is_some() => false,
            _ if headings::known_side(name, sides).is_some() => true,
            _ if sheet.corrections.side.is_some() => false,
            holds if (is_a_level(holds) || holds == Column::Location) && has_nothing_below => false,
            _ if names_an_army(name) => true,
            _ if names_a_formation(name) || names_an_arm(name) || name.contains(|it: char| it.is_ascii_digit()) => {
                false
            }
            _ => match style {
                Some((true, _)) => own_style.0,
                Some((false, heads_headings)) => own_style.1 || !heads_headings,
                None => own_style.0 || layout.side.is_none(),
            },
        };
        if is_a_side {
            style.get_or_insert(own_style);
            reading.say(row.number, Role::Side, "");
        }
    }
}

pub fn read(sheet: &Sheet, sides: &Value, types: &Value, reading: &mut Reading) -> Layout {
    let mut layout = Layout { side: sheet.corrections.side.clone(), ..Layout::default() };
    for row in first_blocks_headings(sheet).into_iter().filter(|row| !sheet.is_told(row) && !row.is_hidden) {
        reading.say(row.number, Role::Heading, "");
    }
    let rows: Vec<&Row> = sheet.rows.iter().filter(|row| reading.role(row.number) != Role::LeftOut).collect();
    let is_detailed = rows.iter().any(|row| details(sheet, row) > 1);
    let mut sorter = RowSorter { sheet, types, is_detailed, has_headings: false };
    for (index, row) in rows.iter().enumerate().filter(|(_, row)| !sheet.is_told(row)) {
        let follows_on = |above: &Row| above.number + 1 == row.number && reading.role(above.number) == Role::Unit;
        let role = match reading.role(row.number) {
            Role::Unit if sheet.is_an_export() && sheet.has_troops(row) => Role::Unit,
            Role::Unit if sheet.is_an_export() => Role::Commander,
            Role::Unit => sorter.role(row, index == 0 || !follows_on(rows[index - 1])),
            role => role,
        };
        sorter.has_headings |= role == Role::Heading;
        if role == Role::LeftOut {
            reading.leave_out(row, "it names no unit")
        } else {
            reading.say(row.number, role, "")
        }
    }
    if !sheet.is_an_export() {
        totals::find_headings(sheet, &rows, reading);
        totals::find(sheet, &rows, reading);
    }
    let last_of_substance =
        rows.iter().rev().find(|row| reading.role(row.number) == Role::Unit && (row.lone().is_none() || !is_detailed));
    for row in &rows {
        let is_a_footnote =
            row.lone().is_some_and(|(index, text)| sheet.columns[index] != Column::Type || !names_an_arm(text))
                && last_of_substance.is_some_and(|last| last.number < row.number);
        match reading.role(row.number) {
            _ if sheet.is_told(row) => {}
            Role::Unit | Role::Heading if is_a_footnote => {
                reading.leave_out(row, "it stands alone below the last unit")
            }
            Role::Unit if sheet.has_troops(row) => {}
            Role::Unit if sheet.has(row, Column::Commander) => reading.say(row.number, Role::Commander, ""),
            Role::Unit if sheet.has(row, Column::Force) || sheet.has(row, Column::Formation) => {
                reading.say(row.number, Role::Heading, "");
                reading.guess(row.number, "It names no unit, so its strength is not counted.");
            }
            Role::Unit => reading.leave_out(row, "it names no unit"),
            _ => {}
        }
        if matches!(reading.role(row.number), Role::Heading | Role::Side) {
            layout.headings.insert(row.number, heading(sheet, row));
        }
    }
    if layout.side.is_none() && sheet.column(Column::Side).is_none() {
        let is_a_title =
            |row: &&Row| row.number < sheet.heading_row.number && reading.role(row.number) == Role::LeftOut;
        let titles = sheet.rows.iter().filter(is_a_title).filter_map(|row| Some(row.lone()?.1));
        let mut titles = titles.chain(sheet.names.first().map(String::as_str));
        layout.side = titles.find_map(|title| headings::side_in_title(title, sides)).map(Into::into);
    }
    find_sides(sheet, &rows, sides, &mut layout, reading);
    layout
}
