//! Computer commanders. Each is given a seat's view and offers, and so knows no more than a player would.
//!
//! This crate is internal to Galloper and may change in any release.

mod random;

use galloper_view::{Offer, Order, View};

pub use random::Random;

pub trait Commander {
    /// Its next order in answer to the seat's prompt, or `None` when it has no more to give.
    fn next_order(&mut self, view: &View, offers: &[Offer]) -> Option<Order>;
}
