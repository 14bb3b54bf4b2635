//! Whole copies of the campaigns' file, in a folder beside it.

use std::io::Read;
use std::path::{Path, PathBuf};

use galloper_view::refuse;
use jiff::{SignedDuration, Timestamp};
use rusqlite::{Connection, OpenFlags};
use tempfile::TempDir;

use super::backup_list::{Backup, STAMP, all, folder};
use super::files::{self, FILE};
use super::migrations::{self, LATEST};
use super::opening::{ENDINGS, connect, create, damage, diagnosed};
use crate::error::{Error, Result};

const LOCK: &str = "backups";
const LATEST_KEPT: usize = 8;
/// Besides those, the first of each of so many days and weeks is kept.
const PERIODS_KEPT: [(SignedDuration, usize); 2] =
    [(SignedDuration::from_hours(24), 7), (SignedDuration::from_hours(24 * 7), 8)];

/// It reads on a connection of its own, so play goes on meanwhile. A copy has its name only once it is whole.
pub fn make(data: &Path, now: Timestamp) -> Result<String> {
    let (_held, failed) = (files::hold(data, LOCK)?, || Error::io("The backup could not be written"));
    let made = all(data).first().map_or(now, |latest| now.max(latest.made + SignedDuration::from_secs(1)));
    let name = made.strftime(STAMP).to_string();
    files::make_folder(&folder(data))?;
    let copy = tempfile::NamedTempFile::new_in(folder(data)).map_err(failed())?;
    let copied = connect(data).and_then(|db| Ok(db.execute("VACUUM INTO ?", [copy.path().to_string_lossy()])?));
    diagnosed(data, copied)?;
    copy.as_file().sync_all().map_err(failed())?;
    copy.persist(folder(data).join(format!("{name}.sqlite"))).map_err(|fault| failed()(fault.error))?;
    Ok(name)
}

pub fn thin_out(data: &Path) -> Result<()> {
    let (_held, all) = (files::hold(data, LOCK)?, all(data));
    let mut kept: Vec<&Backup> = all.iter().take(LATEST_KEPT).collect();
    for (period, count) in PERIODS_KEPT {
        let alike = all.chunk_by(|a, b| a.made.as_second() / period.as_secs() == b.made.as_second() / period.as_secs());
        kept.extend(alike.take(count).filter_map(<[_]>::last));
    }
    let mut spare = all.iter().filter(|backup| kept.iter().all(|own| own.name != backup.name));
    spare
        .try_for_each(|backup| std::fs::remove_file(&backup.path))
        .map_err(Error::io("An old backup could not be removed"))
}

/// Refuses a backup that is not whole, or that this release cannot read.
pub fn check(backup: &Backup) -> Result<()> {
    let open = || Connection::open_with_flags(&backup.path, OpenFlags::SQLITE_OPEN_READ_ONLY);
    let version = migrations::version(&open()?).unwrap_or(0);
    if version == 0 || damage(open()).is_some() {
        refuse!("The backup {} is damaged, so nothing was changed; choose another.", backup.name);
    }
    if version > LATEST {
        refuse!("The backup {} was made by a newer Galloper; install the latest release to restore it.", backup.name);
    }
    Ok(())
}

/// A data folder of its own with a copy of the backup in it, which is gone when it is dropped.
pub fn working_copy(data: &Path, backup: &Backup) -> Result<TempDir> {
    let failed = || Error::io("The backup could not be copied");
    let copy = TempDir::new_in(folder(data)).map_err(failed())?;
    std::fs::copy(&backup.path, copy.path().join(FILE)).map_err(failed())?;
    // What was waiting then has been sent since.
    Connection::open(copy.path().join(FILE))?.execute("DELETE FROM outbox", [])?;
    Ok(copy)
}

/// Copies a damaged file and its log to where nothing will write to them. Returns where that is, unless it is missing.
pub fn keep_damaged(data: &Path, now: Timestamp) -> Result<Option<PathBuf>> {
    let name = format!("damaged-{}.sqlite", now.strftime(STAMP));
    for ending in ["", "-wal"] {
        let Ok(mut file) = std::fs::File::open(data.join(format!("{FILE}{ending}"))) else { continue };
        let mut bytes = Vec::new();
        let read = file.read_to_end(&mut bytes);
        // There, closing any handle of it would let go of the locks that SQLite holds on it for this whole process.
        if cfg!(unix) {
            std::mem::forget(file);
        }
        read.and_then(|_| files::write_private(&data.join(format!("{name}{ending}")), &bytes))
            .map_err(Error::io("The damaged file could not be kept, so nothing was changed"))?;
    }
    Ok(Some(data.join(name)).filter(|kept| kept.exists()))
}

/// Keeps a file that cannot even be opened, and puts an empty one in its place.
pub fn set_aside(data: &Path, now: Timestamp) -> Result<Option<PathBuf>> {
    let alone = files::lock(data, files::OPEN)?;
    if alone.try_lock().is_err() {
        refuse!("Galloper still has the damaged file open, so nothing was changed. Stop it, and try again.");
    }
    let kept = keep_damaged(data, now)?;
    for file in ENDINGS.map(|ending| data.join(format!("{FILE}{ending}"))).iter().rev().filter(|file| file.exists()) {
        std::fs::remove_file(file).map_err(Error::io("The damaged file could not be taken away"))?;
    }
    create(data).map(|()| kept)
}

/// Makes `db` the same as `backup`, in one transaction.
pub fn restore(db: &mut Connection, backup: &Connection) -> Result<()> {
    if !matches!(rusqlite::backup::Backup::new(backup, db)?.step(-1)?, rusqlite::backup::StepResult::Done) {
        refuse!("The campaigns are in use by another command, so nothing was changed; try again.");
    }
    Ok(())
}
