//! Makes and connects to the campaigns' file, and tells when it is damaged.

use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::files::{self, FILE};
use super::{backup_list, migrations};
use crate::error::{Error, Result};

/// What follows the file's name in those of SQLite's own files.
pub(super) const ENDINGS: [&str; 3] = ["", "-wal", "-shm"];

/// It has its name only once it has its tables, so that a file without them is known to be damaged.
pub(super) fn create(data: &Path) -> Result<()> {
    let (_held, failed) = (files::hold(data, "creating")?, || Error::io("The campaigns' file could not be made"));
    if !data.join(FILE).exists() {
        let file = tempfile::NamedTempFile::new_in(data).map_err(failed())?.into_temp_path();
        let mut db = Connection::open(&file)?;
        migrations::migrate(&mut db, migrations::LATEST)?;
        db.execute_batch("PRAGMA journal_mode = WAL")?;
        drop(db);
        file.persist(data.join(FILE)).map_err(|fault| failed()(fault.error))?;
    }
    Ok(())
}

pub(super) fn connect(data: &Path) -> Result<Connection> {
    let mut db = Connection::open_with_flags(data.join(FILE), OpenFlags::default() - OpenFlags::SQLITE_OPEN_CREATE)?;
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

pub(super) fn damaged(data: &Path, how: &str) -> Error {
    let backups = backup_list::all(data).into_iter().map(|backup| backup.name).collect();
    Error::DamagedFile { path: data.join(FILE), how: how.into(), backups }
}

/// SQLite would take an empty file for a new one, and go on writing to one that has been removed.
pub(super) fn check_it_is_there(data: &Path) -> Result<()> {
    match std::fs::metadata(data.join(FILE)) {
        Ok(file) if file.len() == 0 => Err(damaged(data, "it is empty")),
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Err(damaged(data, "it is missing")),
        _ => Ok(()),
    }
}

/// What is wrong with a file, if reading all of it finds anything.
pub(super) fn damage(db: rusqlite::Result<Connection>) -> Option<String> {
    match db.and_then(|db| db.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0))) {
        Ok(verdict) => (verdict != "ok").then(|| "some of its pages are not as they were written".into()),
        Err(error) => match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => Some("it does not begin as such a file does".into()),
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::DiskFull) | None => {
                Some("it is cut short, or some of its pages are not as they were written".into())
            }
            Some(_) => None,
        },
    }
}

/// Reads the whole file, and refuses it if it is damaged.
pub(super) fn examine(data: &Path) -> Result<()> {
    check_it_is_there(data)?;
    let db = Connection::open_with_flags(data.join(FILE), OpenFlags::SQLITE_OPEN_READ_ONLY);
    damage(db).map_or(Ok(()), |how| Err(damaged(data, &how)))
}

/// Damage shows itself in many ways, even as a full disk. So after a fault the file is examined, to name the true cause.
pub(super) fn diagnosed<T>(data: &Path, outcome: Result<T>) -> Result<T> {
    if let Err(Error::Storage(_) | Error::DiskFull | Error::Damaged(_) | Error::Io { .. }) = outcome {
        examine(data)?;
    }
    outcome
}
