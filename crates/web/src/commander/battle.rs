//! The sheets for a battle: its brief and table, or the board at which a game is played a move at a time.

use galloper_club::wording;
use galloper_view::{Effect, Kind, Offer, PlaceId, Topic};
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
                    @if self.desk.is_none() && self.affairs.to_report.contains(&brief.place) { (self.way_to_battle(with, brief.place)) }
                    (brief::situation(view, brief))
                    (table::battle(view, brief, Some((with, &offers))))
                    @for party in &brief.parties { (brief::party(view, brief, party, None)) }
                    @if !self.affairs.is_solo {
                        p { a.button href=(Opened::Conversation(Correspondent::Umpire).link(view)) { "Send the umpire orders for the battle" } }
                    }
                }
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

    pub(super) fn way_to_battle(&self, with: &OfferForms, place: PlaceId) -> Markup {
        let (name, path) = (self.view.theatre.place_name(place), format!("{}/battles/{}", with.visit.path, place.0));
        html! {
            @if self.affairs.is_solo {
                p { "Putting it on the table shows you the enemy who is there." }
                (forms::form(with.visit, "solo", |_| html! {
                    (forms::hidden("stamp", &with.stamp))
                    div.buttons { button.primary name="quick" value=(name) { "Settle it at once" } a.button href=(path) { "Put it on the table" } }
                }))
            } @else if self.affairs.to_confirm.contains(&place) {
                a.button.primary href=(path) { "Confirm your opponent's result: " (name) }
            } @else { a.button.primary href=(path) { "Brief and result: " (name) } }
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
