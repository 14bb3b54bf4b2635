//! Campaigns in real time: their store, the clock, seats, notices and the post.
//!
//! A front end opens a [`Club`], and changes a [`Campaign`] only through its methods. The store is private: of a
//! campaign's rows, a front end can call only the methods that read.

pub mod army_list;
pub mod bundled;
pub mod computer;
mod error;
pub mod gazette;
pub mod notices;
pub mod replies;
mod service;
pub mod settings;
pub mod simulate;
mod store;
pub mod tabletop;
pub mod wording;

pub use error::{Error, Result};
pub use service::*;
pub use store::backup_list::{self, Backup};
pub use store::files::write_private;
pub use store::kept::WaitPoint;
pub use store::outbox::Recipient;
pub use store::{BattleStory, Entry, Issue, LoggedStep, Received, Viewer, digest, new_token};
