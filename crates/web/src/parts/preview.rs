//! What would follow from a command, and the button that gives it for real.

use axum::response::Response;
use galloper_atlas::Medium;
use galloper_club::tabletop::typed_dice;
use galloper_club::wording::{self, maps};
use galloper_club::{Campaign, Result};
use galloper_engine::{Command, Outcome, Wait};
use galloper_view::refuse;
use maud::html;

use super::page::Frame;
use super::{board, dispatches, forms};
use crate::{Visit, go_to};

/// Stands for all that happened, so that what is run can be held against what was previewed.
fn digest(outcome: &Outcome) -> String {
    galloper_club::digest(&serde_json::to_string(&outcome.events).unwrap_or_default())
}

/// Previews a command or carries it out, according to the button that was pressed.
pub fn preview_or_run(campaign: &mut Campaign, visit: &Visit, command: Command, confirm: &str) -> Result<Response> {
    campaign.check_fresh(visit.number("stamp")?)?;
    let desk = campaign.desk();
    let runs_on = visit.filled("onward").is_some();
    if visit.field("then") == "run" {
        let began = campaign.game.world().clock.turn;
        let outcome = if runs_on { campaign.run_on(command)? } else { campaign.run(command)? };
        if visit.filled("foreseen").is_some_and(|foreseen| foreseen != digest(&outcome)) {
            refuse!(
                "An order has changed since the preview, and the results would be others, so nothing was done. Preview it again."
            );
        }
        let game = &campaign.game;
        let gone_on = || format!("The campaign has gone on to {}.", game.public_view().date().label);
        let published = wording::published(game, &outcome).or_else(|| (game.world().clock.turn != began).then(gone_on));
        let notes: Vec<String> = published.into_iter().chain(typed_dice::left_over(&outcome.unused_dice)).collect();
        return Ok(go_to(&desk, &notes.join(" ")));
    }
    let preview = campaign.preview(command, runs_on)?;
    let events: Vec<_> = preview.outcome.events.iter().map(|event| wording::dispatch(&preview.game, event)).collect();
    let body = html! {
        div.split {
            (board::map(&maps::true_map(&preview.game, Medium::Page), None))
            div.papers {
                section.card.wanted {
                    h2 { "If you go on" }
                    p {
                        @match (preview.outcome.published.last(), preview.game.wait()) {
                            (None, Wait::Battles | Wait::Results) => "The players are told nothing yet. ",
                            _ => "The players get these results at once. ",
                        }
                        (wording::status(&preview.game))
                    }
                    @if let Some(note) = typed_dice::left_over(&preview.outcome.unused_dice) { p.hint { (note) } }
                    form method="post" action=(visit.path) {
                        @for (name, value) in visit.fields.iter().filter(|(name, _)| !["then", "foreseen"].contains(&&**name)) { (forms::hidden(name, value)) }
                        (forms::hidden("foreseen", digest(&preview.outcome)))
                        div.buttons { button.primary name="then" value="run" { (confirm) } button name="then" value="change" { "Go back and change it" } }
                    }
                    p.hint { "Nothing has changed so far. The dice will fall the same way, and the log shows that you looked." }
                }
                section.card {
                    h2 { "What follows" }
                    @if events.is_empty() { p.quiet { "Nothing to report." } }
                    (dispatches::list(&events, &format!("{desk}/rules")))
                }
            }
        }
    };
    Ok(Frame::umpire(campaign, "Preview").respond(visit, &body))
}
