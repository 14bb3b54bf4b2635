//! Who commands what, from wherever a roster mentions him.

use std::collections::{BTreeMap, BTreeSet};

use galloper_view::{Post, Refusal, names};
use serde_json::{Value, json};

use super::entries::{Entry, Mention};
use super::forces::SideWriter;
use crate::draft::{items, name_of};
use crate::path;
use crate::sheets::vocabulary::grouped;
use crate::sheets::{Column, Reading, Sheet};

/// Whether a column names a commander just once for each formation at this depth: on its first row, or merged down all.
fn is_written_once(entries: &[&Entry], column: usize, depth: usize) -> bool {
    let named = |entry: &Entry| entry.commanders.iter().find(|it| it.column == Some(column)).map(|it| it.is_merged);
    let alike = |a: &&Entry, b: &&Entry| {
        a.side == b.side && a.formations.iter().take(depth).eq(b.formations.iter().take(depth))
    };
    let mut has_rows_below = false;
    let fits = entries.chunk_by(alike).all(|formation| {
        let below: BTreeSet<_> = formation.iter().filter(|it| it.row > formation[0].row).map(|it| named(it)).collect();
        has_rows_below |= named(formation[0]).is_some() && !below.is_empty();
        below.len() <= 1 && !below.contains(&Some(false))
    });
    fits && has_rows_below
}

/// A commander who is written once for a formation commands all of it, and not only the unit beside him.
pub fn find_commands(sheet: &Sheet, entries: &mut [Entry]) {
    for column in sheet.all(Column::Commander).filter(|_| !sheet.is_an_export()) {
        let units: Vec<&Entry> = entries.iter().filter(|entry| entry.troops.is_some()).collect();
        let deepest = units.iter().map(|entry| entry.formations.len()).max().unwrap_or(0);
        let Some(depth) = (1..=deepest).find(|&depth| is_written_once(&units, column, depth)) else { continue };
        for entry in entries.iter_mut().filter(|entry| entry.troops.is_some()) {
            for mention in entry.commanders.iter_mut().filter(|it| it.column == Some(column) && it.depth.is_none()) {
                mention.depth = Some(depth.min(entry.formations.len()));
            }
        }
    }
}

/// The lowest formation that all his rows share, or the one that the roster says.
fn post(mentions: &[(&Entry, &Mention)]) -> Vec<String> {
    let chain = |(entry, mention): &(&Entry, &Mention)| -> Vec<String> {
        let whole = entry.formations.iter().chain(entry.troops.iter().flat_map(|troops| &troops.name));
        let chain: Vec<String> = whole.take(mention.depth.unwrap_or(usize::MAX)).cloned().collect();
        if chain.is_empty() { vec![entry.force.clone()] } else { chain }
    };
    let shared = mentions.iter().map(chain).reduce(|a, b| {
        a.into_iter().zip(b).map_while(|(a, b)| (names::fold(&a) == names::fold(&b)).then_some(a)).collect()
    });
    let (shared, first) = (shared.unwrap_or_default(), mentions[0].0);
    // A force goes by its own name, and so does a unit that is in no formation but that.
    match shared.last() {
        Some(last) if *last == first.force || (first.formations == [first.force.clone()] && first.troops.is_some()) => {
            vec![last.clone()]
        }
        _ => shared,
    }
}

fn rating(name: &str, mentions: &[(&Entry, &Mention)], reading: &mut Reading) -> Option<i64> {
    let mut ratings = mentions.iter().filter_map(|(entry, mention)| Some((mention.rating?, entry.row)));
    let (own, row) = ratings.next()?;
    if let Some((_, other)) = ratings.find(|&(rating, _)| rating != own) {
        let clash = format!("{name} has one rating in row {row} and another in row {other}");
        reading.fault(other, format!("{clash}; make them agree, or take that column as an extra."));
    }
    Some(own).filter(|&rating| rating != 0)
}

/// For the name of each force, formation and unit, which of the entries have troops in it.
fn units_by_name<'a>(entries: &[&'a Entry]) -> BTreeMap<&'a str, BTreeSet<usize>> {
    let mut units = BTreeMap::<&str, BTreeSet<usize>>::new();
    for (number, entry) in entries.iter().enumerate() {
        let Some(troops) = &entry.troops else { continue };
        for name in entry.formations.iter().chain([&entry.force]).chain(&troops.name) {
            units.entry(name).or_default().insert(number);
        }
    }
    units
}

/// Returns how many there are.
pub fn appoint(writer: SideWriter, entries: &[&Entry]) -> Result<usize, Refusal> {
    let SideWriter { draft, index, side, reading } = writer;
    let old = items(&side["commanders"]);
    let old_names: BTreeMap<String, usize> = old.iter().map(|it| names::fold(name_of(it))).zip(0..).collect();
    let old_posts: BTreeMap<&str, usize> =
        old.iter().enumerate().rev().filter_map(|(number, it)| Some((it["of"].as_str()?, number))).collect();
    let units = units_by_name(entries);
    let mentions = entries.iter().flat_map(|&entry| entry.commanders.iter().map(move |it| (entry, it)));
    let listed: BTreeSet<String> = mentions.clone().map(|(_, it)| names::fold(&it.name)).collect();
    let officers = grouped(mentions, |(_, it)| &it.name);
    let mut filled = BTreeSet::new();
    for mentions in &officers {
        let (row, name, post) = (mentions[0].0.row, &mentions[0].1.name, post(mentions));
        let parts: Option<Vec<_>> = post.iter().map(|part| units.get(part.as_str())).collect();
        let parts = parts.unwrap_or_default();
        let fewest = parts.iter().min_by_key(|units| units.len());
        let has_troops =
            fewest.is_some_and(|fewest| fewest.iter().any(|unit| parts.iter().all(|it| it.contains(unit))));
        let of = Some(post.join(Post::JOINT)).filter(|of| !of.is_empty() && has_troops && filled.insert(of.clone()));
        let without = || format!("{name} has no formation that is his alone, and is kept without a command.");
        reading.guess(row, of.as_ref().map_or_else(without, |of| format!("{name} commands {of}.")));
        let relieved = of.as_deref().and_then(|of| old_posts.get(of).copied());
        if let Some(relieved) = relieved.filter(|&it| !listed.contains(&names::fold(name_of(&old[it])))) {
            reading.notes.push(format!("{name} takes the place of {}.", name_of(&old[relieved])));
            draft.set(&path!["sides", index, "commanders", relieved, "of"], &Value::Null)?;
        }
        let officer = json!({"name": name, "of": of, "rating": rating(name, mentions, reading)});
        match old_names.get(&names::fold(name)) {
            Some(&known) => draft.set(&path!["sides", index, "commanders", known], &officer)?,
            None => draft.push(&path!["sides", index, "commanders"], &officer)?,
        }
    }
    Ok(officers.len())
}
