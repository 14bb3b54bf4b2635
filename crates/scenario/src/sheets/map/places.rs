//! A table of places, which may list each one's neighbours too.

use std::collections::BTreeMap;

use galloper_view::{Refusal, names, prose, refuse};
use serde_json::{Value, json};

use super::positions::{self, Axes, Spot};
use super::{PlaceIndex, indices, key, links, word};
use crate::draft::{Draft, distances, items, name_of};
use crate::map::SITES;
use crate::map::points::MOST_PLACES;
use crate::path;
use crate::sheets::vocabulary::grouped;
use crate::sheets::{Column, Reading, Role, Row, Sheet, figures, is_among, roster};

struct Listed {
    place: Value,
    holder: Option<String>,
    spot: Spot,
}

fn place(sheet: &Sheet, row: &Row, name: &str) -> Result<Value, Refusal> {
    let cell = |column| sheet.shown(row, column).filter(|cell| !names::fold(&cell.text).is_empty());
    let number =
        |column: Column, most| cell(column).map(|cell| figures::whole(cell, column.word(), 0..=most)).transpose();
    let text = |column| cell(column).map(|cell| &cell.text);
    Ok(json!({
        "name": name,
        "at": null,
        "id": text(Column::Id).filter(|&id| id != name),
        "kind": text(Column::Kind).map(|kind| word("kind of place", kind, SITES)).transpose()?,
        "worth": number(Column::Worth, 1_000_000)?,
        "works": number(Column::Works, 3)?,
        "forage": number(Column::Forage, 99)?,
        "notes": text(Column::Notes),
    }))
}

fn read(
    sheet: &Sheet,
    axes: &Axes,
    known: &PlaceIndex,
    reading: &mut Reading,
) -> Result<Vec<(usize, Listed)>, Refusal> {
    let id = sheet.column(Column::Id);
    let named = sheet.need(Column::Name).or_else(|refusal| id.ok_or(refusal))?;
    for row in sheet.rows.iter().filter(|row| !sheet.is_told(row)) {
        if row.filled().next().is_some_and(|(_, first)| is_among(&names::fold(first), "total totals sum")) {
            reading.say(row.number, Role::LeftOut, "it is a total");
        }
    }
    let (mut seen, mut ids) = (BTreeMap::new(), BTreeMap::new());
    Ok(sheet.each_row(Role::Place, reading, |row, _| {
        let id = id.and_then(|id| row.cell(id));
        let name = names::tidy(row.cell(named).or(id).map_or("", |cell| &cell.text))?;
        if let Some(first) = seen.insert(names::fold(&name), row.number) {
            refuse!("{name} is in row {first} too; rename one.");
        }
        if let Some(first) = id.and_then(|id| ids.insert(key(&id.text), row.number)) {
            refuse!("{name} has the same id as row {first}; change one.");
        }
        let holder = sheet.shown(row, Column::Side).map(|cell| cell.text.clone());
        let holder = holder.filter(|holder| !["neutral", "nobody", "none", ""].contains(&names::fold(holder).as_str()));
        Ok(Listed { place: place(sheet, row, &name)?, holder, spot: axes.read(sheet, row, known)? })
    }))
}

fn hand_over(listed: &[(usize, Listed)], draft: &mut Draft, notes: &mut Vec<String>) -> Result<(), Refusal> {
    let holdings = listed.iter().filter_map(|(_, it)| Some((it.holder.as_deref()?, name_of(&it.place))));
    let mut sides = items(&draft.value()["sides"]).to_vec();
    for held in grouped(holdings, |it| it.0) {
        let (index, side) = roster::side(draft, &mut sides, held[0].0, Some(held[0].1), notes)?;
        let old = indices(&side["holds"]);
        for (_, place) in held.into_iter().filter(|(_, place)| !old.contains_key(&names::fold(place))) {
            draft.push(&path!["sides", index, "holds"], &json!(place))?;
        }
    }
    Ok(())
}

pub fn import(sheet: &Sheet, draft: &mut Draft, reading: &mut Reading) -> Result<(), Refusal> {
    let map = draft.value()["map"].take();
    let known = PlaceIndex::of(&map);
    let axes = Axes::of(sheet, &known)?;
    let mut listed = read(sheet, &axes, &known, reading)?;
    if listed.len() > MOST_PLACES {
        refuse!("A map has at most {MOST_PLACES} places, and this file has {}.", listed.len());
    }
    let (own, mut spots): (Vec<&str>, Vec<Spot>) = listed.iter().map(|(_, it)| (name_of(&it.place), it.spot)).unzip();
    let old = indices(&map["places"]);
    let changed = own.iter().filter(|name| old.contains_key(&names::fold(name))).count();
    let is_fixed = known.is_grid() || !map["picture"].is_null() || changed < old.len();
    let is_globe = positions::lay_out(sheet, &axes, (&own, &mut spots), (&map, is_fixed), reading);
    let by_height = || own.iter().zip(&spots).map(|(name, spot)| (spot[1].round() as i64, name));
    if let Some(((_, top), (_, bottom))) = by_height().min().zip(by_height().max()).filter(|(top, low)| top.0 < low.0) {
        reading.notes.push(format!("{top} is at the top of the map, and {bottom} at the bottom."));
    }
    for ((row, Listed { place, holder, spot: [east, north] }), spot) in listed.iter_mut().zip(spots) {
        let [x, y] = spot.map(|figure| figure.round() as i64);
        place["at"] = json!([x, y]);
        if is_globe {
            place["degrees"] = json!([*north, *east].map(|degrees| (degrees * 1e5).round() / 1e5));
        }
        let held = holder.iter().map(|holder| format!(", held by {holder}")).collect::<String>();
        reading.say(*row, Role::Place, format!("{} at {x}, {y}{held}", name_of(place)));
        let Some(&index) = old.get(&names::fold(name_of(place))) else {
            draft.push(&path!["map", "places"], place)?;
            continue;
        };
        for (key, value) in place.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null()) {
            draft.set(&path!["map", "places", index, key.as_str()], value)?;
        }
    }
    reading.check()?;
    let from_the_first = |(_, it): &(usize, Listed)| {
        Some((distances::straight_line(&map, [&listed[0].1.place, &it.place])?, name_of(&it.place).to_owned()))
    };
    if let Some((length, furthest)) = listed.iter().skip(1).filter_map(from_the_first).max() {
        let (first, length) = (name_of(&listed[0].1.place), length.words(distances::unit(&map)));
        reading.notes.push(format!("The distances are real: {first} is {length} from {furthest}, as the crow flies."));
    }
    hand_over(&listed, draft, &mut reading.notes)?;
    reading.notes.extend(
        (changed > 0).then(|| format!("{changed} of them were on the map already, and are brought up to date.")),
    );
    let mut counts = vec![prose::count(listed.len() as i64, "place", "places")];
    if sheet.column(Column::Neighbours).is_some() && !known.is_grid() {
        let names = listed.iter().map(|(row, it)| (*row, name_of(&it.place))).collect();
        counts.push(prose::count(links::of_neighbours(sheet, &names, draft, reading)? as i64, "link", "links"));
    }
    reading.summary = prose::and(counts) + ".";
    Ok(())
}
