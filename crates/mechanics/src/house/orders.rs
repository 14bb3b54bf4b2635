//! Orders of the umpire's own invention, and his amendments to his counters.

use super::subject::Subject;
use super::tally::{Bearer, Counters};
use super::{House, Rule, Scope, When};
use crate::prelude::*;
use crate::umpire::{amendment, announce};

pub const VERBS: &[&Verb] = &[&FOR_A_FORCE, &FOR_A_PLACE, &FOR_A_SIDE];
pub const AMENDMENTS: &[&Verb] = &[&SET, &SET_ON];

const WHAT: Slot = Slot::new("Order", SlotKind::Words);

const FOR_A_FORCE: Verb = Verb {
    key: "house-force",
    label: "Carry it out",
    phrases: &[
        "@ carries out #",
        "@ carries out a|an|the #",
        "@ makes|does|orders #",
        "@ makes|does|orders a|an|the #",
    ],
    slots: &[WHAT],
    effect: Effect::AddsOnce,
    when: "while orders are wanted, where a house rule allows it, and for a force of your own that you can see, or one that is with you",
    help: "",
};

const FOR_A_SIDE: Verb = Verb {
    key: "house-side",
    phrases: &["carry out #", "carry out a|an|the #"],
    when: "while orders are wanted, where a house rule allows it",
    ..FOR_A_FORCE
};

const FOR_A_PLACE: Verb = Verb {
    key: "house-place",
    phrases: &["carry out # at|in #", "carry out a|an|the # at|in #"],
    slots: &[WHAT, Slot::new("At", SlotKind::Place)],
    ..FOR_A_SIDE
};

const COUNTER: Slot = Slot::new("Counter", SlotKind::Words);
const FOR: Slot = Slot::new("For", SlotKind::Words);
const TO: Slot = Slot::new("To", SlotKind::Number);

const SET: Verb = Verb {
    help: "A tag is 1 for on, and 0 for off.",
    ..amendment(
        "set-house-counter",
        "Set a counter of the campaign's",
        &["set the? house counter # to #"],
        &[COUNTER, TO],
    )
};

const SET_ON: Verb = Verb {
    help: "Name the side, place, force, commander or unit. A tag is 1 for on, and 0 for off.",
    ..amendment(
        "set-house-counter-on",
        "Set any other counter",
        &["set the? house counter # for|on|of|at # to #"],
        &[COUNTER, FOR, TO],
    )
};

pub fn offer(house: &House, rule: &Rule, view: &View, offers: &mut Offers) {
    if view.stage() != Some(Stage::Orders) || house.futility(rule, view, None).is_some() {
        return;
    }
    let offer = |verb, subject, place: Option<Choices>| {
        let choices = [Choices::given(Value::Text(rule.name.to_string()))].into_iter().chain(place).collect::<Vec<_>>();
        Offer { title: Some(Box::new((rule.name.clone(), rule.about.clone()))), ..Offer::new(verb, subject, choices) }
    };
    match rule.scope {
        Scope::Side => offers.push(offer(&FOR_A_SIDE, None, None)),
        Scope::Place => {
            offers.push(offer(&FOR_A_PLACE, None, Some(Choices::one_of(view.held_places().map(Value::Place)))))
        }
        _ => {
            // It takes effect when orders close, so it cannot wait for a courier.
            let here = view.knowledge.command.headquarters.and_then(|own| view.force(own).at);
            let at_hand = view.awaiting_orders().filter(|(_, force)| {
                force.kind == ForceKind::Troops
                    && force.at.is_some()
                    && view.is_in_sight(force)
                    && (Some(force.seat) == view.seat || force.at == here)
                    && house.futility(rule, view, Some(force)).is_none()
            });
            offers.extend(at_hand.map(|(handle, _)| offer(&FOR_A_FORCE, Some(handle), None)));
        }
    }
}

pub fn withheld(house: &House, view: &View, force: &Sighting) -> Vec<(String, String)> {
    let own = house.rules.iter().filter(|rule| rule.when == When::Ordered && rule.scope == Scope::Force);
    own.filter_map(|rule| Some((rule.name.to_string(), house.futility(rule, view, Some(force))?))).collect()
}

/// Says how to write an order that has been put in the form of another kind, or why it would come to nothing.
pub fn vet(house: &House, view: &View, order: &Order) -> Result<(), Refusal> {
    let Some(verb) = VERBS.iter().find(|verb| order.is(verb)) else { return Ok(()) };
    let known = house.rules.iter().enumerate().filter(|(_, rule)| rule.when == When::Ordered);
    let known = known.map(|(index, rule)| (index, &*rule.name));
    let Ok(index) = names::find("order", order.text(), known) else { return Ok(()) };
    let rule @ Rule { name, scope, .. } = &house.rules[index];
    let (own, form) = match scope {
        Scope::Side => (&FOR_A_SIDE, format!("carry out {name}")),
        Scope::Place => (&FOR_A_PLACE, format!("carry out {name} at PLACE")),
        _ => (&FOR_A_FORCE, format!("FORCE carries out {name}")),
    };
    if own.key != verb.key {
        refuse!("{name} is an order for a {}; write \"{form}\".", scope.word());
    }
    if let Some(why) = house.futility(rule, view, order.subject.map(|force| view.force(force))) {
        refuse!("{name} would come to nothing, as {why}.");
    }
    Ok(())
}

/// Those for whom the rule has been ordered, each once however many commanders have ordered it.
pub(super) fn given(rule: &Rule, play: &Play) -> Vec<Subject> {
    let mut subjects = Vec::new();
    for (seat, order) in
        VERBS.iter().flat_map(|verb| play.orders(verb)).filter(|(_, order)| *order.text() == *rule.name)
    {
        let subject = match play.subject(seat, &order) {
            Some(force) if !play.force(force).is_ashore() => continue,
            Some(force) => Subject::of_force(play, force),
            None => Subject {
                side: Some(play.side_of(seat)),
                place: order.is(&FOR_A_PLACE).then(|| order.place()),
                ..Subject::default()
            },
        };
        subjects.extend((!subjects.contains(&subject)).then_some(subject));
    }
    subjects
}

pub fn offer_amendments(house: &House, offers: &mut Offers) {
    let counters = |is_the_campaigns| {
        let chosen = house.counters.iter().filter(|counter| (counter.on == Scope::Campaign) == is_the_campaigns);
        Choices::one_of(chosen.map(|counter| Value::Text(counter.name.to_string())))
    };
    let values = Choices::Between(-super::Expression::LARGEST, super::Expression::LARGEST);
    offers.add(&SET, None, [counters(true), values.clone()]);
    offers.add(&SET_ON, None, [counters(false), Choices::Free, values]);
}

pub fn amend(house: &House, play: &mut Play, order: &Order) -> Result<(), Refusal> {
    let counter = names::find(
        "counter",
        SET.read(order, COUNTER).text(),
        house.counters.iter().enumerate().map(|(index, it)| (index, &*it.name)),
    )?;
    let (counter, value) = (&house.counters[counter], order.number());
    if !counter.range.contains(&value) {
        refuse!(
            "{} runs from {} to {}; give a number between those.",
            counter.name,
            counter.range.start(),
            counter.range.end()
        );
    }
    let label = |(on, force): &(Bearer, Option<ForceId>)| {
        let within = force.filter(|_| counter.on == Scope::Unit).map(|force| format!(" of {}", play.name(force)));
        format!("{}{}", on.name(play, play.theatre).unwrap_or_default(), within.unwrap_or_default())
    };
    let all: Vec<_> = counter.bearers(play, play.theatre).into_iter().map(|found| (label(&found), found)).collect();
    let found = match counter.on {
        Scope::Campaign => (Bearer::Campaign, None),
        Scope::Place => (Bearer::Place(play.theatre.find_place(SET_ON.read(order, FOR).text())?), None),
        scope => names::find(
            scope.word(),
            SET_ON.read(order, FOR).text(),
            all.iter().map(|(label, found)| (found.clone(), label.as_str())),
        )?,
    };
    let side = match found.0 {
        Bearer::Side(side) => Some(side),
        Bearer::Place(place) => play.holder(place),
        _ => None,
    };
    let whose = Some(label(&found)).filter(|name| !name.is_empty());
    let audience = counter.audience(play, side, found.1);
    play.part::<Counters>().set(&counter.name, &found.0, value);
    let line = say!(the_umpire_sets_to = "The umpire sets {} to {}", counter.called(whose), counter.words(value));
    announce(play, line, audience);
    Ok(())
}
