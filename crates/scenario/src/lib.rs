//! Reads the files that people write. A checked scenario comes out, or else every fault with its line.
//!
//! This crate is internal to Galloper and may change in any release.

mod advice;
pub mod draft;
mod fair_map;
mod fault;
mod house;
mod load;
mod map;
mod node;
mod order_of_battle;
mod picture;
mod register;
mod rules;
mod schema;
pub mod sheets;
mod sides;
pub mod text;
mod variants;
pub mod words;

pub use advice::Advice;
pub use fair_map::FairMap;
pub use fault::{Fault, Faults};
pub use house::house_rules_over;
pub use load::load;
pub use picture::{Album, Picture};
pub use rules::BundledRulebook;
pub use schema::schema;
