//! All that the commander's screen is made from. It is only what the seat holds, so the screen cannot show anything else.

use std::hash::{DefaultHasher, Hash, Hasher};

use galloper_club::{Due, Fixture, Received, wording};
use galloper_engine::Rulebook;
use galloper_view::{ForceKind, Handle, Offer, OrderBook, PlaceId, Topic, Verb, View};
use maud::Markup;

use crate::Visit;
use crate::parts::{OfferForms, forms};

pub struct SeatPapers<'a> {
    pub campaign: &'a str,
    pub view: View<'a>,
    pub rules: &'a Rulebook,
    /// The latest dispatches.
    pub inbox: Vec<Received>,
    /// How many came before those.
    pub earlier: usize,
    /// Every letter since the start.
    pub mail: Vec<Received>,
    /// The path of the umpire's desk, if it is he who is looking.
    pub desk: Option<String>,
    /// Whatever is ordered is the umpire's amendment, and needs a reason.
    pub is_amending: bool,
    pub affairs: Affairs,
}

/// What a seat is told of the running of the campaign.
#[derive(Default, Hash)]
pub struct Affairs {
    pub due: Due,
    pub is_stood_in_for: bool,
    /// What will happen if it gives no orders.
    pub if_silent: String,
    /// The waiting battles that it is in.
    pub battles: Vec<Fixture>,
    pub is_solo: bool,
    /// What waits to be given again after going back, each with its turn.
    pub kept: Vec<(String, String)>,
}

/// What lies over the map on a phone, and beside it on a laptop.
#[derive(Default)]
pub(super) struct Sheet {
    pub heading: Markup,
    pub inside: Markup,
    pub height: Height,
    /// The way of an order that is not yet given: each place, with the turn on which it is reached.
    pub way: Vec<(PlaceId, u16)>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Height {
    Closed,
    /// The map can still be used.
    Low,
    #[default]
    Tall,
}

impl Sheet {
    pub fn tall(heading: &str, inside: Markup) -> Self {
        Self { heading: maud::html! { (heading) }, inside, ..Self::default() }
    }
}

impl SeatPapers<'_> {
    /// Changes when the screen would, and at no other time, so that asking for it tells the seat nothing.
    pub fn stamp(&self) -> String {
        let mut hasher = DefaultHasher::new();
        let View { clock, knowledge, orders, .. } = self.view;
        serde_json::to_string(&(clock, knowledge, orders, self.earlier + self.inbox.len()))
            .unwrap_or_default()
            .hash(&mut hasher);
        self.affairs.hash(&mut hasher);
        format!("{:x}", hasher.finish())
    }

    pub(super) fn forms<'a>(&'a self, visit: &'a Visit) -> OfferForms<'a> {
        OfferForms { view: &self.view, visit, stamp: forms::prompt_stamp(&self.view), amending: self.is_amending }
    }

    /// Stacks are moved one order at a time, with the other player looking on.
    pub(super) fn has_stacks(&self) -> bool {
        self.view.commanded().any(|(_, force)| force.kind == ForceKind::Stack)
    }

    pub(super) fn rules_path(&self, visit: &Visit) -> String {
        format!("{}/rules", self.desk.as_ref().unwrap_or(&visit.path))
    }

    /// The offers for one force, or those that are for none. The screen never needs every force's at once.
    pub(super) fn offers_for(&self, force: Option<Handle>) -> Vec<Offer> {
        // The roster and leaving have pages of their own.
        let is_elsewhere = |verb: &Verb| matches!(self.rules.topic(verb), Topic::Roster | Topic::Newcomers);
        let wanted = |verb: &Verb| verb.has_subject() == force.is_some() && !is_elsewhere(verb);
        let offers = self.rules.offers_of(&View { focus: force, ..self.view }, &wanted);
        wording::worth_showing(&self.view, &offers).cloned().collect()
    }
}
