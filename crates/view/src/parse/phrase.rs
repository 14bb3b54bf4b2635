//! Lays a verb's phrase over the words of a line.

use std::ops::Range;

use crate::names::fold;

/// A line cut into words, each folded for comparing.
pub struct Words<'a> {
    text: &'a str,
    words: Vec<(Range<usize>, String)>,
}

/// One way in which a phrase covers a line.
#[derive(Clone, Default)]
pub struct Fit<'a> {
    pub subject: &'a str,
    pub slots: Vec<&'a str>,
    pub fixed_words: usize,
}

impl<'a> Words<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut start = 0;
        let mut words = Vec::new();
        for piece in text.split_inclusive([' ', ',']) {
            let folded = fold(piece);
            if !folded.is_empty() {
                words.push((start..start + piece.trim_end_matches([' ', ',']).len(), folded));
            }
            start += piece.len();
        }
        Self { text, words }
    }

    pub fn len(&self) -> usize {
        self.words.len()
    }

    pub fn text(&self) -> &'a str {
        self.span(0..self.len())
    }

    fn span(&self, range: Range<usize>) -> &'a str {
        match (self.words[range.clone()].first(), self.words[range].last()) {
            (Some(first), Some(last)) => {
                self.text[first.0.start..last.0.end].trim_matches(['.', '!', ';', '"', '“', '”', '‘', '’', '\''])
            }
            _ => "",
        }
    }

    /// What stands before and after the last of `joints`.
    pub fn split_at_last(&self, joints: &[&str]) -> Option<(&'a str, &'a str)> {
        let index = self.words.iter().rposition(|(_, word)| joints.contains(&word.as_str()))?;
        Some((self.span(0..index), self.span(index + 1..self.len())))
    }

    /// What stands after the first word, if that is `word`.
    pub fn after(&self, word: &str) -> Option<&'a str> {
        self.words.first().filter(|(_, first)| first == word).map(|(range, _)| &self.text[range.end..])
    }

    /// The parts of the line between one `joint` and the next.
    pub fn split(&self, joint: &str) -> Vec<&'a str> {
        let ends = (0..=self.len()).filter(|&end| self.words.get(end).is_none_or(|(_, word)| word == joint));
        ends.scan(0, |start, end| Some(self.span(std::mem::replace(start, end + 1)..end)))
            .filter(|part| !part.is_empty())
            .collect()
    }

    /// The items of a list that is joined by commas or by `joints`.
    pub fn items(text: &'a str, joints: &[&str]) -> Vec<&'a str> {
        let mut items = Vec::new();
        for words in text.split([',', ';']).map(Words::of) {
            let mut start = 0;
            for end in 0..=words.len() {
                if words.words.get(end).is_none_or(|(_, word)| joints.contains(&word.as_str())) {
                    items.extend((start < end).then(|| words.span(start..end)));
                    start = end + 1;
                }
            }
        }
        items
    }

    pub fn fits(&self, phrase: &str) -> Vec<Fit<'a>> {
        let mut fits = Vec::new();
        self.extend(&phrase.split(' ').collect::<Vec<_>>(), 0, Fit::default(), &mut fits);
        fits
    }

    fn extend(&self, parts: &[&str], at: usize, fit: Fit<'a>, fits: &mut Vec<Fit<'a>>) {
        let Some((&part, rest)) = parts.split_first() else {
            fits.extend((at == self.len()).then_some(fit));
            return;
        };
        let part = part.trim_end_matches([',', ';']);
        match part {
            "@" | "@at" => {
                for end in at..=self.len() {
                    self.extend(rest, end, Fit { subject: self.span(at..end), ..fit.clone() }, fits);
                }
            }
            "#" | "#?" => {
                for end in at + usize::from(part == "#")..=self.len() {
                    let mut fit = fit.clone();
                    fit.slots.push(self.span(at..end));
                    self.extend(rest, end, fit, fits);
                }
            }
            _ => {
                if self.words.get(at).is_some_and(|(_, word)| part.split('|').any(|fixed| is_form_of(word, fixed))) {
                    self.extend(rest, at + 1, Fit { fixed_words: fit.fixed_words + 1, ..fit.clone() }, fits);
                }
                if part.ends_with('?') {
                    self.extend(rest, at, fit, fits);
                }
            }
        }
    }

    /// How many of the phrase's longer words are in the line, give or take a slip.
    pub fn likeness(&self, phrase: &str) -> usize {
        let near = |fixed: &str| {
            // A slip in the first two letters more often makes another word, as "white" for "write".
            let alike = |word: &str| word.get(..2) == fixed.get(..2) && strsim::damerau_levenshtein(word, fixed) <= 1;
            self.words.iter().any(|(_, word)| alike(word))
        };
        phrase.split(' ').filter(|part| spellings(part).any(|fixed| fixed.len() > 3 && near(&fixed))).count()
    }
}

fn spellings(part: &str) -> impl Iterator<Item = String> + '_ {
    part.split('|').map(fold)
}

/// Whether `word` is `fixed` once that is folded, or its imperative: "move" for "moves", "march" for "marches".
fn is_form_of(word: &str, fixed: &str) -> bool {
    // Nearly all differ in their first letter, and folding each would be most of the cost of reading an order.
    let initial = |word: &str| word.bytes().find(u8::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase());
    initial(word) == initial(fixed)
        && fold(fixed)
            .strip_prefix(word)
            .is_some_and(|ending| ending.is_empty() || (word.len() > 2 && ["s", "es"].contains(&ending)))
}
