//! Lays a scenario's changes over its rulebook, and borrows from the others whatever mechanics that one lacks.

use galloper_engine::Listing;
use toml::{Table, Value};

use super::scaling::Scale;

/// A rulebook's id and its TOML.
pub type BundledRulebook<'a> = (&'a str, &'a str);

/// The keys of a rulebook that are not concerns.
pub const GENERAL: [&str; 10] = [
    "title",
    "credit",
    "tabletop",
    "small_tabletop",
    "measure",
    "currency",
    "last_turn",
    "map_look",
    "units",
    "clauses",
];

/// A mechanic that comes from another rulebook, and the whole of that one.
pub type Loan = (&'static Listing, Table);

/// A rulebook's settings with a scenario's `changes` laid over them, unchecked.
pub fn laid_over(rulebook: &str, changes: Table, rulebooks: &[BundledRulebook]) -> Table {
    let original = in_own_measure(rulebook.parse().unwrap_or_default(), &changes);
    let mut book = original.clone();
    lay_over(&mut book, changes);
    borrow(&mut book, &original, rulebooks);
    book
}

/// A rulebook with its numbers in whatever measure a scenario's `changes` count in.
pub fn in_own_measure(mut book: Table, changes: &Table) -> Table {
    let mut changed = book.clone();
    lay_over(&mut changed, changes.clone());
    if let Some(scale) = Scale::between(&book, &changed) {
        Listing::all().for_each(|mechanic| scale.apply(mechanic, &mut book));
    }
    book
}

/// Naming another mechanic for a concern that has only one puts it in the old one's place.
pub fn lay_over(book: &mut Table, changes: Table) {
    for (key, change) in changes {
        let takes_one = !GENERAL.contains(&key.as_str()) && !Listing::is_a_list(&key);
        if let (true, Some(Value::Table(old)), Value::Table(new)) = (takes_one, book.get_mut(&key), &change) {
            old.retain(|name, _| new.contains_key(name) || !new.values().any(Value::is_table));
        }
        overlay(book, key, change);
    }
}

fn overlay(table: &mut toml::Table, key: String, change: Value) {
    match (table.get_mut(&key), change) {
        (Some(_), Value::String(word)) if word == "none" && !GENERAL.contains(&key.as_str()) => {
            drop(table.remove(&key))
        }
        (Some(Value::Table(old)), Value::Table(new)) => {
            new.into_iter().for_each(|(key, change)| overlay(old, key, change))
        }
        (_, change) => drop(table.insert(key, change)),
    }
}

pub fn settings<'a>(book: &'a Table, mechanic: &Listing) -> Option<&'a Value> {
    book.get(mechanic.concern())?.get(mechanic.kind()).filter(|settings| settings.is_table())
}

/// A mechanic that the `original` has not got starts from its settings in the first rulebook that has, scaled to
/// the measure of this one.
pub fn borrow(book: &mut Table, original: &Table, rulebooks: &[BundledRulebook]) -> Vec<Loan> {
    let wanted: Vec<_> =
        Listing::all().filter(|it| settings(book, it).is_some() && settings(original, it).is_none()).collect();
    // The last turn of one calendar is no turn of another.
    if wanted.iter().any(|it| it.concern() == "calendar") {
        book.remove("last_turn");
    }
    let lenders: Vec<Table> =
        rulebooks.iter().filter(|_| !wanted.is_empty()).filter_map(|(_, text)| text.parse().ok()).collect();
    let mut borrow = |mechanic: &'static Listing| {
        let mut lender = lenders.iter().find(|lender| settings(lender, mechanic).is_some())?.clone();
        if let Some(scale) = Scale::between(&lender, book) {
            scale.apply(mechanic, &mut lender);
        }
        let usual = settings(&lender, mechanic)?;
        let concern = book.get_mut(mechanic.concern())?.as_table_mut()?;
        let own = concern.insert(mechanic.kind().into(), usual.clone())?;
        overlay(concern, mechanic.kind().into(), own);
        let lent = |key: &str| Some((key.to_owned(), lender.get(key)?.clone()));
        match mechanic.concern() {
            "calendar" => book.extend(lent("last_turn")),
            "economy" | "works" if !book.contains_key("currency") => book.extend(lent("currency")),
            _ => {}
        }
        Some((mechanic, lender))
    };
    wanted.into_iter().filter_map(&mut borrow).collect()
}

/// The paths of the settings that are not as their authors had them.
pub fn changes(book: &Table, original: &Table, loans: &[Loan]) -> Vec<String> {
    let of_mechanic = |mechanic: &'static Listing| {
        let home = loans.iter().find(|(own, _)| own.name == mechanic.name).map_or(original, |(_, lender)| lender);
        Some(differences(mechanic.name, settings(book, mechanic)?, Some(settings(home, mechanic)?)))
    };
    let types = original.get("units").and_then(Value::as_table).into_iter().flatten();
    let of_types = types.filter_map(|(name, usual)| {
        Some(differences(&format!("units.{name}"), book.get("units")?.get(name)?, Some(usual)))
    });
    Listing::all().filter_map(of_mechanic).chain(of_types).flatten().collect()
}

fn differences(path: &str, own: &Value, usual: Option<&Value>) -> Vec<String> {
    match (own, usual) {
        _ if Some(own) == usual => Vec::new(),
        (Value::Table(own), Some(usual)) => {
            own.iter().flat_map(|(key, own)| differences(&format!("{path}.{key}"), own, usual.get(key))).collect()
        }
        (Value::Array(own), Some(Value::Array(usual))) if own.len() == usual.len() => (0..own.len())
            .flat_map(|index| differences(&format!("{path}.{index}"), &own[index], usual.get(index)))
            .collect(),
        _ => vec![path.into()],
    }
}
