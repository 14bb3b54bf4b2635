//! The sheets for a battle: its brief and table, or the board at which a game is played a move at a time.

use galloper_club::{Fixture, Wants, wording};
use galloper_view::{Effect, Kind, Offer, Topic};
use maud::{Markup, html};

use super::SeatPapers;
use super::opened::{Correspondent, Opened};
use super::papers::{Height, Sheet};
use crate::parts::{OfferForms, battle_board, brief, dispatches, forms, table};

impl SeatPapers<'_> {
    pub(super) fn battle(&self, with: &OfferForms) -> Sheet {
        let (view, offers) = (&self.view, self.offers_for(None));
        let inside = html! {
            (battle_board::board(view, Some((with, &offers))))
            @if self.has_stacks() { (self.choices(with, &offers)) }
            @for brief in &view.knowledge.battles {
                section.brief {
                    h2 { "The battle of " (view.theatre.place_in_full(brief.place)) }
                    @for battle in self.own_battles().filter(|battle| battle.id == brief.id) { (self.way_to_battle(with, battle)) }
                    (brief::situation(view, brief))
                    (table::battle(view, brief, Some((with, &offers))))
                    @for party in &brief.parties { (brief::party(view, brief, party)) }
                    @if !self.affairs.is_solo {
                        p { a.button href=(Opened::Conversation(Correspondent::Umpire).link(view)) { "Send the umpire orders for the battle" } }
                    }
                }
            }
            @for battle in self.own_battles().filter(|battle| view.knowledge.battles.iter().all(|brief| brief.id != battle.id)) {
                @if self.affairs.is_solo { h3 { (battle.heading()) } }
                div { (self.way_to_battle(with, battle)) }
            }
        };
        Sheet::tall(
            "Battle",
            if inside.0.is_empty() {
                html! { p.quiet { "You have no battle just now." } }
            } else {
                inside
            },
        )
    }

    /// Some rules give a commander no brief of his own, and alone he has no umpire to settle the battle for him.
    pub(super) fn has_a_battle_sheet(&self) -> bool {
        let is_his_to_settle = self.affairs.is_solo && !self.rules.has_rounds() && self.own_battles().next().is_some();
        is_his_to_settle || !self.view.knowledge.battles.is_empty()
    }

    /// Their pages are under the seat's own link, so the umpire is led to none.
    pub(super) fn own_battles(&self) -> impl Iterator<Item = &Fixture> {
        self.affairs.battles.iter().filter(|_| self.desk.is_none())
    }

    /// The words and the path of the link to a battle's own page.
    fn link_to(&self, with: &OfferForms, battle: &Fixture) -> (String, String) {
        let words = match battle.wants {
            Wants::YourAnswer => "Confirm your opponent's result",
            Wants::Agreement => "The result is disputed",
            Wants::TheirAnswer => "Your result waits to be confirmed",
            _ if matches!(battle.proposal, Some((_, true))) => "A date is proposed",
            Wants::AResult => "Brief and result",
            Wants::TheUmpiresResult => "The battle and its date",
        };
        let name = battle.place.map_or(&*battle.title, |place| self.view.theatre.place_name(place));
        (format!("{words}: {name}"), with.visit.path.clone() + &battle.path())
    }

    /// A line for each battle but the one `in_hand`, unless the map is waiting and he has only to read its brief.
    pub(super) fn reminders_of_battles(&self, with: &OfferForms, in_hand: Option<&Fixture>) -> Markup {
        let is_listed = |battle: &&Fixture| {
            in_hand.is_none_or(|it| it.id != battle.id)
                && !self.affairs.is_solo
                && (self.view.is_writing_orders()
                    || battle.is_to_report()
                    || matches!(battle.proposal, Some((_, true))))
        };
        let links = self.own_battles().filter(is_listed).map(|battle| self.link_to(with, battle));
        html! { @for (words, path) in links { p.burden { a href=(path) { (words) } } } }
    }

    pub(super) fn way_to_battle(&self, with: &OfferForms, battle: &Fixture) -> Markup {
        let (words, path) = self.link_to(with, battle);
        html! {
            @if self.affairs.is_solo {
                p { "Putting it on the table shows you the enemy who is there." }
                (forms::form(with.visit, "solo", |_| html! {
                    (forms::hidden("stamp", &with.stamp))
                    div.buttons { button.primary name="quick" value=(battle.id.to_string()) { "Settle it at once" } a.button href={ (path) "#brief" } { "Put it on the table" } }
                }))
            } @else { a.button.primary href=(path) { (words) } }
        }
    }

    /// The battle board makes way for the map once there are stands to be moved on that.
    pub(super) fn at_the_board(&self, with: &OfferForms) -> Sheet {
        let (view, offers) = (&self.view, self.offers_for(None));
        let has_moves = view.commanded().any(|(force, _)| !self.offers_for(Some(force)).is_empty());
        if battle_board::is_set_out(view) && !has_moves {
            return self.battle(with);
        }
        let inside = html! {
            @if let Some(prompt) = &view.knowledge.prompt { p.hint { (prompt.default.sentence(view.theatre)) } }
            (self.choices(with, &offers))
        };
        Sheet { height: Height::Low, ..Sheet::tall("At the board", inside) }
    }

    /// The moves that are no stack's own, and the last few things to have happened.
    fn choices(&self, with: &OfferForms, offers: &[Offer]) -> Markup {
        let view = &self.view;
        let is_a_choice = |offer: &&Offer| match offer.verb.effect {
            Effect::Move => !offer.choices.is_empty() && !battle_board::is_choice_of_stand(offer),
            effect => effect == Effect::AtOnce && self.rules.topic(offer.verb) == Topic::Orders,
        };
        let results = self.inbox.iter().rev().map(|item| &item.dispatch).filter(|it| it.kind == Kind::Result);
        html! {
            div.choices { @for offer in offers.iter().rev().filter(is_a_choice) { (with.form(offer)) } }
            @if let Some(books) = wording::books(view.theatre, &view.knowledge.books) { p.hint { (books) } }
            (dispatches::list(results.take(battle_board::room_for_news(view)), &self.rules_path(with.visit)))
        }
    }
}
