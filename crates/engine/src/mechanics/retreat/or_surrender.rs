use crate::mechanics::prelude::*;

/// A beaten force steps to an adjacent place that is free of the enemy, toward its own town, or else surrenders.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OrSurrender {}

const RULE: &str = "retreat.or-surrender";

impl Mechanic for OrSurrender {
    type State = ();
    const NEEDS: &[Provision] = &[Provision::Battles];
    const PROVIDES: &[Provision] = &[Provision::Retreats];
    const CUES: &[Cue] = &[Cue::Retreat];

    fn on(&self, (): &mut (), play: &mut Play, moment: &Moment) {
        let Moment::Retreat { force, barred } = *moment else { return };
        let (world, map, name) = (&*play.world, &play.theatre.map, play.name(force));
        let Some(at) = world.force(force).at else { return };
        let is_free = |to| world.is_way_out(map, force, to);
        // The road that the winner came by is free of him now, but it is the last that anyone would choose.
        let refuge = world
            .refuge(play.theatre, force, |to| is_free(to) && Some(to) != barred)
            .or(barred.filter(|&to| is_free(to)));
        match refuge {
            Some(to) => {
                play.travel(force, &[to]);
                play.report(RULE, say!("{} retreats from {} to {}", name, at, to), &[force]);
            }
            None => play.surrender(force, RULE, say!("{} has no way out of {}, and surrenders", name, at)),
        }
    }
}
