//! Names within a house rule's conditions, sums and words.

use std::ops::Range;

use galloper_view::names::fold;

use crate::house::is_letter;

/// What a formula can speak of.
#[derive(Clone, Copy)]
pub enum Spoken {
    /// It is written bare.
    Counter,
    /// It is written in quotes, and compared with the fact of this name.
    Fact(&'static str),
}

fn is_a_quote(letter: char) -> bool {
    "'\"‘’“”".contains(letter)
}

/// Where each name, quotation and sign is. A name may be several words, and nothing here need be well formed.
fn tokens(formula: &str) -> Vec<Range<usize>> {
    let is_a_name = |token: &str| token.starts_with(is_letter) && !["and", "or", "not", "has"].contains(&&*fold(token));
    let (mut tokens, mut start) = (Vec::<Range<usize>>::new(), 0);
    while let Some(first) = formula[start..].chars().next() {
        let (after, is_double) = (start + first.len_utf8(), |mark: char| "\"“”".contains(mark));
        let rest = formula[after..].char_indices();
        let end = match first {
            _ if is_a_quote(first) => {
                let mut closing = rest.filter(|&(_, mark)| is_a_quote(mark) && is_double(mark) == is_double(first));
                closing.next().map_or(formula.len(), |(index, mark)| after + index + mark.len_utf8())
            }
            _ if is_letter(first) => formula[after..].find(|it| !is_letter(it)).map_or(formula.len(), |it| after + it),
            _ => after + usize::from("=!<>".contains(first) && formula[after..].starts_with('=')),
        };
        match tokens.last_mut() {
            _ if first.is_whitespace() => {}
            Some(last) if is_a_name(&formula[last.clone()]) && is_a_name(&formula[start..end]) => last.end = end,
            _ => tokens.push(start..end),
        }
        start = end;
    }
    tokens
}

/// The formula with `new` for `old`. With none, it says what is true of a thing that is not there.
pub fn reworded(formula: &str, spoken: Spoken, old: &str, new: Option<&str>) -> String {
    let (tokens, mut changes) = (tokens(formula), Vec::new());
    let is = |token: &Range<usize>, quoted: bool, name: &str| {
        formula[token.clone()].starts_with(is_a_quote) == quoted && fold(&formula[token.clone()]) == fold(name)
    };
    match spoken {
        Spoken::Counter => {
            let uses = tokens.iter().filter(|token| is(token, false, old));
            changes.extend(uses.map(|token| (token.clone(), new.unwrap_or("0").to_owned())));
        }
        Spoken::Fact(fact) => {
            for [a, sign, b] in tokens.windows(3).map(|three| [&three[0], &three[1], &three[2]]) {
                let sign = formula[sign.clone()].to_lowercase();
                let pair = [[a, b], [b, a]].into_iter().find(|[own, name]| is(own, false, fact) && is(name, true, old));
                let Some([_, name]) = pair.filter(|_| ["=", "==", "!=", "has"].contains(&&*sign)) else { continue };
                changes.push(match new {
                    Some(new) if new.contains(['\'', '’']) => (name.clone(), format!("\"{new}\"")),
                    Some(new) => (name.clone(), format!("'{new}'")),
                    None => (a.start..b.end, if sign == "!=" { "yes" } else { "no" }.into()),
                });
            }
        }
    }
    changes.dedup_by(|later, earlier| later.0.start < earlier.0.end);
    let mut formula = formula.to_owned();
    changes.into_iter().rev().for_each(|(span, words)| formula.replace_range(span, &words));
    formula
}

/// The same for words that have formulas in curly brackets.
pub fn reworded_text(text: &str, spoken: Spoken, old: &str, new: Option<&str>) -> String {
    let piece = |piece: &str| match piece.strip_suffix('}') {
        Some(formula) => reworded(formula, spoken, old, new) + "}",
        None => piece.into(),
    };
    text.split_inclusive(['{', '}']).map(piece).collect()
}
