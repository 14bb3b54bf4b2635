//! What a trial shows, in sentences: who is favoured and why, and what went wrong.

use std::cmp::Reverse;

use galloper_engine::Game;
use galloper_mechanics::provision;
use galloper_scenario::Advice;
use galloper_view::{SideId, Theatre, prose};

use super::balance::Trial;

/// A side that loses this percent of its army to hunger has been beaten by that, and not by the enemy.
const FAMINE: f64 = 33.0;
/// Fewer games than this can show only the plainest of advantages.
const ENOUGH_GAMES: u64 = 30;

fn games(count: u64) -> String {
    prose::count(count as i64, "game", "games")
}

/// Such as "3 times the" or "40% more", if the first is clearly the greater.
fn lead(own: i64, theirs: i64) -> Option<String> {
    match (own * 100).checked_div(theirs)? {
        ..115 => None,
        percent @ ..195 => Some(format!("{}% more", percent - 100)),
        percent => Some(format!("{} times the", (percent as f64 / 10.0).round() / 10.0)),
    }
}

fn power(game: &Game, side: SideId) -> i64 {
    let units = game.world().forces.iter().filter(|force| force.side == side).flat_map(|force| &force.units);
    units.map(|unit| unit.strength.0 * i64::from(game.theatre().unit_type(unit.kind).power) / 100).sum()
}

impl Trial {
    fn theatre(&self) -> &Theatre {
        &self.scenario.setup.theatre
    }

    fn name(&self, side: SideId) -> &str {
        &self.theatre().side(side).name
    }

    /// What `side` has over `rival`, of the things that can be counted.
    fn reasons(&self, side: SideId, rival: SideId) -> Vec<String> {
        let (opening, theatre) = (self.opening(), self.theatre());
        let [towns, worth] = [|_| 1, i64::from].map(|count: fn(u32) -> i64| {
            let towns = |side| theatre.side(side).home.iter().filter(|&&place| theatre.map.is_town(place));
            [side, rival].map(|side| towns(side).map(|&place| count(theatre.map.place(place).worth)).sum::<i64>())
        });
        let troops = lead(power(&opening, side), power(&opening, rival));
        let mut reasons = Vec::from_iter(troops.map(|lead| format!("it begins with {lead} fighting power")));
        if opening.rules().doctrine(theatre).worth_scores && worth[0] > worth[1] {
            reasons.push(format!("its towns are worth {} against {} at the start", worth[0], worth[1]));
        } else if towns[0] > towns[1] {
            reasons.push(format!("it begins with {} towns against {}", towns[0], towns[1]));
        }
        if opening.rules().doctrine(theatre).bases_at_stake == [side] {
            reasons.push("it wins if it only holds out".into());
        }
        // Whoever is losing loses more in battle, so that is no reason.
        let wastage =
            self.losses(side).into_iter().zip(self.losses(rival)).filter(|((cause, _), _)| *cause == "hunger");
        reasons.extend(wastage.filter(|((_, own), (_, theirs))| theirs - own >= 10.0).map(
            |((cause, own), (_, theirs))| format!("it loses {own:.0}% of its army to {cause} against {theirs:.0}%"),
        ));
        reasons
    }

    fn favour(&self) -> String {
        let (tally, mut sides) = (&self.tally, Vec::from_iter(self.theatre().rivals()));
        sides.sort_by_key(|&side| Reverse(tally.won_by(side)));
        let (best, worst) = (sides[0], sides[sides.len() - 1]);
        let ([most, least], [first, last]) =
            ([best, worst].map(|side| tally.won_by(side)), [best, worst].map(|side| self.name(side)));
        let score = format!("{first} won {most} of {}, and {last} {least}", games(tally.games));
        // Twice the standard deviation of the gap between two equal sides, and a little more to be best and worst of many.
        let is_clear = (most - least).pow(2) > (2 + sides.len() as u64) * (most + least);
        match (most, is_clear) {
            (0, _) if tally.finished == 0 => "No game came to a result, so nobody can be called favoured.".into(),
            (0, _) => "Every game was drawn, so nobody can be called favoured.".into(),
            (_, false) if tally.games < ENOUGH_GAMES => {
                format!("It is too soon to say who is favoured: {score}. Play more games.")
            }
            (_, false) => format!("No side is clearly favoured: {score}, which could be chance."),
            (_, true) => {
                let why = match prose::and(self.reasons(best, worst)) {
                    none if none.is_empty() => "It has no more troops or towns, so look at where they lie, and at what the rules ask of each side".into(),
                    reasons => format!("Compared with {last}, {reasons}"),
                };
                format!("{first} is favoured: {score}. {why}.")
            }
        }
    }

    fn idleness(&self) -> Option<String> {
        let (tally, theatre) = (&self.tally, self.theatre());
        if self.scenario.setup.rules.has_rounds() {
            let cure = "No side could challenge another. Give each a place that adjoins another's, and is not a base.";
            return tally.battles.is_empty().then(|| cure.into());
        }
        let still = Vec::from_iter(theatre.rivals().filter(|side| !tally.marched.contains_key(side)));
        let has_battles = !tally.battles.is_empty();
        let cure = "The computer marches only toward what scores, and only if it can get there in time, fed, and strong enough to win. Give the places between the sides a worth, or lengthen the campaign.";
        Some(match (still.len(), has_battles) {
            (count, _) if count == theatre.rivals().count() => format!("Nobody moved in any game. {cure}"),
            (0, true) => return None,
            (_, true) => format!("{} never moved, and only waited to be attacked.", prose::and(still.iter().map(|&side| self.name(side)))),
            _ if tally.ended_early * 2 > tally.games => format!(
                "Nobody fought: most games were over in about {:.0} turns, before the armies met. Leave a garrison in each base, or put the bases further apart.",
                self.per_game(tally.turns)
            ),
            _ if !self.scenario.setup.rules.provides(provision::BATTLES) => "The sides marched, but never fought.".into(),
            _ => "The armies marched, but nobody fought. Put something that both want between them, start them nearer each other, or try bolder commanders.".into(),
        })
    }

    fn famine(&self, side: SideId) -> Option<String> {
        let (_, percent) =
            self.losses(side).into_iter().find(|&(cause, percent)| cause == "hunger" && percent >= FAMINE)?;
        let at_home = self.tally.starved_at_home.get(&side).copied().unwrap_or_default();
        let why = if at_home * 2 > self.tally.lost_to(side, "hunger") {
            "mostly at home, with no enemy near. Its own towns cannot feed it: give it more of them or fewer troops, or ease the rule of supply"
        } else {
            "mostly on the march or with the enemy on its ground. If that is not meant, give it towns nearer the front, or ease the rule of supply"
        };
        Some(format!("{} lost {percent:.0}% of its army to hunger, {why}.", self.name(side)))
    }

    /// Who is favoured, then whatever went wrong, with any cause of it that can be seen in the scenario itself.
    pub fn findings(&self) -> Vec<String> {
        let tally = &self.tally;
        let mut wrong = Vec::from_iter(self.idleness());
        wrong.extend(self.theatre().rivals().filter_map(|side| self.famine(side)));
        if wrong.is_empty() && tally.draws * 2 > tally.games {
            let why = if tally.conquests == 0 {
                "no side ever lost a place that it began with"
            } else {
                "the sides ended level"
            };
            wrong.push(format!(
                "Of {}, {} had no one winner, as {why}. Give the towns unequal worths, or lengthen the campaign.",
                games(tally.games),
                tally.draws
            ));
        }
        if !wrong.is_empty() || tally.wins.is_empty() {
            wrong.extend(Advice::on(&self.scenario).warnings);
        }
        [vec![self.favour()], wrong].concat()
    }
}
