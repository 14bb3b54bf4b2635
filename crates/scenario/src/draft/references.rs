//! Things are referred to by name, so a new name or a removal has consequences elsewhere in the file.

use galloper_view::{Refusal, names, refuse};
use serde_json::Value;

use super::{Draft, Step, index_of, name_of};

/// Each list of named things, and where they are referred to. With the thing removed, so is whatever stands before a `!`.
const REFERENCES: [(&str, &[&str]); 5] = [
    ("sides", &["sides * allied_with"]),
    ("counters", &["house_rules * effects * counter"]),
    (
        "map places",
        &[
            "map links * ! 0",
            "map links * ! 1",
            "sides * base",
            "sides * holds *",
            "sides * sites *",
            "sides * forces * at",
            "sides * forces * supplied_from",
        ],
    ),
    ("sides * seats", &["sides * seats * reports_to", "sides * forces * seat"]),
    ("sides * forces", &["sides * commanders * of"]),
];

/// Everything at a pattern of steps, with its path.
fn find<'a>(whole: &'a Value, pattern: &str) -> Vec<(Vec<Step>, &'a Value)> {
    let children = |value: &'a Value| -> Vec<(Step, &'a Value)> {
        match value {
            Value::Array(items) => items.iter().enumerate().map(|(index, item)| (index.into(), item)).collect(),
            Value::Object(entries) => entries.iter().map(|(key, item)| (key.as_str().into(), item)).collect(),
            _ => Vec::new(),
        }
    };
    pattern.split(' ').filter(|&word| word != "!").fold(vec![(Vec::new(), whole)], |found, word| {
        let wanted = word.parse().map_or(word.into(), Step::Index);
        let onward = |(path, value): (Vec<Step>, &'a Value)| {
            let fitting = children(value).into_iter().filter(|(step, _)| word == "*" || *step == wanted);
            fitting.map(|(step, child)| ([&path[..], &[step]].concat(), child)).collect::<Vec<_>>()
        };
        found.into_iter().flat_map(onward).collect()
    })
}

/// What else must be set, in order, once `path` has been set to `value`.
pub fn follow(draft: &Draft, path: &[Step], value: &Value) -> Result<Vec<(Vec<Step>, Value)>, Refusal> {
    let (way, index, is_renamed) = match path {
        [way @ .., Step::Index(index), Step::Key(key)] if key == "name" => (way, *index, true),
        [way @ .., Step::Index(index)] if value.is_null() || value.is_string() => (way, *index, value.is_string()),
        _ => return Ok(Vec::new()),
    };
    let (whole, mut consequences) = (draft.value(), Vec::new());
    for (things, referrers) in REFERENCES {
        let Some((_, list)) = find(&whole, things).into_iter().find(|(own, _)| own == way) else { continue };
        if is_renamed && index_of(list, &names::tidy(name_of(value))?).is_some_and(|twin| twin != index) {
            refuse!("There is already one called {}; choose another name.", name_of(value));
        }
        let old = names::fold(name_of(&list[index]));
        for pattern in referrers {
            let kept =
                pattern.split(' ').take_while(|&word| is_renamed || word != "!").filter(|&word| word != "!").count();
            let found = find(&whole, pattern)
                .into_iter()
                .filter(|(_, name)| name.as_str().map(names::fold).as_ref() == Some(&old));
            consequences.extend(found.map(|(own, _)| (own[..kept].to_vec(), value.clone())));
        }
    }
    // A removal shifts up all that follows it in its list.
    for (own, _) in consequences.iter_mut().filter(|(own, _)| !is_renamed && own.starts_with(way)) {
        if let Some(Step::Index(later)) = own.get_mut(way.len()) {
            *later -= usize::from(*later > index);
        }
    }
    consequences.sort_by(|a, b| b.0.cmp(&a.0));
    consequences.dedup();
    Ok(consequences)
}
