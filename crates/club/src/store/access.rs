//! How one command reads and writes. What it writes is gathered while the rules run, and committed in one piece.

use std::borrow::Cow;
use std::cell::RefCell;

use rusqlite::types::{ToSqlOutput, Value};
use rusqlite::{Connection, ToSql};

use super::Database;
use crate::error::Result;

#[derive(Clone, Copy)]
pub struct Access<'a> {
    pub(crate) db: &'a Connection,
    /// Where what is written waits for its commit. With none, it goes straight to `db`.
    change: Option<&'a Change<'a>>,
}

struct Change<'a> {
    database: &'a Database,
    writes: RefCell<Vec<Write>>,
}

struct Write {
    sql: Cow<'static, str>,
    values: Vec<Value>,
}

fn apply(db: &Connection, writes: &[Write]) -> Result<()> {
    for Write { sql, values } in writes {
        db.prepare_cached(sql)?.execute(rusqlite::params_from_iter(values))?;
    }
    Ok(())
}

impl Database {
    /// Has the thing with this name to itself while `work` runs, and then commits what that wrote.
    pub fn change<T>(&self, name: impl std::fmt::Display, work: impl FnOnce(Access) -> Result<T>) -> Result<T> {
        let (_held, change) = (self.hold(name)?, Change { database: self, writes: RefCell::default() });
        let result = self.with_reader(|db| work(Access { db, change: Some(&change) }))?;
        let writes = change.writes.into_inner();
        self.write(|db| apply(db, &writes)).map(|()| result)
    }
}

impl<'a> Access<'a> {
    pub(crate) fn direct(db: &'a Connection) -> Self {
        Self { db, change: None }
    }

    /// Every row of a query. A row's JSON may be damaged, so reading one can fail in more ways than SQLite's.
    pub(super) fn all<T>(
        &self,
        sql: &str,
        params: impl rusqlite::Params,
        read: impl Fn(&rusqlite::Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.look(|db| db.prepare_cached(sql)?.query_and_then(params, read)?.collect())
    }

    /// How much this command has written, for [`forget_from`](Self::forget_from).
    pub(crate) fn mark(&self) -> usize {
        self.change.map_or(0, |change| change.writes.borrow().len())
    }

    pub(crate) fn forget_from(&self, mark: usize) {
        self.change.into_iter().for_each(|change| change.writes.borrow_mut().truncate(mark));
    }

    /// Reads the file with all that this command has written.
    pub(super) fn look<T>(&self, look: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        match self.change.filter(|_| self.mark() > 0) {
            Some(change) => change.ahead(look),
            None => look(self.db),
        }
    }

    pub(super) fn write(&self, sql: impl Into<Cow<'static, str>>, values: &[&dyn ToSql]) -> Result<()> {
        match self.change {
            Some(change) => change.add(sql.into(), values),
            None => Ok(self.db.prepare_cached(&sql.into())?.execute(values).map(drop)?),
        }
    }
}

impl Change<'_> {
    fn add(&self, sql: Cow<'static, str>, values: &[&dyn ToSql]) -> Result<()> {
        let owned = |value: &&dyn ToSql| match value.to_sql()? {
            ToSqlOutput::Owned(value) => Ok(value),
            ToSqlOutput::Borrowed(value) => Ok(Value::try_from(value).map_err(rusqlite::Error::from)?),
            other => unreachable!("only plain values are stored, and not {other:?}"),
        };
        let values = values.iter().map(owned).collect::<Result<_>>()?;
        self.writes.borrow_mut().push(Write { sql, values });
        Ok(())
    }

    /// Looks at the file as it will be after this change. What has been gathered is written for that, and rolled back.
    fn ahead<T>(&self, look: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.database.alone(|db| {
            let trial = db.transaction()?;
            apply(&trial, &self.writes.borrow())?;
            look(&trial)
        })
    }
}

/// One campaign's rows, as one command sees them. Only the methods that read are open to a front end.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    pub(crate) access: Access<'a>,
    pub(crate) campaign: i64,
    /// When the command began.
    pub(crate) now: jiff::Timestamp,
}

impl<'a> std::ops::Deref for Rows<'a> {
    type Target = Access<'a>;

    fn deref(&self) -> &Access<'a> {
        &self.access
    }
}

impl Rows<'_> {
    /// The time as it is kept and shown.
    pub(super) fn stamp(&self) -> String {
        format!("{:.0}", self.now)
    }
}
