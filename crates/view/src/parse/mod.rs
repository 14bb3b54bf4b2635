//! Reads orders from text. It knows no order itself: the verbs' phrases are its grammar.

mod clean;
pub mod furniture;
mod phrase;
mod slot;

pub use clean::{lines, plain};
use phrase::{Blank, Fit, Words};
pub use slot::{force, roster, value};

use crate::{Handle, Order, Refusal, SlotKind, Value, Verb, View, names, prose, refuse};

/// Longer than any real order, leaving out any free text after its colon.
const MOST_WORDS: usize = 80;
const MOST_CHARACTERS: usize = 1_000;
/// In words. What one is cannot be told until the whole order is read, so this bounds the ways of cutting a line up.
const LONGEST_PARTICULAR: usize = 12;

fn is_short(words: &Words) -> bool {
    words.len() <= MOST_WORDS && words.text().chars().nth(MOST_CHARACTERS).is_none()
}

/// Reads a line, which may have several orders with semicolons between them.
pub fn orders(view: &View, verbs: &[&'static Verb], line: &str) -> Result<Vec<Order>, Refusal> {
    let line = clean::without_number(view, line);
    if !line.contains(';') || !is_short(&Words::of(line)) {
        return queue(view, verbs, line);
    }
    if let Ok(order) = order(view, verbs, line) {
        return Ok(vec![order]);
    }
    // After each order that has been read, what is left of the line.
    let (mut read, mut rests) = (Vec::new(), vec![line]);
    while let Some((piece, rest)) = rests[read.len()].split_once(';')
        && let Ok(order) = order(view, verbs, piece)
    {
        read.push(order);
        rests.push(rest);
        // The semicolons of a letter are its own.
        if piece.contains(':') {
            break;
        }
    }
    // The last order may have a semicolon in it, as a march has before its reason to halt.
    let finish = |count: usize| Some([&read[..count], &queue(view, verbs, rests[count]).ok()?].concat());
    (read.len().saturating_sub(1).max(1)..=read.len()).find_map(finish).map_or_else(|| queue(view, verbs, line), Ok)
}

/// Reads one order, or several that are queued for one force: "Abbott marches to Eudora, then entrenches".
fn queue(view: &View, verbs: &[&'static Verb], line: &str) -> Result<Vec<Order>, Refusal> {
    let words = Words::of(line);
    let (fault, parts) = match order(view, verbs, line) {
        Ok(order) => return Ok(vec![order]),
        Err(fault) => (fault, words.split("then")),
    };
    let can_queue = is_short(&words) && verbs.iter().any(|verb| verb.takes().is_some());
    let Some((first, rest)) = parts.split_first().filter(|(_, rest)| can_queue && !rest.is_empty()) else {
        return Err(fault);
    };
    let first = Order { then: words.after("then").is_some(), ..order(view, verbs, first)? };
    let force = first.subject.map_or("", |handle| &view.force(handle).name);
    // "Then to Batesville", or just "then Batesville", goes on with the same verb.
    let verb = verbs
        .iter()
        .find(|verb| first.is(verb))
        .and_then(|verb| verb.phrases[0].split([' ', '|']).nth(1))
        .unwrap_or_default();
    let follow = |part: &&str| {
        let with = |words: &str| order(view, verbs, &format!("then {force} {words} {part}"));
        with("").or_else(|fault| with(verb).or_else(|_| with(&format!("{verb} to"))).map_err(|_| fault))
    };
    [Ok(first.clone())].into_iter().chain(rest.iter().map(follow)).collect()
}

/// Reads one order, trying every phrase of every verb.
pub fn order(view: &View, verbs: &[&'static Verb], line: &str) -> Result<Order, Refusal> {
    let line = clean::without_number(view, line);
    if let Some(rest) = Words::of(line).after("then").filter(|rest| Words::of(rest).after("then").is_none()) {
        let order = order(view, verbs, rest)?;
        return Ok(Order { then: order.takes.is_some(), ..order });
    }
    let (head, text) = line.split_once(':').map_or((line, None), |(head, text)| (head, Some(text.trim())));
    let (before_colon, whole) = (Words::of(head), Words::of(line));
    if !is_short(&before_colon) {
        refuse!(
            "That line is too long for one order, which has at most {MOST_WORDS} words and {MOST_CHARACTERS} characters; write each order on a line of its own."
        );
    }
    let (mut overlays, is_short_whole) = (Vec::new(), is_short(&whole));
    for &verb in verbs.iter().filter(|verb| verb.has_text() || is_short_whole) {
        let words = if verb.has_text() { &before_colon } else { &whole };
        overlays.extend(verb.phrases.iter().filter_map(|phrase| Some((verb, words.under(phrase)?))));
    }
    let mut fits = Vec::new();
    for (verb, overlay) in &overlays {
        fits.extend(
            overlay.fits(|blank, written| can_be(view, verb, blank, written)).into_iter().map(|fit| (verb, fit)),
        );
    }
    // The reading that accounts for the most fixed words is the likeliest, and so is its fault.
    fits.sort_by_key(|(_, fit)| std::cmp::Reverse(fit.fixed_words));
    if let Some(order) = fits.iter().find_map(|(verb, fit)| read(view, verb, fit, text).ok()) {
        return Ok(order);
    }
    match overlays.iter().rev().max_by_key(|(_, overlay)| overlay.fixed_words()) {
        Some((verb, _)) if verb.has_text() && text.is_none() => {
            refuse!("Put your words after a colon, like this: {}", prose::usage(verb))
        }
        Some((verb, overlay)) => read(view, verb, &overlay.likeliest(), text),
        None => Err(not_understood(verbs, &before_colon)),
    }
}

/// Whether a stretch of the line can be read by itself. A unit's name cannot until its force is known, and so may be anything.
fn can_be(view: &View, verb: &Verb, blank: Blank, written: &str) -> bool {
    match blank {
        Blank::Subject => subject(view, written).is_ok(),
        Blank::Slot(index) => match verb.slots[index].kind {
            SlotKind::Unit | SlotKind::List(SlotKind::Unit) => true,
            SlotKind::Title => view.slots(verb, written).is_ok(),
            SlotKind::Particular => written.split(' ').count() <= LONGEST_PARTICULAR,
            kind => value(view, None, kind, written).is_ok(),
        },
    }
}

fn read(view: &View, verb: &Verb, fit: &Fit, text: Option<&str>) -> Result<Order, Refusal> {
    let subject = verb.has_subject().then(|| subject(view, fit.subject)).transpose()?;
    let slots = view.slots(verb, fit.slots.first().copied().unwrap_or_default())?;
    let is_written = |index: usize| fit.slots.get(index).is_some_and(|words| !words.is_empty());
    if verb.slots.last().is_some_and(|slot| slot.kind == SlotKind::Particular)
        && (0..verb.slots.len()).any(|index| is_written(index) != (index < slots.len()))
    {
        refuse!("Write that order like this: {}", prose::usage_as(view, verb, fit.slots[0]));
    }
    let mut written = fit.slots.iter();
    let values = slots.iter().map(|slot| match slot.kind {
        SlotKind::Text | SlotKind::Layout => Ok(Value::Text(text.unwrap_or_default().into())),
        kind => value(view, subject, kind, written.next().copied().unwrap_or_default()),
    });
    Ok(Order::new(verb, subject, values.collect::<Result<_, _>>()?))
}

/// Reads `FORCE` or `FORCE at PLACE`. A commander need not name the force that he is with.
fn subject(view: &View, written: &str) -> Result<Handle, Refusal> {
    let own: Vec<_> = view.commanded().collect();
    let usual = view.knowledge.command.headquarters.or(own.first().filter(|_| own.len() == 1).map(|&(only, _)| only));
    let named = |name: &str| match (names::fold(name).as_str(), usual) {
        ("" | "i" | "we" | "army" | "myarmy" | "thearmy", Some(usual)) => Ok(usual),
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
    if view.seat.is_some() && !own.iter().any(|&(own, _)| own == handle) {
        let yours = prose::some(own.iter().map(|(_, force)| &*force.name));
        refuse!("{} is not yours to command; you can give orders to {yours}.", view.force(handle).name);
    }
    Ok(handle)
}

/// Refuses a line that could be no order, whatever had happened before it was read.
pub fn check_wording(view: &View, verbs: &[&'static Verb], line: &str) -> Result<(), Refusal> {
    let first = clean::without_number(view, line).split([':', ';']).next().unwrap_or_default();
    let words = Words::of(first);
    let covers = |verb: &&Verb| verb.phrases.iter().any(|phrase| words.under(phrase).is_some());
    if !is_short(&words) || verbs.iter().any(covers) { Ok(()) } else { Err(not_understood(verbs, &words)) }
}

fn not_understood(verbs: &[&'static Verb], words: &Words) -> Refusal {
    let likeness = |verb: &Verb| verb.phrases.iter().map(|phrase| words.likeness(phrase)).max().unwrap_or(0);
    let best = verbs.iter().map(|verb| likeness(verb)).max().unwrap_or(0);
    let mut near: Vec<_> = verbs.iter().filter(|verb| likeness(verb) == best).collect();
    near.sort_by_key(|verb| (!verb.is_action(), !verb.slots.iter().any(|slot| slot.kind == SlotKind::Route)));
    let near = near.into_iter().take(3);
    let forms = prose::some(near.map(|verb| format!("\"{}\"", prose::usage(verb))));
    let mend = if best == 0 { "Orders read like" } else { "Try" };
    Refusal(format!("\"{}\" is not an order that I know. {mend} {forms}.", words.text()))
}
