//! The umpire's powers, which are the same under every rulebook.

pub mod forces;
pub mod holdings;
pub mod mail;
pub mod thread;

use galloper_view::Line;

use super::prelude::*;

/// The largest strength, sum of money or counter that an amendment may set.
pub(super) const MOST: i64 = 1_000_000;

pub(super) const fn amendment(
    key: &'static str,
    label: &'static str,
    phrases: &'static [&'static str],
    slots: &'static [Slot],
) -> Verb {
    Verb { key, label, phrases, slots, effect: Effect::Amends, when: "for something that it fits", help: "" }
}

/// Tells those whom an amendment touches that it was made. Its reason stays in the umpire's log.
pub(super) fn announce(play: &mut Play, line: Line, audience: Audience) {
    play.hold(Event::new("umpire", line, audience).of_kind(Kind::Amendment));
}
