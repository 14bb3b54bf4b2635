//! A diced battlefield for anyone, with no campaign and no link.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use galloper_club::tabletop::battlefield::{Battlefield, Request};
use galloper_club::{Error, Result};
use galloper_view::tabletop::Edge;
use maud::html;

use crate::Visit;
use crate::parts::{Frame, board, forms, table};

fn roll(visit: &Visit) -> Result<Battlefield> {
    let number = visit.filled("number").map(|_| visit.number("number")).transpose()?;
    Battlefield::roll(&Request {
        terrain: visit.filled("terrain").unwrap_or("plain"),
        river: visit.filled("river"),
        table: visit.filled("table"),
        number,
    })
}

pub fn page(visit: &Visit) -> Result<Response> {
    let (field, refusal) = match roll(visit) {
        Err(Error::Refused(refusal)) => (roll(&Visit::default())?, Some(refusal)),
        rolled => (rolled?, None),
    };
    let same = ["terrain", "river", "table"].map(|name| (name, visit.field(name).to_owned()));
    let query =
        serde_urlencoded::to_string([&same[..], &[("number", field.number.to_string())]].concat()).unwrap_or_default();
    let body = html! {
        div.sheet {
            form.card.screen-only {
                @if let Some(refusal) = &refusal { p.refusal role="alert" { (refusal) } }
                div.fields {
                    label { "The ground" select name="terrain" { @for word in &field.terrains { option selected[visit.field("terrain") == *word] { (word) } } } }
                    label { "A great river" select name="river" {
                        option value="" { "none" }
                        @for edge in Edge::ALL.map(Edge::word) { option value=(edge) selected[visit.field("river") == edge] { "along the " (edge) " edge" } }
                    } }
                    (forms::line(visit, "Your table, in feet", "table", "8x8"))
                    button.primary { "Roll a battlefield" }
                }
            }
            @if refusal.is_none() {
                section.card {
                    p.eyebrow {
                        a href={ "/battlefield?" (query) } { "Link to this one" }
                        a href={ "/battlefield/plan.png?" (query) } download="battlefield.png" { "Picture" }
                        button.small type="button" data-print hidden { "Print" }
                    }
                    div.table { (field.svg()) }
                    (table::list(&field.plan))
                    (forms::folded("dice", "The dice", &html! { ul.usages { @for line in &field.working { li { (line) } } } }))
                }
            }
        }
    };
    let status = if refusal.is_some() { StatusCode::UNPROCESSABLE_ENTITY } else { StatusCode::OK };
    Ok((status, Frame::titled("Galloper", "A diced battlefield").respond(&Visit::default(), &body)).into_response())
}

pub fn picture(visit: &Visit) -> Result<Response> {
    board::picture(roll(visit)?.svg(), visit.param("format"))
}
