//! How forces are fed, and what hunger costs them.

pub mod chain;
pub mod factors;
pub mod trace;
pub mod train_or_forage;
