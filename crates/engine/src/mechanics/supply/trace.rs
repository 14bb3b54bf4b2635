use crate::mechanics::prelude::*;
use crate::world::Right;

/// A force is supplied along a chain of friendly places to its base.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Trace {
    /// Dice for what each unit loses in a turn with no chain to its base.
    #[schemars(title = "Loss when out of supply")]
    loss: Dice,
}

impl Mechanic for Trace {
    type State = ();
    const NEEDS: &[Provision] = &[Provision::Orders];
    const CUES: &[Cue] = &[Cue::StepEnd];

    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        (doctrine.base_supplies, doctrine.supply_is_traced) = (true, true);
    }

    fn on(&self, (): &mut (), play: &mut Play, moment: &Moment) {
        let Moment::StepEnd = moment else { return };
        for force in play.world.forces_where(|force| force.is_ashore() && !force.strength().is_zero()) {
            let world = &*play.world;
            let Some(at) = world.force(force).at else { continue };
            let base = play.theatre.side(world.force(force).side).base;
            let has_chain = || {
                play.theatre
                    .map
                    .connects(at, base, |place| world.may_use(&play.theatre.map, force, Right::Supply, place))
            };
            let cause = match world.owns(force, base) {
                true if has_chain() => continue,
                true => say!("to hunger, being cut off from {}", base),
                false => say!("to hunger, as its base of {} is lost", base),
            };
            play.wear_down("supply.trace", force, self.loss, cause);
        }
    }
}
