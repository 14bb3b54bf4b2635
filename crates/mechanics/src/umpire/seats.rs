use super::forces::{LIKE, UNITS};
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

/// What those who are in the campaign are being asked.
pub(crate) fn present_prompt(play: &Play) -> Option<Prompt> {
    let prompts = play.desks.iter().flat_map(|desk| &desk.picture.knowledge.prompt);
    let own = prompts.chain(&play.unheard).filter(|prompt| matches!(prompt.stage, Stage::Orders | Stage::Rest));
    own.min_by_key(|prompt| !prompt.pressing).cloned()
}

/// For the seat that has just been added. He knows what the head of his side does, or as a new side what everyone does.
pub(crate) fn set_up_desk(play: &mut Play) -> SeatId {
    let id = SeatId::at(play.desks.len());
    let seat = play.theatre.seat(id);
    let head = play.theatre.seats_of(seat.side).next().and_then(|head| play.desks.get(head.index()));
    let mut picture = head.map_or(&play.public, |head| &head.picture).clone();
    (picture.knowledge.prompt, picture.knowledge.command) = (present_prompt(play), Command::default());
    picture.knowledge.parts.forget_personal();
    play.affairs().desks.push(Desk { picture, superior: seat.superior, ..Desk::default() });
    let sides = play.theatre.sides.len();
    play.affairs().books.resize_with(sides, Books::default);
    id
}

pub(crate) fn raise_first_force(play: &mut Play, id: SeatId, at: Option<PlaceId>, units: &[(TypeId, u32)]) {
    let Seat { name, side, .. } = play.theatre.seat(id);
    let whose = format!("{name}'{}", if name.ends_with('s') { "" } else { "s" });
    let name = play.free_name(|nth| {
        if nth == 1 { format!("{whose} Force") } else { format!("{whose} {} Force", prose::ordinal(nth)) }
    });
    let force = play.raise(name, *side, ForceKind::Troops, at);
    play.recast(force, id, ForceKind::Troops);
    play.add_roster(force, units, "umpire");
    play.desk_mut(id).headquarters = Some(force);
    play.show(play.witnesses(&[force]), force, &Source::OwnEyes);
}

#[derive(Clone, Copy)]
pub(crate) enum Newcomer {
    Ally(SideId),
    /// With his base, as is the next.
    Rival(PlaceId),
    Neutral(PlaceId),
}

pub(crate) fn with_newcomer(setup: &Setup, name: &str, newcomer: Newcomer) -> Result<Setup, Refusal> {
    let (old, mut new) = (&setup.theatre, setup.clone());
    if setup.rules.provides(provision::STACKS) {
        refuse!("Stands are not brought on so in this game. A newcomer can share a side: send him its link.");
    }
    let taken = old.seats.iter().map(|seat| &seat.name).chain(old.sides.iter().map(|side| &side.name));
    let name = fresh_name("side or commander", name, taken)?;
    if ["nobody", "noone", "neutral", "everyone", "all", "umpire", "theumpire"].contains(&&*names::fold(&name)) {
        refuse!("\"{name}\" means something else in an order; choose another name.");
    }
    let side = match newcomer {
        Newcomer::Ally(side) => side,
        Newcomer::Rival(base) | Newcomer::Neutral(base) => {
            let colour = Side::COLOURS.into_iter().find(|colour| old.sides.iter().all(|side| side.colour != *colour));
            new.theatre.sides.iter_mut().for_each(|side| side.home.retain(|&held| held != base));
            new.theatre.sides.push(Side {
                name: name.clone(),
                faction: None,
                colour: colour.unwrap_or(Side::COLOURS[old.sides.len() % Side::COLOURS.len()]).into(),
                base,
                home: vec![base],
                sites: Vec::new(),
                is_neutral: matches!(newcomer, Newcomer::Neutral(_)),
            });
            SideId::at(old.sides.len())
        }
    };
    new.theatre.seats.push(Seat { name, side, superior: old.seats_of(side).next(), obeys: false });
    match new.rules.faults(&new.theatre).first() {
        Some(fault) => refuse!("These rules cannot take him so: {}.", fault.message),
        None => Ok(new),
    }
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
        let place = order.place();
        vet_ground(&setup.theatre, ForceKind::Troops, place)?;
        let newcomer = match setup.theatre.sides.iter().find(|side| side.base == place) {
            _ if order.is(&ALLY) => Newcomer::Ally(order.side().unwrap_or_default()),
            Some(owner) => refuse!("That is the base of {}; choose another place.", owner.name),
            None if order.is(&NEUTRAL) => Newcomer::Neutral(place),
            None => Newcomer::Rival(place),
        };
        with_newcomer(setup, order.text(), newcomer).map(Some)
    }

    fn obey_umpire(&self, play: &mut Play, order: &Order) -> Result<(), Refusal> {
        let (id, place, is_rival) = (set_up_desk(play), order.place(), !order.is(&ALLY));
        let side = play.side_of(id);
        if let Some((_, enemy)) = play.enemies_at(place, side).next() {
            refuse!("{} is there; choose another place.", enemy.name);
        }
        if is_rival {
            play.hand_over(place, Some(side));
            play.then(Moment::Joined(side));
        }
        raise_first_force(play, id, (!play.rules.has_rounds()).then_some(place), order.roster());
        let line = say!(joins_campaign = "{} joins the campaign", id);
        announce(play, line, if is_rival { Audience::Public } else { play.seats_of(side) });
        Ok(())
    }
}
