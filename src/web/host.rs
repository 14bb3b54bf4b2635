//! The host's pages: the campaigns, and a new one in three steps.

use galloper_atlas::Medium;
use std::sync::Arc;

use axum::extract::{Multipart, Path, State};
use axum::response::Response;
use galloper_engine::{Game, Scenario, Seed};
use galloper_view::{Refusal, SeatId, Theatre};
use maud::{Markup, html};

use super::parts::page::Frame;
use super::parts::{board, forms};
use super::routes::{blocking, or_again};
use super::visit::go_to;
use super::{Visit, links};
use crate::error::{Error, Result};
use crate::service::{Campaign, Club, NewCampaign};
use crate::{bundled, maps, wording};

pub fn admit(club: &Club, token: &str) -> Result<()> {
    // Comparing digests takes no longer for a guess that is nearly right.
    let digest = |token: &str| Seed([0; 32]).derive(token);
    if digest(&club.host_token()?) == digest(token) { Ok(()) } else { Err(Error::UnknownLink) }
}

fn frame(visit: &Visit, subtitle: &str) -> Frame {
    Frame {
        nav: vec![("Campaigns", links::host(visit.token())), ("Dice a battlefield", "/battlefield".into())],
        ..Frame::titled("Galloper", subtitle)
    }
}

fn steps(current: usize) -> Markup {
    html! {
        ol.steps {
            @for (index, step) in ["Pick a scenario", "Say who sits where", "Send the links"].iter().enumerate() {
                li aria-current=[(index == current).then_some("step")] { (step) }
            }
        }
    }
}

fn campaign_row(campaign: &Campaign) -> Markup {
    html! {
        li { div.row {
            a href=(links::desk(&campaign.record.umpire_token)) { strong { (campaign.record.name) } }
            span.quiet { (campaign.game.public_view().date().label) ". " (wording::status(&campaign.game)) }
        } }
    }
}

fn upload_form(home: &str, field: &str, label: &str, button: &str) -> Markup {
    html! {
        form method="post" action={ (home) "/upload" } enctype="multipart/form-data" {
            div.fields { label { (label) input type="file" name=(field) required; } @if field == "campaign" { label { "A new name, if you want one" input name="name"; } } button { (button) } }
        }
    }
}

pub fn page(club: &Club, visit: &Visit) -> Result<Response> {
    let (campaigns, home) = (club.each(campaign_row)?, links::host(visit.token()));
    let body = html! {
        div.sheet.broad {
            @if !campaigns.is_empty() { section.card { h2 { "Your campaigns" } ul.seats { @for row in campaigns { (row) } } } }
            h2 { "Start a campaign" }
            (steps(0))
            @for (id, scenario) in bundled::scenarios() {
                @let (theatre, rules) = (&scenario.setup.theatre, &scenario.setup.rules);
                section.card.scenario {
                    img src={ (home) "/scenarios/" (id) "/map.svg" } alt={ "The map of " (theatre.title) };
                    div {
                        h2 { (theatre.title) }
                        p { (theatre.about) }
                        p.hint { (wording::outline(theatre)) ". " (rules.credit) }
                        a.button.primary href={ (home) "/new?scenario=" (id) } { "Play " (theatre.title) }
                    }
                }
            }
            section.card {
                (forms::folded("own", "Use a scenario file of your own", &upload_form(&home, "scenario", "A .toml file", "Check it and go on")))
                (forms::folded("import", "Import a campaign", &upload_form(&home, "campaign", "A file exported from Galloper", "Import")))
            }
        }
    };
    Ok(frame(visit, "An umpire for wargame campaigns").respond(visit, &body))
}

pub fn thumbnail(_: &Club, visit: &Visit) -> Result<Response> {
    let (game, _) =
        Game::begin(&bundled::scenario(visit.param("scenario")).ok_or(Error::UnknownLink)?, Seed::predictable(0));
    board::picture(maps::seat_map(&game.public_view(), Medium::Page), "svg")
}

/// A bundled scenario, or an uploaded one, which rides along in the form until the campaign is made.
fn scenario(visit: &Visit) -> Result<Scenario> {
    let (id, variants) = (visit.field("scenario"), visit.all("variant").collect::<Vec<_>>());
    let (file, text) = visit
        .filled("file")
        .map(|file| (file, visit.field("toml")))
        .or(bundled::text(id).map(|text| (id, text)))
        .ok_or(Error::UnknownLink)?;
    Ok(bundled::load_with(file, text.as_bytes(), &variants)?)
}

fn seat_row(theatre: &Theatre, seat: SeatId, draft: &Visit) -> Markup {
    let (side, name) = (theatre.seat(seat).side, &*theatre.seat(seat).name);
    let (sitter, player) = (format!("sitter{}", seat.0), format!("player{}", seat.0));
    let may_sit_out = theatre.sides.len() > 2 && theatre.seats_of(side).count() == 1;
    let superior = theatre.seat(seat).superior.map(|superior| &*theatre.seat(superior).name);
    let choices = [
        ("player", "A player", true),
        ("computer", "The computer", true),
        ("nobody", "Not playing", may_sit_out),
        ("obeys", "No player: it obeys orders", superior.is_some()),
    ];
    let chosen = draft.filled(&sitter).unwrap_or(if theatre.seat(seat).obeys { "obeys" } else { "player" });
    html! {
        li.seating {
            div {
                strong { (galloper_atlas::badge(theatre, side)) (name) }
                p.hint { @if let Some(faction) = &theatre.side(side).faction { (faction) ", " } @if let Some(superior) = superior { "under " (superior) } @else { "based at " (theatre.place_name(theatre.side(side).base)) } }
            }
            select name=(sitter) aria-label={ "Who plays " (name) } {
                @for (value, words, _) in choices.into_iter().filter(|choice| choice.2) { option value=(value) selected[chosen == value] { (words) } }
            }
            input name=(player) value=(draft.field(&player)) placeholder="Name, if you like" aria-label={ "The name of whoever plays " (name) };
        }
    }
}

pub fn seating(club: &Club, visit: &Visit) -> Result<Response> {
    let scenario = scenario(visit)?;
    let theatre = &scenario.setup.theatre;
    let taken = club.each(|campaign| campaign.record.name.clone())?;
    let mut names =
        (1..).map(|number| if number == 1 { theatre.title.clone() } else { format!("{} {number}", theatre.title) });
    let unused_name = names.find(|name| !taken.contains(name)).unwrap_or_default();
    let form = forms::form(visit, "new", |draft| {
        html! {
            @for name in ["scenario", "file", "toml"] { (forms::hidden(name, visit.field(name))) }
            label { "The campaign's name" input name="name" value=(draft.filled("name").unwrap_or(&unused_name)) required; }
            ul.seats { @for seat in theatre.seat_ids() { (seat_row(theatre, seat, draft)) } }
            @for (id, does) in &scenario.variants {
                label.tick { input type="checkbox" name="variant" value=(id) checked[draft.all("variant").any(|ticked| ticked == id)]; (does) }
            }
            p.hint { "Only you see the players' names." @if theatre.sides.len() > 2 { " The places of a side that is not playing are neutral." } }
            button.primary { "Start the campaign" }
        }
    });
    let body = html! { div.sheet { (steps(1)) section.card { h2 { (theatre.title) } (form) } } };
    Ok(frame(visit, "A new campaign").respond(visit, &body))
}

pub fn create(club: &Club, visit: &Visit) -> Result<Response> {
    let whole = scenario(visit)?;
    let theatre = &whole.setup.theatre;
    let field = |name: &str, seat: SeatId| visit.field(&format!("{name}{}", seat.0));
    let playing: Vec<_> = theatre
        .side_ids()
        .filter(|&side| theatre.seats_of(side).any(|seat| field("sitter", seat) != "nobody"))
        .collect();
    let unplayed: Vec<_> = theatre.seat_ids().filter(|&seat| field("sitter", seat) == "obeys").collect();
    // Each seat that is left, by its new number and its old.
    let seats = || (0..).map(SeatId).zip(theatre.seat_ids().filter(|&seat| playing.contains(&theatre.seat(seat).side)));
    let new = NewCampaign {
        name: visit.field("name"),
        scenario: &whole.with_unplayed(&unplayed)?.with_sides(&playing)?,
        seed: None,
        players: seats().map(|(new, old)| (new, field("player", old).into())).collect(),
        computers: seats().filter(|&(_, old)| field("sitter", old) == "computer").map(|(new, _)| new).collect(),
    };
    club.create(&new, to_the_links)
}

fn to_the_links(campaign: &Campaign) -> Response {
    go_to(&(links::desk(&campaign.record.umpire_token) + "/seats"), &format!("{} is ready.", campaign.record.name))
}

/// A form's file, and the name that may follow it.
struct Upload {
    field: String,
    file_name: String,
    bytes: Vec<u8>,
    new_name: Option<String>,
}

impl Upload {
    async fn read(mut form: Multipart) -> Option<Self> {
        let file = form.next_field().await.ok()??;
        let (field, file_name, bytes) =
            (file.name()?.into(), file.file_name()?.into(), file.bytes().await.ok()?.into());
        let new_name = match form.next_field().await.ok()? {
            Some(name) => name.text().await.ok().filter(|name| !name.trim().is_empty()),
            None => None,
        };
        Some(Self { field, file_name, bytes, new_name })
    }
}

pub async fn upload(State(club): State<Arc<Club>>, Path(token): Path<String>, form: Multipart) -> Result<Response> {
    admit(&club, &token)?;
    let file = Upload::read(form).await;
    let visit = Visit { path: links::host(&token), params: vec![("token".into(), token)], ..Visit::default() };
    Ok(blocking(move || {
        let outcome = match file {
            Some(file) if file.field == "campaign" => club.import(&file.bytes, file.new_name.as_deref(), to_the_links),
            Some(Upload { file_name: name, bytes, .. }) => {
                let fields = vec![("file".into(), name), ("toml".into(), galloper_scenario::decode(&bytes))];
                seating(&club, &Visit { path: format!("{}/new", visit.path), fields, ..visit.clone() })
            }
            None => Err(Refusal("The file did not arrive whole, or is too large; choose it again.".into()).into()),
        };
        or_again(outcome, visit, |visit| page(&club, visit))
    })
    .await)
}
