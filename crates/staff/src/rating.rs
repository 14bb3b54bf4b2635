//! Takes offers at the worth that the mechanics themselves have put on them.

use galloper_view::{Candidate, Choices, Doctrine, Handle, Offer, Order, OrderBook, Purpose, Value, View};

/// The offers with one purpose that could be carried out straight away.
pub fn offers(doctrine: &Doctrine, view: &View, book: &dyn OrderBook, to: Purpose, of: Option<Handle>) -> Vec<Offer> {
    let mut offers = book.offers_of(&View { focus: of, ..*view }, &|verb| doctrine.serves(to, verb));
    offers.retain(|offer| !offer.then);
    offers
}

/// An order with this for its first slot, if that is given, and otherwise the best of each. Ties go to the earliest.
pub fn fill(offer: &Offer, first: Option<Value>) -> Option<Order> {
    rated(offer, first).map(|(_, order)| order)
}

fn rated(offer: &Offer, first: Option<Value>) -> Option<(i32, Order)> {
    let (mut worth, mut values) = (offer.worth, Vec::from_iter(first));
    for choices in offer.choices.iter().skip(values.len()) {
        values.push(match choices {
            Choices::Between(least, _) => Value::Number(*least),
            Choices::Optional => Value::Text(String::new()),
            _ => choices.candidates().iter().rev().max_by_key(|it| it.worth).map(|best| {
                worth += best.worth;
                best.value.clone()
            })?,
        });
    }
    Some((worth, offer.order(values)))
}

/// The best order, if it is any better than doing nothing.
pub fn worthwhile(offers: &[Offer]) -> Option<Order> {
    let rated = offers.iter().rev().filter_map(|offer| rated(offer, None));
    rated.max_by_key(|&(worth, _)| worth).filter(|&(worth, _)| worth > 0).map(|(_, order)| order)
}

/// At the table the question must be answered. `rate` may think better or worse of each candidate for an offer's first slot.
pub fn at_table(offers: &[Offer], mut rate: impl FnMut(&Offer, Option<&Candidate>) -> i32) -> Option<Order> {
    let mut best: Option<(i32, &Offer, Option<&Candidate>)> = None;
    for offer in offers.iter().filter(|offer| !offer.is_aside) {
        let most = |choices: &Choices| choices.candidates().iter().map(|it| it.worth).max();
        let rest: i32 = offer.choices.iter().skip(1).filter_map(most).sum();
        let firsts = offer.choices.first().into_iter().flat_map(Choices::candidates).map(Some);
        for first in firsts.chain(offer.choices.is_empty().then_some(None)) {
            let worth = rate(offer, first) + 100 * (offer.worth + rest);
            if best.is_none_or(|(most, ..)| worth > most) {
                best = Some((worth, offer, first));
            }
        }
    }
    best.and_then(|(_, offer, first)| fill(offer, first.map(|it| it.value.clone())))
}
