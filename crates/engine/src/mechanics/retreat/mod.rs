//! Where a beaten force goes.

pub mod toward_base;
