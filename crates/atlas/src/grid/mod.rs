//! A map of squares or hexes.

mod land;
mod outline;
mod supply;

use std::collections::BTreeMap;

use galloper_view::{Grid, LinkKind, PlaceId, Shade, Shape, Site, Square, Terrain};
use maud::{Markup, html};

use crate::geometry::{Rect, Spot, path, spot};
use crate::ink::{self, INK, PAPER, SEPIA, WATER_LINE};
use crate::layout::Layout;
use crate::sheet::{Medium, Sheet};
use crate::{places, routes};

const ROAD: &str = "#b5442e";

fn road(course: &str) -> Markup {
    html! { path d=(course) fill="none" stroke=(ROAD) stroke-width="2.4" stroke-linecap="round" {} }
}

fn border(course: &str) -> Markup {
    html! {
        g fill="none" stroke-linecap="round" {
            path d=(course) stroke="#7b4a6b" stroke-width="7" stroke-opacity=".16" {}
            path d=(course) stroke=(INK) stroke-width="1.2" stroke-dasharray="7 4 1 4" {}
        }
    }
}

/// Roads or railways, curving through each square where they do not branch.
fn ways(sheet: &Sheet, kind: LinkKind) -> String {
    let map = &sheet.view.theatre.map;
    let next = |place| map.exits(place).filter(move |&(_, link)| map.link(link).kind == kind).map(|(next, _)| next);
    // Three hexes that all touch are joined all round. The side between the two busiest is a short cut, and is not drawn.
    let traffic = |a: PlaceId, b: PlaceId| (next(a).count() + next(b).count(), a.min(b), a.max(b));
    let is_a_short_cut = |a, b| {
        let mut thirds = next(a).filter(|&third| next(b).any(|other| other == third));
        thirds.any(|third| traffic(a, b) > traffic(a, third).max(traffic(b, third)))
    };
    let through = |place: PlaceId| {
        let centre = sheet.at(place);
        let drawn = next(place).filter(|&other| !is_a_short_cut(place, other));
        let ends: Vec<Spot> = drawn.map(|other| centre.toward(sheet.at(other), 0.5)).collect();
        match ends[..] {
            [a, b] => format!("M{a}Q{centre} {b}"),
            _ => ends.iter().map(|&end| path(&[centre, end])).collect(),
        }
    };
    map.ids().map(through).collect()
}

fn provinces(sheet: &Sheet, grid: &Grid) -> Markup {
    let province = |place: PlaceId| grid.square(place).province;
    let edges = outline::edges(grid, |place, across| {
        across.and_then(province).zip(province(place)).is_some_and(|(other, own)| own < other)
    });
    let course = |chain: Vec<_>| path(&Vec::from_iter(chain.into_iter().map(|corner| sheet.scaled(corner))));
    border(&outline::chains(&edges).into_iter().map(course).collect::<String>())
}

fn oblong_line(course: &str) -> Markup {
    html! { path d=(course) fill="none" stroke=(SEPIA) stroke-width="1.4" stroke-opacity=".6" {} }
}

fn oblongs(sheet: &Sheet, grid: &Grid) -> Markup {
    let (Some(size), whole) = (grid.oblong.map(|size| sheet.scaled(size)), sheet.bounds.max) else { return html! {} };
    let cuts = |step: f32, end: f32| (1..).map(move |index| index as f32 * step).take_while(move |&at| at < end);
    let down = cuts(size.x, whole.x).map(|x| format!("M{x} 0V{}", whole.y));
    let across = cuts(size.y, whole.y).map(|y| format!("M0 {y}H{}", whole.x));
    oblong_line(&down.chain(across).collect::<String>())
}

fn veils(sheet: &Sheet, grid: &Grid) -> Markup {
    let bounds = sheet.bounds;
    html! {
        @for tint in sheet.shown.tints.iter().filter(|tint| tint.shade == Shade::Veiled) {
            path d=(outline::region(sheet, grid, |place| tint.places.contains(place))) fill=(INK) fill-opacity=".13" stroke=(INK) stroke-width="2" stroke-dasharray="10 6" {}
            path d=(path(&[spot(bounds.min.x, bounds.centre().y), spot(bounds.max.x, bounds.centre().y)])) stroke=(INK) stroke-width="7" stroke-opacity=".7" {}
            (ink::haloed(&tint.name.to_uppercase(), bounds.centre(), 22.0))
        }
    }
}

/// Each square's number, for a file. A page gets their names, and writes in those that are in sight.
fn numbers(sheet: &Sheet, grid: &Grid, medium: Medium) -> Markup {
    let map = &sheet.view.theatre.map;
    let origin = sheet.at(PlaceId(0));
    let [across, down] = [[1, 0], [0, 1]].map(|next| sheet.scaled(grid.lattice.centre_of(next)) - origin);
    let terrains: Vec<&str> =
        Terrain::ALL.map(Terrain::word).into_iter().chain(grid.terrains.iter().map(|own| own.name.as_str())).collect();
    let index =
        |square: &Square| square.own.map_or(square.terrain as u32, |own| Terrain::ALL.len() as u32 + u32::from(own));
    let letter = |square| char::from_digit(index(square), 36);
    let is_shown = |&place: &PlaceId| map.exits(place).next().is_some() && map.place(place).site == Site::Square;
    html! {
        @if medium == Medium::Page {
            g.squares data-columns=(grid.lattice.columns) data-origin=(origin) data-pitch=(sheet.pitch()) data-across={ (across.x) " " (across.y) } data-down={ (down.x) " " (down.y) }
            data-names=(map.places.iter().map(|place| &*place.name).collect::<Vec<_>>().join(":"))
            data-terrain=(grid.squares.iter().filter_map(letter).collect::<String>())
            data-terrains=(terrains.join(":")) {}
        } @else {
            @let size = (sheet.pitch() / 4.5).min(12.0).round();
            g class=[sheet.is_lost_in_a_picture(size).then_some(crate::png::TOO_FINE)] font-size=(size) text-anchor="middle" fill=(SEPIA) {
                @for place in map.ids().filter(is_shown) {
                    @let at = sheet.at(place) - spot(0.0, if grid.lattice.shape == Shape::Hexes { 0.2 } else { 0.28 }) * sheet.pitch();
                    text x=(at.x.round()) y=(at.y.round()) { (&*map.place(place).name) }
                }
            }
        }
    }
}

pub fn draw(sheet: &Sheet, grid: &Grid, medium: Medium) -> Markup {
    html! {
        // A picture shows the land for itself, and the tints only say what the rules make of it.
        g opacity=[sheet.view.theatre.backdrop.is_some().then_some(".35")] { (land::draw(sheet, grid)) } (supply::hatching(sheet, grid)) (provinces(sheet, grid)) (oblongs(sheet, grid)) (veils(sheet, grid))
        (road(&ways(sheet, LinkKind::Road))) (routes::line(LinkKind::Rail, &ways(sheet, LinkKind::Rail)))
        (numbers(sheet, grid, medium)) (supply::lines(sheet))
    }
}

fn marker(site: Site, at: Spot) -> Markup {
    html! {
        g transform={ "translate(" (at) ")" } {
            @match site {
                Site::Town => path d="M-11-11h6v3h3v-3h4v3h3v-3h6v22h-22z" fill=(INK) stroke=(PAPER) stroke-width="1.2" {},
                Site::Village => circle r="4.5" fill=(PAPER) stroke=(INK) stroke-width="2" {},
                Site::Pass => path d="M-10-9Q-2 0-10 9M10-9Q2 0 10 9" fill="none" stroke=(INK) stroke-width="2.2" stroke-linecap="round" {},
                Site::Square | Site::Junction | Site::Edge => {},
            }
        }
    }
}

pub fn markers(sheet: &Sheet) -> Markup {
    let (view, map) = (sheet.view, &sheet.view.theatre.map);
    let forts = view.knowledge.places.iter().filter(|(_, state)| state.works > 0).map(|(index, _)| PlaceId::at(index));
    html! {
        @for place in map.named().chain(forts.filter(|&place| map.place(place).site == Site::Square)) {
            @let (at, state, site) = (sheet.at(place), view.place(place), map.place(place).site);
            g transform={ "translate(" (at) ")scale(" (if site == Site::Town { "1" } else { ".72" }) ")" } { (places::bastions(Spot::default(), state.works.min(1))) }
            (marker(site, at))
            @if let Some(side) = state.holder {
                @if site == Site::Town { circle cx=(at.x) cy=(at.y + 2.0) r="7.6" fill=(PAPER) {} }
                (places::emblem(view.theatre, side, at + spot(0.0, if site == Site::Town { 2.0 } else { 0.0 }), 5.8))
            }
        }
    }
}

/// Writes a name in the clearest of the spots offered, each of which has a direction.
fn letter(
    layout: &mut Layout,
    text: &str,
    (size, spacing, colour): (f32, f32, &str),
    positions: impl Iterator<Item = (Spot, Spot)>,
) -> Markup {
    let length = ink::width(text, size) + spacing * text.chars().count() as f32;
    let boxes = move |(centre, way): (Spot, Spot)| {
        (0..=8).map(move |index| {
            Rect::about(centre + way * (length * (index as f32 / 8.0 - 0.5)), spot((length / 8.0).max(size), size))
        })
    };
    let (mut least, mut best) = (f32::INFINITY, None);
    for (rank, position) in positions.take(60).enumerate() {
        let so_far = |sum: f32, rect| Some(sum + layout.cost(rect)).filter(|&sum| sum < least);
        if let Some(total) = boxes(position).try_fold(rank as f32 * 30.0, so_far) {
            (least, best) = (total, Some(position));
        }
    }
    let Some((centre, way)) = best else { return html! {} };
    boxes((centre, way)).for_each(|rect| layout.claim(rect));
    html! {
        text transform=(format!("translate({centre})rotate({:.0})", way.y.atan2(way.x).to_degrees())) y=(size * 0.35) font-size=(size) letter-spacing=(spacing)
        font-style=[(colour == WATER_LINE).then_some("italic")] fill=(colour) text-anchor="middle" stroke=(PAPER) stroke-opacity=".55" stroke-width="3" paint-order="stroke" { (text) }
    }
}

pub fn names(sheet: &Sheet, layout: &mut Layout) -> Markup {
    let (map, Some(grid)) = (&sheet.view.theatre.map, sheet.grid()) else { return html! {} };
    html! {
        g pointer-events="none" {
            @for (id, place) in map.named().map(|id| (id, map.place(id))) {
                @let (size, radius) = if place.site == Site::Town { (20.0, 22.0) } else { (14.0, 19.0) };
                @let centre = layout.clear_of(sheet.at(id), radius, spot(ink::width(&place.name, size) * 1.1, size)).centre();
                g font-weight=[(place.site == Site::Town).then_some("bold")] font-style=[(place.site == Site::Pass).then_some("italic")] { (ink::haloed(&place.name, centre, size)) }
            }
            @for (index, province) in (0..).zip(&grid.provinces) {
                @let mut own: Vec<Spot> = map.ids().filter(|&place| grid.square(place).province == Some(index)).map(|place| sheet.at(place)).collect();
                @let middle = own.iter().fold(Spot::default(), |sum, &at| sum + at) * (1.0 / own.len() as f32);
                @let () = own.sort_by(|a, b| (*a - middle).length().total_cmp(&(*b - middle).length()));
                @let style = if own.len() > 60 { (19.0, 5.0, "#6d3f5f") } else { (13.0, 2.0, "#6d3f5f") };
                (letter(layout, &province.name.to_uppercase(), style, own.into_iter().map(|at| (at, spot(1.0, 0.0)))))
            }
            @for (name, course) in grid.rivers.iter().filter_map(|river| Some((river.name.as_ref()?, land::course(sheet, river)))) {
                @let mut reaches: Vec<(usize, &[Spot])> = course.windows(5).enumerate().collect();
                @let () = reaches.sort_by_key(|(index, _)| index.abs_diff(course.len() * 3 / 5));
                @let positions = reaches.into_iter().flat_map(|(_, reach)| {
                    let way = (reach[4] - reach[0]).unit() * if reach[4].x < reach[0].x { -1.0 } else { 1.0 };
                    [-24.0, 24.0].map(|aside| (reach[0].toward(reach[4], 0.5) + way.across() * aside, way))
                });
                (letter(layout, name, (16.0, 1.5, WATER_LINE), positions))
            }
        }
    }
}

/// The legend's keys for what only a grid has.
pub fn keys(sheet: &Sheet) -> Vec<(Markup, String)> {
    let (view, Some(grid)) = (sheet.view, sheet.grid()) else { return Vec::new() };
    let (map, origin, dash) = (&view.theatre.map, Spot::default(), "M-17 0H17");
    let mut keys = Vec::new();
    let mut key = |is_used: bool, art, word: &str| keys.extend(is_used.then(|| (art, word.to_owned())));
    for (terrain, tint, mark) in land::TINTS {
        key(grid.squares.iter().any(|square| square.terrain == terrain), land::swatch(tint, mark), terrain.word());
    }
    for (site, word) in [(Site::Town, "town"), (Site::Village, "village"), (Site::Pass, "pass")] {
        key(map.named().any(|place| map.place(place).site == site), marker(site, origin), word);
    }
    let lines = || view.forces().flat_map(|(_, force)| force.lines.iter());
    key(!grid.rivers.is_empty(), land::stream(&[spot(-15.0, 0.0), spot(15.0, 0.0)]), "river");
    key(grid.squares.iter().any(|square| square.road), road(dash), "road");
    key(grid.squares.iter().any(|square| square.rail), routes::line(LinkKind::Rail, dash), "railway");
    key(!grid.provinces.is_empty(), border(dash), "province");
    key(grid.oblong.is_some(), oblong_line(dash), "one table");
    key(lines().any(|line| line.places.len() > 1), supply::depot(origin, SEPIA), "supply line");
    key(lines().any(|line| !line.cuts.is_empty()), supply::cut(origin), "line cut");
    sheet.shown.tints.iter().for_each(|it| key(it.shade == Shade::Hatched, land::swatch("url(#stubble)", ""), it.name));
    let looks = view.forces().filter_map(|(_, force)| Some(force.kind.rear()?.sort.look));
    for (word, look) in BTreeMap::from_iter(looks.map(|look| (look.legend, look))) {
        key(true, html! { g transform="scale(.62)" { (crate::rear::counter(SEPIA, look)) } }, word);
    }
    keys.extend(
        grid.terrains.iter().filter_map(|own| Some((land::swatch(own.colour.as_ref()?, ""), own.name.clone()))),
    );
    keys
}
