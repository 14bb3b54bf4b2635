use galloper_view::{Standing, Verdict};

use crate::mechanics::prelude::*;

/// After the last turn the side with most places wins, and then the one with most strength. A side with none is out.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Holdings {}

const RULE: &str = "victory.holdings";

fn put_out(play: &mut Play, side: SideId) {
    play.world.out.push(side);
    for force in play.world.forces_where(|force| force.side == side) {
        play.disperse(force);
    }
    play.hold(Event::new(RULE, say!("With no city left, it is all over for {}", side), Audience::Public));
}

fn declare(play: &mut Play) {
    let world = &*play.world;
    let standing =
        |side| Standing { side, score: world.places_of(side).count() as i64, strength: world.strength_of(side) };
    let mut standings: Vec<Standing> = play.theatre.rivals().map(standing).collect();
    let rank = |standing: &Standing| (standing.score, standing.strength);
    standings.sort_by_key(|standing| std::cmp::Reverse(rank(standing)));
    let level = standings.iter().take_while(|standing| rank(standing) == rank(&standings[0]));
    let winners: Vec<SideId> = level.map(|standing| standing.side).collect();

    let names = prose::and(winners.iter().map(|&side| &play.theatre.side(side).name));
    let line =
        say!(if winners.len() == 1 { "The campaign is won by {}" } else { "The victory is shared by {}" }, names);
    let tally = |it: &Standing| say!("{}: {} and {}", it.side, prose::count(it.score, "city", "cities"), it.strength);
    play.hold(Event::new(RULE, line, Audience::Public).with_details(standings.iter().map(tally).collect()));
    play.world.verdict = Some(Verdict { winners, standings });
}

impl Mechanic for Holdings {
    type State = ();
    const CUES: &[Cue] = &[Cue::TurnEnd];

    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        doctrine.places_score = true;
    }

    fn on(&self, (): &mut (), play: &mut Play, moment: &Moment) {
        let Moment::TurnEnd = moment else { return };
        for side in play.theatre.rivals() {
            let any_place = play.world.places_of(side).next();
            match (any_place, play.world.out.contains(&side)) {
                (None, false) => put_out(play, side),
                // The umpire has given it a place again.
                (Some(_), true) => play.world.out.retain(|&out| out != side),
                _ => {}
            }
        }
        if play.is_last_turn() || play.world.out.len() + 1 >= play.theatre.rivals().count() {
            declare(play);
        }
    }
}
