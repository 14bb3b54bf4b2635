//! Campaigns, their present state, and the links that open them.

use galloper_engine::{Game, Setup, State};
use galloper_view::names::fold;
use galloper_view::{Seat, SeatId, refuse};
use rusqlite::{Connection, OptionalExtension, params};

use super::clocks::Timing;
use super::kept::Kept;
use super::{Rows, from_json, new_token, packing};
use crate::error::{Error, Result};
use crate::settings::{Arrangements, Player};

/// All that is read when a campaign is opened.
pub struct Contents {
    pub record: Record,
    pub game: Game,
    pub arrangements: Arrangements,
    pub timing: Timing,
}

#[derive(Clone, Debug)]
pub struct Record {
    pub name: String,
    pub created: String,
    pub umpire_token: String,
    pub gazette_token: String,
    /// Of the seed, as it was published before any die was rolled from it.
    pub fingerprint: String,
    pub predictable: bool,
    pub revision: u32,
    pub step: u32,
    pub umpire_step: u32,
    pub seats: Vec<SeatRecord>,
    pub kept: Kept,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct SeatRecord {
    pub token: String,
    pub player: Player,
    pub computer: bool,
}

fn seat_record(row: &rusqlite::Row) -> Result<SeatRecord> {
    Ok(SeatRecord { token: row.get("token")?, player: from_json(row, "player")?, computer: row.get("computer")? })
}

/// Whom a link lets in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    Umpire,
    /// A host who also plays, and is shown no secrets.
    Organiser,
    Seat(SeatId),
    /// A reader of the gazette.
    Public,
}

/// Every campaign's id and name, oldest first.
pub fn names(db: &Connection) -> Result<Vec<(i64, String)>> {
    let mut query = db.prepare_cached("SELECT id, name FROM campaigns ORDER BY id")?;
    Ok(query.query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?.collect::<Result<_, _>>()?)
}

pub fn find_link(db: &Connection, token: &str) -> Result<Option<(i64, Viewer)>> {
    let sql = "SELECT campaign, seat FROM seats WHERE token = ?1
        UNION ALL SELECT id, -1 FROM campaigns WHERE umpire_token = ?1
        UNION ALL SELECT campaign, -1 FROM co_umpires WHERE token = ?1
               UNION ALL SELECT id, -2 FROM campaigns WHERE gazette_token = ?1";
    let viewer = |code: i64| {
        u8::try_from(code)
            .map_or(if code == -1 { Viewer::Umpire } else { Viewer::Public }, |seat| Viewer::Seat(SeatId(seat)))
    };
    Ok(db.prepare_cached(sql)?.query_row([token], |row| Ok((row.get(0)?, viewer(row.get(1)?)))).optional()?)
}

/// Whether it is the link of a player whose joining has been undone.
pub fn is_former_seat(db: &Connection, token: &str) -> Result<bool> {
    Ok(db.query_one("SELECT EXISTS (SELECT 1 FROM former_seats WHERE token = ?)", [token], |row| row.get(0))?)
}

pub(super) fn is_dead_link(db: &Connection, token: &str) -> Result<bool> {
    Ok(db.query_one("SELECT EXISTS (SELECT 1 FROM dead_links WHERE token = ?)", [token], |row| row.get(0))?)
}

/// A name tidied for a new campaign, if it can be used for one.
pub(super) fn free_name(db: &Connection, name: &str) -> Result<String> {
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    if fold(&name).is_empty() || name.chars().count() > 80 {
        refuse!("A campaign's name needs from 1 to 80 characters, with a letter or a figure among them.");
    }
    if names(db)?.iter().any(|(_, own)| fold(own) == fold(&name)) {
        refuse!("There is already a campaign called {name}; choose another name.");
    }
    Ok(name)
}

/// The id of the campaign that is next added.
pub fn next_id(db: &Connection) -> Result<i64> {
    Ok(db.query_one("SELECT coalesce(max(id), 0) + 1 FROM campaigns", [], |row| row.get(0))?)
}

impl Rows<'_> {
    /// Adds a campaign that has no step yet.
    pub(crate) fn insert(&self, name: &str, game: &Game, predictable: bool) -> Result<()> {
        let (id, name, fingerprint) = (self.campaign, free_name(self.db, name)?, game.seed().fingerprint());
        let values = params![id, name, fold(&name), new_token()?, new_token()?, self.stamp(), fingerprint, predictable];
        self.write("INSERT INTO campaigns VALUES (?, ?, ?, ?, ?, ?, ?, ?)", values)?;
        self.write("INSERT INTO revisions VALUES (?, 1, ?)", params![id, packing::pack_json(game.setup())?])?;
        let sql = "INSERT INTO states (campaign, revision, step, umpire_step, state) VALUES (?, 1, 0, 0, ?)";
        self.write(sql, params![id, game.state().to_json()?])?;
        self.fit_seats(&mut Vec::new(), &[], &game.theatre().seats)
    }

    pub(crate) fn contents(&self) -> Result<Contents> {
        let seats = self.all("SELECT * FROM seats WHERE campaign = ? ORDER BY seat", [self.campaign], seat_record)?;
        let sql = "SELECT * FROM campaigns JOIN states ON states.campaign = id JOIN revisions USING (campaign, revision) WHERE id = ?";
        let read = |row: &rusqlite::Row| {
            let record = Record {
                name: row.get("name")?,
                created: row.get("created")?,
                umpire_token: row.get("umpire_token")?,
                gazette_token: row.get("gazette_token")?,
                fingerprint: row.get("fingerprint")?,
                predictable: row.get("predictable")?,
                revision: row.get("revision")?,
                step: row.get("step")?,
                umpire_step: row.get("umpire_step")?,
                seats: Vec::new(),
                kept: from_json(row, "kept")?,
            };
            Ok((record, packing::game(row)?))
        };
        let (record, game) = self.all(sql, [self.campaign], read)?.pop().ok_or(Error::UnknownLink)?;
        let (arrangements, timing) = self.clock()?;
        Ok(Contents { record: Record { seats, ..record }, game, arrangements, timing })
    }

    pub(crate) fn save(&self, record: &Record, state: &State) -> Result<()> {
        let sql = "UPDATE states SET revision = ?, step = ?, umpire_step = ?, state = ?, kept = ? WHERE campaign = ?";
        let (state, kept) = (state.to_json()?, serde_json::to_string(&record.kept)?);
        self.write(sql, params![record.revision, record.step, record.umpire_step, state, kept, self.campaign])
    }

    /// Keeps the map, seats and rules as the umpire has changed them, and returns the number of that revision.
    pub(crate) fn revise(&self, setup: &Setup) -> Result<u32> {
        let sql = "SELECT max(revision) + 1 FROM revisions WHERE campaign = ?";
        let revision: u32 = self.look(|db| Ok(db.query_one(sql, [self.campaign], |row| row.get(0))?))?;
        let sql = "INSERT INTO revisions VALUES (?, ?, ?)";
        self.write(sql, params![self.campaign, revision, packing::pack_json(setup)?])?;
        Ok(revision)
    }

    /// Puts by the seats that have gone, and gives a link to each that has come: his old one, if he has been here before.
    pub(crate) fn fit_seats(&self, records: &mut Vec<SeatRecord>, were: &[Seat], are: &[Seat]) -> Result<()> {
        for (index, seat) in (0u8..).zip(were).skip(are.len()) {
            let sql = "INSERT OR REPLACE INTO former_seats
                SELECT campaign, ?3, token, player, computer FROM seats WHERE campaign = ?1 AND seat = ?2";
            self.write(sql, params![self.campaign, index, &*seat.name])?;
            for sql in [
                "DELETE FROM seats WHERE campaign = ? AND seat = ?",
                "DELETE FROM dispatches WHERE campaign = ? AND reader = ?",
                "DELETE FROM outbox WHERE campaign = ? AND reader = ?",
            ] {
                self.write(sql, params![self.campaign, index])?;
            }
        }
        records.truncate(are.len());
        for (index, seat) in (0u8..).zip(are).skip(records.len()) {
            let whose = params![self.campaign, &*seat.name];
            let former =
                self.all("SELECT * FROM former_seats WHERE campaign = ? AND commander = ?", whose, seat_record)?;
            let new = SeatRecord { token: new_token()?, player: Player::default(), computer: false };
            let SeatRecord { token, player, computer } = records.push_mut(former.into_iter().next().unwrap_or(new));
            self.write("DELETE FROM former_seats WHERE campaign = ? AND commander = ?", whose)?;
            let sql = "INSERT INTO seats VALUES (?, ?, ?, ?, ?)";
            self.write(sql, params![self.campaign, index, *token, serde_json::to_string(player)?, *computer])?;
        }
        Ok(())
    }

    pub(crate) fn save_seat(&self, seat: SeatId, record: &SeatRecord) -> Result<()> {
        let sql = "UPDATE seats SET token = ?, player = ?, computer = ? WHERE campaign = ? AND seat = ?";
        let player = serde_json::to_string(&record.player)?;
        self.write(sql, params![record.token, player, record.computer, self.campaign, seat.0])
    }

    /// Each one's name and token.
    pub fn co_umpires(&self) -> Result<Vec<(String, String)>> {
        self.all("SELECT person, token FROM co_umpires WHERE campaign = ? ORDER BY rowid", [self.campaign], |row| {
            Ok((row.get(0)?, row.get(1)?))
        })
    }

    pub(crate) fn set_co_umpires(&self, all: &[(String, String)]) -> Result<()> {
        self.write("DELETE FROM co_umpires WHERE campaign = ?", params![self.campaign])?;
        all.iter().try_for_each(|(person, token)| {
            self.write("INSERT INTO co_umpires VALUES (?, ?, ?)", params![self.campaign, token, person])
        })
    }

    /// The desk's and the gazette's links, and the seed's fingerprint.
    pub(crate) fn save_tokens(&self, record: &Record) -> Result<()> {
        let sql = "UPDATE campaigns SET umpire_token = ?, gazette_token = ?, fingerprint = ? WHERE id = ?";
        self.write(sql, params![record.umpire_token, record.gazette_token, record.fingerprint, self.campaign])
    }

    pub(crate) fn delete(&self) -> Result<()> {
        self.write("DELETE FROM campaigns WHERE id = ?", params![self.campaign])
    }
}
