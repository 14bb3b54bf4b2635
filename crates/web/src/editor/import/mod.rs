//! A spreadsheet as it has been read, to be corrected and then brought in.

mod rows;
mod sketch;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use axum::response::Response;
use galloper_club::{Club, Error, Result, Workbench, bundled};
use galloper_scenario::draft::{Draft, items, name_of};
use galloper_scenario::sheets::{Column, Corrections, Reading, Sheet, Subject};
use galloper_view::{Refusal, prose};
use maud::{Markup, html};
use serde_json::Value;

use super::context::{frame, home};
use crate::parts::forms;
use crate::{Visit, go_to, with_query};

/// Each with the label by which it is known.
const ENCODINGS: [(&str, &str); 9] = [
    ("Western Europe, Windows", "windows-1252"),
    ("Western Europe, Mac", "macintosh"),
    ("Central Europe", "windows-1250"),
    ("Baltic", "windows-1257"),
    ("Cyrillic", "windows-1251"),
    ("Greek", "windows-1253"),
    ("Turkish", "windows-1254"),
    ("Japanese", "Shift_JIS"),
    ("Chinese", "GBK"),
];

/// Tells a page whether the file that it shows is still the one that was chosen last.
fn mark(bytes: &[u8]) -> String {
    format!("{:x}", BuildHasherDefault::<DefaultHasher>::new().hash_one(bytes))
}

/// Keeps a file that can be read at all, and goes on to show it back.
pub fn receive(club: &Club, visit: &Visit, subject: Subject, bytes: &[u8]) -> Result<Response> {
    Sheet::read(subject, bytes, &Corrections::default())?;
    club.workbench(visit.param("draft"), |bench| bench.set_upload(Some(bytes)))?;
    Ok(go_to(&format!("{}/import?subject={}&file={}", home(visit), subject.word(), mark(bytes)), ""))
}

/// Those that the page came with, and those just made on it.
fn corrections(visit: &Visit) -> Corrections {
    let sheet = visit.filled("sheet").map(String::from);
    // Corrections to one sheet mean nothing for another.
    if visit.field("sheet") != visit.field("last-sheet") {
        return Corrections { sheet, ..Corrections::default() };
    }
    let earlier: Corrections = serde_json::from_str(visit.field("corrections")).unwrap_or_default();
    let prefixed = |prefix: &'static str| {
        visit.fields.iter().filter_map(move |(name, value)| Some((name.strip_prefix(prefix)?.to_owned(), value)))
    };
    let mut corrections = Corrections {
        sheet,
        encoding: visit.filled("encoding").map(Into::into),
        columns: prefixed("holds ").map(|(column, holds)| (column, holds.clone())).collect(),
        side: visit.filled("side").map(Into::into),
        divisor: visit.number("divisor").ok(),
        each: prefixed("each ").filter_map(|(body, count)| Some((body, count.trim().parse().ok()?))).collect(),
        turn_over: earlier.turn_over != (visit.field("then") == "turn"),
        ..earlier
    };
    rows::correct(visit, &mut corrections);
    corrections
}

struct Shown {
    corrections: Corrections,
    sheet: Sheet,
    reading: Reading,
    outcome: Result<Draft, Refusal>,
}

/// Nothing, if the file that the page is about has gone.
fn read(bench: &Workbench, visit: &Visit) -> Result<Option<Shown>> {
    let Some(bytes) = bench.rows.upload()?.filter(|bytes| mark(bytes) == visit.field("file")) else { return Ok(None) };
    let subject =
        Subject::ALL.into_iter().find(|subject| subject.word() == visit.field("subject")).ok_or(Error::UnknownLink)?;
    let corrections = corrections(visit);
    let sheet = Sheet::read(subject, &bytes, &corrections)?;
    let (reading, outcome) = sheet.import(&bench.draft, bundled::RULEBOOKS);
    Ok(Some(Shown { corrections, sheet, reading, outcome }))
}

fn questions(Shown { sheet, reading, .. }: &Shown, file: &Value, visit: &Visit) -> Markup {
    html! {
        div.fields {
            @if let [own, _, ..] = &sheet.names[..] {
                (forms::hidden("last-sheet", own))
                label { "Sheet" select name="sheet" data-looks { @for name in &sheet.names { option value=(name) { (name) } } } }
            }
            @if sheet.encoding.is_some() {
                label { "If the names look wrong, read them as" select name="encoding" data-looks {
                    option value="" { "Galloper's guess" }
                    @for (words, label) in ENCODINGS { option value=(label) selected[visit.field("encoding") == label] { (words) } }
                } }
            }
            @if sheet.subject == Subject::Roster {
                @if !sheet.columns.contains(&Column::Side) {
                    label { "Whose roster it is" @if !reading.needs_a_side { ", if not as shown" } input name="side" value=(visit.field("side")) list="sides"; }
                    datalist #sides { @for side in items(&file["sides"]) { option value=(name_of(side)) {} } }
                }
                @for body in &reading.counted_in {
                    @let name = format!("each {body}");
                    label.short { "How many " (reading.measure) " is each " (body) "?" input type="number" name=(name) min="1" max="1000000" value=(visit.field(&name)); }
                }
                label.short { "Divide the strengths by" input type="number" name="divisor" min="1" value=(visit.filled("divisor").unwrap_or("1")); }
            }
        }
    }
}

fn verdict(Shown { reading, outcome, .. }: &Shown) -> Markup {
    const FAULTS_SHOWN: usize = 5;
    let faults = reading.faults().count();
    html! {
        @match outcome {
            Ok(_) => h3 { (reading.summary) },
            Err(refusal) if faults == 0 => p.refusal role="alert" { (refusal) },
            Err(_) => div.refusal role="alert" {
                strong { (prose::count(faults as i64, "row needs", "rows need")) " an answer or a correction." }
                @for line in reading.faults().take(FAULTS_SHOWN) { p { a href={ "#row-" (line.row) } { "Row " (line.row) } ": " (line.fault.as_deref().unwrap_or_default()) } }
            },
        }
        ul { @for note in &reading.notes { li { (note) } } }
    }
}

fn draw(shown: &Shown, bench: &Workbench, visit: &Visit) -> Response {
    let Shown { corrections, sheet, reading, outcome } = shown;
    let buttons = html! {
        p.buttons {
            button name="then" value="look" { "Look again" }
            button.primary name="then" value="import" disabled[outcome.is_err()] { "Bring it in" }
            a.button href=(home(visit)) { "Leave it" }
        }
    };
    let body = html! { div.sheet.broad.import { section.card {
        h2 { "Is this what the sheet says?" }
        form method="post" action=(visit.path) {
            (forms::hidden("subject", sheet.subject.word())) (forms::hidden("file", visit.field("file")))
            (forms::hidden("corrections", serde_json::to_string(corrections).unwrap_or_default()))
            (forms::hidden("shown", mark(outcome.as_ref().map(Draft::to_string).unwrap_or_default().as_bytes())))
            (verdict(shown))
            (questions(shown, &bench.draft.value(), visit))
            (buttons)
            @if let Some(draft) = outcome.as_ref().ok().filter(|_| sheet.subject != Subject::Roster) {
                (sketch::map(&draft.value()["map"]))
                @if sheet.subject == Subject::Places { p { button name="then" value="turn" { "Turn the map over" } } }
            }
            @if sheet.subject == Subject::Roster { p.hint { "A force is one counter on the map. Formations go from the highest down, and extras are printed in the briefs." } }
            (rows::table(sheet, reading, corrections, visit))
            @if reading.lines.len() > 10 { (buttons) }
        }
    } } };
    frame(visit, "From a spreadsheet").respond(visit, &body)
}

fn gone(visit: &Visit) -> Response {
    go_to(&home(visit), "That file has been brought in already, or another has been chosen since.")
}

pub fn page(club: &Club, visit: &Visit) -> Result<Response> {
    club.look_at_draft(visit.param("draft"), |bench| {
        Ok(read(bench, visit)?.map_or(gone(visit), |shown| draw(&shown, bench, visit)))
    })
}

pub fn act(club: &Club, visit: &Visit) -> Result<Response> {
    if visit.field("then") != "import" {
        return page(club, visit);
    }
    // A long sheet takes a while to read, and no campaign should wait for that.
    let (shown, stamp) =
        club.look_at_draft(visit.param("draft"), |bench| Ok((read(bench, visit)?, bench.version.stamp)))?;
    let Some(Shown { sheet, reading, outcome: Ok(draft), .. }) = shown else { return page(club, visit) };
    // Only what has been shown back is taken.
    if mark(draft.to_string().as_bytes()) != visit.field("shown") {
        return page(club, &visit.noting("This is how it reads now. Look it over, and bring it in.".into()));
    }
    club.workbench(visit.param("draft"), |bench| {
        bench.check_fresh(stamp)?;
        bench.replace(draft)?;
        bench.set_upload(None)
    })?;
    let tab = if sheet.subject == Subject::Roster { "armies" } else { "map" };
    Ok(go_to(&with_query(&home(visit), &[("tab", tab), ("note", &reading.summary)]), ""))
}
