//! Whether a line is an order, or was meant for one.

use std::collections::BTreeSet;

use galloper_view::{Effect, SeatId, SlotKind, names, parse};

use super::Reader;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    /// It ends in the writer's own words, which could go on.
    Letter,
    /// It changes what later lines can name, as splitting an army does.
    Immediate,
    Other,
}

/// How much a line that cannot be read looks like an order.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Likeness {
    None,
    /// It names a force or a place, or has a colon as a letter does.
    Slight,
    Close,
}

/// The words that a seat's orders are made of.
pub(super) struct Vocabulary {
    verbs: Vec<String>,
    own_forces: Vec<String>,
    /// Places and forces.
    on_the_map: Vec<String>,
    /// Seats and types of unit.
    others: Vec<String>,
}

/// Each word folded, with a space on both sides, so that a name is found only as whole words.
fn spaced(text: &str) -> String {
    let words = text.split([' ', ',', ':', ';']).map(names::fold).filter(|word| !["", "the"].contains(&word.as_str()));
    words.fold(" ".into(), |all, word| all + &word + " ")
}

/// A line as the parser is to have it.
pub(super) fn as_order(line: &str) -> String {
    let line = parse::lines(line).pop().unwrap_or_default();
    let bare = line.trim_end_matches(['.', '!']).strip_suffix(" please").or(line.strip_prefix("Please "));
    bare.filter(|_| !line.contains(':')).map_or(line.as_str(), |bare| bare.trim_end_matches(',')).into()
}

impl Reader<'_> {
    pub(super) fn kind(&self, seat: SeatId, line: &str) -> Option<Kind> {
        let line = Some(as_order(line)).filter(|line| !line.is_empty() && !line.starts_with('#'))?;
        let last = parse::orders(&self.seats[seat.index()].view, &self.verbs, &line).ok()?.pop()?;
        let verb = self.verbs.iter().find(|verb| last.is(verb))?;
        Some(match (verb.slots.last().map(|slot| slot.kind), verb.effect) {
            (Some(SlotKind::Text), _) => Kind::Letter,
            (_, Effect::Immediate | Effect::Move) => Kind::Immediate,
            _ => Kind::Other,
        })
    }

    /// What a line would be from the first seat that could give it.
    pub(super) fn anyones(&self, line: &str) -> Option<Kind> {
        SeatId::all(self.seats.len()).find_map(|seat| self.kind(seat, line))
    }

    /// Whether any line is an order, or very like one, from whichever seat.
    pub fn may_have_orders(&self, text: &str) -> bool {
        SeatId::all(self.seats.len()).any(|seat| {
            let vocabulary = self.vocabulary(seat);
            text.lines().any(|line| vocabulary.likeness(line) == Likeness::Close || self.kind(seat, line).is_some())
        })
    }

    pub(super) fn vocabulary(&self, seat: SeatId) -> Vocabulary {
        let (view, theatre) = (&self.seats[seat.index()].view, self.seats[seat.index()].view.theatre);
        let phrases = self.verbs.iter().flat_map(|verb| verb.phrases);
        let verbs = phrases.filter_map(|phrase| phrase.split(' ').find(|part| !part.contains(['@', '#', '?'])));
        let places = theatre.map.named().map(|place| spaced(theatre.place_name(place)));
        let seats = theatre.seats.iter().map(|seat| spaced(&seat.name));
        Vocabulary {
            verbs: verbs.flat_map(|part| part.split('|')).map(names::fold).filter(|word| word.len() > 2).collect(),
            own_forces: view.commanded().map(|(_, force)| spaced(&force.name)).collect(),
            on_the_map: places.chain(view.forces().map(|(_, force)| spaced(&force.name))).collect(),
            others: seats.chain(theatre.type_ids().map(|id| spaced(&theatre.unit_type(id).name))).collect(),
        }
    }
}

impl Vocabulary {
    /// Give or take a slip. In a short word any slip but two letters swapped makes another word, as "but" of "buy".
    fn is_verb(&self, word: &str) -> bool {
        let letters = |word: &str| word.chars().collect::<BTreeSet<_>>();
        let forms = self.verbs.iter().flat_map(|verb| [verb.as_str(), verb.trim_end_matches('s')]);
        let alike = forms.filter(|verb| verb.get(..2) == word.get(..2) && verb.len().abs_diff(word.len()) <= 1);
        word.len() > 2
            && names::nearest(word, alike.filter(|verb| word.len() > 4 || letters(verb) == letters(word))).is_some()
    }

    pub fn has_verb(&self, line: &str) -> bool {
        spaced(line).split_whitespace().any(|word| self.is_verb(word))
    }

    pub fn has_own_force(&self, line: &str) -> bool {
        let words = spaced(line.trim_end_matches(['.', '!', '?']));
        self.own_forces.iter().any(|force| words.contains(force))
    }

    /// Whether a line begins as an order does, with one of the seat's forces or a verb.
    pub fn opens_like_an_order(&self, line: &str) -> bool {
        let words = spaced(line.trim_start_matches(|letter: char| !letter.is_alphabetic()));
        self.own_forces.iter().any(|force| words.starts_with(force) || spaced(line).starts_with(force))
            || words.split_whitespace().next().is_some_and(|first| self.is_verb(first))
    }

    pub fn likeness(&self, line: &str) -> Likeness {
        let (words, head) = (spaced(line), line.split_once(": ").map(|(head, _)| head));
        let names = |known: &[String]| known.iter().any(|name| name.len() > 2 && words.contains(name));
        let (is_on_the_map, has_figures) = (names(&self.on_the_map), line.contains(char::is_numeric));
        let is_short = words.split_whitespace().count() <= 3;
        let has_objects = is_on_the_map || names(&self.others) || has_figures || head.is_some() || is_short;
        if (self.opens_like_an_order(line) && has_objects) || (is_on_the_map && self.has_verb(line)) {
            Likeness::Close
        } else if is_on_the_map || head.is_some() || (has_figures && (names(&self.others) || self.has_verb(line))) {
            Likeness::Slight
        } else {
            Likeness::None
        }
    }
}
