//! Reads orders from text. It knows no order itself: the verbs' phrases are its grammar.

mod clean;
mod phrase;
mod slot;

pub use clean::lines;
pub use slot::{force, roster, value};

use crate::{Handle, Order, Refusal, SlotKind, Value, Verb, View, names, prose, refuse};
use phrase::{Fit, Words};

/// Longer than any real order, and short enough that trying every reading is quick.
const MOST_WORDS: usize = 80;

/// Reads one line, trying every phrase of every verb.
pub fn order(view: &View, verbs: &[&'static Verb], line: &str) -> Result<Order, Refusal> {
    let (head, text) = line.split_once(':').map_or((line, None), |(head, text)| (head, Some(text.trim())));
    let (before_colon, whole) = (Words::of(head), Words::of(line));
    if before_colon.len() > MOST_WORDS {
        refuse!("That line is too long for one order; write each order on a line of its own.");
    }
    let mut fits = Vec::new();
    for &verb in verbs {
        let words = if verb.has_text() { &before_colon } else { &whole };
        if words.len() <= MOST_WORDS {
            fits.extend(verb.phrases.iter().flat_map(|phrase| words.fits(phrase)).map(|fit| (verb, fit)));
        }
    }
    // The reading that accounts for the most fixed words is the likeliest, and so is its fault.
    fits.sort_by_key(|(_, fit)| std::cmp::Reverse(fit.fixed_words));
    let mut likeliest_fault = None;
    for (verb, fit) in &fits {
        match read(view, verb, fit, text) {
            Ok(order) => return Ok(order),
            Err(fault) => likeliest_fault = likeliest_fault.or(Some(fault)),
        }
    }
    Err(likeliest_fault.unwrap_or_else(|| not_understood(verbs, &before_colon)))
}

fn read(view: &View, verb: &Verb, fit: &Fit, text: Option<&str>) -> Result<Order, Refusal> {
    let subject = verb.has_subject().then(|| subject(view, fit.subject)).transpose()?;
    let mut written = fit.slots.iter();
    let values = verb.slots.iter().map(|slot| match (slot.kind, text) {
        (SlotKind::Text, Some(text)) => Ok(Value::Text(text.into())),
        (SlotKind::Text, None) => refuse!("Put your words after a colon, like this: {}", prose::usage(verb)),
        (kind, _) => value(view, subject, kind, written.next().copied().unwrap_or_default()),
    });
    Ok(Order::new(verb, subject, values.collect::<Result<_, _>>()?))
}

/// Reads `FORCE` or `FORCE at PLACE`. A commander with one force need not name it.
fn subject(view: &View, written: &str) -> Result<Handle, Refusal> {
    let own: Vec<_> = view.own_forces().collect();
    let named = |name: &str| match (names::fold(name).as_str(), &own[..]) {
        ("" | "i" | "we" | "army" | "myarmy" | "thearmy", [(only, _)]) => Ok(*only),
        ("", _) => refuse!("Say which force the order is for: begin with its name."),
        _ => force(view, name),
    };
    let handle = match (named(written), Words::of(written).split_at_last(&["at", "in"])) {
        (Ok(handle), _) => handle,
        (Err(fault), None) => return Err(fault),
        (Err(_), Some((name, place))) => {
            let (handle, place) = (named(name)?, view.theatre.find_place(place)?);
            let force = view.force(handle);
            if force.at != Some(place) {
                let (is, said) = (prose::whereabouts(view, force), view.theatre.place_name(place));
                refuse!("{} is {is}, not at {said}; correct the place or leave it out.", force.name);
            }
            handle
        }
    };
    if view.seat.is_some_and(|seat| view.force(handle).seat != seat) {
        let yours = prose::some(own.iter().map(|(_, force)| &*force.name));
        refuse!("{} is not yours to command; you can give orders to {yours}.", view.force(handle).name);
    }
    Ok(handle)
}

fn not_understood(verbs: &[&'static Verb], words: &Words) -> Refusal {
    let likeness = |verb: &Verb| verb.phrases.iter().map(|phrase| words.likeness(phrase)).max().unwrap_or(0);
    let best = verbs.iter().map(|verb| likeness(verb)).max().unwrap_or(0);
    let near = verbs.iter().filter(|verb| likeness(verb) == best).take(3);
    let forms = prose::some(near.map(|verb| format!("\"{}\"", prose::usage(verb))));
    let mend = if best == 0 { "Orders read like" } else { "Try" };
    Refusal(format!("\"{}\" is not an order that I know. {mend} {forms}.", words.text()))
}
