use crate::prelude::*;

/// After the last turn the side whose towns are worth most wins, and a tie is a draw.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Worth {}

pub static LISTING: Listing = Listing::of::<Worth>("victory.worth").cues(&[Cue::TurnEnd]);

impl Mechanic for Worth {
    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        doctrine.worth_scores = true;
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        if matches!(moment, Moment::TurnEnd) && play.is_last_turn() {
            let points = |side| vec![(super::worth_of_towns(play, side), term!(towns = "towns").into())];
            let points = play.theatre.side_ids().map(points).collect();
            super::decide_on_points(play, "victory.worth", points, None);
        }
    }
}
