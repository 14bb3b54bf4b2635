//! The umpires' pictures of their maps and their battles.

use galloper_scenario::Picture;
use rusqlite::{Connection, OptionalExtension, params};

use super::Rows;
use crate::error::Result;

pub fn find(db: &Connection, digest: &str) -> Result<Option<Picture>> {
    let sql =
        "SELECT base64 FROM pictures WHERE digest = ?1 UNION ALL SELECT base64 FROM draft_pictures WHERE digest = ?1
               UNION ALL SELECT base64 FROM photographs WHERE digest = ?1
               UNION ALL SELECT base64 FROM battle_stories WHERE digest = ?1";
    Ok(db
        .query_row(sql, [digest], |row| row.get::<_, String>(0))
        .optional()?
        .map(|base64| Picture { base64: base64.into() }))
}

impl Rows<'_> {
    pub(crate) fn save_picture(&self, picture: &Picture) -> Result<()> {
        self.write("INSERT INTO pictures VALUES (?, ?, ?)", params![self.campaign, picture.digest(), &*picture.base64])
    }
}
