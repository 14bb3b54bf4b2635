//! The trip to the table and back.

use galloper_view::{BattleId, Brief, Refusal, Role, Strength, refuse};

use super::Game;
use crate::Outcome;
use crate::agenda::Moment;
use crate::world::{Battle, BattleResult, Decision, OfficerChange};
use galloper_view::SeatId;

impl Game {
    fn waiting_battle(&self, id: BattleId) -> Result<&Battle, Refusal> {
        match self.world().battle_by_id(id) {
            Some(battle) => Ok(battle),
            None => refuse!("That battle is not waiting for a result."),
        }
    }

    /// The whole brief with what only this seat, or with none the umpire, may read of it.
    pub fn brief_for(&self, id: BattleId, reader: Option<SeatId>) -> Result<Brief, Refusal> {
        Ok(self.waiting_battle(id)?.confide(self.brief(id)?, reader))
    }

    /// All that is on the table.
    pub fn brief(&self, id: BattleId) -> Result<Brief, Refusal> {
        Ok(self.waiting_battle(id)?.brief(self.world(), self.rules(), None))
    }

    pub(super) fn settle(
        &mut self,
        id: BattleId,
        result: Option<&BattleResult>,
        dice: &[u8],
    ) -> Result<Outcome, Refusal> {
        let battle = self.waiting_battle(id)?;
        result.map_or(Ok(()), |result| self.vet_result(battle, result))?;
        let place = battle.place;
        let mut run = self.run(dice);
        run.play.take_up(id);
        match result {
            Some(result) => run.play.decide(place, result.clone(), Vec::new()),
            None => run.play.then(Moment::QuickBattle(place)),
        }
        run.publish_at_once();
        Ok(run.finish(false))
    }

    pub(super) fn note_arrangements(
        &mut self,
        id: BattleId,
        is_accepted: bool,
        is_late: bool,
        reported: [bool; 2],
    ) -> Result<Outcome, Refusal> {
        let mut run = self.run(&[]);
        let Some(game) = run.play.challenge_mut(id) else { refuse!("That game is not open.") };
        (game.is_late, game.reported) = (is_late, reported);
        if is_accepted || reported[Role::Defender.index()] {
            run.play.accept_challenge(id);
        }
        run.publish_at_once();
        Ok(run.finish(false))
    }

    /// The score, the margin and what each unit did.
    fn vet_honours(&self, battle: &Battle, result: &BattleResult) -> Result<(), Refusal> {
        let world = self.world();
        if result.score.into_iter().flatten().any(|score| score > BattleResult::HIGHEST_SCORE) {
            refuse!("A score is a whole number from 0 to {}.", BattleResult::HIGHEST_SCORE);
        }
        if result.winner().is_some_and(|winner| result.score_of(winner) < result.score_of(winner.other())) {
            refuse!("The winner has the lower score. Put them the right way round, or leave the scores out.");
        }
        if result.margin.is_some() && result.winner().is_none() {
            refuse!("Only a victory has a margin; say who won, or leave the margin out.");
        }
        let lineup: Vec<_> = Role::BOTH.into_iter().flat_map(|role| battle.lineup(world, role)).collect();
        for (index, deeds) in result.deeds.iter().enumerate() {
            let is_it = |force, unit: &str| force == deeds.force && *unit == *deeds.unit;
            if !lineup.iter().any(|(force, unit)| is_it(*force, &unit.name)) {
                refuse!("{} took no part in this battle; leave it out of the result.", deeds.unit);
            }
            let whose = format!("{} of {}", deeds.unit, world.force(deeds.force).name);
            if result.deeds[..index].iter().any(|earlier| is_it(earlier.force, &earlier.unit)) {
                refuse!("{whose} is in the result twice; give all its kills once.");
            }
            if deeds.kills > BattleResult::MOST_KILLS {
                refuse!("{whose} cannot have more than {} kills.", BattleResult::MOST_KILLS);
            }
            let mut losses = result.losses.iter().filter(|loss| is_it(loss.force, &loss.unit));
            if !deeds.took_part && (deeds.kills > 0 || losses.any(|loss| !(loss.lost + loss.captured).is_zero())) {
                refuse!("{whose} did not take part, so it can have no kills and no losses.");
            }
        }
        Ok(())
    }

    fn vet_result(&self, battle: &Battle, result: &BattleResult) -> Result<(), Refusal> {
        let (world, theatre) = (self.world(), self.theatre());
        let lineup: Vec<_> = Role::BOTH.into_iter().flat_map(|role| battle.lineup(world, role)).collect();
        for (index, loss) in result.losses.iter().enumerate() {
            let Some((_, unit)) = lineup.iter().find(|(force, unit)| *force == loss.force && unit.name == loss.unit)
            else {
                refuse!("{} took no part in this battle; leave it out of the result.", loss.unit)
            };
            let whose = format!("{} of {}", unit.name, world.force(loss.force).name);
            if result.losses[..index].iter().any(|earlier| earlier.force == loss.force && earlier.unit == loss.unit) {
                refuse!("{whose} is in the result twice; give its whole loss once.");
            }
            if !loss.captured.is_zero() && !self.rules().keeps_prisoners() {
                refuse!("These rules keep no count of prisoners; add those of {whose} to its losses.");
            }
            // What a unit on a roster is worth may have been changed since it was put out of action.
            let is_too_much = loss.lost + loss.captured > unit.strength && battle.challenge.is_none();
            if loss.lost < Strength::ZERO || loss.captured < Strength::ZERO || is_too_much {
                let (has, measure) = (unit.strength, &theatre.measure);
                refuse!(
                    "{whose} has {has} {measure} and cannot lose {}; give a loss from 0 to {has}{}.",
                    loss.lost + loss.captured,
                    if loss.captured.is_zero() { "" } else { ", counting those captured" }
                );
            }
        }
        self.vet_honours(battle, result)?;
        for (name, what) in &result.officers {
            let Some(officer) = Role::BOTH
                .into_iter()
                .flat_map(|role| battle.commanders(world, role))
                .find(|officer| officer.name == *name)
            else {
                refuse!("{name} took no part in this battle; leave him out of the result.")
            };
            if let OfficerChange::Transfer(post) = what {
                if world.officers.iter().all(|other| other.name != *name) {
                    refuse!("{name} is a general on the map, and cannot be given {post}.");
                }
                world.vet_transfer(&officer, post)?;
            }
        }
        if battle.challenge.is_some() && (result.retreat_to.is_some() || !result.officers.is_empty()) {
            refuse!("Nobody retreats from a game, and no commander is hit in one; leave that out.");
        }
        match (result.decision, result.retreat_to) {
            (Decision::GoesOn, _) if !self.rules().has_second_days() => {
                refuse!("Under these rules a battle ends within its turn; say who won, or that it was drawn.")
            }
            (Decision::GoesOn, Some(_)) => {
                refuse!("Nobody retreats from a battle that goes on tomorrow; leave the retreat to the rules.")
            }
            _ => {}
        }
        let Some(to) = result.retreat_to else { return Ok(()) };
        let giving_way = if let Decision::Won(winner) = result.decision { winner.other() } else { Role::Attacker };
        let side = battle.party(giving_way).side;
        let name = theatre.place_name(to);
        if !theatre.map.can_hold(world.force(battle.party(giving_way).forces[0]).kind, to) {
            refuse!("No troops can stand at {name}; choose another place, or leave it to the rules.");
        }
        if to == battle.place {
            refuse!("The loser cannot stay at {name}; choose another place, or leave it to the rules.");
        }
        match world.forces_at(to).find(|(_, force)| !world.are_friends(force.side, side)) {
            Some((_, other)) => refuse!("{} is at {name}; choose another place, or leave it to the rules.", other.name),
            None => Ok(()),
        }
    }
}
