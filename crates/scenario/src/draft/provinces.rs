//! A province is painted with a letter and gives its name to its squares, and both must follow it.

use galloper_view::names::fold;
use serde_json::{Value, json};

use super::paths::{Changes, find};
use super::{items, name_of};
use crate::path;

fn short(province: &Value) -> String {
    province["short"].as_str().map_or_else(|| name_of(province).chars().take(1).collect(), Into::into)
}

fn letter(province: &Value) -> Option<char> {
    province["letter"].as_str().map_or(short(province), Into::into).chars().next()
}

/// The column and row of the square that has this number among those with a letter, as in "0703".
fn by_column_and_row(borders: &str, letter: char, number: usize) -> Option<String> {
    let rows = borders.lines().filter(|row| !row.trim().is_empty());
    let rows: Vec<Vec<char>> = rows.map(|row| row.split_whitespace().flat_map(str::chars).collect()).collect();
    let squares = (1..).zip(&rows).flat_map(|(row, own)| (1..).zip(own).map(move |(column, &its)| (its, column, row)));
    let (_, column, row): (_, usize, usize) =
        squares.filter(|square| square.0 == letter).nth(number.checked_sub(1)?)?;
    let figures = if rows.len().max(rows[0].len()) > 99 { 3 } else { 2 };
    Some(format!("{column:0figures$}{row:0figures$}"))
}

/// `places_named` has the patterns at which a file names places.
pub fn follow(before: &Value, after: &Value, places_named: &[&str]) -> Changes {
    let [old, new] = [before, after].map(|file| items(&file["map"]["provinces"]));
    let (borders, mut changes) = (after["map"]["borders"].as_str().unwrap_or_default(), Changes::new());
    let changed = old.iter().enumerate().find(|&(index, own)| new.get(index) != Some(own));
    let Some(((index, province), own_letter)) = changed.zip(changed.and_then(|it| letter(it.1))) else {
        return changes;
    };
    let heir = new.get(index).filter(|_| old.len() == new.len());
    match heir {
        Some(heir) if heir["letter"].is_null() && letter(heir) != Some(own_letter) => {
            changes.push((path!["map", "provinces", index, "letter"].into(), json!(own_letter)));
        }
        None if !borders.is_empty() => {
            let cleared = (!new.is_empty()).then(|| borders.replace(own_letter, "."));
            changes.push((path!["map", "borders"].into(), json!(cleared)));
        }
        _ => {}
    }
    let goes_by =
        |province: &Value, word: &str| [name_of(province), &short(province)].iter().any(|own| fold(own) == fold(word));
    // A printed grid's squares are never named for their provinces.
    let patterns =
        places_named.iter().chain(&["counters * starts *"]).filter(|_| after["map"]["first_square"].is_null());
    for (path, written) in patterns.flat_map(|pattern| find(after, pattern)) {
        let written = written.as_str().unwrap_or_default();
        let (word, figures) = written.split_at(written.trim_end_matches(|it: char| it.is_ascii_digit()).len());
        let Some(number) = figures.parse().ok().filter(|_| goes_by(province, word)) else { continue };
        match heir {
            Some(heir) if goes_by(heir, word) => {}
            Some(heir) => changes.push((path, json!(format!("{}-{number}", name_of(heir))))),
            None => changes.push((path, json!(by_column_and_row(borders, own_letter, number)))),
        }
    }
    changes
}
