use crate::prelude::*;

/// The brief says how many points each side fields, with more for the one that has fewer places.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Points {
    /// What each side fields.
    #[schemars(title = "Size of a game", transform = counts("points"))]
    size: u32,
    /// For each place that a side is short of its opponent.
    #[schemars(title = "For each place short", transform = counts("points"))]
    for_a_place: u32,
    /// The most that it can get so.
    #[schemars(title = "Most for being short", transform = counts("points"))]
    at_most: u32,
}

pub static LISTING: Listing = Listing::of::<Points>("league.points").cues(&[Cue::BeforeBattle]);

impl Points {
    fn sum(&self, play: &Play, [side, other]: [SideId; 2]) -> Line {
        let short = play.places_of(other).count().saturating_sub(play.places_of(side).count()) as i64;
        let help = (short * i64::from(self.for_a_place)).min(self.at_most.into());
        let behind = say!(places_short = "being {} short", count!(short, count_of_places = "place|places"));
        let boons = play.places_of(side).filter(|_| play.rules.provides(provision::BOONS));
        let boons = boons.map(|place| (play.map.place(place).boon.points.into(), Arg::from(place)));
        let extras: Vec<_> = [(help, behind.into())].into_iter().chain(boons).filter(|&(more, _)| more > 0).collect();
        let (size, more) = (i64::from(self.size), extras.iter().map(|(more, _)| more).sum::<i64>());
        if extras.is_empty() {
            return say!(points_to_field = "{} points to field", size);
        }
        let reasons = Arg::list(extras.into_iter().map(|(more, why)| say!(points_more = "{} for {}", more, why)));
        say!(points_in_all = "{} points to field: {}, with {}", size + more, size, reasons)
    }
}

impl Mechanic for Points {
    fn on(&self, play: &mut Play, moment: &Moment) {
        let Moment::BeforeBattle(place) = *moment else { return };
        let Some(battle) = play.battle(place).filter(|battle| battle.kind.is_for_the_ground()) else { return };
        let sum = |role: Role| self.sum(play, [role, role.other()].map(|role| battle.party(role).side));
        let notes = Role::BOTH.map(|role| (role, Audience::Public, sum(role)));
        play.battle_mut(place).into_iter().for_each(|battle| battle.notes.extend(notes.clone()));
    }
}
