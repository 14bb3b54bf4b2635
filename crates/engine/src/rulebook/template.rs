//! The blanks in a clause.
//!
//! `{dotted.path}` is a setting, one of a mechanic's `words`, or under `here` a fact of the scenario. `{if path: words}` is
//! kept only if there is such a thing, and `{unless path: words}` only if there is not. Their words can have blanks too.

use galloper_view::prose;
use serde_json::Value;

use super::settings::pointer;

fn is_there(value: &Value) -> bool {
    !(value.is_null() || *value == false || *value == "" || *value == 0 || value.as_array().is_some_and(Vec::is_empty))
}

fn in_words(value: &Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(words) => Some(words.clone()),
        Value::Array(items) => Some(prose::and(items.iter().filter_map(in_words))),
        other => Some(other.to_string()),
    }
}

/// What is in a blank that has just been opened, and what follows it.
fn closed(text: &str) -> Option<(&str, &str)> {
    let mut depth = 1;
    let end = text.find(|letter| {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        depth == 0
    })?;
    Some((&text[..end], &text[end + 1..]))
}

/// `text` with its blanks filled, if `facts` has all that it needs.
pub fn filled(text: &str, facts: &Value) -> Option<String> {
    let Some((before, rest)) = text.split_once('{') else { return Some(text.into()) };
    let (blank, after) = closed(rest)?;
    let fact = |path: &str| facts.pointer(&pointer(path)).unwrap_or(&Value::Null);
    let words = match blank.split_once(':').and_then(|(test, words)| Some((test.split_once(' ')?, words))) {
        Some(((test, path), words)) if is_there(fact(path)) == (test == "if") => filled(words, facts)?,
        Some(_) => String::new(),
        None => in_words(fact(blank))?,
    };
    Some(format!("{before}{words}{}", filled(after, facts)?))
}

/// The paths whose values it may give.
pub fn paths(text: &str) -> impl Iterator<Item = &str> {
    text.split('{').skip(1).filter_map(|rest| rest.split_once('}')).map(|(path, _)| path).filter(|it| !it.contains(':'))
}
