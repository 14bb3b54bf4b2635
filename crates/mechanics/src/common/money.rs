//! Buying things at a rest.

use crate::prelude::*;

#[ext(Purchases)]
pub impl Play<'_> {
    /// Pays for a purchase, and tells the buyer as "`what`, for `cost`".
    fn buy(&mut self, rule: &'static str, side: SideId, cost: i64, what: Line) {
        self.earn(side, -cost, rule);
        self.hold(Event::new(rule, say!(bought_for = "{}, for {}", what, Arg::Money(cost)), self.seats_of(side)));
    }
}

/// The key of the order to leave earmarked money unspent, which rules out every purchase.
pub const SAVING: &str = "save";

#[ext(Purse)]
pub impl View<'_> {
    fn is_saving(&self) -> bool {
        self.orders.iter().any(|order| order.verb == SAVING)
    }

    /// Refuses a purchase at `price` if this is not the time for it, or there is not the money.
    fn afford(&self, price: i64) -> Result<(), Refusal> {
        let (books, money) = (&self.knowledge.books, |amount| self.theatre.money(amount));
        if self.stage() != Some(Stage::Rest) {
            refuse!("Nothing can be bought until winter.");
        }
        if !self.is_head() {
            refuse!("Only the head of your side can spend its money; write to him.");
        }
        if self.is_saving() {
            refuse!("Losses come before purchases, and you have chosen to save; order \"restore losses\" first.");
        }
        if price > self.spare_money() {
            let (price, spare, all) = (money(price), money(self.spare_money().max(0)), money(books.money));
            let (losses, ordered) = (money(books.earmarked), money(self.committed()));
            refuse!(
                "That costs {price} and you have {spare} to spare: {all}, less {losses} for losses, which come first, and {ordered} ordered."
            );
        }
        Ok(())
    }

    /// Holds `order` to [`afford`](Self::afford) if it is given with `verb`.
    fn afford_if(&self, order: &Order, verb: &Verb, price: u32) -> Result<(), Refusal> {
        if order.is(verb) { self.afford(price.into()) } else { Ok(()) }
    }

    /// As [`afford`](Self::afford), without the cost of wording a refusal.
    fn can_afford(&self, price: i64) -> bool {
        self.stage() == Some(Stage::Rest) && price <= self.spare_money() && self.is_head() && !self.is_saving()
    }
}
