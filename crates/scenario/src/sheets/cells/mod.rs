//! A file's cells as its spreadsheet shows them, whether it is delimited text or a workbook.

mod delimited;
mod excel;
mod ods;
mod package;
mod page;
mod row;

use galloper_view::{Refusal, names, prose, refuse};
use package::Package;
use page::Page;
pub use page::{Cells, MOST_ROWS};
pub use row::{Cell, Row};

use super::Corrections;

const LARGEST_FILE: usize = 8 << 20;

/// Where there is a choice of sheet or of delimiter, that with the greatest `fitness` is taken.
pub fn read(bytes: &[u8], corrections: &Corrections, fitness: impl Fn(&[Row]) -> usize) -> Result<Cells, Refusal> {
    if bytes.len() > LARGEST_FILE {
        refuse!("This file is larger than {} MB; is it the right one?", LARGEST_FILE >> 20);
    }
    let mut notes = Vec::new();
    let pages = if bytes.starts_with(b"PK\x03\x04") {
        let mut package = Package::open(bytes)?;
        if package.has(ods::CONTENT) {
            ods::read(&mut package)?
        } else {
            excel::read(bytes, Some(package), &mut notes)?
        }
    } else if bytes.starts_with(&[0xd0, 0xcf, 0x11, 0xe0]) {
        excel::read(bytes, None, &mut notes)?
    } else {
        return delimited::read(bytes, corrections.encoding.as_deref(), fitness);
    };
    let mut pages: Vec<(Vec<Row>, Page)> = pages.into_iter().map(|mut page| (page.finish(), page)).collect();
    pages.retain(|(rows, _)| !rows.is_empty());
    pages.sort_by_cached_key(|(rows, page)| (page.is_hidden, std::cmp::Reverse(fitness(rows))));
    if let Some(asked) = &corrections.sheet {
        let index = names::find("sheet", asked, pages.iter().map(|(_, page)| page.name.as_str()).enumerate())?;
        pages.swap(0, index);
    }
    let names: Vec<String> = pages.iter().map(|(_, page)| page.name.clone()).collect();
    if let [own, _, ..] = &names[..] {
        let other =
            |(_, page): &(_, Page)| format!("\"{}\"{}", page.name, if page.is_hidden { " (hidden)" } else { "" });
        notes.push(format!("The sheet \"{own}\" is read, and not {}.", prose::some(pages[1..].iter().map(other))));
    }
    let (rows, page) = pages.into_iter().next().unwrap_or_default();
    Ok(Cells { names, rows, hidden_columns: page.hidden_columns, encoding: None, notes })
}
