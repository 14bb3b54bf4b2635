use crate::prelude::*;

/// A beaten force steps to an adjacent place that is free of the enemy, toward its own town, or else surrenders.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OrSurrender {}

const RULE: &str = "retreat.or-surrender";

pub static LISTING: Listing = Listing::of::<OrSurrender>("retreat.or-surrender")
    .needs(&[provision::BATTLES])
    .provides(&[provision::RETREATS])
    .cues(&[Cue::Retreat]);

impl Mechanic for OrSurrender {
    fn on(&self, play: &mut Play, moment: &Moment) {
        let Moment::Retreat { force, barred } = *moment else { return };
        let map = play.map;
        let is_free = |to| play.is_way_out(map, force, to);
        // The road that the winner came by is free of him now, but it is the last that anyone would choose.
        let refuge = play
            .refuge(play.theatre, force, |to| is_free(to) && Some(to) != barred)
            .or(barred.filter(|&to| is_free(to)));
        super::step_back_or_surrender(play, RULE, force, refuge);
    }
}
