//! What a player keeps for himself.

pub mod pins;
