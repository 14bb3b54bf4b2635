//! Empties the outbox. Each address's notices go in order, and none waits for another address.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;
use std::time::Duration;

use jiff::SignedDuration;
use maud::PreEscaped;

use super::{Campaign, Club};
use crate::error::Result;
use crate::notices::{self, Attachment, SendError};
use crate::store::outbox::{self, Queued};
use crate::store::{Viewer, host, pictures};

/// How long a notice is left to the process that has taken it up.
const IN_HAND: SignedDuration = SignedDuration::from_mins(3);
const MOST_AT_ONCE: usize = 16;
/// While some are slow to go, how often the outbox is looked at for new ones.
const LOOK_AGAIN: Duration = Duration::from_secs(1);

impl Club {
    /// Sends every notice that is due, and returns how many arrived and how many did not.
    pub fn deliver(&self) -> Result<[usize; 2]> {
        let (report, reports) = mpsc::channel();
        let (mut counts, mut on_their_way, mut is_mailing) = ([0; 2], 0, false);
        std::thread::scope(|scope| {
            loop {
                // All mail goes to one server, which may not take several at once.
                while on_their_way < MOST_AT_ONCE
                    && let Some(queued) = self.take_up(!is_mailing)?
                {
                    (on_their_way, is_mailing) = (on_their_way + 1, is_mailing || queued.item.by_mail);
                    let report = report.clone();
                    scope.spawn(move || report.send((queued.item.by_mail, self.send_and_note(&queued))));
                }
                if on_their_way == 0 {
                    return Ok(counts);
                }
                if let Ok((by_mail, has_arrived)) = reports.recv_timeout(LOOK_AGAIN) {
                    (on_their_way, is_mailing) = (on_their_way - 1, is_mailing && !by_mail);
                    has_arrived?.into_iter().for_each(|has_arrived| counts[usize::from(!has_arrived)] += 1);
                }
            }
        })
    }

    fn take_up(&self, with_mail: bool) -> Result<Option<Queued>> {
        if self.db.read(|db| outbox::next(db, self.now(), with_mail))?.is_none() {
            return Ok(None);
        }
        // Another process may have taken it meanwhile.
        self.db.write(|db| {
            let queued = outbox::next(db, self.now(), with_mail)?;
            queued.iter().try_for_each(|it| outbox::put_off(db, it.id, Some(self.now() + IN_HAND), None))?;
            Ok(queued)
        })
    }

    /// Returns whether it arrived, or nothing if its address has been taken away.
    fn send_and_note(&self, queued: &Queued) -> Result<Option<bool>> {
        let outcome = catch_unwind(AssertUnwindSafe(|| self.send(queued)))
            .unwrap_or_else(|_| Err(SendError::Refused("Galloper met a fault of its own.".into())));
        let (id, now) = (queued.id, self.now());
        self.db.write(|db| match &outcome {
            Ok(_) => outbox::remove(db, id),
            Err(SendError::Busy(wait)) => {
                outbox::put_off(db, id, Some(now + *wait + SignedDuration::from_secs(1)), None)
            }
            Err(SendError::Failed(why)) => {
                outbox::put_off(db, id, Some(now + SignedDuration::from_mins(1 << queued.tries.min(6))), Some(why))
            }
            Err(SendError::Refused(why)) => outbox::put_off(db, id, None, Some(why)),
            Err(SendError::Gone(why)) => self.rows(db, queued.campaign).mark_gone(queued.item.reader, why),
        })?;
        Ok(outcome.map_or(Some(false), |was_wanted| was_wanted.then_some(true)))
    }

    /// Returns whether there was still anywhere to send it.
    fn send(&self, queued: &Queued) -> Result<bool, SendError> {
        let mut item = queued.item.clone();
        let addressed = self.db.read(|db| {
            let campaign = Campaign::open(self.rows(db, queued.campaign), Viewer::Umpire, None)?;
            item.map = item.map.take().map(|svg| campaign.self_contained(PreEscaped(svg))).transpose()?.map(|it| it.0);
            let photograph = item.photograph.as_deref().map(|digest| pictures::find(db, digest)).transpose()?;
            Ok((campaign.contact(item.reader).clone(), host::load(db)?.0, photograph))
        });
        let (contact, hosting, photograph) = addressed.map_err(|error| SendError::Failed(error.to_string()))?;
        let address = if item.by_mail { &contact.email } else { &contact.webhook };
        // A photograph that has been taken out meanwhile is not sent after all.
        if address.is_empty() || matches!(photograph, Some(None)) {
            return Ok(false);
        }
        notices::send(&item, photograph.flatten().as_ref().map(Attachment::of_photograph), &contact, &hosting)
            .map(|()| true)
    }
}
