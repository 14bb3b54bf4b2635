//! Counters on a grid. A side's counters on one square make a pile, which a page can spread out.

use std::cmp::Reverse;

use maud::{Markup, html};

use crate::geometry::{Rect, Spot, spot};
use crate::ink::{self, INK};
use crate::layout::Layout;
use crate::pen::path;
use crate::piece::{Piece, SMALL_PRINT};
use crate::sheet::{SQUARE, Sheet};

const COUNTER: Spot = spot(SQUARE, SQUARE);
/// How far each counter shows from under the one above it, and how many do.
const PEEP: Spot = spot(-2.5, 2.5);
const PEEPING: usize = 2;
const FANNED: f32 = 46.0;

pub fn claim_squares(sheet: &Sheet, layout: &mut Layout, pieces: &[Piece]) {
    if sheet.grid().is_some() {
        pieces.iter().for_each(|piece| layout.claim(Rect::about(sheet.at(piece.at), COUNTER)));
    }
}

/// The first pile at a square stands on it, and any other beside it.
pub fn draw(sheet: &Sheet, layout: &mut Layout, mut pieces: Vec<Piece>) -> Markup {
    let own = sheet.view.side();
    pieces.sort_by_key(|it| (it.at, it.side.is_none(), it.side != own, it.side, Reverse(it.rank)));
    let mut piles = Vec::new();
    for square in pieces.chunk_by(|a, b| a.at == b.at) {
        for (index, pile) in square.chunk_by(|a, b| a.side == b.side).enumerate() {
            let centre = sheet.at(pile[0].at);
            piles.push((pile, if index == 0 { centre } else { layout.beside(centre, COUNTER).centre() }));
        }
    }
    html! { @for (pile, at) in piles { (draw_pile(sheet, layout, pile, at)) } }
}

fn caption(pile: &[Piece]) -> String {
    let when = pile[0].provenance.iter().flatten().take(1).map(String::as_str);
    let top = Vec::from_iter([&*pile[0].name].into_iter().chain(when).filter(|line| !line.is_empty())).join(", ");
    if pile.len() > 1 { format!("{top} +{}", pile.len() - 1).trim_start().into() } else { top }
}

fn draw_pile(sheet: &Sheet, layout: &mut Layout, pile: &[Piece], at: Spot) -> Markup {
    let (square, caption) = (sheet.at(pile[0].at), caption(pile));
    let room = layout.clear_of(at, SQUARE / 2.0 + 1.0, spot(ink::width(&caption, SMALL_PRINT), SMALL_PRINT));
    // It is spread toward the middle of the sheet, in rows of four.
    let inward = sheet.bounds.centre() - at;
    let fan =
        |index: usize| spot((index % 4) as f32 * inward.x.signum(), (index / 4) as f32 * inward.y.signum()) * FANNED;
    html! {
        @if at != square { path d=(path(&[square.toward(at, 0.5), at])) stroke=(INK) stroke-width="2.5" {} }
        g font-style="italic" pointer-events="none" { (ink::haloed(&caption, room.centre(), SMALL_PRINT)) }
        @for (index, piece) in pile.iter().enumerate().rev() {
            @let under = PEEP * index.min(PEEPING) as f32;
            (piece.group(sheet, at + under, (pile.len() > 1).then(|| fan(index) - under), html! {
                @if let Some(name) = piece.force { title { (name) } }
                g transform="scale(.68)" opacity=[piece.opacity()] { (piece.art) }
            }))
        }
    }
}
