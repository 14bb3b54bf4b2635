//! Putting everything back as it was in a backup. Links that have been replaced or revoked since stay dead, the players
//! hear what is lost, and no turn is run before they have had time to order again.

use std::path::{Path, PathBuf};

use galloper_engine::Wait;
use galloper_view::{Kind, Name, names, prose, refuse};
use jiff::Timestamp;

use super::{ADDING, Campaign, Club};
use crate::error::{Error, Result};
use crate::store::backup_list::{self, Backup};
use crate::store::keys::LinkTokens;
use crate::store::{self, Received, Rows, Viewer, backups, host};

pub struct Restored {
    /// The backup that undoes it, unless the file was damaged.
    pub undoing: Option<String>,
    /// Where that file has been kept if it was.
    pub damaged: Option<PathBuf>,
    /// The campaigns that were begun after the backup was made.
    pub gone: Vec<String>,
}

impl Restored {
    /// What a restoring has done, and how to undo it.
    pub fn in_words(&self) -> String {
        let Self { undoing, damaged, gone } = self;
        let undoing = undoing.iter().map(|name| format!("To undo that, restore {name}."));
        let damaged = damaged.iter().map(|path| format!("The damaged file is kept as {}.", path.display()));
        let gone = (!gone.is_empty())
            .then(|| format!("The backup is older than {}, whose players cannot be told.", prose::and(gone)));
        let told = "The players are told what is lost, and links that were replaced or revoked stay dead.".to_owned();
        [told].into_iter().chain(gone).chain(undoing).chain(damaged).collect::<Vec<_>>().join(" ")
    }
}

/// What a campaign had come to, so far as it could be read.
struct BeforeRestoring {
    id: i64,
    name: String,
    created: String,
    step: u32,
    is_over: bool,
    inboxes: Vec<(Name, Vec<Received>)>,
}

/// Restores a backup in a data folder whose file may be too damaged to open.
pub fn restore_in(data: &Path, asked: &str) -> Result<Restored> {
    match Club::open(data) {
        Err(Error::DamagedFile { .. }) => {
            backups::check(&find(data, asked)?)?;
            let kept = backups::set_aside(data, Timestamp::now())?;
            let club = Club::open(data)?;
            club.put_back(&find(data, asked)?, None)?;
            Ok(Restored { undoing: None, damaged: kept, gone: Vec::new() })
        }
        club => club?.restore(asked),
    }
}

fn find(data: &Path, asked: &str) -> Result<Backup> {
    let mut all = backup_list::all(data);
    let index = names::find("backup", asked, all.iter().map(|backup| backup.name.as_str()).enumerate())?;
    Ok(all.swap_remove(index))
}

impl Club {
    /// The present is backed up first, or if it is damaged kept as it is. The host keeps his link and his settings.
    pub fn restore(&self, asked: &str) -> Result<Restored> {
        let (data, chosen) = (self.folder(), find(self.folder(), asked)?);
        backups::check(&chosen)?;
        let mut held = vec![self.db.hold(ADDING)?];
        let all = self.db.read(store::names).unwrap_or_default();
        for (id, _) in &all {
            held.push(self.db.hold(id)?);
        }
        let (undoing, damaged) = match self.db.examine() {
            Ok(()) => (Some(backups::make(data, self.now())?), None),
            // What is written to a file that has been removed or emptied under it would be lost.
            Err(_) if self.db.is_gone() => {
                refuse!("The campaigns' file has gone. Stop Galloper and start it again, and it offers the backups.")
            }
            Err(_) => (None, backups::keep_damaged(data, self.now())?),
        };
        let read = |id| self.db.read(|db| self.present(&Campaign::open(self.rows(db, id), Viewer::Umpire, None)?));
        let present: Vec<BeforeRestoring> = all.iter().filter_map(|&(id, _)| read(id).ok()).collect();
        let gone = self.put_back(&chosen, Some(&present))?;
        Ok(Restored { undoing, damaged, gone })
    }

    fn present(&self, campaign: &Campaign) -> Result<BeforeRestoring> {
        let (record, theatre) = (&campaign.record, campaign.game.theatre());
        campaign.keys()?.note(self.folder(), campaign.rows.campaign, &record.created)?;
        let inbox = |seat| Ok((theatre.seat(seat).name.clone(), campaign.rows.inbox(seat)?));
        Ok(BeforeRestoring {
            id: campaign.rows.campaign,
            name: record.name.clone(),
            created: record.created.clone(),
            step: record.step,
            is_over: campaign.game.wait() == Wait::Over,
            inboxes: theatre.seat_ids().map(inbox).collect::<Result<_>>()?,
        })
    }

    /// A copy of the backup is made ready first, so that nobody ever sees it as it was. Returns the campaigns that it lacks.
    fn put_back(&self, backup: &Backup, present: Option<&[BeforeRestoring]>) -> Result<Vec<String>> {
        let (copy, now) = (backups::working_copy(self.folder(), backup)?, self.now());
        let ready = Club::open(copy.path())?.by_the_clock(move || now);
        let hosting = present.and_then(|_| self.db.read(|db| Ok((host::load(db)?, host::find_token(db)?))).ok());
        ready.db.write(|db| match &hosting {
            Some(((settings, state), Some(token))) => {
                host::save(db, settings, state).and_then(|()| host::set_token(db, token))
            }
            // It cannot be told whether the host's link has been replaced.
            _ => host::set_token(db, &crate::new_token()?),
        })?;
        let mut gone: Vec<&BeforeRestoring> = present.unwrap_or_default().iter().collect();
        for (id, _) in ready.db.read(store::names)? {
            ready.holding(id, |rows: Rows| {
                let Ok(mut campaign) = Campaign::open(rows, Viewer::Umpire, None) else { return Ok(()) };
                let keys = LinkTokens::noted(self.folder(), id, &campaign.record.created);
                let was = gone.extract_if(.., |it| (it.id, &it.created) == (id, &campaign.record.created)).next();
                campaign.changed_by(|campaign| {
                    let has_moved_on = was.is_none_or(|was| was.step != campaign.record.step);
                    keys.map_or(Ok(()), |keys| campaign.take_keys(keys))?;
                    if has_moved_on { campaign.tell_of_restoring(backup.made, was) } else { Ok(()) }
                })
            })?;
        }
        self.db.alone(|db| ready.db.alone(|ready| backups::restore(db, ready)))?;
        Ok(gone.into_iter().map(|it| it.name.clone()).collect())
    }
}

impl Campaign<'_> {
    pub(super) fn keys(&self) -> Result<LinkTokens> {
        let names = self.game.theatre().seats.iter().map(|seat| seat.name.clone());
        Ok(LinkTokens {
            umpire: self.record.umpire_token.clone(),
            gazette: self.record.gazette_token.clone(),
            invitation: self.rows.invitation()?,
            co_umpires: self.rows.co_umpires()?,
            seats: names.zip(self.record.seats.clone()).collect(),
            umpires_contact: self.arrangements.umpire.clone(),
        })
    }

    fn take_keys(&mut self, keys: LinkTokens) -> Result<()> {
        if keys.umpire != self.record.umpire_token {
            self.arrangements.umpire = keys.umpires_contact;
        }
        (self.record.umpire_token, self.record.gazette_token) = (keys.umpire, keys.gazette);
        self.rows.save_tokens(&self.record)?;
        self.rows.set_co_umpires(&keys.co_umpires)?;
        self.rows.set_invitation(keys.invitation.as_deref())?;
        for seat in self.game.theatre().seat_ids().collect::<Vec<_>>() {
            let (name, then) = (&self.game.theatre().seat(seat).name, &mut self.record.seats[seat.index()]);
            let Some((_, now)) = keys.seats.iter().find(|(own, now)| own == name && now.token != then.token) else {
                continue;
            };
            if now.player.name != then.player.name || now.player.contact != then.player.contact {
                self.rows.close_thread(seat)?;
            }
            *then = now.clone();
            self.rows.save_seat(seat, then)?;
        }
        Ok(())
    }

    /// Tells everyone that the campaign has been put back, and each player what he had sent since.
    fn tell_of_restoring(&mut self, made: Timestamp, was: Option<&BeforeRestoring>) -> Result<()> {
        let made = self.in_words(made);
        self.announce(format!("The campaign has been put back as it was on {made}, and all since then is lost."))?;
        for seat in self.game.theatre().seat_ids().collect::<Vec<_>>() {
            let name = self.seat_name(seat);
            let Some((_, had)) = was.and_then(|was| was.inboxes.iter().find(|(own, _)| **own == *name)) else {
                continue;
            };
            let has = self.rows.inbox(seat)?;
            let is_lost = |old: &&Received| {
                let is_results = matches!(old.dispatch.kind, Kind::Result | Kind::Amendment | Kind::Notice);
                !is_results
                    && !old.withdrawn
                    && !has.iter().any(|it| (&it.at, &it.dispatch) == (&old.at, &old.dispatch))
            };
            let lost: Vec<_> = had.iter().filter(is_lost).map(|it| &it.dispatch).collect();
            if !lost.is_empty() {
                let text = format!(
                    "{} lost. Send again any of yours that you still mean.",
                    prose::count(lost.len() as i64, "order or letter is", "orders and letters are")
                );
                self.tell(Some(seat), text, Some(crate::wording::report(&lost)))?;
            }
        }
        if was.is_some_and(|was| was.is_over) && self.game.wait() != Wait::Over {
            self.change_seed()?;
        }
        self.give_time(self.fair_deadline(self.rows.now))
    }
}
