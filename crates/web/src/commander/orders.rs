//! The orders that a seat has given, and the forms for more.

use galloper_club::wording;
use galloper_engine::provision::SLOW_WORD;
use galloper_view::{Effect, ForceKind, Handle, Offer, SlotKind, Stage, prose};
use maud::{Markup, html};

use super::SeatPapers;
use crate::parts::{OfferForms, forms};

impl SeatPapers<'_> {
    /// The way to each of a seat's battles, and for a solo player the end of the turn.
    pub(super) fn battle_buttons(&self, with: &OfferForms) -> Markup {
        let (view, affairs) = (&self.view, &self.affairs);
        let form = |inside: Markup| {
            forms::form(
                with.visit,
                "solo",
                |_| html! { (forms::hidden("stamp", &with.stamp)) div.buttons { (inside) } },
            )
        };
        html! {
            @for &place in &affairs.to_report {
                @let (name, path) = (view.theatre.place_name(place), format!("{}/battles/{}", with.visit.path, place.0));
                @if affairs.is_solo {
                    p { "At " (name) ". Putting it on the table shows you the enemy who is there." }
                    (form(html! { button.primary name="quick" value=(name) { "Settle it at once" } a.button href=(path) { "Put it on the table" } }))
                } @else if affairs.to_confirm.contains(&place) {
                    p { "Your opponent has entered a result. " a.button.primary href=(path) { "Read and confirm it: " (name) } }
                } @else { p { a.button.primary href=(path) { "Brief and result: " (name) } } }
            }
            @if affairs.is_solo && view.stage().is_some_and(|stage| stage != Stage::Table) {
                (form(html! { button.primary { "End the turn" } a href={ (with.visit.path) "/amend" } { "Amend your forces" } }))
            }
        }
    }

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
                                @if view.is_writing_orders() { button.small name="withdraw" value=(words) aria-label={ "Withdraw: " (words) } { "Withdraw" } }
                            }
                        }
                    }
                    @if with.amending && view.is_writing_orders() { (forms::reason(draft)) }
                }))
            }
        }
    }

    /// The forms for one force. What it does this turn is in plain sight, and the rest is folded away.
    fn force_orders(&self, with: &OfferForms, offers: &[&Offer], handle: Handle) -> Markup {
        let (view, force) = (&self.view, self.view.force(handle));
        let own =
            |then| offers.iter().copied().filter(move |offer| offer.subject == Some(handle) && offer.then == then);
        let (actions, mut others): (Vec<_>, Vec<_>) = own(false).partition(|offer| offer.verb.effect == Effect::Action);
        others.sort_by_key(|offer| offer.verb.slots.first().is_none_or(|slot| slot.kind != SlotKind::Place));
        let (standing, others): (Vec<_>, Vec<_>) =
            others.into_iter().partition(|offer| offer.verb.effect.is_immediate());
        let outlook = html! {
            @if let Some(plan) = wording::plan(view, self.rules, force) { p.plan { (plan) } }
            @for remark in self.rules.outlook(view, handle) { p.remark.warning[remark.is_warning] { (remark.text) } }
        };
        let is_busy = view.plan(handle).next().is_some();
        let forms = html! {
            @for offer in actions { div.action { (with.form(offer)) (forms::help(offer)) } }
            @if is_busy && own(true).next().is_some() {
                (forms::folded(&format!("then/{}", force.name), "After that", &with.list(own(true))))
                (forms::folded(&format!("instead/{}", force.name), "Instead", &with.list(others)))
            } @else {
                (with.list(others))
                @if own(true).next().is_some() { (forms::folded(&format!("then/{}", force.name), "As soon as it can", &with.list(own(true)))) }
            }
            (with.list(standing))
        };
        html! {
            @if own(false).chain(own(true)).next().is_some() || (force.marks.has(galloper_view::Sighting::COMPELLED)) {
                @if (Some(force.seat) == view.seat || force.kind == ForceKind::Stack) && self.has_many_forces() {
                    @let heading = html! { strong { (&*force.name) } " " span.quiet { (wording::force(view, force)) } };
                    (forms::folded(&format!("orders/{}", force.name), heading, &forms))
                    div.outlook { (outlook) }
                } @else if Some(force.seat) == view.seat {
                    h3 { (&*force.name) }
                    (outlook) (forms)
                } @else {
                    @let reach = if view.is_at_hand(force) { "with you" } else if self.rules.provides(SLOW_WORD) { "by letter" } else { "under your orders" };
                    (forms::folded(&format!("orders/{}", force.name), html! { strong { (&*force.name) } " " span.tag { (reach) } }, &forms))
                    div.outlook { (outlook) }
                }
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
            @for (force, _) in self.view.commanded() { (self.force_orders(with, offers, force)) }
            (with.list(offers.iter().copied().filter(|offer| offer.subject.is_none() && offer.verb.effect != Effect::Move)))
            (forms::folded("typed", "Type your orders instead", &typing))
        }
    }
}
