//! Whole copies of the campaigns' file, in a folder beside it.

use std::path::{Path, PathBuf};

use galloper_view::refuse;
use jiff::{SignedDuration, Timestamp};
use rusqlite::{Connection, OpenFlags};

use super::FILE;
use super::migrations::{LATEST, migrate};
use crate::error::{Error, Result};

const STAMP: &str = "%Y-%m-%d-%H%M%S";
const LATEST_KEPT: usize = 8;
/// Besides those, the first of each of so many days and weeks is kept.
const PERIODS_KEPT: [(SignedDuration, usize); 2] =
    [(SignedDuration::from_hours(24), 7), (SignedDuration::from_hours(24 * 7), 8)];

#[derive(Clone, Debug)]
pub struct Backup {
    /// When it was made, in UTC, as in 2026-03-01-180000.
    pub name: String,
    pub made: Timestamp,
    pub path: PathBuf,
    pub bytes: u64,
}

pub fn folder(data: &Path) -> PathBuf {
    data.join("backups")
}

/// Latest first.
pub fn all(data: &Path) -> Vec<Backup> {
    let read = |entry: std::fs::DirEntry| {
        let name = entry.file_name().to_str()?.strip_suffix(".sqlite")?.to_owned();
        let made = jiff::civil::DateTime::strptime(STAMP, &name)
            .ok()?
            .to_zoned_datetime(jiff::tz::TimeZone::UTC)
            .ok()?
            .timestamp();
        Some(Backup { name, made, path: entry.path(), bytes: entry.metadata().ok()?.len() })
    };
    let mut all: Vec<Backup> =
        std::fs::read_dir(folder(data)).into_iter().flatten().flatten().filter_map(read).collect();
    all.sort_by_key(|backup| std::cmp::Reverse(backup.made));
    all
}

/// It reads on a connection of its own, so play goes on meanwhile. A copy has its name only once it is whole.
pub fn make(data: &Path, now: Timestamp) -> Result<String> {
    let name = all(data)
        .first()
        .map_or(now, |latest| now.max(latest.made + SignedDuration::from_secs(1)))
        .strftime(STAMP)
        .to_string();
    let [partial, whole] = ["partial", "sqlite"].map(|ending| folder(data).join(format!("{name}.{ending}")));
    let failed = || Error::io("The backup could not be written");
    std::fs::create_dir_all(folder(data)).map_err(failed())?;
    let copied =
        Connection::open(data.join(FILE)).and_then(|db| db.execute("VACUUM INTO ?", [partial.to_string_lossy()]));
    let named = copied.map_err(Error::from).and_then(|_| {
        std::fs::File::options()
            .write(true)
            .open(&partial)
            .and_then(|file| file.sync_all())
            .and_then(|()| std::fs::rename(&partial, whole))
            .map_err(failed())
    });
    let _ = std::fs::remove_file(partial);
    named.map(|()| name)
}

pub fn thin_out(data: &Path) -> Result<()> {
    let all = all(data);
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

/// Opens a backup, if it is whole and this release can read it.
pub fn open(backup: &Backup) -> Result<Connection> {
    let db = Connection::open_with_flags(&backup.path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    let version = db.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0)).unwrap_or(0);
    if version == 0
        || db.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0)).ok().as_deref() != Some("ok")
    {
        refuse!("The backup {} is damaged, so nothing was changed; choose another.", backup.name);
    }
    if version as usize > LATEST {
        refuse!("The backup {} was made by a newer Galloper; install the latest release to restore it.", backup.name);
    }
    Ok(db)
}

/// Puts everything back as it was in `backup`, in one transaction.
pub fn restore(db: &mut Connection, backup: &Connection) -> Result<()> {
    if !matches!(rusqlite::backup::Backup::new(backup, db)?.step(-1)?, rusqlite::backup::StepResult::Done) {
        refuse!("The campaigns are in use by another command, so nothing was changed; try again.");
    }
    migrate(db, LATEST)?;
    // What was waiting then has been sent since.
    db.execute("DELETE FROM outbox", [])?;
    Ok(())
}
