use crate::prelude::*;

/// A force is supplied along a chain of friendly places to its base.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Trace {
    /// Dice for what each unit loses in a turn with no chain to its base.
    #[schemars(title = "Loss when out of supply", transform = strength())]
    loss: Toll,
}

pub static LISTING: Listing = Listing::of::<Trace>("supply.trace").needs(&[provision::ORDERS]).cues(&[Cue::StepEnd]);

impl Mechanic for Trace {
    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        (doctrine.base_supplies, doctrine.supply_is_traced) = (true, true);
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        let Moment::StepEnd = moment else { return };
        for force in
            play.forces_where(|force| force.is_ashore() && !force.strength().is_zero() && force.tasks.fed != Some(true))
        {
            let Some(at) = play.force(force).at else { continue };
            let base = play.theatre.side(play.force(force).side).base;
            let has_chain = || {
                !play.is_contested(base)
                    && play.map.connects(at, base, |place| play.may_use(play.map, force, Right::Supply, place))
            };
            let cause = match play.owns(force, base) {
                true if has_chain() => continue,
                true => say!(hunger_being = "to hunger, being cut off from {}", base),
                false => say!(hunger_base = "to hunger, as its base of {} is lost", base),
            };
            play.wear_down("supply.trace", force, self.loss, cause);
        }
    }
}
