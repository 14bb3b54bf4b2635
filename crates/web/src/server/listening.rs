//! What the server and the rescue page both need in order to listen.

use std::net::SocketAddr;
use std::time::Duration;

use galloper_club::{Error, Result};
use tokio::net::TcpListener;
use tokio::runtime::Runtime;

/// Far more than may wait for one campaign.
const WORKERS: usize = 256;
/// A worker that has had nothing to do for so long stops, and gives its memory back.
const IDLE: Duration = Duration::from_secs(1);

pub fn runtime() -> Result<Runtime> {
    let mut builder = tokio::runtime::Builder::new_current_thread();
    builder.enable_all().max_blocking_threads(WORKERS).thread_keep_alive(IDLE);
    builder.build().map_err(Error::io("The server could not start"))
}

/// Returns the listener, and its address as this computer reaches it.
pub async fn listen(address: SocketAddr) -> Result<(TcpListener, SocketAddr)> {
    let refused = || {
        Error::io(format!(
            "Galloper could not listen on {address}. Close whatever else uses that port, or choose another with `galloper serve --listen`"
        ))
    };
    let listener = TcpListener::bind(address).await.map_err(refused())?;
    let bound = listener.local_addr().map_err(refused())?;
    Ok((listener, if bound.ip().is_unspecified() { SocketAddr::from(([127, 0, 0, 1], bound.port())) } else { bound }))
}

pub fn show_link(link: &str, opens_browser: bool) {
    eprintln!(
        "Galloper is running. Leave this window open while it is wanted; closing it, or Ctrl-C, stops it and loses nothing."
    );
    eprintln!("Open this link, and keep it to yourself:");
    println!("{link}");
    if opens_browser {
        open_browser(link);
    }
}

pub fn open_browser(link: &str) {
    if open::that_detached(link).is_err() {
        eprintln!("No browser could be opened for you.");
    }
}
