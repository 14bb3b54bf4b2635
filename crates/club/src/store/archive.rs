//! A whole campaign as one JSON file: its rows, table by table, under the version of the schema that they fit.
//!
//! An older file is read into a database of its own version and migrated there, so exports need no migrations of
//! their own.

use std::collections::BTreeMap;

use galloper_view::names::fold;
use galloper_view::{Refusal, refuse};
use jiff::Timestamp;
use rusqlite::Connection;
use rusqlite::types::{Value as Cell, ValueRef};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::migrations::{LATEST, migrate};
use super::{Access, Rows, campaigns, new_token, packing};
use crate::error::Result;

const FORMAT: &str = "galloper campaign";

/// Parents come before the rows that refer to them.
const TABLES: &[&str] = &[
    "campaigns",
    "revisions",
    "states",
    "seats",
    "former_seats",
    "clocks",
    "co_umpires",
    "invitations",
    "journal",
    "checkpoints",
    "dispatches",
    "gazette",
    "pictures",
    "photographs",
    "replies",
    "games",
    "battle_stories",
];

type Table = Vec<BTreeMap<String, Value>>;

#[derive(Serialize, Deserialize)]
struct Archive {
    format: String,
    version: usize,
    /// The CRC-32 of `tables` as compact JSON. Whoever edits a file on purpose takes this out.
    checksum: Option<u32>,
    #[serde(default)]
    tables: BTreeMap<String, Table>,
}

fn key_column(table: &str) -> &'static str {
    if table == "campaigns" { "id" } else { "campaign" }
}

fn dump(rows: Rows) -> Result<BTreeMap<String, Table>> {
    let read = |row: &rusqlite::Row| {
        let columns = row.as_ref().column_names().filter(|&name| name != "id" && name != "campaign");
        let cell = |name: &str| match row.get_ref(name)? {
            ValueRef::Integer(number) => Ok((name.to_owned(), Value::from(number))),
            cell => Ok((name.to_owned(), Value::from(packing::text(cell)?))),
        };
        columns.map(cell).collect()
    };
    let table = |name: &str| {
        Ok((
            name.to_owned(),
            rows.all(&format!("SELECT * FROM {name} WHERE {} = ?", key_column(name)), [rows.campaign], read)?,
        ))
    };
    TABLES.iter().copied().map(table).collect()
}

fn restore(rows: Rows, tables: &BTreeMap<String, Table>) -> Result<()> {
    let (db, campaign) = (rows.db, rows.campaign);
    for (name, table) in TABLES.iter().copied().filter_map(|name| Some((name, tables.get(name)?))) {
        // Columns are named by the schema and never by the file, which only supplies their values.
        let mut schema = db.prepare("SELECT name, type = 'BLOB' FROM pragma_table_info(?)")?;
        let columns: Vec<(String, bool)> =
            schema.query_map([name], |row| Ok((row.get(0)?, row.get(1)?)))?.collect::<Result<_, _>>()?;
        let insert = format!("INSERT INTO {name} VALUES ({})", vec!["?"; columns.len()].join(", "));
        for row in table {
            let cell = |(column, is_packed): &(String, bool)| match row.get(column) {
                _ if column == key_column(name) => Cell::Integer(campaign),
                Some(Value::String(text)) if *is_packed => Cell::Blob(packing::pack(text)),
                Some(Value::String(text)) => Cell::Text(text.clone()),
                other => other.and_then(Value::as_i64).map_or(Cell::Null, Cell::Integer),
            };
            let cells: Vec<Cell> = columns.iter().map(cell).collect();
            rows.write(insert.clone(), &cells.iter().map(|cell| cell as _).collect::<Vec<_>>())?;
        }
    }
    Ok(())
}

/// For a co-umpire, his own link takes the place of the umpire's, and the other co-umpires' are left out.
pub fn export(rows: Rows, co_umpire: Option<&str>) -> Result<Vec<u8>> {
    let mut tables = dump(rows)?;
    if let Some(token) = co_umpire {
        tables.insert("co_umpires".into(), Vec::new());
        for campaign in tables.get_mut("campaigns").into_iter().flatten() {
            campaign.insert("umpire_token".into(), token.into());
        }
    }
    let checksum = Some(checksum(&tables)?);
    Ok(serde_json::to_vec(&Archive { format: FORMAT.into(), version: LATEST, checksum, tables })?)
}

fn checksum(tables: &BTreeMap<String, Table>) -> Result<u32> {
    let mut crc = flate2::Crc::new();
    crc.update(&serde_json::to_vec(tables)?);
    Ok(crc.sum())
}

fn only_campaign(db: &Connection) -> Rows<'_> {
    Rows { access: Access::direct(db), campaign: 1, now: Timestamp::UNIX_EPOCH }
}

/// The file's rows in the present schema, once they have been seen to open.
fn up_to_date(archive: &Archive) -> Result<BTreeMap<String, Table>> {
    if archive.checksum.is_some() && archive.checksum != Some(checksum(&archive.tables)?) {
        refuse!("it is not as it was written");
    }
    let mut scratch = Connection::open_in_memory()?;
    migrate(&mut scratch, archive.version)?;
    restore(only_campaign(&scratch), &archive.tables)?;
    migrate(&mut scratch, LATEST)?;
    let rows = only_campaign(&scratch);
    let super::Contents { record, game, .. } = rows.contents()?;
    if record.seats.len() != game.theatre().seats.len() {
        refuse!("its seats do not match its scenario");
    }
    dump(rows)
}

/// Adds the campaign in `file`, under `name` if one is given. Its links are kept, but for any that have
/// been replaced or revoked here. If any is in use here, it is a copy, and all are new.
pub fn import(rows: Rows, file: &[u8], name: Option<&str>) -> Result<()> {
    let Some(archive) = serde_json::from_slice::<Archive>(file).ok().filter(|archive| archive.format == FORMAT) else {
        refuse!("This is not a whole campaign export; make one with `galloper export`, or from the umpire's desk.")
    };
    if archive.version > LATEST {
        refuse!(
            "This export is in format {}, from a newer Galloper; install the latest release to open it.",
            archive.version
        );
    }
    let damaged =
        |error| Refusal(format!("This export is damaged, so nothing was imported; export it again. ({error})"));
    let mut tables = up_to_date(&archive).map_err(damaged)?;
    let mut is_a_copy = false;
    for (_, token) in tables.values().flatten().flatten().filter(|(column, _)| column.ends_with("token")) {
        let token = token.as_str().unwrap_or_default();
        is_a_copy |= campaigns::find_link(rows.db, token)?.is_some() || campaigns::is_former_seat(rows.db, token)?;
        is_a_copy |= super::find_invitation(rows.db, token)?.is_some();
    }
    for row in tables.values_mut().flatten() {
        if let Some(Value::String(old)) = row.get("name") {
            let name = campaigns::free_name(rows.db, name.unwrap_or(old))?;
            row.extend([("folded_name".into(), fold(&name).into()), ("name".into(), name.into())]);
        }
        for (_, token) in row.iter_mut().filter(|(column, _)| column.ends_with("token")) {
            if is_a_copy || campaigns::is_dead_link(rows.db, token.as_str().unwrap_or_default())? {
                *token = new_token()?.into();
            }
        }
    }
    restore(rows, &tables)
}
