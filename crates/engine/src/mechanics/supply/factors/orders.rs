//! A commander's standing orders for supply, and the umpire's amendments to it.

use galloper_view::{Food, Lot, Sighting, SupplyLine};

use super::{FORAGES, Factors, Land, NEVER_FORAGES, SPREADS, TOLD_TO_HALVE};
use crate::mechanics::prelude::*;
use crate::mechanics::umpire::{MOST, amendment, announce};
use crate::world::News;

pub const VERBS: &[&Verb] = &[&LIVE, &RATIONS, &FORAGE_FOR, &STOCKPILE, &LOAD, &UNLOAD, &GATHER];
pub const AMENDMENTS: &[&Verb] = &[&SET_TRAIN, &SET_STORE, &SET_LAND];

const WAYS: &[&str] = &["forage when it must", "forage as it goes", "spread out to forage", "never forage"];
const MARKS: [Option<&str>; 4] = [None, Some(FORAGES), Some(SPREADS), Some(NEVER_FORAGES)];

const LIVE: Verb = Verb {
    key: "forage",
    label: "How it lives",
    phrases: &["@ will|should #"],
    slots: &[Slot::new("It will", SlotKind::Choice(WAYS))],
    effect: Effect::Immediate,
    when: "while orders are wanted",
    help: "A standing order. Foragers go at half speed. Spread out, a halted army also strips the squares within a day of it.",
};

pub const RATIONS: Verb = Verb {
    key: "rations",
    label: "Rations",
    phrases: &["@ goes on # rations", "@ on? # rations"],
    slots: &[Slot::new("Rations", SlotKind::Choice(&["full", "half"]))],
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

const GATHERING: &[&str] = &["gather", "leave the land alone"];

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
const SOILS: &[&str] = &["barren", "fertile"];
const SET_TRAIN: Verb = amendment("set-food", "Set its food", &["set the? food of @ to #"], &[FACTORS]);
const SET_STORE: Verb =
    amendment("set-store", "Set the food in a city or fort", &["set the? store of|at # to #"], &[PLACE, FACTORS]);
const SET_LAND: Verb = amendment(
    "set-land",
    "Make a square barren or fertile",
    &["make the? land at # #"],
    &[PLACE, Slot::new("It is", SlotKind::Choice(SOILS))],
);

/// The computer halves the rations of an army that is cut off and nearly out of food, and restores them once it is not.
fn rations(view: &View, force: &Sighting) -> Choices {
    let feeds = |line: &SupplyLine| {
        line.cuts.is_empty() && view.is_friendly(line.base()) && !view.place(line.base()).store.is_zero()
    };
    let (days, is_halved) = (view.theatre.days_of_food(&force.units, &force.larder), force.marks.has(TOLD_TO_HALVE));
    let is_short = days <= Some(4 + i64::from(is_halved)) && !force.larder.lines.iter().any(feeds);
    let rated = |(word, is_better): (&'static str, bool)| Candidate {
        worth: is_better.into(),
        ..Value::Choice(word.into()).into()
    };
    Choices::one_of([("full", is_halved && !is_short), ("half", is_short && !is_halved)].map(rated))
}

pub fn offer(view: &View, offers: &mut Offers) {
    if view.stage() != Some(Stage::Orders) {
        return;
    }
    let armies = view.fielded().filter(|(_, force, _)| {
        view.is_in_sight(force) && force.kind.rear().is_none() && !view.theatre.ration(&force.units).is_zero()
    });
    let foragers = armies.clone().filter(|(_, force, _)| !view.theatre.is_remnant(&force.units));
    for (handle, force, at) in armies.filter(|&(handle, ..)| view.is_in_focus(handle)) {
        offers.make(&RATIONS, Some(handle), || vec![rations(view, force)]);
        let mut offer = |verb, choices| offers.push(Offer::new(verb, Some(handle), choices));
        let (larder, can_forage) = (&force.larder, !view.theatre.is_remnant(&force.units));
        offer(&LIVE, vec![Choices::words(WAYS)]);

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
    offers.push(Offer::new(&GATHER, None, vec![Choices::one_of(towns.map(Value::Place)), Choices::words(GATHERING)]));
}

impl Factors {
    pub(super) fn obey(&self, land: &mut Land, play: &mut Play, seat: SeatId, order: &Order) {
        if order.is(&GATHER) {
            let (town, is_idle) = (order.values[0].place(), order.values[1].choice() == GATHERING[1]);
            for idle in [&mut land.idle, &mut play.world.knowledge_mut(seat).idle_towns] {
                idle.retain(|&other| other != town);
                idle.extend(is_idle.then_some(town));
            }
        }
        let Some(force) = play.subject(seat, order).filter(|_| VERBS.iter().any(|verb| order.is(verb))) else { return };
        let Some(at) = play.world.force(force).at else { return };
        let name = |value: &Value| play.name(play.world.desk(seat).picture.force(value.force()));
        let (other, today) = (order.is(&FORAGE_FOR).then(|| name(&order.values[0])), play.world.clock.turn);
        let in_store = play.world.places[at.index()].store;
        let army = play.world.force_mut(force);
        match &order.values[..] {
            [way] if order.is(&LIVE) => WAYS.iter().zip(MARKS).for_each(|(&word, mark)| {
                mark.into_iter().for_each(|mark| army.marks.set(mark, (word == way.choice()).into()))
            }),
            [rations] if order.is(&RATIONS) => army.marks.set(TOLD_TO_HALVE, (rations.choice() == "half").into()),
            [factors] if order.is(&LOAD) => {
                // Another commander may have drawn on the store since this one last heard of it.
                let amount = Food::whole(factors.number()).min(in_store);
                army.larder.load.get_or_insert(Lot { amount: Food::ZERO, since: today, is_raw: false }).amount +=
                    amount;
                play.world.places[at.index()].store -= amount;
            }
            [] if order.is(&UNLOAD) => self.unload(play, force, at),
            _ => {
                army.marks
                    .add(FORAGES, (other.is_some() && !army.marks.has(SPREADS) && !army.marks.has(FORAGES)).into());
                army.larder.forages_for = other;
            }
        }
        play.world.knowledge_mut(seat).places[at.index()].store =
            if play.world.owns(force, at) { play.world.places[at.index()].store } else { Food::ZERO };
        self.mark(play, force);
    }

    fn unload(&self, play: &mut Play, force: ForceId, at: PlaceId) {
        let larder = &mut play.world.force_mut(force).larder;
        for lot in larder.lots.extract_if(.., |lot| lot.is_raw).chain(larder.load.take()).collect::<Vec<_>>() {
            if lot.is_raw && play.theatre.map.is_town(at) {
                self.store(play, at, lot.amount);
            } else {
                play.world.places[at.index()].store += lot.amount;
            }
        }
    }
}

pub fn offer_amendments(world: &World, theatre: &Theatre, offers: &mut Vec<Offer>) {
    let fielded = world.roster().filter(|(_, force)| force.at.is_some());
    offers.extend(fielded.map(|(id, _)| Offer::new(&SET_TRAIN, Some(id.into()), vec![Choices::Between(0, MOST)])));
    let held = world
        .places
        .iter()
        .filter(|(_, place)| place.holder.is_some())
        .map(|(index, _)| Value::Place(PlaceId::at(index)));
    offers.push(Offer::new(&SET_STORE, None, vec![Choices::one_of(held), Choices::Between(0, MOST)]));
    offers.push(Offer::new(&SET_LAND, None, vec![Choices::anywhere(&theatre.map), Choices::words(SOILS)]));
}

pub fn amend(play: &mut Play, order: &Order) -> Result<(), Refusal> {
    let (line, audience) = match (order.subject.map(ForceId::from), &order.values[..]) {
        (Some(force), [factors]) => {
            let (amount, since) = (Food::whole(factors.number()), play.world.clock.turn);
            let larder = &mut play.world.force_mut(force).larder;
            let old = larder.take(larder.stock());
            larder.add(Lot { amount, since, is_raw: false });
            play.write_off(old - amount, "umpire");
            (say!("The umpire sets the food of {} to {}", play.name(force), amount), play.witnesses(&[force]))
        }
        (_, &[Value::Place(place), Value::Number(factors)]) => {
            let old = std::mem::replace(&mut play.world.places[place.index()].store, Food::whole(factors));
            play.write_off(old - Food::whole(factors), "umpire");
            (
                say!("The umpire sets the store of {} to {}", place, Food::whole(factors)),
                play.world.holder(place).map_or(Audience::Umpire, |side| play.seats_of(side)),
            )
        }
        (_, values) => {
            let (place, soil) = (values[0].place(), values[1].choice());
            play.world.barren.set(place, soil == SOILS[0]);
            play.inform(Audience::Public, &News::Land(place, soil == SOILS[0]));
            (say!("The umpire makes the land at {} {}", place, soil.to_owned()), Audience::Public)
        }
    };
    announce(play, line, audience);
    Ok(())
}
