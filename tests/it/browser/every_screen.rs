//! Every screen fits a phone and a desktop, and axe-core finds no fault on it.

use super::driver::Driver;
use super::window::{DESKTOP, PHONE};
use crate::support::http::post;
use crate::support::program::Program;

/// What is not a screen, or is one only at the board, after an upload or in a league, whose own tests check it.
const LEFT_OUT: [&str; 12] = [
    ".",
    "/join/",
    "/api/",
    "/assets/",
    "/pictures/",
    "/upload",
    "/stamp",
    "/proof",
    "/export",
    "/solo",
    "/table",
    "/import",
];

#[test]
fn every_screen_fits_and_has_no_fault_of_access() {
    let (program, driver) = (Program::with_three_rivals(), Driver::start());
    program.ok(&["arrange", "test", "deadline=Friday 23:59", "players-report=yes"]);
    program.order("Whites", "proclaim: To arms!\nwrite to Reds: Let us talk");
    program.ok(&["advance", "test"]);
    program.amend("put Red Army at Pyrohy");
    program.order("Whites", "White Guard moves to Pyrohy");
    program.ok(&["advance", "test"]);
    let server = program.serve();
    post(&format!("{}/drafts", server.host_link), &[("scenario", "napoleonic")]);
    let links = [("/host", server.host_link.clone())].into_iter().chain(
        [("/play", "Whites"), ("/umpire", "The umpire"), ("/gazette", "The gazette")]
            .map(|(door, whose)| (door, program.link(&server, whose))),
    );
    let links: Vec<(String, String)> = links.map(|(door, link)| (format!("{door}/{{token}}"), link)).collect();

    let paths = galloper_web::paths().into_iter().filter(|path| LEFT_OUT.iter().all(|part| !path.contains(part)));
    let tabs = ["armies", "rules", "house", "file"].map(|tab| format!("/host/{{token}}/drafts/{{draft}}?tab={tab}"));
    let paths = paths.filter(|path| !path.ends_with("/drafts")).map(|path| path.replace("/new", "/new?scenario=qaam"));
    let (desktop, phone) = (driver.open(&server.origin, DESKTOP), driver.open(&server.origin, PHONE));
    let mut faults = Vec::new();
    for path in paths.chain(tabs).chain(["/manual", "/manual/hosting.md"].map(Into::into)) {
        let own = links.iter().find_map(|(door, link)| Some(format!("{link}{}", path.strip_prefix(door)?)));
        let url = own.unwrap_or(format!("{}{path}", server.origin));
        let url = url.replace("{draft}", "1").replace("{seat}", "1").replace("{place}", "3");
        let words = path.split(|letter: char| !letter.is_alphabetic()).filter(|word| !["", "token"].contains(word));
        let name = words.fold("screen".to_owned(), |name, word| format!("{name}-{word}"));
        desktop.go(&url);
        assert!(!desktop.text().contains("opens nothing"), "{path}");
        desktop.fits(&name);
        phone.go(&url);
        phone.fits(&format!("{name}-phone"));
        phone.script("document.querySelectorAll('details').forEach((fold) => { fold.open = true; })");
        faults.extend(phone.faults().into_iter().map(|fault| format!("{path}: {fault}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
