//! The umpire's powers, which are the same under every rulebook.

pub mod ending;
pub mod forces;
pub mod holdings;
pub mod mail;
pub mod numbers;
pub mod officers;
pub mod places;
pub mod seats;
pub mod thread;

use crate::prelude::*;

/// The largest strength, sum of money or counter that an amendment may set.
pub(super) const MOST: i64 = 1_000_000;

pub(crate) const fn amendment(
    key: &'static str,
    label: &'static str,
    phrases: &'static [&'static str],
    slots: &'static [Slot],
) -> Verb {
    Verb { key, label, phrases, slots, effect: Effect::Amends, when: "for something that it fits", help: "" }
}

/// Tells those whom an amendment touches that it was made. Its reason stays in the umpire's log.
pub(crate) fn announce(play: &mut Play, line: Line, audience: Audience) {
    play.hold(Event::new("umpire", line, audience).of_kind(Kind::Amendment));
}

/// A name for something new, if it can be written in an order and none of those `taken` answers to it.
fn fresh_name<'a>(what: &str, asked: &str, mut taken: impl Iterator<Item = &'a Name>) -> Result<Name, Refusal> {
    let name = names::tidy(asked)?;
    match taken.find(|twin| names::fold(twin) == names::fold(&name)) {
        Some(twin) => refuse!("There is already a {what} called {twin}; choose another name."),
        None => Ok(name),
    }
}

pub(crate) fn vet_ground(theatre: &Theatre, kind: ForceKind, place: PlaceId) -> Result<(), Refusal> {
    if !theatre.map.can_hold(kind, place) {
        refuse!("No troops can stand at {}; choose another place.", theatre.place_name(place));
    }
    Ok(())
}
