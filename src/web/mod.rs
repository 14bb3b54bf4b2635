//! The web app. Pages are made on the server and work as plain forms; the scripts only make them nicer.

mod amend;
mod api;
mod assets;
mod backups;
mod battle;
mod battlefield;
mod by_post;
mod clock;
pub mod commander;
mod desk;
mod editor;
mod gazette;
mod guards;
mod host;
mod invite;
mod log;
mod messages;
mod muster;
mod organiser;
mod parts;
mod replay;
mod reporting;
mod rescue;
mod routes;
mod rules;
mod seats;
mod serving;
mod solo;
mod upload;
mod visit;

pub use api::api_for;
pub use routes::paths;
pub use serving::serve;
pub use visit::Visit;
