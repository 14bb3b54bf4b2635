use crate::mechanics::prelude::*;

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
    effect: Effect::Immediate,
    when: "when it is your turn",
    help: "",
};

impl Mechanic for TurnAbout {
    type State = ();
    const NEEDS: &[Provision] = &[Provision::Stacks];
    const PROVIDES: &[Provision] = &[Provision::TurnAbout];
    const VERBS: &[&Verb] = &[&DONE];
    const CUES: &[Cue] = &[Cue::Turn, Cue::TurnEnd, Cue::Look];

    fn offer(&self, view: &View, offers: &mut Offers) {
        offers.extend(
            view.knowledge
                .prompt
                .iter()
                .filter(|prompt| prompt.phase.is_some())
                .map(|_| Offer::new(&DONE, None, vec![])),
        );
    }

    fn on(&self, (): &mut (), play: &mut Play, moment: &Moment) {
        match moment {
            Moment::Turn => [Moment::Prepare, Moment::Moves, Moment::Shooting, Moment::Contact, Moment::StepEnd]
                .into_iter()
                .for_each(|moment| play.then(moment)),
            Moment::TurnEnd => play
                .world
                .forces
                .iter_mut()
                .flat_map(|force| &mut force.units)
                .for_each(|unit| unit.marks = Default::default()),
            // Players who share a side can each move any of it.
            Moment::Look => {
                for seat in play.theatre.seat_ids() {
                    let partners = play.theatre.seats_of(play.side_of(seat)).filter(|&other| other != seat).collect();
                    play.world.knowledge_mut(seat).command.obedient = partners;
                }
            }
            _ => {}
        }
    }
}
