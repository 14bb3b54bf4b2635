use crate::prelude::*;

/// Every force's order for the turn is carried out at the same time.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Together {}

pub static LISTING: Listing =
    Listing::of::<Together>("sequence.together").provides(&[provision::ORDERS]).cues(&[Cue::Turn, Cue::Moves]);

impl Mechanic for Together {
    fn on(&self, play: &mut Play, moment: &Moment) {
        match moment {
            Moment::Turn => super::lay_out_turn(
                play,
                say!(force_carries = "A force carries on with its orders, and one with none holds."),
            ),
            Moment::Moves => super::march_together(play, &play.forces_where(|force| force.at.is_some())),
            _ => {}
        }
    }
}
