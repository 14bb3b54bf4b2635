//! How stands are destroyed.

pub mod markers;
