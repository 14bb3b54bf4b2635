use std::collections::BTreeMap;

use crate::prelude::*;

/// A die for each point lost in a battle says whether it comes back.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RecoveryRolls {
    /// One is rolled for each point lost in a battle.
    #[schemars(title = "The die", transform = counts("sides"))]
    die_sides: std::num::NonZeroU8,
    /// This or more, with the modifiers, brings it back.
    #[schemars(title = "A point comes back on", transform = score_of("die_sides"))]
    returns_on: i8,
    /// Added to the rolls of the side that lost the battle.
    #[schemars(title = "For the loser", transform = modifier())]
    if_beaten: i8,
    /// Added for a side that did not hold the place at the start.
    #[schemars(title = "On foreign ground", transform = modifier())]
    if_on_foreign_ground: i8,
    /// Added for a unit whose type has this tag.
    #[schemars(title = "For certain troops", transform = modifier())]
    if_tagged: BTreeMap<String, i8>,
}

/// A loss of more than this is rolled for in equal batches, a die to each.
const MOST_DICE: i64 = 100;

const RULE: &str = "aftermath.recovery";

impl RecoveryRolls {
    fn recover(&self, play: &mut Play, place: PlaceId, force: ForceId, losses: &[Loss], is_beaten: bool) {
        let (name, is_abroad) = (play.name(force), !play.owns(force, place));
        let mut stream = play.stream(&[RULE, play.theatre.place_name(place), &name]);
        let units = play.force(force).units.len();
        let (mut lost, mut recovered, mut details) = (Strength::ZERO, Strength::ZERO, Vec::new());
        for index in 0..units {
            let unit = &play.force(force).units[index];
            let of_unit =
                |loss: &&Loss| loss.force == force && loss.unit == unit.name && loss.lost >= Strength::whole(1);
            let (Some(loss), kind) = (losses.iter().find(of_unit), play.theatre.unit_type(unit.kind)) else { continue };
            let dice = loss.lost.rounded_down().min(MOST_DICE);
            let mut test = play
                .roll_from(&mut stream, Dice::one(self.die_sides.get()).times(dice as u32))
                .plus_if(is_beaten, self.if_beaten, term!(beaten = "beaten"))
                .plus_if(is_abroad, self.if_on_foreign_ground, term!(not_its_own_ground = "not its own ground"))
                .needing(self.returns_on.into());
            for (tag, &modifier) in self.if_tagged.iter().filter(|(tag, _)| kind.has(tag)) {
                test = test.plus(modifier, Label::own(tag));
            }
            let natural = i64::from(self.returns_on) - test.modifier();
            let returned = test.roll.faces.iter().filter(|&&face| i64::from(face) >= natural).count() as i64;
            let back = Strength::whole(loss.lost.rounded_down() * returned / dice);
            play.gain(force, index, back, "battle");
            lost += loss.lost;
            recovered += back;
            details
                .push(say!(gets_back = "{} gets back {} of {}, a die for each", &loss.unit, back, loss.lost).on(test));
        }
        if !details.is_empty() {
            let line = say!(recovers_lost = "{} recovers {} of the {} that it lost", name, recovered, lost);
            play.hold(Event::new(RULE, line, play.witnesses(&[force])).with_details(details));
        }
    }
}

pub static LISTING: Listing =
    Listing::of::<RecoveryRolls>("aftermath.recovery-rolls").needs(&[provision::BATTLES]).cues(&[Cue::Fought]);

impl Mechanic for RecoveryRolls {
    fn on(&self, play: &mut Play, moment: &Moment) {
        let Moment::Fought(place) = *moment else { return };
        let Some((battle, result)) = play.decided(place) else { return };
        let mut forces: Vec<_> = battle.forces().collect();
        forces.sort_by_key(|&(_, force)| force);
        for (role, force) in forces {
            self.recover(play, place, force, &result.losses, result.decision == Decision::Won(role.other()));
        }
    }
}
