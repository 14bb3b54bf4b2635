//! How forces are fed, and what hunger costs them.

pub mod trace;
pub mod train_or_forage;
