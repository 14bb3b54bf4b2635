//! What the engine calls.

use super::*;

pub static LISTING: Listing = Listing::of::<Invasion>("contact.invasion")
    .needs(&[provision::BATTLES, provision::RETREATS])
    .provides(&[provision::INVESTMENT])
    .verbs(&[&DEFEND, &IF_ATTACKED, &REFUGES])
    .cues(&[Cue::Answered, Cue::Prepare, Cue::Enter, Cue::Decided]);

impl Mechanic for Invasion {
    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        doctrine.add(Purpose::Stand, &DEFEND);
        doctrine.add(Purpose::Evade, &IF_ATTACKED);
        doctrine.one_army_to_a_place = true;
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        let stance = |&word: &Term| Candidate::rated(Value::Choice(word), word == RETREAT);
        for (handle, force, _) in view
            .fielded()
            .filter(|(_, force, _)| view.stage() == Some(Stage::Orders) && force.kind == ForceKind::Troops)
        {
            offers.add(if force.posture.is_besieging() { &PRESS_ON } else { &DEFEND }, Some(handle), []);
            offers.make(&IF_ATTACKED, Some(handle), || [Choices::one_of(STANCES.iter().map(stance))]);
            offers.make(&REFUGES, Some(handle), || [Choices::some_of(view.held_places().map(Value::Place))]);
        }
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        match moment {
            Moment::Answered(Stage::Orders) => {
                for (force, order) in play.force_orders(&REFUGES) {
                    play.condition(force).tasks.refuges = order.list().iter().map(Value::place).collect();
                }
            }
            // A march that would have gone on is broken off by an order to defend.
            Moment::Prepare => {
                for force in play.forces_where(|force| !force.plan.is_empty()) {
                    if play.order(force, &DEFEND).is_some() {
                        play.condition(force).plan.retain(|order| order.path.is_empty());
                    }
                }
                // Enemies whom the umpire has left in one place fight for it before anyone marches.
                if !play.date().night {
                    play.fight_for_shared_places();
                }
            }
            Moment::Enter(strides) => match strides[..] {
                [stride] => entering::enter(play, stride),
                _ => strides.iter().for_each(|&stride| play.then(Moment::Enter([stride].into()))),
            },
            Moment::Decided(place) => outcome::follow_up(play, *place),
            _ => {}
        }
    }
}
