//! Every force's order for the turn is carried out at the same time.

use crate::mechanics::prelude::*;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Together {}

impl Mechanic for Together {
    type State = ();

    fn on(&self, (): &mut (), play: &mut Play, moment: &Moment) {
        match moment {
            Moment::Turn => super::lay_out_turn(play, "A force carries on with its orders, and one with none holds."),
            Moment::Moves => {
                let marching = play.world.forces_where(|force| !force.tasks.march.is_empty());
                marching.iter().for_each(|&force| play.then(Moment::SetOut(force)));
                play.then(Moment::March(marching));
                play.then(Moment::Contact);
            }
            _ => {}
        }
    }
}
