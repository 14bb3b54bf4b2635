//! The staff: a commander for any rules, who goes by the mechanics' [`Doctrine`] and their ratings of their offers.
//!
//! He remembers nothing from one prompt to the next, so he can take a seat over at any moment.

mod appreciation;
mod food;
mod marching;
mod sieges;
mod tasks;

use appreciation::Appreciation;
use galloper_view::{Doctrine, Handle, Offer, Order, OrderBook, Purpose, Source, Stage, View};

use crate::{Commander, rating};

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
    /// The seed gives him his fancies, so it should stay the same all through a campaign.
    pub fn new(doctrine: Doctrine, temperament: Temperament, seed: [u8; 32]) -> Self {
        Self {
            doctrine,
            temperament,
            seed: seed[..8].iter().fold(0, |all, &byte| all << 8 | u64::from(byte)),
            unsaid: None,
        }
    }

    /// A number under 100 that is always the same for these two things.
    fn whim(&self, a: u32, b: u32) -> i64 {
        let mix = |word: u64| (word ^ word >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((mix(mix(self.seed ^ u64::from(a)) ^ u64::from(b)) >> 32) % 100) as i64
    }

    /// The offers with one purpose that could be carried out straight away.
    fn offers(&self, view: &View, book: &dyn OrderBook, purpose: Purpose, force: Option<Handle>) -> Vec<Offer> {
        if self.doctrine.verbs.iter().all(|(own, _)| *own != purpose) {
            return Vec::new();
        }
        let mut offers = book.offers_of(&View { focus: force, ..*view }, &|verb| self.doctrine.serves(purpose, verb));
        offers.retain(|offer| !offer.then);
        offers
    }

    fn at_table(&self, view: &View, book: &dyn OrderBook) -> Option<Order> {
        let mut count = 0;
        rating::at_table(&book.offers_of(view, &|verb| verb.effect.is_immediate()), |offer, first| {
            let is_attack =
                self.doctrine.serves(Purpose::March, offer.verb) && first.is_some_and(|it| it.note.is_some());
            count += 1;
            100 * (first.map_or(0, |it| it.worth) + i32::from(is_attack) * 3 * (self.temperament as i32 - 1))
                + self.whim(view.clock.turn.0, count) as i32
        })
    }

    /// He writes to his superior when he has seen the enemy for himself, and every few turns besides.
    fn report(&self, view: &View, book: &dyn OrderBook) -> Option<Order> {
        const EVERY: u32 = 9;
        let today = view.clock.turn.0;
        let foes = view
            .forces()
            .map(|(_, force)| force)
            .filter(|force| !view.is_friend(force.side))
            .map(|force| (force.seen, &force.source));
        let mut sightings = foes.chain(view.contacts().map(|contact| (contact.seen, &contact.source)));
        let has_news = sightings.any(|(seen, source)| {
            seen.0.0 + 1 == today && matches!(source, Source::Scouts | Source::Battle | Source::Pickets)
        });
        view.knowledge.command.superior.filter(|_| has_news || today % EVERY == EVERY - 1)?;
        rating::fill(self.offers(view, book, Purpose::Report, None).first()?, None).map(|(_, order)| order)
    }
}

impl Commander for Staff {
    fn next_order(&mut self, view: &View, book: &dyn OrderBook) -> Option<Order> {
        match view.stage()? {
            Stage::Table => return self.at_table(view, book),
            Stage::Rest => return rating::worthwhile(&self.offers(view, book, Purpose::Outlay, None)),
            Stage::Deployment | Stage::Orders => {}
        }
        if self.unsaid.is_none() {
            let appreciation = Appreciation::of(self, view, book);
            let orders = if view.stage() == Some(Stage::Deployment) {
                appreciation.deployments()
            } else {
                let tasks = appreciation.allot();
                // That changes what there is to allot, so he then thinks again.
                if let Some(split) = appreciation.split(&tasks) {
                    return Some(split);
                }
                self.report(view, book).into_iter().chain(appreciation.orders(&tasks)).collect()
            };
            self.unsaid = Some(orders);
        }
        self.unsaid.as_mut()?.pop().or_else(|| self.unsaid.take().and(None))
    }
}
