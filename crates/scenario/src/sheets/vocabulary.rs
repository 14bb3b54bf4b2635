//! The words in a cell, and the names and arms that they give.

use galloper_view::{Refusal, names};

use super::cells::Cell;

/// Each arm by its symbol, with whole words that tell it and then beginnings of words. The first that fits is taken,
/// since a horse battery is artillery and foot dragoons are infantry.
const ARMS: [(&str, &str, &str); 8] = [
    (
        "artillery",
        "art arty gun guns gunners bty btry btys pdr pdrs pounder pounders rha rfa",
        "artil batter cannon howitzer mortar rocket catapult ballista",
    ),
    ("engineers", "eng engr engrs", "engineer sapper sapeur pioneer pionier pontoon"),
    ("supply", "train trains", "supply wagon baggage"),
    ("infantry", "foot pied dismounted", ""),
    ("armour", "tank tanks", "armour armor panzer"),
    (
        "cavalry",
        "cav horse sqn sqns ld",
        "caval kavall horsem hussar husar dragoon dragon lancer lancier cuirass kurass uhlan ulan cossack knight mounted cheva carabinier chariot cataphract squadron yeomanry",
    ),
    ("boat", "boat boats", "gunboat ironclad steamer"),
    (
        "infantry",
        "inf line ligne leger bn btn",
        "infant battalion grenadier fusilier musketeer rifle militia landwehr jager pike spear archer",
    ),
];

/// The words of a text, each folded.
pub fn words(text: &str) -> Vec<String> {
    text.split(|letter: char| !letter.is_alphanumeric()).map(names::fold).filter(|word| !word.is_empty()).collect()
}

/// Whether a folded word is in a list that has spaces between its own.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|own| own == word)
}

pub fn tidy(text: &str) -> Result<String, Refusal> {
    Ok(names::tidy(text).map_err(|fault| Refusal(format!("\"{text}\" will not do. {fault}")))?.to_string())
}

pub fn name(cell: Option<&Cell>) -> Result<Option<String>, Refusal> {
    cell.filter(|cell| !["-", "–", "—"].contains(&cell.text.as_str())).map(|cell| tidy(&cell.text)).transpose()
}

pub fn arm(text: &str) -> Option<&'static str> {
    let own = words(text);
    let fits = |whole: &str, stems: &str, word: &str| {
        let word = word.trim_start_matches(|figure: char| figure.is_ascii_digit());
        is_among(word, whole) || stems.split_whitespace().any(|stem| word.starts_with(stem))
    };
    ARMS.iter().find(|(_, whole, stems)| own.iter().any(|word| fits(whole, stems, word))).map(|&(arm, ..)| arm)
}

pub fn names_an_arm(text: &str) -> bool {
    arm(text).is_some()
}

/// As "heavy cavalry" is, and "pdr artillery" is not.
pub fn is_an_arm(text: &str) -> bool {
    let is_a_noun = |word: &String| is_among(word, "infantry cavalry artillery archers batteries tanks engineers");
    words(text).last().is_some_and(is_a_noun) && !text.contains("pdr")
}

/// The items in groups that have the same name, in the order of the file.
pub fn grouped<T>(items: impl IntoIterator<Item = T>, name: impl Fn(&T) -> &str) -> Vec<Vec<T>> {
    let (mut groups, mut indices) = (Vec::new(), std::collections::BTreeMap::new());
    for item in items {
        let index = *indices.entry(names::fold(name(&item))).or_insert(groups.len());
        groups.resize_with(groups.len().max(index + 1), Vec::new);
        groups[index].push(item);
    }
    groups
}
