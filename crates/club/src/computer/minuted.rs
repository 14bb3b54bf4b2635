//! Takes down what a commander means to do as he gives his orders.

use galloper_staff::Commander;
use galloper_view::{Order, OrderBook, Stage, View};

pub struct Minuted {
    commander: Box<dyn Commander>,
    pub intentions: Vec<String>,
    /// He thinks again after splitting or joining forces, so his mind is made up only when one has its orders.
    is_settled: bool,
}

impl Minuted {
    pub fn new(commander: Box<dyn Commander>) -> Self {
        Self { commander, intentions: Vec::new(), is_settled: false }
    }
}

impl Commander for Minuted {
    fn next_order(&mut self, view: &View, book: &dyn OrderBook) -> Option<Order> {
        if !self.is_settled {
            self.intentions = self.commander.intentions(view, book);
        }
        let order = self.commander.next_order(view, book)?;
        let is_for_the_turn = book.verb(&order.verb).is_some_and(|verb| !verb.effect.is_immediate());
        self.is_settled |= view.stage() != Some(Stage::Orders) || (order.subject.is_some() && is_for_the_turn);
        Some(order)
    }
}
