//! How a force's orders are spread over its turns.

pub mod queued;
