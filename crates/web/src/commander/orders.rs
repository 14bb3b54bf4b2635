//! The orders that a seat has given, and the forms for those that are no one force's.

use galloper_club::wording;
use galloper_view::{Effect, Kind, Offer, Order, Stage, Topic, prose};
use maud::{Markup, html};

use super::SeatPapers;
use super::papers::Sheet;
use super::wanted::is_a_choice;

use crate::parts::{OfferForms, dispatches, forms, table};

impl SeatPapers<'_> {
    pub(super) fn orders(&self, with: &OfferForms) -> Sheet {
        let (view, offers) = (&self.view, self.offers_for(None));
        let is_listed = |offer: &&Offer| {
            let topic = self.rules.topic(offer.verb);
            let is_elsewhere = matches!(topic, Topic::Letters | Topic::Umpire | Topic::Pins) || table::is_layout(offer);
            !is_elsewhere && !is_a_choice(offer) && offer.verb.effect != Effect::Move
        };
        let receipts: Vec<_> = self.inbox.iter().rev().filter(|item| item.dispatch.kind == Kind::Receipt).collect();
        let inside = html! {
            (self.gone_back(with.visit))
            @if let Some(prompt) = view.knowledge.prompt.as_ref().filter(|_| view.is_writing_orders()) {
                p.hint {
                    @if let Some(due) = &prompt.due { (due.sentence(view.theatre)) " " }
                    @if view.orders.is_empty() { (self.affairs.if_silent) } @else { "You can change these until the turn is run." }
                }
            } @else if view.orders.is_empty() && view.stage().is_none() { p.quiet { "No orders are wanted of you now." } }
            @for offer in offers.iter().filter(|offer| is_a_choice(offer)) { div.action { h3 { (offer.label()) } (forms::help(offer)) (with.form(offer)) } }
            (self.given_orders(with, |_| true))
            (self.arrivals())
            @if view.stage() == Some(Stage::Rest) { (self.purse()) (self.force_rows(view.armies())) }
            (table::walls(with, &offers))
            (with.list(offers.iter().filter(is_listed)))
            @if view.stage().is_some() { (forms::folded("typed", "Type your orders", &self.typing(with))) }
            @if !receipts.is_empty() { (forms::folded("receipts", "Receipts", &dispatches::received(receipts, ""))) }
        };
        Sheet::tall("Your orders", inside)
    }

    pub(super) fn given_orders(&self, with: &OfferForms, is_shown: impl Fn(&&Order) -> bool) -> Markup {
        let view = &self.view;
        let orders: Vec<&Order> = view.orders.iter().filter(is_shown).collect();
        html! {
            @if !orders.is_empty() {
                (forms::form(with.visit, "withdraw", |draft| html! {
                    (forms::hidden("stamp", &with.stamp))
                    ol.given {
                        @for order in orders {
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

    /// The plans that still stand, and in words what the map shows when time is slid forward.
    fn arrivals(&self) -> Markup {
        let (view, theatre) = (&self.view, self.view.theatre);
        html! {
            @for (handle, force) in view.commanded() {
                @if let Some(plan) = wording::plan(view, self.rules, force) { p.plan { (&*force.name) ". " (plan) } }
                @if let Some(&(end, turn)) = view.way_ahead(handle).last().filter(|&&(_, turn)| turn > 1) {
                    @let date = theatre.dates.get(view.clock.turn.index() + usize::from(turn) - 1);
                    p.remark { (&*force.name) " should be at " (theatre.place_name(end)) " " (date.map_or("only after the campaign".into(), |it| format!("by the end of {}", it.label))) "." }
                }
            }
        }
    }

    pub(super) fn purse(&self) -> Markup {
        let (view, books) = (&self.view, &self.view.knowledge.books);
        let sums = [
            ("In hand", books.money),
            ("Losses", books.earmarked),
            ("Ordered", view.committed()),
            ("To spare", view.spare_money().max(0)),
        ];
        html! { dl.purse { @for (label, amount) in sums { div { dt { (label) } dd { (view.theatre.money(amount)) } } } } }
    }

    fn typing(&self, with: &OfferForms) -> Markup {
        let mut usages: Vec<String> = self.rules.verbs().into_iter().map(prose::usage).collect();
        usages.sort();
        usages.dedup();
        forms::form(with.visit, "typed", |draft| {
            html! {
                (forms::hidden("stamp", &with.stamp))
                label { "One order on each line" textarea name="text" rows="3" required { (draft.field("text")) } }
                @if with.amending { (forms::reason(draft)) }
                button { "Give these orders" }
                ul.usages { @for usage in usages { li { (usage) } } }
            }
        })
    }
}
