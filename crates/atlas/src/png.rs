//! Turns a map into a picture, with fonts that are compiled in so that it looks the same everywhere.

use maud::PreEscaped;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{FontdbResolver, ImageHrefResolver, Options, Resolvers, Tree, fontdb};

use crate::ink;

const SCALE: f32 = 1.5;
/// A picture of this size is 64 MB, and as much again while it is being packed.
const LONGEST_SIDE: f32 = 4_000.0;

/// The class of lettering that is left out of a picture, in which it could not be read.
pub const TOO_FINE: &str = "too-fine";

/// The class of a clipped group whose overflow is painted over as well. To clip it would take three more pictures' memory.
pub const MATTED: &str = "matted";

/// Pixels to a unit of a drawing of this size.
pub fn scale(width: f32, height: f32) -> f32 {
    SCALE.min(LONGEST_SIDE / width.max(height))
}

#[derive(Debug, thiserror::Error)]
#[error("The map could not be made into a picture: {0}")]
pub struct PngError(String);

fn fonts(with_the_computers: bool) -> fontdb::Database {
    let mut fonts = fontdb::Database::new();
    for font in [dejavu::serif::regular(), dejavu::serif::bold(), dejavu::serif::italic()] {
        fonts.load_font_source(fontdb::Source::Binary(std::sync::Arc::new(font)));
    }
    if with_the_computers {
        fonts.load_system_fonts();
    }
    fonts
}

pub fn png(svg: &str) -> Result<Vec<u8>, PngError> {
    // No picture is ever read from a path that a map might name.
    let image_href = ImageHrefResolver { resolve_string: Box::new(|_, _, _| None), ..ImageHrefResolver::default() };
    // The computer's own fonts are slow to look through, and are wanted only for scripts beyond Latin, Greek and Cyrillic.
    let needs_more = svg.chars().any(|letter| letter > '\u{52f}' && letter.is_alphabetic());
    let resolvers = Resolvers { image_href, font: &FontdbResolver::new(move || fonts(needs_more)) };
    let styles = format!(".{TOO_FINE} {{ display: none }} .{MATTED} {{ clip-path: none }}");
    let options = Options { style_sheet: Some(styles), ..Options::default() };
    let svg = ink::well_formed(PreEscaped(svg.into())).0;
    let tree = Tree::from_str(&svg, &options, &resolvers).map_err(|error| PngError(error.to_string()))?;
    let size = tree.size();
    let scale = scale(size.width(), size.height());
    let [width, height] = [size.width(), size.height()].map(|side| (side * scale).floor().max(1.0) as u32);
    let mut picture = Pixmap::new(width, height).ok_or_else(|| PngError("it is too large".into()))?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut picture.as_mut());
    picture.encode_png().map_err(|error| PngError(error.to_string()))
}
