//! Orders of battle: the formations that a unit belongs to, and the officers who command them.

use serde::{Deserialize, Serialize};

use crate::{Name, Refusal, SideId, Term, Unit, names, prose, refuse, term};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fate {
    #[default]
    Fit,
    Wounded,
    Killed,
    Captured,
}

impl Fate {
    pub const ALL: [Self; 4] = [Self::Fit, Self::Wounded, Self::Killed, Self::Captured];
    pub const TERMS: &[Term] =
        &[term!(fit = "fit"), term!(wounded = "wounded"), term!(killed = "killed"), term!(captured = "captured")];

    pub fn word(self) -> &'static str {
        Self::TERMS[self as usize].words()
    }

    pub fn named(asked: &str) -> Result<Self, Refusal> {
        names::find("fate", asked, Self::ALL.map(|fate| (fate, fate.word())))
    }
}

/// A force by its name, or a formation or unit by its own after those of all that it belongs to.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Post(pub Vec<Name>);

impl Post {
    pub const JOINT: &str = " / ";

    /// Every post in a force, given each unit's [`chain`](Unit::chain).
    pub fn all_in(force: &Name, chains: impl IntoIterator<Item = Vec<Name>>) -> Vec<Self> {
        let mut posts = vec![Self(vec![force.clone()])];
        for chain in chains {
            for post in (1..=chain.len()).map(|depth| Self(chain[..depth].to_vec())) {
                posts.extend((!posts.contains(&post)).then_some(post));
            }
        }
        posts
    }

    /// Reads "1st Brigade", or "2nd Division / 1st Brigade" where there are several.
    pub fn find(asked: &str, posts: &[Self]) -> Result<Self, Refusal> {
        let wanted: Vec<String> = asked.split(Self::JOINT).map(names::fold).collect();
        let ends_so = |post: &&Self| {
            post.0.len() >= wanted.len()
                && post.0.iter().rev().zip(wanted.iter().rev()).all(|(name, word)| names::fold(name) == *word)
        };
        let mut fits: Vec<&Self> = posts.iter().filter(ends_so).collect();
        fits.sort_by_key(|&post| (post.0.len(), post));
        fits.dedup();
        match fits[..] {
            [] => names::find("force, formation or unit", asked, posts.iter().map(|post| (post, post.name()))).cloned(),
            [post, ref others @ ..] if others.is_empty() || post.0.len() == wanted.len() => Ok(post.clone()),
            _ => refuse!("\"{asked}\" could be {}; write it so.", prose::some(fits.iter().map(ToString::to_string))),
        }
    }

    pub fn name(&self) -> &str {
        self.0.last().map_or("", |name| name)
    }

    pub fn is_force(&self, force: &str) -> bool {
        matches!(&self.0[..], [only] if **only == *force)
    }
}

impl std::fmt::Display for Post {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0.join(Self::JOINT))
    }
}

/// A named commander on the roster, who need not be a player's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Officer {
    pub name: Name,
    pub side: SideId,
    pub rating: i8,
    /// One who has fallen keeps it until another is given it.
    pub post: Option<Post>,
    pub fate: Fate,
}

impl Officer {
    pub const RATINGS: std::ops::RangeInclusive<i64> = -9..=9;

    pub fn is_active(&self) -> bool {
        matches!(self.fate, Fate::Fit | Fate::Wounded)
    }

    /// Such as "Ney (+2, wounded)".
    pub fn described(&self) -> String {
        let fate = if self.fate == Fate::Fit { String::new() } else { format!(", {}", self.fate.word()) };
        format!("{} ({:+}{fate})", self.name, self.rating).replace("(+0", "(0")
    }
}

impl Unit {
    pub fn formations(&self) -> &[Name] {
        self.card.as_ref().map_or(&[], |card| &card.formations)
    }

    /// Its formations, and then itself.
    pub fn chain(&self) -> Vec<Name> {
        [self.formations(), std::slice::from_ref(&self.name)].concat()
    }

    /// Such as "quality: veteran".
    pub fn notes(&self) -> impl Iterator<Item = String> + '_ {
        self.card.iter().flat_map(|card| &card.notes).map(|(heading, note)| format!("{heading}: {note}"))
    }
}
