use std::collections::BTreeMap;

use galloper_view::Test;

use crate::mechanics::prelude::*;
use crate::world::{Decision, Loss};

/// A die for each point lost in a battle says whether it comes back.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RecoveryRolls {
    die_sides: std::num::NonZeroU8,
    returns_on: i8,
    if_beaten: i8,
    if_on_foreign_ground: i8,
    /// By the tag of the unit's type.
    if_tagged: BTreeMap<String, i8>,
}

/// A loss of more than this is rolled for in equal batches, a die to each.
const MOST_DICE: i64 = 100;

impl RecoveryRolls {
    fn roll(&self, play: &mut Play, loss: &Loss, unit: usize, beaten: bool, place: PlaceId) -> (Strength, Test) {
        let dice = loss.lost.rounded_down().min(MOST_DICE);
        let about = ["aftermath.recovery", play.theatre.place_name(place), &play.name(loss.force), &loss.unit];
        let mut test = play.roll(&about, Dice::one(self.die_sides.get()).times(dice as u32));
        if beaten {
            test = test.plus(self.if_beaten.into(), "beaten");
        }
        if !play.world.owns(loss.force, place) {
            test = test.plus(self.if_on_foreign_ground.into(), "not its own ground");
        }
        let kind = play.theatre.unit_type(play.world.force(loss.force).units[unit].kind);
        for (tag, &modifier) in self.if_tagged.iter().filter(|(tag, _)| kind.has(tag)) {
            test = test.plus(modifier.into(), tag.clone());
        }
        let (needed, natural) = (i64::from(self.returns_on), i64::from(self.returns_on) - test.modifier());
        let returned = test.roll.faces.iter().filter(|&&face| i64::from(face) >= natural).count() as i64;
        (Strength::whole(loss.lost.rounded_down() * returned / dice.max(1)), test.needing(needed))
    }
}

impl Mechanic for RecoveryRolls {
    type State = ();
    const NEEDS: &[Provision] = &[Provision::Battles];
    const CUES: &[Cue] = &[Cue::Fought];

    fn on(&self, (): &mut (), play: &mut Play, moment: &Moment) {
        let Moment::Fought(place) = *moment else { return };
        let Some((battle, result)) = play.decided(place) else { return };
        let mut forces: Vec<_> = battle.forces().collect();
        forces.sort_by_key(|&(_, force)| force);
        for (role, force) in forces {
            let beaten = result.decision == Decision::Won(role.other());
            let (mut lost, mut recovered, mut details) =
                (Strength::ZERO, Strength::ZERO, Vec::with_capacity(play.world.force(force).units.len()));
            for unit in 0..play.world.force(force).units.len() {
                let name = &play.world.force(force).units[unit].name;
                let of_unit =
                    |loss: &&Loss| loss.force == force && loss.unit == *name && loss.lost >= Strength::whole(1);
                let Some(loss) = result.losses.iter().find(of_unit) else { continue };
                let (back, test) = self.roll(play, loss, unit, beaten, place);
                play.gain(force, unit, back, "battle");
                lost += loss.lost;
                recovered += back;
                details.push(say!("{} gets back {} of {}, a die for each", &loss.unit, back, loss.lost).on(test));
            }
            if !details.is_empty() {
                let line = say!("{} recovers {} of the {} that it lost", play.name(force), recovered, lost);
                play.hold(Event::new("aftermath.recovery", line, play.witnesses(&[force])).with_details(details));
            }
        }
    }
}
