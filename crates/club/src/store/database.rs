//! The connections that all threads share: one that writes, and as many as are reading at once. No rule is run on the
//! one that writes.
//!
//! Waiting for the disk is much of the cost of a change, so changes that come together share one commit. Each is whole
//! or undone by itself, and nobody hears of any of them until that commit is done.

use std::collections::HashMap;
use std::fs::File;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use galloper_view::refuse;
use rusqlite::{Connection, ffi};

use super::files::{self, FILE, OPEN};
use super::opening::{self, diagnosed};
use super::{backup_list, backups, migrations};
use crate::error::{Error, Result};

/// Each of those who wait for one campaign takes up a thread, and there must be threads left for the others.
const MOST_WAITING: usize = 64;
const MOST_IDLE_READERS: usize = 8;

pub struct Database {
    writer: Mutex<Writer>,
    /// How many changes are waiting for the writer. The last of them commits for all.
    queued: AtomicUsize,
    /// Those that are not in use.
    readers: Mutex<Vec<Connection>>,
    /// For each lock, shared by those who are waiting for it.
    waiting: Mutex<HashMap<String, Arc<()>>>,
    folder: PathBuf,
    _open: File,
}

struct Writer {
    db: Connection,
    /// That of the open transaction.
    ending: Option<Ending>,
}

/// Where the changes in a transaction will learn how it ended.
type Ending = Arc<OnceLock<Result<(), ffi::Error>>>;

/// A panic rolls its work back, so a connection is still sound after one.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes the file or brings it up to date, if need be. An older one is backed up first.
fn open_file(data: &Path) -> Result<Connection> {
    if !data.join(FILE).exists() && backup_list::all(data).is_empty() {
        opening::create(data)?;
    }
    opening::check_it_is_there(data)?;
    opening::ENDINGS.iter().for_each(|ending| files::keep_private(&data.join(format!("{FILE}{ending}"))));
    files::keep_private(&backup_list::folder(data));
    let mut db = opening::connect(data)?;
    match migrations::version(&db)? {
        0 => return Err(opening::damaged(data, "it has no campaigns' tables")),
        version if version < migrations::LATEST => drop(backups::make(data, jiff::Timestamp::now())?),
        _ => {}
    }
    migrations::migrate(&mut db, migrations::LATEST)?;
    Ok(db)
}

impl Database {
    pub fn open(folder: &Path) -> Result<Self> {
        files::make_folder(folder)?;
        let open = files::lock(folder, OPEN)?;
        open.lock_shared().map_err(Error::io("The campaigns could not be locked"))?;
        let writer = Mutex::new(Writer { db: diagnosed(folder, open_file(folder))?, ending: None });
        let (queued, readers, waiting) = Default::default();
        Ok(Self { writer, queued, readers, waiting, folder: folder.into(), _open: open })
    }

    /// Reads the whole file, and refuses it if it is damaged.
    pub fn examine(&self) -> Result<()> {
        opening::examine(&self.folder)
    }

    /// Whether the file is missing or empty.
    pub fn is_gone(&self) -> bool {
        opening::check_it_is_there(&self.folder).is_err()
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// `look` sees all as it was at one moment, and neither waits for other work nor holds it up.
    pub fn read<T>(&self, look: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.with_reader(|db| {
            db.prepare_cached("BEGIN")?.execute([])?;
            let result = look(db);
            db.prepare_cached("ROLLBACK")?.execute([])?;
            result
        })
    }

    /// Lends a connection that only reads, with no transaction open on it: a long one would let the log grow.
    pub(super) fn with_reader<T>(&self, look: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let idle = lock(&self.readers).pop();
        let db = diagnosed(&self.folder, idle.map_or_else(|| self.new_reader(), Ok))?;
        let result = look(&db);
        let mut idle = lock(&self.readers);
        if db.is_autocommit() && idle.len() < MOST_IDLE_READERS {
            idle.push(db);
        }
        drop(idle);
        diagnosed(&self.folder, result)
    }

    /// Waits until no other thread or process is changing the thing with this name, and keeps them from it for as long
    /// as the file is open.
    pub fn hold(&self, name: impl std::fmt::Display) -> Result<File> {
        let name = name.to_string();
        let place = lock(&self.waiting).entry(name.clone()).or_default().clone();
        if Arc::strong_count(&place) > MOST_WAITING {
            refuse!("This campaign is busy, so that was not done. Wait a few seconds, and try again.");
        }
        files::hold(&self.folder, name)
    }

    pub fn is_held(&self, name: impl std::fmt::Display) -> Result<bool> {
        Ok(files::lock(&self.folder, name)?.try_lock().is_err())
    }

    fn new_reader(&self) -> Result<Connection> {
        let db = opening::connect(&self.folder)?;
        // Any change empties its cache, so a large one would be wasted.
        db.execute_batch("PRAGMA query_only = ON; PRAGMA cache_size = 100")?;
        Ok(db)
    }

    /// Lends the writer with no transaction open on it.
    pub fn alone<T>(&self, work: impl FnOnce(&mut Connection) -> Result<T>) -> Result<T> {
        let mut writer = lock(&self.writer);
        writer.commit();
        work(&mut writer.db)
    }

    /// Whatever this returns is on disk, and whatever fails has changed nothing.
    pub fn write<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        opening::check_it_is_there(&self.folder)?;
        self.queued.fetch_add(1, Ordering::SeqCst);
        let (outcome, ending) = diagnosed(&self.folder, self.take_in(work))?;
        let committed = ending.wait().map_err(|code| rusqlite::Error::SqliteFailure(code, None));
        let result = outcome.unwrap_or_else(|panic| resume_unwind(panic));
        diagnosed(&self.folder, result.and_then(|result| Ok(committed.map(|()| result)?)))
    }

    /// Does `work` in the open transaction or in a new one, and commits that unless another change is waiting.
    fn take_in<T>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T>,
    ) -> Result<(std::thread::Result<Result<T>>, Ending)> {
        let mut writer = lock(&self.writer);
        self.queued.fetch_sub(1, Ordering::SeqCst);
        if writer.ending.is_none() {
            writer.db.execute_batch("BEGIN IMMEDIATE")?;
        }
        let ending = writer.ending.get_or_insert_default().clone();
        let outcome = catch_unwind(AssertUnwindSafe(|| writer.attempt(work)));
        if writer.db.is_autocommit() {
            // Some faults make SQLite give the whole transaction up.
            let is_full = matches!(outcome, Ok(Err(Error::DiskFull)));
            writer.end(Err(ffi::Error::new(if is_full { ffi::SQLITE_FULL } else { ffi::SQLITE_ABORT })));
        } else if self.queued.load(Ordering::SeqCst) == 0 {
            writer.commit();
        }
        Ok((outcome, ending))
    }
}

impl Writer {
    fn attempt<T>(&mut self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let savepoint = self.db.savepoint()?;
        let result = work(&savepoint)?;
        savepoint.commit()?;
        Ok(result)
    }

    fn commit(&mut self) {
        if self.ending.is_some() {
            let committed = self.db.execute_batch("COMMIT");
            if !self.db.is_autocommit() {
                let _ = self.db.execute_batch("ROLLBACK");
            }
            self.end(
                committed.map_err(|error| error.sqlite_error().copied().unwrap_or(ffi::Error::new(ffi::SQLITE_ABORT))),
            );
        }
    }

    fn end(&mut self, how: Result<(), ffi::Error>) {
        if let Some(ending) = self.ending.take() {
            let _ = ending.set(how);
        }
    }
}
