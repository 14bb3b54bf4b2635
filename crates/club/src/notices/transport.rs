//! What mail and Discord have in common.

use std::time::Duration;

pub const PATIENCE: Duration = Duration::from_secs(20);

/// Why a notice did not arrive.
#[derive(Debug)]
pub enum SendError {
    /// It may go better another time.
    Failed(String),
    /// The server has asked for this much peace.
    Busy(Duration),
    /// This one will never be taken.
    Refused(String),
    /// Nothing ever will be, at this address.
    Gone(String),
}

impl std::fmt::Display for SendError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Failed(why) | Self::Refused(why) | Self::Gone(why) => f.write_str(why),
            Self::Busy(wait) => write!(f, "Discord asks for a wait of {} seconds.", wait.as_secs() + 1),
        }
    }
}

/// A client for one address, which follows no redirect.
pub fn agent(address: &str) -> ureq::Agent {
    // Only the first of these counts, and it is the same each time.
    #[allow(deprecated, reason = "the other provider is a large C library, which every newcomer would wait to build")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let proxy = ureq::Proxy::try_from_env().filter(|_| address.starts_with("https:"));
    ureq::Agent::config_builder()
        .http_status_as_error(false)
        .max_redirects(0)
        .proxy(proxy)
        .timeout_global(Some(PATIENCE))
        .build()
        .into()
}
