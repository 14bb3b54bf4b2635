//! Lays the screen out: what is wanted, the map, one sheet, and the way to the others.

use std::borrow::Cow;

use galloper_atlas::Medium;
use galloper_club::wording::maps;

use galloper_view::{Stage, Topic};
use maud::{Markup, html};

use super::SeatPapers;
use super::opened::Opened;
use super::papers::{Height, Sheet};
use super::scene::Scene;
use crate::Visit;
use crate::parts::{OfferForms, battle_board, board, page};

/// The parts that a script can put in afresh one by one.
pub(super) struct Screen<'a> {
    pub wanted: Markup,
    pub sheet: Markup,
    pub tabs: Markup,
    pub scene: Scene<'a>,
}

impl SeatPapers<'_> {
    pub fn body(&self, visit: &Visit) -> Markup {
        let Screen { wanted, sheet, tabs, scene } = self.screen(visit);
        let scene = serde_json::to_string(&scene).unwrap_or_default();
        html! { div.commander.at-table[self.has_stacks()] data-scene=(scene) { (wanted) (self.map()) (sheet) (tabs) } }
    }

    pub(super) fn map(&self) -> Markup {
        board::map(&maps::seat_map(&self.view, Medium::Page), None)
    }

    pub(super) fn screen(&self, visit: &Visit) -> Screen<'_> {
        let (with, opened, step) = (self.forms(visit), Opened::of(&self.view, visit), self.next_step());
        let prompted = step.as_ref().and_then(|step| Some((step.opens.force()?, &step.offers[..])));
        let is_bare = matches!(opened, Opened::Usual | Opened::Map);
        let chosen = opened.force().or(prompted.filter(|_| is_bare).map(|(force, _)| force));
        let offers = match prompted {
            Some((force, offers)) if chosen == Some(force) => Cow::Borrowed(offers),
            _ => Cow::Owned(self.offers_for(chosen)),
        };
        let batches = self.batches();
        let sheet = match &opened {
            Opened::Usual if self.has_stacks() && self.view.is_playing() => self.at_the_board(&with),
            Opened::Usual if self.view.stage() == Some(Stage::Table) && self.choice().is_some() => self.orders(&with),
            Opened::Usual if self.view.stage() == Some(Stage::Table) => self.battle(&with),
            Opened::Usual | Opened::Map => Sheet { height: Height::Closed, ..self.news(visit, &batches) },
            Opened::News => self.news(visit, &batches),
            Opened::Forces => self.forces(&with),
            Opened::Orders => self.orders(&with),
            Opened::Letters => self.letters(),
            Opened::Battle => self.battle(&with),
            Opened::Games => self.games(&with),
            Opened::Table => self.table(&with),
            Opened::More => self.more(&with),
            Opened::Conversation(correspondent) => self.conversation(&with, correspondent),
            Opened::Force(force) => self.force_card(&with, *force, &offers, step.as_ref()),
            Opened::Proposal(force, to) => self.proposal(&with, *force, &offers, *to),
            Opened::Place(place) => self.place_card(&with, *place),
        };
        Screen {
            wanted: self.wanted(&with, step.as_ref()),
            tabs: self.tabs(&opened, &visit.path),
            scene: self.scene((&opened, &sheet), (chosen, &offers), &batches),
            sheet: html! {
                section.papers.closed[sheet.height == Height::Closed].low[sheet.height == Height::Low] #sheet aria-labelledby="heading" {
                    header { h2 #heading tabindex="-1" { (sheet.heading) } a.close href=(Opened::Map.link(&self.view)) aria-label="Close" { "×" } }
                    div.inside tabindex="0" { (sheet.inside) }
                }
            },
        }
    }

    fn tabs(&self, opened: &Opened, home: &str) -> Markup {
        let is_fighting = self.has_a_battle_sheet() || battle_board::is_set_out(&self.view);
        let first = if self.rules.has_rounds() {
            [("Games", Opened::Games), ("Table", Opened::Table), ("News", Opened::News)]
        } else {
            [("News", Opened::News), ("Forces", Opened::Forces), ("Orders", Opened::Orders)]
        };
        let (to_answer, tabs) = (self.games_to_answer(), first.into_iter());
        let tabs = tabs
            .chain(is_fighting.then_some(("Battle", Opened::Battle)))
            .chain([("Letters", Opened::Letters), ("More", Opened::More)]);
        html! {
            nav #tabs aria-label="Your papers" {
                @for (label, tab) in tabs {
                    @if tab == Opened::News && self.rules.has_rounds() { a href=(self.way_to_roster(home)) { "Roster" } }
                    @let is_open = tab == *opened || (tab == Opened::Letters && matches!(opened, Opened::Conversation(_)));
                    a href=(tab.link(&self.view)) aria-current=[is_open.then_some("page")] {
                        (label)
                        @if tab == Opened::Orders && !self.view.orders.is_empty() { " " span.count { (self.view.orders.len()) } }
                        @if tab == Opened::Games && to_answer > 0 { " " span.count { (to_answer) } }
                        @if matches!(tab, Opened::News | Opened::Letters) { " " span.count data-unread=(tab.key(&self.view)) hidden {} }
                    }
                }
            }
        }
    }

    fn way_to_roster(&self, home: &str) -> String {
        let own =
            page::seat_nav(self.rules, home).into_iter().find(|&(label, _)| label == "Roster" && self.desk.is_none());
        own.map_or_else(|| Opened::Forces.link(&self.view), |(_, path)| path)
    }

    fn more(&self, with: &OfferForms) -> Sheet {
        let (path, offers) = (&with.visit.path, self.offers_for(None));
        let pins: Vec<_> = offers.iter().filter(|offer| self.rules.topic(offer.verb) == Topic::Pins).collect();
        let inside = html! {
            p.hint { (self.view.theatre.about) }
            ul.rows {
                @if self.desk.is_none() {
                    @for (label, page) in page::seat_nav(self.rules, path).into_iter().skip(1) { li { a href=(page) { (label) } } }
                    @if self.affairs.is_solo { li { a href={ (path) "/amend" } { "Amend your forces" } } }
                    li { a href={ (path) "/roster.csv" } download { "Your roster, for a spreadsheet" } }
                }
                @if self.rules.has_rounds() {
                    li { a href=(Opened::Forces.link(&self.view)) { "The sides and places, as a list" } }
                    li { a href=(Opened::Orders.link(&self.view)) { "Type what you want to do" } }
                }
                li { a href={ (path) "/map.png" } download="map.png" { "Your map, as a picture" } }
                li { a href=(crate::parts::help::link(if self.rules.has_rounds() { "territories.md" } else { "playing.md" })) { "How to play" } }
            }
            @if !pins.is_empty() {
                h3 { "Your pins" }
                @for pin in self.view.shown().on(Topic::Pins) { p { (pin) } }
                (with.list(pins))
            }
        };
        Sheet::tall(self.campaign, inside)
    }
}
