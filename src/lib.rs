//! Galloper, an umpire for tabletop wargame campaigns.
//!
//! The command line, its JSON, the HTTP routes and the file formats are the public interface. This library is
//! internal: it exists so that the tests can reach it, and may change in any release.

pub mod battlefield;
pub mod bundled;
pub mod cli;
pub mod computer;
pub mod error;
pub mod maps;
pub mod result_sheet;
pub mod service;
pub mod simulate;
pub mod store;
mod typed_dice;
pub mod web;
pub mod wording;
