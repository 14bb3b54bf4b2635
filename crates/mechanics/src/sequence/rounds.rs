use crate::prelude::*;

/// No army marches. Within a round things happen when they are done and are published at once, and nobody owes orders.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rounds {}

pub static LISTING: Listing = Listing::of::<Rounds>("sequence.rounds")
    .needs(&[provision::CHALLENGES])
    .provides(&[provision::ROUNDS])
    .does_without(&["movement", "contact"])
    .cues(&[Cue::TurnStart, Cue::Turn, Cue::Look]);

impl Mechanic for Rounds {
    fn on(&self, play: &mut Play, moment: &Moment) {
        match moment {
            Moment::Turn => open_round(play),
            Moment::TurnStart | Moment::Look => {
                for force in play.everyone_where(|force| force.is_a_roster() == play.out.contains(&force.side)) {
                    let is_in = !play.force(force).is_a_roster();
                    play.condition(force).marks.set(Sighting::ROSTER, is_in.into());
                }
            }
            _ => {}
        }
    }
}

fn open_round(play: &mut Play) {
    let ask = say!(round_is_open = "Challenge, play and report when you can");
    let default = say!(nothing_is_owed = "Nothing is owed, but a challenge that you leave unanswered is yielded.");
    let seats = play.playing().into_iter().collect();
    play.prompt(Prompt { pressing: false, ..Prompt::new(Stage::Orders, ask, default) }, seats);
    super::lay_out_moves(play);
}
