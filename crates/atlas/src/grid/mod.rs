//! A map of squares or hexes.

mod land;
mod outline;
mod supply;

use std::collections::BTreeMap;

use galloper_view::{ForceKind, Grid, LinkKind, PlaceId, Shade, Shape, Site, Square, Terrain};
use maud::{Markup, html};

use crate::geometry::{Spot, spot};
use crate::ink::{self, INK, PAPER, SEPIA, WATER_LINE};
use crate::layout::Layout;
use crate::lettering::{Lettering, Search};
use crate::pen::{Path, Tenths, path};
use crate::sheet::{Medium, Sheet};
use crate::{places, routes};

const ROAD: &str = "#b5442e";

fn road(course: &Path) -> Markup {
    html! { path d=(course) fill="none" stroke=(ROAD) stroke-width="2.4" stroke-linecap="round" {} }
}

fn border(course: &Path) -> Markup {
    html! {
        g fill="none" stroke-linecap="round" {
            path d=(course) stroke="#7b4a6b" stroke-width="7" stroke-opacity=".16" {}
            path d=(course) stroke=(INK) stroke-width="1.2" stroke-dasharray="7 4 1 4" {}
        }
    }
}

/// Roads or railways, curving through each square where they do not branch.
fn ways(sheet: &Sheet, grid: &Grid, kind: LinkKind) -> Path {
    let map = &sheet.view.theatre.map;
    let next = |place| map.exits(place).filter(move |&(_, link)| map.link(link).kind == kind).map(|(next, _)| next);
    // Three hexes that all touch are joined all round. The side between the two busiest is a short cut, and is not drawn.
    let traffic = |a: PlaceId, b: PlaceId| (next(a).count() + next(b).count(), a.min(b), a.max(b));
    let is_a_short_cut = |a, b| {
        let mut thirds = next(a).filter(|&third| next(b).any(|other| other == third));
        thirds.any(|third| traffic(a, b) > traffic(a, third).max(traffic(b, third)))
    };
    let mut ways = Path::default();
    for place in map.ids().filter(|&place| grid.square(place).road || grid.square(place).rail) {
        let centre = sheet.at(place);
        let drawn = next(place).filter(|&other| !is_a_short_cut(place, other));
        let ends: Vec<Spot> = drawn.map(|other| centre.toward(sheet.at(other), 0.5)).collect();
        match ends[..] {
            [a, b] => _ = ways.start(a).bend(centre, b),
            _ => ends.iter().for_each(|&end| _ = ways.through(&[centre, end])),
        }
    }
    ways
}

fn provinces(sheet: &Sheet, grid: &Grid) -> Markup {
    let province = |place: PlaceId| grid.square(place).province;
    let squares = sheet.view.theatre.map.ids().filter(|&place| province(place).is_some());
    let edges = outline::edges(grid, squares, |place, across| {
        across.and_then(province).zip(province(place)).is_some_and(|(other, own)| own < other)
    });
    let mut course = Path::default();
    for chain in outline::chains(&edges) {
        course.through(&Vec::from_iter(chain.into_iter().map(|corner| sheet.scaled(corner))));
    }
    border(&course)
}

fn oblong_line(course: &Path) -> Markup {
    html! { path d=(course) fill="none" stroke=(SEPIA) stroke-width="1.4" stroke-opacity=".6" {} }
}

fn oblongs(sheet: &Sheet, grid: &Grid) -> Markup {
    let (Some(size), whole) = (grid.oblong.map(|size| sheet.scaled(size)), sheet.bounds.max) else { return html! {} };
    let cuts = |step: f32, end: f32| (1..).map(move |index| index as f32 * step).take_while(move |&at| at < end);
    let down = cuts(size.x, whole.x).map(|x| [spot(x, 0.0), spot(x, whole.y)]);
    let across = cuts(size.y, whole.y).map(|y| [spot(0.0, y), spot(whole.x, y)]);
    let mut lines = Path::default();
    down.chain(across).for_each(|line| _ = lines.through(&line));
    oblong_line(&lines)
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
    let kind = if sheet.is_sailed() { ForceKind::Boats } else { ForceKind::Troops };
    let is_shown = |&place: &PlaceId| map.can_hold(kind, place) && map.place(place).site == Site::Square;
    html! {
        @if medium == Medium::Page {
            g.squares data-columns=(grid.lattice.columns) data-origin=(origin) data-pitch=(sheet.pitch()) data-across={ (across.x) " " (across.y) } data-down={ (down.x) " " (down.y) }
            data-names={ @for (index, place) in map.places.iter().enumerate() { @if index > 0 { ":" } (&*place.name) } }
            data-terrain=(grid.squares.iter().filter_map(letter).collect::<String>())
            data-terrains=(terrains.join(":")) {}
        } @else {
            @let size = (sheet.pitch() / 4.5).min(12.0).round();
            g class=[sheet.is_lost_in_a_picture(size).then_some(crate::png::TOO_FINE)] font-size=(size) text-anchor="middle" fill=(SEPIA) {
                @for place in map.ids().filter(is_shown) {
                    @let at = sheet.at(place) - spot(0.0, if grid.lattice.shape == Shape::Hexes { 0.2 } else { 0.28 }) * sheet.pitch();
                    text x=(at.x as i32) y=(at.y as i32) { (&*map.place(place).name) }
                }
            }
        }
    }
}

pub fn draw(sheet: &Sheet, grid: &Grid, medium: Medium) -> Markup {
    html! {
        // A picture shows the land for itself, and the tints only say what the rules make of it.
        g opacity=[sheet.view.theatre.backdrop.is_some().then_some(".35")] { (land::draw(sheet, grid)) } (supply::hatching(sheet, grid)) (provinces(sheet, grid)) (oblongs(sheet, grid)) (veils(sheet, grid))
        (road(&ways(sheet, grid, LinkKind::Road))) (routes::line(LinkKind::Rail, &ways(sheet, grid, LinkKind::Rail)))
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
                Site::Square | Site::Junction | Site::Edge | Site::Sea => {},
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
                @if site == Site::Town { circle cx=(Tenths(at.x)) cy=(Tenths(at.y + 2.0)) r="7.6" fill=(PAPER) {} }
                (places::emblem(view.theatre, side, at + spot(0.0, if site == Site::Town { 2.0 } else { 0.0 }), 5.8))
            }
        }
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
            g stroke=(PAPER) stroke-opacity=".55" stroke-width="3" paint-order="stroke" {
                (province_names(sheet, grid, layout)) g font-style="italic" { (river_names(sheet, grid, layout)) }
            }
        }
    }
}

/// A grid's names are always written, as orders are given by them.
const SEARCH: Search = Search { patience: 30.0, limit: f32::INFINITY, penalty: &|_| 0.0 };
const MOST_POSITIONS: usize = 60;

fn province_names(sheet: &Sheet, grid: &Grid, layout: &mut Layout) -> Markup {
    let mut squares = vec![Vec::new(); grid.provinces.len()];
    for (square, &at) in grid.squares.iter().zip(&sheet.places) {
        if let Some(own) = square.province.and_then(|index| squares.get_mut(usize::from(index))) {
            own.push(at);
        }
    }
    html! { @for (province, mut own) in grid.provinces.iter().zip(squares) {
        @let middle = own.iter().fold(Spot::default(), |sum, &at| sum + at) * (1.0 / own.len() as f32);
        @let () = own.sort_by_cached_key(|at| at.remoteness(middle) as u32);
        @let (size, spacing) = if own.len() > 60 { (19.0, 5.0) } else { (13.0, 2.0) };
        @let positions = own.into_iter().take(MOST_POSITIONS).map(|at| (at, spot(1.0, 0.0)));
        (Lettering { text: &province.name.to_uppercase(), size, spacing, colour: "#6d3f5f" }.write(layout, positions, &SEARCH))
    } }
}

fn river_names(sheet: &Sheet, grid: &Grid, layout: &mut Layout) -> Markup {
    html! { @for (text, course) in grid.rivers.iter().filter_map(|river| Some((river.name.as_deref()?, land::course(sheet, river)))) {
        @let mut reaches: Vec<(usize, &[Spot])> = course.windows(5).enumerate().collect();
        @let () = reaches.sort_by_key(|(index, _)| index.abs_diff(course.len() * 3 / 5));
        @let positions = reaches.into_iter().flat_map(|(_, reach)| {
            let way = (reach[4] - reach[0]).unit() * if reach[4].x < reach[0].x { -1.0 } else { 1.0 };
            [-24.0, 24.0].map(|aside| (reach[0].toward(reach[4], 0.5) + way.across() * aside, way))
        });
        (Lettering { text, size: 16.0, spacing: 1.5, colour: WATER_LINE }.write(layout, positions.take(MOST_POSITIONS), &SEARCH))
    } }
}

/// The legend's keys for what only a grid has.
pub fn keys(sheet: &Sheet) -> Vec<(Markup, String)> {
    let (view, Some(grid)) = (sheet.view, sheet.grid()) else { return Vec::new() };
    let (map, origin, dash) = (&view.theatre.map, Spot::default(), &routes::sample());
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
