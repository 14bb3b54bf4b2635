use crate::mechanics::prelude::*;
use crate::world::Right;

/// A beaten force falls back on a place of its own, and pays for any hostile ground on the way.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TowardBase {
    /// Dice for what each unit loses at every one that it passes in retreat.
    #[schemars(title = "Loss at each hostile place")]
    loss_per_place_passed: Dice,
}

const RULE: &str = "retreat.defender";

impl Mechanic for TowardBase {
    type State = ();
    const NEEDS: &[Provision] = &[Provision::Battles];
    const PROVIDES: &[Provision] = &[Provision::Retreats];
    const CUES: &[Cue] = &[Cue::Retreat];

    fn on(&self, (): &mut (), play: &mut Play, moment: &Moment) {
        let Moment::Retreat { force, barred } = *moment else { return };
        let (world, name) = (&*play.world, play.name(force));
        let Some(start) = world.force(force).at else { return };
        let open = |place| Some(place) != barred;
        let haven = |place| open(place) && world.is_haven(force, place);
        let next_door = world.refuge(play.theatre, force, haven).map(|place| vec![place]);
        let Some(way) = next_door.or_else(|| world.way_home(play.theatre, force, start, open, haven)) else {
            play.report(RULE, say!("{} has nowhere to retreat to from {}, and disperses", name, start), &[force]);
            return play.disperse(force);
        };
        let hostile = |place: &PlaceId| {
            !world.may_use(&play.theatre.map, force, Right::Passage, *place) || world.besieger(*place).is_some()
        };
        let passed: Vec<PlaceId> = way.iter().copied().filter(hostile).collect();

        play.report(RULE, say!("{} retreats from {} to {}", name, start, way[way.len() - 1]), &[force]);
        play.travel(force, &way);
        let tasks = &mut play.world.force_mut(force).tasks;
        if tasks.orders_lost {
            tasks.refuges.clear();
        }
        if !passed.is_empty() {
            let dice = self.loss_per_place_passed.times(passed.len() as u32);
            play.wear_down(RULE, force, dice, say!("in getting past {}", passed));
        }
    }
}
