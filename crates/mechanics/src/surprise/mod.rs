//! Who is caught unready when a battle opens.

pub mod opposed_rolls;
