//! The map on a page, its list form, and forces' rosters.

use axum::http::header;
use axum::response::{IntoResponse, Response};
pub use galloper_atlas::badge;
use galloper_club::wording;
use galloper_club::wording::order_of_battle::{self, Rung};
use galloper_club::{Error, Result};
use galloper_view::{SideId, Sighting, Strength, Theatre, View, names, prose};
use maud::{Markup, html};

use super::forms::folded;

pub fn side(theatre: &Theatre, side: SideId) -> Markup {
    html! { span.side { (badge(theatre, side)) (&*theatre.side(side).name) } }
}

/// A map that can be moved about. `download` is the address of its picture, if it has one.
pub fn map(svg: &Markup, download: Option<&str>) -> Markup {
    html! {
        figure.board {
            div.frame { (svg) }
            figcaption {
                div.tap-bar aria-live="polite" {}
                div.map-tools {
                    @for (layer, label) in [("barren", "Barren"), ("lines", "Supply")] {
                        label { input type="checkbox" data-layer=(layer) checked; (label) }
                    }
                    button type="button" data-zoom="in" aria-label="Zoom in" hidden { "+" }
                    button type="button" data-zoom="out" aria-label="Zoom out" hidden { "−" }
                    button type="button" data-zoom="all" hidden { "All" }
                    @if let Some(picture) = download { a.button href=(picture) download="map.png" { "Picture" } }
                }
            }
        }
    }
}

/// A map as a file, in the format that ends its path.
pub fn picture(svg: Markup, format: &str) -> Result<Response> {
    match format {
        "svg" => Ok(([(header::CONTENT_TYPE, "image/svg+xml")], svg.into_string()).into_response()),
        "png" => Ok(([(header::CONTENT_TYPE, "image/png")], galloper_atlas::png(&svg.0)?).into_response()),
        _ => Err(Error::UnknownLink),
    }
}

/// The rows that head the formations which begin with a unit.
pub fn formations(rung: &Rung) -> Markup {
    html! { @for (depth, words) in &rung.headings { tr { th.formation colspan="5" data-depth=(depth) { (words) } } } }
}

pub fn roster(view: &View, force: &Sighting) -> Markup {
    html! {
        @if force.officers.iter().flat_map(|officer| &officer.post).any(|post| post.is_force(&force.name)) { p { (order_of_battle::force(&force.name, &force.officers)) } }
        @if !force.units.is_empty() {
            table.roster {
                thead { tr { th { "Unit" } th { "Type" } th.figure colspan="2" { (view.theatre.measure) } } }
                tbody {
                    @for rung in order_of_battle::ladder(view, &force.name, &force.units, &force.officers) {
                        @let unit = rung.unit;
                        (formations(&rung))
                        tr {
                            td data-depth=(rung.depth) { (&*unit.name) @if !rung.remarks.is_empty() { br; span.hint { (rung.remarks.join("; ")) } } }
                            td { (view.theatre.unit_type(unit.kind).name) @if unit.hunger > 0 { " " span.burden { "hungry" } } }
                            td { progress value=(unit.strength.0) max=(unit.full.0.max(1)) aria-hidden="true" {} }
                            td.figure { (unit.strength) }
                        }
                    }
                }
            }
        }
    }
}

/// A file to be saved, under a name made from `title`.
pub fn download(title: &str, ending: &str, kind: &str, bytes: Vec<u8>) -> Response {
    let words: Vec<String> = title
        .split(' ')
        .map(|word| names::fold(word).chars().filter(char::is_ascii).collect())
        .filter(|word: &String| !word.is_empty())
        .collect();
    let disposition = format!(
        "attachment; filename=\"{}.{ending}\"",
        if words.is_empty() { "galloper".into() } else { words.join("-") }
    );
    ([(header::CONTENT_TYPE, kind), (header::CONTENT_DISPOSITION, &disposition)], bytes).into_response()
}

pub fn roster_file(view: &View) -> Response {
    let sheet = galloper_scenario::sheets::to_csv(view);
    download(&format!("{} roster", view.theatre.title), "csv", "text/csv; charset=utf-8", sheet)
}

/// Forces with their rosters folded away.
pub fn forces<'a>(view: &View, forces: impl Iterator<Item = &'a Sighting>) -> Markup {
    html! {
        @for force in forces {
            @let heading = html! { (badge(view.theatre, force.side)) strong { (&*force.name) } " " span.quiet { (wording::force(view, force)) } };
            (folded(&format!("force/{}", force.name), heading, &html! { p.hint { "Under " (&*view.theatre.seat(force.seat).name) "." } (roster(view, force)) }))
        }
    }
}

/// The coalitions, and those of the umpire's own counters that can be seen.
pub fn affairs(view: &View) -> Markup {
    let lines = wording::rules::affairs(view);
    html! { @if !lines.is_empty() { section.card #affairs { h2 { "How things stand" } @for line in lines { p { (line) } } } } }
}

/// All that the map shows, in words.
pub fn as_list(view: &View) -> Markup {
    let theatre = view.theatre;
    let list = html! {
        dl.places {
            @for place in wording::notable_places(view) { dt { (theatre.place_name(place)) }
                dd {
                    (prose::capitalised(&wording::ground(view, place))) ". "
                    @for (_, force) in view.forces().filter(|(_, force)| force.at == Some(place)) { (&*force.name) ": " (wording::force(view, force)) ". " }
                    @for contact in view.contacts().filter(|contact| contact.at == place) { (wording::contact(view, contact)) ". " }
                    @if theatre.map.grid.is_none() { "Routes to " (wording::exits(view, place)) "." }
                }
            }
        }
    };
    folded("places", "The map as a list", &list)
}

/// The sides as they finished, or until then by the places they hold and their strength.
pub fn standings(view: &View) -> Markup {
    if !view.knowledge.league.table.is_empty() {
        return super::standings::table(view, &view.knowledge.league.table);
    }
    let theatre = view.theatre;
    let row = |side| {
        let places = view.knowledge.places.iter().filter(|(_, place)| place.holder == Some(side)).count();
        let strength: Strength =
            view.forces().filter(|(_, force)| force.side == side).map(|(_, force)| force.strength).sum();
        let scored = view
            .knowledge
            .verdict
            .iter()
            .flat_map(|verdict| &verdict.standings)
            .position(|standing| standing.side == side);
        (scored.unwrap_or(usize::MAX), std::cmp::Reverse((places, strength)), side)
    };
    let mut rows: Vec<_> = theatre.side_ids().map(row).collect();
    rows.sort();
    html! {
        table {
            thead { tr { th { "Side" } th.figure { "Places" } th.figure { (theatre.measure) } } }
            tbody { @for (_, std::cmp::Reverse((places, strength)), id) in rows { tr { td { (side(theatre, id)) } td.figure { (places) } td.figure { (strength) } } } }
        }
    }
}
