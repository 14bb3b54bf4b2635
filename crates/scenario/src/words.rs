//! The words that a file may have in certain places, for an editor to offer.

pub fn kinds_of_place() -> Vec<&'static str> {
    first_of(crate::map::SITES)
}

pub fn kinds_of_force() -> Vec<&'static str> {
    first_of(crate::sides::KINDS)
}

/// The kinds of link, and the crossings.
pub fn of_links() -> (Vec<&'static str>, Vec<&'static str>) {
    use crate::map::points::{LINK_WORDS, LinkWord};
    let (kinds, crossings): (Vec<_>, Vec<_>) =
        LINK_WORDS.iter().copied().partition(|(_, word)| matches!(word, LinkWord::Kind(_)));
    (first_of(&kinds), first_of(&crossings))
}

pub fn first_of<T>(choices: &[(&'static str, T)]) -> Vec<&'static str> {
    choices.iter().map(|&(word, _)| word).collect()
}
