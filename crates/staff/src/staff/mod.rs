//! The staff: a commander for any rules, who goes by the mechanics' [`Doctrine`] and their ratings of their offers.
//!
//! He remembers nothing from one prompt to the next, so he can take a seat over at any moment.

mod answering;
mod appreciation;
mod food;
mod landings;
mod marching;
mod sieges;
mod tasks;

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

    /// What a defeat costs him besides the time, in hundredths of a town.
    fn dread(self) -> i64 {
        [70, 10, -20][self as usize]
    }

    /// What keeping a place is worth to him, in percent of what taking it would be.
    fn care(self) -> i64 {
        [100, 70, 40][self as usize]
    }
}

pub struct Staff {
    doctrine: Doctrine,
    temperament: Temperament,
    seed: u64,
    /// What is still to be said in answer to this prompt, last first.
    unsaid: Option<Vec<Order>>,
}

impl Staff {
    /// The seed gives him his whims, so it should stay the same all through a campaign.
    pub fn new(doctrine: Doctrine, temperament: Temperament, seed: [u8; 32]) -> Self {
        let seed = seed[..8].iter().fold(0, |all, &byte| all << 8 | u64::from(byte));
        Self { doctrine, temperament, seed, unsaid: None }
    }

    /// A number under 100 that is always the same for these two things.
    fn whim(&self, a: u32, b: u32) -> i64 {
        let mix = |word: u64| (word ^ word >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((mix(mix(self.seed ^ u64::from(a)) ^ u64::from(b)) >> 32) % 100) as i64
    }
}
