use crate::prelude::*;

/// After the last turn the side with most places wins, and then the one with most strength. A side with none is out.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Holdings {}

const RULE: &str = "victory.holdings";

fn put_out(play: &mut Play, side: SideId) {
    play.affairs().out.push(side);
    for force in play.forces_where(|force| force.side == side) {
        play.disperse(force);
    }
    play.hold(Event::new(
        RULE,
        say!(Decisive: no_city = "With no city left, it is all over for {}", side),
        Audience::Public,
    ));
}

fn declare(play: &mut Play) {
    let standing =
        |side| Standing { side, score: play.places_of(side).count() as i64, strength: play.strength_of(side) };
    let mut standings: Vec<Standing> = play.theatre.rivals().map(standing).collect();
    let rank = |standing: &Standing| (standing.score, standing.strength);
    standings.sort_by_key(|standing| std::cmp::Reverse(rank(standing)));
    let level = standings.iter().take_while(|standing| rank(standing) == rank(&standings[0]));
    let winners: Vec<SideId> = level.map(|standing| standing.side).collect();

    let names = Arg::list(winners.clone());
    let line = say!(
        if winners.len() == 1 {
            term!(Final: campaign_won = "The campaign is won by {}")
        } else {
            term!(Final: victory_shared = "The victory is shared by {}")
        },
        names
    );
    let tally =
        |it: &Standing| say!(and = "{}: {} and {}", it.side, count!(it.score, cities = "city|cities"), it.strength);
    play.hold(Event::new(RULE, line, Audience::Public).with_details(standings.iter().map(tally).collect()));
    *play.affairs().verdict = Some(Verdict { winners, standings });
}

pub static LISTING: Listing = Listing::of::<Holdings>("victory.holdings").cues(&[Cue::TurnEnd]);

impl Mechanic for Holdings {
    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        doctrine.places_score = true;
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        let Moment::TurnEnd = moment else { return };
        for side in play.theatre.rivals() {
            let any_place = play.places_of(side).next();
            match (any_place, play.out.contains(&side)) {
                (None, false) if play.roster().any(|(id, force)| force.side == side && play.is_held(id)) => {}
                (None, false) => put_out(play, side),
                // The umpire has given it a place again.
                (Some(_), true) => play.affairs().out.retain(|&out| out != side),
                _ => {}
            }
        }
        if play.is_last_turn() || (!play.out.is_empty() && play.out.len() + 1 >= play.theatre.rivals().count()) {
            declare(play);
        }
    }
}
