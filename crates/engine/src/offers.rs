//! Passes on what the mechanics offer a seat.

use galloper_view::{Choices, Handle, Offer, Order, Verb, View};

/// It passes on only what is wanted and can be taken.
pub struct Offers<'a> {
    wanted: &'a dyn Fn(&Verb) -> bool,
    focus: Option<Handle>,
    /// The order that they are to be held against, if any. A mechanic may leave out whatever has no bearing on it.
    pub vetted: Option<&'a Order>,
    take: &'a mut dyn FnMut(Offer),
}

impl<'a> Offers<'a> {
    pub(crate) fn new(view: &View, wanted: &'a dyn Fn(&Verb) -> bool, take: &'a mut dyn FnMut(Offer)) -> Self {
        Self { wanted, focus: view.focus, vetted: None, take }
    }

    /// Whether an offer with this verb would be passed on, and so is worth the work of making.
    pub fn wants(&self, verb: &Verb) -> bool {
        (self.wanted)(verb)
    }

    pub fn push(&mut self, offer: Offer) {
        let is_in_focus = offer.subject.zip(self.focus).is_none_or(|(subject, focus)| subject == focus);
        if is_in_focus && self.wants(offer.verb) && offer.can_be_taken() {
            (self.take)(offer);
        }
    }

    /// Works out the choices only if the offer is wanted.
    pub fn make(&mut self, verb: &'static Verb, subject: Option<Handle>, choices: impl FnOnce() -> Vec<Choices>) {
        if self.wants(verb) {
            self.push(Offer::new(verb, subject, choices()));
        }
    }

    pub fn extend(&mut self, offers: impl IntoIterator<Item = Offer>) {
        offers.into_iter().for_each(|offer| self.push(offer));
    }
}
