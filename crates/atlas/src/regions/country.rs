//! The engraved look: land in a sea, with mountains where the way is barred.

use maud::{Markup, html};

use super::shapes::Shapes;
use crate::geometry::{Rect, Spot, spot};
use crate::ink::{INK, PAPER, SEPIA, WATER, WATER_LINE};
use crate::pen::{Path, Tenths, closed_path};
use crate::sheet::Sheet;

/// So that a huge sea cannot make a huge page.
const MOST_WAVES: f32 = 900.0;

pub const KEEP: &str = "M-21 16V-9H-24V-19H-19V-15H-16V-19H-11V-8H-8V-22H-11V-31H-6V-27H-2V-31H2V-27H6V-31H11V-22H8V-8H11V-19H16V-15H19V-19H24V-9H21V16Z";

fn offing(sheet: &Sheet, at: Spot) -> f32 {
    sheet.places.iter().map(|place| place.remoteness(at)).fold(f32::INFINITY, f32::min).sqrt()
}

fn compass(centre: Spot) -> Markup {
    let [mut light, mut dark]: [Path; 2] = Default::default();
    for (point, length) in [1, 3, 5, 7, 0, 2, 4, 6].map(|point| (point as f32 / 8.0, [62.0, 38.0][point % 2])) {
        let flank =
            |by: f32| [Spot::default(), Spot::round_from_top(point, length), Spot::round_from_top(point + by, 12.0)];
        light.through(&flank(-0.125)).close();
        dark.through(&flank(0.125)).close();
    }
    html! {
        g transform={ "translate(" (centre) ")" } stroke=(SEPIA) stroke-width=".8" {
            circle r="46" fill=(PAPER) fill-opacity=".55" {}
            circle r="42" fill="none" stroke-width="4" stroke-dasharray="1 4.5" {}
            path d=(light) fill=(PAPER) {} path d=(dark) fill=(SEPIA) {}
            text y="-67" font-size="17" text-anchor="middle" stroke="none" { "N" }
        }
    }
}

/// The sea with its waves and rhumb lines, and the land upon it.
pub fn ground(sheet: &Sheet, shapes: &Shapes) -> Markup {
    let (bounds, size) = (sheet.bounds, sheet.bounds.size());
    let corners = bounds.grown(spot(-88.0, -98.0)).corners();
    let rose = corners.into_iter().max_by_key(|&corner| offing(sheet, corner) as u32).unwrap_or_default();
    let [mut rhumbs, mut waves]: [Path; 2] = Default::default();
    for point in 0..32 {
        rhumbs.through(&[rose, rose + Spot::round_from_top(point as f32 / 32.0, size.length())]);
    }
    let gap = (size.x.max(size.y).powi(2) / MOST_WAVES).sqrt().max(105.0);
    for (column, row) in
        (0..(size.y / gap) as usize + 1).flat_map(|row| (0..(size.x / gap) as usize + 1).map(move |it| (it, row)))
    {
        let at = bounds.min + spot(column as f32, row as f32) * gap;
        let at = at + spot(at.chance(1), at.chance(2)) * gap;
        if at.chance(3) < 0.6
            && at.remoteness(rose) > 110.0 * 110.0
            && sheet.places.iter().all(|place| place.remoteness(at) > 200.0 * 200.0)
        {
            waves.start(at);
            (0..3)
                .map(|crest| at + spot(crest as f32 * 11.0, 0.0))
                .for_each(|at| _ = waves.bend(at + spot(6.0, 6.0), at + spot(11.0, 0.0)));
        }
    }
    html! {
        defs { path #coast d=(shapes.coast) {} }
        path d=(closed_path(&Rect::corners(bounds))) fill=(WATER) {}
        g fill="none" stroke=(WATER_LINE) {
            path d=(rhumbs) stroke-opacity=".2" stroke-width=".8" {}
            path d=(waves) stroke-opacity=".55" {}
            @for (width, opacity, shallows) in [(66.0, ".16", "#cadbd8"), (42.0, ".28", "#cfdfda"), (24.0, ".42", "#d5e3dc"), (10.0, ".58", "#dce8df")] {
                use href="#coast" stroke-width=(Tenths(width + 1.8)) stroke-opacity=(opacity) {}
                use href="#coast" stroke=(shallows) stroke-width=(width) {}
            }
        }
        @if offing(sheet, rose) > 215.0 { (compass(rose)) }
        use href="#coast" fill=(PAPER) fill-rule="evenodd" {}
        path d=(shapes.wastes) fill="#e2d3ae" fill-rule="evenodd" {}
    }
}

pub fn coast() -> Markup {
    html! { use href="#coast" fill="none" stroke=(INK) stroke-width="1.8" {} }
}

pub fn crag(at: Spot) -> Markup {
    html! { use href="#peak" transform={ "translate(" (at) ")scale(" (Tenths(0.75 + at.chance(3) * 0.5)) ")" } {} }
}
