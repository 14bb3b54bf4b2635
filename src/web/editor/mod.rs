//! The scenario editor. Each control says what it changes in the file, and a script sends that as it is changed.

mod armies;
pub mod balance;
mod controls;
mod faults;
pub mod files;
mod grid;
mod house;
pub mod import;
mod map;
mod mix;
mod progress;
mod rules;
mod settings;

use std::sync::Arc;

use axum::extract::{Multipart, Path, State};
use axum::response::Response;
use controls::At;
use galloper_scenario::draft::{Draft, Edit, items, name_of};
use galloper_scenario::sheets::Subject;
use galloper_scenario::{Picture, text};
use galloper_view::{Side, refuse};
use maud::{Markup, html};
use serde_json::{Value, json};

use super::parts::forms;
use super::parts::page::Frame;
use super::routes::{blocking, or_again};
use super::upload::Upload;
use super::visit::go_to;
use super::{Visit, host};
use crate::error::{Error, Result};
use crate::service::{Club, Workbench};
use crate::{bundled, links};

/// What every panel is drawn from.
struct Desk<'a> {
    visit: &'a Visit,
    home: String,
    file: At<'a>,
    /// The rulebook's settings with the file's laid over them.
    rules: Value,
    troubles: &'a [faults::Trouble],
}

impl Desk<'_> {
    /// The item of a list that the address says is open.
    fn opened<'l>(&self, key: &str, list: &At<'l>) -> Option<(usize, At<'l>)> {
        self.visit.number(key).ok().and_then(|index: usize| Some((index, list.items().nth(index)?)))
    }
}

fn home(visit: &Visit) -> String {
    links::draft(visit.token(), visit.param("draft"))
}

fn frame(visit: &Visit, subtitle: &str) -> Frame {
    Frame { extra: Some("editor"), ..host::frame(visit, subtitle) }
}

/// The host's own scenarios, and the way to begin one.
pub fn shelf(club: &Club, visit: &Visit) -> Result<Markup> {
    Ok(html! {
        section.card #own {
            h2 { "Your own map and armies" }
            ul.seats { @for (id, title) in club.drafts()? { li { a href=(links::draft(visit.token(), id)) { strong { (title) } }
                @if let Ok(scenario) = club.look_at_draft(&id.to_string(), |bench| bench.scenario(&[]))? {
                    (forms::folded(&format!("solo/{id}"), "Play it solo", &host::solo_form(visit, &scenario.setup.theatre, &[("draft", &id.to_string())])))
                }
            } } }
            form.fields method="post" action={ (links::host(visit.token())) "/drafts" } {
                label { "Title" input name="title" placeholder="Such as The Spring Campaign" required; }
                label { "Rules" select name="rulebook" { @for (id, title) in rules::rulebooks() { option value=(id) { (title) } } } }
                button { "Make a new scenario" }
            }
        }
    })
}

fn open(club: &Club, visit: &Visit, draft: Draft, note: &str) -> Result<Response> {
    Ok(go_to(&links::draft(visit.token(), club.new_draft(draft)?), note))
}

pub fn create(club: &Club, visit: &Visit) -> Result<Response> {
    let blank = || Ok(Draft::blank(visit.field("title").trim(), visit.field("rulebook")));
    open(club, visit, bundled::text(visit.field("scenario")).map_or_else(blank, Draft::parse)?, "")
}

pub fn open_file(club: &Club, visit: &Visit, bytes: &[u8]) -> Result<Response> {
    let file = text::decode(bytes);
    open(club, visit, Draft::parse(&file.text)?, &file.note().unwrap_or_default())
}

fn file_panel(desk: &Desk, bench: &Workbench) -> Markup {
    // The script keeps what is typed here by itself, and needs the box to come with the text as it is saved.
    let sent = desk.visit.draft("text");
    let form = html! {
        form.text method="post" action=(desk.home) {
            (forms::hidden("form", "text")) (forms::hidden("stamp", bench.version.stamp)) (forms::hidden("tab", "file"))
            label { "The file" textarea.source name="toml" rows="22" spellcheck="false" wrap="off" { "\n" (sent.filled("toml").unwrap_or(&bench.version.toml)) } }
            button { "Save the text" }
        }
    };
    html! {
        section.card {
            p.buttons { a.button href={ (desk.home) "/scenario.toml" } download { "Download the scenario" } a.button href={ (desk.home) "/roster.csv" } download { "Download the roster" } }
            (form)
            (forms::folded("delete", "Delete this scenario", &forms::form(desk.visit, "delete", |_| html! {
                p.hint { "Campaigns that were started from it are not touched." }
                button { "Delete it for good" }
            })))
        }
    }
}

/// What the script draws the map from.
fn sketch(file: &Value, bench: &Workbench) -> Value {
    let side = |(index, side): (usize, &Value)| {
        let holds: Vec<&Value> = items(&side["holds"]).iter().chain([&side["base"]]).collect();
        let forces: Vec<&Value> = items(&side["forces"]).iter().map(|force| &force["at"]).collect();
        json!({"colour": side["colour"].as_str().unwrap_or(Side::COLOURS[index % Side::COLOURS.len()]), "holds": holds, "forces": forces})
    };
    let picture = bench.version.picture.as_ref().filter(|_| file["map"]["picture"].is_object());
    json!({"map": file["map"], "picture": picture.map(|digest| format!("/pictures/{digest}")), "sides": items(&file["sides"]).iter().enumerate().map(side).collect::<Vec<_>>()})
}

fn draw(bench: &Workbench, visit: &Visit) -> Result<Response> {
    const TABS: [(&str, &str); 5] =
        [("map", "Map"), ("armies", "Armies"), ("rules", "Rules"), ("house", "House rules"), ("file", "File")];
    let (file, tab) = (bench.draft.value(), visit.filled("tab").unwrap_or("map"));
    let scenario = bench.scenario(&[])?;
    let troubles = scenario.as_ref().err().map(|faults| faults::of(&faults.0, &file)).unwrap_or_default();
    let desk = Desk {
        troubles: &troubles,
        visit,
        home: home(visit),
        file: At::root(&file, &troubles),
        rules: bench.draft.rules(bundled::RULEBOOKS).unwrap_or_default(),
    };
    let body = html! {
        div.editor.split.wordy[!["map", "armies"].contains(&tab)] data-home=(desk.home) data-stamp=(bench.version.stamp) data-sketch=(sketch(&file, bench)) {
            figure.board {
                canvas role="img" aria-label="The map. All that can be done on it can be done in the panel too, or in the file." {}
                figcaption {
                    div.tap-bar aria-live="polite" data-own {}
                    div.map-tools { @for (zoom, label, words) in [("in", "Zoom in", "+"), ("out", "Zoom out", "−"), ("all", "Show all", "All")] { button type="button" data-scale=(zoom) aria-label=(label) { (words) } } }
                }
            }
            div.top {
                div.row.toolbar {
                    nav.tabs aria-label="Parts of the scenario" { @for (id, label) in TABS { a href={ "?tab=" (id) } aria-current=[(id == tab).then_some("page")] { (label) } } }
                    span { button.small type="button" data-send="undo" disabled[!bench.version.can_undo] { "Undo" } " " button.small type="button" data-send="redo" disabled[!bench.version.can_redo] { "Redo" } }
                }
                (progress::card(&desk, bench, &scenario))
            }
            div.papers {
                noscript { p.refusal { "The editor needs JavaScript. Without it, use the File tab." } }
                @match tab {
                    "armies" => (armies::panel(&desk)),
                    "rules" => (rules::panel(&desk)),
                    "house" => (house::panel(&desk, scenario.as_ref().ok())),
                    "file" => (file_panel(&desk, bench)),
                    _ => (map::panel(&desk)),
                }
                @if tab != "file" { (progress::reminder(&desk)) }
                datalist #places { @for place in items(&file["map"]["places"]) { option value=(name_of(place)) {} } }
            }
        }
    };
    Ok(frame(visit, file["title"].as_str().unwrap_or("The editor")).respond(visit, &body))
}

pub fn page(club: &Club, visit: &Visit) -> Result<Response> {
    club.look_at_draft(visit.param("draft"), |bench| draw(bench, visit))
}

/// Returns notes on what else has changed.
fn change(bench: &mut Workbench, visit: &Visit) -> Result<Vec<String>> {
    bench.check_fresh(visit.number("stamp")?)?;
    match visit.field("form") {
        "turn-picture" => bench.turn_picture()?,
        "text" | "typed-text" => bench.replace(Draft::parse(&text::plain(visit.field("toml")))?)?,
        way @ ("undo" | "redo") => bench.undo(way == "redo")?,
        _ => match serde_json::from_str::<Vec<Edit>>(visit.field("edits")) {
            Ok(edits) => return bench.edit(&edits),
            Err(_) => refuse!("That change could not be read; load the page again."),
        },
    }
    Ok(Vec::new())
}

pub fn act(club: &Club, visit: &Visit) -> Result<Response> {
    if visit.field("form") == "delete" {
        club.workbench(visit.param("draft"), |bench| bench.rows.delete())?;
        return Ok(go_to(&links::host(visit.token()), "The scenario is deleted."));
    }
    let notes = club.workbench(visit.param("draft"), |bench| change(bench, visit))?;
    let mut visit = visit.clone();
    visit.fields.insert(0, ("note".into(), notes.join(" ")));
    page(club, &visit)
}

/// For a browser that asks for the address to which it sent a file.
pub fn back_from_upload(_: &Club, visit: &Visit) -> Result<Response> {
    Ok(go_to(visit.path.trim_end_matches("/upload"), ""))
}

pub async fn upload(
    State(club): State<Arc<Club>>,
    Path((token, draft)): Path<(String, String)>,
    form: Multipart,
) -> Result<Response> {
    host::admitted(&club, &token).await?;
    let file = Upload::read(form).await;
    let tab = if file.as_ref().is_ok_and(|file| file.field == Subject::Roster.word()) { "armies" } else { "map" };
    let visit = Visit {
        fields: vec![("tab".into(), tab.into())],
        path: links::draft(&token, &draft),
        params: vec![("token".into(), token), ("draft".into(), draft.clone())],
        ..Visit::default()
    };
    Ok(blocking(move || {
        let outcome = file.map_err(Error::from).and_then(|file| {
            match Subject::ALL.into_iter().find(|subject| subject.word() == file.field) {
                Some(subject) => import::receive(&club, &visit, subject, &file.bytes),
                None => {
                    let (picture, size) = Picture::read(&file.bytes)?;
                    club.workbench(&draft, |bench| bench.set_picture(&picture, size)).map(|()| visit.done(""))
                }
            }
        });
        or_again(outcome, visit, |visit| page(&club, visit))
    })
    .await)
}
