//! A commander's standing orders for supply, and the umpire's amendments to it.

use super::larder::{Lot, days_of_food, larder, larder_mut};
use super::{FORAGES, Factors, Land, NEVER_FORAGES, SPREADS, TOLD_TO_HALVE, Untold, land};
use crate::prelude::*;
use crate::umpire::{MOST, amendment, announce};

pub const VERBS: &[&Verb] = &[&LIVE, &RATIONS, &FORAGE_FOR, &STOCKPILE, &LOAD, &UNLOAD, &GATHER];
pub const AMENDMENTS: &[&Verb] = &[&SET_TRAIN, &SET_STORE, &SET_LAND];

const WAYS: &[Term] = &[
    term!(forage_when_it_must = "forage when it must"),
    term!(forage_as_it_goes = "forage as it goes"),
    term!(spread_out_to_forage = "spread out to forage"),
    term!(never_forage = "never forage"),
];
const MARKS: [Option<Label>; 4] = [None, Some(FORAGES), Some(SPREADS), Some(NEVER_FORAGES)];

pub const LIVE: Verb = Verb {
    key: "forage",
    label: "How it lives",
    phrases: &["@ will|should #"],
    slots: &[Slot::new("It will", SlotKind::Choice(WAYS))],
    effect: Effect::Immediate,
    when: "while orders are wanted",
    help: "A standing order. Foragers go at half speed. Spread out, a halted army also strips the squares within a day of it.",
};

const FULL: Term = term!(full = "full");
const HALF: Term = term!(half = "half");

pub const RATIONS: Verb = Verb {
    key: "rations",
    label: "Rations",
    phrases: &["@ goes on # rations", "@ on? # rations"],
    slots: &[Slot::new("Rations", SlotKind::Choice(&[FULL, HALF]))],
    help: "On half rations food lasts twice as long, but the army wastes away, fights worse, and its cavalry slow down.",
    ..LIVE
};

const FORAGE_FOR: Verb = Verb {
    key: "forage-for",
    label: "Forage for another army",
    phrases: &["@ forages for #"],
    slots: &[Slot::new("For", SlotKind::Force)],
    when: "for an army that is large enough to forage",
    help: "What it gathers goes to that army's stockpile, if that is within a day's travel.",
    ..LIVE
};

const STOCKPILE: Verb = Verb {
    key: "stockpile",
    label: "Keep its own forage",
    phrases: &["@ declares|keeps a|its? own? stockpile"],
    slots: &[],
    when: "for an army that has been foraging for another",
    help: "",
    ..LIVE
};

const LOAD: Verb = Verb {
    key: "load",
    label: "Load up as a convoy",
    phrases: &["@ loads # factors"],
    slots: &[Slot::new("Factors", SlotKind::Number)],
    when: "for an army large enough to forage, in a city or fort of yours that has food in store; a city has none until the first day is run",
    help: "Then march it to another city or fort of yours, where it unloads. It goes at a train's pace.",
    ..LIVE
};

const UNLOAD: Verb = Verb {
    key: "unload",
    label: "Put its food in store",
    phrases: &["@ unloads"],
    slots: &[],
    when: "for an army with a load or with forage, in a city or fort of yours",
    help: "Its load and its forage go into the store, where forage doubles if it is a city's.",
    ..LIVE
};

const IDLE: Term = term!(leave_the_land_alone = "leave the land alone");
const GATHERING: &[Term] = &[term!(gather = "gather"), IDLE];

const GATHER: Verb = Verb {
    key: "gather",
    label: "Tell a city whether to gather",
    phrases: &["tell # to #"],
    slots: &[Slot::new("City", SlotKind::Place), Slot::new("To", SlotKind::Choice(GATHERING))],
    when: "for a city of yours, while orders are wanted",
    help: "Unless told not to, a city strips the land about it, one square further out each week.",
    ..LIVE
};

const FACTORS: Slot = Slot::new("Factors", SlotKind::Number);
const PLACE: Slot = Slot::new("Place", SlotKind::Place);
const BARREN: Term = term!(barren = "barren");
const SOILS: &[Term] = &[BARREN, term!(fertile = "fertile")];
const SET_TRAIN: Verb = amendment("set-food", "Set its food", &["set the? food of @ to #"], &[FACTORS]);
const SET_STORE: Verb =
    amendment("set-store", "Set the food in a city or fort", &["set the? store of|at # to #"], &[PLACE, FACTORS]);
const SET_LAND: Verb = amendment(
    "set-land",
    "Make a square barren or fertile",
    &["make the? land at # #"],
    &[PLACE, Slot::new("It is", SlotKind::Choice(SOILS))],
);

fn is_cut_off(view: &View, force: &Sighting) -> bool {
    // On the first day no town has gathered yet.
    let is_stocked = |town| view.clock.turn == Turn(0) || !view.place(town).store.is_zero();
    let feeds = |line: &SupplyLine| line.cuts.is_empty() && view.is_friendly(line.base()) && is_stocked(line.base());
    !force.lines.iter().any(feeds)
}

/// The computer halves the rations of an army that is cut off and has under a week of food, and restores them once it is not.
fn rations(view: &View, force: &Sighting) -> Choices {
    let (days, is_halved) = (days_of_food(view.theatre, force), force.marks.has(TOLD_TO_HALVE));
    let is_short = days <= Some(6 + i64::from(is_halved)) && is_cut_off(view, force);
    let ratings = [(FULL, is_halved && !is_short), (HALF, is_short && !is_halved)];
    Choices::one_of(ratings.map(|(word, is_better)| Candidate::rated(Value::Choice(word), is_better)))
}

/// Such an army spreads out where the land will go far to feed it. Elsewhere foraging would only slow it on its way.
fn ways(factors: &Factors, view: &View, force: &Sighting, at: PlaceId) -> Choices {
    let is_rich = || {
        let (about, land) = (view.theatre.map.within(at, 1), land(&view.knowledge.parts));
        let unstripped = about.iter().filter(|&&place| !land.barren.contains(place));
        let food: i64 = unstripped.map(|&place| factors.yield_of(view.theatre, place).0).sum();
        2 * food >= view.theatre.ration(&force.units).0 * about.len() as i64
    };
    let wanted = is_cut_off(view, force).then(|| if is_rich() { SPREADS } else { NEVER_FORAGES });
    let present = MARKS.into_iter().flatten().find(|mark| force.marks.has(mark));
    let rated =
        |(&way, mark): (&Term, Option<Label>)| Candidate::rated(Value::Choice(way), mark == wanted && mark != present);
    Choices::one_of(WAYS.iter().zip(MARKS).map(rated))
}

pub fn offer(factors: &Factors, view: &View, offers: &mut Offers) {
    if view.stage() != Some(Stage::Orders) {
        return;
    }
    let armies = view.fielded().filter(|(_, force, _)| {
        view.is_in_sight(force) && force.kind.rear().is_none() && !view.theatre.ration(&force.units).is_zero()
    });
    let foragers = armies.clone().filter(|(_, force, _)| !view.theatre.is_remnant(&force.units));
    for (handle, force, at) in armies.filter(|&(handle, ..)| view.is_in_focus(handle)) {
        offers.make(&RATIONS, Some(handle), || [rations(view, force)]);
        offers.make(&LIVE, Some(handle), || [ways(factors, view, force, at)]);
        let mut offer = |verb, choices| offers.add(verb, Some(handle), choices);
        let (larder, can_forage) = (larder(&force.parts), !view.theatre.is_remnant(&force.units));

        let others = foragers.clone().filter(|&(other, ..)| other != handle && can_forage);
        offer(&FORAGE_FOR, vec![Choices::one_of(others.map(|(other, ..)| Value::Force(other)))]);
        if larder.forages_for.is_some() {
            offer(&STOCKPILE, vec![]);
        }
        if view.holds(at) && can_forage {
            offer(&LOAD, vec![Choices::Between(1, view.place(at).store.rounded_down())]);
        }
        if view.holds(at) && (larder.load.is_some() || larder.lots.iter().any(|lot| lot.is_raw)) {
            offer(&UNLOAD, vec![]);
        }
    }
    let towns = view.held_places().filter(|&place| view.theatre.map.is_town(place));
    offers.add(&GATHER, None, [Choices::one_of(towns.map(Value::Place)), Choices::words(GATHERING)]);
}

impl Factors {
    pub(super) fn obey(&self, play: &mut Play, seat: SeatId, order: &Order) {
        let Some(force) = play.subject(seat, order) else {
            let tell = |land: &mut Land| {
                land.idle.retain(|&other| other != order.place());
                land.idle.extend(order.says(IDLE).then(|| order.place()));
            };
            tell(play.part());
            return tell(play.knowledge_mut(seat).parts.edit());
        };
        let (Some(at), since) = (play.force(force).at, play.clock.turn) else { return };
        let marks = &mut play.condition(force).marks;
        if order.is(&LIVE) {
            let standing = WAYS.iter().zip(MARKS).filter_map(|(&way, mark)| Some((mark?, order.says(way))));
            standing.for_each(|(mark, is_chosen)| marks.set(mark, is_chosen.into()));
        } else if order.is(&RATIONS) {
            marks.set(TOLD_TO_HALVE, order.says(HALF).into());
        } else if order.is(&LOAD) {
            // Another commander may have drawn on the store since this one last heard of it.
            let amount = Food::whole(order.number()).min(*play.store_mut(at));
            larder_mut(play, force).load.get_or_insert(Lot { amount: Food::ZERO, since, is_raw: false }).amount +=
                amount;
            *play.store_mut(at) -= amount;
        } else if order.is(&UNLOAD) {
            self.unload(play, force, at);
        } else {
            marks.add(FORAGES, (order.is(&FORAGE_FOR) && !marks.has(SPREADS) && !marks.has(FORAGES)).into());
            let other = order.is(&FORAGE_FOR).then(|| play.name(play.desk(seat).picture.force(order.force())));
            larder_mut(play, force).forages_for = other;
        }
        let store = if play.owns(force, at) { play.places[at.index()].store } else { Food::ZERO };
        play.knowledge_mut(seat).places[at.index()].store = store;
        self.mark(play, force);
    }

    fn unload(&self, play: &mut Play, force: ForceId, at: PlaceId) {
        let larder = larder_mut(play, force);
        for lot in larder.lots.extract_if(.., |lot| lot.is_raw).chain(larder.load.take()).collect::<Vec<_>>() {
            if lot.is_raw && play.map.is_town(at) {
                self.store(play, at, lot.amount);
            } else {
                *play.store_mut(at) += lot.amount;
            }
        }
    }
}

pub fn offer_amendments(world: &World, theatre: &Theatre, offers: &mut Offers) {
    let fielded = world.roster().filter(|(_, force)| force.at.is_some());
    offers.extend(fielded.map(|(id, _)| Offer::new(&SET_TRAIN, Some(id.into()), [Choices::Between(0, MOST)])));
    let held = world
        .places
        .iter()
        .filter(|(_, place)| place.holder.is_some())
        .map(|(index, _)| Value::Place(PlaceId::at(index)));
    offers.add(&SET_STORE, None, [Choices::one_of(held), Choices::Between(0, MOST)]);
    offers.add(&SET_LAND, None, [Choices::anywhere(&theatre.map), Choices::words(SOILS)]);
}

pub fn amend(play: &mut Play, order: &Order) -> Result<(), Refusal> {
    let (line, audience) = if let Some(force) = order.subject.map(ForceId::from) {
        let (amount, since, larder) = (Food::whole(order.number()), play.clock.turn, larder_mut(play, force));
        let old = larder.take(larder.stock());
        larder.add(Lot { amount, since, is_raw: false });
        play.write_off(old - amount, "umpire");
        (
            say!(umpire_sets_food = "The umpire sets the food of {} to {}", play.name(force), amount),
            play.witnesses(&[force]),
        )
    } else if order.is(&SET_STORE) {
        let (place, amount) = (order.place(), Food::whole(order.number()));
        let old = std::mem::replace(play.store_mut(place), amount);
        play.write_off(old - amount, "umpire");
        let holder = play.holder(place).map_or(Audience::Umpire, |side| play.seats_of(side));
        (say!(umpire_sets_store = "The umpire sets the store of {} to {}", place, amount), holder)
    } else {
        play.part::<Land>().barren.set(order.place(), order.says(BARREN));
        play.part::<Untold>().0.push((Audience::Public, order.place(), order.says(BARREN)));
        (
            say!(umpire_makes_land = "The umpire makes the land at {} {}", order.place(), order.choice()),
            Audience::Public,
        )
    };
    announce(play, line, audience);
    Ok(())
}
