//! One SQLite file holds every campaign. Nothing here runs a rule.

mod access;
pub mod archive;
pub mod backups;
mod campaigns;
pub mod clocks;
mod database;
mod dispatches;
pub mod drafts;
pub mod files;
mod gazette;
pub mod host;
mod journal;
pub mod kept;
pub mod keys;
mod migrations;
mod opening;
pub mod outbox;
mod packing;
pub mod pictures;
pub mod replies;

pub use access::Access;
pub use campaigns::{Contents, Door, Record, SeatRecord, doors, find, is_former_seat, names, next_id};
pub use database::Database;
pub use dispatches::{Received, WithdrawnLetter};
pub use gazette::{Fortunes, Issue, Photograph};
pub use journal::{Checkpoint, Entry, Step, is_played_since};

use crate::error::{Error, Result};

const FILE: &str = "galloper.sqlite";

/// Whether the campaigns' file is missing or empty.
pub fn is_gone(data: &std::path::Path) -> bool {
    opening::check_it_is_there(data).is_err()
}

/// One campaign's rows, as one command sees them.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    pub access: Access<'a>,
    pub campaign: i64,
    /// When the command began.
    pub now: jiff::Timestamp,
}

impl<'a> std::ops::Deref for Rows<'a> {
    type Target = Access<'a>;

    fn deref(&self) -> &Access<'a> {
        &self.access
    }
}

impl Rows<'_> {
    /// The time as it is kept and shown.
    fn stamp(&self) -> String {
        format!("{:.0}", self.now)
    }
}

/// A column of JSON, which may be packed, or null.
fn from_json<T: serde::de::DeserializeOwned>(row: &rusqlite::Row, column: &str) -> Result<T> {
    Ok(serde_json::from_str(packing::text(row.get_ref(column)?)?.as_deref().unwrap_or("null"))?)
}

/// From the system's source of secrets.
pub fn random<const BYTES: usize>() -> Result<[u8; BYTES]> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes)
        .map_err(|error| Error::io("The system gave no random numbers")(std::io::Error::other(error.to_string())))?;
    Ok(bytes)
}

/// Stands for a text. It is stored, so the way in which it is made must not change.
pub fn digest(text: &str) -> String {
    galloper_engine::Seed([0; 32]).derive(text).hex()
}

/// The secret part of a link: 128 random bits.
pub fn new_token() -> Result<String> {
    Ok(format!("{:032x}", u128::from_le_bytes(random()?)))
}
