//! A scenario's own `[variants]`, each of which is laid over the rest of the file when it is asked for.

use galloper_view::names;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::node::{Node, Table};

const KEYS: &[&str] = &["does", "rules", "map", "sides"];

/// What is laid on keeps its place in the text, so a fault in it is shown where it was written.
pub fn lay_on(document: &mut DeTable, chosen: &[&str]) {
    let all = document.get("variants").and_then(|all| all.get_ref().as_table()).cloned().unwrap_or_default();
    for (id, variant) in all {
        if let DeValue::Table(mut variant) = variant.into_inner()
            && chosen.iter().any(|asked| names::fold(asked) == names::fold(id.get_ref()))
        {
            variant.remove("does");
            merge_tables(document, variant);
        }
    }
}

fn merge_tables<'a>(old: &mut DeTable<'a>, new: DeTable<'a>) {
    for (key, value) in new {
        match old.get_mut(&key) {
            Some(own) => merge(own, value),
            None => drop(old.insert(key, value)),
        }
    }
}

/// A list is added to, but an entry with the `name` of one that is in it changes that one. A list of numbers is one value.
fn merge<'a>(old: &mut Spanned<DeValue<'a>>, new: Spanned<DeValue<'a>>) {
    let name = |entry: &Spanned<DeValue>| Some(names::fold(entry.get_ref().get("name")?.get_ref().as_str()?));
    match (old.get_mut(), new.get_ref().clone()) {
        (DeValue::Table(old), DeValue::Table(new)) => merge_tables(old, new),
        (DeValue::Array(old), DeValue::Array(new)) if !new.iter().any(|item| item.get_ref().is_integer()) => {
            for entry in new {
                match old.iter_mut().find(|own| name(own).is_some() && name(own) == name(&entry)) {
                    Some(own) => merge(own, entry),
                    None => old.push(entry),
                }
            }
        }
        _ => *old = new,
    }
}

/// Each one's id, and what it does.
pub fn listed(file: &Table) -> Vec<(String, String)> {
    let entry = |node: Node| {
        let does = node.table(KEYS)?.need("does", "does = \"Both sides have a navy.\"")?.text()?;
        Some((node.key().to_owned(), does.to_owned()))
    };
    file.get("variants").map(Node::entries).unwrap_or_default().into_iter().filter_map(entry).collect()
}
