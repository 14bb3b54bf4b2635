//! The documents of format 1, as format 2 has them.

use rusqlite::Connection;
use serde_json::Value;

use super::rewrite;
use crate::error::Result;

pub fn documents(db: &Connection) -> Result<()> {
    rewrite(db, "states", "state", state)?;
    rewrite(db, "checkpoints", "state", state)
}

fn state(_state: &mut Value) {}
