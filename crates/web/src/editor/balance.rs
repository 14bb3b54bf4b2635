//! The balance report of a scenario in the editor.

use std::time::{Duration, Instant};

use axum::response::Response;
use galloper_club::simulate::Player;
use galloper_club::simulate::balance::{self, Trial};
use galloper_club::{Club, Result};
use galloper_engine::Seed;
use galloper_staff::Temperament;
use galloper_view::prose;
use maud::{Markup, html};

use super::context::{frame, home};
use crate::Visit;
use crate::parts::{board, forms, settings};

const USUAL_GAMES: u64 = 200;
const TRIAL_RUN: u64 = 4;
/// Longer, and a browser or a proxy may give up.
const PATIENCE: Duration = Duration::from_secs(20);

/// Plays as many of the games asked for as there is time for.
fn play(club: &Club, visit: &Visit) -> Result<Vec<Trial>> {
    let asked = visit.filled("games").map_or(Ok(USUAL_GAMES), |_| visit.number("games"))?.max(1);
    let player = Player::Staff(visit.filled("temperament").map_or(Ok(Temperament::default()), Temperament::named)?);
    let mut trials = club.look_at_draft(visit.param("draft"), |bench| {
        balance::trials(&bench.version.toml, visit.filled("vary"), |text| Ok(bench.scenario_from(text, &[])??))
    })?;
    let mut play = |games| trials.iter_mut().try_for_each(|it| it.play(games, Seed::predictable(1), |_| player, || ()));
    let start = Instant::now();
    play(asked.min(TRIAL_RUN))?;
    let affordable = (PATIENCE.div_duration_f64(start.elapsed()) * TRIAL_RUN as f64) as u64;
    if asked.min(affordable) > TRIAL_RUN {
        play(asked.min(affordable))?;
    }
    Ok(trials)
}

fn report(trials: &[Trial]) -> Markup {
    html! {
        section.card #report {
            h2 { "After " (prose::count(trials[0].tally.games as i64, "game", "games")) }
            @for (index, finding) in balance::findings(trials).iter().enumerate() { p { @if index == 0 && trials.len() == 1 { strong { (finding) } } @else { (finding) } } }
            @for section in balance::report(trials).iter().filter(|section| !section.rows.is_empty()) {
                h3 { (section.heading) }
                div.columns.sideways tabindex="0" { table.balance {
                    @if trials.len() > 1 { thead { tr { td {} @for it in trials { th { (it.label) } } } } }
                    tbody { @for (label, cells) in &section.rows { tr { th scope="row" { (label) } @for cell in cells { td { (cell) } } } } }
                } }
            }
        }
        @if trials.len() > 1 { h3 { "The fighting with " (trials[0].label) } }
        (board::map(&trials[0].heat_map(), None))
    }
}

fn draw(visit: &Visit, trials: &[Trial]) -> Response {
    let form = forms::form(visit, "balance", |draft| {
        html! {
            div.fields {
                label.short { "Games" input type="number" name="games" min="1" value=(draft.filled("games").map_or(USUAL_GAMES.to_string(), Into::into)); }
                (settings::temperament("Commanders who are", draft.field("temperament")))
                (forms::line(draft, "Compare, if you like", "vary", "setting=4,5,6 or house rule=on,off"))
                button.primary { "Play them" }
            }
            p.hint { "It plays for up to twenty seconds. For more games than that allows, download the scenario and use " code { "galloper simulate" } "." }
        }
    });
    let body = html! {
        div.sheet.broad {
            p { a href=(home(visit)) { "← Back to the editor" } }
            section.card.wanted { h2 { "Is it fair?" } p { (trials.first().map_or(balance::CAVEAT.into(), |it| balance::caveats(&it.scenario))) } (form) }
            @if !trials.is_empty() { (report(trials)) }
        }
    };
    frame(visit, "The balance report").respond(visit, &body)
}

pub fn page(club: &Club, visit: &Visit) -> Result<Response> {
    club.look_at_draft(visit.param("draft"), |_| Ok(draw(visit, &[])))
}

pub fn act(club: &Club, visit: &Visit) -> Result<Response> {
    Ok(draw(visit, &play(club, visit)?))
}
