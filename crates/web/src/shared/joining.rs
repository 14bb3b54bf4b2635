//! What the invitation opens: a newcomer picks his base, names his side, and is sent on to his own link.

use axum::response::Response;
use galloper_atlas::Medium;
use galloper_club::wording::maps;
use galloper_club::{Campaign, LONGEST_SIDE_NAME, Newcomer, Result, new_token};
use galloper_view::{About, PlaceId, View, prose, refuse};
use maud::{Markup, PreEscaped, html};

use crate::parts::{Frame, board, forms};
use crate::{Visit, go_to, with_query};

/// The public map, with a ring to tap at each base.
fn map(view: &View, visit: &Visit, bases: &[PlaceId], chosen: Option<PlaceId>) -> Markup {
    let spots = galloper_atlas::spots(view.theatre);
    let rings = html! { @for &base in bases {
        @let ([x, y], name) = (spots[base.index()], view.theatre.place_name(base));
        // The list has the same choice, for the keyboard and for a screen reader.
        a.base.chosen[Some(base) == chosen] href={ (with_query(&visit.path, &[("base", name)])) "#side" } data-base=(name) {
            title { (name) } circle.reach cx=(x) cy=(y) r="26" {} circle cx=(x) cy=(y) r="26" {}
        }
    } };
    let svg = maps::seat_map(view, Medium::Page).0.replacen(r#"role="img""#, r#"role="group""#, 1);
    board::map(&PreEscaped(format!("{}{}</svg>", svg.strip_suffix("</svg>").unwrap_or(&svg), rings.0)), None)
}

/// Such as "Borders Reavers."
fn about(campaign: &Campaign, base: PlaceId) -> String {
    let (view, lands) = (campaign.game.public_view(), campaign.lands(base));
    let name = |side| &*view.theatre.side(side).name;
    let mut beside: Vec<_> = lands
        .iter()
        .chain([&base])
        .flat_map(|&own| view.theatre.map.neighbours(own))
        .filter_map(|it| view.place(it).holder)
        .map(name)
        .collect();
    beside.sort_unstable();
    beside.dedup();
    let taken = view.place(base).holder.map(|holder| format!("taken from {}", name(holder)));
    let neighbours = if beside.is_empty() { "nobody yet".into() } else { prose::and(beside) };
    let borders = (!view.theatre.sides.is_empty()).then(|| format!("borders {neighbours}"));
    let more =
        (!lands.is_empty()).then(|| format!("with {}", prose::count(lands.len() as i64, "more place", "more places")));
    let facts = taken.into_iter().chain(more).chain(borders).chain(view.facts(About::Place(base)));
    facts.map(|fact| prose::capitalised(&fact) + ". ").collect()
}

pub fn page(campaign: &Campaign, visit: &Visit) -> Result<Response> {
    let (view, offered, ticket) = (campaign.game.public_view(), campaign.bases(), new_token()?);
    let (theatre, bases) = (view.theatre, offered.as_deref().unwrap_or_default());
    let chosen =
        bases.iter().copied().find(|&base| theatre.place_name(base) == visit.field("base") || bases.len() == 1);
    let present: Vec<_> = theatre.rivals().filter(|side| !view.knowledge.out.contains(side)).collect();
    let form = forms::form(visit, "join", |draft| {
        html! {
            (forms::hidden("stamp", &ticket))
            label { "Your base" select name="base" required {
                option value="" { "Choose, or tap a ring on the map" }
                @for &base in bases { @let name = theatre.place_name(base); option value=(name) selected[Some(base) == chosen] { (name) @let about = about(campaign, base); @if !about.is_empty() { " – " (about) } } }
            } }
            label { "Your side's name, which everyone sees" input name="side" value=(draft.field("side")) maxlength=(LONGEST_SIDE_NAME) required autocomplete="off"; }
            (forms::line(draft, "Your own name, which only the organiser sees", "player", "If you like"))
            button.primary { "Join the campaign" }
        }
    });
    let body = html! {
        div.split {
            section.card.wanted {
                h2 { "You are invited to " (theatre.title) }
                p { (view.date().label) ". " @match &offered { Ok(_) => "Tap a ring to pick your base.", Err(bar) => strong { (bar.0) } } }
            }
            (map(&view, visit, bases, chosen))
            div.papers {
                @if offered.is_ok() { section.card #side { h2 { "Your side" } (form) } }
                section.card {
                    h2 { "Who is playing" }
                    @if present.is_empty() { p { "Nobody yet: you are the first." } }
                    p.sides { @for side in present { (board::side(theatre, side)) " " } }
                    p.hint { "If you have joined already, use your own link. The organiser can show it to you again." }
                    @if !theatre.about.is_empty() { p { (theatre.about) } }
                }
            }
        }
    };
    Ok(Frame { extra: Some("joining"), ..Frame::titled(&campaign.record.name, "Join") }.respond(visit, &body))
}

pub fn act(campaign: &mut Campaign, visit: &Visit) -> Result<Response> {
    let Some(base) = visit.filled("base") else { refuse!("Choose your base.") };
    let base = Some(campaign.game.theatre().find_place(base)?);
    let seat = campaign.join(&Newcomer {
        side: visit.field("side"),
        base,
        player: visit.field("player"),
        ticket: visit.field("stamp"),
    })?;
    Ok(go_to(
        &campaign.seat_path(seat),
        "You have joined. This page is your own link: bookmark it, and show it to nobody.",
    ))
}
