use super::forces::{LIKE, UNITS, raise};
use super::{amendment, announce, fresh_name, vet_ground};
use crate::prelude::*;

/// Players who join in mid-campaign, each with a force of his own.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct NewSeats {}

const NAME: Slot = Slot::new("His name in the story", SlotKind::Words);
const AT: Slot = Slot::new("At", SlotKind::Place);

const ALLY: Verb = Verb {
    help: LIKE,
    ..amendment(
        "add-seat",
        "Add a player to a side",
        &["seat # joins # at # with #"],
        &[NAME, Slot::new("Side", SlotKind::Side), AT, UNITS],
    )
};
const RIVAL: Verb = Verb {
    help: "The place becomes his base. Write units like \"3 infantry, 1 cavalry\".",
    ..amendment(
        "add-side",
        "Add a player as a new side",
        &["side # enters the? campaign at # with #"],
        &[NAME, AT, UNITS],
    )
};

const NEUTRAL: Verb = Verb {
    help: "You give its orders, from its seat. Nobody waits for it, and it cannot win. The place becomes its base.",
    ..amendment(
        "add-neutral",
        "Add a neutral force of your own",
        &["neutral side # enters the? campaign at # with #"],
        &[Slot::new("Its name", SlotKind::Words), AT, UNITS],
    )
};

/// He knows what the head of his side does, or as a new side what everyone does, and is asked what they are being asked.
fn new_desk(play: &Play, seat: &Seat) -> Desk {
    let head = play.theatre.seats_of(seat.side).next().and_then(|head| play.desks.get(head.index()));
    let mut picture = head.map_or(&play.public, |head| &head.picture).clone();
    let prompt = play
        .desks
        .iter()
        .filter_map(|desk| desk.picture.knowledge.prompt.clone())
        .find(|prompt| matches!(prompt.stage, Stage::Orders | Stage::Rest));
    (picture.knowledge.prompt, picture.knowledge.command) = (prompt, Command::default());
    picture.knowledge.parts.forget_personal();
    Desk { picture, superior: seat.superior, ..Desk::default() }
}

pub static LISTING: Listing = Listing::of::<NewSeats>("umpire.seats")
    .umpire_verbs(&[&ALLY, &RIVAL, &NEUTRAL])
    .topic(Topic::Newcomers)
    .origin(Origin::Always);

impl Mechanic for NewSeats {
    fn offer_umpire(&self, _: &World, theatre: &Theatre, offers: &mut Offers) {
        if theatre.seats.len() < Seats::MOST {
            let sides = Choices::one_of(theatre.side_ids().map(|side| Value::Side(Some(side))));
            offers.add(&ALLY, None, [Choices::Free, sides, Choices::anywhere(&theatre.map), Choices::Free]);
            offers.extend(
                [&RIVAL, &NEUTRAL].map(|verb| {
                    Offer::new(verb, None, [Choices::Free, Choices::anywhere(&theatre.map), Choices::Free])
                }),
            );
        }
    }

    fn revise(&self, setup: &Setup, order: &Order) -> Result<Option<Setup>, Refusal> {
        let (old, mut new) = (&setup.theatre, setup.clone());
        if setup.rules.provides(provision::STACKS) {
            refuse!("Stands are not brought on so in this game. A newcomer can share a side: send him its link.");
        }
        let taken = old.seats.iter().map(|seat| &seat.name).chain(old.sides.iter().map(|side| &side.name));
        let (name, place) = (fresh_name("side or commander", order.text(), taken)?, order.place());
        vet_ground(old, place)?;
        let side = if order.is(&ALLY) {
            order.side().unwrap_or_default()
        } else {
            if let Some(owner) = old.sides.iter().find(|side| side.base == place) {
                refuse!("That is the base of {}; choose another place.", owner.name);
            }
            let colour = Side::COLOURS
                .into_iter()
                .find(|colour| old.sides.iter().all(|side| side.colour != *colour))
                .unwrap_or(Side::COLOURS[0])
                .into();
            new.theatre.sides.iter_mut().for_each(|side| side.home.retain(|&held| held != place));
            new.theatre.sides.push(Side {
                name: name.clone(),
                faction: None,
                colour,
                base: place,
                home: vec![place],
                sites: Vec::new(),
                is_neutral: order.is(&NEUTRAL),
            });
            SideId::at(old.sides.len())
        };
        new.theatre.seats.push(Seat { name, side, superior: old.seats_of(side).next(), obeys: false });
        match new.rules.faults(&new.theatre).first() {
            Some(fault) => refuse!("These rules cannot take him so: {}.", fault.message),
            None => Ok(Some(new)),
        }
    }

    fn obey_umpire(&self, play: &mut Play, order: &Order) -> Result<(), Refusal> {
        let id = SeatId::at(play.desks.len());
        let (seat, place) = (play.theatre.seat(id), order.place());
        if let Some((_, enemy)) = play.enemies_at(place, seat.side).next() {
            refuse!("{} is there; choose another place.", enemy.name);
        }
        let desk = new_desk(play, seat);
        play.affairs().desks.push(desk);
        let is_rival = !order.is(&ALLY);
        if is_rival {
            play.affairs().books.push(Books::default());
            play.hand_over(place, Some(seat.side));
        }
        let force = raise(
            play,
            &format!("{}'{} Force", seat.name, if seat.name.ends_with('s') { "" } else { "s" }),
            id,
            place,
            order.roster(),
        )?;
        play.desk_mut(id).headquarters = Some(force);
        play.show(play.witnesses(&[force]), force, &Source::OwnEyes);
        let line = say!(joins_campaign = "{} joins the campaign", id);
        announce(play, line, if is_rival { Audience::Public } else { play.seats_of(seat.side) });
        Ok(())
    }
}
