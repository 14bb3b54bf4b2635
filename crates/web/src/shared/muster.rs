//! The muster: where every figure is.

use axum::response::Response;
use galloper_club::wording::{self, Muster, MusterRow};
use galloper_club::{Campaign, Result, Viewer};
use galloper_view::View;
use maud::{Markup, html};

use crate::Visit;
use crate::parts::{Frame, board};

fn table(view: &View, muster: &Muster) -> Markup {
    let group = |heading: &str, rows: &[MusterRow]| {
        html! {
            tbody {
                tr { th.force colspan=(muster.types.len() + 1) scope="rowgroup" { (heading) } }
                @for row in rows { tr {
                    td { (row.name) " " span.quiet { (row.whereabouts) } }
                    @for strength in &row.strengths { td.figure { @if strength.is_zero() { "·" } @else { (strength) } } }
                } }
            }
        }
    };
    html! {
        div.sideways tabindex="0" { table.muster {
            thead { tr { th { "Where" } @for &kind in &muster.types { th.figure { (view.theatre.unit_type(kind).name) } } } }
            @for (heading, rows) in &muster.groups { (group(heading, rows)) }
            tbody { tr.total { th { "In all" } @for total in muster.totals() { th.figure { (total) } } } }
            @if !muster.prisoners.is_empty() { (group("Prisoners held", &muster.prisoners)) }
        } }
    }
}

pub fn page(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    let (game, truth) = (&campaign.game, campaign.game.truth());
    let view = if let Viewer::Seat(seat) = campaign.viewer { game.view(seat) } else { game.view_of(&truth) };
    let body = html! {
        div.sheet.broad { @for (side, muster) in wording::musters(game, &view) { section.card { h2 { (board::side(view.theatre, side)) } (table(&view, &muster)) } } }
    };
    Ok(Frame::of(campaign, "The muster").respond(visit, &body))
}

/// A seat's own side's roster, or for the umpire every side's.
pub fn file(campaign: &Campaign, _: &Visit) -> Result<Response> {
    let (game, truth) = (&campaign.game, campaign.game.truth());
    Ok(board::roster_file(&campaign.own_seat().map_or(game.view_of(&truth), |seat| game.view(seat))))
}
