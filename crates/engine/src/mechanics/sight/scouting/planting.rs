//! Sightings that the umpire plants. A false one looks just like a true one.

use galloper_view::{Sighting, Source};

use crate::mechanics::prelude::*;
use crate::world::News;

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

pub fn offer(world: &World, theatre: &Theatre, offers: &mut Vec<Offer>) {
    let seats = Choices::one_of(theatre.seat_ids().filter(|_| world.verdict.is_none()).map(Value::Seat));
    let places = Choices::anywhere(&theatre.map);
    let forces = Choices::one_of(world.roster().map(|(force, _)| Value::Force(force.into())));
    offers.push(Offer::new(&FORCE, None, vec![seats.clone(), forces, places.clone(), Choices::Free]));
    offers.push(Offer::new(&CONTACT, None, vec![seats, Choices::Between(0, 1_000_000), places, Choices::Free]));
}

pub fn plant(play: &mut Play, order: &Order) {
    let (seat, at, teller) = (order.values[0].seat(), order.values[2].place(), order.values[3].text().to_owned());
    let (source, own) = (Source::Hearsay(teller.clone()), play.side_of(seat));
    let line = match order.values[1] {
        Value::Force(handle) => {
            // The tale names the force and the place. Its size is what he last knew, or else its paper strength.
            let (world, force) = (&*play.world, handle.into());
            let on_paper = || Sighting {
                strength: world.force(force).units.iter().map(|unit| unit.full).sum(),
                ..world.sighting(force).outline()
            };
            let known = world.desk(seat).picture.sighting(force).cloned().unwrap_or_else(on_paper);
            let (seen, trail) = (world.now(), Default::default());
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
            say!("Word comes from {} that {} is at {}", teller, play.name(handle.into()), at)
        }
        ref count => {
            let size = Some(Strength::whole(count.number())).filter(|size| !size.is_zero());
            let enemy = play.theatre.side_ids().find(|&side| side != own).unwrap_or(own);
            play.show_contact(seat.into(), at, enemy, size, source);
            say!("Word comes from {} of {} of the enemy at {}", teller, size.map_or("troops".into(), Arg::Strength), at)
        }
    };
    play.rouse(Event::new("umpire", line, seat));
    play.world.knowledge_mut(seat).prompt.iter_mut().for_each(|prompt| prompt.pressing = true);
}
