//! Who says what is in an army.

pub mod kept;
