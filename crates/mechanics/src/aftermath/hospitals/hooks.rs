//! What the engine calls.

use super::*;

pub static LISTING: Listing = Listing::of::<Hospitals>("aftermath.hospitals")
    .needs(&[provision::BATTLES])
    .provides(&[provision::PRISONERS])
    .cues(&[Cue::TurnStart, Cue::Prepare, Cue::Entered, Cue::Decided, Cue::Surrendered, Cue::StepEnd, Cue::Look])
    .sites(&[BASE_HOSPITAL_SITE, DEPOT_SITE]);

impl Mechanic for Hospitals {
    fn faults(&self, theatre: &Theatre) -> Vec<String> {
        let mut faults = Vec::new();
        for (id, side) in theatre.rivals().map(|id| (id, theatre.side(id))) {
            let [hospital, depot] = [BASE_HOSPITAL_SITE, DEPOT_SITE].map(|site| side.site(site));
            let oblong_row = |place| theatre.map.oblong(place).map(|[_, row]| row);
            let end = oblong_row(at_depth(theatre, id, 0, side.base));
            if [hospital, side.base].into_iter().any(|place| oblong_row(place) != end) {
                faults.push(format!(
                    "the base and the base hospital of {} must be in the row of oblongs on its home edge; move them",
                    side.name
                ));
            }
            if theatre.map.distance(hospital, depot) > self.depot_within.into() {
                faults.push(format!(
                    "the replacement depot of {} must be within {} squares of its base hospital; move it",
                    side.name, self.depot_within
                ));
            }
        }
        faults
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        play.with_part(|wards: &mut Wards, play| match moment {
            Moment::TurnStart => {
                for side in play.theatre.rivals().filter(|side| !play.out.contains(side)).collect::<Vec<_>>() {
                    for rear in [STORES_DEPOT, BASE_HOSPITAL, REPLACEMENT_DEPOT, FIELD_HOSPITAL] {
                        establishment(play, side, rear);
                    }
                }
            }
            Moment::Prepare => self.set_courses(play),
            Moment::Entered(stride) => {
                captures::catch_at(play, stride.to);
                journeys::refill(play, stride.to);
            }
            Moment::Decided(place) => sort_casualties(play, *place),
            Moment::Surrendered { side, at, units } => captures::march_off(play, *side, *at, units),
            Moment::StepEnd => {
                let places: std::collections::BTreeSet<PlaceId> =
                    play.roster().filter_map(|(_, force)| force.at).collect();
                places.iter().for_each(|&place| captures::catch_at(play, place));
                places.iter().for_each(|&place| journeys::refill(play, place));
                self.arrive(wards, play);
                journeys::discharge(wards, play);
                play.theatre
                    .rivals()
                    .filter(|side| !play.out.contains(side))
                    .collect::<Vec<_>>()
                    .into_iter()
                    .for_each(|side| journeys::release(play, side));
            }
            Moment::Look => {
                for side in play.theatre.side_ids() {
                    let held = play.roster().filter(|(_, force)| force.kind.captives() == Some(side));
                    let captives = figures(held.flat_map(|(_, force)| &force.units));
                    play.affairs().books[side.index()].captives = captives.into();
                }
            }
            _ => {}
        });
    }
}
