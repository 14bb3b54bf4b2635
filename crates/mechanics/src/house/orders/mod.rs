//! Orders of the umpire's own invention, and the answers to choices. Both are ordinary offers, made from a view.

mod hurrying;
mod offering;
mod openings;
mod verbs;
mod vetting;

pub use hurrying::{foresee, foretell};
pub use offering::{offer, withheld};
pub use openings::particulars;
pub use verbs::{ANSWER, BY_COURIER, DECIDE, ORDERS, VERBS, words_of};
pub use vetting::{plot, vet};
