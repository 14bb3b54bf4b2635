//! What is asked of the mechanics at every order and moment, gathered once.

use galloper_view::Verb;
use strum::EnumCount;

use crate::AnyMechanic;
use crate::agenda::Cue;

#[derive(Clone, Debug)]
pub struct Index {
    /// A bit for each.
    pub provisions: u64,
    pub verbs: Vec<&'static Verb>,
    /// The mechanic that has each of those.
    pub owners: Vec<usize>,
    /// Those with their owners again, by the length of their keys, which leaves very few to compare.
    by_length: Vec<Vec<(usize, &'static Verb)>>,
    pub cued: [Members; Cue::COUNT],
    pub overhearing: Members,
    /// Those with a verb that a force spends its turn on.
    pub acting: Members,
}

impl Index {
    pub fn of(mechanics: &[AnyMechanic]) -> Self {
        let numbered = || mechanics.iter().enumerate();
        let those =
            |test: &dyn Fn(&AnyMechanic) -> bool| numbered().filter(|(_, it)| test(it)).map(|it| it.0).collect();
        let (verbs, owners): (Vec<&Verb>, Vec<_>) =
            numbered().flat_map(|(owner, it)| it.verbs().iter().map(move |&verb| (verb, owner))).unzip();
        let longest = verbs.iter().map(|verb| verb.key.len()).max().unwrap_or(0);
        let owned = owners.iter().copied().zip(verbs.iter().copied());
        let of_length = |length| owned.clone().filter(|(_, verb)| verb.key.len() == length).collect();
        Self {
            provisions: mechanics.iter().flat_map(AnyMechanic::provides).fold(0, |bits, &it| bits | 1 << it as u8),
            by_length: (0..=longest).map(of_length).collect(),
            verbs,
            owners,
            cued: std::array::from_fn(|cue| those(&|it| it.cues().iter().any(|&own| own as usize == cue))),
            overhearing: those(&AnyMechanic::overhears),
            acting: those(&|it| it.verbs().iter().any(|verb| verb.is_action())),
        }
    }

    pub fn owner(&self, key: &str) -> Option<(usize, &'static Verb)> {
        self.by_length.get(key.len())?.iter().copied().find(|(_, verb)| verb.is(key))
    }

    /// The same, with every mechanic given every moment and order.
    pub fn without_cues(self, mechanics: usize) -> Self {
        let everyone = (0..mechanics).collect();
        Self { cued: [everyone; _], overhearing: everyone, ..self }
    }
}

/// Some of a rulebook's mechanics, by their places in it. They come out in the order in which they act.
#[derive(Clone, Copy, Debug)]
pub struct Members(u128);

const _: () = assert!(AnyMechanic::LISTINGS.len() < u128::BITS as usize);

impl Members {
    pub fn with(self, index: usize) -> Self {
        Self(self.0 | 1 << index)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn starting_at(self, first: usize) -> Self {
        Self(self.0 >> first << first)
    }
}

impl FromIterator<usize> for Members {
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        indices.into_iter().fold(Self(0), Self::with)
    }
}

impl Iterator for Members {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let first = std::num::NonZeroU128::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(first as usize)
    }
}
