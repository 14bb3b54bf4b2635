//! How a battle gets its result.

mod quick;
pub mod table;
