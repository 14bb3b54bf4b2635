//! Lays the commander's page out. It is given only what the seat holds, so it cannot show anything else.

use std::hash::{DefaultHasher, Hash, Hasher};

use galloper_atlas::Medium;
use galloper_club::wording::{self, maps};
use galloper_club::{Due, Received};
use galloper_engine::Rulebook;
use galloper_view::{Brief, Choices, Effect, ForceKind, Kind, Offer, PlaceId, Stage, Topic, View};
use maud::{Markup, html};

use crate::Visit;
use crate::parts::{Frame, OfferForms, battle_board, board, brief, dispatches, forms, page, table};

/// How many letters are shown before the rest are folded away.
const RECENT: usize = 5;

pub struct SeatPapers<'a> {
    pub campaign: &'a str,
    pub view: View<'a>,
    pub rules: &'a Rulebook,
    pub inbox: Vec<Received>,
    /// How many dispatches came before those.
    pub earlier: usize,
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
    /// The battles whose results it may enter.
    pub to_report: Vec<PlaceId>,
    /// Those of them for which his opponent has entered a result.
    pub to_confirm: Vec<PlaceId>,
    pub is_solo: bool,
    /// What waits to be given again after going back, each with its turn.
    pub kept: Vec<(String, String)>,
}

impl SeatPapers<'_> {
    /// Changes when the page would, and at no other time, so that asking for it tells the seat nothing.
    pub fn stamp(&self) -> String {
        let mut hasher = DefaultHasher::new();
        let View { clock, knowledge, orders, .. } = self.view;
        serde_json::to_string(&(clock, knowledge, orders, self.earlier + self.inbox.len()))
            .unwrap_or_default()
            .hash(&mut hasher);
        self.affairs.hash(&mut hasher);
        format!("{:x}", hasher.finish())
    }

    pub(super) fn frame(&self, visit: &Visit) -> Frame {
        let name = self.view.seat.map_or("", |seat| &self.view.theatre.seat(seat).name);
        Frame {
            nav: page::seat_nav(self.rules, &visit.path),
            live: Some((format!("{}/stamp", visit.path), self.stamp())),
            ..Frame::titled(self.campaign, name)
        }
    }

    /// Whether its forces are folded away, so that the page can be taken in at a glance.
    pub(super) fn has_many_forces(&self) -> bool {
        self.view.own_forces().count() > 2 || self.has_stacks()
    }

    /// Stacks are moved on the map one order at a time, so the page keeps the prompt and the latest news beside it.
    fn has_stacks(&self) -> bool {
        self.view.commanded().any(|(_, force)| force.kind == ForceKind::Stack)
    }

    fn rules_path(&self, visit: &Visit) -> String {
        format!("{}/rules", self.desk.as_ref().unwrap_or(&visit.path))
    }

    /// The dispatches of these kinds, oldest first, each with its place in the inbox.
    fn of_kinds(&self, kinds: &[Kind]) -> Vec<(usize, &Received)> {
        (self.earlier + 1..).zip(&self.inbox).filter(|(_, item)| kinds.contains(&item.dispatch.kind)).collect()
    }

    pub fn body(&self, visit: &Visit) -> Markup {
        let (view, offers) = (&self.view, self.rules.offers(&self.view));
        let with = OfferForms { view, visit, stamp: forms::prompt_stamp(view), amending: self.is_amending };
        let (on, shown) =
            (|topic| offers.iter().filter(move |offer| self.rules.topic(offer.verb) == topic), view.shown());
        let is_playing = view.knowledge.prompt.as_ref().is_some_and(|prompt| prompt.phase.is_some());
        let is_mail = |offer: &&Offer| offer.verb.effect == Effect::AtOnce;
        let orders: Vec<&Offer> = wording::worth_showing(view, &offers)
            .filter(|offer| !is_mail(offer) && !table::is_layout(offer) && !battle_board::is_choice_of_stand(offer))
            .collect();
        // The battle board makes way for the map once there are stands to be moved on that.
        let (battle_board, is_past) =
            (battle_board::board(view, Some((&with, &offers))), orders.iter().any(|offer| offer.subject.is_some()));
        html! {
            div.split.commander.at-table[self.has_stacks()] data-inbox=[(self.desk.is_none() && !self.has_stacks()).then_some(self.earlier + self.inbox.len())] {
                div.top { (self.wanted(&with, &orders)) (self.gone_back(visit)) @if !is_past { (battle_board) } }
                (board::map(&maps::seat_map(view, Medium::Page), Some(&format!("{}/map.png", visit.path))))
                div.papers {
                    @if is_past { (battle_board) }
                    @for brief in &view.knowledge.battles { (self.brief(brief, &with, &offers)) }
                    @if view.is_writing_orders() || is_playing || !view.orders.is_empty() {
                        section.card #orders {
                            h2 { "Your orders" }
                            (self.given_orders(&with))
                            @if view.stage() == Some(Stage::Rest) { (self.purse()) }
                            @if view.is_writing_orders() || is_playing { (self.order_forms(&with, &orders)) }
                        }
                    }
                    (table::walls(&with, &offers)) (board::affairs(view))
                    (self.forces())
                    (self.reports(visit))
                    section.card #letters {
                        h2 { "Letters" }
                        @let (reports, letters): (Vec<_>, Vec<_>) = on(Topic::Letters).filter(is_mail).partition(|offer| offer.choices == [Choices::Optional]);
                        @for offer in reports { div.action { (with.form(offer)) (forms::help(offer)) } }
                        (with.list(letters))
                        @if view.is_playing() && on(Topic::Letters).all(|offer| !is_mail(&offer)) { p.quiet { "There is nobody to whom you can write just now."  } }
                        @for note in shown.on(Topic::Letters) { p.hint { (note) } }
                        (self.recent("letters", &[Kind::Letter, Kind::Proclamation], visit))
                        (self.link_to_all(visit, "letters"))
                    }
                    @if !self.affairs.is_solo {
                        section.card #umpire {
                            h2 { "The umpire" }
                            (with.list(on(Topic::Umpire)))
                            (self.recent("thread", &[Kind::Thread], visit))
                        }
                    }
                    @if on(Topic::Orders).any(|offer| is_mail(&offer)) { section.card { (with.list(on(Topic::Orders).filter(is_mail))) } }
                    @if on(Topic::Pins).next().is_some() {
                        section.card #pins {
                            h2 { "Your pins" }
                            @for pin in shown.on(Topic::Pins) { p { (pin) } }
                            (with.list(on(Topic::Pins)))
                        }
                    }
                    section.card {
                        h2 { "The field" }
                        @for contact in view.contacts() { p { (wording::contact(view, contact)) "." } }
                        (board::forces(view, view.forces().map(|(_, force)| force).filter(|force| view.commanded().all(|(_, own)| own != *force))))
                        (board::as_list(view))
                        @if self.desk.is_none() { p.hint { a href={ (visit.path) "/roster.csv" } download { "Your roster, for a spreadsheet" } } }
                        @let receipts = self.of_kinds(&[Kind::Receipt]);
                        @if !receipts.is_empty() { (forms::folded("receipts", "Receipts for your orders", &dispatches::received(receipts.into_iter().rev(), ""))) }
                    }
                }
            }
        }
    }

    fn wanted(&self, with: &OfferForms, offers: &[&Offer]) -> Markup {
        let view = &self.view;
        html! {
            section.card.wanted {
                p.eyebrow { (view.date().label) @if let Some(side) = view.side() { (board::side(view.theatre, side)) } }
                h2 { @if self.affairs.to_report.is_empty() { (wording::wanted(view).trim_end_matches('.')) } @else { "You are in battle" } }
                (dispatches::due(self.affairs.due))
                @if self.affairs.is_stood_in_for { p.burden { "The computer is standing in for you. Give any order to take command again." } }
                @if self.desk.is_none() { (self.battle_buttons(with)) }
                @if let Some(prompt) = view.knowledge.prompt.as_ref().filter(|prompt| prompt.pressing || !view.orders.is_empty()) {
                    p {
                        @if let Some(due) = &prompt.due { (due.sentence(view.theatre)) " " }
                        @if prompt.phase.is_some() { (prompt.default.sentence(view.theatre)) } @else if prompt.stage == Stage::Table { (prompt.default.sentence(view.theatre)) " " a href="#battle" { "Go to the table" } } @else if view.orders.is_empty() { (self.affairs.if_silent) } @else { strong.good { "Your orders are in." } " You can still change them." }
                    }
                }
                @if let Some(superior) = view.knowledge.command.superior { p.hint { "You report to " (&*view.theatre.seat(superior).name) "." } }
                @if self.has_stacks() {
                    // While the battle board has a choice, to be done would only be to pass one up.
                    @let is_fighting = self.rules.offers(view).iter().any(battle_board::is_choice_of_stand);
                    div.choices { @for offer in offers.iter().rev().filter(|offer| offer.subject.is_none() && !(is_fighting && offer.choices.is_empty())) { (with.form(offer)) } }
                    @if let Some(books) = wording::books(view.theatre, &view.knowledge.books) { p.hint { (books) } }
                    (self.latest(with.visit))
                }
                p.news hidden { a href="#reports" {} }
            }
        }
    }

    /// The last few things to have happened, for a game that is played an order at a time.
    fn latest(&self, visit: &Visit) -> Markup {
        let results = self.of_kinds(&[Kind::Result]);
        let count = battle_board::room_for_news(&self.view);
        let shown = results.iter().rev().take(count).rev();
        dispatches::list(shown.map(|(_, item)| &item.dispatch), &self.rules_path(visit))
    }

    fn brief(&self, brief: &Brief, with: &OfferForms, offers: &[Offer]) -> Markup {
        html! {
            section.card.brief #battle {
                h2 { "The battle of " (self.view.theatre.place_name(brief.place)) }
                (brief::situation(&self.view, brief))
                (table::battle(&self.view, brief, Some((with, offers))))
                @for party in &brief.parties { (brief::party(&self.view, brief, party, None)) }
                @if !self.affairs.is_solo { p { a href="#umpire" { "Send the umpire orders for the battle" } } }
            }
        }
    }

    fn purse(&self) -> Markup {
        let (view, books) = (&self.view, &self.view.knowledge.books);
        let sums = [
            ("In hand", books.money),
            ("Losses", books.earmarked),
            ("Ordered", view.committed()),
            ("To spare", view.spare_money().max(0)),
        ];
        html! { dl.purse { @for (label, amount) in sums { div { dt { (label) } dd { (view.theatre.money(amount)) } } } } }
    }

    fn forces(&self) -> Markup {
        let (view, is_many) = (&self.view, self.has_many_forces());
        html! {
            section.card #forces {
                h2 { "Your forces" }
                @for (_, force) in view.commanded() {
                    @if is_many {
                        (board::forces(view, [force].into_iter()))
                    } @else {
                        h3 { (&*force.name) " " span.quiet { (wording::force(view, force)) } }
                        (board::roster(view, force))
                    }
                }
                @if let Some(books) = wording::books(view.theatre, &view.knowledge.books) { p { (books) } }
            }
        }
    }

    /// Turn by turn, latest first. The last two are open, as the latest has often only just begun, and so is the rest of their week.
    fn reports(&self, visit: &Visit) -> Markup {
        let reports = self.of_kinds(&[Kind::Result, Kind::Amendment, Kind::Notice]);
        let before = self.view.theatre.dates[..self.view.clock.turn.index()].iter().rev();
        let lately: Vec<&str> = before
            .enumerate()
            .take_while(|&(age, date)| age == 0 || date.midweek)
            .map(|(_, date)| date.label.as_str())
            .collect();
        html! {
            section.card #reports {
                h2 { "What has happened" }
                @if reports.is_empty() { p.quiet { "Nothing yet. " (self.view.theatre.about) } }
                @for (age, turn) in reports.chunk_by(|a, b| a.1.dispatch.turn == b.1.dispatch.turn).rev().enumerate() {
                    details.turn open[age < 2 || lately.contains(&turn[0].1.dispatch.turn.as_str())] {
                        summary { (turn[0].1.dispatch.turn) }
                        (dispatches::received(turn.iter().copied(), &self.rules_path(visit)))
                    }
                }
                (self.link_to_all(visit, "reports"))
            }
        }
    }

    fn link_to_all(&self, visit: &Visit, section: &str) -> Markup {
        html! { @if self.earlier > 0 { p.hint { a href={ (visit.path) "?all=yes#" (section) } { "Show all the " (section) " since the start" } } } }
    }

    fn recent(&self, key: &str, kinds: &[Kind], visit: &Visit) -> Markup {
        let (all, rules) = (self.of_kinds(kinds), self.rules_path(visit));
        let latest_first = || all.iter().copied().rev();
        html! {
            (dispatches::received(latest_first().take(RECENT), &rules))
            @if all.len() > RECENT { (forms::folded(key, "Earlier", &dispatches::received(latest_first().skip(RECENT), &rules))) }
        }
    }
}
