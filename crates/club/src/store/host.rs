//! The one row that is about this Galloper and no campaign.

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension};
use serde::{Deserialize, Serialize};

use super::{from_json, new_token};
use crate::error::Result;
use crate::settings::Hosting;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ServerState {
    /// Where the server last listened, on this computer and on its network.
    pub local: Option<String>,
    pub on_the_network: Option<String>,
    /// The address there that players were last sent.
    pub last_on_the_network: Option<String>,
    /// When the clock last looked.
    pub last: Option<Timestamp>,
    /// The start and end of the last long while for which it did not.
    pub outage: Option<(Timestamp, Timestamp)>,
}

pub fn find_token(db: &Connection) -> Result<Option<String>> {
    Ok(db.query_one("SELECT token FROM host", [], |row| row.get(0)).optional()?)
}

/// It is made when it is first asked for.
pub fn token(db: &Connection) -> Result<String> {
    db.execute("INSERT INTO host (token) SELECT ? WHERE NOT EXISTS (SELECT 1 FROM host)", [new_token()?])?;
    Ok(find_token(db)?.unwrap_or_default())
}

pub fn set_token(db: &Connection, new: &str) -> Result<String> {
    db.execute("UPDATE host SET token = ?", [new])?;
    token(db)
}

pub fn load(db: &Connection) -> Result<(Hosting, ServerState)> {
    let mut query = db.prepare_cached("SELECT settings, watch FROM host")?;
    let mut rows = query.query_and_then([], |row| Ok((from_json(row, "settings")?, from_json(row, "watch")?)))?;
    rows.next().unwrap_or(Ok(Default::default()))
}

pub fn save(db: &Connection, settings: &Hosting, state: &ServerState) -> Result<()> {
    token(db)?;
    let values = [serde_json::to_string(settings)?, serde_json::to_string(state)?];
    Ok(db.execute("UPDATE host SET settings = ?, watch = ?", values).map(drop)?)
}

/// What a link begins with: the public address, or else the furthest-reaching at which the server has listened.
pub fn origin(db: &Connection) -> Result<Option<String>> {
    let (settings, state) = load(db)?;
    Ok(Some(settings.address).filter(|address| !address.is_empty()).or(state.on_the_network).or(state.local))
}
