//! Numbers as people write them, with a point or a comma for either purpose.

use std::ops::RangeInclusive;

use galloper_view::{LengthUnit, Refusal, names, refuse};

use super::cells::Cell;
use super::vocabulary::is_among;
use crate::map::lengths::LENGTHS;

/// Whether the figures fall in threes, as in "1,200" or "12.000.000".
fn is_in_thousands(figures: &str, marks: &[char]) -> bool {
    let mut groups = figures.trim_start_matches(['-', '+']).split(marks);
    groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'))
        && figures.contains(marks)
        && groups.all(|group| group.len() == 3)
}

/// A cell's figures, and the words after them. A footnote's mark is neither, and nor is "about".
pub fn parts(text: &str) -> (&str, &str) {
    let text = text.strip_suffix(']').and_then(|rest| rest.rsplit_once('[')).map_or(text, |(before, _)| before);
    let text = text.trim_end_matches(|mark| "*†‡⁰¹²³⁴⁵⁶⁷⁸⁹".contains(mark));
    let hedges = ["about", "approx.", "approx", "ca.", "c.", "~"];
    let text = hedges.iter().find_map(|word| text.strip_prefix(word)).unwrap_or(text).trim();
    text.split_at(text.trim_end_matches(|letter: char| letter.is_alphabetic() || [' ', '.'].contains(&letter)).len())
}

/// Reads "1200", "1,200", "1.200 men" or "1 200,0".
pub fn whole(cell: &Cell, what: &str, range: RangeInclusive<i64>) -> Result<i64, Refusal> {
    const MARKS: &[char] = &[',', '.', ' ', '\'', '’', '\u{202f}', '\u{2009}'];
    let written = cell.text.replace(['−', '–'], "-");
    let (figures, words) = parts(&written);
    // A letter hard against the figures may be a multiplier or a slip, as in "2k" or "12O".
    let is_plain = words.chars().count() != 1 || words == ".";
    let figures =
        [".0", ",0", ".00", ",00"].iter().find_map(|noughts| figures.strip_suffix(noughts)).unwrap_or(figures);
    let number = match cell.number {
        Some(number) if number.fract() == 0.0 => Some(number as i64),
        // A fraction counts as the whole number that the sheet shows for it.
        Some(number) => figures.replace(MARKS, "").parse().ok().filter(|&shown| shown == number.round() as i64),
        None if is_in_thousands(figures, MARKS) => figures.replace(MARKS, "").parse().ok(),
        None => figures.parse().ok().filter(|number: &f64| number.fract() == 0.0).map(|number| number as i64),
    };
    number.filter(|number| is_plain && range.contains(number)).ok_or_else(|| {
        Refusal(format!(
            "the {what} \"{}\" is not a whole number from {} to {}.",
            cell.text,
            range.start(),
            range.end()
        ))
    })
}

/// Whether these cells have a comma for their decimal mark, if any of them settles it.
pub fn has_decimal_commas<'a>(cells: impl Iterator<Item = &'a Cell>) -> Option<bool> {
    let settles = |cell: &Cell| {
        let figures = cell.text.trim_matches(|letter: char| !letter.is_ascii_digit());
        let mark = figures.chars().rfind(|letter| [',', '.'].contains(letter))?;
        (!is_in_thousands(figures, &[mark]) || (figures.contains(',') && figures.contains('.'))).then_some(mark == ',')
    };
    cells.filter(|cell| cell.number.is_none()).find_map(settles)
}

pub fn decimal(cell: &Cell, commas: Option<bool>) -> Result<f64, Refusal> {
    let written = cell.text.replace('−', "-").replace([' ', '\u{202f}'], "");
    let (point, thousands) = if commas == Some(true) { (',', '.') } else { ('.', ',') };
    let whole_part = written.split(point).next().unwrap_or_default();
    if cell.number.is_none() && whole_part.contains(thousands) {
        match commas {
            None => refuse!("\"{written}\" could be thousands or a decimal; write it with no comma."),
            Some(_) if !is_in_thousands(whole_part, &[thousands]) => {
                refuse!("\"{written}\" has a different decimal mark from the rows before it; write them all alike.")
            }
            Some(_) => {}
        }
    }
    let number = cell.number.or_else(|| written.replace(thousands, "").replace(point, ".").parse().ok());
    number
        .filter(|number: &f64| number.is_finite())
        .ok_or_else(|| Refusal(format!("\"{}\" is not a number.", cell.text)))
}

/// Reads "-3.5", "3,5 W" or "48° 51′ N". No angle is as much as a thousand, so a comma is a decimal mark.
pub fn degrees(cell: &Cell, most: f64) -> Result<f64, Refusal> {
    let written =
        cell.number.map_or(cell.text.to_uppercase(), |number| number.to_string()).replace('−', "-").replace(',', ".");
    let figures = written.trim_matches(['N', 'E', 'S', 'W', '-', ' ']);
    let parts: Result<Vec<f64>, _> =
        figures.split(['°', '′', '″', '\'', '"', ' ']).filter(|part| !part.is_empty()).map(str::parse).collect();
    let parts = parts.ok().filter(|parts| (1..=3).contains(&parts.len()));
    let size = parts.map(|parts| parts.iter().rev().fold(0.0, |finer, part| part + finer / 60.0));
    match size.filter(|size| (0.0..=most).contains(size)) {
        Some(size) => Ok(if written.contains(['S', 'W', '-']) { -size } else { size }),
        None => refuse!("\"{}\" is not a number of degrees up to {most}.", cell.text),
    }
}

pub fn length_unit(word: &str) -> Option<LengthUnit> {
    let spellings = ["km kms kilometre kilometres kilometer kilometers", "mi mis mile miles"];
    LengthUnit::ALL.into_iter().find(|&unit| is_among(&names::fold(word), spellings[unit as usize]))
}

/// Reads "16", "3,5" or "about 10 mi", with the unit if it has one.
pub fn length(cell: &Cell, commas: Option<bool>) -> Result<(f64, Option<LengthUnit>), Refusal> {
    let ((figures, words), written) = (parts(&cell.text), &cell.text);
    let unit = length_unit(words);
    if figures.is_empty() || (unit.is_none() && !names::fold(words).is_empty()) {
        refuse!("the length \"{written}\" is not in km or miles; write it like \"16 km\" or \"10 miles\".");
    }
    let figure = decimal(&Cell { text: figures.into(), ..cell.clone() }, commas)?;
    if !LENGTHS.contains(&figure) {
        let (least, most) = LENGTHS.into_inner();
        refuse!("the length \"{written}\" is not from {least} to {most}; leave it empty if it is not known.");
    }
    Ok((figure, unit))
}
