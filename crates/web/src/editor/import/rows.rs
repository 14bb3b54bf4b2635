//! Every row of a sheet beside what it became, and the means to correct one.

use galloper_scenario::sheets::{self, Column, Corrections, Line, Reading, Role, Sheet, Subject};
use galloper_view::prose;
use maud::{Markup, html};

use crate::Visit;
use crate::parts::forms;

/// Takes up what has just been done to a row. Of the one that was open, only what was changed in it counts.
pub fn correct(visit: &Visit, corrections: &mut Corrections) {
    if let Ok(row) = visit.number::<usize>("opened") {
        for (name, text) in visit.fields.iter().filter(|(name, text)| visit.field(&format!("was {name}")) != text) {
            if let Some(column) = name.strip_prefix("cell ") {
                corrections.cells.retain(|(own, its, _)| (*own, its.as_str()) != (row, column));
                corrections.cells.push((row, column.into(), text.clone()));
            } else if name == "role" {
                corrections.rows.insert(row, text.clone());
            }
        }
    }
    if let Ok(row) = visit.number("drop") {
        corrections.rows.insert(row, Role::LeftOut.word().into());
    }
    if let Ok(row) = visit.number("restore") {
        corrections.rows.remove(&row);
        corrections.cells.retain(|&(own, ..)| own != row);
    }
}

fn column_name(sheet: &Sheet, index: usize) -> String {
    if index < sheet.width { format!("${}", sheets::letter(index)) } else { sheet.columns[index].word().into() }
}

fn opened(sheet: &Sheet, line: &Line, cells: &[&str], columns: &[usize], here: &str) -> Markup {
    let cell = |label: &str, column: &str, text: &str| {
        let (name, text) = (format!("cell {column}"), text.replace('\n', " "));
        html! { (forms::hidden(&format!("was {name}"), &text)) label { (label) input name=(name) value=(text) autocomplete="off"; } }
    };
    let lacking = [(Column::Type, "Type"), (Column::Force, "Force"), (Column::Commands, "Its commander commands")];
    html! {
        div.correcting {
            (forms::hidden("opened", line.row)) (forms::hidden("was role", line.role.word()))
            div.fields {
                label { "What row " (line.row) " is" select name="role" { @for &role in sheet.subject.roles() { option selected[role == line.role] { (role.word()) } } } }
                @for &index in columns { (cell(&sheet.headings[index], &column_name(sheet, index), cells[index])) }
                @for (column, label) in lacking.into_iter().filter(|(column, _)| sheet.subject == Subject::Roster && !sheet.columns.contains(column)) {
                    @if column != Column::Commands || sheet.columns.contains(&Column::Commander) { (cell(label, column.word(), "")) }
                }
            }
            p { button.primary name="then" value="look" formaction=(here) { "Read it so" } }
        }
    }
}

fn became(line: &Line) -> Markup {
    html! {
        @if let Some(fault) = &line.fault { span.fault { (prose::capitalised(fault)) } } @else {
            span.tag.good[line.role != Role::LeftOut && line.role != Role::Total] { (line.role.word()) } " " (line.detail)
            @for guess in &line.guesses { span.guess { (guess) } }
        }
    }
}

pub fn table(sheet: &Sheet, reading: &Reading, corrections: &Corrections, visit: &Visit) -> Markup {
    let columns: Vec<usize> = (0..sheet.headings.len()).filter(|&index| !sheet.is_blank(index)).collect();
    let is_corrected =
        |row: usize| corrections.rows.contains_key(&row) || corrections.cells.iter().any(|cell| cell.0 == row);
    html! {
        div.columns.sideways tabindex="0" { table {
            thead {
                tr { th rowspan="2" { "Row" } th.became rowspan="2" { "What it became" } @for &index in &columns { th { (sheet.headings[index]) } } }
                tr { @for &index in &columns { td { @if index < sheet.width {
                    select name={ "holds " (column_name(sheet, index)) } data-looks aria-label={ "What " (sheet.headings[index]) " holds" } {
                        @for column in sheet.subject.columns() { option selected[column == sheet.columns[index]] { (column.word()) } }
                    }
                } } } }
            }
            tbody { @for (row, cells) in sheet.rows() {
                @let (line, here) = (&reading.lines[&row], format!("{}#row-{row}", visit.path));
                @let button = |name: &str, words: &str| html! { button.small name=(name) value=(row) formaction=(here) aria-label={ (words) ": row " (row) } { (words) } };
                tr id={ "row-" (row) } .unused[matches!(line.role, Role::LeftOut | Role::Total)] {
                    th scope="row" { (row) }
                    td.became { div {
                        div { (became(line)) }
                        div.acts {
                            (button("open", "Correct"))
                            @if is_corrected(row) { (button("restore", "As it was")) }
                            @else if !matches!(line.role, Role::LeftOut | Role::Total) { (button("drop", "Drop")) }
                        }
                    } }
                    @for &index in &columns { td { (cells[index]) } }
                }
                @if visit.number("open") == Ok(row) { tr { td colspan=(columns.len() + 2) { (opened(sheet, line, &cells, &columns, &here)) } } }
            } }
        } }
    }
}
