//! Scenarios in the editor, each with the versions that undoing goes back through.

use galloper_scenario::Picture;
use rusqlite::{Connection, OptionalExtension, params};

use super::Access;
use crate::error::Result;

const VERSIONS_KEPT: i64 = 100;

#[derive(Clone, Debug)]
pub struct Version {
    pub toml: String,
    /// Its digest.
    pub picture: Option<String>,
    pub stamp: u32,
    pub can_undo: bool,
    pub can_redo: bool,
}

/// One draft's rows, as one command sees them.
#[derive(Clone, Copy)]
pub struct DraftRows<'a> {
    pub(crate) access: Access<'a>,
    pub id: i64,
}

pub fn all(db: &Connection) -> Result<Vec<DraftRows<'_>>> {
    Ok(db
        .prepare("SELECT id FROM drafts ORDER BY id")?
        .query_map([], |row| Ok(DraftRows { access: Access::direct(db), id: row.get(0)? }))?
        .collect::<Result<_, _>>()?)
}

/// It has no version until one is saved.
pub fn insert(db: &Connection) -> Result<DraftRows<'_>> {
    db.execute("INSERT INTO drafts (version, stamp) VALUES (0, 0)", [])?;
    Ok(DraftRows { access: Access::direct(db), id: db.last_insert_rowid() })
}

impl DraftRows<'_> {
    pub(crate) fn load(&self) -> Result<Option<Version>> {
        let sql = "SELECT toml, picture, stamp,
                   EXISTS (SELECT 1 FROM draft_versions WHERE draft = ?1 AND version < drafts.version),
                   EXISTS (SELECT 1 FROM draft_versions WHERE draft = ?1 AND version > drafts.version)
                   FROM drafts JOIN draft_versions ON draft = id AND draft_versions.version = drafts.version WHERE id = ?1";
        let read = |row: &rusqlite::Row| {
            Ok(Version {
                toml: row.get(0)?,
                picture: row.get(1)?,
                stamp: row.get(2)?,
                can_undo: row.get(3)?,
                can_redo: row.get(4)?,
            })
        };
        self.access.look(|db| Ok(db.query_row(sql, [self.id], read).optional()?))
    }

    /// Makes an earlier or a later version the one in force.
    pub(crate) fn step(&self, by: i8) -> Result<()> {
        self.access
            .write("UPDATE drafts SET version = version + ?, stamp = stamp + 1 WHERE id = ?", params![by, self.id])
    }

    pub(crate) fn save(&self, toml: &str, picture: Option<&str>) -> Result<()> {
        self.step(1)?;
        let sql = "DELETE FROM draft_versions WHERE draft = ?1
            AND (SELECT version FROM drafts WHERE id = ?1) - version NOT BETWEEN 1 AND ?2";
        self.access.write(sql, params![self.id, VERSIONS_KEPT])?;
        let sql = "INSERT INTO draft_versions SELECT id, version, ?2, ?3 FROM drafts WHERE id = ?1";
        self.access.write(sql, params![self.id, picture, toml])?;
        self.drop_unused_pictures()
    }

    pub(crate) fn picture(&self, digest: &str) -> Result<Option<Picture>> {
        self.access.look(|db| super::pictures::find(db, digest))
    }

    /// Returns its digest.
    pub(crate) fn keep_picture(&self, picture: &Picture) -> Result<String> {
        self.access
            .write("INSERT OR IGNORE INTO draft_pictures VALUES (?, ?)", params![picture.digest(), &*picture.base64])?;
        Ok(picture.digest())
    }

    fn drop_unused_pictures(&self) -> Result<()> {
        self.access.write("DELETE FROM draft_pictures WHERE digest NOT IN (SELECT picture FROM draft_versions WHERE picture IS NOT NULL)", &[])
    }

    pub fn upload(&self) -> Result<Option<Vec<u8>>> {
        self.access.look(|db| Ok(db.query_one("SELECT upload FROM drafts WHERE id = ?", [self.id], |row| row.get(0))?))
    }

    pub(crate) fn set_upload(&self, file: Option<&[u8]>) -> Result<()> {
        self.access.write("UPDATE drafts SET upload = ? WHERE id = ?", params![file, self.id])
    }

    pub(crate) fn delete(&self) -> Result<()> {
        self.access.write("DELETE FROM drafts WHERE id = ?", params![self.id])?;
        self.drop_unused_pictures()
    }
}
