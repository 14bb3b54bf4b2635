//! The engraver's colours and letters.

use galloper_view::MapLook;
use maud::{Markup, PreEscaped, html};

use crate::geometry::Spot;
use crate::pen::Tenths;

pub const PAPER: &str = "#f4ecd6";
pub const INK: &str = "#2b2218";
pub const SEPIA: &str = "#6f5637";
pub const WATER: &str = "#c6d8d6";
pub const WATER_LINE: &str = "#4d7785";
pub const LEAF: &str = "#5d7048";
pub const SERIF: &str = "'Iowan Old Style','Palatino Linotype',Palatino,Georgia,'DejaVu Serif',serif";

/// The colours that differ between the engraved map and the star chart.
#[derive(Clone, Copy)]
pub struct Inks {
    pub is_dark: bool,
    pub paper: &'static str,
    pub ink: &'static str,
    pub border: &'static str,
    pub alarm: &'static str,
}

impl Inks {
    pub fn of(look: MapLook) -> Self {
        match look {
            MapLook::Stars => {
                Self { is_dark: true, paper: "#0a0f20", ink: "#e6ecfa", border: "#7f97c9", alarm: "#ff6b5a" }
            }
            _ => Self { is_dark: false, paper: PAPER, ink: INK, border: SEPIA, alarm: "#a3201a" },
        }
    }
}

/// About how wide text is in the widest of the fonts in [`SERIF`].
pub fn width(text: &str, size: f32) -> f32 {
    let ems = |letter: char| match letter {
        'i' | 'l' | 'j' | 'I' | ' ' | '-' | '.' | ',' | '\'' => 0.34,
        'm' | 'w' | 'M' | 'W' => 0.95,
        'f' | 'r' | 't' => 0.43,
        upper if upper.is_uppercase() => 0.76,
        _ => 0.62,
    };
    text.chars().map(ems).sum::<f32>() * size
}

/// Centred text with a halo of paper, so that it reads over anything.
pub fn haloed(text: &str, centre: Spot, size: f32) -> Markup {
    html! {
        text x=(centre.x as i32) y=((centre.y + size * 0.35) as i32) font-size=(Tenths(size)) text-anchor="middle" stroke=(PAPER)
        stroke-width=(Tenths(size / 4.0)) stroke-opacity=".85" stroke-linejoin="round" paint-order="stroke" { (text) }
    }
}

/// A drawing without the characters that XML forbids, which can come in with anybody's names and notes.
pub fn well_formed(PreEscaped(mut svg): Markup) -> Markup {
    // Hardly any drawing has one, and looking at all the bytes without stopping is much the quickest.
    if svg.as_bytes().iter().fold(false, |found, &byte| found | ((byte < b' ') & (byte != b'\n')) | (byte == 0xef)) {
        svg.retain(|letter| {
            !matches!(letter, '\0'..='\u{8}' | '\u{b}' | '\u{c}' | '\u{e}'..='\u{1f}' | '\u{fffe}' | '\u{ffff}')
        });
    }
    PreEscaped(svg)
}
