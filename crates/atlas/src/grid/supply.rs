//! The layers for hatched land and supply lines, which a page can turn on and off.

use galloper_view::{Grid, Shade, Tint};
use maud::{Markup, html};

use super::outline::{region, rounded};
use crate::geometry::Spot;
use crate::ink::{INK, SEPIA};
use crate::sheet::Sheet;

pub fn depot(at: Spot, colour: &str) -> Markup {
    html! { circle cx=(at.x as i32) cy=(at.y as i32) r="4.5" fill="#f2c230" stroke=(colour) stroke-width="1.5" {} }
}

pub fn cut(at: Spot) -> Markup {
    html! { g transform={ "translate(" (at) ")" } { (crate::crossings::Sign::Destroyed.art()) } }
}

pub fn hatching(sheet: &Sheet, grid: &Grid) -> Markup {
    html! {
        @for Tint { places: known, name, .. } in sheet.shown.tints.iter().filter(|tint| tint.shade == Shade::Hatched) {
            pattern #stubble width="8" height="8" patternUnits="userSpaceOnUse" {
                path d="M0 8L8 0M-2 2L2-2M6 10L10 6" stroke=(INK) stroke-width=".6" stroke-opacity=".4" {}
            }
            path class=(name) d=(region(sheet, grid, |place| known.contains(place) || (sheet.view.theatre.map.is_town(place) && grid.lattice.sides(place).any(|side| known.contains(side)))))
            fill="url(#stubble)" stroke=(SEPIA) stroke-width=".7" {}
        }
    }
}

pub fn lines(sheet: &Sheet) -> Markup {
    let lines =
        sheet.view.forces().flat_map(|(_, force)| force.lines.iter().map(|line| (sheet.colour(force.side), line)));
    html! { @if lines.clone().next().is_some() { g.lines {
        @for (colour, line) in lines.filter(|(_, line)| line.places.len() > 1) {
            @let course: Vec<Spot> = line.places.iter().map(|&place| sheet.at(place)).collect();
            path d=(rounded(&course)) fill="none" stroke=(colour) stroke-width="2.2" stroke-dasharray="1 4" stroke-linecap="round" {}
            @for (_, place) in line.counters() { (depot(sheet.at(place), colour)) }
            @for &place in &line.cuts { (cut(sheet.at(place))) }
        }
    } }
    }
}
