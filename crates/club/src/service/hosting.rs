//! What is done for all the campaigns at once: the host's settings, their tests, and the clock.

use std::panic::{AssertUnwindSafe, catch_unwind};

use galloper_view::{Refusal, refuse};
use jiff::SignedDuration;

use super::{Campaign, Club};
use crate::error::Result;
use crate::notices::{self, Notice};
use crate::settings::{Contact, Hosting, Settings, links};
use crate::store::host::{self, ServerState};
use crate::store::outbox::{self, Outgoing, Recipient};
use crate::store::{Rows, Viewer, clocks};

/// A longer gap than this between two looks at the clock means that the server was off.
const OUTAGE: SignedDuration = SignedDuration::from_hours(1);
const HEARTBEAT: SignedDuration = SignedDuration::from_mins(1);

impl Club {
    pub fn host_token(&self) -> Result<String> {
        self.db.read(host::find_token)?.map_or_else(|| self.db.write(host::token), Ok)
    }

    pub fn relink_host(&self) -> Result<String> {
        self.db.write(|db| host::set_token(db, &crate::new_token()?))
    }

    /// What links begin with.
    pub fn origin(&self) -> Result<String> {
        Ok(self.db.read(host::origin)?.unwrap_or(links::usual_origin()))
    }

    pub fn hosting(&self) -> Result<(Hosting, ServerState)> {
        self.db.read(host::load)
    }

    /// Changes the host's row. If that changes what the links begin with, and `resends`, returns how many were sent again.
    fn change_hosting(
        &self,
        resends: bool,
        change: impl FnOnce(&mut Hosting, &mut ServerState) -> Result<()>,
    ) -> Result<usize> {
        let is_moved = self.db.write(|db| {
            let (old, origin) = (host::load(db)?, host::origin(db)?);
            let (mut settings, mut state) = old.clone();
            change(&mut settings, &mut state)?;
            if (&settings, &state) != (&old.0, &old.1) {
                host::save(db, &settings, &state)?;
            }
            if settings != old.0 {
                outbox::retry_mail(db, self.now())?;
            }
            Ok(origin != host::origin(db)?)
        })?;
        let invite = |rows: Rows| match Campaign::open(rows, Viewer::Umpire, None) {
            Ok(campaign) if !campaign.game.public_view().is_over() => campaign.invite_all(),
            _ => Ok(0),
        };
        let moved = if resends && is_moved { self.db.read(crate::store::names)? } else { Vec::new() };
        moved.into_iter().map(|(id, _)| self.holding(id, invite)).sum()
    }

    /// Returns how many players have been sent their links again, since the address has changed.
    pub fn set_hosting(&self, changes: &[(String, String)]) -> Result<usize> {
        self.change_hosting(true, |settings, _| Ok(settings.with(changes).map(|new| *settings = new)?))
    }

    /// Notes where the server listens, for the links. If its address on the network has changed, the players are sent the
    /// new one. The first waits for the host, who has yet to try it.
    pub fn set_listening(&self, local: &str, on_the_network: Option<String>) -> Result<()> {
        let resends =
            on_the_network.clone().zip(self.hosting()?.1.last_on_the_network).is_some_and(|(new, old)| new != old);
        self.change_hosting(resends, |_, state| {
            state.last_on_the_network = on_the_network.clone().or(state.last_on_the_network.take());
            (state.local, state.on_the_network) = (Some(local.into()), on_the_network);
            Ok(())
        })
        .map(drop)
    }

    /// Does whatever the clock has made due. A campaign that is at fault is named, and holds up no other.
    pub fn keep_time(&self) -> Result<Vec<String>> {
        self.keep_time_for(|_| Ok(true))
    }

    /// The same, for a caller that will soon ask again: a campaign that is busy is left until then.
    pub fn keep_time_where_free(&self) -> Result<Vec<String>> {
        self.keep_time_for(|id| Ok(!self.db.is_held(id)?))
    }

    fn keep_time_for(&self, is_chosen: impl Fn(i64) -> Result<bool>) -> Result<Vec<String>> {
        let (now, mut faults) = (self.now(), Vec::new());
        let ServerState { last, mut outage, .. } = self.hosting()?.1;
        if last.is_none_or(|last| now.duration_since(last).abs() >= HEARTBEAT) {
            outage = last.filter(|&last| now.duration_since(last) > OUTAGE).map(|last| (last, now)).or(outage);
            self.change_hosting(false, |_, state| {
                (state.last, state.outage) = (Some(now), outage);
                Ok(())
            })?;
        }
        for id in self.db.read(|db| clocks::due(db, now))? {
            if !is_chosen(id)? {
                continue;
            }
            let ring = || {
                self.holding(id, |rows| {
                    Campaign::open(rows, Viewer::Umpire, None)?.changed_by(|campaign| campaign.keep_time(outage))
                })
            };
            if let Err(error) = catch_unwind(AssertUnwindSafe(ring))
                .unwrap_or(Err(Refusal("Galloper met a fault of its own.".into()).into()))
            {
                faults.push(format!("The clock will try campaign {id} again in an hour. {error}"));
                self.db.write(|db| self.rows(db, id).put_off(now + OUTAGE))?;
            }
        }
        Ok(faults)
    }

    /// Sends a test at once to each address of a contact, so that whoever asked can be told how it went.
    pub fn send_test(&self, contact: &Contact) -> Result<String> {
        let (hosting, notice) =
            (self.hosting()?.0, Notice::plain("A test", "If you can read this, notices will reach you here."));
        let link = self.origin()?;
        let items: Vec<Outgoing> = notice.items("Galloper", Recipient::Umpire, contact, &link);
        if items.is_empty() {
            refuse!("There is no address to send a test to; give one first.");
        }
        items
            .iter()
            .try_for_each(|item| notices::send(item, None, contact, &hosting))
            .map_err(|error| Refusal(error.to_string()))?;
        Ok("The test has been sent.".into())
    }
}
