//! The line that says what is wanted and by when, and leads through it a step at a time.

use galloper_club::settings::links;
use galloper_club::{Fixture, wording};
use galloper_view::tabletop::Pool;
use galloper_view::{Effect, ForceKind, Handle, Offer, Sighting, Stage};
use maud::{Markup, html};

use super::SeatPapers;
use super::opened::Opened;
use crate::parts::{OfferForms, battle_board, board, dispatches, forms};

pub(super) struct Step {
    pub words: String,
    pub opens: Opened,
    /// The verb that a force is waiting for, if it is one in particular.
    pub verb: Option<&'static str>,
    /// That force's offers, which had to be made to find it.
    pub offers: Vec<Offer>,
}

pub(super) fn is_a_choice(offer: &Offer) -> bool {
    offer.title.as_ref().is_some_and(|title| title.is_asked)
}

impl SeatPapers<'_> {
    /// If he has, they come before any battle that waits.
    fn has_orders_to_give(&self) -> bool {
        self.is_pressed() && self.view.stage() != Some(Stage::Table)
    }

    pub(super) fn next_step(&self) -> Option<Step> {
        let (view, known) = (&self.view, self.view.knowledge);
        let step = |words: &str, opens| Some(Step { words: words.into(), opens, verb: None, offers: Vec::new() });
        if self.has_a_battle_sheet() && !self.has_orders_to_give() {
            let words = match view.stage() {
                Some(Stage::Table) => "Go to the table",
                _ if known.battles.is_empty() => "Go to the battle",
                _ => "Read the brief",
            };
            return step(words, Opened::Battle);
        }
        let stage = known.prompt.as_ref().filter(|prompt| prompt.pressing)?.stage;
        if let Some(choice) = self.choice() {
            return step(&format!("Choose: {}", choice.label()), Opened::Orders);
        }
        let mut fighting =
            view.commanded().filter(|(_, force)| force.kind.rear().is_none() && !view.is_delegated(force));
        match stage {
            Stage::Table if self.offers_for(None).iter().any(battle_board::is_choice_of_stand) => {
                step("The battle board", Opened::Battle)
            }
            Stage::Table => None,
            Stage::Deployment if known.parts.get::<Pool>().is_some() && view.orders.is_empty() => {
                step("Your walls", Opened::Orders)
            }
            Stage::Deployment => fighting.find_map(|force| self.preparation(force)),
            Stage::Rest if view.orders.is_empty() => step("See what you can do", Opened::Orders),
            Stage::Rest => None,
            Stage::Orders => {
                let (troops, boats): (Vec<_>, Vec<_>) = fighting.partition(|(_, force)| force.kind != ForceKind::Boats);
                troops.into_iter().chain(boats).find_map(|force| self.rousing(force))
            }
        }
    }

    /// The first that a rule has put to him, and that he has not made.
    pub(super) fn choice(&self) -> Option<Offer> {
        self.offers_for(None).into_iter().find(is_a_choice)
    }

    /// The first thing that has still to be settled before a force takes the field.
    fn preparation(&self, (force, known): (Handle, &Sighting)) -> Option<Step> {
        let is_open = |offer: &Offer| offer.verb.effect.waits() && !self.view.orders.iter().any(|it| offer.is_for(it));
        let offers = self.offers_for(Some(force));
        let offer = offers.iter().find(|offer| is_open(offer))?;
        let words = format!("{}: {}", offer.label(), known.name);
        Some(Step { words, opens: Opened::Force(force), verb: Some(offer.verb.key), offers })
    }

    /// The step for a force that is idle. A general seldom rides alone, and troops at a distance are best left to themselves.
    fn rousing(&self, (force, known): (Handle, &Sighting)) -> Option<Step> {
        let view = &self.view;
        let is_action =
            |order: &galloper_view::Order| self.rules.verb(&order.verb).is_some_and(|verb| verb.is_action());
        let is_idle = known.kind != ForceKind::General
            && view.is_in_sight(known)
            && !self.is_by_letter(known)
            && !view.plan(force).chain(view.orders.iter().filter(|it| it.subject == Some(force))).any(is_action);
        let offers = is_idle.then(|| self.offers_for(Some(force)))?;
        let can_act = offers.iter().any(|offer| offer.verb.is_action() && !offer.then);
        can_act.then(|| Step {
            words: format!("Next: {}", known.name),
            opens: Opened::Force(force),
            verb: None,
            offers,
        })
    }

    pub(super) fn wanted(&self, with: &OfferForms, step: Option<&Step>) -> Markup {
        let (view, affairs) = (&self.view, &self.affairs);
        let has_a_battle = !view.knowledge.battles.is_empty() || !affairs.battles.is_empty();
        let (heading, way_on) = self.rules.has_rounds().then(|| self.wanted_in_a_league(with)).unzip();
        let is_done = heading.is_none() && step.is_none() && view.is_writing_orders() && !view.orders.is_empty();
        html! {
            section.wanted #wanted aria-label="What is wanted" {
                div {
                    p.eyebrow {
                        @if let (Some(seat), Some(side)) = (view.seat, view.side()) { span { (board::badge(view.theatre, side)) (&*view.theatre.seat(seat).name) } }
                        span { (view.date().label) }
                    }
                    h2.good[is_done] {
                        @if let Some(heading) = &heading { (heading) }
                        @else if is_done { "Your orders are in" }
                        @else if let Some(step) = step.filter(|step| step.verb.is_some()) { (step.words) }
                        @else if has_a_battle && !self.is_pressed() { "You are in battle" }
                        @else { (wording::wanted(view).trim_end_matches('.')) }
                    }
                    (dispatches::due(affairs.due, self.rules))
                    @if heading.is_none() { (self.reminders_of_battles(with, self.battle_in_hand())) }
                    @if affairs.is_stood_in_for { p.burden { "The computer is standing in for you. Give any order to take command again." } }
                    @if self.has_gone_back() { p.burden { a href=(Opened::Orders.link(view)) { "The umpire has gone back" } } }
                }
                div.buttons { (self.ways_on(with, step, way_on)) }
            }
        }
    }

    fn is_pressed(&self) -> bool {
        self.view.knowledge.prompt.as_ref().is_some_and(|prompt| prompt.pressing)
    }

    /// The battle whose result is what is wanted of him next.
    fn battle_in_hand(&self) -> Option<&Fixture> {
        self.own_battles().find(|battle| battle.is_to_report() && !self.affairs.is_solo && !self.is_pressed())
    }

    fn ways_on(&self, with: &OfferForms, step: Option<&Step>, own_way: Option<Markup>) -> Markup {
        let (view, affairs) = (&self.view, &self.affairs);

        let ends_turn = self.desk.is_none() && affairs.is_solo && view.is_writing_orders();
        let is_plain_move = |offer: &Offer| offer.verb.effect == Effect::Move && offer.choices.is_empty();
        html! {
            @if let Some(way) = &own_way { (way) }
            @else if let Some(battle) = self.battle_in_hand() { (self.way_to_battle(with, battle)) }
            @else if let Some(step) = step { a.button.primary href=(step.opens.link(view)) { @if step.verb.is_some() { "Show me" } @else { (step.words) } } }
            @else if self.has_stacks() { @for offer in self.offers_for(None).into_iter().filter(is_plain_move) { (with.form(&offer)) } }
            @if affairs.is_solo && view.is_over() { a.button.primary href={ (links::seat(with.visit.token())) "/replay" } { "See what the enemy was planning" } }
            @if ends_turn {
                (forms::form(with.visit, "solo", |_| html! { (forms::hidden("stamp", &with.stamp)) button.primary[step.is_none() && own_way.is_none()] { @if own_way.is_some() { "End the round" } @else { "End the turn" } } }))
            }
        }
    }
}
