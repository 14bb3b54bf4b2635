//! The umpire's log, going back, and the audit.

use axum::response::Response;
use galloper_club::{Campaign, Result, wording};
use maud::html;

use crate::parts::{Frame, dispatches, forms};
use crate::{Visit, go_to};

const STEPS_PER_PAGE: u32 = 60;

pub fn page(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    let last = visit.number("to").unwrap_or(campaign.record.step).min(campaign.record.step);
    let first = last.saturating_sub(STEPS_PER_PAGE) + 1;
    let (steps, checkpoints) = (campaign.rows.steps(first..=last)?, campaign.rows.checkpoints()?);
    let desk = campaign.desk();
    let going_back = forms::form(visit, "back", |draft| {
        html! {
            (forms::hidden("stamp", campaign.record.umpire_step))
            p.hint { "All since then is withdrawn. What the players ordered and wrote is given again as each turn comes round, and the dice fall as they did. The players are told, with your reason." }
            div.fields {
                label.wide {
                    "To"
                    select name="step" {
                        @for it in &checkpoints { option value=(it.step) selected[draft.number("step") == Ok(it.step)] { "Step " (it.step) ", " (it.label) } }
                    }
                }
                (forms::line(draft, "Reason, which the players see", "reason", ""))
                button { "Go back" }
            }
        }
    });
    let body = html! {
        div.sheet {
            section.card {
                (forms::folded("back", "Go back to an earlier step", &going_back))
                p { a href={ (desk) "/verify" } { "Check every die, and list all that was done by hand" } }
            }
            @for step in steps.iter().rev() {
                section.step {
                    p.eyebrow { "Step " (step.number) (dispatches::time(&step.at)) }
                    p { strong { (step.summary) } }
                    @let events: Vec<_> = step.dispatches().collect();
                    (dispatches::list(&events, &format!("{desk}/rules")))
                }
            }
            @if first > 1 { p { a href={ (visit.path) "?to=" (first - 1) } { "Earlier steps" } } }
        }
    };
    Ok(Frame::umpire(campaign, "The log").following(campaign).respond(visit, &body))
}

pub fn go_back(campaign: &mut Campaign, visit: &Visit) -> Result<Response> {
    campaign.check_fresh(visit.number("stamp")?)?;
    let label = campaign.go_back(Some(visit.number("step")?), visit.field("reason"))?;
    Ok(go_to(&campaign.desk(), &format!("Gone back to {label}.")))
}

pub fn verify(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    let audit = campaign.verify()?;
    let body = html! {
        div.sheet {
            section.card {
                h2 { "The dice" }
                @for problem in &audit.problems { p.refusal { (problem) } }
                @if audit.problems.is_empty() { p { strong.good { (audit.all_in_order()) } } }
                p.hint { (wording::dice(&campaign.record)) @if let Some(seed) = &audit.seed { " The seed was " (seed) "." } }
            }
            section.card {
                h2 { "Done by hand" }
                @if audit.interventions.is_empty() { p.quiet { "No typed dice, amendments, previews or going back." } }
                ul.dispatches { @for line in &audit.interventions { li { p { (line) } } } }
            }
        }
    };
    Ok(Frame::umpire(campaign, "The audit").respond(visit, &body))
}
