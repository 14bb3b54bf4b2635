//! Backing everything up.

use jiff::SignedDuration;

use super::Club;
use crate::error::Result;
use crate::store::backup_list::{self, Backup};
use crate::store::backups;

const EVERY: SignedDuration = SignedDuration::from_hours(6);

impl Club {
    pub fn backups(&self) -> Vec<Backup> {
        backup_list::all(self.folder())
    }

    /// Returns its name.
    pub fn back_up(&self) -> Result<String> {
        let name = backups::make(self.folder(), self.now())?;
        backups::thin_out(self.folder()).map(|()| name)
    }

    /// Makes one if the last is old, and some campaign has been played since.
    pub fn back_up_if_due(&self) -> Result<()> {
        let last = self.backups().first().map(|backup| backup.made);
        if last.is_none_or(|last| last + EVERY <= self.now())
            && self.db.read(|db| crate::store::is_played_since(db, last))?
        {
            self.back_up()?;
        }
        Ok(())
    }
}
