//! Puts values, orders and sightings into words.

use super::{and, capitalised};
use crate::{Order, Posture, Sighting, Slot, SlotKind, Source, Stamp, Theatre, TypeId, Value, Verb, View};

/// "at Gura", "besieging Gura".
pub fn whereabouts(view: &View, force: &Sighting) -> String {
    let Some(position) = force.position() else {
        return if force.marks.has(Sighting::ROSTER) { "a roster" } else { "not on the map" }.into();
    };
    let stance = match force.posture {
        Posture::InTheField => "at",
        Posture::Besieged => "besieged in",
        Posture::Besieging { .. } => "besieging",
    };
    format!("{stance} {}", position.words(view.theatre))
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
pub fn phrase(verb: &Verb, force: &str, at: &str, slots: impl Iterator<Item = String>) -> String {
    joined(verb, force, at, slots.collect(), &[])
}

/// A particular follows the word that is its label in `labelled`, and the phrase stops at the last that there is.
fn joined(verb: &Verb, force: &str, at: &str, slots: Vec<String>, labelled: &[Slot]) -> String {
    let (count, mut slots, mut words) = (slots.len(), slots.into_iter(), Vec::<String>::new());
    for part in verb.phrases[0].split(' ') {
        let index = count - slots.len();
        let is_particular = verb.slots.get(index).is_some_and(|slot| slot.kind == SlotKind::Particular);
        if is_particular && index == count {
            break;
        }
        let (part, stop) = part.split_at(part.trim_end_matches([',', ';']).len());
        let counts_one =
            index > 0 && verb.slots[index - 1].kind == SlotKind::Number && words.last().is_some_and(|it| it == "1");
        let word: String = match (part.trim_end_matches('?'), labelled.get(index).filter(|_| is_particular)) {
            ("@", _) => force.into(),
            ("@at", _) => format!("{force}{at}"),
            ("#", _) => slots.next().unwrap_or_default(),
            (_, Some(slot)) => slot.label.into(),
            (word, None) if counts_one => word.split('|').next().unwrap_or_default().trim_end_matches('s').into(),
            (word, None) => word.split('|').next().unwrap_or_default().into(),
        };
        words.push(word + stop);
    }
    slots.filter(|text| !text.is_empty()).fold(words.join(" "), |head, text| format!("{head}: {text}"))
}

/// An order as it was understood.
pub fn order(view: &View, verb: &Verb, order: &Order) -> String {
    let force = order.subject.map(|handle| view.force(handle));
    let at = force
        .filter(|force| !order.then && view.is_in_sight(force) && force.part_way.is_none())
        .and_then(|force| force.at)
        .map(|place| format!(" at {}", view.theatre.place_name(place)));
    let slots: Vec<String> = order.values.iter().map(|one| value(view, one)).collect();
    let labelled = slots.first().and_then(|first| view.slots(verb, first).ok()).unwrap_or_default();
    let words = joined(verb, force.map_or("", |force| &force.name), &at.unwrap_or_default(), slots, &labelled);
    if order.then { format!("Then {words}") } else { capitalised(words.trim_start()) }
}

/// How to write an order with this verb, such as "FORCE moves to PLACE".
pub fn usage(verb: &Verb) -> String {
    phrase(verb, "FORCE", "", verb.slots.iter().map(|slot| blank(slot.kind)))
}

/// The same for an order of the umpire's own invention, whose name goes in its first slot.
pub fn usage_as(view: &View, verb: &Verb, title: &str) -> String {
    let slots = view.slots(verb, title).unwrap_or_else(|_| verb.slots.to_vec());
    let blanks = [title.into()].into_iter().chain(slots.iter().skip(1).map(|slot| blank(slot.kind)));
    joined(verb, "FORCE", "", blanks.collect(), &slots)
}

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
        SlotKind::Words | SlotKind::Title => "NAME".into(),
        SlotKind::Particular => "CHOICE".into(),
        SlotKind::Text => "TEXT".into(),
        SlotKind::Layout => "PIECE at EAST SOUTH[, turned DEGREES][, INCHES long][; ...]".into(),
        SlotKind::List(kind) => blank(*kind) + ", ...",
    }
}
