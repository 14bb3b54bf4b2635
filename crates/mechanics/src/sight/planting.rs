//! Sightings that the umpire plants. A false one looks just like a true one.

use crate::prelude::*;

const TO: Slot = Slot::new("Tell", SlotKind::Seat);
const AT: Slot = Slot::new("Is at", SlotKind::Place);
const FROM: Slot = Slot::new("On the word of", SlotKind::Words);

pub const FORCE: Verb = Verb {
    key: "plant-force",
    label: "Plant a sighting of a force",
    phrases: &["tell # that # is at #, according to #"],
    slots: &[TO, Slot::new("That", SlotKind::Force), AT, FROM],
    effect: Effect::Amends,
    when: "while the campaign lasts",
    help: "It need not be true. He gets it on the word of whoever you name, such as \"a farmer\".",
};

pub const CONTACT: Verb = Verb {
    key: "plant-contact",
    label: "Plant a sighting of unknown troops",
    phrases: &["tell # that # enemy are at #, according to #"],
    slots: &[TO, Slot::new("That this many", SlotKind::Number), Slot::new("Are at", SlotKind::Place), FROM],
    help: "It need not be true. With 0 he is told no number.",
    ..FORCE
};

pub fn offer(world: &World, theatre: &Theatre, offers: &mut Offers) {
    let seats = Choices::one_of(theatre.seat_ids().filter(|_| world.verdict.is_none()).map(Value::Seat));
    let places = Choices::anywhere(&theatre.map);
    let forces = Choices::one_of(world.roster().map(|(force, _)| Value::Force(force.into())));
    offers.add(&FORCE, None, [seats.clone(), forces, places.clone(), Choices::Free]);
    offers.add(&CONTACT, None, [seats, Choices::Between(0, 1_000_000), places, Choices::Free]);
}

pub fn plant(play: &mut Play, order: &Order) {
    let (seat, at, teller) = (order.seat(), order.place(), order.text().to_owned());
    let (source, own) = (Source::Hearsay(teller.clone()), play.side_of(seat));
    let line = if order.is(&FORCE) {
        let handle = order.force();
        // The tale names the force and the place. Its size is what he last knew, or else its paper strength.
        let force = handle.into();
        let on_paper =
            || Sighting { strength: play.force(force).units.iter().map(|unit| unit.full).sum(), ..play.glimpse(force) };
        let known = play.desk(seat).picture.sighting(force).cloned().unwrap_or_else(on_paper);
        let (seen, trail) = (play.now(), Default::default());
        let sighting = Sighting {
            at: Some(at),
            posture: Posture::InTheField,
            with: None,
            gone: false,
            trail,
            seen,
            source,
            ..known
        };
        play.inform(seat.into(), &News::Force(handle.into(), sighting.into()));
        say!(Hearsay: word_comes = "Word comes from {} that {} is at {}", teller, play.name(handle.into()), at)
    } else {
        let size = Some(Strength::whole(order.number())).filter(|size| !size.is_zero());
        let enemy = play.theatre.side_ids().find(|&side| side != own).unwrap_or(own);
        play.show_contact(seat.into(), at, enemy, size, source);
        say!(
            Hearsay: word_comes_enemy = "Word comes from {} of {} of the enemy at {}",
            teller,
            size.map_or(term!(troops = "troops").into(), Arg::Strength),
            at
        )
    };
    play.rouse(Event::new("umpire", line, seat));
    play.knowledge_mut(seat).prompt.iter_mut().for_each(|prompt| prompt.pressing = true);
}
