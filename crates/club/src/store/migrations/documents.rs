use rusqlite::{Connection, params};
use serde_json::Value;

use crate::error::Result;
use crate::store::packing;

/// Rewrites every document in a column, packed or not. One that is damaged is left, to be named when its campaign is
/// opened, so that it keeps no other campaign shut.
pub fn rewrite(db: &Connection, table: &str, column: &str, change: impl Fn(&mut Value)) -> Result<()> {
    let mut query = db.prepare(&format!("SELECT rowid FROM {table} WHERE {column} IS NOT NULL"))?;
    let ids: Vec<i64> = query.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
    let select = format!("SELECT {column}, typeof({column}) = 'blob' FROM {table} WHERE rowid = ?");
    let update = format!("UPDATE {table} SET {column} = ? WHERE rowid = ?");
    for id in ids {
        let read = |row: &rusqlite::Row| Ok((packing::from_json::<Value>(row, column).ok(), row.get(1)?));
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
