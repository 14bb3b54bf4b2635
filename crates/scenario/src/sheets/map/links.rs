//! Links, one to a row or as lists of neighbours, between places that go by their names or their ids.

use std::collections::BTreeMap;

use galloper_view::{Refusal, names, prose, refuse};
use serde_json::{Value, json};

use super::lengths::Lengths;
use super::{PlaceIndex, indices, word};
use crate::draft::{Draft, distances, items, name_of};
use crate::map::COSTS;
use crate::map::points::{LINK_WORDS, MOST_LINKS};
use crate::path;
use crate::sheets::cells::Row;
use crate::sheets::{Column, Reading, Role, Sheet, figures};

/// What two links that are the same have in common. A river may run beside a road.
type Key = (String, String, bool);

fn key(link: &Value) -> Key {
    let [a, b] = [0, 1].map(|end| names::fold(name_of(&link[end])));
    (
        a.clone().min(b.clone()),
        a.max(b),
        items(link).iter().skip(2).any(|word| word == "reach" || word == "across" || word == "sea"),
    )
}

/// A place, with the kind of link to it if that is written beside it.
type End<'a> = (&'a str, Option<&'static str>);

struct Linker<'a> {
    sheet: &'a Sheet,
    places: PlaceIndex<'a>,
    ids_first: bool,
    /// Each with the row that first gave it.
    links: Vec<(usize, Value)>,
    seen: BTreeMap<Key, usize>,
    repeats: usize,
}

fn pieces(list: &str) -> impl Iterator<Item = &str> {
    let bare = |letter: char| letter.is_whitespace() || "[]{}'\"".contains(letter);
    list.split([',', ';', '|', '/', '\n'])
        .map(move |piece| piece.trim_matches(bare))
        .filter(|it| !names::fold(it).is_empty())
}

impl<'a> Linker<'a> {
    fn new(sheet: &'a Sheet, map: &'a Value, reading: &Reading) -> Self {
        let places = PlaceIndex::of(map);
        let rows = sheet.rows.iter().filter(|row| reading.role(row.number) != Role::LeftOut);
        let ids_first =
            rows.flat_map(|row| Self::far_ends(sheet, row)).flat_map(pieces).all(|end| places.is_an_id(end));
        Self { sheet, places, ids_first, links: Vec::new(), seen: BTreeMap::new(), repeats: 0 }
    }

    fn far_ends<'r>(sheet: &Sheet, row: &'r Row) -> Vec<&'r str> {
        sheet.all(Column::To).chain(sheet.all(Column::Neighbours)).map(|index| row.text(index)).collect()
    }

    /// Reads "Elvas" or "Elvas (rail)".
    fn end(&self, asked: &str) -> Result<End<'a>, Refusal> {
        let find = |asked: &str| self.places.find(asked, self.ids_first);
        find(asked).map(|place| (place, None)).or_else(|refusal| {
            let (place, kind) = asked.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')).ok_or(refusal)?;
            Ok((find(place.trim())?, Some(word("kind of link", kind, LINK_WORDS)?)))
        })
    }

    /// The places in a cell. One name may itself have a comma or a space in it, so the longest reading is tried first.
    fn listed(&self, text: &str) -> Result<Vec<End<'a>>, Refusal> {
        let find = |asked: &str| self.end(asked);
        let parted = |piece: &str| {
            let by =
                |joint: &str| piece.split(joint).filter(|it| !it.is_empty()).map(find).collect::<Result<Vec<_>, _>>();
            find(piece).map(|only| vec![only]).or_else(|refusal| by(" and ").or_else(|_| by(" ")).map_err(|_| refusal))
        };
        let is_numbers = |text: &str| !text.contains(char::is_alphabetic);
        match find(text) {
            Ok(only) if !is_numbers(text) => Ok(vec![only]),
            _ => Ok(pieces(text).map(parted).collect::<Result<Vec<_>, _>>()?.concat()),
        }
    }

    /// Links `from` to all that its row names, with `manner` as the kind, crossing and cost. Returns those places.
    fn link(&mut self, row: &Row, from: &str, manner: &[Value]) -> Result<Vec<String>, Refusal> {
        let ends = Self::far_ends(self.sheet, row).into_iter().map(|text| self.listed(text));
        let ends = ends.collect::<Result<Vec<_>, _>>()?.concat();
        for &(to, kind) in &ends {
            let manner: Vec<Value> =
                kind.filter(|&kind| kind != "road").map(Value::from).into_iter().chain(manner.to_vec()).collect();
            if to == from {
                refuse!("this links {from} to itself.");
            }
            let link = Value::from([&[json!(from), json!(to)], &manner[..]].concat());
            match self.seen.get(&key(&link)).map(|&index| &self.links[index]) {
                Some((first, twin)) if items(twin)[2..] != manner[..] => {
                    refuse!("row {first} links the same places differently, and a link runs both ways; keep one.")
                }
                Some(_) => self.repeats += 1,
                None => {
                    self.seen.insert(key(&link), self.links.len());
                    self.links.push((row.number, link));
                }
            }
        }
        Ok(ends.into_iter().map(|(to, kind)| kind.map_or(to.into(), |kind| format!("{to} ({kind})"))).collect())
    }

    /// Returns how many there are. With `replaces`, one that the map has already is brought up to date.
    fn write(&self, draft: &mut Draft, replaces: bool) -> Result<usize, Refusal> {
        if self.links.len() > MOST_LINKS {
            refuse!("A map has at most {MOST_LINKS} links, and this file has {}.", self.links.len());
        }
        let old: BTreeMap<_, usize> = items(&self.places.map["links"]).iter().map(key).zip(0..).collect();
        for (_, link) in &self.links {
            match old.get(&key(link)) {
                Some(&index) if replaces => {
                    // It keeps its length, unless it is given another.
                    let kept = items(&self.places.map["links"][index])
                        .iter()
                        .filter(|it| it.is_object() && distances::of_link(link).is_none());
                    draft.set(&path!["map", "links", index], &items(link).iter().chain(kept).cloned().collect())?
                }
                Some(_) => {}
                None => draft.push(&path!["map", "links"], link)?,
            }
        }
        Ok(self.links.len())
    }
}

/// The links in a table of places, given the name of the place in each row. Returns how many there are.
pub fn of_neighbours(
    sheet: &Sheet,
    names: &BTreeMap<usize, &str>,
    draft: &mut Draft,
    reading: &mut Reading,
) -> Result<usize, Refusal> {
    let map = draft.value()["map"].take();
    let mut linker = Linker::new(sheet, &map, reading);
    for (row, ends) in sheet.each_row(Role::Place, reading, |row, _| linker.link(row, names[&row.number], &[])) {
        if !ends.is_empty() {
            reading.say(row, Role::Place, format!("{}, linked to {}", reading.lines[&row].detail, prose::and(ends)));
        }
    }
    reading.check()?;
    linker.write(draft, false)
}

fn manner(sheet: &Sheet, row: &Row) -> Result<Vec<Value>, Refusal> {
    let mut manner = Vec::new();
    for cell in [Column::Kind, Column::Crossing].into_iter().filter_map(|column| sheet.shown(row, column)) {
        // Programs for drawing graphs say in this column which way an edge runs.
        if !["directed", "undirected", "none", ""].contains(&names::fold(&cell.text).as_str()) {
            let word = word("kind of link", &cell.text, LINK_WORDS)?;
            manner.extend((word != "road").then(|| word.into()));
        }
    }
    let cost = sheet.shown(row, Column::Cost).map(|cell| figures::whole(cell, "cost", COSTS)).transpose()?;
    manner.extend(cost.filter(|&cost| cost > 1).map(Value::from));
    Ok(manner)
}

pub fn import(sheet: &Sheet, draft: &mut Draft, reading: &mut Reading) -> Result<(), Refusal> {
    let (map, from) = (draft.value()["map"].take(), sheet.need(Column::From)?);
    let has_lists = sheet.column(Column::Neighbours).is_some();
    if !has_lists {
        sheet.need(Column::To)?;
    }
    let mut linker = Linker::new(sheet, &map, reading);
    if linker.places.is_grid() {
        refuse!("A grid has no links; paint its roads instead.");
    } else if linker.places.is_empty() {
        refuse!("The map has no places yet; bring those in first.");
    }
    let (lengths, places) = (Lengths::of(sheet, &map, reading), indices(&map["places"]));
    let place = |name: &str| places.get(&names::fold(name)).map(|&index| &map["places"][index]);
    sheet.each_row(Role::Link, reading, |row, reading| {
        let Some(from) = row.shown(from) else { refuse!("a link needs a place at each end.") };
        if names::fold(&from.text) == "total" && linker.places.find(&from.text, false).is_err() {
            reading.say(row.number, Role::LeftOut, "it is a total");
            return Ok(());
        }
        let (from, manner) = (linker.places.find(&from.text, linker.ids_first)?, manner(sheet, row)?);
        let how = |word: &Value| word.as_str().map_or(format!(", counting as {word}"), |word| format!(", {word}"));
        let how: String = manner.iter().map(how).collect();
        let length = lengths.read(row)?;
        match &linker.link(row, from, &Vec::from_iter(manner.into_iter().chain(length.clone())))?[..] {
            [] if has_lists => reading.say(row.number, Role::LeftOut, format!("it gives {from} no neighbours")),
            [] => refuse!("a link needs a place at each end."),
            ends => {
                let both = place(from).zip(place(&ends[0])).filter(|_| ends.len() == 1);
                let (long, doubt) =
                    lengths.shown(length.as_ref(), both.and_then(|both| distances::straight_line(&map, both.into())));
                reading.say(row.number, Role::Link, format!("{from} to {}{how}{long}", prose::and(ends)));
                doubt.into_iter().for_each(|doubt| reading.guess(row.number, doubt));
            }
        }
        Ok(())
    });
    reading.check()?;
    if linker.repeats > 0 {
        let links = prose::count(linker.repeats as i64, "link is", "links are");
        reading.notes.push(format!("{links} given a second time, which changes nothing, as a link runs both ways."));
    }
    reading.summary = prose::count(linker.write(draft, true)? as i64, "link", "links") + ".";
    Ok(())
}
