//! Each side's country as a wash of its colour, darker along the frontier, as old maps were tinted.

use galloper_view::{FeatureKind, PlaceId};
use maud::{Markup, html};

use crate::geometry::{Spot, between, spot};
use crate::ink::{SEPIA, WATER, WATER_LINE};
use crate::nearby::Nearby;
use crate::pen::Path;
use crate::sheet::Sheet;

/// A corner of a place's ground, and whose ground lies across the edge that starts there.
type Corner = (Spot, Option<PlaceId>);

/// Cuts away what is nearer to `other` than to `centre`.
fn cut_back(corners: &mut Vec<Corner>, centre: Spot, (other, at): (PlaceId, Spot)) {
    let beyond = |corner: Spot| (corner - centre.toward(at, 0.5)).dot(at - centre);
    if corners.iter().all(|&(corner, _)| beyond(corner) <= 0.0) {
        return;
    }
    let mut kept = Vec::new();
    for (&(a, across), &(b, _)) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let crossing = || a.toward(b, beyond(a) / (beyond(a) - beyond(b)));
        match (beyond(a) <= 0.0, beyond(b) <= 0.0) {
            (true, true) => kept.push((a, across)),
            (true, false) => kept.extend([(a, across), (crossing(), Some(other))]),
            (false, true) => kept.push((crossing(), across)),
            (false, false) => {}
        }
    }
    *corners = kept;
}

/// The ground that is nearer to `place` than to any other.
fn ground(sheet: &Sheet, nearby: &Nearby, place: PlaceId) -> Vec<Corner> {
    let centre = sheet.at(place);
    let mut corners: Vec<Corner> = sheet.bounds.grown(spot(30.0, 30.0)).corners().map(|corner| (corner, None)).into();
    for (distance, ring) in nearby.rings(centre) {
        if !corners.iter().any(|&(corner, _)| 2.0 * (corner - centre).length() >= distance) {
            break;
        }
        ring.for_each(|other| cut_back(&mut corners, centre, (other, sheet.at(other))));
    }
    corners
}

/// The paths of a side's country, of its frontier, and of the part of that which no earlier side has drawn.
fn region<T: Copy + Ord>(
    sheet: &Sheet,
    nearby: &Nearby,
    holder: impl Fn(PlaceId) -> Option<T> + Copy,
    side: T,
) -> [Path; 3] {
    let [mut land, mut frontier, mut line]: [Path; 3] = Default::default();
    for place in sheet.view.theatre.map.ids().filter(|&place| holder(place) == Some(side)) {
        let (corners, mut outline) = (ground(sheet, nearby, place), Vec::new());
        for (&(a, across), &(b, _)) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let Some(neighbour) = across.map(holder).filter(|&neighbour| neighbour != Some(side)) else {
                outline.push(a.wavered(7.0));
                continue;
            };
            let edge: Vec<Spot> = between(a, b, 11.0).chain([b]).map(|at| at.wavered(7.0)).collect();
            frontier.through(&edge);
            if neighbour.is_none_or(|neighbour| neighbour > side) {
                line.through(&edge);
            }
            outline.extend(edge);
        }
        land.through(&outline).close();
    }
    [land, frontier, line]
}

/// The water about the places that are open sea, on a map that has none drawn.
fn sea(sheet: &Sheet, nearby: &Nearby) -> Markup {
    let map = &sheet.view.theatre.map;
    let is_drawn = map.scenery.iter().any(|feature| feature.kind == FeatureKind::Water);
    let [water, shore, _] = region(sheet, nearby, |place| (!is_drawn && map.is_open_sea(place)).then_some(()), ());
    html! { @if !water.is_empty() {
        path d=(water) fill=(WATER) {}
        path d=(shore) fill="none" stroke=(WATER_LINE) stroke-width="1.5" stroke-linejoin="round" {}
    } }
}

pub fn draw(sheet: &Sheet) -> Markup {
    let nearby = &Nearby::among(&sheet.places, sheet.bounds);
    html! {
        (sea(sheet, nearby))
        @for side in sheet.view.theatre.side_ids() {
            @let [land, frontier, line] = region(sheet, nearby, |place| sheet.view.place(place).holder, side);
            @if !land.is_empty() {
                path id={ "land" (side.0) } d=(land) fill=(sheet.colour(side)) fill-opacity=".1" {}
                clipPath id={ "country" (side.0) } { use href={ "#land" (side.0) } {} }
                g fill="none" stroke-linecap="round" stroke-linejoin="round" {
                    path d=(frontier) clip-path={ "url(#country" (side.0) ")" } stroke=(sheet.colour(side)) stroke-width="18" stroke-opacity=".24" {}
                    path d=(line) stroke=(SEPIA) stroke-width="1" stroke-dasharray="7 4 1 4" {}
                }
            }
        }
    }
}
