//! The link by which newcomers join. It opens nothing else, so it is looked up apart from the other links.

use rusqlite::{Connection, OptionalExtension, params};

use super::Rows;
use super::campaigns::{find_link, is_dead_link, is_former_seat};
use crate::error::Result;

/// The campaign that it is to.
pub fn find_invitation(db: &Connection, token: &str) -> Result<Option<i64>> {
    Ok(db.query_one("SELECT campaign FROM invitations WHERE token = ?", [token], |row| row.get(0)).optional()?)
}

impl Rows<'_> {
    /// Its token, unless it is closed.
    pub(crate) fn invitation(&self) -> Result<Option<String>> {
        Ok(self.all("SELECT token FROM invitations WHERE campaign = ?", [self.campaign], |row| Ok(row.get(0)?))?.pop())
    }

    pub(crate) fn set_invitation(&self, token: Option<&str>) -> Result<()> {
        self.write("DELETE FROM invitations WHERE campaign = ? AND token IS NOT ?", params![self.campaign, token])?;
        let insert =
            |token| self.write("INSERT OR IGNORE INTO invitations VALUES (?, ?)", params![self.campaign, token]);
        token.map_or(Ok(()), insert)
    }

    /// Whether it opens anything, or once did.
    pub(crate) fn has_been_a_link(&self, token: &str) -> Result<bool> {
        self.look(|db| Ok(find_link(db, token)?.is_some() || is_former_seat(db, token)? || is_dead_link(db, token)?))
    }

    /// Whoever takes this name next does not get the link of a player whose joining was undone.
    pub(crate) fn forget_former_seat(&self, name: &str) -> Result<()> {
        self.write("DELETE FROM former_seats WHERE campaign = ? AND commander = ?", params![self.campaign, name])
    }
}
