//! The one place for changes to the stored form. Each version has its SQL, and a rewriting of the JSON documents that
//! the tables hold. The rest of the code knows only the newest.

mod to_2;

use galloper_view::refuse;
use rusqlite::{Connection, Transaction, params};
use rusqlite_migration::{HookError, HookResult, M, Migrations};
use serde_json::Value;

use super::packing;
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

/// Rewrites every document in a column, packed or not. One that is damaged is left, to be named when its campaign is
/// opened, so that it keeps no other campaign shut.
fn rewrite(db: &Connection, table: &str, column: &str, change: impl Fn(&mut Value)) -> Result<()> {
    let mut query = db.prepare(&format!("SELECT rowid FROM {table} WHERE {column} IS NOT NULL"))?;
    let ids: Vec<i64> = query.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
    let select = format!("SELECT {column}, typeof({column}) = 'blob' FROM {table} WHERE rowid = ?");
    let update = format!("UPDATE {table} SET {column} = ? WHERE rowid = ?");
    for id in ids {
        let read = |row: &rusqlite::Row| Ok((super::from_json::<Value>(row, column).ok(), row.get(1)?));
        let (Some(mut document @ (Value::Object(_) | Value::Array(_))), is_packed) =
            db.query_one(&select, [id], read)?
        else {
            continue;
        };
        change(&mut document);
        if is_packed {
            db.execute(&update, params![packing::pack_json(&document)?, id])?;
        } else {
            db.execute(&update, params![document.to_string(), id])?;
        }
    }
    Ok(())
}
