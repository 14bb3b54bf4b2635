//! Finds what a person means by a name, however he spells it.

use unicode_normalization::UnicodeNormalization;

use crate::{Refusal, prose, refuse};

/// A name without case, accents, spaces or punctuation.
pub fn fold(name: &str) -> String {
    // Reading an order folds every name on the map many times, and most names need no Unicode tables.
    if name.is_ascii() {
        return name.chars().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase()).collect();
    }
    name.nfkd().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// A name with its spaces made plain, if it is one that can be written in an order.
pub fn tidy(written: &str) -> Result<crate::Name, Refusal> {
    const LONGEST: usize = 80;
    let name = written.split_whitespace().collect::<Vec<_>>().join(" ");
    if fold(&name).is_empty() || name.contains(|letter: char| letter == ':' || letter.is_control()) {
        refuse!("A name needs a letter or a figure, and cannot have a colon; choose another.");
    }
    if name.chars().count() > LONGEST {
        refuse!("This name is too long; cut it to {LONGEST} characters.");
    }
    Ok(name.into())
}

/// The known name that `asked` is most likely a slip for.
pub fn nearest<'a>(asked: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let asked = fold(asked);
    let length = asked.chars().count();
    let slips = length.div_ceil(3).min(4);
    // Comparing two names costs the product of their lengths, so those that differ too much in that are left out.
    let alike = known.into_iter().map(|name| (fold(name), name));
    let alike = alike.filter(|(folded, _)| folded.chars().count().abs_diff(length) <= slips);
    let scored = alike.map(|(folded, name)| (strsim::damerau_levenshtein(&asked, &folded), name));
    scored.filter(|&(distance, _)| distance <= slips).min_by_key(|&(distance, _)| distance).map(|(_, name)| name)
}

fn bare(folded: &str) -> &str {
    folded.strip_prefix("the").unwrap_or(folded)
}

/// Whether a name fits, given whole and folded.
type Fits<'a> = &'a dyn Fn(&str, &str) -> bool;

/// The one item called `asked`, or whose name begins so, or ends in those words. An item may be listed again under each of its aliases.
pub fn find<'a, T: Clone + PartialEq>(
    what: &str,
    asked: &str,
    known: impl IntoIterator<Item = (T, &'a str)>,
) -> Result<T, Refusal> {
    let known: Vec<_> = known.into_iter().map(|(item, name)| (item, name, fold(name))).collect();
    let wanted = fold(asked);
    let tests: [Fits; 5] = [
        &|_, name| name == wanted,
        &|_, name| bare(name) == bare(&wanted),
        &|_, name| name.starts_with(&wanted),
        &|_, name| !bare(&wanted).is_empty() && bare(name).starts_with(bare(&wanted)),
        &|whole, name| {
            name.ends_with(&wanted) && whole.match_indices(' ').any(|(space, _)| fold(&whole[space..]) == wanted)
        },
    ];
    for test in tests.iter().filter(|_| !wanted.is_empty()) {
        let mut fits: Vec<_> = known.iter().filter(|(_, name, folded)| test(name, folded)).collect();
        fits.dedup_by(|a, b| a.0 == b.0);
        match fits[..] {
            [] => {}
            [(item, ..)] => return Ok(item.clone()),
            _ => refuse!("\"{asked}\" could be {}; write more of it.", prose::some(fits.iter().map(|fit| fit.1))),
        }
    }
    let names = known.iter().map(|(_, name, _)| *name);
    match nearest(asked, names.clone()) {
        Some(near) => refuse!("There is no {what} called \"{asked}\"; did you mean {near}?"),
        None if known.is_empty() => refuse!("There is no {what} called \"{asked}\", nor any other."),
        None => refuse!("There is no {what} called \"{asked}\"; you can choose {}.", prose::some(names)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn town(asked: &str) -> Result<u8, String> {
        let known = [(0, "Wei-Li"), (1, "Borschka"), (1, "Borshka"), (2, "Bashkent"), (3, "Düna"), (4, "Bash")];
        find("place", asked, known).map_err(|refusal| refusal.0)
    }

    #[test]
    fn ignores_case_accents_and_spacing() {
        assert_eq!(town("wei li"), Ok(0));
        assert_eq!(town("DUNA"), Ok(3));
    }

    #[test]
    fn takes_an_alias_or_a_prefix_that_fits_one() {
        assert_eq!(town("Borshka"), Ok(1));
        assert_eq!(town("bor"), Ok(1));
        assert_eq!(town("Bash"), Ok(4), "a whole name beats a prefix");
    }

    #[test]
    fn explains_a_miss() {
        assert_eq!(town("ba").unwrap_err(), "\"ba\" could be Bashkent or Bash; write more of it.");
        assert_eq!(town("Bashkant").unwrap_err(), "There is no place called \"Bashkant\"; did you mean Bashkent?");
    }
}
