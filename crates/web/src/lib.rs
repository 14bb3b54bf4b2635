//! The web app. Pages are made on the server and work as plain forms; the scripts only make them nicer.

mod api;
mod assets;
pub mod commander;
mod editor;
mod host;
mod parts;
mod server;
mod shared;
mod umpire;
mod visit;

pub use api::wire::Situation;
pub use parts::settings::qr_picture;
pub use server::routes::{paths, router};
pub use server::serving::serve;
pub use visit::Visit;
use visit::{go_to, with_query};
