//! Marching by real distance. One traffic of columns is run for the turn, for a forecast, and for a dash to the guns.

mod battles;
mod clock;
mod forecast;
mod gait;
mod hooks;
mod marching;
mod traffic;
mod ways;

pub use hooks::LISTING;
