//! Excel's workbooks, which store each cell as a value and a format.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Data, DataRef, Reader, SheetVisible, Sheets, Xlsx};
use galloper_view::Refusal;
use ssfmt::{DateSystem, FormatOptions};

use super::package::{Package, attribute, unreadable};
use super::{Cell, Page};

fn cell(data: Data, format: &str, options: &FormatOptions) -> Cell {
    let shown = |value: f64| Cell::of(&ssfmt::format(value, format, options).unwrap_or_else(|_| value.to_string()));
    match data {
        Data::Int(number) => Cell { number: Some(number as f64), ..shown(number as f64) },
        Data::Float(number) => Cell { number: Some(number), ..shown(number) },
        Data::DateTime(date) => shown(date.as_f64()),
        other => Cell::of(&other.to_string()),
    }
}

/// A cell at a time, since one stray cell far down would make the whole range vast.
fn read_cells(book: &mut Xlsx<Cursor<&[u8]>>, page: &mut Page) -> Result<(), Refusal> {
    let date_system = if book.has_1904_epoch() { DateSystem::Date1904 } else { DateSystem::Date1900 };
    let options = FormatOptions { date_system, ..FormatOptions::default() };
    // A chart has none.
    let Ok(mut cells) = book.worksheet_cells_reader(&page.name) else { return Ok(()) };
    let mut has_blanks = false;
    while let Some((found, style)) = cells.next_cell_with_style_id().map_err(unreadable)? {
        let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
        let code = format.map(|it| it.format_id.and_then(ssfmt::format_code_from_id).unwrap_or(&it.format_code));
        let (row, column) = found.get_position();
        has_blanks |= *found.get_value() == DataRef::Empty;
        let shown = cell(found.get_value().clone().into(), code.unwrap_or("General"), &options);
        page.put(row as usize + 1, column as usize, shown)?;
    }
    drop(cells);
    if has_blanks {
        find_formulas_with_no_result(book, page)?;
    }
    for area in book.merge_cells_by_sheet_name(&page.name).map_err(unreadable)? {
        page.merged.push((area.start.1 as usize, area.start.0 as usize + 1..=area.end.0 as usize + 1));
    }
    Ok(())
}

fn find_formulas_with_no_result(book: &mut Xlsx<Cursor<&[u8]>>, page: &mut Page) -> Result<(), Refusal> {
    let mut cells = book.worksheet_cells_reader(&page.name).map_err(unreadable)?;
    while let Some(found) = cells.next_cell_with_formula_metadata().map_err(unreadable)? {
        if found.formula.is_some() && found.value == DataRef::Empty {
            page.put(found.pos.0 as usize + 1, found.pos.1 as usize, Cell::of(Cell::NOT_WORKED_OUT))?;
        }
    }
    Ok(())
}

/// Calamine does not tell of hidden rows and columns.
fn find_hidden(package: &mut Package, pages: &mut [Page]) -> Result<(), Refusal> {
    let (mut ids, mut parts) = (BTreeMap::<String, String>::new(), BTreeMap::<String, String>::new());
    package.tags("xl/workbook.xml", |_, tag| ids.extend(attribute(tag, "name").zip(attribute(tag, "id"))))?;
    package.tags("xl/_rels/workbook.xml.rels", |_, tag| {
        parts.extend(attribute(tag, "Id").zip(attribute(tag, "Target")));
    })?;
    for page in pages.iter_mut().filter(|page| !page.rows.is_empty()) {
        let Some(target) = ids.get(&page.name).and_then(|id| parts.get(id)) else { continue };
        let mut row = 0;
        package.tags(&target.strip_prefix('/').map_or(format!("xl/{target}"), Into::into), |name, tag| {
            let is_hidden = || attribute::<String>(tag, "hidden").is_some_and(|flag| flag == "1" || flag == "true");
            let column = |end| attribute::<usize>(tag, end).unwrap_or(1).saturating_sub(1);
            match name {
                "row" => {
                    row = attribute::<u32>(tag, "r").map_or(row + 1, |number| number as usize);
                    page.hidden_rows.extend(is_hidden().then_some(row..=row));
                }
                "col" if is_hidden() => page.hide_columns(column("min")..=column("max")),
                _ => {}
            }
        })?;
    }
    Ok(())
}

pub fn read(bytes: &[u8], package: Option<Package>, notes: &mut Vec<String>) -> Result<Vec<Page>, Refusal> {
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable)?;
    let blank = |sheet: &calamine::Sheet| Page {
        name: sheet.name.clone(),
        is_hidden: sheet.visible != SheetVisible::Visible,
        ..Page::default()
    };
    let mut pages: Vec<Page> = book.sheets_metadata().iter().map(blank).collect();
    if let (Sheets::Xlsx(book), Some(mut package)) = (&mut book, package) {
        pages.iter_mut().try_for_each(|page| read_cells(book, page))?;
        return find_hidden(&mut package, &mut pages).map(|()| pages);
    }
    notes.push("In this kind of workbook, hidden rows and the way that numbers are shown cannot be seen; if that matters, save it as xlsx.".into());
    for page in &mut pages {
        let range = book.worksheet_range(&page.name).map_err(unreadable)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, data) in range.used_cells() {
            let format = if matches!(data, Data::DateTime(_)) { "yyyy-mm-dd" } else { "General" };
            let shown = cell(data.clone(), format, &FormatOptions::default());
            page.put(row + top as usize + 1, column + left as usize, shown)?;
        }
    }
    Ok(pages)
}
