//! What several screens are built from.

pub mod battle_board;
pub mod board;
pub mod brief;
pub mod dispatches;
pub mod forms;
pub mod page;
pub mod preview;
pub mod settings;
pub mod table;

pub use forms::OfferForms;
pub use page::Frame;
