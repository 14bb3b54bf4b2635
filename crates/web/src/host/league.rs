//! A league from one short form: its map is made up, its clock is set, and the organiser is shown the invitation.

use axum::response::Response;
use galloper_atlas::Medium;
use galloper_club::settings::links;
use galloper_club::wording::maps;
use galloper_club::{Club, NewCampaign, Result, bundled};
use galloper_engine::{Game, Seed};
use galloper_scenario::draft::Draft;
use galloper_scenario::{FairMap, Picture};
use galloper_view::{MapLook, Refusal, refuse};
use maud::{Markup, html};

use super::starting::{to_the_links, unused_name};
use crate::parts::{Frame, board, forms};
use crate::{Visit, editor, with_query};

/// The fields, with what each is until the organiser says otherwise.
const USUAL: [(&str, &str); 5] =
    [("players", "8"), ("seed", "1"), ("look", "regions"), ("rounds", "6"), ("deadline", "Sunday 23:59")];
const MOST_ROUNDS: u32 = 52;

fn field<'v>(visit: &'v Visit, name: &str) -> &'v str {
    let usual = USUAL.iter().find(|(own, _)| *own == name).map_or("", |(_, usual)| usual);
    visit.fields.iter().find(|(own, _)| own == name).map_or(usual, |(_, sent)| sent.trim())
}

fn number<N: std::str::FromStr>(visit: &Visit, name: &str, what: &str) -> Result<N, Refusal> {
    field(visit, name).parse().map_err(|_| Refusal(format!("Give {what} as a whole number.")))
}

fn fair_map(visit: &Visit) -> Result<FairMap<'_>, Refusal> {
    Ok(FairMap {
        players: number(visit, "players", "the number of players")?,
        seed: number(visit, "seed", "the map's number")?,
        look: FairMap::find_look(field(visit, "look"))?,
        title: visit.filled("name"),
        rulebook: bundled::LEAGUE,
    })
}

/// The scenario that the form asks for, with any picture written into it.
fn scenario(visit: &Visit) -> Result<String> {
    let rounds: u32 = number(visit, "rounds", "the number of rounds")?;
    if !(1..=MOST_ROUNDS).contains(&rounds) {
        refuse!("A league has from 1 to {MOST_ROUNDS} rounds.");
    }
    // A box in which no file was chosen is sent as an empty one.
    let sent = visit.files.first().filter(|file| !file.name.is_empty());
    let picture = sent.map(|file| Picture::read(&file.bytes)).transpose()?;
    let text = fair_map(visit)?.over(picture.as_ref().map(|(_, size)| *size))?;
    let mut draft = Draft::parse(&format!("{text}\n[rules.calendar.numbered]\ncount = {rounds}\n"))?;
    picture.iter().try_for_each(|(picture, _)| draft.embed(picture))?;
    Ok(draft.to_string())
}

pub fn map(_: &Club, visit: &Visit) -> Result<Response> {
    let text = FairMap { title: None, ..fair_map(visit)? }.write()?;
    let (game, _) = Game::begin(&bundled::load("The map", text.as_bytes())?, Seed::predictable(0));
    board::picture(maps::seat_map(&game.public_view(), Medium::Page), "svg")
}

/// For the front page.
pub fn card(visit: &Visit) -> Markup {
    html! {
        section.card.row {
            div { h2 { "A league for a shop or a club" } p.hint { "Players join by a QR code, challenge each other for territory, and report their own games." } }
            a.button.primary href={ (links::host(visit.token())) "/league" } { "Start a league" }
        }
    }
}

pub fn page(club: &Club, visit: &Visit) -> Result<Response> {
    let (path, name) = (links::host(visit.token()) + "/league", unused_name(club, "The League")?);
    let seed = number::<u64>(visit, "seed", "it")
        .unwrap_or(1)
        .saturating_add(visit.filled("another").map_or(0, |_| 1))
        .to_string();
    let drawn = [("players", field(visit, "players")), ("seed", &seed), ("look", field(visit, "look"))];
    let count = |label: &str, name: &str, value: &str, least: u32, most: Option<u32>| {
        html! {
            label { (label) input type="number" name=(name) value=(value) min=(least) max=[most] required; }
        }
    };
    let body = html! {
        form.new-league method="post" action={ (path) "/upload" } enctype="multipart/form-data" {
            section.card.wanted {
                (forms::hidden("form", "league"))
                h2 { "Start a league" }
                @if let Some(refusal) = &visit.refusal { p.refusal role="alert" tabindex="-1" autofocus { (refusal) } }
                label { "Its name" input name="name" value=(visit.filled("name").unwrap_or(&name)) required; }
                div.fields {
                    (count("Players", "players", field(visit, "players"), *FairMap::PLAYERS.start() as u32, Some(*FairMap::PLAYERS.end() as u32)))
                    (count("Rounds", "rounds", field(visit, "rounds"), 1, Some(MOST_ROUNDS)))
                }
                div.fields {
                    label { "Each round ends" input name="deadline" value=(field(visit, "deadline")) required aria-describedby="ends"; }
                    label { "Time zone" input name="zone" value=(visit.field("zone")) data-zone placeholder="Such as Europe/London"; }
                }
                p.hint #ends { "Such as Sunday 23:59, or every other Thursday 10pm. Rounds then run by themselves." }
                div.fields {
                    label { "The map's look" select name="look" { @for look in [MapLook::Regions, MapLook::Stars] { option value=(look.word()) selected[look.word() == field(visit, "look")] { (look.label()) } } } }
                    (count("The map's number", "seed", &seed, 0, None))
                }
                (forms::folded("picture", "Lay it over a picture of your own", &html! {
                    label { "A JPEG, PNG or WebP picture" input type="file" name="picture" accept="image/jpeg,image/png,image/webp"; }
                    p.hint { "To move and rename the places to suit it, open it in the editor first." }
                }))
                div.buttons { button.primary { "Start, and show the invitation" } button name="edit" value="yes" { "Open it in the editor" } }
            }
            figure.card {
                img src=(with_query(&format!("{path}/map.svg"), &drawn)) data-of-form alt="The map, with every player's realm";
                figcaption.row {
                    span.hint { "Each player has a base and three places, with as much within reach as any other." }
                    button name="another" value="yes" formmethod="get" formaction=(path) formnovalidate { "Another map" }
                }
            }
        }
    };
    Ok(Frame::host(visit, "A new league").respond(visit, &body))
}

pub fn create(club: &Club, visit: &Visit) -> Result<Response> {
    let text = scenario(visit)?;
    if visit.filled("edit").is_some() {
        return editor::open(club, visit, &text, "");
    }
    let new = NewCampaign {
        name: visit.field("name"),
        scenario: &bundled::load("The league", text.as_bytes())?.by_invitation()?,
        seed: None,
        players: Vec::new(),
        computers: Vec::new(),
        host_plays: false,
        computers_are: Vec::new(),
    };
    club.create_arranged(
        &new,
        &["zone", "deadline"].map(|key| (key.to_owned(), field(visit, key).to_owned())),
        to_the_links,
    )
}
