//! Notices by mail and by Discord. They are worded from a view and its dispatches, so they can tell a reader nothing
//! that his own page would not.

mod attachment;
pub mod calendar;
mod discord;
pub mod mail;
mod markdown;
mod transport;

pub use attachment::Attachment;
use galloper_atlas::Medium;
use galloper_view::{Dispatch, Kind, View};
use jiff::Timestamp;
pub use transport::{SendError, agent};

use crate::settings::{self, Contact, links};
use crate::store::outbox::{Outgoing, Recipient, Topic};
use crate::wording::{self, maps};

#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub topic: Topic,
    pub subject: String,
    pub text: String,
    pub due: Option<Timestamp>,
    /// As SVG.
    pub map: Option<String>,
    /// By its digest.
    pub photograph: Option<String>,
}

impl Notice {
    pub fn plain(subject: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            topic: Topic::Letter,
            subject: subject.into(),
            text: text.into(),
            due: None,
            map: None,
            photograph: None,
        }
    }

    /// That a seat is wanted, and what will happen `if_silent`.
    pub fn call(view: &View, subject: &str, due: Option<Timestamp>, if_silent: &str) -> Self {
        let remarks = view
            .knowledge
            .prompt
            .iter()
            .flat_map(|prompt| &prompt.due)
            .map(|due| due.sentence(view.theatre))
            .chain([if_silent.into()]);
        let text = remarks.fold(wording::wanted(view), |text, remark| format!("{text} {remark}"));
        Self { topic: Topic::Call, due, ..Self::plain(format!("{subject}, {}", view.date().label), text) }
    }

    /// A notice for each letter among these dispatches, and one with the map for all the results and any `call`.
    pub fn all(view: &View, dispatches: &[&Dispatch], call: Option<Self>) -> Vec<Self> {
        let (results, letters): (Vec<&Dispatch>, Vec<&Dispatch>) =
            dispatches.iter().partition(|it| matches!(it.kind, Kind::Result | Kind::Amendment));
        let letter = |it: &Dispatch| {
            // A phone shows only the start of a subject, so an announcement gives it one sentence.
            let rest: Vec<&str> = it.details.iter().chain(&it.body).map(String::as_str).collect();
            let (subject, text) = match it.text.split_once(". ") {
                Some((first, others)) if rest.is_empty() => (first, others.to_owned()),
                _ => (&*it.text, rest.join("\n")),
            };
            Self::plain(subject.trim_end_matches('.'), text)
        };
        let ending = wording::verdict(view).into_iter().chain(call.as_ref().map(|call| call.text.clone()));
        let report = results.first().map(|first| Self {
            topic: Topic::Results,
            subject: format!("{}{}", if view.seat.is_some() { "Your report of " } else { "" }, first.turn),
            text: wording::paragraphs([wording::report(&results)].into_iter().chain(ending)),
            due: call.as_ref().and_then(|call| call.due),
            map: Some(maps::seat_map(view, Medium::File).0),
            photograph: None,
        });
        letters.into_iter().map(letter).chain(report.or(call)).collect()
    }

    /// What is to be sent, to each address that the reader has given. `link` is to his page.
    pub fn items(&self, campaign: &str, reader: Recipient, contact: &Contact, link: &str) -> Vec<Outgoing> {
        let (subject, mut items) = (format!("{campaign}: {}", self.subject), Vec::new());
        let mut add = |by_mail, text, is_last: bool| {
            let [map, photograph] = [&self.map, &self.photograph].map(|it| is_last.then(|| it.clone()).flatten());
            items.push(Outgoing { reader, by_mail, subject: subject.clone(), text, map, photograph });
        };
        if !contact.email.is_empty() {
            let due = self.due.map(|due| format!("Orders are due on {}.", settings::in_words(due, &contact.zone)));
            let text = wording::paragraphs([self.text.clone(), due.unwrap_or_default(), link.into()]);
            add(true, text + "\n", true);
        }
        if !contact.webhook.is_empty() {
            let mut messages = markdown::messages(&subject, &self.text, self.due, &contact.discord_id, link);
            let last = messages.pop().unwrap_or_default();
            messages.into_iter().for_each(|text| add(false, text, false));
            add(false, last, true);
        }
        items
    }
}

/// Sends one item. Its map must be whole, with any picture that is under it.
pub fn send(
    item: &Outgoing,
    photograph: Option<Attachment>,
    contact: &Contact,
    hosting: &settings::Hosting,
) -> Result<(), SendError> {
    let map = photograph.or_else(|| item.map.as_deref().and_then(Attachment::of_map));
    let origin = if hosting.address.is_empty() { &links::usual_origin() } else { &hosting.address };
    match item.by_mail {
        true => mail::send(hosting, &contact.email, &item.subject, &item.text, map),
        false => discord::send(contact, item, map, origin),
    }
}
