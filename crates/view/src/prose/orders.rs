//! Puts values, orders and sightings into words.

use super::{and, capitalised};
use crate::{Order, Posture, Sighting, SlotKind, Source, Stamp, Theatre, TypeId, Value, Verb, View};

/// "at Gura", "besieging Gura".
pub fn whereabouts(view: &View, force: &Sighting) -> String {
    let Some(place) = force.at else { return "not on the map".into() };
    let stance = match force.posture {
        Posture::InTheField => "at",
        Posture::Besieged => "besieged in",
        Posture::Besieging { .. } => "besieging",
    };
    format!("{stance} {}", view.theatre.place_name(place))
}

/// When something was seen, and how the news came.
pub fn provenance(theatre: &Theatre, seen: Stamp, source: &Source) -> [String; 2] {
    let when = if seen == Stamp::default() { "at the start".into() } else { theatre.date(seen.0).label.clone() };
    let how = match source {
        Source::OwnEyes => "seen by you".into(),
        Source::Briefing => "from your briefing".into(),
        Source::Scouts => "from your scouts".into(),
        Source::Pickets => "from your pickets".into(),
        Source::Battle => "seen in battle".into(),
        Source::Word(seat) => format!("from {}", theatre.seat(*seat).name),
        Source::Captured(_) => "from a captured report".into(),
        Source::Hearsay(teller) => format!("from {teller}"),
    };
    [when, how]
}

/// An order on a force's plan, without the force's name.
pub fn planned(view: &View, verb: &Verb, order: &Order) -> String {
    phrase(verb, "", "", order.values.iter().map(|one| value(view, one))).trim().replace("  ", " ")
}

/// "4 infantry and 1 cavalry".
pub fn roster(theatre: &Theatre, counts: &[(TypeId, u32)]) -> String {
    and(counts.iter().map(|&(id, count)| format!("{count} {}", theatre.unit_type(id).name_for(count == 1))))
}

/// A value in words that the parser reads back as the same value.
pub fn value(view: &View, of: &Value) -> String {
    let theatre = view.theatre;
    match of {
        Value::Place(id) => theatre.place_name(*id).into(),
        Value::Route(places) => places.iter().map(|&id| theatre.place_name(id)).collect::<Vec<_>>().join(", then to "),
        Value::Force(handle) => view.force(*handle).name.to_string(),
        Value::Seat(id) => theatre.seat(*id).name.to_string(),
        Value::Side(id) => id.map_or("nobody", |id| &theatre.side(id).name).into(),
        Value::Unit(name) => name.to_string(),
        Value::UnitType(id) => theatre.unit_type(*id).name.clone(),
        Value::Roster(counts) => roster(theatre, counts),
        Value::Number(number) => number.to_string(),
        Value::Choice(word) => word.to_string(),
        Value::Text(text) => text.clone(),
        Value::List(values) => values.iter().map(|one| value(view, one)).collect::<Vec<_>>().join(", "),
    }
}

/// The verb's first phrase, with the force and the slots filled in.
pub fn phrase(verb: &Verb, force: &str, at: &str, mut slots: impl Iterator<Item = String>) -> String {
    let words = verb.phrases[0].split(' ').map(|part| {
        let (part, stop) = part.split_at(part.trim_end_matches([',', ';']).len());
        let word = match part.trim_end_matches('?') {
            "@" => force.into(),
            "@at" => format!("{force}{at}"),
            "#" => slots.next().unwrap_or_default(),
            word => word.split('|').next().unwrap_or_default().into(),
        };
        word + stop
    });
    let head = words.collect::<Vec<String>>().join(" ");
    slots.filter(|text| !text.is_empty()).fold(head, |head, text| format!("{head}: {text}"))
}

/// An order as it was understood.
pub fn order(view: &View, verb: &Verb, order: &Order) -> String {
    let force = order.subject.map(|handle| view.force(handle));
    let at = force
        .filter(|force| !order.then && view.is_in_sight(force))
        .and_then(|force| force.at)
        .map(|place| format!(" at {}", view.theatre.place_name(place)));
    let slots = order.values.iter().map(|one| value(view, one));
    let words = phrase(verb, force.map_or("", |force| &force.name), &at.unwrap_or_default(), slots);
    if order.then { format!("Then {words}") } else { capitalised(words.trim_start()) }
}

/// How to write an order with this verb, such as "FORCE moves to PLACE".
pub fn usage(verb: &Verb) -> String {
    fn blank(kind: SlotKind) -> String {
        match kind {
            SlotKind::Place => "PLACE".into(),
            SlotKind::Route => "PLACE[, then to PLACE]".into(),
            SlotKind::Force => "FORCE".into(),
            SlotKind::Seat => "COMMANDER".into(),
            SlotKind::Side => "SIDE".into(),
            SlotKind::Unit => "UNIT".into(),
            SlotKind::UnitType => "TYPE".into(),
            SlotKind::Roster => "NUMBER TYPE, ...".into(),
            SlotKind::Number => "NUMBER".into(),
            SlotKind::Choice(words) => words.iter().map(|word| word.words()).collect::<Vec<_>>().join("|"),
            SlotKind::Words => "NAME".into(),
            SlotKind::Text => "TEXT".into(),
            SlotKind::Layout => "PIECE at EAST SOUTH[, turned DEGREES][, INCHES long][; ...]".into(),
            SlotKind::List(kind) => blank(*kind) + ", ...",
        }
    }
    phrase(verb, "FORCE", "", verb.slots.iter().map(|slot| blank(slot.kind)))
}
