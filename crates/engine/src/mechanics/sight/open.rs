//! Every force and place is in plain sight, as of the last published results.

use crate::mechanics::prelude::*;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OpenSight {}

impl Mechanic for OpenSight {
    type State = ();
    const PROVIDES: &[Provision] = &[Provision::OpenSight];

    fn on(&self, (): &mut (), play: &mut Play, moment: &Moment) {
        let Moment::Look = moment else { return };
        let World { desks, public, places, forces, clock, .. } = &mut *play.world;
        for picture in desks.iter_mut().map(|desk| &mut desk.picture).chain([public]) {
            picture.knowledge.places.clone_from(places);
            for (id, force) in ForceId::all(forces.len()).zip(&*forces) {
                picture.learn(id, force.sighting(clock.turn));
            }
        }
    }
}
