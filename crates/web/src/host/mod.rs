//! The host's pages: the campaigns, and a new one in three steps.

pub mod backups;
pub mod invite;
pub mod league;
pub mod reach;
mod starting;

use axum::response::Response;
use galloper_atlas::Medium;
use galloper_club::settings::links;
use galloper_club::wording::{self, maps};
use galloper_club::{Campaign, Club, Error, NewCampaign, Result, Viewer, bundled};
use galloper_engine::{Game, Scenario, Seed, Wait};
use galloper_view::{SeatId, Theatre};
use maud::{Markup, html};
use starting::{to_the_links, unused_name};

use crate::parts::{Frame, board, forms};
use crate::visit::Upload;
use crate::{Visit, editor, go_to};

fn steps(current: usize) -> Markup {
    html! {
        ol.steps {
            @for (index, step) in ["Pick a scenario", "Say who sits where", "Send the links"].iter().enumerate() {
                li aria-current=[(index == current).then_some("step")] { (step) }
            }
        }
    }
}

/// A host who plays is told no more than any player could know.
fn what_waits(campaign: &Campaign) -> Vec<String> {
    if campaign.viewer != Viewer::Umpire {
        return Vec::new();
    }
    let written = campaign.unanswered().unwrap_or_default();
    let written = written.iter().map(|&(seat, _)| format!("{} has written.", campaign.seat_name(seat)));
    let is_ready =
        campaign.game.wait() != Wait::Over && campaign.game.wait() != Wait::Battles && campaign.awaited().is_empty();
    let ready = is_ready.then(|| "Everyone has answered.".to_owned());
    ready.into_iter().chain(wording::rulings_wanted(&campaign.game)).chain(written).collect()
}

fn campaign_row(campaign: &Campaign) -> Markup {
    let own_seat = campaign.solo_seat().map(|seat| campaign.seat_path(seat));
    html! {
        li {
            a href=(own_seat.clone().unwrap_or_else(|| campaign.desk())) {
                strong { (campaign.record.name) }
                span.hint { (campaign.game.public_view().date().label) ". " (campaign.status()) }
                @for words in what_waits(campaign) { span.burden { (words) } }
            }
            @if own_seat.is_some() { a.hint href=(campaign.desk()) { "Manage it" } }
        }
    }
}

fn deleting(visit: &Visit) -> Markup {
    let form = forms::form(visit, "delete", |draft| {
        html! {
            p.hint { "The campaign that you name here is deleted, and its links stop working. Everything is backed up first." }
            div.fields { (forms::line(draft, "The campaign's whole name", "name", "")) button.primary { "Delete it" } }
        }
    });
    forms::folded("delete", "Delete a campaign", &form)
}

pub fn delete(club: &Club, visit: &Visit) -> Result<Response> {
    Ok(visit.done(&format!("Deleted {}.", club.delete(visit.field("name"))?)))
}

pub fn page(club: &Club, visit: &Visit) -> Result<Response> {
    let (campaigns, home) = (club.each(campaign_row)?, links::host(visit.token()));
    let body = html! {
        div.sheet.broad {
            @if !campaigns.is_empty() { section.card { h2 { "Your campaigns" } ul.rows { @for row in campaigns { (row.unwrap_or_else(|fault| html! { li.refusal { (fault) } })) } } (deleting(visit)) } }
            (league::card(visit))
            h2 { "Start a campaign" }
            div.gallery { @for (id, scenario) in bundled::scenarios() {
                @let theatre = &scenario.setup.theatre;
                a.card href={ (home) "/new?scenario=" (id) } {
                    img src={ (home) "/scenarios/" (id) "/map.svg" } alt="" loading="lazy";
                    strong { "Play " (theatre.title) }
                    span.hint { (wording::outline(theatre)) }
                }
            } }
            (shelf(club, visit)?)
            section.card {
                (forms::folded("own", "Play a scenario file of your own", &forms::upload(&home, "scenario", "A .toml file", &html! { button { "Check it and go on" } })))
                (forms::folded("edit", "Open a scenario file in the editor", &forms::upload(&home, "draft", "A .toml file", &html! { button { "Open it" } })))
                (forms::folded("import", "Import a campaign", &forms::upload(&home, "campaign", "A file exported from Galloper", &html! {
                    label { "A new name, if you want one" input name="name"; }
                    button { "Import" }
                })))
            }
        }
    };
    Ok(Frame::host(visit, "An umpire for wargame campaigns").respond(visit, &body))
}

/// The host's own scenarios, and the way to begin one.
fn shelf(club: &Club, visit: &Visit) -> Result<Markup> {
    Ok(html! {
        section.card #own {
            h2 { "Your own map and armies" }
            ul.seats { @for (id, title) in club.drafts()? { li { a href=(links::draft(visit.token(), id)) { strong { (title) } }
                @if let Ok(scenario) = club.look_at_draft(&id.to_string(), |bench| bench.scenario(&[]))? {
                    (forms::folded(&format!("solo/{id}"), "Play it solo", &solo_form(visit, &scenario.setup.theatre, &[("draft", &id.to_string())])))
                }
            } } }
            form.fields method="post" action={ (links::host(visit.token())) "/drafts" } {
                label { "Title" input name="title" placeholder="Such as The Spring Campaign" required; }
                label { "Rules" select name="rulebook" { @for (id, title) in bundled::titles() { option value=(id) { (title) } } } }
                button { "Make a new scenario" }
            }
        }
    })
}

/// One step from a scenario to a game against the computer. `source` says which scenario, as [`scenario`] reads it.
fn solo_form(visit: &Visit, theatre: &Theatre, source: &[(&str, &str)]) -> Markup {
    html! {
        form.fields method="post" action={ (links::host(visit.token())) "/solo" } {
            @for (name, value) in source { (forms::hidden(name, value)) }
            (solo_fields(visit, theatre))
        }
    }
}

fn solo_fields(visit: &Visit, theatre: &Theatre) -> Markup {
    html! {
        label { "Alone, as" select name="side" { @for side in theatre.rivals() { option { (&*theatre.side(side).name) } } } }
        (crate::parts::settings::level("Against an enemy who is", galloper_club::computer::Level::Fair))
        (crate::parts::settings::temperament("And by nature", ""))
        button formaction={ (links::host(visit.token())) "/solo" } formnovalidate { "Play solo" }
    }
}

pub fn solo(club: &Club, visit: &Visit) -> Result<Response> {
    let scenario = scenario(club, visit)?;
    let theatre = &scenario.setup.theatre;
    let typed = visit.filled("name").filter(|name| !name.starts_with(&theatre.title));
    let name = unused_name(club, &typed.map_or_else(|| format!("{:.70}, solo", theatre.title), Into::into))?;
    let enemy = ["temperament", "level"].into_iter().filter_map(|key| Some((key.into(), visit.filled(key)?.into())));
    let side = theatre.find_side(visit.field("side"))?;
    club.create_solo(&name, &scenario, side, enemy.collect(), None, |campaign, seat| {
        go_to(&campaign.seat_path(seat), "")
    })
}

pub fn thumbnail(_: &Club, visit: &Visit) -> Result<Response> {
    let (game, _) =
        Game::begin(&bundled::scenario(visit.param("scenario")).ok_or(Error::UnknownLink)?, Seed::predictable(0));
    board::picture(maps::seat_map(&game.public_view(), Medium::Page), "svg")
}

/// A bundled scenario, one from the editor, or an uploaded one, which rides along in the form until the campaign is made.
fn scenario(club: &Club, visit: &Visit) -> Result<Scenario> {
    let (id, variants) = (visit.field("scenario"), visit.all("variant").collect::<Vec<_>>());
    if let Some(draft) = visit.filled("draft") {
        return Ok(club.look_at_draft(draft, |bench| bench.scenario(&variants))??);
    }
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
    let scenario = scenario(club, visit)?;
    let theatre = &scenario.setup.theatre;
    let unused_name = unused_name(club, &theatre.title)?;
    let form = forms::form(visit, "new", |draft| {
        html! {
            @for name in ["scenario", "draft", "file", "toml"] { (forms::hidden(name, visit.field(name))) }
            label { "The campaign's name" input name="name" value=(draft.filled("name").unwrap_or(&unused_name)) required; }
            ul.seats { @for seat in theatre.seat_ids() { (seat_row(theatre, seat, draft)) } }
            p.hint { "Only you see the players' names." @if theatre.sides.len() > 2 { " The places of a side that is not playing are neutral." } }
            label.tick { input type="checkbox" name="host-plays" checked[draft.filled("host-plays").is_some()]; "I play too, so show me no secrets" }
            @if scenario.setup.rules.provides(galloper_mechanics::provision::BATTLES) { div.setting { (crate::parts::settings::war_goes_on(draft.field("war-goes-on"))) } }
            @if !scenario.variants.is_empty() { h3 { "Variants" } }
            @for (id, does) in &scenario.variants {
                label.tick { input type="checkbox" name="variant" value=(id) checked[draft.all("variant").any(|ticked| ticked == id)]; (does) }
            }
            button.primary { "Start the campaign" }
            h3 #alone { "Or play it alone" }
            div.fields { (solo_fields(visit, theatre)) }
        }
    });
    let body = html! { div.sheet { (steps(1)) section.card {
        h2 { (theatre.title) }
        p { (theatre.about) " " a href="#alone" { "You can play it alone" } "." }
        p.hint { "The rules are " (scenario.setup.rules.heading()) ". " (scenario.setup.rules.credit) }
        (form)
        @if let Some(id) = visit.filled("scenario").filter(|id| bundled::text(id).is_some()) {
            form method="post" action={ (links::host(visit.token())) "/drafts" } { h3 { "Or make it your own" } button name="scenario" value=(id) { "Edit a copy" } }
        }
    } } };
    Ok(Frame::host(visit, "A new campaign").respond(visit, &body))
}

pub fn create(club: &Club, visit: &Visit) -> Result<Response> {
    let whole = scenario(club, visit)?;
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
        host_plays: visit.filled("host-plays").is_some(),
        computers_are: Vec::new(),
        computers: seats().filter(|&(_, old)| field("sitter", old) == "computer").map(|(new, _)| new).collect(),
    };
    let asked = Vec::from_iter(visit.filled("war-goes-on").map(|turns| ("war-goes-on".to_owned(), turns.to_owned())));
    club.create_arranged(&new, &asked, to_the_links)
}

pub fn upload(club: &Club, visit: &Visit) -> Result<Response> {
    let Upload { field, name, bytes } = &visit.files[0];
    if field == "campaign" {
        return club.import(bytes, visit.filled("name"), to_the_links);
    }
    let file = galloper_scenario::text::decode(bytes);
    let note = file.note().unwrap_or_default();
    // A picture would make it too large to ride along in a form.
    if field == "draft" || bundled::load(name, bytes).is_ok_and(|scenario| scenario.picture.is_some()) {
        return editor::open(club, visit, &file.text, &note);
    }
    let fields = vec![("file".into(), name.clone()), ("toml".into(), file.text), ("note".into(), note)];
    seating(club, &Visit { path: format!("{}/new", visit.path), fields, ..visit.clone() })
}
