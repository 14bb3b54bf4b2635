//! Computer commanders. Each is given a seat's view and its offers, and so knows no more than a player would.
//!
//! This crate is internal to Galloper and may change in any release.

mod plodder;
mod random;
mod rating;
mod staff;

use galloper_view::{Order, OrderBook, View};
pub use plodder::Plodder;
pub use random::Random;
pub use staff::{Directive, Maxim, Staff, Temperament, power};

pub trait Commander {
    /// Its next order in answer to the seat's prompt, or `None` when it has no more to give.
    fn next_order(&mut self, view: &View, book: &dyn OrderBook) -> Option<Order>;

    /// What it means to do in answer to the prompt, in sentences.
    fn intentions(&mut self, _view: &View, _book: &dyn OrderBook) -> Vec<String> {
        Vec::new()
    }
}

/// The computer goes over nobody's head. If it could, this is what it knows without the means to.
pub fn keeping_to_his_own(view: &galloper_view::View) -> Option<galloper_view::Knowledge> {
    let mut knowledge = Some(view.knowledge).filter(|known| !known.command.delegated.is_empty())?.clone();
    knowledge.command.delegated.clear();
    Some(knowledge)
}
