use crate::mechanics::prelude::*;

/// A beaten force steps to a free place, on the far side from where the winner came, or else surrenders.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Away {}

const RULE: &str = "retreat.away";

impl Mechanic for Away {
    type State = ();
    const NEEDS: &[Provision] = &[Provision::Battles];
    const PROVIDES: &[Provision] = &[Provision::Retreats];
    const CUES: &[Cue] = &[Cue::Retreat];

    fn on(&self, (): &mut (), play: &mut Play, moment: &Moment) {
        let Moment::Retreat { force, barred } = *moment else { return };
        let (world, map, name) = (&*play.world, &play.theatre.map, play.name(force));
        let (Some(at), side) = (world.force(force).at, world.force(force).side) else { return };
        // The winner stands on the field, so his zone covers every way out, and only those of others count.
        let is_watched = |to| world.zones_over(play.theatre, to, side).any(|enemy| world.force(enemy).at != Some(at));
        let is_open = |to| if world.is_stronghold(map, to) { world.is_friendly(force, to) } else { !is_watched(to) };
        let is_free = |&to: &PlaceId| world.is_way_out(map, force, to) && is_open(to);
        let remoteness = |to: PlaceId| {
            let [a, b] = [to, barred.unwrap_or(at)].map(|place| map.place(place).at);
            (0..2).map(|axis| i64::from(a[axis] - b[axis]).pow(2)).sum::<i64>()
        };
        let away = map
            .neighbours(at)
            .filter(is_free)
            .filter(|&to| barred.is_none_or(|from| to != from && !map.adjacent(from, to)));
        let base = play.theatre.side(side).base;
        match away.min_by_key(|&to| (!world.owns(force, to), map.distance(to, base), -remoteness(to))) {
            Some(to) => {
                play.travel(force, &[to]);
                play.report(RULE, say!("{} retreats from {} to {}", name, at, to), &[force]);
            }
            None => play.surrender(force, RULE, say!("{} has no way out of {}, and surrenders", name, at)),
        }
    }
}
