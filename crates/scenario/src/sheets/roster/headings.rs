//! Rows that name the side or the formation of those below them.

use galloper_view::names::fold;
use serde_json::Value;

use crate::draft::{items, name_of};
use crate::sheets::columns::level;
use crate::sheets::{is_among, words};

/// The rank of an army, and of the lowest level that is more often a formation than a unit.
const ARMY: usize = 0;
const BRIGADE: usize = 4;
const GROUPS: &str = "reserve reserves column guard garde vanguard rearguard avantgarde centre center flank \
    detachment garrison group gruppe kampfgruppe command force fleet troops";

#[derive(Clone, Debug, Default)]
pub struct Heading {
    /// Where it is written.
    pub column: usize,
    pub name: String,
    pub commander: Option<String>,
}

/// The level that a name such as "1st Division" speaks of. "Corps Artillery" is no corps.
pub fn rank(name: &str) -> Option<usize> {
    let own = words(name);
    let of = |word: &String| match word.as_str() {
        "armee" => Some(ARMY),
        word if word.ends_with("korps") => level("corps"),
        // These begin as levels do.
        "arm" | "win" | "cor" | "bri" | "bat" | "com" => None,
        word => level(word),
    };
    match &own[..] {
        [_, second] if is_among(second, "artillery cavalry troops reserve assets engineers") => None,
        _ => own.iter().filter_map(of).max(),
    }
}

pub fn names_a_formation(name: &str) -> bool {
    let is_a_group = |word: &String| is_among(word, GROUPS) || level(word).is_some_and(|rank| rank <= BRIGADE);
    rank(name).map_or_else(|| words(name).iter().any(is_a_group), |rank| rank <= BRIGADE)
}

pub fn names_an_army(name: &str) -> bool {
    rank(name) == Some(ARMY) || words(name).iter().any(|word| is_among(word, "forces side allies"))
}

/// As "FRENCH" is, and "VIII" and "KGL" are not.
pub fn is_in_capitals(name: &str) -> bool {
    !name.contains(char::is_lowercase)
        && name.contains(|letter: char| letter.is_uppercase() && !"IVXL".contains(letter))
        && !name.contains(|letter: char| letter.is_ascii_digit())
}

/// The side of the scenario that a heading such as "French" or "The French Army" speaks of.
pub fn known_side<'a>(text: &str, sides: &'a Value) -> Option<&'a str> {
    let is_it = |name: &str| fold(name) == fold(text) || (names_an_army(text) && words(text).contains(&fold(name)));
    let mut fits =
        items(sides).iter().filter(|side| is_it(name_of(side)) || side["faction"].as_str().is_some_and(is_it));
    fits.next().filter(|_| fits.next().is_none()).map(name_of)
}

/// The side that a title such as "French Army of Germany 1809" gives.
pub fn side_in_title<'a>(title: &'a str, sides: &'a Value) -> Option<&'a str> {
    let own: Vec<&str> = title.split_whitespace().skip_while(|word| fold(word) == "the").collect();
    known_side(title, sides).or(match own[..] {
        [side, army, ..] if is_among(&fold(army), "army forces") && side.starts_with(char::is_uppercase) => Some(side),
        _ => None,
    })
}

impl Heading {
    /// Reads "III Corps", "III Corps (Davout)" or "III Corps: Davout".
    pub fn read(column: usize, text: &str) -> Self {
        let text = text.trim_end_matches(':').trim();
        let in_brackets = text.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
        let after_a_joint = [":", " - ", " – ", " — ", " under ", ", "]
            .iter()
            .find_map(|joint| text.split_once(joint))
            .filter(|(name, rest)| names_a_formation(name) && !names_a_formation(rest));
        let is_a_person = |name: &str| {
            name.contains(char::is_uppercase) && !name.contains(|letter: char| letter.is_ascii_digit() || letter == ':')
        };
        match in_brackets.or(after_a_joint).filter(|(name, rest)| !name.trim().is_empty() && is_a_person(rest)) {
            Some((name, commander)) => {
                Self { column, name: name.trim().into(), commander: Some(commander.trim().into()) }
            }
            None => Self { column, name: text.replace(':', ""), commander: None },
        }
    }
}

/// The formations that headings have opened, from the highest down.
#[derive(Default)]
pub struct OpenFormations(pub Vec<String>);

impl OpenFormations {
    /// Opens headings that stand one straight under another, each of which is within the one before unless it is as high.
    pub fn open(&mut self, name: String, is_first_of_run: bool, run: usize) {
        let own = rank(&name);
        let peer = own.and_then(|own| self.0.iter().position(|open| rank(open).is_some_and(|its| its >= own)));
        let under_a_higher = own.and(self.0.iter().rposition(|open| rank(open).is_some())).map(|index| index + 1);
        let for_the_first = under_a_higher.unwrap_or(self.0.len().saturating_sub(run));
        let kept = peer.unwrap_or(if is_first_of_run { for_the_first } else { self.0.len() });
        self.0.truncate(kept);
        self.0.push(name);
    }
}
