//! Campaigns in which sides challenge each other to games, and the map keeps the score.

pub mod boons;
pub mod challenges;
pub mod points;
