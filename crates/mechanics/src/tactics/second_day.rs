use crate::common::adjourning::{Adjourned, adjourn, resume};
use crate::prelude::*;

/// A battle that night has ended can go on for another day, with whoever has come up by then.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SecondDay {
    /// If not, the second day follows at once, as suits turns that are weeks or seasons.
    #[schemars(title = "A turn is played overnight")]
    turn_between: bool,
}

impl Default for SecondDay {
    fn default() -> Self {
        Self { turn_between: true }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Tomorrows(Vec<Adjourned>);

#[typetag::serde(name = "tactics.second-day")]
impl Part for Tomorrows {}

pub static LISTING: Listing = Listing::of::<SecondDay>("tactics.second-day")
    .needs(&[provision::BATTLES])
    .provides(&[provision::SECOND_DAYS])
    .cues(&[Cue::Decided, Cue::StepEnd, Cue::Contact, Cue::CaughtUp]);

impl SecondDay {
    /// Battles that were left off before this turn are due. A season's last cannot be left over.
    fn due_before(&self, play: &Play, moment: &Moment) -> Option<Turn> {
        let (today, next) = (play.clock.turn, play.theatre.dates.get(play.clock.turn.index() + 1));
        let is_last = next.is_none_or(|next| next.rest) && play.tick != Tick::Start;
        match moment {
            _ if is_last || !self.turn_between => Some(Turn(today.0 + 1)),
            Moment::StepEnd => Some(today),
            _ => None,
        }
    }
}

impl Mechanic for SecondDay {
    fn clauses(&self, _: &Theatre) -> Vec<Clause> {
        let when = if self.turn_between { "after the next turn's marches" } else { "at once" };
        let text = format!("A result can be that the battle goes on. Both sides stay, and it is fought again {when}.");
        super::clause(&LISTING, text)
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        play.with_part(|Tomorrows(adjourned): &mut Tomorrows, play| match *moment {
            Moment::Decided(place) => {
                let goes_on = play.decided(place).filter(|(_, result)| result.decision == Decision::GoesOn);
                // The rule of contact may have a second day of its own, and have seen to it.
                let is_left =
                    |battle: &Battle| battle.forces().all(|(_, it)| !play.force(it).marks.has(Force::ENGAGED));
                if let Some((battle, _)) = goes_on.filter(|(it, _)| it.kind.is_for_the_ground() && is_left(it)) {
                    adjourn(adjourned, play, &battle);
                }
            }
            Moment::StepEnd | Moment::Contact | Moment::CaughtUp => {
                let waiting = adjourned.len();
                if let Some(turn) = self.due_before(play, moment).filter(|_| waiting > 0) {
                    resume(adjourned, play, turn);
                    // It may go on for a third day.
                    (adjourned.len() < waiting).then(|| play.repeat());
                }
            }
            _ => {}
        });
    }
}
