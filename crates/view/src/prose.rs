//! Puts lists, values and orders into words.

use crate::{Name, Order, Posture, Sighting, SlotKind, Source, Stamp, Theatre, TypeId, Value, Verb, View};

fn list<S: AsRef<str>>(items: impl IntoIterator<Item = S>, last: &str) -> String {
    let items: Vec<S> = items.into_iter().collect();
    let words: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match words.split_last() {
        Some((end, rest)) if !rest.is_empty() => format!("{} {last} {end}", rest.join(", ")),
        _ => words.concat(),
    }
}

/// "A, B and C".
pub fn and<S: AsRef<str>>(items: impl IntoIterator<Item = S>) -> String {
    list(items, "and")
}

/// "A, B or C", cut short if there are very many.
pub fn some<S: AsRef<str>>(items: impl IntoIterator<Item = S>) -> String {
    const SHOWN: usize = 12;
    let mut items: Vec<String> = items.into_iter().map(|item| item.as_ref().into()).collect();
    if items.len() > SHOWN + 1 {
        let more = items.split_off(SHOWN).len();
        items.push(format!("{more} more"));
    }
    list(items, "or")
}

/// "1 day", "2 days".
pub fn count(number: impl Into<i64>, one: &str, many: &str) -> String {
    let number = number.into();
    format!("{number} {}", if number == 1 { one } else { many })
}

/// A share to the nearest percent. Only none is 0, and only all is 100.
pub fn percent(part: i64, whole: i64) -> i64 {
    let nearest = (200 * part + whole) / (2 * whole).max(1);
    if 0 < part && part < whole { nearest.clamp(1, 99) } else { nearest }
}

/// "1st", "12th", "23rd".
pub fn ordinal(number: u32) -> String {
    let ending = match (number % 10, number % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    number.to_string() + ending
}

/// "1st Heavy Infantry", "2nd Heavy Infantry" and so on.
pub fn numbered(kind: &str) -> impl Iterator<Item = Name> {
    let kind = kind.split(' ').map(capitalised).collect::<Vec<_>>().join(" ");
    (1..).map(move |number| [ordinal(number).as_str(), " ", &kind].into_iter().collect())
}

/// "second", or from the sixth on "6th".
pub fn nth(number: u32) -> String {
    let words = ["first", "second", "third", "fourth", "fifth"];
    words.get((number as usize).wrapping_sub(1)).map_or_else(|| ordinal(number), |&word| word.into())
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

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
