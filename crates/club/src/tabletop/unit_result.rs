//! What is written down for one unit after a battle, in the campaign's measure or in the models that the brief shows.

use galloper_engine::Game;
use galloper_engine::world::{BattleResult, Deeds, ForceId, Loss};
use galloper_view::{BattleId, BriefUnit, Refusal, Strength, Theatre, Unit, prose, refuse};

#[derive(Clone, Copy, Debug, Default)]
pub struct UnitResult {
    pub lost: Option<u32>,
    /// Prisoners, on top of those.
    pub taken: Option<u32>,
    pub kills: Option<u32>,
    pub sat_out: bool,
}

/// A unit's models in the order in which they are taken off: how many of each kind, and what one stands for.
fn models(theatre: &Theatre, unit: &Unit) -> Vec<(u64, u64)> {
    let strength = unit.strength.rounded_up().unsigned_abs();
    let scale = unit.card.as_ref().and_then(|card| card.scale).filter(|_| theatre.measure == "men");
    let usual = theatre.unit_type(unit.kind).models_for(unit.strength);
    match scale.map(|scale| u64::from(scale.get())) {
        Some(scale) => vec![(strength.div_ceil(scale), scale)],
        None if usual.is_empty() => vec![(strength, 1)],
        None => usual.into_iter().map(|(model, count)| (count, model.worth.get().into())).collect(),
    }
}

/// Whether a model of this unit is anything but one of the campaign's measure.
pub fn is_scaled(theatre: &Theatre, unit: &Unit) -> bool {
    models(theatre, unit).iter().any(|&(_, worth)| worth > 1)
}

/// What goes with so many models. The last of them takes all that is left.
fn worth_of(theatre: &Theatre, of: &BriefUnit, removed: u64) -> Result<Strength, Refusal> {
    let (models, mut left) = (models(theatre, &of.unit), removed);
    let all: u64 = models.iter().map(|&(count, _)| count).sum();
    if removed > all {
        let has = prose::count(all as i64, "model", "models");
        refuse!(
            "{} of {} has {has} and cannot lose {removed}; give a loss from 0 to {all}.",
            of.unit.name,
            of.force_name
        );
    }
    let take = |&(count, worth): &(u64, u64)| {
        let taken = count.min(left);
        left -= taken;
        taken * worth
    };
    let worth = Strength::whole(models.iter().map(take).sum::<u64>() as i64);
    Ok(if removed == all { of.unit.strength } else { worth.min(of.unit.strength) })
}

/// Losses are written in whole numbers, so the last of them takes a unit's odd fraction too.
fn in_measure(of: &BriefUnit, lost: u64) -> Strength {
    let has = of.unit.strength;
    if lost as i64 == has.rounded_up() { has } else { Strength::whole(lost as i64) }
}

pub fn force_of(game: &Game, battle: BattleId, of: &BriefUnit) -> ForceId {
    let mut forces =
        game.world().battle_by_id(battle).into_iter().flat_map(|battle| battle.forces()).map(|(_, force)| force);
    forces.find(|&force| game.world().force(force).name == of.force_name).unwrap_or_default()
}

pub fn loss(game: &Game, battle: BattleId, of: &BriefUnit, lost: u32) -> Loss {
    let (force, unit) = (force_of(game, battle, of), of.unit.name.clone());
    Loss { force, unit, lost: in_measure(of, lost.into()), captured: Strength::ZERO }
}

impl UnitResult {
    /// Nothing is entered for a nought, so that two results which say the same are the same.
    pub fn add_to(
        self,
        result: &mut BattleResult,
        game: &Game,
        battle: BattleId,
        of: &BriefUnit,
        in_models: bool,
    ) -> Result<(), Refusal> {
        let strength = |count| if in_models { worth_of(game.theatre(), of, count) } else { Ok(in_measure(of, count)) };
        let [lost, taken] = [self.lost, self.taken].map(|count| u64::from(count.unwrap_or(0)));
        let (force, unit, gone) = (force_of(game, battle, of), &of.unit.name, strength(lost + taken)?);
        if lost + taken > 0 && game.world().open_games().any(|game| game.id == battle) {
            // A game knows only whether a unit was put out of action.
            result.losses.push(Loss { force, unit: unit.clone(), lost: of.unit.strength, captured: Strength::ZERO });
        } else if lost + taken > 0 {
            let lost = strength(lost)?;
            result.losses.push(Loss { force, unit: unit.clone(), lost, captured: gone - lost });
        }
        let kills = self.kills.unwrap_or(0);
        if kills > 0 || self.sat_out {
            result.deeds.push(Deeds { force, unit: unit.clone(), took_part: !self.sat_out, kills });
        }
        Ok(())
    }
}
