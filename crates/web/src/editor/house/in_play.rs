//! The umpire's page for writing house rules in mid-campaign. What he has written is kept in its address until he puts it
//! in force, so the campaign never has a rule that is half done.

use axum::response::Response;
use galloper_club::simulate::sample;
use galloper_club::{Campaign, Result};
use galloper_mechanics::house::House;
use galloper_scenario::draft::{Draft, Edit};
use galloper_view::{Topic, Value, refuse};
use maud::{Markup, html};

use super::bench::Bench;
use super::panel;
use crate::editor::controls::At;
use crate::editor::faults;
use crate::parts::{Frame, forms};
use crate::{Visit, go_to};

/// It must fit in an address.
const LONGEST: usize = 12_000;

fn query(text: &str) -> String {
    serde_urlencoded::to_string([("text", text)]).unwrap_or_default()
}

fn in_force(campaign: &Campaign, house: &House) -> Markup {
    html! {
        section.card #in-force {
            h2 { "In force" }
            @for rule in &house.rules {
                blockquote { (house.described(rule, campaign.game.theatre())) }
                p { a.button href={ "?" (query(&house.written(rule))) "&rule=0" } { "Change " (rule.name) } }
            }
            @for counter in &house.counters { blockquote { (counter.described()) } }
        }
    }
}

fn putting_in_force(campaign: &Campaign, visit: &Visit, text: &str, is_sound: bool) -> Markup {
    let form = forms::form(visit, "enact", |draft| {
        html! {
            (forms::hidden("text", text)) (forms::hidden("step", campaign.record.umpire_step))
            div.fields { label { "Reason, for the log" input name="reason" value=(draft.field("reason")) required data-blank autocomplete="off"; } button.primary { "Put it in force" } }
        }
    });
    html! {
        section.card #enact {
            p { strong { "Not yet in force. " } @if is_sound { "Every player will be told, and it can be undone from the log." } @else { "Finish it, and mend whatever is marked in red." } }
            @if is_sound { (form) }
            p { a.button href="?text=" { "Discard it" } }
        }
    }
}

fn draw(campaign: &Campaign, visit: &Visit, draft: &Draft) -> Response {
    let (game, text, file) = (&campaign.game, draft.to_string(), draft.value());
    let read = galloper_scenario::house_rules_over(game.setup(), &text);
    let form_faults = read.as_ref().err().map(|all| faults::of(&all.0, &file)).unwrap_or_default();
    let (old, checked) = (game.rules().mechanic::<House>(), read.as_ref().ok().map(|(house, _)| house));
    let bench = Bench {
        file: At::root(&file, &form_faults),
        setup: Some(game.setup()),
        in_force: old,
        checked,
        query: query(&text),
    };
    let is_begun = ["house_rules", "counters"].iter().any(|key| bench.file.key(key).count() > 0);
    let here = visit.number("rule").map_or(bench.query.clone(), |index| bench.opening(index));
    let body = html! {
        div.editor.sheet data-home=(visit.path) data-query=(here) {
            noscript { p.refusal { "These forms need JavaScript. Without it, write the rule on the Amend page." } }
            @if let Some(house) = old.filter(|_| !is_begun) { (in_force(campaign, house)) }
            (panel::rules(&bench, visit, &|rule, seed| Some(sample::from_now(game, checked?, rule, seed))))
            @if is_begun { (putting_in_force(campaign, visit, &text, checked.is_some())) }
            (panel::additions(&bench))
        }
    };
    Frame { extra: Some("editor"), ..Frame::of(campaign, "House rules") }.respond(visit, &body)
}

fn written(visit: &Visit) -> Draft {
    Some(visit.field("text"))
        .filter(|text| text.len() <= LONGEST)
        .and_then(|text| Draft::parse(text).ok())
        .unwrap_or_default()
}

pub fn page(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    Ok(draw(campaign, visit, &written(visit)))
}

fn enact(campaign: &mut Campaign, visit: &Visit) -> Result<Response> {
    campaign.check_sees_all()?;
    campaign.check_fresh(visit.number("step")?)?;
    let (rules, offers) = (campaign.game.rules(), campaign.game.umpire_offers());
    let Some(offer) = offers.iter().find(|it| it.verb.has_text() && rules.topic(it.verb) == Topic::HouseRules) else {
        refuse!("House rules can be changed only between turns; finish this one first.")
    };
    let order = offer.order(vec![Value::Text(written(visit).to_string())]);
    campaign.run_order(order, visit.filled("reason"), Vec::new())?;
    Ok(go_to(&visit.path, "It is in force, and every player is told."))
}

pub fn act(campaign: &mut Campaign, visit: &Visit) -> Result<Response> {
    if visit.field("form") == "enact" {
        return enact(campaign, visit);
    }
    let Ok(edits) = serde_json::from_str::<Vec<Edit>>(visit.field("edits")) else {
        refuse!("That change could not be read; load the page again.")
    };
    let (mut draft, mut notes) = (written(visit), Vec::new());
    for edit in &edits {
        notes.extend(draft.apply(edit)?);
    }
    if draft.to_string().len() > LONGEST {
        refuse!("That is more than can be written at one go; put what you have in force first.");
    }
    Ok(draw(campaign, &visit.noting(notes.join(" ")), &draft))
}
