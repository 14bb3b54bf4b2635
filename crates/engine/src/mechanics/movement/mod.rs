//! Where a force may be ordered, and the steps that it then proposes.

pub mod by_link;
