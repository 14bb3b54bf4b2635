//! Which backups there are. It can be told even when the campaigns' file cannot be opened.

use std::path::{Path, PathBuf};

use jiff::Timestamp;

pub(super) const STAMP: &str = "%Y-%m-%d-%H%M%S";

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
