//! Battles whose results the players enter themselves.

use galloper_engine::Command;
use galloper_engine::world::BattleResult;
use galloper_view::{PlaceId, Role, SeatId, refuse};

use super::Campaign;
use crate::error::Result;
use crate::store::clocks::Claim;
use crate::wording;

impl Campaign<'_> {
    /// The side of a waiting battle on which a seat has a force, of its own or of a subordinate without a player.
    pub fn role_in(&self, seat: SeatId, place: PlaceId) -> Option<Role> {
        let world = self.game.world();
        let commands = |own: SeatId| own == seat || (world.desk(own).obeys && world.desk(own).superior == Some(seat));
        world.battle(place)?.forces().find(|&(_, force)| commands(world.force(force).seat)).map(|(role, _)| role)
    }

    pub fn battles_to_report(&self, seat: SeatId) -> Vec<PlaceId> {
        let is_for_players = self.arrangements.players_report || self.arrangements.host_plays;
        self.game
            .world()
            .battles
            .iter()
            .map(|battle| battle.place)
            .filter(|&place| is_for_players && self.role_in(seat, place).is_some())
            .collect()
    }

    /// A battle's brief in words: the whole of it if the seat is to fight it out and report, and otherwise its own side's.
    pub fn brief_for(&self, seat: SeatId, place: PlaceId) -> Result<String> {
        let view = self.game.view(seat);
        if self.battles_to_report(seat).contains(&place) {
            let (brief, enemy) =
                (self.game.brief(place)?, self.role_in(seat, place).filter(|_| self.opponents(seat, place).is_empty()));
            let orders = enemy.map(|role| {
                format!(
                    "\n\nHow the enemy fights\n  {}",
                    crate::computer::enemy_orders::diced(&self.game, &brief, role.other()).join("\n  ")
                )
            });
            return Ok(wording::brief(&view, &brief) + &orders.unwrap_or_default());
        }
        let Some(brief) = view.knowledge.battles.iter().find(|brief| brief.place == place) else {
            refuse!("That commander has been briefed for no such battle.")
        };
        Ok(wording::brief(&view, brief))
    }

    pub fn claim(&self, place: PlaceId) -> Option<&Claim> {
        self.timing.battles.iter().find(|battle| battle.place == place)?.claim.as_ref()
    }

    pub fn opponents_claim(&self, seat: SeatId, place: PlaceId) -> Option<&Claim> {
        self.claim(place).filter(|claim| self.role_in(claim.by, place) != self.role_in(seat, place))
    }

    /// The players whose word a result from `seat` needs. Any one of them will do.
    pub fn opponents(&self, seat: SeatId, place: PlaceId) -> Vec<SeatId> {
        let role = self.role_in(seat, place).map(Role::other);
        self.game
            .theatre()
            .seat_ids()
            .filter(|&other| self.role_in(other, place) == role && self.is_manned(other))
            .collect()
    }

    pub fn check_reports(&self, seat: SeatId, place: PlaceId) -> Result<()> {
        if !self.battles_to_report(seat).contains(&place) {
            refuse!("No battle there is waiting for a result from you.");
        }
        Ok(())
    }

    /// Enters a result, or with none asks for the quick battle. It takes the place of any other that is waiting, and
    /// stands at once if the enemy has no player.
    pub fn report_battle(&mut self, seat: SeatId, place: PlaceId, result: Option<BattleResult>) -> Result<String> {
        self.check_reports(seat, place)?;
        self.game.clone().apply(&Command::Settle { place, result: result.clone(), dice: Vec::new() })?;
        self.heard_from(seat)?;
        let (claim, opponents) = (Claim { by: seat, result }, self.opponents(seat, place));
        if opponents.is_empty() {
            return self.settle_for(seat, place, claim);
        }
        let (words, name) =
            (wording::claim(&self.game, place, &claim), self.game.theatre().place_name(place).to_owned());
        self.timing
            .battles
            .iter_mut()
            .filter(|battle| battle.place == place)
            .for_each(|battle| battle.claim = Some(claim.clone()));
        self.note(&format!("For the battle of {name}: {}", words.join(" ")))?;
        for opponent in opponents {
            self.tell_of_play(
                Some(opponent),
                format!("A result for the battle of {name} waits for you to confirm it."),
                Some(words.join("\n")),
            )?;
        }
        Ok("It is entered, and stands once your opponent has confirmed it.".into())
    }

    /// `seen` is the result in words as he was shown it, if he was, so that he cannot confirm another in its place.
    pub fn confirm_battle(&mut self, seat: SeatId, place: PlaceId, seen: Option<&str>) -> Result<String> {
        self.check_reports(seat, place)?;
        let Some(claim) = self.opponents_claim(seat, place).cloned() else {
            refuse!("Your opponent has entered no result for you to confirm.")
        };
        if seen.is_some_and(|seen| seen != wording::claim(&self.game, place, &claim).join(" ")) {
            refuse!("The result has been changed since you read it. Look it over again.");
        }
        self.heard_from(seat)?;
        self.settle_for(seat, place, claim)
    }

    fn settle_for(&mut self, seat: SeatId, place: PlaceId, claim: Claim) -> Result<String> {
        let confirmed =
            if claim.by == seat { String::new() } else { format!(", confirmed by {},", self.seat_name(seat)) };
        self.actor = format!("{}{confirmed}", self.seat_name(claim.by));
        let outcome = self.run(Command::Settle { place, result: claim.result, dice: Vec::new() })?;
        let sequel = if self.is_solo(seat) { self.fight_on(seat, &outcome)? } else { None };
        Ok(sequel.unwrap_or("The result stands.".into()))
    }
}
