use crate::mechanics::prelude::*;

/// Every force's order for the turn is carried out at the same time.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Together {}

impl Mechanic for Together {
    type State = ();
    const PROVIDES: &[Provision] = &[Provision::Orders];
    const CUES: &[Cue] = &[Cue::Turn, Cue::Moves];

    fn on(&self, (): &mut (), play: &mut Play, moment: &Moment) {
        match moment {
            Moment::Turn => super::lay_out_turn(play, "A force carries on with its orders, and one with none holds."),
            Moment::Moves => super::march_together(play, &play.world.forces_where(|force| force.at.is_some())),
            _ => {}
        }
    }
}
