//! The plan of a wargame table, to scale and with a grid of feet.

mod pieces;

use galloper_view::tabletop::{Area, Form, Piece, Plan, feet};
use galloper_view::{Role, Terrain, prose};
use maud::{Markup, html};

use crate::geometry::{Spot, spot};
use crate::ink::{self, INK, PAPER, SEPIA};

/// Units of the drawing to an inch of the table.
const INCH: f32 = 8.0;
/// On paper an inch stands for the first of these at which the plan fits.
const SCALES: [f32; 5] = [16.0, 20.0, 24.0, 36.0, 60.0];
/// In inches, what a page has room for.
const PAGE: f32 = 7.1;
const MARGIN: f32 = 40.0;

/// What is drawn besides the ground.
#[derive(Default)]
pub struct Staging<'a> {
    pub title: &'a str,
    /// The name and colour of the attacker, and then of the defender.
    pub sides: Option<[(&'a str, &'a str); 2]>,
    /// Pieces that a page may put on the table, each with the number that it goes by.
    pub spares: Vec<(Option<u8>, Piece)>,
}

fn inches(pair: [i16; 2]) -> Spot {
    spot(pair[0].into(), pair[1].into())
}

fn rect(area: Area) -> String {
    let ([x, y], [width, depth]) = (area.corner, area.size);
    format!("M{x} {y}h{width}v{depth}h{}z", -width)
}

fn piece(piece: &Piece, number: Option<u8>) -> Markup {
    html! {
        g.piece data-form=(piece.form.word()) data-number=[number] data-at=(inches(piece.at)) data-turn=(piece.turn)
        data-length=[piece.form.is_cut_to_length().then_some(piece.size[0])] data-contours=(piece.contours)
        transform={ "translate(" (inches(piece.at)) ")rotate(" (piece.turn) ")" } { (pieces::art(piece)) }
    }
}

/// Says what each diced piece is, clear of the other captions.
fn captions(plan: &Plan, shown: Area) -> Markup {
    let (low, high, mut taken) = (inches(shown.corner), inches(shown.corner) + inches(shown.size), Vec::<Spot>::new());
    let needs_one = |piece: &&Piece| {
        !piece.form.is_works()
            && !matches!(piece.form, Form::Road | Form::Railway | Form::River | Form::Town | Form::Bridge | Form::House)
    };
    let is_shown =
        |piece: &&Piece| (0..2).all(|axis| (0..=shown.size[axis]).contains(&(piece.at[axis] - shown.corner[axis])));
    html! {
        @for piece in plan.pieces.iter().filter(needs_one).filter(is_shown) {
            @let size = if piece.form.is_cut_to_length() { String::new() } else { format!(" {}×{}\"", piece.size[0], piece.size[1]) };
            @let words = if piece.contours > 1 { format!("{} contours{size}", piece.contours) } else { format!("{}{size}", piece.form.word()) };
            @let below = if piece.size[0].min(piece.size[1]) <= 6 && !piece.form.is_cut_to_length() { 5.0 } else { 0.0 };
            @let mut at = spot(f32::from(piece.at[0]).clamp(low.x + 9.0, high.x - 9.0), (f32::from(piece.at[1]) + below).clamp(low.y + 2.0, high.y - 2.0));
            @while taken.iter().any(|other| (other.x - at.x).abs() < 16.0 && (other.y - at.y).abs() < 2.2) { @let () = at.y += 2.3; }
            @let () = taken.push(at);
            (ink::haloed(&words, at * INCH, 14.0))
        }
    }
}

fn zones(plan: &Plan, staging: &Staging) -> Markup {
    html! {
        @for (role, (name, colour)) in Role::BOTH.into_iter().zip(staging.sides.into_iter().flatten()) {
            @if let Some(zone) = plan.deployment_zone(role).filter(|zone| zone.size.iter().all(|&side| side > 0)) {
                @let (corner, size) = (inches(zone.corner) * INCH, inches(zone.size) * INCH);
                rect x=(corner.x + 2.0) y=(corner.y + 2.0) width=(size.x - 4.0) height=(size.y - 4.0) fill=(colour) fill-opacity=".07" stroke=(colour) stroke-width="3" stroke-dasharray="12 6" {}
                @let is_upright = plan.entries[0].outward()[0] != 0;
                @let outward = inches(plan.entries[0].outward()) * if role == Role::Attacker { 1.0 } else { -1.0 };
                @let at = corner + size * 0.5 + spot(outward.x * (size.x / 2.0 - 20.0), outward.y * (size.y / 2.0 - 20.0));
                g transform={ "translate(" (at) ")rotate(" (if is_upright { -90 } else { 0 }) ")" } fill=(colour) font-weight="bold" {
                    (ink::haloed(&format!("{}: {name}", prose::capitalised(role.word())), Spot::default(), 17.0))
                }
            }
        }
    }
}

/// The part of a plan that is in use, or all of it while there are features to place.
pub fn table(plan: &Plan, staging: &Staging) -> Markup {
    let shown = if plan.unplaced.is_empty() { plan.in_use() } else { Area { corner: [0, 0], size: plan.size } };
    let (corner, size) = (inches(shown.corner) * INCH, inches(shown.size) * INCH);
    let (origin, whole) = (corner - spot(MARGIN, MARGIN + 26.0), size + spot(MARGIN * 2.0, MARGIN * 2.0 + 26.0));
    let scale = SCALES.into_iter().find(|scale| whole.x / INCH / scale <= PAGE).unwrap_or(SCALES[4]);
    let cloth = match plan.terrain {
        Terrain::Arid => "#f0e0ac",
        Terrain::Rough => "#e9dcb2",
        Terrain::Hilly | Terrain::Mountain => "#e3dab4",
        _ => "#e6e6bf",
    };
    let mut pieces: Vec<&Piece> = plan.pieces.iter().collect();
    pieces.sort_by_key(|piece| (piece.form, -i32::from(piece.size[0]) * i32::from(piece.size[1])));
    let lines = |axis: usize| (0..=shown.size[axis]).step_by(12);
    let rule: String = lines(0)
        .map(|x| format!("M{} {}v{}", corner.x + f32::from(x) * INCH, corner.y, size.y))
        .chain(lines(1).map(|y| format!("M{} {}h{}", corner.x, corner.y + f32::from(y) * INCH, size.x)))
        .collect();
    // Several plans can be on one page, and those that share an id for this have the same shape.
    let clip = format!("table-{}-{}-{}-{}", shown.corner[0], shown.corner[1], shown.size[0], shown.size[1]);
    ink::well_formed(html! {
        svg.plan xmlns="http://www.w3.org/2000/svg" viewBox={ (origin) " " (whole) } width={ (whole.x / INCH / scale) "in" } height={ (whole.y / INCH / scale) "in" }
        font-family=(ink::SERIF) fill=(INK) role="img" aria-label={ "Plan of " (staging.title) } data-size=(inches(plan.size)) {
            rect x=(origin.x) y=(origin.y) width=(whole.x) height=(whole.y) fill=(PAPER) {}
            clipPath id=(clip) { path d=(rect(shown)) {} }
            g.ground transform={ "scale(" (INCH) ")" } clip-path={ "url(#" (clip) ")" } {
                path d=(rect(shown)) fill=(cloth) {}
                @for it in pieces { (piece(it, None)) }
                g.spares display="none" { @for (number, it) in &staging.spares { (piece(it, *number)) } }
                @if shown != plan.in_use() { path d={ (rect(shown)) (rect(plan.in_use())) } fill-rule="evenodd" fill-opacity=".22" pointer-events="none" {} }
            }
            g pointer-events="none" {
                path d=(rule) stroke=(SEPIA) stroke-width=".7" stroke-opacity=".7" {}
                rect x=(corner.x) y=(corner.y) width=(size.x) height=(size.y) fill="none" stroke=(INK) stroke-width="2" {}
                (zones(plan, staging))
                g font-style="italic" { (captions(plan, shown)) }
                @for (index, (name, role, at)) in plan.posts.iter().enumerate() {
                    @let colour = staging.sides.map_or(INK, |sides| sides[role.index()].1);
                    @let lower = plan.posts[..index].iter().filter(|(.., other)| other == at).count() as f32 * 30.0;
                    @let half = ink::width(name, 17.0) / 2.0 + 10.0;
                    @let centre = spot((f32::from(at[0]) * INCH).clamp(half, size.x - half), (f32::from(at[1]) * INCH + lower).clamp(14.0, size.y - 14.0));
                    rect x=(centre.x - half) y=(centre.y - 13.0) width=(half * 2.0) height="26" rx="3" fill=(colour) stroke=(INK) {}
                    text x=(centre.x) y=(centre.y + 6.0) font-size="17" text-anchor="middle" fill="#fff" { (&**name) }
                }
                g font-size="14" text-anchor="middle" {
                    @for x in lines(0) { text x=(corner.x + f32::from(x) * INCH) y=(corner.y - 7.0) { (x / 12) "'" } }
                    @for y in lines(1).skip(1) { text x=(corner.x - 14.0) y=(corner.y + f32::from(y) * INCH + 5.0) { (y / 12) "'" } }
                }
                text x=(corner.x) y=(corner.y - 36.0) font-size="21" { (staging.title) }
                text x=(corner.x + size.x) y=(corner.y + size.y + 25.0) font-size="13" font-style="italic" text-anchor="end" {
                    (feet(shown.size[0])) " by " (feet(shown.size[1])) ", " (plan.terrain.word()) ". Prints at 1:" (scale) "."
                }
                g transform={ "translate(" (corner + spot(size.x + 20.0, 26.0)) ")" } {
                    path d="M0-24L7 0 0-5-7 0Z" {} text y="17" font-size="15" text-anchor="middle" { "N" }
                }
            }
        }
    })
}
