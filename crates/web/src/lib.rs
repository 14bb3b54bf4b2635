//! The web app. Pages are made on the server and work as plain forms; the scripts only make them nicer.

mod api;
mod assets;
pub mod commander;
mod editor;
mod host;
mod manual;
mod parts;
mod server;
mod shared;
mod umpire;
mod visit;

pub use api::wire::Situation;
pub use parts::help::for_path as help_for_path;
pub use parts::settings::qr_picture;
pub use server::listening::open_browser;
pub use server::routes::{paths, router};
pub use server::serving::serve;
pub use visit::Visit;
use visit::{go_to, with_query};
