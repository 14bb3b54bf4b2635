use crate::prelude::*;

/// A beaten force steps to a free place, on the far side from where the winner came, or else surrenders.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Away {}

const RULE: &str = "retreat.away";

pub static LISTING: Listing = Listing::of::<Away>("retreat.away")
    .needs(&[provision::BATTLES])
    .provides(&[provision::RETREATS])
    .cues(&[Cue::Retreat]);

impl Mechanic for Away {
    fn on(&self, play: &mut Play, moment: &Moment) {
        let Moment::Retreat { force, barred } = *moment else { return };
        let map = play.map;
        let (Some(at), side) = (play.force(force).at, play.force(force).side) else { return };
        // The winner stands on the field, so his zone covers every way out, and only those of others count.
        let is_watched = |to| play.zones_over(play.theatre, to, side).any(|enemy| play.force(enemy).at != Some(at));
        let is_open = |to| if play.is_stronghold(map, to) { play.is_friendly(force, to) } else { !is_watched(to) };
        let is_free = |&to: &PlaceId| play.is_way_out(map, force, to) && is_open(to);
        let remoteness = |to: PlaceId| {
            let [a, b] = [to, barred.unwrap_or(at)].map(|place| map.place(place).at);
            (0..2).map(|axis| i64::from(a[axis] - b[axis]).pow(2)).sum::<i64>()
        };
        let away = map
            .neighbours(at)
            .filter(is_free)
            .filter(|&to| barred.is_none_or(|from| to != from && !map.adjacent(from, to)));
        let base = play.theatre.side(side).base;
        let refuge = away.min_by_key(|&to| (!play.owns(force, to), map.distance(to, base), -remoteness(to)));
        super::step_back_or_surrender(play, RULE, force, refuge);
    }
}
