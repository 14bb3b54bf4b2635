//! The trip to the table and back.

use galloper_view::{Brief, PlaceId, Refusal, Role, Strength, prose, refuse};

use super::Game;
use crate::Outcome;
use crate::agenda::Moment;
use crate::world::{Battle, BattleResult, Decision, OfficerChange};
use galloper_view::SeatId;

impl Game {
    fn waiting_battle(&self, place: PlaceId) -> Result<&Battle, Refusal> {
        let (world, theatre) = (self.world(), self.theatre());
        match world.battle(place) {
            Some(battle) => Ok(battle),
            None if world.battles.is_empty() => refuse!("No battle is waiting for a result."),
            None => {
                let waiting = prose::and(world.battles.iter().map(|battle| theatre.place_name(battle.place)));
                refuse!("No battle is waiting at {}; there is one at {waiting}.", theatre.place_name(place))
            }
        }
    }

    /// The whole brief with what only this seat, or with none the umpire, may read of it.
    pub fn brief_for(&self, place: PlaceId, reader: Option<SeatId>) -> Result<Brief, Refusal> {
        Ok(self.waiting_battle(place)?.confide(self.brief(place)?, reader))
    }

    /// All that is on the table.
    pub fn brief(&self, place: PlaceId) -> Result<Brief, Refusal> {
        Ok(self.waiting_battle(place)?.brief(self.world(), self.rules(), None))
    }

    pub(super) fn settle(
        &mut self,
        place: PlaceId,
        result: Option<&BattleResult>,
        dice: &[u8],
    ) -> Result<Outcome, Refusal> {
        let battle = self.waiting_battle(place)?;
        result.map_or(Ok(()), |result| self.vet_result(battle, result))?;
        let mut run = self.run(dice);
        match result {
            Some(result) => run.play.decide(place, result.clone(), Vec::new()),
            None => run.play.then(Moment::QuickBattle(place)),
        }
        Ok(run.finish(false))
    }

    /// The score, the margin and what each unit did.
    fn vet_honours(&self, battle: &Battle, result: &BattleResult) -> Result<(), Refusal> {
        let world = self.world();
        if result.score.into_iter().flatten().any(|score| score > BattleResult::HIGHEST_SCORE) {
            refuse!("A score is a whole number from 0 to {}.", BattleResult::HIGHEST_SCORE);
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
            if loss.lost < Strength::ZERO || loss.captured < Strength::ZERO || loss.lost + loss.captured > unit.strength
            {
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
        if theatre.map.exits(to).next().is_none() {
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
