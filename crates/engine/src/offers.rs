//! Gathers what the mechanics offer.

use galloper_view::{Choices, Handle, Offer, Order, Verb, View};

/// It keeps only what is wanted and can be taken.
pub struct Offers<'a> {
    wanted: &'a dyn Fn(&Verb) -> bool,
    focus: Option<Handle>,
    /// The order that they are to be held against, if any. A mechanic may leave out whatever has no bearing on it.
    pub vetted: Option<&'a Order>,
    pub(crate) list: Vec<Offer>,
}

impl<'a> Offers<'a> {
    pub(crate) fn new(focus: Option<Handle>, wanted: &'a dyn Fn(&Verb) -> bool) -> Self {
        Self { wanted, focus, vetted: None, list: Vec::new() }
    }

    /// Whether an offer with this verb would be kept, and so is worth the work of making.
    pub fn wants(&self, verb: &Verb) -> bool {
        (self.wanted)(verb)
    }

    fn would_keep(&self, verb: &Verb, subject: Option<Handle>) -> bool {
        subject.zip(self.focus).is_none_or(|(subject, focus)| subject == focus) && self.wants(verb)
    }

    pub fn push(&mut self, offer: Offer) {
        if self.would_keep(offer.verb, offer.subject) && offer.can_be_taken() {
            self.list.push(offer);
        }
    }

    pub fn add(&mut self, verb: &'static Verb, subject: Option<Handle>, choices: impl Into<Vec<Choices>>) {
        self.make(verb, subject, || choices);
    }

    /// Works out the choices only if the offer is wanted.
    pub fn make<C: Into<Vec<Choices>>>(
        &mut self,
        verb: &'static Verb,
        subject: Option<Handle>,
        choices: impl FnOnce() -> C,
    ) {
        if self.would_keep(verb, subject) {
            self.push(Offer::new(verb, subject, choices()));
        }
    }

    pub fn extend(&mut self, offers: impl IntoIterator<Item = Offer>) {
        offers.into_iter().for_each(|offer| self.push(offer));
    }

    /// All of them but those for forces that a battle holds.
    pub(crate) fn open_to(mut self, view: &View) -> Vec<Offer> {
        self.list.retain(|offer| offer.subject.is_none_or(|force| !view.is_held(view.force(force))));
        self.list
    }

    /// The one that an order comes nearest to, so that a refusal is to the point.
    pub(crate) fn nearest(&self, order: &Order) -> Option<&Offer> {
        self.list.iter().rev().filter(|offer| offer.is_for(order)).max_by_key(|offer| offer.fit(order))
    }
}
