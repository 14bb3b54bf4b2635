//! Cuts a house rule's condition or sum into words, quotations and signs. Nothing here need be well formed.

use std::ops::Range;

/// These end a name, and no name has one in it.
pub const KEYWORDS: [&str; 4] = ["and", "or", "not", "has"];
/// These end a name too, unless it is a counter's that has one in it.
pub const JOINTS: [&str; 4] = ["of", "at", "within", "where"];

pub fn is_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

pub fn is_a_quote(letter: char) -> bool {
    "'\"‘’“”".contains(letter)
}

pub fn is_among(token: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(token))
}

/// Whether it can be a part of a name.
pub fn is_a_word(token: &str) -> bool {
    token.starts_with(is_letter) && !is_among(token, &KEYWORDS)
}

/// Where each is.
pub fn tokens(formula: &str) -> Vec<Range<usize>> {
    let (mut tokens, mut start) = (Vec::new(), 0);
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
        tokens.extend((!first.is_whitespace()).then_some(start..end));
        start = end;
    }
    tokens
}
