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
mod maxim;
mod objectives;
mod regrouping;
mod sieges;
mod tasks;
mod temperament;

pub use appreciation::power;
pub use directive::Directive;
use galloper_view::{Doctrine, Name, Order, Turn};
pub use maxim::Maxim;
pub use temperament::Temperament;

#[derive(Clone)]
pub struct Staff {
    doctrine: Doctrine,
    temperament: Temperament,
    seed: u64,
    maxims: Vec<Maxim>,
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
        Self {
            doctrine,
            temperament,
            seed,
            maxims: Vec::new(),
            directives: Vec::new(),
            has_joined: false,
            unsaid: None,
        }
    }

    /// The same man under orders, having taken up or given up some maxims.
    pub fn directed(&self, changes: &[Maxim], directives: Vec<Directive>) -> Self {
        let mut staff = Self { directives, has_joined: false, unsaid: None, ..self.clone() };
        changes.iter().for_each(|maxim| staff.change(maxim));
        staff
    }

    pub fn maxims(&self) -> &[Maxim] {
        &self.maxims
    }

    /// The place that the whole army is to make for.
    pub fn goal(&self) -> Option<&Name> {
        self.maxims.iter().find_map(|maxim| if let Maxim::MakeFor(place) = maxim { Some(place) } else { None })
    }

    fn is_biding(&self, now: Turn) -> bool {
        self.maxims.iter().any(|maxim| matches!(maxim, Maxim::Bide(_)) && !maxim.has_lapsed(now))
    }

    fn holds_to(&self, maxim: &Maxim) -> bool {
        self.maxims.contains(maxim)
    }

    /// He gives it up if he holds to it, and otherwise takes it up in place of any of its kind.
    fn change(&mut self, maxim: &Maxim) {
        let is_new = !self.holds_to(maxim);
        self.maxims.retain(|held| std::mem::discriminant(held) != std::mem::discriminant(maxim));
        self.maxims.extend(is_new.then(|| maxim.clone()));
        if let Maxim::Be(temperament) = maxim {
            self.temperament = *temperament;
        }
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
