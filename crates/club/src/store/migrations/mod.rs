//! The one place for changes to the stored form. Each version has its SQL, and a rewriting of the JSON documents that
//! the tables hold. The rest of the code knows only the newest.

mod documents;
mod to_2;

use galloper_view::refuse;
use rusqlite::{Connection, Transaction};
use rusqlite_migration::{HookError, HookResult, M, Migrations};

use crate::error::Result;

/// That of both the data file and an export.
pub const LATEST: usize = 2;

pub fn version(db: &Connection) -> Result<usize> {
    Ok(db.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))? as usize)
}

pub fn migrate(db: &mut Connection, to: usize) -> Result<()> {
    let all: [M; LATEST] = [
        M::up(include_str!("1.sql")),
        M::up_with_hook(include_str!("2.sql"), |db: &Transaction| hook(to_2::documents(db))),
    ];
    if version(db)? > LATEST {
        refuse!("These campaigns were saved by a newer Galloper; install the latest release to open them.");
    }
    match Migrations::from_slice(&all).to_version(db, to) {
        Ok(()) => Ok(()),
        // Another process got there first.
        Err(_) if version(db)? == to => Ok(()),
        Err(rusqlite_migration::Error::RusqliteError { err, .. }) => Err(err.into()),
        Err(error) => refuse!("The campaigns' file could not be brought up to date: {error}."),
    }
}

fn hook(outcome: Result<()>) -> HookResult {
    outcome.map_err(|error| HookError::Hook(error.to_string()))
}
