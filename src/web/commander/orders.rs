//! The orders that a seat has given, and the forms for more.

use galloper_view::{Effect, Handle, Offer, prose};
use maud::{Markup, html};

use super::SeatPapers;
use crate::web::parts::forms::{self, OfferForms};

impl SeatPapers<'_> {
    pub(super) fn given_orders(&self, with: &OfferForms) -> Markup {
        let view = &self.view;
        html! {
            @if !view.orders.is_empty() {
                (forms::form(with.visit, "withdraw", |draft| html! {
                    (forms::hidden("stamp", &with.stamp))
                    ol.given {
                        @for order in view.orders {
                            @let words = self.rules.read_back(view, order);
                            li {
                                span { (words) @if order.cost > 0 { " " span.price { (view.theatre.money(order.cost)) } } }
                                @if view.stage().is_some() { button.small name="withdraw" value=(words) aria-label={ "Withdraw: " (words) } { "Withdraw" } }
                            }
                        }
                    }
                    @if with.amending && view.stage().is_some() { (forms::reason(draft)) }
                }))
            }
        }
    }

    /// The forms for one force. What it does this turn is in plain sight, and the rest is folded away.
    fn force_orders(&self, with: &OfferForms, offers: &[&Offer], force: Handle) -> Markup {
        let own = || offers.iter().copied().filter(|offer| offer.subject == Some(force));
        let (actions, others): (Vec<_>, Vec<_>) = own().partition(|offer| offer.verb.effect == Effect::Action);
        html! {
            @if own().next().is_some() {
                h3 { (&*self.view.force(force).name) }
                @for offer in actions { div.action { (with.form(offer)) (forms::help(offer.verb)) } }
                (with.list(others))
            }
        }
    }

    pub(super) fn order_forms(&self, with: &OfferForms, offers: &[&Offer]) -> Markup {
        let mut usages: Vec<String> = offers.iter().map(|offer| prose::usage(offer.verb)).collect();
        usages.sort();
        usages.dedup();
        let typing = forms::form(with.visit, "typed", |draft| {
            html! {
                (forms::hidden("stamp", &with.stamp))
                label { "One order on each line" textarea name="text" rows="3" required { (draft.field("text")) } }
                @if with.amending { (forms::reason(draft)) }
                button { "Give these orders" }
                ul.usages { @for usage in usages { li { (usage) } } }
            }
        });
        html! {
            @for (force, _) in self.view.own_forces() { (self.force_orders(with, offers, force)) }
            (with.list(offers.iter().copied().filter(|offer| offer.subject.is_none())))
            (forms::folded("typed", "Type your orders instead", &typing))
        }
    }
}
