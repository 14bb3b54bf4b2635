//! One SQLite file holds every campaign. Nothing here runs a rule.

mod access;
pub mod archive;
pub mod backup_list;
pub mod backups;
mod campaigns;
pub mod clocks;
mod database;
mod dispatches;
pub mod drafts;
pub mod files;
mod games;
mod gazette;
pub mod host;
mod invitations;
mod journal;
pub mod kept;
pub mod keys;
mod migrations;
mod opening;
pub mod outbox;
mod packing;
pub mod pictures;
pub mod replies;
mod secrets;

pub use access::{Access, Rows};
pub use campaigns::{Contents, Record, SeatRecord, Viewer, find_link, is_former_seat, names, next_id};
pub use database::Database;
pub use dispatches::{Received, WithdrawnLetter};
pub use games::BattleStory;
pub use gazette::{Fortunes, Issue, Photograph};
pub use invitations::find_invitation;
pub use journal::{Checkpoint, Entry, LoggedStep, is_played_since};
pub(crate) use packing::from_json;
pub use secrets::{digest, new_token, random};
