//! The paths of the private links. They are sent to people, so they never change.

pub const USUAL_ADDRESS: &str = "127.0.0.1:8642";

/// The page by which a phone, or Galloper itself, tries an address.
pub const REACHED: &str = "/reached";

pub fn host(token: &str) -> String {
    format!("/host/{token}")
}

pub fn desk(token: &str) -> String {
    format!("/umpire/{token}")
}

pub fn seat(token: &str) -> String {
    format!("/play/{token}")
}

pub fn gazette(token: &str) -> String {
    format!("/gazette/{token}")
}

pub fn invitation(token: &str) -> String {
    format!("/join/{token}")
}

pub fn draft(host_token: &str, id: impl std::fmt::Display) -> String {
    format!("{}/drafts/{id}", host(host_token))
}

pub fn usual_origin() -> String {
    format!("http://{USUAL_ADDRESS}")
}
