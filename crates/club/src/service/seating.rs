//! Who sits where, and what is done for a player who has fallen silent.

use galloper_engine::Game;
use galloper_view::{Kind, Order, Refusal, SeatId, Stage, names, parse, prose, refuse};

use super::Campaign;
use crate::computer::{is_neutral, owing};
use crate::error::Result;
use crate::settings::{self, Contact, Player, Settings};
use crate::store::outbox::Recipient;
use crate::store::{Record, Viewer, new_token};
use crate::wording;

impl Campaign<'_> {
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
        player.into_iter().for_each(|player| record.player.name = player.trim().into());
        let changed = computer.filter(|&computer| computer != std::mem::replace(&mut record.computer, computer));
        self.rows.save_seat(seat, record)?;
        match changed {
            Some(computer) => {
                let sitter = if computer { "the computer" } else { "a player" };
                let text = format!("{} is given to {sitter}.", self.seat_name(seat));
                // A host who plays could be shown its link meanwhile.
                if self.is_a_playing_hosts() && !computer {
                    self.announce(text)?
                } else {
                    self.note(&text)?
                }
                self.let_computers_play()
            }
            None => Ok(()),
        }
    }

    /// The new link is sent to the player, in place of any notices that have the old one.
    pub fn relink_seat(&mut self, seat: SeatId) -> Result<()> {
        let record = &mut self.record.seats[seat.index()];
        record.token = new_token()?;
        self.has_new_keys = true;
        self.rows.save_seat(seat, record)?;
        self.rows.cancel(Recipient::Seat(seat), None)?;
        self.invite(seat)?;
        self.note(&format!("{} gets a new link.", self.seat_name(seat)))
    }

    pub fn player(&self, seat: SeatId) -> &Player {
        &self.record.seats[seat.index()].player
    }

    pub(super) fn change_player(&mut self, seat: SeatId, change: impl FnOnce(&mut Player)) -> Result<()> {
        change(&mut self.record.seats[seat.index()].player);
        self.rows.save_seat(seat, &self.record.seats[seat.index()])
    }

    /// Only someone at the server's own command line may have it call on any address but Discord's.
    pub(super) fn readdress(&self, reader: Recipient, old: &Contact, new: &Contact) -> Result<()> {
        if new.webhook != old.webhook
            && !new.webhook.is_empty()
            && self.token.is_some()
            && !settings::is_discords(&new.webhook)
        {
            refuse!(
                "That is not a webhook at Discord; it begins https://discord.com/api/webhooks/ and has two more parts."
            );
        }
        if (&new.email, &new.webhook) != (&old.email, &old.webhook) {
            if reader == Recipient::Umpire && !self.is_chief() {
                refuse!("The umpire's notices carry his own link, so only he can say where they go.");
            }
            self.rows.retry(Some(reader))?;
        }
        Ok(())
    }

    pub fn set_player(&mut self, seat: SeatId, changes: &[(String, String)]) -> Result<()> {
        let (old, view) = (self.player(seat), self.game.view(seat));
        let mut new = old.with(changes)?;
        // He would not write them for a stand-in to ignore.
        if new.standing_orders != old.standing_orders && !new.standing_orders.is_empty() {
            new.missed = 0;
        }
        self.readdress(Recipient::Seat(seat), &old.contact, &new.contact)?;
        for line in parse::lines(&new.standing_orders).iter().filter(|_| new.standing_orders != old.standing_orders) {
            parse::orders(&view, &self.game.rules().verbs(), line)
                .map_err(|fault| Refusal(format!("Standing orders: {fault}")))?;
        }
        let is_new_address = |own: &String, old: &String| !own.is_empty() && own != old;
        let is_moved = is_new_address(&new.contact.email, &old.contact.email)
            || is_new_address(&new.contact.webhook, &old.contact.webhook);
        self.change_player(seat, |player| *player = new)?;
        if is_moved && !self.is_link_in_sight(seat) {
            let text = "The host, who plays too, has given an address for your notices. Check it under \"Your seat\".";
            self.tell(Some(seat), text.into(), None)?;
        }
        if is_moved {
            self.invite(seat)?;
        }
        Ok(())
    }

    /// Gives a seat to a newcomer, with a new link and the story so far.
    pub fn hand_over(&mut self, seat: SeatId, name: &str) -> Result<()> {
        self.change_player(seat, |player| *player = Player::default())?;
        self.assign_seat(seat, Some(name), Some(false))?;
        self.relink_seat(seat)?;
        self.rows.close_thread(seat)?;
        let inbox = self.rows.inbox(seat)?;
        let story: Vec<_> = inbox
            .iter()
            .filter(|it| !it.withdrawn && it.dispatch.kind == Kind::Result)
            .map(|it| &it.dispatch)
            .collect();
        self.tell(
            Some(seat),
            "A briefing for the new commander.".into(),
            Some(wording::briefing(&self.game.view(seat), self.game.rules(), &story)),
        )
    }

    pub fn add_co_umpire(&mut self, person: &str) -> Result<()> {
        let (mut all, name) = (self.rows.co_umpires()?, names::tidy(person)?.to_string());
        all.retain(|(own, _)| *own != name);
        all.push((name, new_token()?));
        self.rows.set_co_umpires(&all)?;
        self.has_new_keys = true;
        self.note(&format!("{} gets a link as a co-umpire.", person.trim()))?;
        // Whoever made the link could use it.
        if self.arrangements.host_plays {
            self.tell(None, "The host has made a link for a co-umpire, who sees everything.".into(), None)?;
        }
        Ok(())
    }

    pub fn remove_co_umpire(&mut self, asked: &str) -> Result<()> {
        let mut all = self.rows.co_umpires()?;
        let (person, _) = all.remove(names::find("co-umpire", asked, all.iter().map(|it| &*it.0).enumerate())?);
        self.rows.set_co_umpires(&all)?;
        self.has_new_keys = true;
        self.note(&format!("{person} is no longer a co-umpire."))
    }

    /// Replaces the link of the desk or of the gazette.
    pub fn relink(&mut self, viewer: Viewer) -> Result<()> {
        let was_own = self.token.as_ref() == Some(&self.record.umpire_token);
        let Record { gazette_token, umpire_token, .. } = &mut self.record;
        *if viewer == Viewer::Public { gazette_token } else { umpire_token } = new_token()?;
        self.rows.save_tokens(&self.record)?;
        self.has_new_keys = true;
        if was_own {
            self.token = Some(self.record.umpire_token.clone());
        }
        self.note(if viewer == Viewer::Public { "The gazette gets a new link." } else { "The umpire gets a new link." })
    }

    pub fn is_stood_in_for(&self, seat: SeatId) -> bool {
        self.arrangements.stand_in_after.is_some_and(|turns| self.player(seat).missed >= turns)
    }

    /// Whether the computer gives a seat's orders, for good or for now.
    pub fn is_computers(&self, seat: SeatId) -> bool {
        self.record.seats[seat.index()].computer || self.is_stood_in_for(seat)
    }

    /// The players who have something to decide and have not answered.
    pub fn awaited(&self) -> Vec<SeatId> {
        owing(&self.game).into_iter().filter(|&seat| !self.is_computers(seat)).collect()
    }

    /// Whether a seat has a player who is still in the campaign and has not fallen silent.
    pub fn is_manned(&self, seat: SeatId) -> bool {
        let view = self.game.view(seat);
        !self.is_computers(seat) && view.is_playing() && !view.knowledge.command.obeys && !is_neutral(&self.game, seat)
    }

    pub(super) fn heard_from(&mut self, seat: SeatId) -> Result<()> {
        self.timing.round.last_order = Some(self.rows.now);
        if self.player(seat).missed > 0 {
            self.change_player(seat, |player| player.missed = 0)?;
        }
        Ok(())
    }

    /// What will happen if a seat gives no orders.
    pub fn if_silent(&self, seat: SeatId) -> String {
        let view = self.game.view(seat);
        let Some(prompt) = &view.knowledge.prompt else { return String::new() };
        let uses_them = prompt.pressing && prompt.stage != Stage::Table && view.orders.is_empty();
        let standing = if uses_them { self.standing_orders(seat) } else { Vec::new() };
        let words: Vec<String> = standing.iter().map(|order| self.game.rules().read_back(&view, order)).collect();
        let is_last_chance = self.arrangements.stand_in_after == self.player(seat).missed.checked_add(1);
        match words.join("; ") {
            _ if self.is_stood_in_for(seat) => "If you give no orders, the computer gives them for you.".into(),
            words if !words.is_empty() => format!("If you give no orders, your standing orders are given: {words}."),
            _ if uses_them && is_last_chance => {
                prompt.default.sentence(view.theatre)
                    + " If you miss this turn, the computer stands in for you from the next."
            }
            _ => prompt.default.sentence(view.theatre),
        }
    }

    /// Counts a turn as missed, once the orders for the absent are in. One that his standing orders cover is not.
    pub(super) fn note_silence(&mut self, seat: SeatId) -> Result<()> {
        let was_stood_in_for = self.is_stood_in_for(seat);
        if !was_stood_in_for && !self.game.view(seat).orders.is_empty() {
            return Ok(());
        }
        self.change_player(seat, |player| player.missed = player.missed.saturating_add(1))?;
        if self.is_stood_in_for(seat) && !was_stood_in_for {
            self.note(&format!("The computer stands in for {}.", self.seat_name(seat)))?;
            let turns = prose::count(self.player(seat).missed, "turn", "turns");
            self.tell_of_play(
                Some(seat),
                format!("You have missed {turns}, so the computer stands in for you until you next give an order."),
                None,
            )?;
        }
        Ok(())
    }

    /// Those of a seat's standing orders that it could give now.
    pub(super) fn standing_orders(&self, seat: SeatId) -> Vec<Order> {
        let (game, mut trial, mut given) = (&self.game, None::<Game>, Vec::new());
        for line in parse::lines(&self.player(seat).standing_orders) {
            let trial = trial.get_or_insert_with(|| game.clone());
            // A later line is for when an earlier one does not fit, and must not undo it.
            let is_fresh = |order: &Order| {
                given.iter().all(|earlier: &Order| {
                    earlier.subject != order.subject || order.then || !game.rules().are_rivals(earlier, order)
                })
            };
            let orders =
                game.rules().read_orders(&trial.view(seat), &line).ok().filter(|orders| orders.iter().all(is_fresh));
            if let Some(orders) = orders
                && trial.apply(&galloper_engine::Command::Order { seat, orders: orders.clone(), reason: None }).is_ok()
            {
                given.extend(orders);
            }
        }
        given
    }
}
