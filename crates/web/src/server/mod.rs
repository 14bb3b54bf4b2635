//! The server: its routes, and all that a request passes through.

pub mod guards;
pub mod handlers;
pub mod listening;
pub mod requests;
pub mod rescue;
pub mod routes;
pub mod serving;
