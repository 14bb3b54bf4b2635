//! What a house rule's sums and conditions come to: in truth when it is run, and as far as a seat knows when it is offered.

mod board;
mod facts;
mod fight;
mod foresight;
mod groups;
mod particulars;
mod reckoner;
mod subject;
mod truth;

pub use fight::Fight;
pub use foresight::Foresight;
pub use reckoner::{Fuel, Reckoner};
pub use subject::{Datum, Subject, Thing};
