//! The umpire's amendments to his counters, and his switching of rules.

use super::language::{Expression, House, Scope};
use super::tally::{Bearer, Counters};
use crate::prelude::*;
use crate::umpire::{amendment, announce};

pub const AMENDMENTS: &[&Verb] = &[&SET, &SET_ON, &SWITCH];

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

const OFF: Term = term!(off = "off");
const STATES: &[Term] = &[OFF, term!(on = "on")];

const SWITCH: Verb = Verb {
    help: "What it has set going for a later turn still comes. Every player is told.",
    ..amendment(
        "switch-house-rule",
        "Switch a rule off or on",
        &["switch|turn the? house rule # #"],
        &[Slot::new("Rule", SlotKind::Words), Slot::new("Switch it", SlotKind::Choice(STATES))],
    )
};

pub fn revise(house: &House, order: &Order) -> Result<Option<House>, Refusal> {
    let Some(old) = order.is(&SWITCH).then(|| house.rule(order.text())).flatten() else { return Ok(None) };
    if old.is_off == order.says(OFF) {
        refuse!("{} is {} already.", old.name, order.choice());
    }
    let mut house = house.clone();
    house.rules.iter_mut().filter(|rule| rule.id == old.id).for_each(|rule| rule.is_off = order.says(OFF));
    Ok(Some(house))
}

pub fn offer_amendments(house: &House, offers: &mut Offers) {
    let rules = Choices::one_of(house.rules.iter().map(|rule| Value::Text(rule.name.to_string())));
    offers.add(&SWITCH, None, [rules, Choices::words(STATES)]);
    let counters = |is_the_campaigns| {
        let chosen = house.counters.iter().filter(|counter| (counter.on == Scope::Campaign) == is_the_campaigns);
        Choices::one_of(chosen.map(|counter| Value::Text(counter.name.to_string())))
    };
    let values = Choices::Between(-Expression::LARGEST, Expression::LARGEST);
    offers.add(&SET, None, [counters(true), values.clone()]);
    offers.add(&SET_ON, None, [counters(false), Choices::Free, values]);
}

pub fn amend(house: &House, play: &mut Play, order: &Order) -> Result<(), Refusal> {
    if let Some(rule) = order.is(&SWITCH).then(|| house.rule(order.text())).flatten() {
        let line =
            say!(Notable: umpire_switches = "The umpire switches the house rule {} {}", &rule.name, order.choice());
        announce(play, line, Audience::Public);
        return Ok(());
    }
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
    let whose = Some(label(&found)).filter(|name| !name.is_empty());
    let audience = counter.audience(play, &found.0, found.1);
    play.part::<Counters>().set(&counter.name, &found.0, value);
    let line = say!(the_umpire_sets_to = "The umpire sets {} to {}", counter.called(whose), counter.words(value));
    announce(play, line, audience);
    Ok(())
}
