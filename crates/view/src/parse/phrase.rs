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

/// What a stretch of the line is taken for.
#[derive(Clone, Copy)]
pub enum Blank {
    Subject,
    Slot(usize),
}

/// A phrase laid over a line. The ways of cutting a line up are far too many to try, so it first works out which cuts
/// could lead to the end, and then follows only those whose blanks can be read.
pub struct Overlay<'w, 'a> {
    words: &'w Words<'a>,
    parts: Vec<&'static str>,
    /// By part and by the word at which that begins, the most fixed words with which the phrase can be finished.
    best: Vec<Vec<Option<usize>>>,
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

    /// `None` if the phrase cannot cover the line, whatever is in its blanks.
    pub fn under(&self, phrase: &'static str) -> Option<Overlay<'_, 'a>> {
        let parts: Vec<_> = phrase.split(' ').map(|part| part.trim_end_matches([',', ';'])).collect();
        let mut best = vec![vec![None; self.len() + 2]; parts.len() + 1];
        best[parts.len()][self.len()] = Some(0);
        for (index, &part) in parts.iter().enumerate().rev() {
            let mut later = None;
            for at in (0..=self.len()).rev() {
                let (if_empty, if_one_word) = (best[index + 1][at], best[index + 1][at + 1]);
                later = later.max(if_one_word);
                let filled = match is_blank(part) {
                    true => later,
                    false => if_one_word.filter(|_| self.is_fixed(at, part)).map(|fixed| fixed + 1),
                };
                best[index][at] = filled.max(if_empty.filter(|_| is_optional(part)));
            }
        }
        best[0][0].map(|_| Overlay { words: self, parts, best })
    }

    fn is_fixed(&self, at: usize, part: &str) -> bool {
        self.words.get(at).is_some_and(|(_, word)| part.split('|').any(|fixed| is_form_of(word, fixed)))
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

impl<'a> Overlay<'_, 'a> {
    /// The most fixed words that any way of covering the line accounts for.
    pub fn fixed_words(&self) -> usize {
        self.best[0][0].unwrap_or(0)
    }

    /// Where a part that begins `at` can end and leave a way to finish, each with the fixed words that it takes up.
    fn ends(&self, index: usize, at: usize) -> Vec<(usize, usize)> {
        let part = self.parts[index];
        let mut ends: Vec<_> = if is_blank(part) {
            (at + usize::from(!is_optional(part))..=self.words.len()).map(|end| (end, 0)).collect()
        } else {
            let present = self.words.is_fixed(at, part).then_some((at + 1, 1));
            present.into_iter().chain(is_optional(part).then_some((at, 0))).collect()
        };
        ends.retain(|&(end, _)| self.best[index + 1][end].is_some());
        ends
    }

    /// The first of the ways that account for the most fixed words.
    pub fn likeliest(&self) -> Fit<'a> {
        let (mut fit, mut at) = (Fit::default(), 0);
        for (index, part) in self.parts.iter().enumerate() {
            let keeps_up = |&(end, fixed): &(usize, usize)| {
                self.best[index + 1][end].map(|rest| rest + fixed) == self.best[index][at]
            };
            let Some((end, fixed)) = self.ends(index, at).into_iter().find(keeps_up) else { break };
            (fit, at) = (fit.with(part, self.words.span(at..end), fixed), end);
        }
        fit
    }

    /// Every way in which each blank `can_be` what it is taken for.
    pub fn fits(&self, mut can_be: impl FnMut(Blank, &str) -> bool) -> Vec<Fit<'a>> {
        let mut ways = vec![(Fit::default(), 0)];
        for (index, part) in self.parts.iter().enumerate() {
            for (fit, at) in std::mem::take(&mut ways) {
                let blank = if part.starts_with('@') { Blank::Subject } else { Blank::Slot(fit.slots.len()) };
                for (end, fixed) in self.ends(index, at) {
                    let written = self.words.span(at..end);
                    if !is_blank(part) || can_be(blank, written) {
                        ways.push((fit.clone().with(part, written, fixed), end));
                    }
                }
            }
        }
        ways.into_iter().map(|(fit, _)| fit).collect()
    }
}

impl<'a> Fit<'a> {
    fn with(mut self, part: &str, written: &'a str, fixed_words: usize) -> Self {
        match part {
            "@" | "@at" => self.subject = written,
            "#" | "#?" => self.slots.push(written),
            _ => self.fixed_words += fixed_words,
        }
        self
    }
}

fn is_blank(part: &str) -> bool {
    part.starts_with(['@', '#'])
}

fn is_optional(part: &str) -> bool {
    part.starts_with('@') || part.ends_with('?')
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

#[cfg(test)]
mod tests {
    use super::*;

    /// How many stretches of a line are read, where only the force and one place can be.
    fn readings(phrase: &'static str, line: &str) -> usize {
        let (words, mut count) = (Words::of(line), 0);
        words.under(phrase).unwrap().fits(|_, written| {
            count += 1;
            ["", "Eudora"].contains(&written)
        });
        count
    }

    #[test]
    fn the_work_grows_no_faster_than_the_line() {
        for (phrase, start, again) in [
            ("@at marches|moves|goes to #, #?; #?", "march to ", "Eudora then "),
            ("@at marches|moves|goes to #, #?; #?", "", "march to Eudora "),
            ("tell # that # is at #, according to #", "tell ", "Eudora that Eudora is at Eudora according to "),
            ("@ moves|goes|marches to # with #", "", "move to Eudora with "),
        ] {
            for times in [10, 100, 1_000] {
                let line = format!("{start}{}x", again.repeat(times));
                assert!(readings(phrase, &line) <= 3 * Words::of(&line).len(), "{phrase}, {times} times");
            }
        }
    }
}
