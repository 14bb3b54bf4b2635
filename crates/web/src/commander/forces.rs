//! The list of forces, and the card of one.

use galloper_club::wording;
use galloper_engine::provision::SLOW_WORD;
use galloper_view::{Choices, Handle, Offer, Sighting, Stage, Takes, prose};
use maud::{Markup, html};

use super::SeatPapers;
use super::opened::Opened;
use super::papers::{Height, Sheet};
use super::wanted::Step;
use crate::parts::{OfferForms, board, forms};

/// How many of a force's orders are in sight before the rest are asked for.
const USUAL_ORDERS: usize = 3;

impl SeatPapers<'_> {
    pub(super) fn commands(&self, force: Handle) -> bool {
        self.view.commanded().any(|(own, _)| own == force)
    }

    pub(super) fn is_by_letter(&self, force: &Sighting) -> bool {
        Some(force.seat) != self.view.seat && !self.view.is_at_hand(force) && self.rules.provides(SLOW_WORD)
    }

    /// A line for each, which leads to its card.
    pub(super) fn force_rows<'a>(&self, forces: impl IntoIterator<Item = (Handle, &'a Sighting)>) -> Markup {
        let view = &self.view;
        html! {
            ul.rows { @for (handle, force) in forces { li { a href=(Opened::Force(handle).link(view)) {
                strong { (board::badge(view.theatre, force.side)) (&*force.name) }
                span.hint { (prose::capitalised(&wording::force(view, force))) }
            } } } }
        }
    }

    pub(super) fn forces(&self, with: &OfferForms) -> Sheet {
        let view = &self.view;
        let (rear, front): (Vec<_>, Vec<_>) = view.commanded().partition(|(_, force)| force.kind.rear().is_some());
        let others: Vec<_> = view.forces().filter(|&(force, _)| !self.commands(force)).collect();
        let inside = html! {
            @if let Some(superior) = view.knowledge.command.superior { p.hint { "You report to " (&*view.theatre.seat(superior).name) "." } }
            @if let Some(books) = wording::books(view.theatre, &view.knowledge.books) { p { (books) } }
            (self.force_rows(front))
            @if !rear.is_empty() { (forms::folded("rear", format!("Behind the front: {}", rear.len()), &self.force_rows(rear))) }
            @if !others.is_empty() { (forms::folded("others", format!("Other forces that you know of: {}", others.len()), &self.force_rows(others))) }
            @for contact in view.contacts() { p { (wording::contact(view, contact)) "." } }
            (board::as_list(view))
            (board::affairs(view))
            @if view.shown().on(galloper_view::Topic::Counters).next().is_some() {
                p.quiet { "Those figures are kept by this campaign's own rules. " a href=(self.rules_path(with.visit)) { "See what each does" } "." }
            }
        };
        Sheet::tall("Your forces", inside)
    }

    pub(super) fn force_card(&self, with: &OfferForms, handle: Handle, offers: &[Offer], step: Option<&Step>) -> Sheet {
        let (view, force) = (&self.view, self.view.force(handle));
        let is_his = self.commands(handle);
        let is_by_letter = is_his && self.is_by_letter(force);
        let inside = html! {
            p { (prose::capitalised(&wording::force(view, force))) "." }
            @if is_his {
                @if let Some(plan) = wording::plan(view, self.rules, force) { p.plan { (plan) } }
                (self.given_orders(with, |order| order.subject == Some(handle)))
                @for remark in self.rules.outlook(view, handle) { p.remark.warning[remark.is_warning] { (remark.text) } }
                @if view.stage() == Some(Stage::Rest) { (self.purse()) }
                (self.force_orders(with, handle, offers, step.filter(|step| step.opens == Opened::Force(handle))))
            } @else { p.hint { "Under " (&*view.theatre.seat(force.seat).name) "." } }
            @if is_his && self.desk.is_none() && self.rules.provides(galloper_mechanics::provision::CAREERS) {
                p { a href={ (with.visit.path) "/roster" } { @if force.units.iter().any(|it| it.career().is_owed_an_honour()) { "Choose an honour" } @else { "Your roster" } } }
            }
            @if !force.units.is_empty() { (forms::folded("roster", "Its units", &board::roster(view, force))) }
        };
        let heading = html! {
            (board::badge(view.theatre, force.side)) (&*force.name) @if is_by_letter { " " span.tag { "by letter" } }
        };
        Sheet { heading, inside, height: Height::Low, way: Vec::new() }
    }

    fn force_orders(&self, with: &OfferForms, force: Handle, offers: &[Offer], step: Option<&Step>) -> Markup {
        let view = &self.view;
        let is_urged =
            |offer: &Offer| step.is_some_and(|it| it.verb == Some(offer.verb.key)) && !self.is_for_the_map(offer);
        let (later, mut now): (Vec<_>, Vec<_>) = offers.iter().filter(|it| !is_urged(it)).partition(|offer| offer.then);
        now.sort_by_key(|offer| {
            (!self.is_for_the_map(offer), !offer.verb.is_action(), offer.verb.effect.is_immediate())
        });
        let (usual, rest) = now.split_at(now.len().min(USUAL_ORDERS));
        let later_on = if view.plan(force).next().is_some() { "After that" } else { "As soon as it can" };
        let bar =
            view.opening(force, false).and_then(|now| now.bar(view, Takes::AnyTurn)).filter(|_| !later.is_empty());
        html! {
            @for offer in offers.iter().filter(|it| is_urged(it)) { div.action { (forms::help(offer)) (with.form(offer)) } }
            @if let Some(offer) = offers.iter().find(|it| self.is_for_the_map(it)) {
                p.guide { @if matches!(offer.choices[0], Choices::Open(_)) { "Tap the map where it is to go." } @else { "Tap a lit place on the map." } }
            }
            @if let Some(bar) = bar { p.remark.warning { "It " (bar) "." } }
            (with.list(usual.iter().copied()))
            @if view.is_writing_orders() {
                @for (label, why) in self.rules.withheld(view, force) { p.withheld { s { (label) } " Not now: " (why) "." } }
            }
            @if !rest.is_empty() { (forms::folded("more", "More orders", &with.list(rest.iter().copied()))) }
            @if !later.is_empty() { (forms::folded("then", later_on, &with.list(later))) }
        }
    }
}
