//! Whether an address leads to this Galloper, and not to nothing or to somebody else's.

use galloper_view::refuse;

use super::Club;
use crate::error::Result;
use crate::notices;
use crate::settings::{Settings, links};

impl Club {
    /// What this Galloper answers with when it is tried. It gives no link away.
    pub fn mark(&self) -> Result<String> {
        Ok(crate::digest(&format!("the mark of {}", self.host_token()?)))
    }

    fn try_address(&self, address: &str) -> Result<()> {
        let answer = notices::agent(address).get(format!("{address}{}", links::REACHED)).call();
        let page = answer.and_then(|mut answer| answer.body_mut().read_to_string());
        match page {
            Ok(page) if page.contains(&self.mark()?) => Ok(()),
            Ok(_) => refuse!(
                "Something answers at {address}, but it is not this Galloper; check where your tunnel or proxy leads."
            ),
            Err(error) => {
                refuse!("Nothing answers at {address} ({error}); check that your tunnel or proxy is running.")
            }
        }
    }

    /// Tries the public address as these `changes` would leave it, since saving a new one sends it to every player.
    pub fn test_address(&self, changes: &[(String, String)]) -> Result<String> {
        let address = self.hosting()?.0.with(changes)?.address;
        if address.is_empty() {
            refuse!("There is no public address to test; give one first.");
        }
        self.try_address(&address).map(|()| format!("Galloper answers at {address}."))
    }

    /// The host's link, if a server has these campaigns open.
    pub fn link_if_running(&self) -> Result<Option<String>> {
        let (local, path) = (self.hosting()?.1.local, links::host(&self.host_token()?));
        Ok(local.filter(|address| self.try_address(address).is_ok()).map(|address| address + &path))
    }
}
