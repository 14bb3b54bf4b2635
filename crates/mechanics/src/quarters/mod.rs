//! Where armies go when the campaigning season closes.

pub mod march_home;
