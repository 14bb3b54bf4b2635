//! What one command is going to write. It is gathered while the rules run, and committed in one piece.

use std::borrow::Cow;
use std::cell::RefCell;

use rusqlite::types::{ToSqlOutput, Value};
use rusqlite::{Connection, ToSql};

use super::Database;
use crate::error::Result;

pub struct Change<'a> {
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

impl<'a> Change<'a> {
    pub fn new(database: &'a Database) -> Self {
        Self { database, writes: RefCell::default() }
    }

    pub(super) fn add(&self, sql: Cow<'static, str>, values: &[&dyn ToSql]) -> Result<()> {
        let owned = |value: &&dyn ToSql| match value.to_sql()? {
            ToSqlOutput::Owned(value) => Ok(value),
            ToSqlOutput::Borrowed(value) => Ok(Value::try_from(value).map_err(rusqlite::Error::from)?),
            other => unreachable!("only plain values are stored, and not {other:?}"),
        };
        let values = values.iter().map(owned).collect::<Result<_>>()?;
        self.writes.borrow_mut().push(Write { sql, values });
        Ok(())
    }

    pub(super) fn mark(&self) -> usize {
        self.writes.borrow().len()
    }

    pub(super) fn forget_from(&self, mark: usize) {
        self.writes.borrow_mut().truncate(mark);
    }

    /// Looks at the file as it will be after this change. What has been gathered is written for that, and rolled back.
    pub(super) fn ahead<T>(&self, look: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.database.alone(|db| {
            let trial = db.transaction()?;
            apply(&trial, &self.writes.borrow())?;
            look(&trial)
        })
    }

    /// `check` is run first, in the same transaction, and can call it off.
    pub fn commit(&self, check: impl FnOnce(&Connection) -> Result<()> + Send) -> Result<()> {
        let writes = self.writes.take();
        self.database.write(|db| check(db).and_then(|()| apply(db, &writes)))
    }
}
