use crate::prelude::*;

/// The sides take turns, and play each one out at the table an order at a time.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TurnAbout {}

/// A mechanic that has asked for an order, and has had none of its own, takes that for the end of its phase.
const DONE: Verb = Verb {
    key: "done",
    label: "Done",
    phrases: &["done|pass|ready"],
    slots: &[],
    effect: Effect::Move,
    when: "when it is your turn",
    help: "",
};

pub static LISTING: Listing = Listing::of::<TurnAbout>("sequence.turn-about")
    .needs(&[provision::STACKS])
    .provides(&[provision::TURN_ABOUT])
    .verbs(&[&DONE])
    .cues(&[Cue::Turn, Cue::TurnEnd, Cue::Look]);

impl Mechanic for TurnAbout {
    fn offer(&self, view: &View, offers: &mut Offers) {
        offers.extend(
            view.knowledge.prompt.iter().filter(|prompt| prompt.phase.is_some()).map(|_| Offer::new(&DONE, None, [])),
        );
    }

    fn show(&self, _: &View, shown: &mut Shown) {
        shown.notes.push((Topic::Waiting, "It is the other side's turn.".into()));
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        match moment {
            Moment::Turn => [Moment::Prepare, Moment::Moves, Moment::Shooting, Moment::Contact, Moment::StepEnd]
                .into_iter()
                .for_each(|moment| play.then(moment)),
            Moment::TurnEnd => {
                for force in ForceId::all(play.forces.len()) {
                    play.change_units(force, "", |units| {
                        units.iter_mut().for_each(|unit| unit.marks = Marks::default())
                    });
                }
            }
            // Players who share a side can each move any of it.
            Moment::Look => {
                for seat in play.theatre.seat_ids() {
                    let partners = play.theatre.seats_of(play.side_of(seat)).filter(|&other| other != seat).collect();
                    play.knowledge_mut(seat).command.obedient = partners;
                }
            }
            _ => {}
        }
    }
}
