//! The staff: a commander for any rules, who goes by the mechanics' [`Doctrine`] and their ratings of their offers.
//!
//! He remembers nothing from one prompt to the next, so he can take a seat over at any moment.

mod answering;
mod appreciation;
mod danger;
mod diplomacy;
mod directive;
mod distances;
mod food;
mod ideas;
mod landings;
mod marching;
mod objectives;
mod regrouping;
mod sieges;
mod tasks;

pub use appreciation::power;
pub use directive::Directive;
use galloper_view::{Doctrine, Order};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Temperament {
    Cautious,
    #[default]
    Steady,
    Bold,
}

impl Temperament {
    pub const ALL: [Self; 3] = [Self::Cautious, Self::Steady, Self::Bold];

    pub fn word(self) -> &'static str {
        ["cautious", "steady", "bold"][self as usize]
    }

    pub fn named(asked: &str) -> Result<Self, galloper_view::Refusal> {
        galloper_view::names::find("temperament", asked, Self::ALL.map(|it| (it, it.word())))
    }

    /// The power that he wants for an attack, in percent of the enemy's.
    fn odds(self) -> i64 {
        [140, 95, 70][self as usize]
    }

    /// The enemy's power, in percent of his own, before which he falls back.
    fn hopeless_odds(self) -> i64 {
        [160, 200, 300][self as usize]
    }

    /// What a defeat costs him besides the time, in hundredths of a town.
    fn dread(self) -> i64 {
        [70, 10, -20][self as usize]
    }

    /// What keeping a place is worth to him, in percent of what taking it would be.
    fn care(self) -> i64 {
        [100, 70, 40][self as usize]
    }
}

#[derive(Clone)]
pub struct Staff {
    doctrine: Doctrine,
    temperament: Temperament,
    seed: u64,
    /// A later one overrides an earlier.
    directives: Vec<Directive>,
    /// He has made two forces one in answer to this prompt, and so will not split them again.
    has_joined: bool,
    /// What is still to be said in answer to this prompt, last first.
    unsaid: Option<Vec<Order>>,
}

impl Staff {
    /// The seed gives him his whims, so it should stay the same all through a campaign.
    pub fn new(doctrine: Doctrine, temperament: Temperament, seed: [u8; 32]) -> Self {
        let seed = seed[..8].iter().fold(0, |all, &byte| all << 8 | u64::from(byte));
        Self { doctrine, temperament, seed, directives: Vec::new(), has_joined: false, unsaid: None }
    }

    /// The same man in another mood, and under orders.
    pub fn directed(&self, temperament: Temperament, directives: Vec<Directive>) -> Self {
        Self { temperament, directives, has_joined: false, unsaid: None, ..self.clone() }
    }

    pub fn temperament(&self) -> Temperament {
        self.temperament
    }

    pub fn doctrine(&self) -> &Doctrine {
        &self.doctrine
    }

    /// A number under 100 that is always the same for these two things.
    fn whim(&self, a: u32, b: u32) -> i64 {
        let mix = |word: u64| (word ^ word >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((mix(mix(self.seed ^ u64::from(a)) ^ u64::from(b)) >> 32) % 100) as i64
    }
}
