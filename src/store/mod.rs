//! One SQLite file holds every campaign. Nothing here runs a rule.

pub mod archive;
pub mod backups;
mod campaigns;
pub mod clocks;
mod database;
mod dispatches;
pub mod drafts;
mod gazette;
pub mod host;
mod journal;
pub mod outbox;
mod packing;
pub mod pictures;

use std::path::Path;
use std::time::Duration;

pub use campaigns::{Contents, Door, Record, SeatRecord, doors, find, insert, names};
pub use database::Database;
pub use dispatches::Received;
use galloper_view::refuse;
pub use gazette::{Fortunes, Issue, Photograph};
pub use journal::{Checkpoint, Entry, Step, is_played_since};
use rusqlite::Connection;
use rusqlite_migration::{M, Migrations};

use crate::error::{Error, Result};

/// The one place for changes to the stored form. The count of these is the version of both the file and an export.
const MIGRATIONS: &[M] = &[M::up(include_str!("schema.sql"))];

const FILE: &str = "galloper.sqlite";

pub fn open(folder: &Path) -> Result<Connection> {
    std::fs::create_dir_all(folder)
        .map_err(Error::io(format!("The data folder {} could not be made", folder.display())))?;
    let mut db = Connection::open(folder.join(FILE))?;
    // The command line and a server may be at work together.
    db.busy_timeout(Duration::from_secs(30))?;
    db.set_transaction_behavior(rusqlite::TransactionBehavior::Immediate);
    db.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;")?;
    // Else what a savepoint keeps for undoing would go to a file.
    db.execute_batch("PRAGMA temp_store = MEMORY")?;
    db.set_prepared_statement_cache_capacity(64);
    // Else it plans a query afresh for every value that is bound to it.
    db.set_db_config(rusqlite::config::DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    migrate(&mut db, MIGRATIONS.len())?;
    Ok(db)
}

fn migrate(db: &mut Connection, to: usize) -> Result<()> {
    let version = |db: &Connection| db.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0));
    if version(db)? as usize > MIGRATIONS.len() {
        refuse!("These campaigns were saved by a newer Galloper; install the latest release to open them.");
    }
    match Migrations::from_slice(MIGRATIONS).to_version(db, to) {
        Ok(()) => Ok(()),
        // Another process got there first.
        Err(_) if version(db)? as usize == to => Ok(()),
        Err(error) => refuse!("The campaigns' file could not be brought up to date: {error}."),
    }
}

/// One campaign's rows, within a transaction.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    pub db: &'a Connection,
    pub campaign: i64,
    /// When the transaction began.
    pub now: jiff::Timestamp,
}

impl Rows<'_> {
    /// The time as it is kept and shown.
    fn stamp(&self) -> String {
        format!("{:.0}", self.now)
    }

    /// Every row of a query. A row's JSON may be damaged, so reading one can fail in more ways than SQLite's.
    fn all<T>(
        &self,
        sql: &str,
        params: impl rusqlite::Params,
        read: impl Fn(&rusqlite::Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.db.prepare_cached(sql)?.query_and_then(params, read)?.collect()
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

/// The secret part of a link: 128 random bits.
fn new_token() -> Result<String> {
    Ok(format!("{:032x}", u128::from_le_bytes(random()?)))
}
