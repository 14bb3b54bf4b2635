//! The rules in force, with this campaign's numbers.

use axum::response::Response;
use galloper_club::{Campaign, Result, Viewer, wording};
use galloper_engine::{Ingredient, Setting};
use galloper_view::prose;
use maud::{Markup, html};

use crate::Visit;
use crate::parts::{Frame, forms};

fn mix(campaign: &Campaign) -> Markup {
    let (rules, theatre) = (campaign.game.rules(), campaign.game.theatre());
    let (own, changed): (Vec<_>, Vec<_>) =
        rules.ingredients(theatre).into_iter().partition(|it| it.changes.is_empty() && rules.is_its_own(it.listing));
    let list = |ingredients: &[Ingredient]| {
        html! {
            @for it in ingredients {
                div.ingredient id=(it.listing.name) {
                    p {
                        strong { (wording::rules::mechanic(it.listing)) } " "
                        @if !rules.is_its_own(it.listing) { span.tag.house { @if let Some(title) = it.borrowed_from { "from " (title) } @else { "added" } } " " }
                        (it.listing.does())
                    }
                    @if !it.changes.is_empty() { p { span.tag.house { "house rule" } " " (prose::capitalised(&prose::and(it.changes.iter().map(wording::rules::change)))) "." } }
                }
            }
        }
    };
    let departures = wording::rules::departures(rules, theatre);
    html! {
        section.card #mix {
            h2 { "The mix in force" }
            @if changed.is_empty() && departures.is_empty() { p { "The mechanics and numbers are all those of " (rules.title) "." } }
            @if !rules.is_as_published() { p.hint { "Each clause below was written for its own rulebook. Where one speaks of something that is not in this mix, pass that over." } }
            (list(&changed))
            @for departure in departures { p { (departure) } }
            (forms::folded("mix", format!("As in {}", rules.title), &list(&own)))
        }
    }
}

fn numbers(campaign: &Campaign, visit: &Visit) -> Markup {
    let mut settings = campaign.game.rules().settings(campaign.game.theatre());
    settings.retain(Setting::can_change_in_play);
    let owner = |setting: &Setting| setting.path.split('.').take(2).collect::<Vec<_>>().join(": ");
    let form = forms::form(visit, "number", |draft| {
        html! {
            (forms::hidden("verb", "set-rule")) (forms::hidden("stamp", campaign.record.umpire_step))
            p.hint { "Between turns. It holds from then on, every player is told, and it can be undone from the log." }
            div.fields {
                label.wide { "Setting" select name="slot0" {
                    @for alike in settings.chunk_by(|a, b| owner(a) == owner(b)) {
                        optgroup label=(wording::rules::label(&owner(&alike[0]))) {
                            @for it in alike { option value=(it.path) selected[draft.field("slot0") == it.path] { (prose::capitalised(&wording::rules::change(it))) } }
                        }
                    }
                } }
                (forms::line(draft, "Its new value", "slot1", "")) (forms::reason(draft))
                button { "Change it" }
            }
        }
    });
    html! {
        section.card {
            (forms::folded("number", "Change a number", &form))
            p { a.button href={ (campaign.desk()) "/house-rules" } { "Add or change a house rule" } }
        }
    }
}

pub fn page(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    let (rules, theatre) = (campaign.game.rules(), campaign.game.theatre());
    let frame = Frame::of(campaign, "The rules");
    let body = html! {
        div.sheet {
            section.card {
                h2 { (prose::capitalised(&rules.heading())) }
                p { (theatre.about) }
                p { (wording::outline(theatre)) ". Battles are fought with " (rules.tabletop) "." }
                p.hint { (rules.credit) " A " span.tag { "ruling" } " is what Galloper decides where the author is silent. The umpire can overrule either." }
            }
            (mix(campaign))
            @if campaign.viewer == Viewer::Umpire { (numbers(campaign, visit)) }
            @for section in rules.clauses(theatre).chunk_by(|a, b| a.section == b.section) {
                section.card {
                    h2 { (section[0].section) }
                    @for clause in section {
                        div.rule id=(clause.id) {
                            span.clause { (clause.id) }
                            div {
                                @if !clause.text.is_empty() { p { @if clause.is_house_rule { span.tag.house { "house rule" } " " } (clause.text) } }
                                @if !clause.ruling.is_empty() { p { span.tag { "ruling" } " " (clause.ruling) } }
                            }
                        }
                    }
                }
            }
            section.card {
                h2 { "Fair dice" }
                p { "Every roll is fixed when the campaign begins, and can be checked when it is over." }
                p.hint { (wording::dice(&campaign.record)) }
            }
        }
    };
    Ok(frame.respond(visit, &body))
}
