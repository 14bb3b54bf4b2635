//! Galloper, an umpire for tabletop wargame campaigns.
//!
//! The command line, its JSON, the HTTP routes and the file formats are the public interface. This library is
//! internal: it exists so that the tests can reach it, and may change in any release.

pub mod battlefield;
pub mod bundled;
pub mod cli;
pub mod computer;
mod enemy_orders;
pub mod error;
pub mod gazette;
pub mod links;
pub mod maps;
pub mod notices;
pub mod replies;
pub mod result_sheet;
pub mod service;
pub mod settings;
pub mod simulate;
pub mod store;
mod typed_dice;
pub mod web;
pub mod wire;
pub mod wording;

/// A turn makes thousands of small reports and offers, and the system's allocator would be a third of its cost.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
