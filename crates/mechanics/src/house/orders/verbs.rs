//! How they are written.

use crate::house::language::{Rule, Scope};
use crate::prelude::*;

pub const VERBS: &[&Verb] =
    &[&FOR_A_FORCE_WITH, &FOR_A_SIDE_WITH, &BY_COURIER, &ANSWER, &DECIDE, &FOR_A_FORCE, &FOR_A_PLACE, &FOR_A_SIDE];
/// Those that are carried out when orders close.
pub const ORDERS: [&Verb; 5] = [&FOR_A_FORCE, &FOR_A_PLACE, &FOR_A_SIDE, &FOR_A_FORCE_WITH, &FOR_A_SIDE_WITH];

const WHAT: Slot = Slot::new("Order", SlotKind::Words);
const PARTICULAR: Slot = Slot::new("With", SlotKind::Particular);
const PARTICULARS: &[Slot] = &[Slot::new("Order", SlotKind::Title), PARTICULAR, PARTICULAR, PARTICULAR];

/// A phrase that goes on with up to three particulars, each after any of the joints. With `"?"` it can have none.
macro_rules! with_particulars {
    ($start:literal, $optional:literal) => {
        concat!(
            $start,
            " with|at|in|on|to|from|for|against|by|as",
            $optional,
            " #",
            $optional,
            " and|with|at|in|on|to|from|for|against|by|as? #?",
            " and|with|at|in|on|to|from|for|against|by|as? #?"
        )
    };
}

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

const FOR_A_FORCE_WITH: Verb = Verb {
    key: "house-force-with",
    phrases: &[with_particulars!("@ carries out #", ""), with_particulars!("@ carries out a|an|the #", "")],
    slots: PARTICULARS,
    ..FOR_A_FORCE
};

const FOR_A_SIDE_WITH: Verb = Verb {
    key: "house-side-with",
    phrases: &[with_particulars!("carry out #", ""), with_particulars!("carry out a|an|the #", "")],
    slots: PARTICULARS,
    ..FOR_A_SIDE
};

/// It goes on the force's plan, as any order does that has to get there first.
pub const BY_COURIER: Verb = Verb {
    key: "house-plan",
    phrases: &[with_particulars!("@ is to carry out #", "?")],
    slots: PARTICULARS,
    effect: Effect::Queues(Takes::NoTime),
    when: "while orders are wanted, where a house rule allows it, and for a force of yours that is not with you",
    ..FOR_A_FORCE
};

pub const ANSWER: Verb = Verb {
    key: "house-answer",
    label: "Choose",
    phrases: &[with_particulars!("answer #", "")],
    slots: PARTICULARS,
    when: "while orders are wanted, when a house rule has put that choice to you",
    ..FOR_A_SIDE
};

/// For a choice that play has stopped for.
pub const DECIDE: Verb = Verb {
    key: "house-decide",
    phrases: &[with_particulars!("decide #", "")],
    effect: Effect::Immediate,
    when: "when a house rule has put that choice to you, and it is your turn to choose",
    ..ANSWER
};

/// The one by which a rule is ordered or answered on the spot.
pub(super) fn verb_of(rule: &Rule) -> &'static Verb {
    match (rule.scope, rule.takes.is_empty()) {
        _ if rule.waits => &DECIDE,
        _ if rule.is_a_choice() => &ANSWER,
        (Scope::Side, true) => &FOR_A_SIDE,
        (Scope::Place, true) => &FOR_A_PLACE,
        (Scope::Side | Scope::Place, false) => &FOR_A_SIDE_WITH,
        (_, true) => &FOR_A_FORCE,
        (_, false) => &FOR_A_FORCE_WITH,
    }
}

pub(super) fn is_ours(order: &Order) -> bool {
    VERBS.iter().any(|verb| order.is(verb))
}

/// An order's title and its particulars. By their names they mean the same to a seat, a courier and the world.
pub fn words_of(view: &View, order: &Order) -> (String, Vec<String>) {
    let mut words = order.values.iter().map(|value| prose::value(view, value));
    (words.next().unwrap_or_default(), words.collect())
}
