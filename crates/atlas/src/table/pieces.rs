//! Each piece of terrain, in inches about its own centre, with its length along x.

use galloper_view::tabletop::{Form, Piece};
use maud::{Markup, html};

use crate::geometry::{Spot, smooth, spot};
use crate::ink::{INK, LEAF, SEPIA, WATER_LINE};
use crate::pen::{Path, closed_path, path};

/// An outline that just fills `size`, as uneven as a piece that was cut by hand.
fn blob(size: Spot, salt: u32) -> Vec<Spot> {
    let rim = (0..12).map(|index| {
        let radius = if index % 3 == 0 { 0.5 } else { 0.46 + 0.09 * size.chance(salt + index) };
        let at = Spot::round_from_top(index as f32 / 12.0, radius);
        spot(at.x * size.x, at.y * size.y)
    });
    smooth(&rim.collect::<Vec<_>>(), true, 1.2)
}

/// Spots about `gap` apart, all over the inside of a blob.
fn scatter(size: Spot, gap: f32) -> impl Iterator<Item = Spot> {
    let [columns, rows] = [size.x, size.y].map(|side| (side / gap / 2.0) as i32 + 1);
    let cells = (-rows..=rows).flat_map(move |row| {
        (-columns..=columns).map(move |column| spot(column as f32 + (row & 1) as f32 / 2.0, row as f32))
    });
    let spots =
        cells.map(move |cell| (cell + spot((cell * 7.0).chance(1) - 0.5, (cell * 7.0).chance(2) - 0.5) * 0.4) * gap);
    spots.filter(move |at| spot(at.x / (size.x - gap * 0.8), at.y / (size.y - gap * 0.8)).length() < 0.5)
}

fn hill(piece: &Piece, size: Spot) -> Markup {
    const TINTS: [&str; 5] = ["#dfcb9b", "#d2b683", "#c3a06d", "#b28a5b", "#9f764c"];
    // The summit is named by the compass, whichever way the hill has been turned.
    let lean = piece.summit.map_or(Spot::default(), |edge| {
        Spot::round_from_top(f32::from(edge as u8) / 4.0 - f32::from(piece.turn) / 360.0, 0.26)
    });
    html! {
        @for contour in 0..piece.contours.max(1) {
            @let share = 1.0 - f32::from(contour) / (f32::from(piece.contours) + 0.35);
            path d=(closed_path(&blob(size * share, 1))) transform={ "translate(" (spot(lean.x * size.x, lean.y * size.y) * (1.0 - share)) ")" }
            fill=(TINTS[usize::from(contour).min(4)]) stroke=(SEPIA) stroke-width=".16" {}
        }
    }
}

fn houses(size: Spot) -> Markup {
    html! {
        @for at in scatter(size * 1.25, 2.6).filter(|at| at.x.abs() < size.x / 2.0 - 0.8 && at.y.abs() < size.y / 2.0 - 0.6) {
            rect x=(format!("{:.1}", at.x - 0.9)) y=(format!("{:.1}", at.y - 0.7)) width="1.8" height="1.4" fill="#b5573a" stroke=(INK) stroke-width=".12" {}
        }
    }
}

pub fn art(piece: &Piece) -> Markup {
    let size = spot(piece.size[0].into(), piece.size[1].into());
    let block = |fill: &str| html! { rect x=(-size.x / 2.0) y=(-size.y / 2.0) width=(size.x) height=(size.y) fill=(fill) stroke=(INK) stroke-width=".16" {} };
    let winding = |by: f32| {
        let aside = |step: i32| (step as f32 * 1.9).sin() * by * (step % 12).min(1) as f32;
        let bends: Vec<Spot> = (0..=12).map(|step| spot(size.x * (step as f32 / 12.0 - 0.5), aside(step))).collect();
        path(&smooth(&bends, false, 1.5))
    };
    let ribbon = |course: &Path, edge: &str, fill: &str, dashes: Option<&str>| {
        html! {
            g fill="none" { path d=(course) stroke=(edge) stroke-width=(size.y) stroke-dasharray=[dashes] {} path d=(course) stroke=(fill) stroke-width=(size.y - if dashes.is_some() { 1.4 } else { 0.4 }) {} }
        }
    };
    html! {
        @match piece.form {
            Form::Hill => (hill(piece, size)),
            Form::Woods => {
                path d=(closed_path(&blob(size, 2))) fill="#b4c293" stroke=(LEAF) stroke-width=".16" {}
                @for at in scatter(size, 3.2) { circle cx=(format!("{:.1}", at.x)) cy=(format!("{:.1}", at.y)) r=(format!("{:.1}", 1.1 + (at * 5.0).chance(3) * 0.5)) fill="#7c9062" stroke="#4c5e3b" stroke-width=".14" {} }
            },
            Form::Swamp => {
                path d=(closed_path(&blob(size, 3))) fill="#c5d6c0" stroke=(WATER_LINE) stroke-width=".16" stroke-dasharray=".8 .4" {}
                path d={ @for at in scatter(size, 3.4) { "M" (at) "m-1 0h2m-1 0v-1m-.4 1l-.3-.8m1.1 .8l.3-.8" } } fill="none" stroke=(WATER_LINE) stroke-width=".14" {}
            },
            Form::Ridge => { path d=(closed_path(&blob(size, 4))) fill="#c3a06d" stroke=(SEPIA) stroke-width=".16" {} path d="M-2.4 0H2.4M-1.5-1.6v3.2M0-2v4M1.5-1.6v3.2" stroke=(INK) stroke-width=".16" {} },
            Form::River => (ribbon(&winding(0.7), WATER_LINE, "#a9c9d1", None)),
            Form::Wadi => (ribbon(&winding(0.9), SEPIA, "#e6d3a8", Some(".9 .6"))),
            Form::Gully => (ribbon(&winding(0.6), SEPIA, "#bfa273", Some(".16 .6"))),
            Form::Road => (ribbon(&winding(0.0), SEPIA, "#ecd49c", None)),
            Form::Railway => (ribbon(&winding(0.0), INK, "#8b7d66", Some(".3 .9"))),
            Form::Ford => { (block("#d8e3d6")) path d={ "M" (-size.x / 2.0 + 0.6) " 0h" (size.x) } stroke=(SEPIA) stroke-width=".9" stroke-dasharray="0 1.2" stroke-linecap="round" {} },
            Form::Bridge => (block("#b9ad98")),
            Form::Town => (houses(size)),
            Form::House => { (block("#b5573a")) path d={ "M" (-size.x / 2.0) " 0h" (size.x) } stroke=(INK) stroke-width=".12" {} },
            Form::SmallFort => { (block("#8d8577")) rect x=(1.0 - size.x / 2.0) y=(1.0 - size.y / 2.0) width=(size.x - 2.0) height=(size.y - 2.0) fill="#e9dfc6" stroke=(INK) stroke-width=".12" {} },
            Form::StoneFence => (block("#b9b2a4")),
            // A wall is too thin for a finger, so it has a wider grip that does not show.
            Form::StoneWall | Form::EarthWall => {
                path d={ "M" (-size.x / 2.0) " -2h" (size.x) "v4h" (-size.x) "z" } fill-opacity="0" stroke="none" {}
                (block(if piece.form == Form::StoneWall { "#6f6a60" } else { "#9a7545" }))
            },
            Form::Tower => circle r=(size.x / 2.0) fill="#8d8577" stroke=(INK) stroke-width=".2" {},
        }
    }
}
