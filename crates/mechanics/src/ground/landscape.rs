//! The terrain that a player may lay on the tables of his own country, which are then not diced for.

use galloper_view::tabletop::{Form, Inches, Piece, Placing};

/// As many as are diced for on the roughest ground.
pub const MOST_FEATURES: usize = 10;

/// Each with its size and its contours. None is a form that the map itself puts on a table.
const FEATURES: [(Form, Inches, u8); 7] = [
    (Form::Hill, [21, 21], 1),
    (Form::Woods, [21, 21], 0),
    (Form::Swamp, [21, 21], 0),
    (Form::Ridge, [6, 6], 0),
    (Form::Gully, [24, 3], 0),
    (Form::StoneFence, [12, 1], 0),
    (Form::House, [4, 3], 0),
];

pub fn is_feature(piece: &Piece) -> bool {
    FEATURES.iter().any(|&(form, ..)| form == piece.form)
}

/// One of each.
pub fn samples() -> impl Iterator<Item = Piece> {
    FEATURES.into_iter().map(|(form, size, contours)| Piece { contours, ..Piece::new(form, [0, 0], size, 0) })
}

/// What has been asked for, if it is one of them.
pub fn feature(placing: &Placing) -> Option<Piece> {
    samples().find(|sample| sample.form == placing.form).map(|sample| placing.piece(sample.size, sample.contours))
}
