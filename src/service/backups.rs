//! Backing everything up, and restoring it.

use std::path::PathBuf;

use galloper_view::names;
use jiff::SignedDuration;

use super::Club;
use crate::error::Result;
use crate::store::backups::{self, Backup};
use crate::store::host;

const EVERY: SignedDuration = SignedDuration::from_hours(6);

impl Club {
    pub fn backups(&self) -> Vec<Backup> {
        backups::all(self.folder())
    }

    pub fn backups_folder(&self) -> PathBuf {
        backups::folder(self.folder())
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

    /// Puts every campaign back as it was. The present is backed up first, and that backup's name is returned. The host
    /// keeps his link and his settings.
    pub fn restore(&self, asked: &str) -> Result<String> {
        let all = self.backups();
        let chosen = &all[names::find("backup", asked, all.iter().map(|backup| backup.name.as_str()).enumerate())?];
        let backup = backups::open(chosen)?;
        let (token, (settings, watch), undoing) =
            (self.host_token()?, self.hosting()?, backups::make(self.folder(), self.now())?);

        // To its players, the time since then is as if the server had been off.
        let watch = host::Watch { last: Some(chosen.made), ..watch };
        self.db.alone(|db| {
            backups::restore(db, &backup)?;
            host::save(db, &settings, &watch)?;
            host::set_token(db, &token)
        })?;
        Ok(undoing)
    }
}
