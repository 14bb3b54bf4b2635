use crate::prelude::*;

/// When the season closes, sieges are raised and every force on foreign ground marches home.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MarchHome {
    /// Dice for what each unit loses at every one that it passes on the way home.
    #[schemars(title = "Loss at each enemy place", transform = strength())]
    loss_per_enemy_place: Toll,
    /// Dice for what it loses on top of that, if it was besieging and the place it came from is lost.
    #[schemars(title = "Loss when cut off", transform = strength())]
    loss_if_cut_off: Toll,
}

/// The place of its own from which a besieger came, if it is one that did.
fn came_from_home(army: &Force) -> Option<PlaceId> {
    match army.posture {
        Posture::Besieging { from, from_home: true, .. } => Some(from),
        _ => None,
    }
}

/// Foreign forces are all leaving, so only one of its own side can keep a force out of its quarters.
fn is_quarters(world: &World, force: ForceId, place: PlaceId) -> bool {
    world.owns(force, place) && world.troops_at(place).all(|(_, other)| other.side != world.force(force).side)
}

fn way_for_besieger(play: &Play, force: ForceId, from: PlaceId) -> Option<Vec<PlaceId>> {
    let quarters = |place| is_quarters(play, force, place);
    let onward =
        if quarters(from) { Vec::new() } else { play.way_home(play.theatre, force, from, |_| true, quarters)? };
    Some([vec![from], onward].concat())
}

fn way_for_guest(play: &Play, force: ForceId, start: PlaceId) -> Option<Vec<PlaceId>> {
    let theatre = play.theatre;
    let quarters = |place| is_quarters(play, force, place);
    let free =
        || play.way(theatre, force, start, |place| play.may_use(&theatre.map, force, Right::Passage, place), quarters);
    let forced = || play.way(theatre, force, start, |_| true, quarters);
    play.refuge(theatre, force, quarters).map(|place| vec![place]).or_else(free).or_else(forced)
}

impl MarchHome {
    fn send_home(&self, play: &mut Play, force: ForceId, start: PlaceId) {
        let (name, from) = (play.name(force), came_from_home(play.force(force)));
        let (rule, way) = match from {
            Some(from) => ("quarters.besieger", way_for_besieger(play, force, from)),
            None => ("quarters.abroad", way_for_guest(play, force, start)),
        };
        let Some(way) = way else {
            play.report(
                rule,
                say!(Great: no_winter = "{} has no winter quarters to go to, and disperses", name),
                &[force],
            );
            return play.disperse(force);
        };
        let text = match play.force(force).posture {
            Posture::Besieging { .. } => {
                term!(raises_siege = "{} raises the siege of {} and goes into winter quarters at {}")
            }
            _ => term!(leaves_goes = "{} leaves {} and goes into winter quarters at {}"),
        };
        play.report(rule, say!(text, name, start, way[way.len() - 1]), &[force]);
        play.travel(force, &way);
        if let Some(lost) = from.filter(|&from| !play.owns(force, from)) {
            play.wear_down(rule, force, self.loss_if_cut_off, say!(finding_lost = "on finding {} lost", lost));
        }
        let passed: Vec<_> =
            way.into_iter().filter(|&place| !play.may_use(play.map, force, Right::Passage, place)).collect();
        if !passed.is_empty() && play.force(force).at.is_some() {
            let toll = self.loss_per_enemy_place.times(passed.len() as u32);
            play.wear_down(rule, force, toll, say!(getting_past = "in getting past {}", passed));
        }
    }
}

pub static LISTING: Listing = Listing::of::<MarchHome>("quarters.march-home")
    .needs(&[provision::REST_TURNS, provision::ORDERS])
    .cues(&[Cue::YearEnd]);

impl Mechanic for MarchHome {
    fn on(&self, play: &mut Play, moment: &Moment) {
        let Moment::YearEnd = moment else { return };
        let mut forces = play.forces_where(Force::is_ashore);
        forces.sort_by_key(|&force| came_from_home(play.force(force)).is_none());
        for force in forces {
            if let Some(start) = play.force(force).at.filter(|&at| !play.is_friendly(force, at)) {
                self.send_home(play, force, start);
            }
        }
    }
}
