//! The forms for house rules, which are the same in the editor and in a campaign.

mod asking;
mod bench;
mod counters;
mod effect;
pub mod in_draft;
pub mod in_play;
mod lines;
mod panel;
mod picks;
mod rule;
mod sentence;
mod shelf;
mod speech;
