//! One player against the computer, with nobody to umpire and the fog left down.

use std::sync::Arc;

use galloper_engine::world::Battle;
use galloper_engine::{Command, Outcome, Scenario, Wait};
use galloper_view::{Offer, Order, SeatId, SideId, Turn, refuse};

use super::claims::STANDS;
use super::{Campaign, Club, NewCampaign};
use crate::computer::{self, Watchdog};
use crate::error::Result;
use crate::wording;

impl Club {
    /// Starts a campaign in which the host has the head of one side, and the computer every other seat that needs a player.
    pub fn create_solo<T>(
        &self,
        name: &str,
        scenario: &Scenario,
        side: SideId,
        computers_are: Vec<(String, String)>,
        seed: Option<u64>,
        look: impl FnOnce(&Campaign, SeatId) -> T,
    ) -> Result<T> {
        let theatre = &scenario.setup.theatre;
        let own = theatre.seats_of(side).next().unwrap_or_default();
        let obeys = |seat: &SeatId| {
            theatre.seat(*seat).obeys
                || (theatre.seat(*seat).superior == Some(own) && scenario.setup.rules.has_subordinates())
        };
        let (unplayed, mut computers): (Vec<_>, Vec<_>) = theatre.seat_ids().partition(obeys);
        computers.retain(|&seat| seat != own);
        let new = NewCampaign {
            name,
            scenario: &scenario.with_unplayed(&unplayed)?,
            seed,
            players: Vec::new(),
            computers,
            host_plays: true,
            computers_are,
        };
        self.create(&new, |campaign| look(campaign, own))
    }
}

impl Campaign<'_> {
    pub fn is_solo(&self, seat: SeatId) -> bool {
        self.arrangements.host_plays
            && self.correspondents().all(|it| it == seat || computer::is_neutral(&self.game, it))
    }

    /// The seat of whoever is playing alone, if anyone is.
    pub fn solo_seat(&self) -> Option<SeatId> {
        self.game.theatre().seat_ids().find(|&seat| self.is_solo(seat))
    }

    /// Runs the turn, and on until the player is next wanted.
    pub fn play_on(&mut self, seat: SeatId) -> Result<()> {
        if !self.is_solo(seat) {
            refuse!("Only someone who plays alone can run the turn from his seat.");
        }
        self.heard_from(seat)?;
        self.run(Command::Advance { dice: Vec::new(), quick_battles: false })?;
        self.settle_others(seat)
    }

    /// Gives the quick battle whatever he has no part in, and runs the turns in which he has nothing to decide.
    pub fn settle_others(&mut self, seat: SeatId) -> Result<()> {
        let mut watchdog = Watchdog::default();
        loop {
            watchdog.check(&self.game)?;
            let mut battles = self.game.world().battles.iter().map(|battle| battle.id);
            self.run(match battles.find(|&battle| self.role_in(seat, battle).is_none()) {
                Some(battle) => Command::Settle { battle, result: None, dice: Vec::new() },
                None if matches!(self.game.wait(), Wait::Orders(_))
                    && self.game.world().battles.is_empty()
                    && !self.game.rules().has_rounds()
                    && !computer::owing(&self.game).contains(&seat) =>
                {
                    Command::Advance { dice: Vec::new(), quick_battles: false }
                }
                None => return Ok(()),
            })?;
        }
    }

    /// Runs on from a battle of his in this `turn`. It says how that went and what has come of it, since his reports
    /// may be held until the turn is over.
    pub(super) fn fight_on(&mut self, seat: SeatId, fought: &Outcome, turn: Turn) -> Result<String> {
        self.settle_others(seat)?;
        let (theatre, view, places) = (self.game.theatre(), self.game.view(seat), self.battles_to_report(seat));
        let mut results = fought.events.iter().filter(|it| ["battle.won", "battle.drawn"].contains(&&*it.report.rule));
        let result = match results.clone().find(|event| event.audience.includes(seat)) {
            Some(event) => event.report.line.sentence(theatre),
            None if results.next().is_some() => format!("{STANDS} You were not there, and must wait for news of it."),
            None => STANDS.into(),
        };
        let another = |next: &Arc<Battle>| match self.game.rules().is_open() {
            true => format!("You have another battle: {}", next.occasion.sentence(theatre)),
            false => format!("You have another battle, at {}.", theatre.place_name(next.place)),
        };
        let next = places.first().and_then(|&place| self.game.world().battle(place)).map(another);
        let date = (view.clock.turn != turn && !view.is_over()).then(|| format!("It is now {}.", view.date().label));
        Ok(Vec::from_iter([Some(result), date, next, wording::verdict(&view)].into_iter().flatten()).join(" "))
    }

    /// The umpire's amendments to the forces that a solo player commands and can see.
    pub fn own_amendments(&self, seat: SeatId) -> Vec<Offer> {
        let (view, truth, rules) = (self.game.view(seat), self.game.truth(), self.game.rules());
        let is_his = |handle| {
            view.commanded()
                .any(|(_, own)| view.is_in_sight(own) && own.name == self.game.view_of(&truth).force(handle).name)
        };
        // Whether a siege can be started there would say whose the place really is.
        let is_open = |offer: &Offer| {
            offer.subject.is_some_and(is_his)
                && offer.verb.key != "set-siege"
                && rules.topic(offer.verb) != galloper_view::Topic::Sightings
        };
        self.game
            .umpire_offers()
            .into_iter()
            .filter(|offer| self.is_solo(seat) && self.game.is_between_turns() && is_open(offer))
            .collect()
    }

    pub fn amend_own(&mut self, seat: SeatId, order: Order, reason: Option<&str>) -> Result<String> {
        if !self.own_amendments(seat).iter().any(|offer| offer.is_for(&order)) {
            refuse!(
                "You can amend only a force that you command and can see, between turns, and in a game that you play alone."
            );
        }
        self.actor = self.seat_name(seat).into();
        Ok(self.run_order(order, reason, Vec::new())?.0)
    }
}
