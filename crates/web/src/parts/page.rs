//! The frame round every page.

use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Response};
use galloper_club::settings::links;
use galloper_club::{Campaign, Viewer};
use galloper_engine::Rulebook;
use galloper_mechanics::provision;
use maud::{DOCTYPE, Markup, html};

use super::help;
use crate::Visit;

#[derive(Default)]
pub struct Frame {
    pub title: String,
    /// Whose page it is, or what it is for.
    pub subtitle: String,
    /// Each is a label and a path.
    pub nav: Vec<(&'static str, String)>,
    /// Where to ask whether the page is out of date, and what the answer is now.
    pub live: Option<(String, String)>,
    /// The name of a script and a style sheet that only this page needs.
    pub extra: Option<&'static str>,
}

impl Frame {
    pub fn titled(title: &str, subtitle: &str) -> Self {
        Self { title: title.into(), subtitle: subtitle.into(), ..Self::default() }
    }

    pub fn host(visit: &Visit, subtitle: &str) -> Self {
        let pages = [("Campaigns", ""), ("Invite", "/invite"), ("Backups", "/backups")];
        let mut nav = Vec::from(pages.map(|(label, path)| (label, links::host(visit.token()) + path)));
        nav.push(("Dice a battlefield", "/battlefield".into()));
        Self { nav, ..Self::titled("Galloper", subtitle) }
    }

    pub fn umpire(campaign: &Campaign, subtitle: &str) -> Self {
        let rules = campaign.game.rules();
        let sees_all = campaign.viewer == Viewer::Umpire;
        let pages = [
            ("Desk", "", true),
            ("Play", "/table", sees_all && rules.has_no_secrets()),
            ("Messages", "/messages", sees_all),
            ("Amend", "/amend", sees_all),
            ("Log", "/log", sees_all),
            ("Muster", "/muster", sees_all && rules.keeps_prisoners()),
            ("Games", "/games", rules.has_games()),
            ("Gazette", "/gazette", true),
            ("Seats", "/seats", true),
            ("Invitation", "/invitation", rules.provides(provision::NEWCOMERS)),
            ("Clock", "/clock", true),
            ("By post", "/post", sees_all),
            ("Replay", "/replay", true),
            ("Rules", "/rules", true),
        ];
        Self { nav: nav(&campaign.desk(), &pages), ..Self::titled(&campaign.record.name, subtitle) }
    }

    /// For a page that is under the link of whoever has opened it: the umpire's, a seat's or the gazette's.
    pub fn of(campaign: &Campaign, subtitle: &str) -> Self {
        let home = campaign.home();
        let nav = match campaign.viewer {
            Viewer::Umpire | Viewer::Organiser => return Self::umpire(campaign, subtitle),
            Viewer::Seat(_) => seat_nav(campaign.game.rules(), &home),
            Viewer::Public => {
                let games = ("Games", "/games", campaign.game.rules().has_games());
                let screen = ("Shop's screen", "/screen", campaign.game.rules().has_rounds());
                nav(
                    &home,
                    &[("Gazette", "", true), games, screen, ("Replay", "/replay", true), ("Rules", "/rules", true)],
                )
            }
        };
        Self { nav, ..Self::titled(&campaign.record.name, subtitle) }
    }

    /// Has the page keep up with whatever is done to the campaign.
    pub fn following(self, campaign: &Campaign) -> Self {
        Self { live: Some((campaign.desk() + "/stamp", campaign.record.step.to_string())), ..self }
    }

    pub fn document(&self, visit: &Visit, body: &Markup) -> Markup {
        html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta name="robots" content="noindex";
                    title { (self.subtitle) " · " (self.title) }
                    link rel="icon" href="/assets/icon.svg";
                    link rel="stylesheet" href="/assets/base.css";
                    link rel="stylesheet" href="/assets/screens.css";
                    link rel="stylesheet" href="/assets/print.css" media="print";
                    script type="module" src="/assets/main.js" {}
                    @if let Some(name) = self.extra {
                        link rel="stylesheet" href={ "/assets/" (name) ".css" };
                        script type="module" src={ "/assets/" (name) ".js" } {}
                    }
                }
                body {
                    header.masthead {
                        h1 { (self.title) " " span { (self.subtitle) } }
                        @if !self.nav.is_empty() {
                            nav aria-label="Pages" {
                                @for (label, path) in &self.nav { a href=(path) aria-current=[(*path == visit.path).then_some("page")] { (label) } }
                                @if let Some(page) = help::for_path(&visit.path) { a href=(page) { "Help" } }
                            }
                        }
                    }
                    main data-path=(visit.path) data-live=[self.live.as_ref().map(|live| &live.0)] data-stamp=[self.live.as_ref().map(|live| &live.1)] {
                        (messages(visit, body))
                        (body)
                    }
                }
            }
        }
    }

    pub fn respond(&self, visit: &Visit, body: &Markup) -> Response {
        Html(self.document(visit, body).into_string()).into_response()
    }
}

/// What came of the last form. A refusal is shown in its form, unless that form is no longer in `body`.
pub fn messages(visit: &Visit, body: &Markup) -> Markup {
    let is_writing = |(name, text): &&(String, String)| (name == "text" || name.starts_with("slot")) && text.len() > 30;
    html! {
        div #messages {
            @if let Some(note) = visit.filled("note") { p.note role="status" { (note) } }
            @if let Some(refusal) = visit.refusal.as_ref().filter(|_| !body.0.contains(r#"role="alert""#)) {
                p.refusal role="alert" { (refusal) }
                @for (_, text) in visit.fields.iter().filter(is_writing) { blockquote { (text) } }
            }
        }
    }
}

pub fn trouble(status: StatusCode, message: &str) -> Response {
    let body = html! { div.sheet { p.refusal { (message) } } };
    (status, Frame::titled("Galloper", "Something is amiss").respond(&Visit::default(), &body)).into_response()
}

pub fn front() -> Response {
    let body = html! {
        div.sheet { section.card {
            h2 { "You need your own link" }
            p { "There are no accounts here. If you are playing, your umpire will send you a private link." }
            p { "If you started Galloper yourself, your link is in the window where you started it." }
            p { "Anyone can read " a href="/manual" { "the manual" } ", or " a href="/battlefield" { "dice for a battlefield" } "." }
        } }
    };
    Frame::titled("Galloper", "An umpire for wargame campaigns").respond(&Visit::default(), &body)
}

/// The links at the top of a seat's pages.
pub fn seat_nav(rules: &Rulebook, home: &str) -> Vec<(&'static str, String)> {
    let pages = [
        ("Map", "", true),
        ("Roster", "/roster", rules.provides(provision::CAREERS)),
        ("Muster", "/muster", rules.keeps_prisoners()),
        ("Rules", "/rules", true),
        ("Games", "/games", rules.has_games()),
        ("Gazette", "/gazette", true),
        ("Replay", "/replay", true),
        ("Your seat", "/seat", true),
    ];
    nav(home, &pages)
}

/// Each page is a label, a path under `home`, and whether it is listed.
fn nav(home: &str, pages: &[(&'static str, &str, bool)]) -> Vec<(&'static str, String)> {
    pages.iter().filter(|page| page.2).map(|(label, path, _)| (*label, format!("{home}{path}"))).collect()
}
