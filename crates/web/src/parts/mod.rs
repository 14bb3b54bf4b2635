//! What several screens are built from.

pub mod battle_board;
pub mod board;
pub mod brief;
pub mod dispatches;
pub mod fixture;
pub mod forms;
pub mod help;
pub mod page;
pub mod preview;
pub mod result_form;
pub mod settings;
pub mod standings;
pub mod stories;
pub mod table;

pub use forms::OfferForms;
pub use page::Frame;
