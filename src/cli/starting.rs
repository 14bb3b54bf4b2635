//! Starting the server, by `serve` or by a double click.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use galloper_club::settings::links;
use galloper_club::{Club, Error, Result};
use galloper_view::Refusal;
use include_dir::{Dir, include_dir};

static MANUAL: Dir = include_dir!("$CARGO_MANIFEST_DIR/docs");

pub fn serve(data: &Path, address: SocketAddr, opens_browser: bool) -> Result<String> {
    let manual = |name: &str| Some(MANUAL.get_file(name)?.contents());
    galloper_web::serve(data, address, manual, opens_browser).map(|()| String::new())
}

/// As by a double click.
pub fn start(data: Result<PathBuf, Refusal>) -> Result<String> {
    eprintln!("Galloper {}, an umpire for tabletop wargame campaigns.", env!("CARGO_PKG_VERSION"));
    let outcome = data.map_err(Into::into).and_then(|data| serve_or_show(&data));
    // Windows closes the window as soon as the program ends.
    if let Some(error) = outcome.as_ref().err().filter(|_| cfg!(windows)) {
        eprintln!("{error}\nPress Enter to close this window.");
        let _ = std::io::stdin().read_line(&mut String::new());
        std::process::exit(1);
    }
    outcome
}

fn serve_or_show(data: &Path) -> Result<String> {
    let running = || {
        let link = Club::open(data).and_then(|club| club.link_if_running()).ok()??;
        galloper_web::open_browser(&link);
        Some(format!("Galloper is running already, at {link}"))
    };
    if let Some(said) = running() {
        return Ok(said);
    }
    eprintln!("Your campaigns are kept in {}.", data.display());
    match serve(data, links::USUAL_ADDRESS.parse().expect("it is an address"), true) {
        // Another may have been started at the same moment.
        Err(Error::Io { doing, source }) if source.kind() == std::io::ErrorKind::AddrInUse => {
            running().ok_or(Error::Io { doing, source })
        }
        outcome => outcome,
    }
}
