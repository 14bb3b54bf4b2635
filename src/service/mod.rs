//! The one layer that the command line and the web app both call. Each call is one transaction, so whatever it
//! returns is already on disk, and whatever it refuses has changed nothing.

mod campaign;
mod gazette;
mod orders;
mod umpire;
mod verify;
mod workbench;

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use galloper_engine::{Game, Scenario, Seed};
use galloper_scenario::Picture;
use galloper_view::{Refusal, SeatId, names, refuse};
use rusqlite::{Connection, TransactionBehavior};

pub use campaign::Campaign;
pub use umpire::Preview;
pub use verify::Audit;
pub use workbench::Workbench;

use crate::error::{Error, Result};
use crate::store::{self, Door, Rows};

/// Every campaign in one data folder.
pub struct Club {
    db: Mutex<Connection>,
}

/// How a campaign is asked for.
#[derive(Clone, Copy)]
pub enum Key<'a> {
    Name(&'a str),
    /// The secret part of one of its links.
    Link(&'a str),
}

pub struct NewCampaign<'a> {
    pub name: &'a str,
    pub scenario: &'a Scenario,
    /// With one, the dice are predictable.
    pub seed: Option<u64>,
    pub players: Vec<(SeatId, String)>,
    pub computers: Vec<SeatId>,
}

impl Club {
    pub fn open(folder: &Path) -> Result<Self> {
        Ok(Self { db: Mutex::new(store::open(folder)?) })
    }

    fn transaction<T>(&self, behaviour: TransactionBehavior, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        // A panic rolls its transaction back, so the connection is still sound.
        let mut db = self.db.lock().unwrap_or_else(PoisonError::into_inner);
        let transaction = db.transaction_with_behavior(behaviour)?;
        let result = work(&transaction)?;
        transaction.commit()?;
        Ok(result)
    }

    pub fn host_token(&self) -> Result<String> {
        self.transaction(TransactionBehavior::Immediate, store::host_token)
    }

    /// Notes where the server listens, for the links that the command line prints.
    pub fn set_address(&self, address: &str) -> Result<()> {
        self.transaction(TransactionBehavior::Immediate, |db| store::set_address(db, address))
    }

    pub fn read<T>(&self, key: Key, look: impl FnOnce(&Campaign) -> Result<T>) -> Result<T> {
        self.transaction(TransactionBehavior::Deferred, |db| look(&open(db, key)?))
    }

    pub fn change<T>(&self, key: Key, work: impl FnOnce(&mut Campaign) -> Result<T>) -> Result<T> {
        self.transaction(TransactionBehavior::Immediate, |db| work(&mut open(db, key)?))
    }

    /// Looks at every campaign, oldest first. One that cannot be read is named instead, and does not hide the rest.
    pub fn each<T>(&self, look: impl Fn(&Campaign) -> T) -> Result<Vec<Result<T, String>>> {
        self.transaction(TransactionBehavior::Deferred, |db| {
            let one = |(campaign, name)| {
                Campaign::open(Rows { db, campaign }, Door::Umpire)
                    .map(|open| look(&open))
                    .map_err(|error| format!("{name}: {error}"))
            };
            Ok(store::names(db)?.into_iter().map(one).collect())
        })
    }

    /// It need not be one that can be read. Returns its name.
    pub fn delete(&self, asked: &str) -> Result<String> {
        self.transaction(TransactionBehavior::Immediate, |db| {
            let all = store::names(db)?;
            let campaign = by_name(&all, asked)?;
            let name = all.into_iter().find(|&(id, _)| id == campaign).unwrap_or_default().1;
            if names::fold(asked) != names::fold(&name) {
                refuse!("To delete {name}, write its whole name.");
            }
            Rows { db, campaign }.delete().map(|()| name)
        })
    }

    pub fn create<T>(&self, new: &NewCampaign, look: impl FnOnce(&Campaign) -> T) -> Result<T> {
        let seed = new.seed.map_or_else(|| store::random().map(Seed), |number| Ok(Seed::predictable(number)))?;
        let (game, outcome) = Game::begin(new.scenario, seed);
        self.transaction(TransactionBehavior::Immediate, |db| {
            let mut campaign = Campaign::open(store::insert(db, new.name, &game, new.seed.is_some())?, Door::Umpire)?;
            campaign.begin(&outcome)?;
            if let Some(base64) = new.scenario.picture.clone() {
                campaign.rows.save_picture(&Picture { base64 })?;
            }
            for seat in game.theatre().seat_ids() {
                let player = new.players.iter().find(|(own, _)| *own == seat).map(|(_, player)| player.as_str());
                campaign.assign_seat(seat, player, Some(new.computers.contains(&seat)))?;
            }

            Ok(look(&campaign))
        })
    }

    pub fn picture(&self, digest: &str) -> Result<Option<Picture>> {
        self.transaction(TransactionBehavior::Deferred, |db| store::pictures::find(db, digest))
    }

    pub fn import<T>(&self, file: &[u8], name: Option<&str>, look: impl FnOnce(&Campaign) -> T) -> Result<T> {
        let import =
            |db: &Connection| Ok(look(&Campaign::open(store::archive::import(db, file, name)?, Door::Umpire)?));
        self.transaction(TransactionBehavior::Immediate, import)
    }
}

fn open<'a>(db: &'a Connection, key: Key) -> Result<Campaign<'a>> {
    let (campaign, door) = match key {
        Key::Link(token) => store::doors(db, token)?.ok_or(Error::UnknownLink)?,
        Key::Name(name) => (by_name(&store::names(db)?, name)?, Door::Umpire),
    };
    Campaign::open(Rows { db, campaign }, door)
}

fn by_name(campaigns: &[(i64, String)], name: &str) -> Result<i64, Refusal> {
    if campaigns.is_empty() {
        refuse!("There is no campaign called \"{name}\" in this data folder; start one with `galloper new`.");
    }
    names::find("campaign", name, campaigns.iter().map(|(id, name)| (*id, name.as_str())))
}
