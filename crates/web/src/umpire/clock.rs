//! The schedule, and the rest of how a campaign is run.

use axum::http::header;
use axum::response::{IntoResponse, Response};
use galloper_club::settings::Arrangements;
use galloper_club::{Campaign, Due, Result};
use maud::{Markup, html};

use crate::Visit;
use crate::parts::{Frame, dispatches, forms, settings};

const GROUPS: [(&str, &[&str]); 4] = [
    ("The schedule", &["deadline", "zone", "results", "post", "remind", "run-early"]),
    ("Battles and silent players", &["war-goes-on", "quick-after", "players-report", "stand-in-after"]),
    ("Secrets", &["host-plays", "gazette-behind", "names-at-the-end"]),
    ("Notices", &["channel", "umpire-email"]),
];

fn button(visit: &Visit, deed: &str, label: &str) -> Markup {
    forms::form(visit, "clock", |_| html! { button name="do" value=(deed) { (label) } })
}

/// What has gone wrong that only the umpire can put right.
pub fn alerts(campaign: &Campaign, visit: &Visit) -> Result<Markup> {
    let failures = campaign.rows.failures()?;
    // In a game of secrets, how many notices a rival has had is one.
    let words = |failure| {
        if campaign.check_sees_all().is_ok() { campaign.failure_in_words(failure) } else { failure.fault.clone() }
    };
    Ok(html! {
        @if campaign.timing.round.is_held {
            section.card.wanted {
                h2 { "Galloper was off at the deadline, or for most of the turn" }
                p { "Some players may have had no chance to order, so the turn has not been run. Run it as it stands, or give them more time." }
                (button(visit, "resume", "Give them until the next deadline"))
            }
        }
        @for turn in campaign.rows.outdated_issues()? {
            section.card { p {
                "Your account of " (campaign.game.theatre().date(turn).label) " is held back, since the turn has come out differently. "
                a href={ (campaign.desk()) "/gazette?turn=" (turn.0) } { "Look it over" } "."
            } }
        }
        @if !failures.is_empty() {
            section.card.wanted #failures {
                h2 { "Notices that have not arrived" }
                @for failure in &failures { p { (words(failure)) } }
                (button(visit, "retry", "Try again now"))
            }
        }
    })
}

pub fn page(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    let (plan, timing, rules) = (&campaign.arrangements, &campaign.timing, campaign.game.rules());
    let applies =
        |key: &&str| (*key != "post" || rules.counts_real_days()) && (*key != "gazette-behind" || !rules.is_open());
    let body = html! {
        div.sheet {
            section.card.wanted {
                @if plan.deadline.is_none() {
                    h2 { "You run each turn" }
                    p { "Say below when orders are due, and Galloper will run the turns by itself for as long as it is left running." }
                    @if timing.is_paused { (button(visit, "resume", "Count the battles' days again")) }
                    @else if campaign.has_a_clock() { (button(visit, "pause", "Pause the battles' days")) }
                } @else {
                    h2 { "The campaign goes by the clock" }
                    (dispatches::due(campaign.due(), campaign.game.rules()))
                    @if campaign.due() == Due::Paused { (button(visit, "resume", "Resume the clock")) } @else { (button(visit, "pause", "Pause the clock")) }
                    @if let Some(deadline) = timing.round.deadline {
                        (forms::form(visit, "extend", |draft| html! {
                            (forms::hidden("deadline", deadline.as_second()))
                            div.fields {
                                (forms::line(draft, "Move this deadline by", "by", "2 days"))
                                button name="do" value="extend" { "Extend it" }
                                button name="do" value="forward" { "Bring it forward" }
                            }
                            p.hint { "It is " (campaign.in_words(deadline)) ". Later ones keep to the schedule." }
                        }))
                    }
                }
            }
            @for (heading, keys) in GROUPS {
                section.card {
                    h2 { (heading) }
                    (forms::form(visit, heading, |draft| html! { (settings::controls(plan, &keys.iter().copied().filter(applies).collect::<Vec<_>>(), draft)) button.primary { "Save" } }))
                }
            }
        }
    };
    Ok(Frame::umpire(campaign, "The clock").respond(visit, &body))
}

pub fn act(campaign: &mut Campaign, visit: &Visit) -> Result<Response> {
    match visit.field("do") {
        "pause" => campaign.pause()?,
        "resume" => campaign.resume()?,
        "retry" => campaign.retry_notices()?,
        // A second click finds the deadline moved already.
        "extend" | "forward"
            if visit.number("deadline").ok() != campaign.timing.round.deadline.map(jiff::Timestamp::as_second) =>
        {
            return Ok(visit.done("The deadline has been moved since that page was drawn, and was not moved again."));
        }
        "extend" => campaign.extend(visit.field("by"))?,
        "forward" => campaign.bring_forward(visit.field("by"))?,
        _ => campaign.arrange(&settings::changes::<Arrangements>(visit))?,
    }
    Ok(visit.done("Done."))
}

/// With a key that has since been replaced, it still has the deadlines.
pub fn calendar(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    let seat = campaign.seat_of_calendar(visit.field("key"));
    Ok(([(header::CONTENT_TYPE, "text/calendar; charset=utf-8")], campaign.calendar(seat)).into_response())
}
