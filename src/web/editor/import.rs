//! A spreadsheet as it has been read, with its columns to be confirmed or corrected.

use axum::response::{IntoResponse, Redirect, Response};
use galloper_scenario::draft::{Draft, items, name_of};
use galloper_scenario::sheets::{self, Column, Corrections, Sheet, Subject};
use galloper_view::{Refusal, prose};
use maud::{Markup, html};

use crate::bundled;
use crate::error::{Error, Result};
use crate::service::{Club, Workbench};
use crate::web::Visit;
use crate::web::parts::forms;

const ROWS_SHOWN: usize = 8;

/// Keeps a file that can be read at all, and goes on to its columns.
pub fn receive(club: &Club, visit: &Visit, subject: Subject, bytes: &[u8]) -> Result<Response> {
    Sheet::read(subject, bytes, &Corrections::default())?;
    club.workbench(visit.param("draft"), |bench| bench.rows.set_upload(Some(bytes)))?;
    Ok(Redirect::to(&format!("{}/import?subject={}", super::home(visit), subject.word())).into_response())
}

struct Reading {
    sheet: Sheet,
    outcome: Result<(Draft, Vec<String>), Refusal>,
}

fn read(bench: &Workbench, visit: &Visit) -> Result<Reading> {
    let subject =
        Subject::ALL.into_iter().find(|subject| subject.word() == visit.field("subject")).ok_or(Error::UnknownLink)?;
    let bytes = bench.rows.upload()?.ok_or_else(|| Refusal("That file has been brought in already.".into()))?;
    // Corrections to one sheet's columns mean nothing for another's.
    let columns = visit
        .fields
        .iter()
        .filter(|(name, _)| name.starts_with('$') && visit.field("sheet") == visit.field("last-sheet"));
    let corrections = Corrections {
        sheet: visit.filled("sheet").map(Into::into),
        columns: columns.cloned().collect(),
        side: visit.filled("side").map(Into::into),
        divisor: visit.number("divisor").ok(),
    };
    let sheet = Sheet::read(subject, &bytes, &corrections)?;
    Ok(Reading { outcome: sheet.import(&bench.draft, bundled::RULEBOOKS, &corrections), sheet })
}

fn table(sheet: &Sheet) -> Markup {
    let is_empty: Vec<bool> = (0..sheet.headings.len()).map(|index| sheet.is_blank(index)).collect();
    html! {
        div.columns.sideways tabindex="0" { table {
            thead {
                tr { @for (heading, &is_empty) in sheet.headings.iter().zip(&is_empty) { th hidden[is_empty] { (heading) } } }
                tr { @for (index, (heading, &holds)) in sheet.headings.iter().zip(&sheet.columns).enumerate() {
                    td hidden[is_empty[index]] { select name={ "$" (sheets::letter(index)) } aria-label={ "What " (heading) " holds" } { @for column in sheet.subject.columns() { option selected[column == holds] { (column.word()) } } } }
                } }
            }
            tbody { @for row in sheet.rows().take(ROWS_SHOWN) { tr { @for (cell, &is_empty) in row.iter().zip(&is_empty) { td hidden[is_empty] { (cell) } } } } }
        } }
        @if sheet.rows().len() > ROWS_SHOWN { p.hint { "And " (prose::count((sheet.rows().len() - ROWS_SHOWN) as i64, "more row", "more rows")) "." } }
    }
}

fn draw(bench: &Workbench, visit: &Visit) -> Result<Response> {
    let (Reading { sheet, outcome }, file) = (read(bench, visit)?, bench.draft.value());
    let fields = html! {
        (forms::hidden("subject", sheet.subject.word()))
        (table(&sheet))
        div.fields {
            @if let [own, _, ..] = &sheet.names[..] {
                (forms::hidden("last-sheet", own))
                label { "Sheet" select name="sheet" { @for name in &sheet.names { option value=(name) { (name) } } } }
            }
            @if sheet.subject == Subject::Roster {
                @if !sheet.columns.contains(&Column::Side) {
                    label { "Whose roster it is" input name="side" value=(visit.field("side")) list="sides"; }
                    datalist #sides { @for side in items(&file["sides"]) { option value=(name_of(side)) {} } }
                }
                label.short { "Divide the strengths by" input type="number" name="divisor" min="1" value=(visit.filled("divisor").unwrap_or("1")); }
            }
        }
        @match &outcome {
            Ok((_, notes)) => { h3 { (notes[0]) } ul { @for note in &notes[1..] { li { (note) } } } },
            Err(refusal) => p.refusal role="alert" { (refusal) },
        }
        p.buttons {
            button name="then" value="look" { "Look again" }
            button.primary name="then" value="import" disabled[outcome.is_err()] { "Bring it in" }
            a.button href=(super::home(visit)) { "Leave it" }
        }
    };
    let body = html! { div.sheet.broad.import { section.card {
        h2 { "Is this what each column holds?" }
        @if sheet.subject == Subject::Roster { p.hint { "A force is one counter on the map. Formations go from the highest down, and extras are printed in the briefs." } }
        (forms::form(visit, "import", |_| fields))
    } } };
    Ok(super::frame(visit, "From a spreadsheet").respond(visit, &body))
}

pub fn page(club: &Club, visit: &Visit) -> Result<Response> {
    if visit.filled("subject").is_none() {
        return Ok(Redirect::to(&super::home(visit)).into_response());
    }
    club.workbench(visit.param("draft"), |bench| draw(bench, visit))
}

pub fn act(club: &Club, visit: &Visit) -> Result<Response> {
    club.workbench(visit.param("draft"), |bench| {
        let Reading { sheet, outcome } = read(bench, visit)?;
        let Some((draft, notes)) = outcome.ok().filter(|_| visit.field("then") == "import") else {
            return draw(bench, visit);
        };
        bench.replace(draft)?;
        bench.rows.set_upload(None)?;
        let query = [("tab", if sheet.subject == Subject::Roster { "armies" } else { "map" }), ("note", &notes[0])];
        Ok(Redirect::to(&format!("{}?{}", super::home(visit), serde_urlencoded::to_string(query).unwrap_or_default()))
            .into_response())
    })
}
