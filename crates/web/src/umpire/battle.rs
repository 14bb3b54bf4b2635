//! A battle's brief, which prints as its own result form.

use axum::response::Response;
use galloper_club::tabletop::result_sheet;
use galloper_club::tabletop::typed_dice::TypedDice;
use galloper_club::{Campaign, Error, Result};
use galloper_engine::world::{BattleResult, Decision};
use galloper_engine::{Command, Game};
use galloper_view::{Brief, BriefParty, PlaceId, Refusal, Role, Topic, Value, View, refuse};
use maud::{Markup, html};

use super::desk::{self, UmpireForms};
use crate::Visit;
use crate::parts::brief::{self, loss_field, prisoners_field};
use crate::parts::{Frame, forms, preview, table};

pub fn place(campaign: &Campaign, visit: &Visit) -> Result<PlaceId> {
    let place = visit.param("place").parse().ok().map(PlaceId);
    place.filter(|place| place.index() < campaign.game.theatre().map.places.len()).ok_or(Error::UnknownLink)
}

pub fn result_fields(view: &View, brief: &Brief, rules: &galloper_engine::Rulebook, draft: &Visit) -> Markup {
    let theatre = view.theatre;
    let wins = |party: &BriefParty| (party.role.word(), format!("Won by {}", theatre.side(party.side).name));
    let decisions = brief
        .parties
        .iter()
        .map(wins)
        .chain([("draw", "Drawn".into())])
        .chain(rules.has_second_days().then(|| ("tomorrow", "It goes on tomorrow".into())));
    let mut refuges: Vec<PlaceId> = theatre.map.neighbours(brief.place).chain(theatre.map.named()).collect();
    refuges.sort_unstable();
    refuges.dedup();
    html! {
        p.hint { "Enter each unit's loss in " (theatre.measure) ", before any recovery. A unit left blank lost nothing." @if rules.keeps_prisoners() { " Prisoners are on top of that, and guns go by the gun." } }
        div.parties { @for side in &brief.parties { (brief::party(view, brief, side, Some((draft, rules.keeps_prisoners())))) } }
        h3 { "The result" }
        fieldset.ticks {
            legend { "How it ended" }
            @for (value, words) in decisions {
                label { input type="radio" name="winner" value=(value) checked[draft.field("winner") == value] required; (words) }
            }
        }
        div.fields {
            label {
                "The loser goes"
                select name="retreat" {
                    option value="" { "where the rules send him" }
                    @for (heading, is_next) in [("Next to the field", true), ("Further off, at no cost, by your word alone", false)] {
                        optgroup label=(heading) {
                            @for name in refuges.iter().copied().filter(|&place| place != brief.place && theatre.map.adjacent(place, brief.place) == is_next).map(|place| theatre.place_name(place)) {
                                option value=(name) selected[draft.field("retreat") == name] { "to " (name) }
                            }
                        }
                    }
                }
            }

        }

    }
}

pub fn page(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    let (game, truth, place) = (&campaign.game, campaign.game.truth(), place(campaign, visit)?);
    let (view, name) = (game.view_of(&truth), game.theatre().place_name(place));
    let frame = Frame::umpire(campaign, "Battle");
    let Ok(brief) = game.brief(place) else {
        let desk = campaign.desk();
        return Ok(frame.respond(
            visit,
            &html! { div.sheet { p { "No battle is waiting at " (name) ". " a href=(desk) { "Back to your desk" } } } },
        ));
    };
    let powers = UmpireForms::of(campaign, &view, visit);
    let stamp = forms::hidden("stamp", campaign.record.umpire_step);
    let body = html! {
        div.sheet.broad {
            article.card.brief {
                p.eyebrow { (view.date().label) button.small type="button" data-print hidden { "Print" } }
                h2 { "The battle of " (name) }
                @if let Some(claim) = campaign.claim(place) { p.modifier { (galloper_club::wording::claim(game, place, claim).join(" ")) " This is not yet confirmed." } }
                (crate::parts::dispatches::unanswered(campaign, |seat| brief.parties.iter().any(|party| party.side == game.theatre().seat(seat).side))?)
                (brief::situation(&view, &brief))
                (table::battle(&view, &brief, None))
                (forms::form(visit, "result", |draft| html! { (stamp) (result_fields(&view, &brief, game.rules(), draft)) div.screen-only { (forms::dice(draft)) } button.primary name="then" value="preview" { "Preview the result" } }))
            }
            div.parties.screen-only {
                section.card { h2 { "Before the battle" } (powers.forms.list(&powers.about(Topic::Battles, &Value::Place(place)))) }
                section.card {
                    h2 { "No time for the table?" }
                    p { "The quick battle settles it with a few rounds of dice, by strength, type and your modifiers." }
                    (forms::form(visit, "quick", |_| html! {
                        (stamp)
                        div.buttons { button name="then" value="preview" { "Preview" } button name="then" value="run" { "Fight the quick battle" } }
                    }))
                }
            }
        }
    };
    Ok(frame.respond(visit, &body))
}

pub fn read_result(game: &Game, brief: &Brief, visit: &Visit) -> Result<BattleResult, Refusal> {
    let theatre = game.theatre();
    let decision =
        match (visit.field("winner"), Role::BOTH.into_iter().find(|role| role.word() == visit.field("winner"))) {
            (_, Some(winner)) => Decision::Won(winner),
            ("draw", _) => Decision::Drawn,
            ("tomorrow", _) => Decision::GoesOn,
            _ => refuse!("Say who won, or that the battle was drawn."),
        };
    let mut losses = Vec::new();
    let written = |entry, field: String| -> Result<_, Refusal> {
        visit
            .filled(&field)
            .map(|_| Ok(result_sheet::loss(game, brief.place, entry, visit.number(&field)?)))
            .transpose()
    };
    let units = || brief.parties.iter().flat_map(|party| &party.units);
    for entry in units() {
        losses.extend(written(entry, loss_field(entry))?);
    }
    for entry in units() {
        written(entry, prisoners_field(entry))?.into_iter().for_each(|it| result_sheet::add_prisoners(&mut losses, it));
    }
    let commanders = visit.fields.iter().filter(|(name, line)| name.starts_with("commander/") && !line.is_empty());
    losses.retain(|loss| !(loss.lost + loss.captured).is_zero());
    Ok(BattleResult {
        retreat_to: visit.filled("retreat").map(|name| theatre.find_place(name)).transpose()?,
        officers: commanders.map(|(_, line)| result_sheet::befalls(game, line)).collect::<Result<_, _>>()?,
        ..BattleResult::new(decision, losses)
    })
}

pub fn act(campaign: &mut Campaign, visit: &Visit) -> Result<Response> {
    let (place, game) = (place(campaign, visit)?, &campaign.game);
    let (result, confirm) = match (visit.field("form"), visit.field("then")) {
        (_, "change") => return page(campaign, visit),
        ("result", _) => (Some(read_result(game, &game.brief(place)?, visit)?), "Enter this result"),
        ("quick", _) => (None, "Fight the quick battle"),
        _ => return desk::obey(campaign, visit),
    };
    let TypedDice(dice) = visit.field("dice").parse()?;
    preview::preview_or_run(campaign, visit, Command::Settle { place, result, dice }, confirm)
}
