//! The web app. Pages are made on the server and work as plain forms; the scripts only make them nicer.

mod amend;
mod assets;
mod battle;
mod battlefield;
pub mod commander;
mod desk;
mod editor;
mod gazette;
mod host;
pub mod links;
mod log;
mod messages;
mod muster;
mod parts;
mod routes;
mod rules;
mod seats;
mod upload;
mod visit;

use std::net::SocketAddr;
use std::sync::Arc;

pub use visit::Visit;

use crate::error::{Error, Result};
use crate::service::Club;

pub const USUAL_ADDRESS: &str = "127.0.0.1:8642";

/// One connection serves every request in turn, so more threads than this would only wait.
const WORKERS: usize = 4;

/// Serves until it is stopped. Every command is on disk before it is answered, so it can be stopped in any way.
pub fn serve(club: Club, address: SocketAddr) -> Result<()> {
    let host_token = club.host_token()?;
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_io().enable_time().max_blocking_threads(WORKERS).build();
    runtime.map_err(Error::io("The server could not start"))?.block_on(async {
        let refused = || {
            Error::io(format!(
                "Galloper could not listen on {address}; if it is not running already, try another with --listen"
            ))
        };
        let listener = tokio::net::TcpListener::bind(address).await.map_err(refused())?;
        let mut reachable = listener.local_addr().map_err(refused())?;
        if reachable.ip().is_unspecified() {
            reachable.set_ip([127, 0, 0, 1].into());
        }
        club.set_address(&format!("http://{reachable}"))?;
        eprintln!("Galloper is running; Ctrl-C stops it. Open this link, and keep it to yourself:");
        println!("http://{reachable}{}", links::host(&host_token));
        axum::serve(listener, routes::router(Arc::new(club))).await.map_err(Error::io("The server stopped"))
    })
}
