//! What a commander's page costs as a campaign grows.

use std::path::Path;

use crate::Target::AtMost;
use crate::load::{self, Server};
use crate::{galloper, heading, median, row};

/// A square of places, each joined to the next both ways, with a third of the forces on the other side.
fn campaign(folder: &Path, places: usize, forces: usize) -> String {
    let (name, width) = (format!("c{places}"), places.isqrt());
    let sheet = |file: &str, heading: &str, rows: Vec<String>| {
        std::fs::write(folder.join(file), format!("{heading}\n{}\n", rows.join("\n"))).unwrap();
    };
    let place =
        |at: usize| format!("Place {at},{},{}", at % width * 100 + at * 7 % 41, at / width * 100 + at * 11 % 37);
    sheet("places.csv", "Name,X,Y", (0..places).map(place).collect());
    let links = (0..places).flat_map(|at| [(at, at + 1), (at, at + width)]);
    let links = links.filter(|&(from, to)| to < places && (to % width != 0 || from % width == 0));
    sheet("links.csv", "From,To", links.map(|(from, to)| format!("Place {from},Place {to}")).collect());
    let force = |at: usize| {
        format!(
            "{},Force {at},Unit {at},Place {}",
            if at * 3 < forces * 2 { "West" } else { "East" },
            at * places / forces
        )
    };
    sheet("roster.csv", "Side,Force,Unit,Location", (0..forces).map(force).collect());
    let run = |words: &str| {
        let done =
            galloper(&Vec::from_iter(words.split(' '))).env("GALLOPER_DATA", folder).current_dir(folder).output();
        let done = done.unwrap();
        assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
        String::from_utf8(done.stdout).unwrap()
    };
    run(&format!("edit {name}.toml --new bluffsburg --places places.csv --links links.csv --roster roster.csv"));
    run(&format!("new {name} --scenario {name}.toml --seed 1"));
    let seats = run(&format!("seats {name}"));
    load::get(&format!("/play/{}", seats.split("/play/").nth(1).unwrap().split_whitespace().next().unwrap()))
}

pub fn run() {
    heading("A commander's page");
    let folder = tempfile::tempdir().unwrap();
    let pages = [(100, 30), (1_000, 300)].map(|(places, forces)| [campaign(folder.path(), places, forces)]);
    let server = Server::start(galloper(&["serve", "--listen", "127.0.0.1:0", "--data"]).arg(folder.path()));
    let [small, large] = pages.each_ref().map(|[page]| server.bytes(page) as f64);
    let what = "1,000 places and 300 forces, against 100 and 30";
    row(&format!("Its bytes with {what}: {:.0} KB", large / 1e3), large / small, "×", AtMost(15.0));
    let ratios = (0..21).map(|_| server.rate(1, &pages[0], 10) / server.rate(1, &pages[1], 2));
    row("The time that it takes to draw", median(ratios.collect()), "×", AtMost(15.0));
}
