//! The sides' fortunes, turn by turn.

use galloper_view::{Theatre, Turn, prose};
use maud::{Markup, html};

use crate::error::Result;
use crate::service::Campaign;

const WIDTH: f64 = 560.0;
const HEIGHT: f64 = 270.0;
/// West, north, east and south, with room for the figures, the names and the dates.
const PLOT: [f64; 4] = [48.0, 16.0, 420.0, 236.0];
const DASHES: [&str; 4] = ["none", "8 4", "2 4", "10 4 2 4"];
const LINE_HEIGHT: f64 = 16.0;
/// Of more sides than this, only the leaders have room for their names.
const MOST_LINES: usize = 16;

/// Each with its caption. What the public cannot know, or what has only one turn to show, has none.
pub fn charts(campaign: &Campaign, last: Turn) -> Result<Vec<(String, Markup)>> {
    let (all, theatre, rules) =
        (campaign.rows.fortunes(last, campaign.gazette_is_true())?, campaign.game.theatre(), campaign.game.rules());
    let places = all.iter().map(|(turn, it)| (*turn, &it.places[..])).collect::<Vec<_>>();
    let strength = all.iter().map(|(turn, it)| (*turn, &it.strength[..])).collect::<Vec<_>>();
    let sees_all = campaign.gazette_is_true() || rules.is_open();
    let shown = [
        ("Places held".to_owned(), places, sees_all || !rules.is_blind()),
        (format!("Strength in the field, in {}", theatre.measure), strength, sees_all && !rules.has_rounds()),
    ];
    Ok(shown
        .into_iter()
        .filter(|(_, rows, is_known)| *is_known && rows.len() > 1)
        .map(|(caption, rows, _)| (caption.clone(), lines(theatre, &caption, &rows)))
        .collect())
}

fn lines(theatre: &Theatre, caption: &str, rows: &[(Turn, &[u32])]) -> Markup {
    let [west, north, east, south] = PLOT;
    let most = rows.iter().flat_map(|(_, values)| values.iter().copied()).max().unwrap_or(0).max(1).next_multiple_of(2);
    let x = |index: usize| (west + (east - west) * index as f64 / (rows.len() - 1) as f64).round();
    let y = |value: u32| (south - (south - north) * f64::from(value) / f64::from(most)).round();
    let (first, last) = (rows[0], rows[rows.len() - 1]);
    let mut ends: Vec<(usize, f64)> = last.1.iter().map(|&value| y(value)).enumerate().collect();
    ends.sort_by(|a, b| a.1.total_cmp(&b.1));
    ends.truncate(MOST_LINES);
    ends.iter_mut().fold(f64::MIN, |above, (_, own)| {
        *own = own.max(above + LINE_HEIGHT);
        *own
    });
    ends.iter_mut().rev().fold(HEIGHT + 4.0, |below, (_, own)| {
        *own = own.min(below - LINE_HEIGHT);
        *own
    });
    let summary = prose::and(theatre.sides.iter().zip(last.1).map(|(side, value)| format!("{} {value}", side.name)));
    html! {
        svg.chart xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } width=(WIDTH) height=(HEIGHT) font-family="Georgia, 'DejaVu Serif', serif" font-size="13" role="img" aria-label={ (caption) ": " (summary) } {
            rect width=(WIDTH) height=(HEIGHT) fill="#fbf7ea" {}
            @for value in [0, most / 2, most] {
                path d={ "M" (west) " " (y(value)) "H" (east) } stroke="#d3c4a0" {}
                text x=(west - 6.0) y=(y(value) + 4.0) text-anchor="end" fill="#66563e" { (value) }
            }
            text x=(west) y=(HEIGHT - 12.0) fill="#66563e" { (theatre.date(first.0).label) }
            text x=(east) y=(HEIGHT - 12.0) text-anchor="end" fill="#66563e" { (theatre.date(last.0).label) }
            @for (index, end) in ends {
                @let (side, points) = (&theatre.sides[index], rows.iter().enumerate().filter_map(|(at, (_, values))| Some(format!("{},{} ", x(at), y(*values.get(index)?)))));
                polyline points=(points.collect::<String>()) fill="none" stroke=(side.colour) stroke-width="2.5" stroke-linejoin="round" stroke-dasharray=(DASHES[index % DASHES.len()]) {}
                text x=(east + 8.0) y=(end + 4.0) fill=(side.colour) { (&*side.name) }
            }
        }
    }
}
