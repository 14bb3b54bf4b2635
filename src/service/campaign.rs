//! An open campaign, and the one way in which anything is written to it.

use galloper_engine::{Audience, Game, Outcome};
use galloper_view::{Dispatch, Kind, Refusal, SeatId, refuse};
use maud::{Markup, PreEscaped, html};

use super::notifying::Unsent;
use crate::error::{Error, Result};
use crate::settings::Arrangements;
use crate::store::clocks::Timing;
use crate::store::{self, Contents, Door, Entry, Record, Rows};
use crate::{links, wording};

#[derive(Clone)]
pub struct Campaign<'a> {
    pub rows: Rows<'a>,
    /// What it was opened by. The command line comes in as the umpire.
    pub door: Door,
    /// The secret part of that link, which the command line has no need of.
    pub token: Option<String>,
    pub record: Record,
    pub game: Game,
    pub arrangements: Arrangements,
    pub timing: Timing,
    /// Who is acting, for the log.
    pub(super) hand: String,
    pub(super) unsent: Unsent,
}

impl<'a> Campaign<'a> {
    pub(super) fn open(rows: Rows<'a>, door: Door, token: Option<&str>) -> Result<Self> {
        let Contents { record, game, arrangements, timing } = rows.contents()?;
        let is_co_umpire = door == Door::Umpire && token.is_some_and(|token| token != record.umpire_token);
        let co_umpire = if is_co_umpire { rows.co_umpires()? } else { Vec::new() }
            .into_iter()
            .find(|(_, own)| Some(own.as_str()) == token);
        let door =
            if door == Door::Umpire && arrangements.host_plays && !is_co_umpire { Door::Organiser } else { door };
        let hand = co_umpire.map_or("The umpire".into(), |(person, _)| format!("The co-umpire {person}"));
        Ok(Self {
            rows,
            door,
            token: token.map(Into::into),
            record,
            game,
            arrangements,
            timing,
            hand,
            unsent: Unsent::default(),
        })
    }

    /// Does `work`, and then saves the state, sets the clock and writes the notices that follow from it.
    pub(super) fn changed_by<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let step = self.record.step;
        let result = work(self)?;
        self.follow_play()?;
        self.write_notices()?;
        if self.record.step != step {
            self.rows.save(&self.record, self.game.state())?;
        }
        self.rows.save_clock(&self.arrangements, &self.timing, self.next_bell().map(|(at, _)| at))?;
        Ok(result)
    }

    /// Does `work` whole or not at all. If it is refused, the transaction can still go on.
    pub(super) fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<Result<T, Refusal>> {
        let (before, mark) = (self.clone(), self.rows.change.map(|change| (change, change.mark())));
        match work(self) {
            Err(Error::Refused(refusal)) => {
                mark.into_iter().for_each(|(change, mark)| change.forget_from(mark));
                *self = before;
                Ok(Err(refusal))
            }
            other => other.map(Ok),
        }
    }

    /// The path of the desk of whoever has opened it, or of the umpire's.
    pub fn desk(&self) -> String {
        links::desk(self.token.as_ref().filter(|_| self.door == Door::Umpire).unwrap_or(&self.record.umpire_token))
    }

    /// The path of a seat's private link.
    pub fn seat_path(&self, seat: SeatId) -> String {
        links::seat(&self.record.seats[seat.index()].token)
    }

    /// The path of the link that it has been opened by.
    pub fn home(&self) -> String {
        match self.door {
            Door::Umpire | Door::Organiser => self.desk(),
            Door::Seat(seat) => self.seat_path(seat),
            Door::Gazette => links::gazette(&self.record.gazette_token),
        }
    }

    /// Refuses to show the truth to a host who plays.
    pub fn check_sees_all(&self) -> Result<(), Refusal> {
        if self.door == Door::Organiser {
            if let Some(seat) = self.solo_seat() {
                refuse!("That would show the enemy's secrets; look as your own seat, {}.", self.seat_name(seat));
            }
            refuse!(
                "That would show secrets, and the host plays in this campaign. Look as your own seat, leave it to a co-umpire, or turn off host-plays, of which every player is told."
            );
        }
        Ok(())
    }

    /// What the campaign is waiting for, so far as whoever has opened it may know.
    pub fn status(&self) -> String {
        if self.door == Door::Umpire || self.game.is_between_turns() {
            wording::status(&self.game)
        } else {
            "The results are not yet out.".into()
        }
    }

    pub(super) fn begin(&mut self, outcome: &Outcome) -> Result<()> {
        self.checkpoint("the start of the campaign", &self.game)?;
        self.write(&Entry::Begin, "The campaign begins.", outcome)
    }

    /// Keeps `game` as the state before the next step.
    pub(super) fn checkpoint(&self, label: &str, game: &Game) -> Result<()> {
        let label = format!("{}: {label}", game.public_view().date().label);
        self.rows.write_checkpoint(self.record.step + 1, self.record.revision, &label, game)
    }

    /// Journals a step, and sends out whatever the step released.
    pub(super) fn write(&mut self, entry: &Entry, summary: &str, outcome: &Outcome) -> Result<()> {
        self.record.step += 1;
        self.rows.write_step(self.record.step, summary, entry, &outcome.events)?;
        for event in &outcome.released {
            let readers = match event.audience {
                Audience::Public => vec![None],
                audience => self.game.theatre().seat_ids().filter(|&seat| audience.includes(seat)).map(Some).collect(),
            };
            let dispatch = wording::dispatch(&self.game, event);
            for reader in readers {
                self.rows.send(reader, self.record.step, event.report.turn, &dispatch)?;
                self.unsent.dispatches.push((reader, dispatch.clone()));
            }
        }
        outcome.published.iter().try_for_each(|(turn, knowledge)| self.publish(*turn, knowledge))
    }

    /// Tells a seat, or with none everyone, something about the running of the campaign.
    pub(super) fn tell(&mut self, reader: Option<SeatId>, text: String, body: Option<String>) -> Result<()> {
        let view = self.game.public_view();
        let dispatch = Dispatch {
            kind: Kind::Notice,
            turn: view.date().label.clone(),
            text,
            details: Vec::new(),
            body,
            clause: None,
        };
        self.rows.send(reader, self.record.step, view.clock.turn, &dispatch)?;
        self.unsent.dispatches.push((reader, dispatch));
        Ok(())
    }

    /// Logs something that is outside the game, and tells everyone.
    pub(super) fn announce(&mut self, text: String) -> Result<()> {
        self.note(&text)?;
        self.tell(None, text, None)
    }

    pub(super) fn note(&mut self, summary: &str) -> Result<()> {
        self.write(&Entry::Note, summary, &Outcome::default())
    }

    pub fn seat_name(&self, seat: SeatId) -> &str {
        &self.game.theatre().seat(seat).name
    }

    /// A map with the umpire's picture written into it, so that it is whole as a file.
    pub fn self_contained(&self, map: Markup) -> Result<Markup> {
        let backdrop = self.game.theatre().backdrop.as_ref();
        let picture =
            backdrop.map(|backdrop| store::pictures::find(self.rows.db, &backdrop.digest)).transpose()?.flatten();
        let Some((backdrop, picture)) = backdrop.zip(picture) else { return Ok(map) };
        let embedded = html! { image href={ "data:image/jpeg;base64," (&*picture.base64) } {} }.0;
        Ok(PreEscaped(map.0.replacen(
            &format!("<image href=\"{}\"", backdrop.address()),
            embedded.trim_end_matches("></image>"),
            1,
        )))
    }

    pub fn export(&self) -> Result<Vec<u8>> {
        store::archive::export(self.rows)
    }
}
