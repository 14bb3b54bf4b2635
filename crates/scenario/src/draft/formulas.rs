//! Names within a house rule's conditions, sums and words.

use std::ops::Range;

use galloper_mechanics::house::{Fact, Kind};
use galloper_view::names::fold;

use crate::house::tokens::{JOINTS, is_a_quote, is_a_word, is_among, tokens};

/// What a formula can speak of.
#[derive(Clone, Copy)]
pub enum Spoken {
    /// It is written bare.
    Counter,
    /// It is written in quotes, and compared with the fact of this name.
    Fact(&'static str),
}

/// The formula with `new` for `old`. With none, it says what is true of a thing that is not there.
pub fn reworded(formula: &str, spoken: Spoken, old: &str, new: Option<&str>) -> String {
    let (tokens, mut changes) = (tokens(formula), Vec::new());
    let is = |token: &Range<usize>, quoted: bool, name: &str| {
        formula[token.clone()].starts_with(is_a_quote) == quoted && fold(&formula[token.clone()]) == fold(name)
    };
    match spoken {
        Spoken::Counter => {
            // A name is a run of words, which a joint such as "of" ends unless it is in the name.
            let word =
                |index: Option<usize>| index.and_then(|index| tokens.get(index)).map_or("", |it| &formula[it.clone()]);
            let is_an_end = |index| !is_a_word(word(index)) || is_among(word(index), &JOINTS);
            for first in (0..tokens.len()).filter(|first| is_an_end(first.checked_sub(1))) {
                let lasts = (first..tokens.len()).take_while(|&last| is_a_word(word(Some(last))));
                let mut spans = lasts
                    .filter(|last| is_an_end(Some(last + 1)))
                    .map(|last| (last, tokens[first].start..tokens[last].end));
                let Some((last, mut span)) = spans.find(|(_, span)| is(span, false, old)) else { continue };
                // With the counter gone, so is whose it was.
                if new.is_none() && is_among(word(Some(last + 1)), &["of", "at"]) {
                    let whose = (last + 2..tokens.len())
                        .take_while(|&next| is_a_word(word(Some(next))) || word(Some(next)).starts_with(is_a_quote));
                    span.end = whose.last().map_or(span.end, |end| tokens[end].end);
                }
                changes.push((span, new.unwrap_or("0").to_owned()));
            }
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
    if let (Spoken::Fact(kind @ ("place" | "side")), Some(new)) = (spoken, new) {
        // These can also stand by themselves, as in `food of 'Gura'`.
        let is_of_its_kind = |word: &str| {
            let fact = Fact::WORDS.iter().find(|(own, _)| own.eq_ignore_ascii_case(word));
            fact.is_none_or(|(_, fact)| matches!(fact.kind(), Kind::Thing(scope) if scope.word() == kind))
        };
        let quoted = if new.contains(['\'', '’']) { format!("\"{new}\"") } else { format!("'{new}'") };
        let is_alone = |index: usize| {
            index == 0
                || !["=", "==", "!=", "has"].contains(&&formula[tokens[index - 1].clone()])
                || index > 1 && is_of_its_kind(&formula[tokens[index - 2].clone()])
        };
        let uses = (0..tokens.len()).filter(|&index| is(&tokens[index], true, old) && is_alone(index));
        changes.extend(uses.map(|index| (tokens[index].clone(), quoted.clone())));
        changes.sort_by_key(|(span, _)| span.start);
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
