//! The one layer that the command line and the web app both call. Each call is one transaction, so whatever it
//! returns is already on disk, and whatever it refuses has changed nothing. Changes to one campaign take turns, and
//! never wait for those to another.

mod absent;
mod backups;
mod battles;
mod by_post;
mod campaign;
mod challenges;
mod channel;
mod claims;
mod clock;
mod dates;
mod delivering;
mod describing;
mod disclosing;
mod games;
mod gazette;
mod giving_again;
mod going_back;
mod hosting;
mod joining;
mod notifying;
mod orders;
mod plans;
mod reaching;
mod replay;
mod replies;
mod restoring;
mod rosters;
mod schedule;
mod seating;
mod solo;
mod time_limits;
mod umpire;
mod verify;
mod workbench;

use std::path::Path;

pub use battles::{Fixture, ShownClaim, Wants};
pub use by_post::Packet;
pub use campaign::Campaign;
use galloper_engine::{Game, Scenario, Seed};
use galloper_scenario::Picture;
use galloper_view::{Refusal, SeatId, names, refuse};
pub use games::{KnownGame, LONGEST_STORY, standings};
use jiff::{SignedDuration, Timestamp};
pub use joining::{LONGEST_SIDE_NAME, Newcomer};
pub use replay::Viewpoint;
pub use replies::{Certainty, ReadReply};
pub use restoring::{Restored, restore_in};
pub use rosters::{Enlistment, Pasted};
use rusqlite::Connection;
pub use schedule::Due;
pub use umpire::Preview;
pub use verify::Audit;
pub use workbench::Workbench;

use crate::error::{Error, Result};
use crate::store::{self, Access, Database, Rows, Viewer};

/// What is held while a campaign is added or deleted, so that no name or id changes hands meanwhile.
const ADDING: &str = "adding";

/// A deadline that is nearer than this when a campaign is imported is put off.
const LEAST_NOTICE: SignedDuration = SignedDuration::from_hours(1);

/// Every campaign in one data folder.
pub struct Club {
    db: Database,
    clock: Box<dyn Fn() -> Timestamp + Send + Sync>,
}

/// How a campaign is asked for.
#[derive(Clone, Copy)]
pub enum Key<'a> {
    Name(&'a str),
    /// The secret part of one of its links.
    Link(&'a str),
    /// That of its invitation, whose holder may see what the public does.
    Invitation(&'a str),
}

impl<'a> Key<'a> {
    fn token(self) -> Option<&'a str> {
        if let Self::Link(token) | Self::Invitation(token) = self { Some(token) } else { None }
    }
}

pub struct NewCampaign<'a> {
    pub name: &'a str,
    pub scenario: &'a Scenario,
    /// With one, the dice are predictable.
    pub seed: Option<u64>,
    pub players: Vec<(SeatId, String)>,
    pub computers: Vec<SeatId>,
    pub host_plays: bool,
    /// The settings of the computer's seats, such as their temperament.
    pub computers_are: Vec<(String, String)>,
}

impl Club {
    pub fn open(folder: &Path) -> Result<Self> {
        Ok(Self { db: Database::open(folder)?, clock: Box::new(Timestamp::now) })
    }

    /// The same, taking the time from `clock`.
    pub fn by_the_clock(self, clock: impl Fn() -> Timestamp + Send + Sync + 'static) -> Self {
        Self { clock: Box::new(clock), ..self }
    }

    /// Reads the whole file, and refuses it if it is damaged.
    pub fn examine(&self) -> Result<()> {
        self.db.examine()
    }

    /// Lets the file grow to so many pages and no further, as if the disk were then full.
    pub fn limit_pages(&self, pages: u32) -> Result<()> {
        self.db.alone(|db| Ok(db.pragma_update(None, "max_page_count", pages)?))
    }

    pub fn folder(&self) -> &Path {
        self.db.folder()
    }

    pub fn now(&self) -> Timestamp {
        (self.clock)()
    }

    fn rows<'a>(&self, db: &'a Connection, campaign: i64) -> Rows<'a> {
        Rows { access: Access::direct(db), campaign, now: self.now() }
    }

    pub fn read<T>(&self, key: Key, look: impl FnOnce(&Campaign) -> Result<T>) -> Result<T> {
        self.db.read(|db| {
            let (rows, viewer) = self.find(db, key)?;
            look(&Campaign::open(rows, viewer, key.token())?)
        })
    }

    pub fn change<T>(&self, key: Key, work: impl FnOnce(&mut Campaign) -> Result<T>) -> Result<T> {
        let id = self.db.read(|db| Ok(self.find(db, key)?.0.campaign))?;
        let mut new_keys = None;
        let result = self.holding(id, |rows| {
            // The link may have been replaced during the wait, or a backup restored.
            let (_, viewer) =
                Some(self.find(rows.db, key)?).filter(|it| it.0.campaign == id).ok_or(Error::UnknownLink)?;
            let mut campaign = Campaign::open(rows, viewer, key.token())?;
            let result = campaign.changed_by(work)?;
            if campaign.has_new_keys {
                new_keys = Some((campaign.keys()?, campaign.record.created));
            }
            Ok(result)
        })?;
        new_keys.map_or(Ok(()), |(keys, created)| keys.note(self.folder(), id, &created)).map(|()| result)
    }

    /// Has one campaign to itself while `work` runs, and then commits what that wrote.
    fn holding<T>(&self, id: i64, work: impl FnOnce(Rows) -> Result<T>) -> Result<T> {
        self.db.change(id, |access| work(Rows { access, campaign: id, now: self.now() }))
    }

    /// Has `insert` write a new campaign's rows, and opens it for `work`.
    fn add<T>(
        &self,
        insert: impl FnOnce(Rows) -> Result<()>,
        work: impl FnOnce(&mut Campaign) -> Result<T>,
    ) -> Result<T> {
        let _held = self.db.hold(ADDING)?;
        self.holding(self.db.read(store::next_id)?, |rows| {
            insert(rows)?;
            work(&mut Campaign::open(rows, Viewer::Umpire, None)?)
        })
    }

    /// Looks at every campaign, oldest first. One that cannot be read is named instead, and does not hide the rest.
    pub fn each<T>(&self, look: impl Fn(&Campaign) -> T) -> Result<Vec<Result<T, String>>> {
        self.db.read(|db| {
            let one = |(campaign, name)| {
                Campaign::open(self.rows(db, campaign), Viewer::Umpire, None)
                    .map(|open| look(&open))
                    .map_err(|error| format!("{name}: {error}"))
            };
            let all: Vec<_> = store::names(db)?.into_iter().map(one).collect();
            if all.iter().any(Result::is_err) { self.db.examine().map(|()| all) } else { Ok(all) }
        })
    }

    pub fn names(&self) -> Result<Vec<String>> {
        self.db.read(|db| Ok(store::names(db)?.into_iter().map(|(_, name)| name).collect()))
    }

    /// It need not be one that can be read. Everything is backed up first. Returns its name.
    pub fn delete(&self, asked: &str) -> Result<String> {
        let (_held, all) = (self.db.hold(ADDING)?, self.db.read(store::names)?);
        let campaign = by_name(&all, asked)?;
        let name = all.into_iter().find(|&(id, _)| id == campaign).unwrap_or_default().1;
        if names::fold(asked) != names::fold(&name) {
            refuse!("To delete {name}, write its whole name.");
        }
        // Making room may be why he is deleting it.
        self.back_up().map(drop).or_else(|error| if let Error::DiskFull = error { Ok(()) } else { Err(error) })?;
        self.holding(campaign, |rows| rows.delete()).map(|()| name)
    }

    pub fn create<T>(&self, new: &NewCampaign, look: impl FnOnce(&Campaign) -> T) -> Result<T> {
        self.create_arranged(new, &[], look)
    }

    /// The same, with these [arrangements](Campaign::arrange) from the start.
    pub fn create_arranged<T>(
        &self,
        new: &NewCampaign,
        arrangements: &[(String, String)],
        look: impl FnOnce(&Campaign) -> T,
    ) -> Result<T> {
        let seed = new.seed.map_or_else(|| store::random().map(Seed), |number| Ok(Seed::predictable(number)))?;
        let (game, outcome) = Game::begin(new.scenario, seed);
        let insert = |rows: Rows| rows.insert(new.name, &game, new.seed.is_some());
        self.add(insert, |campaign| {
            campaign.changed_by(|campaign| {
                campaign.arrangements.host_plays = new.host_plays;
                campaign.arrangements.players_report = game.rules().has_rounds();
                campaign.viewer = if new.host_plays { Viewer::Organiser } else { Viewer::Umpire };
                campaign.begin(&outcome)?;
                if let Some(base64) = new.scenario.picture.clone() {
                    campaign.rows.save_picture(&Picture { base64 })?;
                }
                for seat in game.theatre().seat_ids() {
                    let player = new.players.iter().find(|(own, _)| *own == seat).map(|(_, player)| player.as_str());
                    if new.computers.contains(&seat) && !new.computers_are.is_empty() {
                        campaign.set_player(seat, &new.computers_are)?;
                    }
                    campaign.assign_seat(seat, player, Some(new.computers.contains(&seat)))?;
                }
                if game.theatre().rivals().count() < 2 {
                    campaign.open_invitation()?;
                }
                campaign.arrange(arrangements)
            })?;
            Ok(look(campaign))
        })
    }

    pub fn picture(&self, digest: &str) -> Result<Option<Picture>> {
        self.db.read(|db| store::pictures::find(db, digest))
    }

    /// One that is given a new name is a copy, and starts with its clock paused so that nobody hears from both.
    pub fn import<T>(&self, file: &[u8], name: Option<&str>, look: impl FnOnce(&Campaign) -> T) -> Result<T> {
        let insert = |rows: Rows| store::archive::import(rows, file, name);
        self.add(insert, |campaign| {
            campaign.timing.is_paused |= name.is_some() && campaign.arrangements.deadline.is_some();
            campaign.changed_by(|campaign| campaign.give_time(Some(campaign.rows.now + LEAST_NOTICE)))?;
            Ok(look(campaign))
        })
    }

    fn find<'a>(&self, db: &'a Connection, key: Key) -> Result<(Rows<'a>, Viewer)> {
        let (campaign, viewer) = match key {
            Key::Link(token) => match store::find_link(db, token)? {
                Some(found) => found,
                None if store::is_former_seat(db, token)? => refuse!(
                    "The umpire has gone back to before you joined. Keep this link: it will open your seat when you join again."
                ),
                None => return Err(Error::UnknownLink),
            },
            Key::Invitation(token) => (store::find_invitation(db, token)?.ok_or(Error::UnknownLink)?, Viewer::Public),
            Key::Name(name) => (by_name(&store::names(db)?, name)?, Viewer::Umpire),
        };
        Ok((self.rows(db, campaign), viewer))
    }
}

fn by_name(campaigns: &[(i64, String)], name: &str) -> Result<i64, Refusal> {
    if campaigns.is_empty() {
        refuse!("There is no campaign called \"{name}\" in this data folder; start one with `galloper new`.");
    }
    names::find("campaign", name, campaigns.iter().map(|(id, name)| (*id, name.as_str())))
}
