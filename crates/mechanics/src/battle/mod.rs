//! How a battle gets its result.

mod quick;
pub mod table;

use crate::prelude::*;

pub const BATTLE: Slot = Slot::new("Battle", SlotKind::Place);
pub const FOR: Slot = Slot::new("For the", SlotKind::Choice(Role::TERMS));

pub fn role(order: &Order) -> Role {
    if order.choice().words() == Role::Attacker.word() { Role::Attacker } else { Role::Defender }
}
