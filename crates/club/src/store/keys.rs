//! Whose links open a campaign. They are noted beside the backups whenever one is replaced or revoked, so that restoring
//! an older backup revives none of them, even if the campaigns' file can no longer be read.

use std::path::{Path, PathBuf};

use galloper_view::Name;
use serde::{Deserialize, Serialize};

use super::{SeatRecord, backup_list, files};
use crate::error::{Error, Result};
use crate::settings::Contact;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LinkTokens {
    pub umpire: String,
    pub gazette: String,
    /// Unless it is closed.
    pub invitation: Option<String>,
    /// Each one's name and token.
    pub co_umpires: Vec<(String, String)>,
    pub seats: Vec<(Name, SeatRecord)>,
    /// Where the desk's link is sent.
    pub umpires_contact: Contact,
}

/// A campaign's id may be used again once it has been deleted, but not by one that was `created` at the same time.
fn path(data: &Path, campaign: i64, created: &str) -> PathBuf {
    backup_list::folder(data).join("links").join(format!("{campaign}-{}.json", created.replace(':', "")))
}

impl LinkTokens {
    pub fn note(&self, data: &Path, campaign: i64, created: &str) -> Result<()> {
        files::make_folder(&backup_list::folder(data).join("links"))?;
        files::write_private(&path(data, campaign, created), &serde_json::to_vec(self)?)
            .map_err(Error::io("The new link could not be noted beside the backups"))
    }

    pub fn noted(data: &Path, campaign: i64, created: &str) -> Option<Self> {
        serde_json::from_slice(&std::fs::read(path(data, campaign, created)).ok()?).ok()
    }
}
