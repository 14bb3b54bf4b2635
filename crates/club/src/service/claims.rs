//! Results that the players enter themselves. One stands when both sides have said the same; two that differ are a dispute.

use galloper_engine::world::{Battle, BattleResult};
use galloper_engine::{Command, Outcome};
use galloper_view::{BattleId, Refusal, SeatId, refuse};

use super::Campaign;
use super::battles::Fixture;
use crate::computer::Watchdog;
use crate::error::Result;
use crate::notices::Notice;
use crate::store::clocks::Claim;
use crate::store::outbox::Recipient;

pub(super) const STANDS: &str = "The result stands.";

impl Campaign<'_> {
    fn to_report(&self, seat: SeatId, id: BattleId) -> Result<Fixture, Refusal> {
        let battle = self.fixture(Some(seat), id)?;
        self.check_reports(&battle).map(|()| battle)
    }

    pub fn check_reports(&self, battle: &Fixture) -> Result<(), Refusal> {
        if !battle.is_to_report() {
            refuse!("No battle is waiting for a result from that commander: in this campaign the umpire enters them.");
        }
        Ok(())
    }

    /// What one seat has entered for a battle. With none, it has asked for the quick battle.
    pub fn claimed(&self, battle: &Fixture, by: SeatId) -> Result<Option<BattleResult>, Refusal> {
        let claims = self.waiting(battle.id).into_iter().flat_map(|waiting| &waiting.claims);
        match claims.into_iter().find(|claim| claim.by == by) {
            Some(claim) => Ok(claim.result.clone()),
            None => refuse!("{} has entered no result for that battle.", self.seat_name(by)),
        }
    }

    /// The command by which a claim stands. If the loser cannot go where it says, he goes where the rules send him.
    pub fn upholding(&self, battle: BattleId, mut result: Option<BattleResult>, dice: Vec<u8>) -> Command {
        if let Some(result) = result.as_mut().filter(|it| it.retreat_to.is_some() && self.vet(battle, it).is_err()) {
            result.retreat_to = None;
        }
        Command::Settle { battle, result, dice }
    }

    pub(super) fn vet(&self, battle: BattleId, result: &BattleResult) -> Result<(), Refusal> {
        self.game.clone().apply(&Command::Settle { battle, result: Some(result.clone()), dice: Vec::new() }).map(drop)
    }

    /// Enters a result, or with none asks for the quick battle, in place of any from the same side. It stands if the
    /// other side has said the same, or has no player.
    pub fn report_battle(&mut self, seat: SeatId, id: BattleId, result: Option<BattleResult>) -> Result<String> {
        let battle = self.to_report(seat, id)?;
        if let Some(result) = &result {
            let theatre = self.game.theatre();
            if let Some(to) =
                result.retreat_to.filter(|&to| battle.place.is_some_and(|at| !theatre.map.adjacent(at, to)))
            {
                refuse!(
                    "{} is not next to the battle, and only the umpire can send the loser so far.",
                    theatre.place_name(to)
                );
            }
            // Where armies move in secret, the refusal of a retreat would say who is there.
            let retreat_to = result.retreat_to.filter(|_| self.game.rules().is_open());
            self.vet(id, &BattleResult { retreat_to, ..result.clone() })?;
        }
        self.heard_from(seat)?;
        let entered = |is_own| battle.claims.iter().find(|it| it.is_own == is_own).map(|it| it.by);
        let agrees = |is_own| entered(is_own).filter(|&by| self.claimed(&battle, by).is_ok_and(|it| it == result));
        let has_no_opponent = self.opponents(seat, &battle).is_empty();
        if let Some(by) = agrees(false).or(has_no_opponent.then_some(seat)) {
            return self.let_stand(seat, id, Claim { by, result });
        }
        if agrees(true).is_none() {
            let (own, now) = (entered(true), self.rows.now);
            let waiting = self.waiting_mut(id);
            waiting.claims.retain(|claim| Some(claim.by) != own);
            waiting.claims.push(Claim { by: seat, result });
            waiting.stirred = now;
            self.set_limit(id);
            // A result may accept a challenge, which changes what its players are to be told.
            self.follow_challenges()?;
            self.tell_of_claims(seat, id)?;
        }
        let battle = self.fixture(Some(seat), id)?;
        Ok(match entered(false) {
            Some(_) => {
                format!("That is not what your opponent has entered, so the battle is disputed. {}", battle.limit)
            }
            None => format!("It is entered, and stands once your opponent has confirmed it. {}", battle.limit),
        })
    }

    /// Everyone in the battle is told, but for whoever has just entered a result that nobody disputes.
    fn tell_of_claims(&mut self, by: SeatId, id: BattleId) -> Result<()> {
        let words = |battle: &Fixture| battle.claims.iter().flat_map(|it| it.words.clone()).collect::<Vec<_>>();
        let whole = self.fixture(None, id)?;
        let (news, is_disputed) = (self.how_it_stands(&whole), whole.claims.len() > 1);
        self.note(&format!("{news} {}", words(&whole).join(" ")))?;

        for seat in self.players_in(id).into_iter().filter(|&seat| seat != by || is_disputed) {
            let own = self.fixture(Some(seat), id)?;
            let body = [words(&own), vec![own.limit.clone()]].concat().join("\n");
            self.tell(Some(seat), self.how_it_stands(&own), Some(body))?;
        }
        if is_disputed && !self.arrangements.host_plays {
            self.notify(Recipient::Umpire, &Notice::plain(news.trim_end_matches('.'), words(&whole).join("\n")))?;
        }
        Ok(())
    }

    /// `seen` is the fixture's [`seen`](Fixture::seen) as he was shown it, so that he cannot confirm another result.
    pub fn confirm_battle(&mut self, seat: SeatId, id: BattleId, seen: Option<&str>) -> Result<String> {
        let battle = self.to_report(seat, id)?;
        let Some(by) = battle.claims.iter().find(|claim| !claim.is_own).map(|claim| claim.by) else {
            refuse!("Your opponent has entered no result for you to confirm.")
        };
        if seen.is_some_and(|seen| seen != battle.seen()) {
            refuse!("The result has been changed since you read it. Look it over again.");
        }
        self.heard_from(seat)?;
        let result = self.claimed(&battle, by)?;
        self.let_stand(seat, id, Claim { by, result })
    }

    fn let_stand(&mut self, seat: SeatId, battle: BattleId, claim: Claim) -> Result<String> {
        let confirmed =
            if claim.by == seat { String::new() } else { format!(", confirmed by {},", self.seat_name(seat)) };
        self.actor = format!("{}{confirmed}", self.seat_name(claim.by));
        let turn = self.game.world().clock.turn;
        let outcome = self.run(self.upholding(battle, claim.result, Vec::new()))?;
        if self.is_solo(seat) { self.fight_on(seat, &outcome, turn) } else { Ok(STANDS.into()) }
    }

    fn has_a_result(&self, id: BattleId) -> bool {
        self.waiting(id).is_some_and(|waiting| waiting.has_a_result())
    }

    /// An umpire who dices for all the battles lets a result that a player has entered stand first, unless it is disputed.
    pub(super) fn claim_before(&self, command: &Command) -> Result<Option<Command>, Refusal> {
        if let Some(claim) = self.claim_at_a_lapse(command) {
            return Ok(Some(claim));
        }
        let is_diced_for = |battle: &&Battle| battle.challenge.is_none_or(|game| game.accepted.is_some());
        let played = self.waiting_battles().filter(is_diced_for).find(|battle| self.has_a_result(battle.id));
        let (Command::Advance { quick_battles: true, .. }, Some(battle)) = (command, played) else { return Ok(None) };
        match self.waiting(battle.id).map(|waiting| &waiting.claims[..]) {
            Some([only]) => Ok(Some(self.upholding(battle.id, only.result.clone(), Vec::new()))),
            _ => refuse!("{} is disputed; rule on that first.", self.fixture(None, battle.id)?.heading()),
        }
    }

    /// For a host who plays, and so may neither set a result aside nor make one stand: dices for the battles that have none.
    pub fn wait_no_longer(&mut self) -> Result<Outcome> {
        let advance = |quick_battles| Command::Advance { dice: Vec::new(), quick_battles };
        if !self.waiting_battles().any(|battle| self.has_a_result(battle.id)) {
            return self.run(advance(true));
        }
        let mut outcome = if self.game.is_between_turns() { self.run(advance(false))? } else { Outcome::default() };
        let unplayed = |own: &Self| {
            own.waiting_battles().find(|it| it.challenge.is_none() && !own.has_a_result(it.id)).map(|it| it.id)
        };
        let mut watchdog = Watchdog::default();
        while let Some(battle) = unplayed(self) {
            watchdog.check(&self.game)?;
            outcome.extend(self.run(Command::Settle { battle, result: None, dice: Vec::new() })?);
        }
        Ok(outcome)
    }
}
