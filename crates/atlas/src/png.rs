//! Turns a map into a picture, with fonts that are compiled in so that it looks the same everywhere.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{FontdbResolver, ImageHrefResolver, Options, Resolvers, Tree, fontdb};

const SCALE: f32 = 1.5;
const LONGEST_SIDE: f32 = 6_000.0;

#[derive(Debug, thiserror::Error)]
#[error("The map could not be made into a picture: {0}")]
pub struct PngError(String);

fn fonts() -> fontdb::Database {
    let mut fonts = fontdb::Database::new();
    for font in [dejavu::serif::regular(), dejavu::serif::bold(), dejavu::serif::italic()] {
        fonts.load_font_source(fontdb::Source::Binary(std::sync::Arc::new(font)));
    }
    fonts
}

pub fn png(svg: &str) -> Result<Vec<u8>, PngError> {
    // No picture is ever read from a path that a map might name.
    let image_href = ImageHrefResolver { resolve_string: Box::new(|_, _, _| None), ..ImageHrefResolver::default() };
    let resolvers = Resolvers { image_href, font: &FontdbResolver::new(fonts) };
    let tree = Tree::from_str(svg, &Options::default(), &resolvers).map_err(|error| PngError(error.to_string()))?;
    let size = tree.size();
    let scale = SCALE.min(LONGEST_SIDE / size.width().max(size.height()));
    let [width, height] = [size.width(), size.height()].map(|side| (side * scale).floor().max(1.0) as u32);
    let mut picture = Pixmap::new(width, height).ok_or_else(|| PngError("it is too large".into()))?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut picture.as_mut());
    picture.encode_png().map_err(|error| PngError(error.to_string()))
}
