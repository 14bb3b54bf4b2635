//! How forces are fed, and what hunger costs them.

pub mod trace;
