use crate::prelude::*;

/// Every force and place is in plain sight, as of the last published results.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OpenSight {}

pub static LISTING: Listing =
    Listing::of::<OpenSight>("sight.open").provides(&[provision::OPEN_SIGHT]).cues(&[Cue::Look]);

impl Mechanic for OpenSight {
    fn on(&self, play: &mut Play, moment: &Moment) {
        let Moment::Look = moment else { return };
        play.show_everything();
    }
}
