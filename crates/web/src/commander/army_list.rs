//! The part of the roster sheet where an army list is pasted, and shown back line by line before it is taken.

use galloper_club::army_list::Reading;
use galloper_club::{Campaign, Enlistment, Pasted, Result};
use galloper_view::{ForceKind, prose};
use maud::{Markup, html};

use crate::Visit;
use crate::parts::forms;

const EXAMPLE: &str = "Captain [95 pts]\nRangers (120 points)\n2x Walker, 140 each";

pub fn is_being_read(visit: &Visit) -> bool {
    matches!(visit.field("form"), "list" | "reading")
}

pub fn pasted(visit: &Visit) -> Pasted<'_> {
    let ticked = || visit.all("line").filter_map(|line| line.parse().ok()).collect();
    Pasted {
        text: visit.field("text"),
        lines: (visit.field("form") == "reading").then(ticked),
        retires_the_rest: visit.filled("retire").is_some(),
        force: visit.filled("force"),
    }
}

fn reading(visit: &Visit, stamp: &str, measure: &str, read: &Enlistment) -> Markup {
    let (priced, rest): (Vec<_>, Vec<_>) = read
        .list
        .entries
        .iter()
        .zip(&read.outcomes)
        .partition(|(it, _)| it.points.is_some() || it.reading == Reading::Doubtful);
    let fault = read.fault.as_ref().map(|fault| &fault.0).filter(|fault| Some(*fault) != visit.refusal.as_ref());
    let is_doubtful = priced.iter().any(|(it, _)| it.reading == Reading::Doubtful);
    // It has no `data-form`, so that the ticks for one list are never put back on another.
    html! { form method="post" action=(visit.path) {
        (forms::hidden("form", "reading")) (forms::hidden("stamp", stamp))
        @for name in ["text", "force"] { (forms::hidden(name, visit.field(name))) }
        @for fault in visit.refusal.iter().chain(fault) { p.refusal role="alert" { (fault) } }
        fieldset.choices {
            legend { "Each line that is ticked is a unit. Nothing is taken yet." }
            @for (entry, outcome) in priced { label.tick {
                input type="checkbox" name="line" value=(entry.number) checked[entry.as_unit().is_some()] disabled[entry.points.is_none()];
                span { @if entry.points.is_some() { strong { (entry.name) } } @else { (entry.written) } br; span.hint { (prose::capitalised(outcome)) } }
                @if let Some(points) = entry.points { span.figure { @if entry.count > 1 { (entry.count) " × " } (points) } }
            } }
        }
        @if !rest.is_empty() {
            (forms::folded("left-out", format!("{} left out", prose::count(rest.len() as i64, "other line is", "other lines are")), &html! {
                @for (entry, _) in &rest { p.hint { (entry.written) } }
            }))
        }
        @if let Some(warning) = read.list.warning() { p.burden { (warning) } }
        @if !read.unlisted.is_empty() {
            label.tick { input type="checkbox" name="retire" checked[visit.filled("retire").is_some()]; "Retire what is not in this list: " (prose::and(&read.unlisted)) }
        }
        p { "The list comes to " strong { (read.list.points()) } " " (measure) ", and your roster would be " (read.points) " of " (read.limit) "." }
        @if !is_doubtful && read.list.entries.iter().any(|it| it.points.is_some()) {
            div.buttons { button.primary name="take" value="yes" { "Take the list" } button { "Add it up again" } }
        }
    } }
}

pub fn card(campaign: &Campaign, visit: &Visit, stamp: &str) -> Result<Markup> {
    let seat = campaign.own_seat()?;
    let view = campaign.game.view(seat);
    let forces: Vec<_> =
        view.own_forces().filter(|(_, it)| it.kind == ForceKind::Troops).map(|(_, it)| &*it.name).collect();
    let read = is_being_read(visit).then(|| campaign.read_army_list(seat, &pasted(visit)));
    let paste = html! { form method="post" action=(visit.path) {
        (forms::hidden("form", "list"))
        label { "A unit and its points to a line, typed or from a list builder"
            textarea name="text" rows="6" placeholder=(EXAMPLE) required { "\n" (visit.field("text")) }
        }
        div.fields {
            @if forces.len() > 1 { label { "New units join" select name="force" { @for name in forces { option selected[visit.field("force") == name] { (name) } } } } }
            button { "Read the list" }
        }
    } };
    Ok(html! { section.card.screen-only #list { @match &read {
        Some(Ok(read)) => { h2 { "How your list was read" } (reading(visit, stamp, &view.theatre.measure, read)) h3 { "Or change it" } (paste) }
        _ => { h2 { "Paste an army list" } @if let Some(Err(fault)) = &read { p.refusal role="alert" { (fault.0) } } (paste) }
    } } })
}
