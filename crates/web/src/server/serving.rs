//! The running server: its listeners, and the clock and the post beside them.

use std::net::{IpAddr, SocketAddr, UdpSocket};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use galloper_club::settings::links;
use galloper_club::{Club, Error, Result};
use tokio::net::TcpListener;

use super::listening::{listen, runtime, show_link};
use super::rescue::rescue;
use super::routes;
use crate::manual::Manual;

/// While one is running a campaign's long turn, another keeps the rest to time.
const CLOCKS: usize = 2;
const BEAT: Duration = Duration::from_secs(1);

/// Serves until it is stopped. Every command is on disk before it is answered, so it can be stopped in any way.
pub fn serve(data: &Path, mut address: SocketAddr, manual: Manual, mut opens_browser: bool) -> Result<()> {
    let club = match Club::open(data).and_then(|club| club.examine().map(|()| club)) {
        Err(damage @ Error::DamagedFile { .. }) => {
            address.set_port(rescue(data, &damage, address, std::mem::take(&mut opens_browser))?);
            Club::open(data)?
        }
        club => club?,
    };
    let (host_token, club) = (club.host_token()?, Arc::new(club));
    runtime()?.block_on(async {
        let ((listener, local), router) = (listen(address).await?, routes::with_manual(club.clone(), manual));
        let bound = SocketAddr::new(address.ip(), local.port());
        club.set_listening(&format!("http://{local}"), None)?;
        show_link(&format!("http://{local}{}", links::host(&host_token)), opens_browser);
        // A mail server that is slow to answer must not make a deadline late.
        (0..CLOCKS).for_each(|_| every_beat(&club, Club::keep_time_where_free));
        every_beat(&club, |club| club.back_up_if_due().map(|()| Vec::new()));
        every_beat(&club, |club| club.deliver().map(|_| Vec::new()));
        tokio::spawn(follow_the_network(club, router.clone(), bound, local));
        axum::serve(listener, router).await.map_err(Error::io("The server stopped"))
    })
}

/// Runs `work` again and again on a thread of its own. A fault is printed once, however long it lasts.
fn every_beat(club: &Arc<Club>, work: fn(&Club) -> Result<Vec<String>>) {
    let (club, mut known) = (club.clone(), Vec::new());
    std::thread::spawn(move || {
        loop {
            let faults = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| work(&club)))
                .unwrap_or(Ok(Vec::new()))
                .unwrap_or_else(|error| vec![error.to_string()]);
            faults.iter().filter(|fault| !known.contains(*fault)).for_each(|fault| eprintln!("{fault}"));
            known = faults;
            std::thread::sleep(BEAT);
        }
    });
}

/// This computer's address on its network. The socket is only asked which way it would send, and sends nothing.
fn own_address() -> Option<IpAddr> {
    let socket = UdpSocket::bind("0.0.0.0:0").ok()?;
    socket.connect("192.0.2.1:9").ok()?;
    Some(socket.local_addr().ok()?.ip()).filter(|ip| !ip.is_loopback())
}

/// Listens on the network too for as long as the host asks, and at whatever address the computer has there.
async fn follow_the_network(club: Arc<Club>, router: Router, bound: SocketAddr, local: SocketAddr) {
    let (mut current, mut stop) = (None, None);
    loop {
        let asking = club.clone();
        let is_asked =
            tokio::task::spawn_blocking(move || asking.hosting().is_ok_and(|(hosting, _)| hosting.on_the_network))
                .await
                .unwrap_or(false);
        let wanted = (bound.ip().is_unspecified() || (is_asked && bound.ip().is_loopback()))
            .then(own_address)
            .flatten()
            .map(|ip| SocketAddr::new(ip, bound.port()));
        if wanted != current {
            drop(stop.take());
            if let Some(address) = wanted.filter(|_| bound.ip().is_loopback())
                && let Ok(listener) = TcpListener::bind(address).await
            {
                let (sender, stopped) = tokio::sync::oneshot::channel::<()>();
                tokio::spawn(
                    axum::serve(listener, router.clone())
                        .with_graceful_shutdown(async { drop(stopped.await) })
                        .into_future(),
                );
                stop = Some(sender);
            }
            current = wanted.filter(|_| stop.is_some() || bound.ip().is_unspecified());
            let (club, address) = (club.clone(), current.map(|address| format!("http://{address}")));
            let note = move || club.set_listening(&format!("http://{local}"), address);
            if let Ok(Err(error)) = tokio::task::spawn_blocking(note).await {
                eprintln!("{error}");
            }
        }
        tokio::time::sleep(BEAT / 2).await;
    }
}
