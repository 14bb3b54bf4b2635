//! One SQLite file holds every campaign. Nothing here runs a rule.

pub mod archive;
pub mod backups;
mod campaigns;
mod change;
pub mod clocks;
mod database;
mod dispatches;
pub mod drafts;
mod gazette;
pub mod host;
mod journal;
pub mod kept;
mod migrations;
pub mod outbox;
mod packing;
pub mod pictures;
pub mod replies;

use std::borrow::Cow;
use std::path::Path;
use std::time::Duration;

pub use campaigns::{Contents, Door, Record, SeatRecord, doors, find, is_former_seat, names, next_id};
pub use change::Change;
pub use database::Database;
pub use dispatches::{Received, WithdrawnLetter};
pub use gazette::{Fortunes, Issue, Photograph};
pub use journal::{Checkpoint, Entry, Step, is_played_since};
use rusqlite::{Connection, ToSql};

use crate::error::{Error, Result};

const FILE: &str = "galloper.sqlite";

/// Opens the campaigns' file, making it or bringing it up to date if need be. An older one is backed up first.
fn open(folder: &Path) -> Result<Connection> {
    std::fs::create_dir_all(folder)
        .map_err(Error::io(format!("The data folder {} could not be made", folder.display())))?;
    let mut db = connect(folder)?;
    if (1..migrations::LATEST).contains(&migrations::version(&db)?) {
        backups::make(folder, jiff::Timestamp::now())?;
    }
    migrations::migrate(&mut db, migrations::LATEST)?;
    Ok(db)
}

fn connect(folder: &Path) -> Result<Connection> {
    let mut db = Connection::open(folder.join(FILE))?;
    // The command line and a server may be at work together.
    db.busy_timeout(Duration::from_secs(30))?;
    db.set_transaction_behavior(rusqlite::TransactionBehavior::Immediate);
    db.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;")?;
    // On macOS a plain sync leaves the data in the drive's own cache.
    db.execute_batch("PRAGMA fullfsync = ON")?;
    // Else what a savepoint keeps for undoing would go to a file.
    db.execute_batch("PRAGMA temp_store = MEMORY")?;
    db.set_prepared_statement_cache_capacity(64);
    // Else it plans a query afresh for every value that is bound to it.
    db.set_db_config(rusqlite::config::DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    Ok(db)
}

fn lock_file(folder: &Path, name: impl std::fmt::Display) -> Result<std::fs::File> {
    let locks = folder.join("locks");
    std::fs::create_dir_all(&locks)
        .and_then(|()| std::fs::File::options().append(true).create(true).read(true).open(locks.join(name.to_string())))
        .map_err(Error::io(format!("{} could not be written to", locks.display())))
}

/// One campaign's rows, as one command sees them.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    pub db: &'a Connection,
    pub campaign: i64,
    /// When the command began.
    pub now: jiff::Timestamp,
    /// Where what is written waits for its commit. With none, it goes straight to `db`.
    pub change: Option<&'a Change<'a>>,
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
        self.look(|db| db.prepare_cached(sql)?.query_and_then(params, read)?.collect())
    }

    /// How much this command has written, for [`forget_from`](Self::forget_from).
    pub fn mark(&self) -> usize {
        self.change.map_or(0, Change::mark)
    }

    pub fn forget_from(&self, mark: usize) {
        self.change.into_iter().for_each(|change| change.forget_from(mark));
    }

    /// Reads the file with all that this command has written.
    fn look<T>(&self, look: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        match self.change.filter(|change| change.mark() > 0) {
            Some(change) => change.ahead(look),
            None => look(self.db),
        }
    }

    fn write(&self, sql: impl Into<Cow<'static, str>>, values: &[&dyn ToSql]) -> Result<()> {
        match self.change {
            Some(change) => change.add(sql.into(), values),
            None => Ok(self.db.prepare_cached(&sql.into())?.execute(values).map(drop)?),
        }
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
