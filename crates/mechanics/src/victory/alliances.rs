use std::num::NonZeroU32;

use crate::prelude::*;

/// Allies win or lose together: at once by holding a great prize of the enemy's overnight, and otherwise on their pooled
/// points for towns and the enemy's losses.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Alliances {
    /// A town that is worth this much decides the campaign, if its first holder's enemy has it when a day ends.
    #[schemars(title = "Worth of a great prize", transform = counts("points"))]
    prize_worth: NonZeroU32,
    /// An alliance scores one for every so many that its enemies have lost.
    #[schemars(title = "Losses for a point", transform = strength())]
    losses_per_point: NonZeroU32,
}

const RULE: &str = "victory.alliances";

fn allies(play: &Play, side: SideId) -> Vec<SideId> {
    play.theatre.rivals().filter(|&other| play.are_friends(side, other)).collect()
}

impl Alliances {
    /// For towns, and for the enemy's losses.
    fn points(&self, play: &Play, side: SideId) -> [i64; 2] {
        let enemies = play.forces.iter().filter(|force| !play.are_friends(force.side, side));
        let losses: Strength = enemies.flat_map(|force| &force.units).map(|unit| unit.full - unit.strength).sum();
        let towns = allies(play, side).into_iter().map(|ally| super::worth_of_towns(play, ally)).sum();
        [towns, losses.rounded_down() / i64::from(self.losses_per_point.get())]
    }

    /// The great prizes that have fallen, each with who has it.
    fn prizes(&self, play: &Play) -> Vec<(PlaceId, SideId)> {
        let homes =
            play.theatre.rivals().flat_map(|side| play.theatre.side(side).home.iter().map(move |&place| (side, place)));
        let taken = |(side, place): (SideId, PlaceId)| {
            let is_foe = |&holder: &SideId| !play.are_friends(holder, side) && !play.theatre.side(holder).is_neutral;
            Some((place, play.holder(place).filter(is_foe)?))
        };
        homes.filter(|&(_, place)| play.map.place(place).worth >= self.prize_worth.get()).filter_map(taken).collect()
    }

    fn judge(&self, play: &mut Play) {
        let prizes = if play.date().ends_day || play.is_last_turn() { self.prizes(play) } else { Vec::new() };
        if prizes.is_empty() && !play.is_last_turn() {
            return;
        }
        let standing =
            |side| Standing { side, score: self.points(play, side).iter().sum(), strength: play.strength_of(side) };
        let rank =
            |it: &Standing| (prizes.iter().filter(|&&(_, holder)| play.are_friends(holder, it.side)).count(), it.score);
        let mut standings = Vec::from_iter(play.theatre.rivals().map(standing));
        standings.sort_by_key(|it| std::cmp::Reverse(rank(it)));
        let mut winners = allies(play, standings[0].side);
        if standings.iter().any(|it| !winners.contains(&it.side) && rank(it) == rank(&standings[0])) {
            winners.clear();
        }
        let (names, why) = (
            Arg::list(winners.clone()),
            say!(with_the = "With the fall of {}", Vec::from_iter(prizes.iter().map(|it| it.0))),
        );
        let line = match (winners.is_empty(), prizes.is_empty()) {
            (true, _) => say!(Final: sides_level = "The sides are level on points, and the campaign is drawn"),
            (_, true) => say!(Final: campaign_won_points = "The campaign is won on points by {}", names),
            _ => say!(Final: the_campaign = "{}, the campaign is won by {}", why, names),
        };
        let tally = |side| {
            let [towns, losses] = self.points(play, side);
            let text = term!(pooled_points = "{}: {} points for towns, and {} for the enemy's losses");
            say!(text, Arg::list(allies(play, side)), towns, losses)
        };
        let details = play.theatre.rivals().filter(|&side| allies(play, side)[0] == side).map(tally).collect();
        play.hold(Event::new(RULE, line, Audience::Public).with_details(details));
        *play.affairs().verdict = Some(Verdict { winners, standings });
    }
}

pub static LISTING: Listing = Listing::of::<Alliances>(RULE).cues(&[Cue::TurnEnd]);

impl Mechanic for Alliances {
    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        (doctrine.worth_scores, doctrine.losses_score) = (true, true);
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        if matches!(moment, Moment::TurnEnd) {
            self.judge(play);
        }
    }
}
