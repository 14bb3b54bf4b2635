//! What goes to a real table, and what comes back from it.

pub mod battlefield;
pub mod result_sheet;
pub mod typed_dice;
pub mod unit_result;
