//! Deflates what is large and seldom read.

use std::borrow::Cow;
use std::io::{Read, Write};
use std::sync::{Arc, Mutex, PoisonError};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use galloper_engine::{Game, Setup, State};
use rusqlite::types::ValueRef;

use crate::error::{Error, Result};

const SETUPS_KEPT: usize = 8;

pub fn pack(text: &str) -> Vec<u8> {
    let mut packer = DeflateEncoder::new(Vec::new(), Compression::new(4));
    packer.write_all(text.as_bytes()).and_then(|()| packer.finish()).expect("a vector takes any write")
}

pub fn pack_json(value: &impl serde::Serialize) -> Result<Vec<u8>> {
    Ok(pack(&serde_json::to_string(value)?))
}

/// What is in a column of text, packed or not.
pub fn text(cell: ValueRef<'_>) -> Result<Option<Cow<'_, str>>> {
    let ValueRef::Blob(packed) = cell else { return Ok(cell.as_str().ok().map(Cow::Borrowed)) };
    let mut text = String::new();
    DeflateDecoder::new(packed).read_to_string(&mut text).map_err(Error::io("The campaign is damaged"))?;
    Ok(Some(text.into()))
}

/// The game in a row that has a setup and a state.
pub fn game(row: &rusqlite::Row) -> Result<Game> {
    let state = text(row.get_ref("state")?)?.unwrap_or_default();
    Ok(Game::resume(setup(row)?, State::from_json(&state)?))
}

/// A row's rules and map. Reading them would be most of the cost of opening a campaign, so the latest are kept.
pub fn setup(row: &rusqlite::Row) -> Result<Arc<Setup>> {
    static KEPT: Mutex<Vec<(Vec<u8>, Arc<Setup>)>> = Mutex::new(Vec::new());
    let packed = row.get_ref("setup")?.as_bytes().unwrap_or_default();
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let entry = match kept.iter().position(|(own, _)| own == packed) {
        Some(index) => kept.remove(index),
        None => (packed.to_vec(), from_json(row, "setup")?),
    };
    kept.truncate(SETUPS_KEPT - 1);
    kept.insert(0, entry);
    Ok(kept[0].1.clone())
}

/// A column of JSON, which may be packed, or null.
pub fn from_json<T: serde::de::DeserializeOwned>(row: &rusqlite::Row, column: &str) -> Result<T> {
    Ok(serde_json::from_str(text(row.get_ref(column)?)?.as_deref().unwrap_or("null"))?)
}
