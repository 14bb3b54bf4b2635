use crate::mechanics::prelude::*;

/// Every force and place is in plain sight, as of the last published results.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OpenSight {}

impl Mechanic for OpenSight {
    type State = ();
    const PROVIDES: &[Provision] = &[Provision::OpenSight];
    const CUES: &[Cue] = &[Cue::Look];

    fn on(&self, (): &mut (), play: &mut Play, moment: &Moment) {
        let Moment::Look = moment else { return };
        super::show_everything(play.world, play.theatre);
    }
}
