//! The look for other worlds: sectors on a dark chart, with belts of rock where the way is barred.

use maud::{Markup, html};

use super::plots::ROW;
use super::shapes::Shapes;
use crate::geometry::{Spot, spot};
use crate::pen::{Path, Tenths, closed_path};
use crate::sheet::Sheet;

const NEBULAS: [&str; 4] = ["#5b3aa6", "#0f7391", "#a32f6e", "#2748b0"];
const WORLDS: [&str; 6] = ["#7fb6d9", "#d9a66b", "#9cc79a", "#c98373", "#cfc9bd", "#a79ad6"];

/// Dots, which a round-ended stroke makes as large as it is wide.
fn specks(spots: impl Iterator<Item = Spot>) -> Path {
    let mut path = Path::default();
    spots.for_each(|at| _ = path.through(&[spot(at.x.round(), at.y.round()), spot(at.x.round() + 0.1, at.y.round())]));
    path
}

/// Space with its stars, clouds and bearings, and the charted part of it.
pub fn ground(sheet: &Sheet, shapes: &Shapes) -> Markup {
    let (bounds, size, (origin, pitch)) = (sheet.bounds, sheet.bounds.size(), shapes.lattice);
    let anywhere = |index: usize, salt: u32| {
        let seed = spot(index as f32, size.x);
        bounds.min + spot(seed.chance(salt) * size.x, seed.chance(salt + 977) * size.y)
    };
    let stars = (size.x * size.y / 4_000.0).min(1_400.0) as usize;
    let (centre, mut bearings, mut mesh) = (bounds.centre(), Path::default(), Path::default());
    (0..24).for_each(|hour| {
        _ = bearings.through(&[centre, centre + Spot::round_from_top(hour as f32 / 24.0, size.length())])
    });
    let third = ROW / 3.0;
    let edges = [[(0.0, 2.0), (0.5, 1.0), (1.0, 2.0), (1.0, 4.0)], [(0.0, 2.0), (0.0, 4.0), (0.5, 5.0), (1.0, 4.0)]];
    edges.iter().for_each(|line| _ = mesh.through(&line.map(|(x, y)| spot(x, y * third) * pitch)));
    [[0.0, 1.0], [5.0, 6.0]].iter().for_each(|line| _ = mesh.through(&line.map(|y| spot(0.5, y * third) * pitch)));
    html! {
        defs { path #coast d=(shapes.coast) {} }
        path d=(closed_path(&bounds.corners())) fill="#070b18" {}
        @for (index, colour) in NEBULAS.into_iter().enumerate() {
            radialGradient id={ "nebula" (index) } { stop stop-color=(colour) stop-opacity=".5" {} stop offset=".5" stop-color=(colour) stop-opacity=".17" {} stop offset="1" stop-color=(colour) stop-opacity="0" {} }
            @let at = bounds.corners()[index].toward(anywhere(index, 11), 0.25);
            ellipse rx=(Tenths(size.x * 0.42)) ry=(Tenths(size.y * 0.33)) fill={ "url(#nebula" (index) ")" } transform={ "translate(" (at) ")rotate(" ((at.chance(1) * 180.0) as u8) ")" } {}
        }
        g fill="none" stroke="#8fa9dc" stroke-opacity=".16" {
            path d=(bearings) {}
            @for ring in 1..=7 { circle cx=(Tenths(centre.x)) cy=(Tenths(centre.y)) r=(Tenths(size.length() * ring as f32 / 15.0)) {} }
        }
        g stroke-linecap="round" {
            @for (share, width, colour) in [(1, "1.4", "#8e9cc4"), (4, "2.3", "#dfe6ff"), (22, "3.8", "#ffe9c4")] {
                path d=(specks((0..stars / share).map(|index| anywhere(index, share as u32 * 31)))) stroke=(colour) stroke-width=(width) {}
            }
        }
        pattern #mesh x=(Tenths(origin.x)) y=(Tenths(origin.y)) width=(pitch) height=(pitch * ROW * 2.0) patternUnits="userSpaceOnUse" { path d=(mesh) fill="none" stroke="#8fa9dc" stroke-opacity=".13" stroke-width=".8" {} }
        use href="#coast" fill="none" stroke="#6f9be8" stroke-opacity=".1" stroke-width="22" {}
        use href="#coast" fill="#0c1429" fill-opacity=".84" fill-rule="evenodd" {}
        use href="#coast" fill="url(#mesh)" fill-rule="evenodd" {}
        path d=(shapes.wastes) fill="#22130f" fill-rule="evenodd" {}
    }
}

/// A belt of rocks about these spots.
pub fn rocks(crags: &[Spot]) -> Markup {
    let strewn = |salt: u32| {
        specks(crags.iter().map(move |&at| at + spot(at.chance(salt) - 0.5, at.chance(salt + 40) - 0.5) * 11.0))
    };
    html! {
        g stroke-linecap="round" {
            @for (salt, width, colour) in [(1, "8", "#75604e"), (2, "4.5", "#b39a7d"), (3, "2.4", "#ead9bd")] { path d=(strewn(salt)) stroke=(colour) stroke-width=(width) {} }
        }
    }
}

/// A planet about the origin. `luck`, from 0 to 1, settles what it is like.
pub fn world(luck: f32) -> Markup {
    let kind = (luck * 60.0) as usize;
    html! {
        g transform={ "rotate(-24)scale(" (Tenths(0.9 + (kind % 5) as f32 * 0.1)) ")" } {
            circle r="11" fill=(WORLDS[kind % WORLDS.len()]) {}
            path d="M0-11A11 11 0 0 1 0 11A17 17 0 0 0 0-11" fill="#070b18" fill-opacity=".55" {}
            @if kind.is_multiple_of(4) { path d="M-10-4A19 5 0 1 0 10-4" fill="none" stroke="#e8e2d0" stroke-width="1.4" {} }
        }
    }
}

/// A base's sun about the origin.
pub fn sun(colour: &str) -> Markup {
    html! {
        g fill=(colour) { circle r="30" fill-opacity=".16" {} circle r="23" fill-opacity=".3" {} }
        circle r="27" fill="none" stroke=(colour) stroke-width="2" stroke-dasharray="34.4 8" stroke-dashoffset="-4" {}
        path d="M0-38L3-3 38 0 3 3 0 30-3 3-38 0-3-3Z" fill="#fff6df" {}
        circle r="16" fill="#fff6df" {}
    }
}
