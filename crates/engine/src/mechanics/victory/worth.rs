use crate::mechanics::prelude::*;

/// After the last turn the side whose towns are worth most wins, and a tie is a draw.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Worth {}

impl Mechanic for Worth {
    type State = ();
    const CUES: &[Cue] = &[Cue::TurnEnd];

    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        doctrine.worth_scores = true;
    }

    fn on(&self, (): &mut (), play: &mut Play, moment: &Moment) {
        if matches!(moment, Moment::TurnEnd) && play.is_last_turn() {
            let points = |side| vec![(super::worth_of_towns(play, side), "towns".into())];
            let points = play.theatre.side_ids().map(points).collect();
            super::decide_on_points(play, "victory.worth", points, None);
        }
    }
}
