//! A map's places, and its links, from a table of each.

use std::collections::BTreeMap;

use galloper_view::{Refusal, names, prose, refuse};
use serde_json::{Value, json};

use super::cells::Row;
use super::{Column, Sheet, figures, roster};
use crate::draft::{Draft, items, name_of};
use crate::map::points::{LINK_WORDS, MOST_LINKS, MOST_PLACES};
use crate::map::{COSTS, SITES};
use crate::path;

/// Positions are whole numbers, so a map in degrees or in a few inches is enlarged to this size.
const ENLARGED: f64 = 10_000.0;
const ROOMY: std::ops::RangeInclusive<f64> = 200.0..=500_000.0;

const OTHER_WORDS: [(&str, &str); 6] = [
    ("railway", "rail"),
    ("railroad", "rail"),
    ("path", "track"),
    ("trail", "track"),
    ("highway", "road"),
    ("fort", "fortress"),
];

fn word<'a, T>(what: &str, written: &str, known: &[(&'a str, T)]) -> Result<&'a str, Refusal> {
    let usual =
        OTHER_WORDS.iter().find(|(other, _)| *other == names::fold(written)).map_or(written, |(_, usual)| usual);
    names::find(what, usual, known.iter().map(|&(word, _)| (word, word)))
}

fn indices(list: &Value) -> BTreeMap<String, usize> {
    items(list).iter().enumerate().map(|(index, place)| (names::fold(name_of(place)), index)).collect()
}

/// With `is_fixed`, the map has something on it already that x and y are taken to fit.
fn positions(sheet: &Sheet, map: &Value, is_fixed: bool, notes: &mut Vec<String>) -> Result<Vec<[i64; 2]>, Refusal> {
    let is_globe = sheet.column(Column::X).is_none() && sheet.column(Column::Longitude).is_some();
    let [east, south] = if is_globe { [Column::Longitude, Column::Latitude] } else { [Column::X, Column::Y] }
        .map(|axis| sheet.need(axis));
    let axes = [east?, south?];
    let commas =
        figures::has_decimal_commas(sheet.rows.iter().flat_map(|row| axes.map(|axis| row.cell(axis))).flatten());
    let read = |row: &Row, axis: usize| match row.cell(axes[axis]) {
        Some(cell) if is_globe => figures::degrees(cell, [180.0, 90.0][axis]),
        Some(cell) => figures::decimal(cell, commas),
        None => refuse!("\"{}\" is empty; give every place its position.", sheet.headings[axes[axis]]),
    };
    let mut spots = sheet.each_row(|row| Ok([read(row, 0)?, read(row, 1)?]))?;
    if is_globe {
        let narrowing = (spots.iter().map(|spot| spot[1]).sum::<f64>() / spots.len() as f64).to_radians().cos();
        spots.iter_mut().for_each(|spot| *spot = [spot[0] * narrowing, -spot[1]]);
    }
    let extreme =
        |axis: usize, pick: fn(f64, f64) -> f64| spots.iter().map(|spot| spot[axis]).reduce(pick).unwrap_or(0.0);
    let (least, most) = ([0, 1].map(|axis| extreme(axis, f64::min)), [0, 1].map(|axis| extreme(axis, f64::max)));
    let extent = (most[0] - least[0]).max(most[1] - least[1]);
    let picture = serde_json::from_value::<[[f64; 2]; 2]>(map["picture"]["corners"].clone()).ok();
    if let Some([from, to]) = picture.filter(|_| is_globe && extent > 0.0) {
        notes.push("The places are spread over the picture, which has no degrees on it; drag them to their own spots in the editor.".into());
        let scale =
            (0..2).map(|axis| (to[axis] - from[axis]) * 0.8 / (most[axis] - least[axis])).fold(f64::INFINITY, f64::min);
        spots.iter_mut().for_each(|spot| {
            *spot = [0, 1]
                .map(|axis| (from[axis] + to[axis]) / 2.0 + (spot[axis] - (least[axis] + most[axis]) / 2.0) * scale)
        });
    } else if extent > 0.0
        && (is_globe || !(is_fixed || (ROOMY.contains(&extent) && most[0].max(most[1]) <= *ROOMY.end())))
    {
        notes.push(format!(
            "The positions are scaled to a sheet {ENLARGED} across{}.",
            if is_fixed { ", so they may not line up with what is on the map already" } else { "" }
        ));
        spots.iter_mut().for_each(|spot| *spot = [0, 1].map(|axis| (spot[axis] - least[axis]) * ENLARGED / extent));
    }
    Ok(spots.into_iter().map(|spot| spot.map(|figure| figure.round() as i64)).collect())
}

pub fn places(sheet: &Sheet, draft: &mut Draft, notes: &mut Vec<String>) -> Result<String, Refusal> {
    if sheet.rows.len() > MOST_PLACES {
        refuse!("A map has at most {MOST_PLACES} places, and this file has {}.", sheet.rows.len());
    }
    let (map, named, mut seen) = (draft.value()["map"].take(), sheet.need(Column::Name)?, BTreeMap::new());
    let places = sheet.each_row(|row| {
        let name = names::tidy(row.text(named))?;
        if let Some(first) = seen.insert(names::fold(&name), row.number) {
            refuse!("{name} is in row {first} too; rename one.");
        }
        let cell = |column| sheet.cell(row, column);
        let number = |column: Column, most| cell(column).map(|cell| figures::whole(cell, column.word(), 0..=most)).transpose();
        let kind = cell(Column::Kind).map(|cell| word("kind of place", &cell.text, SITES)).transpose()?;
        let (worth, works, forage) = (number(Column::Worth, 1_000_000)?, number(Column::Works, 3)?, number(Column::Forage, 99)?);
        Ok(json!({"name": name, "at": null, "kind": kind, "worth": worth, "works": works, "forage": forage, "notes": cell(Column::Notes).map(|cell| &cell.text)}))
    })?;
    let (old, mut changed) = (indices(&map["places"]), 0);
    let is_fixed =
        !map["terrain"].is_null() || !map["picture"].is_null() || old.keys().any(|name| !seen.contains_key(name));
    for (mut place, at) in places.into_iter().zip(positions(sheet, &map, is_fixed, notes)?) {
        place["at"] = json!(at);
        let Some(&index) = old.get(&names::fold(name_of(&place))) else {
            draft.push(&path!["map", "places"], &place)?;
            continue;
        };
        changed += 1;
        for (key, value) in place.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null()) {
            draft.set(&path!["map", "places", index, key.as_str()], value)?;
        }
    }
    let mut holdings = Vec::<(&str, Vec<&str>)>::new();
    for (holder, row) in sheet.rows.iter().filter_map(|row| Some((sheet.cell(row, Column::Side)?.text.as_str(), row))) {
        match holdings.iter_mut().find(|(side, _)| names::fold(side) == names::fold(holder)) {
            Some((_, held)) => held.push(row.text(named)),
            None if ["neutral", "nobody", "none", ""].contains(&names::fold(holder).as_str()) => {}
            None => holdings.push((holder, vec![row.text(named)])),
        }
    }
    for (holder, held) in holdings {
        let (index, side) = roster::side(draft, holder, held.first().copied(), notes)?;
        let old = indices(&side["holds"]);
        for place in held.into_iter().filter(|place| !old.contains_key(&names::fold(place))) {
            draft.push(&path!["sides", index, "holds"], &json!(place))?;
        }
    }
    notes.extend(
        (changed > 0).then(|| format!("{changed} of them were on the map already, and are brought up to date.")),
    );
    Ok(prose::count(sheet.rows.len() as i64, "place", "places") + ".")
}

pub fn links(sheet: &Sheet, draft: &mut Draft, notes: &mut Vec<String>) -> Result<String, Refusal> {
    let map = draft.value()["map"].take();
    let (places, ends) = (indices(&map["places"]), [sheet.need(Column::From)?, sheet.need(Column::To)?]);
    match () {
        () if !map["terrain"].is_null() => refuse!("A grid has no links; paint its roads instead."),
        () if places.is_empty() => refuse!("The map has no places yet; bring those in first."),
        () if sheet.rows.len() > MOST_LINKS => {
            refuse!("A map has at most {MOST_LINKS} links, and this file has {}.", sheet.rows.len())
        }
        () => {}
    }
    let name = |index: usize| name_of(&map["places"][index]);
    let place = |asked: &str| match (places.get(&names::fold(asked)), asked) {
        (Some(&index), _) => Ok(name(index)),
        (None, "") => refuse!("a link needs a place at each end."),
        (None, _) => refuse!(
            "there is no place called \"{asked}\"{}",
            names::nearest(asked, (0..places.len()).map(name))
                .map_or(".".into(), |near| format!("; did you mean {near}?"))
        ),
    };
    let key = |link: &Value| {
        let [a, b] = [0, 1].map(|end| names::fold(name_of(&link[end])));
        (a.clone().min(b.clone()), a.max(b), items(link).iter().skip(2).any(|word| word == "reach" || word == "across"))
    };
    let mut seen = BTreeMap::<_, (usize, Value)>::new();
    let read = sheet.each_row(|row| {
        let mut link = vec![json!(place(row.text(ends[0]))?), json!(place(row.text(ends[1]))?)];
        if link[0] == link[1] {
            refuse!("this links {} to itself.", name_of(&link[0]));
        }
        for cell in [Column::Kind, Column::Crossing].into_iter().filter_map(|column| sheet.cell(row, column)) {
            link.extend(
                Some(word("kind of link", &cell.text, LINK_WORDS)?).filter(|&word| word != "road").map(Value::from),
            );
        }
        let cost = sheet.cell(row, Column::Cost).map(|cell| figures::whole(cell, "cost", COSTS)).transpose()?;
        link.extend(cost.filter(|&cost| cost > 1).map(Value::from));
        let link = Value::from(link);
        match seen.insert(key(&link), (row.number, link.clone())) {
            Some((first, twin)) if items(&twin)[2..] != items(&link)[2..] => {
                refuse!("row {first} links the same places differently, and a link runs both ways; keep one.")
            }
            twin => Ok(twin.is_none().then_some(link)),
        }
    })?;
    let old: BTreeMap<_, usize> =
        items(&map["links"]).iter().enumerate().map(|(index, link)| (key(link), index)).collect();
    for link in read.iter().flatten() {
        match old.get(&key(link)) {
            Some(&index) => draft.set(&path!["map", "links", index], link)?,
            None => draft.push(&path!["map", "links"], link)?,
        }
    }
    let repeats = read.len() - seen.len();
    notes.extend((repeats > 0).then(|| {
        format!("{repeats} of the rows give a link a second time, and are left out, as a link runs both ways.")
    }));
    Ok(prose::count(seen.len() as i64, "link", "links") + ".")
}
