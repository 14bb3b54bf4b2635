use crate::mechanics::prelude::*;

/// An army that has not fought all year loses men to idleness.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Boredom {
    /// After a year with no battle or siege, each unit is held to this through the next.
    #[schemars(title = "An idle unit's strength", transform = strength())]
    cut_to: u32,
    /// A first year with no rest at its end is judged by itself. If not, it counts with the second.
    #[schemars(title = "Judge the opening year")]
    judge_opening_year: bool,
}

const RULE: &str = "economy.boredom";

impl Boredom {
    fn judge(&self, play: &mut Play, force: ForceId, year: i32, since: Turn) {
        let idle = play.world.force(force).last_fought.is_none_or(|turn| turn < since);
        let ceiling = idle.then_some(Strength::whole(self.cut_to.into()));
        let before = std::mem::replace(&mut play.world.force_mut(force).ceiling, ceiling);
        if before.is_none() && !idle {
            return;
        }
        let mut lost = Strength::ZERO;
        for index in 0..play.world.force(force).units.len() {
            let unit = &mut play.world.force_mut(force).units[index];
            let usual = play.theatre.unit_type(unit.kind).full();
            unit.full = ceiling.map_or(usual.max(unit.strength), |ceiling| ceiling.min(usual));
            let excess = unit.strength - unit.full;
            lost += play.lose(force, index, excess, RULE);
        }
        let line = match ceiling {
            Some(ceiling) if lost.is_zero() => {
                say!(
                    "{} saw no fighting in {}, and its units are held to {} for a year",
                    play.name(force),
                    i64::from(year),
                    ceiling
                )
            }
            Some(ceiling) => {
                let text = "{} saw no fighting in {}: its units are held to {} for a year, and {} drift away";
                say!(text, play.name(force), i64::from(year), ceiling, lost)
            }
            None => say!("{} fought in {}, and may recruit to full strength again", play.name(force), i64::from(year)),
        };
        play.report(RULE, line, &[force]);
    }
}

impl Mechanic for Boredom {
    /// The first turn that has not yet been judged.
    type State = Turn;
    const NEEDS: &[Provision] = &[Provision::RestTurns, Provision::Orders];
    const CUES: &[Cue] = &[Cue::TurnStart];

    fn on(&self, since: &mut Turn, play: &mut Play, moment: &Moment) {
        let (Moment::TurnStart, Some(last)) = (moment, play.last_date()) else { return };
        let year_ran_out = self.judge_opening_year && !last.rest && last.year != play.date().year;
        if last.ends_year || year_ran_out {
            let out = play.world.out.clone();
            for force in play.world.forces_where(|force| {
                !out.contains(&force.side) && matches!(force.kind, ForceKind::Troops | ForceKind::Detachment)
            }) {
                self.judge(play, force, last.year, *since);
            }
            *since = play.world.clock.turn;
        }
    }
}
