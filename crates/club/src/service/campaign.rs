//! An open campaign, and the one way in which anything is written to it.

use galloper_atlas::Medium;
use galloper_engine::{Audience, Game, Outcome};
use galloper_view::{BattleId, Dispatch, Kind, Refusal, SeatId, Turn, View, refuse};
use maud::{Markup, PreEscaped, html};

use crate::error::{Error, Result};
use crate::settings::{Arrangements, links};
use crate::store::clocks::Timing;
use crate::store::{self, Contents, Entry, Record, Rows, Viewer, WithdrawnLetter};
use crate::wording::{self, maps};

/// What a dispatch comes of if it is to stand whatever is undone.
const NO_STEP: u32 = 0;

/// What has happened in this transaction that somebody may need to hear of.
#[derive(Clone, Default)]
pub(super) struct Unsent {
    pub dispatches: Vec<(Option<SeatId>, Dispatch)>,
    pub calls: Vec<SeatId>,
    pub battles: Vec<BattleId>,
    pub issues: Vec<Turn>,
    /// The games whose results the public has been told.
    pub results: Vec<BattleId>,
    /// Those that have a new story or photograph, with its author.
    pub stories: Vec<(BattleId, Option<SeatId>)>,
}

#[derive(Clone)]
pub struct Campaign<'a> {
    pub rows: Rows<'a>,
    /// Who has opened it. The command line comes in as the umpire.
    pub viewer: Viewer,
    /// The secret part of his link, which the command line has no need of.
    pub token: Option<String>,
    pub record: Record,
    pub game: Game,
    pub arrangements: Arrangements,
    pub timing: Timing,
    /// Who is acting, for the log.
    pub(super) actor: String,
    pub(super) unsent: Unsent,
    /// A link has been made, replaced or revoked in this change.
    pub(super) has_new_keys: bool,
    /// Read as a change begins, so that none of them is sent a second time.
    pub(super) withdrawn_letters: Vec<WithdrawnLetter>,
}

impl<'a> Campaign<'a> {
    pub(super) fn open(rows: Rows<'a>, viewer: Viewer, token: Option<&str>) -> Result<Self> {
        let Contents { record, game, arrangements, timing } = rows.contents()?;
        let is_co_umpire = viewer == Viewer::Umpire && token.is_some_and(|token| token != record.umpire_token);
        let co_umpire = if is_co_umpire { rows.co_umpires()? } else { Vec::new() }
            .into_iter()
            .find(|(_, own)| Some(own.as_str()) == token);
        let viewer = if viewer == Viewer::Umpire && arrangements.host_plays && !is_co_umpire {
            Viewer::Organiser
        } else {
            viewer
        };
        let actor = co_umpire.map_or("The umpire".into(), |(person, _)| format!("The co-umpire {person}"));
        Ok(Self {
            rows,
            viewer,
            token: token.map(Into::into),
            record,
            game,
            arrangements,
            timing,
            actor,
            unsent: Unsent::default(),
            has_new_keys: false,
            withdrawn_letters: Vec::new(),
        })
    }

    /// Does `work`, and then saves the state, sets the clock and writes the notices that follow from it.
    pub(super) fn changed_by<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let step = self.record.step;
        self.withdrawn_letters = self.rows.withdrawn_letters()?;
        let result = work(self)?;
        self.keep_patience()?;
        self.follow_play()?;
        self.write_notices()?;
        if self.record.step != step {
            self.save()?;
        }
        self.rows.save_clock(&self.arrangements, &self.timing, self.next_clock_event().map(|(at, _)| at))?;
        Ok(result)
    }

    pub(super) fn save(&self) -> Result<()> {
        self.rows.save(&self.record, self.game.state())
    }

    /// Does `work` on a copy of the campaign, which takes this one's place only if what came of it `is_kept`.
    pub(super) fn tried<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T>,
        is_kept: impl FnOnce(&T) -> bool,
    ) -> Result<T> {
        let (mut copy, mark) = (self.clone(), self.rows.mark());
        let outcome = work(&mut copy);
        if outcome.as_ref().is_ok_and(is_kept) {
            *self = copy;
        } else {
            self.rows.forget_from(mark);
        }
        outcome
    }

    /// Does `work` whole or not at all. If it is refused, the transaction can still go on.
    pub(super) fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<Result<T, Refusal>> {
        match self.tried(work, |_| true) {
            Err(Error::Refused(refusal)) => Ok(Err(refusal)),
            other => other.map(Ok),
        }
    }

    /// Does `work`, and keeps nothing of it.
    pub(super) fn rehearse<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.tried(work, |_| false)
    }

    /// The path of the desk of whoever has opened it, or of the umpire's.
    pub fn desk(&self) -> String {
        links::desk(self.token.as_ref().filter(|_| self.viewer == Viewer::Umpire).unwrap_or(&self.record.umpire_token))
    }

    /// The path of a seat's private link.
    pub fn seat_path(&self, seat: SeatId) -> String {
        links::seat(&self.record.seats[seat.index()].token)
    }

    /// The path of the link that it has been opened by.
    pub fn home(&self) -> String {
        match self.viewer {
            Viewer::Umpire | Viewer::Organiser => self.desk(),
            Viewer::Seat(seat) => self.seat_path(seat),
            Viewer::Public => links::gazette(&self.record.gazette_token),
        }
    }

    /// Refuses to show the truth to a host who plays.
    pub fn check_sees_all(&self) -> Result<(), Refusal> {
        if self.viewer == Viewer::Organiser {
            if let Some(seat) = self.solo_seat() {
                refuse!(
                    "That would show the enemy's secrets; look as your own seat, {}, or turn off host-plays to be the umpire.",
                    self.seat_name(seat)
                );
            }
            refuse!(
                "That would show secrets, and the host plays in this campaign. Look as your own seat, leave it to a co-umpire, or turn off host-plays, of which every player is told."
            );
        }
        Ok(())
    }

    /// What the campaign is waiting for, so far as whoever has opened it may know.
    pub fn status(&self) -> String {
        if self.viewer == Viewer::Umpire {
            wording::status(&self.game)
        } else if self.game.is_between_turns() {
            wording::stage(&self.game)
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
        self.rows.write_checkpoint(&self.record, &label, game)
    }

    /// Journals a step, and sends out whatever the step released.
    pub(super) fn write(&mut self, entry: &Entry, summary: &str, outcome: &Outcome) -> Result<()> {
        self.record.step += 1;
        self.rows.write_step(&self.record, summary, entry, &outcome.events)?;
        self.note_games(outcome)?;
        // That the umpire went back is never itself withdrawn.
        let step = if matches!(entry, Entry::GoBack { .. }) { NO_STEP } else { self.record.step };
        for event in &outcome.released {
            let readers = match event.audience {
                Audience::Public => vec![None],
                audience => self.game.theatre().seat_ids().filter(|&seat| audience.includes(seat)).map(Some).collect(),
            };
            let dispatch = wording::dispatch(&self.game, event);
            for reader in readers {
                self.send(reader, step, event.report.turn, dispatch.clone())?;
            }
        }
        outcome.published.iter().try_for_each(|(turn, knowledge)| self.publish(*turn, knowledge))
    }

    /// A letter that its reader has had already, in play that was undone, stands again and is no news to him.
    fn send(&mut self, reader: Option<SeatId>, step: u32, turn: Turn, dispatch: Dispatch) -> Result<()> {
        let is_the_same = |old: &WithdrawnLetter| {
            (old.reader, &old.dispatch.text, &old.dispatch.body) == (reader, &dispatch.text, &dispatch.body)
        };
        if let Some(index) = self.withdrawn_letters.iter().position(is_the_same) {
            return self.rows.reinstate(self.withdrawn_letters.remove(index).number, step, turn, &dispatch);
        }
        self.rows.send(reader, step, turn, &dispatch)?;
        self.unsent.dispatches.push((reader, dispatch));
        Ok(())
    }

    /// Tells a seat, or with none everyone, something about the running of the campaign.
    pub(super) fn tell(&mut self, reader: Option<SeatId>, text: String, body: Option<String>) -> Result<()> {
        self.send_notice(reader, NO_STEP, text, body)
    }

    /// As [`tell`](Self::tell), for what is no longer so if the last step is undone.
    pub(super) fn tell_of_play(&mut self, reader: Option<SeatId>, text: String, body: Option<String>) -> Result<()> {
        self.send_notice(reader, self.record.step, text, body)
    }

    fn send_notice(&mut self, reader: Option<SeatId>, step: u32, text: String, body: Option<String>) -> Result<()> {
        let view = self.game.public_view();
        let (turn, label) = (view.clock.turn, view.date().label.clone());
        let notice = Dispatch::plain(Kind::Notice, label, text, body);
        self.send(reader, step, turn, notice)
    }

    /// Logs something that is outside the game, and tells everyone.
    pub(super) fn announce(&mut self, text: String) -> Result<()> {
        self.note(&text)?;
        self.tell(None, text, None)
    }

    pub(super) fn note(&mut self, summary: &str) -> Result<()> {
        self.write(&Entry::Note, summary, &Outcome::default())
    }

    /// That of the player whose link it has been opened by.
    pub fn own_seat(&self) -> Result<SeatId> {
        if let Viewer::Seat(seat) = self.viewer { Ok(seat) } else { Err(Error::UnknownLink) }
    }

    /// The seat whose number is written in a path or a form.
    pub fn seat_numbered(&self, number: &str) -> Result<SeatId> {
        number.parse().ok().map(SeatId).filter(|seat| seat.index() < self.record.seats.len()).ok_or(Error::UnknownLink)
    }

    pub fn now(&self) -> jiff::Timestamp {
        self.rows.now
    }

    pub fn seat_name(&self, seat: SeatId) -> &str {
        &self.game.theatre().seat(seat).name
    }

    /// A view's map as a file, or with none the true one.
    pub fn map_file(&self, view: Option<&View>) -> Result<Markup> {
        let truth = || maps::true_map(&self.game, Medium::File);
        self.self_contained(view.map_or_else(truth, |view| maps::seat_map(view, Medium::File)))
    }

    /// A map with the umpire's picture written into it, so that it is whole as a file.
    pub fn self_contained(&self, map: Markup) -> Result<Markup> {
        let backdrop = self.game.theatre().backdrop.as_ref();
        let picture =
            backdrop.map(|backdrop| store::pictures::find(self.rows.db, &backdrop.digest)).transpose()?.flatten();
        let Some((backdrop, picture)) = backdrop.zip(picture) else { return Ok(map) };
        let embedded = html! { image href={ "data:image/jpeg;base64," (&*picture.base64) } {} }.0;
        let linked = format!("<image href=\"{}\"", backdrop.address());
        Ok(PreEscaped(map.0.replacen(&linked, embedded.trim_end_matches("></image>"), 1)))
    }
}
