use crate::prelude::*;

/// A beaten force falls back on a place of its own, and pays for any hostile ground on the way.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TowardBase {
    /// Dice for what each unit loses at every one that it passes in retreat.
    #[schemars(title = "Loss at each hostile place", transform = strength())]
    loss_per_place_passed: Toll,
}

const RULE: &str = "retreat.defender";

pub static LISTING: Listing = Listing::of::<TowardBase>("retreat.toward-base")
    .needs(&[provision::BATTLES])
    .provides(&[provision::RETREATS])
    .cues(&[Cue::Retreat]);

impl Mechanic for TowardBase {
    fn on(&self, play: &mut Play, moment: &Moment) {
        let Moment::Retreat { force, barred } = *moment else { return };
        let name = play.name(force);
        let Some(start) = play.force(force).at else { return };
        let open = |place| Some(place) != barred && !play.is_contested(place);
        let haven = |place| open(place) && play.is_haven(force, place);
        let next_door = play.refuge(play.theatre, force, haven).map(|place| vec![place]);
        let Some(way) = next_door.or_else(|| play.way_home(play.theatre, force, start, open, haven)) else {
            let line =
                say!(Great: nowhere_retreat = "{} has nowhere to retreat to from {}, and disperses", name, start);
            play.report(RULE, line, &[force]);
            return play.disperse(force);
        };
        let hostile =
            |place: &PlaceId| !play.may_use(play.map, force, Right::Passage, *place) || play.besieger(*place).is_some();
        let passed: Vec<PlaceId> = way.iter().copied().filter(hostile).collect();

        play.report(
            RULE,
            say!(Notable: retreats = "{} retreats from {} to {}", name, start, way[way.len() - 1]),
            &[force],
        );
        play.travel(force, &way);
        let tasks = &mut play.condition(force).tasks;
        if tasks.orders_lost {
            tasks.refuges.clear();
        }
        if !passed.is_empty() {
            let toll = self.loss_per_place_passed.times(passed.len() as u32);
            play.wear_down(RULE, force, toll, say!(getting_past = "in getting past {}", passed));
        }
    }
}
