//! What everyone comes to hear of, though nobody has sent word.

pub mod spreading;
