//! Letters, as a conversation with each correspondent.

use galloper_club::Received;
use galloper_view::{Choices, Dispatch, Kind, Offer, SeatId, SlotKind, Topic, Value, Weight};
use maud::html;

use super::SeatPapers;
use super::opened::{Correspondent, Opened};
use super::papers::Sheet;
use crate::parts::{OfferForms, dispatches, forms};

/// How much of the last letter the list of conversations shows.
const GLIMPSE: usize = 60;

impl Correspondent {
    fn name(&self) -> &str {
        match self {
            Self::Named(name) => name,
            Self::Umpire => "The umpire",
            Self::Everyone => "Proclamations",
            Self::Others => "Other letters",
        }
    }
}

impl SeatPapers<'_> {
    fn own_name(&self) -> &str {
        self.view.seat.map_or("", |seat| &self.view.theatre.seat(seat).name)
    }

    fn is_own(&self, letter: &Dispatch) -> bool {
        letter.weight == Weight::Routine || (letter.kind == Kind::Proclamation && letter.about == [self.own_name()])
    }

    fn correspondent(&self, letter: &Dispatch) -> Correspondent {
        match (letter.kind, &letter.about[..]) {
            (Kind::Thread, _) => Correspondent::Umpire,
            (Kind::Proclamation, _) => Correspondent::Everyone,
            (_, [_, to]) if self.is_own(letter) => Correspondent::Named(to.clone()),
            (_, [from, to]) if to == self.own_name() => Correspondent::Named(from.clone()),
            _ => Correspondent::Others,
        }
    }

    /// The latest first, each with its letters oldest first.
    fn conversations(&self) -> Vec<(Correspondent, Vec<&Received>)> {
        let mut all: Vec<(Correspondent, Vec<&Received>)> = Vec::new();
        for item in self.mail.iter().rev() {
            let with = self.correspondent(&item.dispatch);
            match all.iter_mut().find(|(own, _)| *own == with) {
                Some((_, letters)) => letters.push(item),
                None => all.push((with, vec![item])),
            }
        }
        all.iter_mut().for_each(|(_, letters)| letters.reverse());
        all
    }

    /// How many letters he has had in each conversation, by its key.
    pub(super) fn letters_received(&self) -> Vec<(String, usize)> {
        let count = |letters: Vec<&Received>| letters.iter().filter(|item| !self.is_own(&item.dispatch)).count();
        let all = self.conversations().into_iter();
        all.map(|(with, letters)| (Opened::Conversation(with).key(&self.view), count(letters))).collect()
    }

    /// The ways of writing, each with whom it reaches.
    fn ways_to_write(&self) -> Vec<(Correspondent, Offer)> {
        let named = |seat: SeatId| Correspondent::Named(self.view.theatre.seat(seat).name.to_string());
        let mut ways = Vec::new();
        for offer in self.offers_for(None) {
            let is_addressed = offer.verb.slots.first().is_some_and(|slot| slot.kind == SlotKind::Seat);
            match self.rules.topic(offer.verb) {
                Topic::Umpire if !self.affairs.is_solo => ways.push((Correspondent::Umpire, offer)),
                Topic::Letters if is_addressed => {
                    let seats = offer.choices[0].candidates().iter().map(|it| it.value.seat());
                    ways.extend(
                        seats.filter_map(|seat| Some((named(seat), forms::narrowed(&offer, &Value::Seat(seat))?))),
                    );
                }
                // A report needs no words, and goes to his superior.
                Topic::Letters if offer.choices == [Choices::Optional] => {
                    ways.extend(self.view.knowledge.command.superior.map(|superior| (named(superior), offer)));
                }
                Topic::Letters => ways.push((Correspondent::Everyone, offer)),
                _ => {}
            }
        }
        ways
    }

    pub(super) fn letters(&self) -> Sheet {
        let (view, mut all) = (&self.view, self.conversations());
        for (with, _) in self.ways_to_write() {
            all.extend(all.iter().all(|(own, _)| *own != with).then_some((with, Vec::new())));
        }
        let inside = html! {
            @if all.is_empty() { p.quiet { "There is nobody to whom you can write just now." } }
            ul.rows { @for (with, letters) in all {
                @let opened = Opened::Conversation(with.clone());
                li { a href=(opened.link(view)) {
                    strong { (with.name()) " " span.count data-unread=(opened.key(view)) hidden {} }
                    @if let Some(last) = letters.last().map(|item| &item.dispatch) {
                        span.hint.glimpse { @if self.is_own(last) { "You: " } (last.body.as_ref().unwrap_or(&last.text).chars().take(GLIMPSE).collect::<String>()) }
                    }
                } }
            } }
            @for note in view.shown().on(Topic::Letters) { p.hint { (note) } }
        };
        Sheet::tall("Letters", inside)
    }

    pub(super) fn conversation(&self, forms: &OfferForms, with: &Correspondent) -> Sheet {
        let letters = self.mail.iter().filter(|item| self.correspondent(&item.dispatch) == *with);
        let mut ways = Vec::from_iter(self.ways_to_write().into_iter().filter(|(own, _)| own == with).map(|it| it.1));
        ways.sort_by_key(|offer| offer.choices == [Choices::Optional]);
        let inside = html! {
            ol.conversation { @for item in letters {
                li.own[self.is_own(&item.dispatch)].withdrawn[item.withdrawn] {
                    @if item.withdrawn { span.tag { "withdrawn" } }
                    (dispatches::dispatch(&item.dispatch, &self.rules_path(forms.visit))) (dispatches::time(&item.at))
                }
            } }
            @if let Some((first, others)) = ways.split_first() { (forms.form(first)) (forms::help(first)) (forms.list(others)) }
            @else if matches!(with, Correspondent::Named(_)) { p.quiet { "You cannot write to " (with.name()) " just now." } }
            @if *with != Correspondent::Umpire { @for note in self.view.shown().on(Topic::Letters) { p.hint { (note) } } }
        };
        Sheet::tall(with.name(), inside)
    }
}
