//! The scenario editor. Each control says what it changes in the file, and a script sends that as it is changed.

mod armies;
pub mod balance;
mod context;
mod controls;
mod distances;
mod faults;
pub mod files;
mod grid;
pub mod house;
pub mod import;
mod map;
mod mix;
mod progress;
mod rules;
mod settings;
mod sketch;

use axum::response::Response;
use context::{Editor, frame, home};
use controls::At;
use galloper_club::settings::links;
use galloper_club::{Club, Result, Workbench, bundled};
use galloper_scenario::draft::{Draft, Edit, items, name_of};
use galloper_scenario::sheets::Subject;
use galloper_scenario::{Picture, text};
use galloper_view::refuse;
use maud::{Markup, html};

use crate::parts::forms;
use crate::{Visit, go_to};

/// Makes a draft of this text, and goes to it.
pub fn open(club: &Club, visit: &Visit, toml: &str, note: &str) -> Result<Response> {
    Ok(go_to(&links::draft(visit.token(), club.new_draft(Draft::parse(toml)?)?), note))
}

pub fn create(club: &Club, visit: &Visit) -> Result<Response> {
    let blank = Draft::blank(visit.field("title").trim(), visit.field("rulebook")).to_string();
    open(club, visit, bundled::text(visit.field("scenario")).unwrap_or(&blank), "")
}

fn file_panel(editor: &Editor, bench: &Workbench) -> Markup {
    // The script keeps what is typed here by itself, and needs the box to come with the text as it is saved.
    let sent = editor.visit.draft("text");
    let form = html! {
        form.text method="post" action=(editor.home) {
            (forms::hidden("form", "text")) (forms::hidden("stamp", bench.version.stamp)) (forms::hidden("tab", "file"))
            label { "The file" textarea.source name="toml" rows="22" spellcheck="false" wrap="off" { "\n" (sent.filled("toml").unwrap_or(&bench.version.toml)) } }
            button { "Save the text" }
        }
    };
    html! {
        section.card {
            p.buttons { a.button href={ (editor.home) "/scenario.toml" } download { "Download the scenario" } a.button href={ (editor.home) "/roster.csv" } download { "Download the roster" } }
            (form)
            (forms::folded("delete", "Delete this scenario", &forms::form(editor.visit, "delete", |_| html! {
                p.hint { "Campaigns that were started from it are not touched." }
                button { "Delete it for good" }
            })))
        }
    }
}

fn draw(bench: &Workbench, visit: &Visit) -> Result<Response> {
    const TABS: [(&str, &str); 5] =
        [("map", "Map"), ("armies", "Armies"), ("rules", "Rules"), ("house", "House rules"), ("file", "File")];
    let has_a_roster = visit.files.iter().any(|file| file.field == Subject::Roster.word());
    let (file, tab) = (bench.draft.value(), visit.filled("tab").unwrap_or(if has_a_roster { "armies" } else { "map" }));
    let scenario = bench.scenario(&[])?;
    let form_faults = scenario.as_ref().err().map(|faults| faults::of(&faults.0, &file)).unwrap_or_default();
    let editor = Editor {
        form_faults: &form_faults,
        visit,
        home: home(visit),
        file: At::root(&file, &form_faults),
        rules: bench.draft.rules(bundled::RULEBOOKS).unwrap_or_default(),
    };
    let body = html! {
        div.editor.split.wordy[!["map", "armies"].contains(&tab)] data-home=(editor.home) data-stamp=(bench.version.stamp) data-sketch=(sketch::of(&file, bench, scenario.as_ref().ok())) {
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
                (progress::card(&editor, bench, &scenario))
            }
            div.papers {
                noscript { p.refusal { "The editor needs JavaScript. Without it, use the File tab." } }
                @match tab {
                    "armies" => (armies::panel(&editor)),
                    "rules" => (rules::panel(&editor)),
                    "house" => (house::in_draft::panel(&editor, bench, scenario.as_ref().ok())),
                    "file" => (file_panel(&editor, bench)),
                    _ => (map::panel(&editor)),
                }
                @if tab != "file" { (progress::reminder(&editor)) }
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
        club.workbench(visit.param("draft"), |bench| bench.delete())?;
        return Ok(go_to(&links::host(visit.token()), "The scenario is deleted."));
    }
    let notes = club.workbench(visit.param("draft"), |bench| change(bench, visit))?;
    page(club, &visit.noting(notes.join(" ")))
}

pub fn upload(club: &Club, visit: &Visit) -> Result<Response> {
    let file = &visit.files[0];
    if let Some(subject) = Subject::ALL.into_iter().find(|subject| subject.word() == file.field) {
        return import::receive(club, visit, subject, &file.bytes);
    }
    let (picture, size) = Picture::read(&file.bytes)?;
    club.workbench(visit.param("draft"), |bench| bench.set_picture(&picture, size)).map(|()| visit.done(""))
}
