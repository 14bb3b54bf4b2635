//! A club with one campaign, on a clock that the test turns.

use std::sync::{Arc, Mutex};

use galloper_club::{Campaign, Club, Key, NewCampaign, Result};
use galloper_engine::Scenario;
use galloper_view::SeatId;
use jiff::{SignedDuration, Timestamp};
use tempfile::TempDir;

pub struct Clocked {
    pub club: Club,
    time: Arc<Mutex<Timestamp>>,
    folder: TempDir,
}

/// Written in UTC, as "2026-03-06 23:59".
pub fn utc(time: &str) -> Timestamp {
    format!("{time}Z").parse().unwrap()
}

pub fn pairs(pairs: &[(&str, &str)]) -> Vec<(String, String)> {
    pairs.iter().map(|&(key, value)| (key.into(), value.into())).collect()
}

pub fn seat(campaign: &Campaign, name: &str) -> SeatId {
    campaign.game.theatre().find_seat(name).unwrap()
}

impl Clocked {
    pub fn new(scenario: &Scenario, start: &str, arrangements: &[(&str, &str)]) -> Self {
        let (folder, time) = (TempDir::new().unwrap(), Arc::new(Mutex::new(utc(start))));
        let hands = time.clone();
        let club = Club::open(folder.path()).unwrap().by_the_clock(move || *hands.lock().unwrap());
        let new = NewCampaign {
            name: "test",
            scenario,
            seed: Some(7),
            players: Vec::new(),
            computers: Vec::new(),
            host_plays: false,
            computers_are: Vec::new(),
        };
        club.create(&new, |_| ()).unwrap();
        let clocked = Self { club, time, folder };
        clocked.change(|campaign| campaign.arrange(&pairs(arrangements)));
        clocked.tick();
        clocked
    }

    /// Serves its pages on the same clock, and returns what their addresses begin with.
    pub fn serve(&self) -> String {
        let hands = self.time.clone();
        let club = Club::open(self.folder.path()).unwrap().by_the_clock(move || *hands.lock().unwrap());
        super::http::serve(galloper_web::router(Arc::new(club)))
    }

    pub fn try_change<T>(&self, work: impl FnOnce(&mut Campaign) -> Result<T>) -> Result<T> {
        self.club.change(Key::Name("test"), work)
    }

    #[track_caller]
    pub fn change<T>(&self, work: impl FnOnce(&mut Campaign) -> Result<T>) -> T {
        self.try_change(work).unwrap()
    }

    #[track_caller]
    pub fn read<T>(&self, look: impl FnOnce(&Campaign) -> T) -> T {
        self.club.read(Key::Name("test"), |campaign| Ok(look(campaign))).unwrap()
    }

    #[track_caller]
    pub fn order(&self, name: &str, text: &str) {
        self.change(|campaign| campaign.give_written_orders(seat(campaign, name), text, None));
    }

    #[track_caller]
    pub fn set_player(&self, name: &str, changes: &[(&str, &str)]) {
        self.change(|campaign| campaign.set_player(seat(campaign, name), &pairs(changes)));
    }

    pub fn turn(&self) -> String {
        self.read(|campaign| campaign.game.public_view().date().label.clone())
    }

    /// All that a seat has been sent.
    pub fn inbox(&self, name: &str) -> String {
        let inbox = self.read(|campaign| campaign.rows.inbox(seat(campaign, name)).unwrap());
        galloper_club::wording::report(&inbox.iter().map(|it| &it.dispatch).collect::<Vec<_>>())
    }

    /// What the server does at every beat.
    pub fn tick(&self) {
        assert_eq!(self.club.keep_time().unwrap(), [""; 0]);
        self.club.deliver().unwrap();
    }

    /// Lets time pass with the server running.
    pub fn run_until(&self, end: Timestamp) {
        while self.club.now() < end {
            self.off_until((self.club.now() + SignedDuration::from_hours(1)).min(end));
        }
    }

    pub fn run_for(&self, minutes: i64) {
        self.run_until(self.club.now() + SignedDuration::from_mins(minutes));
    }

    /// Lets it pass with the server off, and starts the server again.
    pub fn off_until(&self, end: Timestamp) {
        *self.time.lock().unwrap() = end;
        self.tick();
    }
}
