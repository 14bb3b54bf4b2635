//! Photographs and words from the table.

use galloper_club::{BattleStory, Campaign, LONGEST_STORY, Result, Viewer};
use galloper_engine::world::GameRecord;
use maud::{Markup, html};

use super::forms;
use crate::Visit;

/// A game's stories, and the form for the reader's own. Its forms go to the page of games.
pub fn of_game(campaign: &Campaign, visit: &Visit, game: &GameRecord) -> Result<Markup> {
    let (stories, seat) = (campaign.stories(game, campaign.viewer)?, campaign.own_seat().ok());
    let (home, id) = (campaign.home() + "/games", game.id.to_string());
    let is_a_writer = campaign.viewer != Viewer::Public && campaign.may_write_of(seat, game);
    let may_remove = |story: &BattleStory| is_a_writer && (seat.is_none() || seat == story.author);
    let (key, own) = (format!("story@{id}"), stories.iter().find(|story| story.author == seat));
    let draft = visit.draft(&key);
    let form = html! {
        form method="post" action={ (home) "/upload" } enctype="multipart/form-data" data-form=(key) {
            (forms::hidden("form", &key))
            @if let Some(refusal) = &draft.refusal { p.refusal role="alert" { (refusal) } }
            label { "A photograph" input type="file" name="photograph" accept="image/jpeg,image/png,image/webp"; }
            label { "A few words" textarea name="words" rows="3" maxlength=(LONGEST_STORY) { (draft.filled("words").or(own.map(|it| &*it.words)).unwrap_or_default()) } }
            button { "Send it to the gazette" }
            p.hint { "It is shown to those who learn how the battle ended. Where and when a photograph was taken is removed from it." }
        }
    };
    Ok(html! {
        div.plates { @for story in &stories { figure {
            @if let Some(digest) = &story.digest { img src={ "/pictures/" (digest) } alt="The table" loading="lazy"; }
            figcaption {
                (campaign.author_of(story)) @if !story.words.is_empty() { ": " (story.words) }
                @if may_remove(story) {
                    form method="post" action=(home) {
                        (forms::hidden("form", format!("remove@{id}")))
                        button.small name="author" value=[story.author.map(|seat| seat.0)] { "Take it out" }
                    }
                }
            }
        } } }
        @if is_a_writer { div.screen-only { (forms::folded(&key, "A photograph and a few words", &form)) } }
    })
}

/// The same on a card of its own, for the page of a battle that is waiting.
pub fn card(campaign: &Campaign, visit: &Visit, id: galloper_view::BattleId) -> Result<Markup> {
    let Some(battle) = campaign.game.world().battle_by_id(id) else { return Ok(html! {}) };
    Ok(
        html! { section.card.screen-only { h2 { "For the gazette" } (of_game(campaign, visit, &battle.record(None))?) } },
    )
}
