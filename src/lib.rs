//! Galloper, an umpire for tabletop wargame campaigns.
//!
//! The command line, its JSON, the HTTP routes and the file formats are the public interface. This library is
//! internal: it exists so that the tests can reach it, and may change in any release.

pub mod bundled;
pub mod computer;
pub mod result_sheet;
pub mod simulate;
pub mod wording;
