//! Changes to a TOML document that leave it as a person would have written it.

use serde_json::Value as Json;
use toml_edit::{Array, ArrayOfTables, Item, RawString, Table, Value};

use super::Segment;

fn inline(json: &Json) -> Option<Value> {
    Some(match json {
        Json::Null => return None,
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => number.as_i64().map(Value::from).or(number.as_f64().map(Value::from))?,
        Json::String(text) => text.into(),
        Json::Array(items) => items.iter().filter_map(inline).collect(),
        Json::Object(entries) => entries.iter().filter_map(|(key, value)| Some((key, inline(value)?))).collect(),
    })
}

fn table(json: &Json) -> Option<Table> {
    Some(json.as_object()?.iter().filter_map(|(key, value)| Some((key, inline(value)?))).collect())
}

/// What is at `path`, with tables made on the way to it.
fn reach<'a>(mut item: &'a mut Item, path: &[Segment]) -> Option<&'a mut Item> {
    for (depth, step) in path.iter().enumerate() {
        let is_headed = item.is_table() && (depth < 2 || path[0] == "rules".into());
        item = match step {
            Segment::Index(index) => item.get_mut(*index)?,
            Segment::Key(key) => item.get_mut(key)?,
        };
        if item.is_none() && is_headed && depth + 1 < path.len() {
            let mut implied = Table::new();
            implied.set_implicit(true);
            *item = implied.into();
        }
    }
    Some(item)
}

fn text(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

/// The lines of a gap that may hold comments, which are all but its last.
fn comments(gap: &str) -> &str {
    gap.rfind('\n').filter(|_| gap.contains('#')).map_or("", |end| &gap[..end])
}

/// The comments before an item stay where they are, as one may be about the item before.
fn remove_from(list: &mut Array, index: usize) {
    let removed = list.remove(index);
    let (before, after) = (text(removed.decor().prefix()), text(removed.decor().suffix()));
    match list.get_mut(index) {
        Some(next) => {
            let own = text(next.decor().prefix());
            let gap = if own.contains('\n') { format!("{}{own}", comments(before)) } else { before.to_owned() };
            next.decor_mut().set_prefix(gap);
        }
        None => list.set_trailing(format!("{}{after}{}", comments(before), text(Some(list.trailing())))),
    }
}

pub fn set(root: &mut Item, path: &[Segment], json: &Json) -> Option<()> {
    let (last, way) = path.split_last()?;
    let Some(mut value) = inline(json) else {
        let step = |item, step: &Segment| match step {
            Segment::Index(index) => Item::get(item, *index),
            Segment::Key(key) => Item::get(item, key),
        };
        if path.iter().try_fold(&*root, step).is_some() {
            match (reach(root, way)?, last) {
                (Item::ArrayOfTables(tables), Segment::Index(index)) => drop(tables.remove(*index)),
                (parent, Segment::Index(index)) => remove_from(parent.as_array_mut()?, *index),
                (parent, Segment::Key(key)) => drop(parent.as_table_like_mut()?.remove(key)),
            }
        }
        return Some(());
    };
    let is_headed =
        reach(root, path).is_some() && reach(root, way)?.is_table() && (path.len() == 1 || path[0] == "rules".into());
    let item = reach(root, path)?;
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item =
        table(json).filter(|_| item.is_table() || (is_headed && !item.is_value())).map_or(value.into(), Item::Table);
    Some(())
}

pub fn push(root: &mut Item, path: &[Segment], json: &Json) -> Option<()> {
    let item = reach(root, path)?;
    if item.is_none() {
        *item = if path.len() == 1 { ArrayOfTables::new().into() } else { Array::new().into() };
    }
    if let Some(tables) = item.as_array_of_tables_mut() {
        tables.push(table(json)?);
        return Some(());
    }
    let (list, value) = (item.as_array_mut()?, inline(json)?);
    if !value.is_inline_table() && !value.is_array() {
        list.push(value);
        return Some(());
    }
    let indent = "  ".repeat(path.len().div_ceil(2) - usize::from(path.len() > 2));
    let gap = format!("{}\n{indent}", comments(text(Some(list.trailing()))));
    list.push_formatted(value.decorated(gap, ""));
    list.set_trailing_comma(true);
    list.set_trailing(format!("\n{}", &indent[2..]));
    Some(())
}
