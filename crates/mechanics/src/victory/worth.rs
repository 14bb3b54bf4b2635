use crate::prelude::*;

/// After the last turn the side whose towns are worth most wins, and a tie is a draw. If none is given a worth, each
/// counts for one.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Worth {}

fn has_worths(map: &Map) -> bool {
    map.named().any(|place| map.place(place).worth > 0)
}

pub static LISTING: Listing = Listing::of::<Worth>("victory.worth").cues(&[Cue::TurnEnd]);

impl Mechanic for Worth {
    fn advice(&self, setup: &Setup, _: &World) -> Vec<String> {
        let map = &setup.theatre.map;
        let advice = "Nobody can win, as towns decide the campaign and the map has none; put some on it.";
        Vec::from_iter((!has_worths(map) && map.towns().next().is_none()).then(|| advice.into()))
    }

    fn words(&self, theatre: &Theatre) -> Vec<(&'static str, String)> {
        let scale = if has_worths(&theatre.map) {
            "The scenario gives each city its worth"
        } else {
            "Each city is worth one point"
        };
        vec![("scale", scale.into())]
    }

    fn teach(&self, theatre: &Theatre, doctrine: &mut Doctrine) {
        (doctrine.worth_scores, doctrine.places_score) = (true, !has_worths(&theatre.map));
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        if matches!(moment, Moment::TurnEnd) && play.is_last_turn() {
            let towns = |side| play.places_of(side).filter(|&place| play.map.is_town(place)).count() as i64;
            let worth = |side| if has_worths(play.map) { super::worth_of_towns(play, side) } else { towns(side) };
            let points = |side| vec![(worth(side), term!(towns = "towns").into())];
            let points = play.theatre.side_ids().map(points).collect();
            super::decide_on_points(play, "victory.worth", points, None);
        }
    }
}
