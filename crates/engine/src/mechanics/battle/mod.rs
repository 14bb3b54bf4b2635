//! How a battle gets its result.

mod quick;
pub mod table;

use super::prelude::*;

pub const ROLES: &[&str] = &["attacker", "defender"];
pub const BATTLE: Slot = Slot::new("Battle", SlotKind::Place);
pub const FOR: Slot = Slot::new("For the", SlotKind::Choice(ROLES));

pub fn role(chosen: &Value) -> Role {
    if chosen.choice() == Role::Attacker.word() { Role::Attacker } else { Role::Defender }
}
