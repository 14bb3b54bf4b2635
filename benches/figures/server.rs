//! The server with a thousand live campaigns in its store, and what a campaign's age and end cost.

use std::path::Path;
use std::time::Instant;

use galloper_club::{Campaign, Club, Key, NewCampaign, bundled};
use galloper_engine::{Command, Scenario, Wait};
use galloper_view::SeatId;
use tempfile::TempDir;

use crate::Target::{AtLeast, AtMost};
use crate::load::{self, Server};
use crate::{SEED, galloper, heading, median, memory, row, timed};

const CAMPAIGNS: usize = 1_000;
const CONNECTIONS: usize = 32;
const FIRST: SeatId = SeatId(0);

/// On the disk that the project is on, since the usual temporary folder may be in memory.
fn folder() -> TempDir {
    TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

fn advance(campaign: &mut Campaign) -> galloper_club::Result<()> {
    campaign.run(Command::Advance { dice: Vec::new(), quick_battles: true }).map(drop)
}

fn create(club: &Club, name: &str, scenario: &Scenario, seed: u64, by_computer: bool) {
    let computers =
        scenario.setup.theatre.seat_ids().filter(|&seat| by_computer && !scenario.setup.theatre.seat(seat).obeys);
    let new = NewCampaign {
        name,
        scenario,
        seed: Some(SEED + seed),
        players: Vec::new(),
        computers: computers.collect(),
        host_plays: false,
        computers_are: Vec::new(),
    };
    club.create(&new, |_| ()).unwrap();
}

/// The token of a commander who is still in the field, and an order that he can give.
fn commander(campaign: &Campaign) -> Option<(String, String)> {
    campaign.game.theatre().seat_ids().find_map(|seat| {
        let order = format!("{} defends", campaign.game.view(seat).commanded().next()?.1.name);
        campaign.foresee(seat, &order).ok().map(|_| (campaign.record.seats[seat.index()].token.clone(), order))
    })
}

/// Each campaign has been played by the staff, from a seed of its own, into its second year.
fn fill(club: &Club) -> Vec<(String, String)> {
    let scenario = bundled::scenario("back-of-beyond").unwrap();
    let one = |number: usize| {
        let name = format!("Campaign {number:04}");
        create(club, &name, &scenario, number as u64, true);
        let play = |campaign: &mut Campaign| {
            while campaign.game.world().clock.turn.index() < 2 || commander(campaign).is_none() {
                advance(campaign)?;
            }
            Ok(commander(campaign).unwrap())
        };
        club.change(Key::Name(&name), play).unwrap()
    };
    (0..CAMPAIGNS).map(one).collect()
}

/// Transactions in a second, each of which rewrites one of a thousand blobs as durably as Galloper does.
fn bare_commits(folder: &Path, bytes: usize, count: usize) -> f64 {
    let db = rusqlite::Connection::open(folder.join("bare.sqlite")).unwrap();
    let schema = "CREATE TABLE IF NOT EXISTS states (id INTEGER PRIMARY KEY, state BLOB)";
    db.execute_batch(&format!("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; {schema}")).unwrap();
    let (mut write, start) = (db.prepare("REPLACE INTO states VALUES (?, ?)").unwrap(), Instant::now());
    for number in 0..count {
        write.execute(((number % CAMPAIGNS) as i64, vec![(number % 251) as u8; bytes])).unwrap();
    }
    count as f64 / start.elapsed().as_secs_f64()
}

fn compare(what: &str, least: f64, mut rates: impl FnMut() -> (f64, f64)) {
    let (ours, bare): (Vec<f64>, Vec<f64>) = (0..5).map(|_| rates()).unzip();
    let [ours, bare] = [ours, bare].map(median);
    row(&format!("{what}, {ours:.0} a second against {bare:.0}"), ours / bare, "×", AtLeast(least));
}

/// A campaign of so many turns, in each of which every commander has proclaimed something. Returns the first's token.
fn aged(club: &Club, name: &str, turns: usize) -> String {
    let text = bundled::text("back-of-beyond").unwrap().replace("Autumn 1920", "Autumn 1960");
    let text = format!("{text}\n[rules]\neconomy.boredom = \"none\"\n");
    create(club, name, &bundled::load(name, text.as_bytes()).unwrap_or_else(|faults| panic!("{faults}")), 0, false);
    let play = |campaign: &mut Campaign| {
        while campaign.game.world().clock.turn.index() < turns {
            for seat in campaign.game.theatre().seat_ids().collect::<Vec<_>>() {
                // A turn that asks twice allows only one a day.
                let _ = campaign.give_written_orders(seat, "proclaim: We hold what we have.", None);
            }
            advance(campaign)?;
        }
        Ok(campaign.record.seats[FIRST.index()].token.clone())
    };
    club.change(Key::Name(name), play).unwrap()
}

fn age(club: &Club, server: &Server) {
    // Both are the same season, with the same armies.
    let campaigns = [("Young", 4), ("Old", 40)]
        .map(|(name, turns)| (name, [load::get(&format!("/play/{}", aged(club, name, turns)))]));
    let turn = |name, copy| {
        let (file, copy) = (club.change(Key::Name(name), |it| it.export()).unwrap(), format!("{name} {copy}"));
        let desk = club.import(&file, Some(&copy), |campaign| campaign.record.umpire_token.clone()).unwrap();
        timed(|| club.change(Key::Link(&desk), advance).unwrap()).1
    };
    // A turn takes a millisecond, so the two are timed turn about, to share whatever else the machine is doing.
    let pair = |copy| campaigns.each_ref().map(|(name, page)| [1.0 / server.rate(1, page, 15), turn(name, copy)]);
    let pairs: Vec<_> = (0..41).map(pair).collect();
    for (index, what) in ["The page", "A turn"].into_iter().enumerate() {
        let ratio = median(pairs.iter().map(|[young, old]| old[index] / young[index]).collect());
        row(&format!("{what} after 40 turns against 4"), ratio, "×", AtMost(1.5));
    }
}

fn under_load() {
    let folder = folder();
    let club = Club::open(folder.path()).unwrap();
    let seats = fill(&club);
    // Else the server would begin by making one.
    club.back_up().unwrap();
    let server = Server::start(galloper(&["serve", "--listen", "127.0.0.1:0", "--data"]).arg(folder.path()));
    let resident = |what, most| memory(server.process.id(), "VmRSS").map(|it| row(what, it, " MB", AtMost(most)));
    resident("Memory at the start", 25.0);

    let state = |campaign: &Campaign| Ok(campaign.game.state().to_json()?.len());
    let bytes = club.read(Key::Link(&seats[0].0), state).unwrap();
    let orders: Vec<_> = seats.iter().map(|(token, text)| load::order(token, text)).collect();
    compare(&format!("Orders, against bare SQLite commits of {} KB", bytes / 1024), 0.5, || {
        (server.rate(CONNECTIONS, &orders, 2_000), bare_commits(folder.path(), bytes, 2_000))
    });

    let pages: Vec<_> = seats.iter().map(|it| load::get(&format!("/play/{}", it.0))).collect();
    println!("| A commander's page | {:.0} a second | |", server.rate(CONNECTIONS, &pages, CAMPAIGNS));

    resident("Memory after all that", 64.0);
    age(&club, &server);
}

fn finished_sizes() {
    for (id, scenario) in bundled::scenarios() {
        let folder = folder();
        let club = Club::open(folder.path()).unwrap();
        create(&club, id, &scenario, 0, true);
        while club.read(Key::Name(id), |campaign| Ok(campaign.game.wait() != Wait::Over)).unwrap() {
            club.change(Key::Name(id), advance).unwrap();
        }
        drop(club);
        let megabytes = std::fs::metadata(folder.path().join("galloper.sqlite")).unwrap().len() as f64 / 1e6;
        row(&format!("The data file, with one finished `{id}`"), megabytes, " MB", AtMost(5.0));
    }
}

pub fn run() {
    heading("The server");
    under_load();
    finished_sizes();
}
