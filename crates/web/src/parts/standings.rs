//! The table of how each side's games have gone.

use galloper_view::{TableRow, View};
use maud::{Markup, html};

pub fn table(view: &View, rows: &[TableRow]) -> Markup {
    let is_ranked = view.knowledge.league.scoring.is_some();
    html! {
        table.standings {
            thead { tr {
                @if is_ranked { th.rank { abbr title="Rank" { "#" } } }
                th { "Side" }
                @for heading in ["Played", "Won", "Drawn", "Lost"] { th.figure { abbr title=(heading) { (heading[..1]) } } }
                th.figure { "Points" } th.figure { "Places" }
            } }
            tbody { @for row in rows { tr.own[view.side() == Some(row.side)] {
                @if is_ranked { td.rank { (row.rank) } }
                td {
                    (galloper_atlas::badge(view.theatre, row.side)) (&*view.theatre.side(row.side).name)
                    @if view.knowledge.out.contains(&row.side) { " " span.tag { "out" } }
                }
                @for figure in [row.games.played(), row.games.won, row.games.drawn, row.games.lost, row.points] { td.figure { (figure) } }
                td.figure { (row.places) }
            } } }
        }
    }
}
