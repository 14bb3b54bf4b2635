//! What several mechanics do alike, and the engine has no need of.

pub mod adjourning;
mod battles;
pub mod careers;
pub mod lengths;
mod money;
pub mod paces;
mod plans;
mod shared_places;
mod sight;
pub mod sky;

pub mod stands;
mod troops;

pub use battles::Battles;
pub use money::{Purchases, Purse, SAVING};
pub use plans::Plans;
pub use sight::{Sight, unseen_by};
pub use troops::Troops;
