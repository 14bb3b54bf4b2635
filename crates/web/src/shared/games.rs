//! The games that the reader knows of: those to be played, which print as the list for club night, the standings, and
//! those that have been played.

use axum::response::Response;
use galloper_club::{Campaign, KnownGame, Result, Viewer, standings, wording};
use galloper_view::{Brief, SideId, Theatre, View, prose};
use maud::{Markup, html};

use crate::Visit;
use crate::parts::{Frame, dispatches, fixture, stories};

pub fn page(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    let (game, games) = (&campaign.game, campaign.games(campaign.viewer)?);
    let truth = (campaign.viewer == Viewer::Umpire).then(|| game.truth());
    let view = match (campaign.viewer, &truth) {
        (Viewer::Seat(seat), _) => game.view(seat),
        (_, Some(truth)) => game.view_of(truth),
        _ => game.public_view(),
    };
    let (mut waiting, played): (Vec<_>, Vec<_>) = games.iter().partition(|it| it.record.decision.is_none());
    waiting.sort_by_key(|it| campaign.date_of(it, campaign.viewer).unwrap_or(jiff::Timestamp::MAX));
    let is_partial = truth.is_none() && !game.rules().is_open() && !view.is_over();
    let body = html! {
        div.sheet {
            section.card #waiting {
                p.eyebrow { (view.date().label) @if !waiting.is_empty() { button.small type="button" data-print hidden { "Print" } } }
                h2 { "To be played" }
                @if waiting.is_empty() { p.quiet { "No game is waiting" @if is_partial { ", so far as you know" } "." } }
                @for it in waiting { (to_be_played(campaign, visit, it)?) }
            }
            section.card #standings {
                h2 { "Standings" }
                (table(&view, &games))
                @if is_partial { p.hint { "The armies move in secret, so this has only what you have been told." } }
            }
            @if !played.is_empty() {
                section.card.screen-only #played {
                    h2 { "Played" }
                    @for it in played.into_iter().rev() { article.game {
                        h3 { (wording::stake(view.theatre, &it.record)) ", " (view.theatre.date(it.turn).label) }
                        p { (wording::match_up(view.theatre, &it.record)) ": it " (wording::ending(view.theatre, &it.record)) "." }
                        (stories::of_game(campaign, visit, &it.record)?)
                    } }
                }
            }
        }
    };
    Ok(Frame::of(campaign, "Games").respond(visit, &body))
}

/// Only the desk is told who the players are.
fn side_with_players(campaign: &Campaign, side: SideId) -> Markup {
    let theatre = campaign.game.theatre();
    let has_the_desk = matches!(campaign.viewer, Viewer::Umpire | Viewer::Organiser);
    let players = theatre.seats_of(side).map(|seat| &campaign.player(seat).name);
    let players = prose::and(players.filter(|name| has_the_desk && !name.is_empty()));
    html! { (galloper_atlas::badge(theatre, side)) (&*theatre.side(side).name) @if !players.is_empty() { " (" (players) ")" } }
}

/// A roster is only what its side may choose from, so for a challenge it is what the rules say of the game.
fn fielded(theatre: &Theatre, brief: &Brief, party: usize) -> String {
    let party = &brief.parties[party];
    match brief.challenge {
        Some(_) => format!(". {}", wording::party_notes(theatre, party).join(" ")),
        None => format!(": {}", theatre.tally(party.units.iter().map(|entry| &entry.unit))),
    }
}

fn to_be_played(campaign: &Campaign, visit: &Visit, game: &KnownGame) -> Result<Markup> {
    let (theatre, record) = (campaign.game.theatre(), &game.record);
    let name = wording::stake(theatre, record);
    let brief = game.fixture.as_ref().filter(|it| it.is_to_report()).and_then(|it| campaign.game.brief(it.id).ok());
    Ok(html! {
        article.game {
            h3 { @if let Some(battle) = &game.fixture { a href={ (campaign.home()) (battle.path()) } { (name) } } @else { (name) } }
            @for (index, side) in record.sides.into_iter().enumerate() {
                p { (side_with_players(campaign, side)) @if let Some(brief) = &brief { (fielded(theatre, brief, index)) } }
            }
            @if let Some(date) = campaign.date_of(game, campaign.viewer) { p.due { "To be fought " (dispatches::time(&format!("{date:.0}"))) "." } }
            @if let Some(battle) = &game.fixture {
                p.hint {
                    @if let Some(brief) = &brief { (wording::tabletop(brief)) ". " }
                    @if !battle.claims.is_empty() { (campaign.how_it_stands(battle)) " " }
                    (battle.limit)
                }
                (stories::of_game(campaign, visit, record)?)
            }
            p.pencil { span { "Table" } span { "Winner" } span { "Score" } }
        }
    })
}

pub fn table(view: &View, games: &[KnownGame]) -> Markup {
    crate::parts::standings::table(view, &standings(view, games))
}

pub fn remove_story(campaign: &mut Campaign, visit: &Visit) -> Result<Response> {
    let author = visit.filled("author").map(|number| campaign.seat_numbered(number)).transpose()?;
    campaign.remove_story(fixture::sent(visit)?.1, author)?;
    Ok(visit.done("It is taken out."))
}

pub fn add_story(campaign: &mut Campaign, visit: &Visit) -> Result<Response> {
    // A box in which no file was chosen is sent as an empty one.
    let photograph = visit.files.first().filter(|file| !file.name.is_empty()).map(|file| &file.bytes[..]);
    campaign.tell_story(campaign.own_seat().ok(), fixture::sent(visit)?.1, Some(visit.field("words")), photograph)?;
    Ok(visit.done("It goes to the gazette with the battle's result."))
}
