//! The pages under the umpire's link.

pub mod amend;
pub mod battle;
pub mod by_post;
pub mod clock;
pub mod desk;
pub mod invitation;
pub mod log;
pub mod messages;
pub mod organiser;
pub mod seats;
