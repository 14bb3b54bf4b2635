//! An open campaign, and the one way in which anything is written to it.

use galloper_engine::{Audience, Game, Outcome};
use galloper_view::{SeatId, refuse};

use maud::{Markup, PreEscaped, html};

use crate::error::Result;
use crate::store::{self, Door, Entry, Record, Rows};
use crate::wording;

pub struct Campaign<'a> {
    pub rows: Rows<'a>,
    /// What it was opened by. The command line comes in as the umpire.
    pub door: Door,
    pub record: Record,
    pub game: Game,
}

impl<'a> Campaign<'a> {
    pub(super) fn open(rows: Rows<'a>, door: Door) -> Result<Self> {
        let (record, game) = rows.load()?;
        Ok(Self { rows, door, record, game })
    }

    pub(super) fn begin(&mut self, outcome: &Outcome) -> Result<()> {
        self.checkpoint("the start of the campaign", &self.game)?;
        self.write(&Entry::Begin, "The campaign begins.", outcome)
    }

    /// Keeps `game` as the state before the next step.
    pub(super) fn checkpoint(&self, label: &str, game: &Game) -> Result<()> {
        let label = format!("{}: {label}", game.public_view().date().label);
        self.rows.write_checkpoint(self.record.step + 1, self.record.revision, &label, game.state())
    }

    /// Journals a step, saves the state, and sends out whatever the step released.
    pub(super) fn write(&mut self, entry: &Entry, summary: &str, outcome: &Outcome) -> Result<()> {
        self.record.step += 1;
        let (rows, game, step) = (self.rows, &self.game, self.record.step);
        rows.write_step(step, summary, entry, &outcome.events)?;
        rows.save(&self.record, game.state())?;
        for event in &outcome.released {
            let readers = match event.audience {
                Audience::Public => vec![None],
                audience => game.theatre().seat_ids().filter(|&seat| audience.includes(seat)).map(Some).collect(),
            };
            let dispatch = wording::dispatch(game, event);
            readers.into_iter().try_for_each(|reader| rows.send(reader, step, event.report.turn, &dispatch))?;
        }
        outcome.published.iter().try_for_each(|(turn, knowledge)| rows.publish(*turn, step, knowledge))
    }

    fn note(&mut self, summary: &str) -> Result<()> {
        self.write(&Entry::Note, summary, &Outcome::default())
    }

    pub fn seat_name(&self, seat: SeatId) -> &str {
        &self.game.theatre().seat(seat).name
    }

    /// Says who sits at a seat. Whatever is not given stays as it is.
    pub fn assign_seat(&mut self, seat: SeatId, player: Option<&str>, computer: Option<bool>) -> Result<()> {
        if player.is_some_and(|player| player.chars().count() > 120) {
            refuse!("A player's name can have at most 120 characters; shorten it.");
        }
        if computer == Some(true) && self.game.world().desk(seat).obeys {
            let name = self.seat_name(seat);
            refuse!(
                "{name} does as its superior orders. To change that, first give the umpire's order \"seat {name} has a player\"."
            );
        }
        let record = &mut self.record.seats[seat.index()];
        record.player = player.map_or(record.player.clone(), |player| player.trim().into());
        let changed = computer.filter(|&computer| computer != std::mem::replace(&mut record.computer, computer));
        self.rows.save_seat(seat, record)?;
        match changed {
            Some(computer) => {
                self.note(&format!(
                    "{} is given to {}.",
                    self.seat_name(seat),
                    if computer { "the computer" } else { "a player" }
                ))?;
                self.let_computers_play()
            }
            None => Ok(()),
        }
    }

    pub fn relink_seat(&mut self, seat: SeatId) -> Result<()> {
        let record = &mut self.record.seats[seat.index()];
        record.relink()?;
        self.rows.save_seat(seat, record)?;
        self.note(&format!("{} gets a new link.", self.seat_name(seat)))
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
